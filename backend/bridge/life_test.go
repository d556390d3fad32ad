//go:build unix

package bridge_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/bridge"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

const usersPatch = "# 我的设置\r\n- id: session-title   # keep\r\n  disabled: !!js process.platform === 'plan9'\r\n"

func readFile(t *testing.T, path string) string {
	t.Helper()
	return string(testbed.Must(os.ReadFile(path))(t))
}

func TestFromInstallToRemoval(t *testing.T) {
	t.Parallel()
	s := unbridged(t, map[string]string{"cordis.patch.yml": usersPatch})
	home := bridge.Home(s.dsh.Home)
	first := s.session("Before the bridge", testbed.Say("Noted."))
	has(t, "asking without a bridge", refusal(s.pharos.Run("ask", first, "Why?")), "pharos bridge install")
	var opened api.Opened
	if s.call("session.openInDSH", s.ref(first), &opened); opened.Selected {
		t.Error("a session was selected without a bridge")
	}

	has(t, "install", s.run("bridge", "install"), home.PatchFile(), home.Folder())
	s.awaitBridge(true)
	installed := readFile(t, home.PatchFile())
	has(t, "a second install", s.run("bridge", "install"), "DSH at "+s.dsh.URL+" has loaded it")
	if !strings.HasPrefix(installed, usersPatch) || readFile(t, home.PatchFile()) != installed {
		t.Errorf("the patch file is:\n%s", readFile(t, home.PatchFile()))
	}
	lacks(t, "doctor", s.run("doctor"), "is off:")

	s.call("session.openInDSH", s.ref(first), &opened)
	testbed.Eventually(t, "the browser", func() bool { return len(s.pharos.Opened()) == 2 })
	link := s.pharos.Opened()[1]
	has(t, "the link", link, s.dsh.URL+"/pharos/open#"+first)
	has(t, "its page", fetch(t, http.MethodGet, link, nil), "dsh.sessions.current")

	// An older Pharos left its copy, which this one replaces as it starts, in the running DSH.
	s.pharos.Stop()
	testbed.Check(t, os.CopyFS(filepath.Join(home.Folder(), "older"), os.DirFS(filepath.Join(home.Folder(), bridge.Version()))))
	// DSH can miss a write in place, having read the file while it was empty.
	draft := home.PatchFile() + ".draft"
	testbed.Check(t, os.WriteFile(draft, []byte(strings.ReplaceAll(installed, bridge.Version(), "older")), 0o644))
	testbed.Check(t, os.Rename(draft, home.PatchFile()))
	testbed.Eventually(t, "DSH to load the older copy", func() bool {
		return strings.Contains(readFile(t, filepath.Join(home.Folder(), "running.json")), "older")
	})
	has(t, "status", s.run("bridge", "status"), "outdated")
	testbed.Check(t, s.pharos.Restart())
	testbed.Eventually(t, "the update", func() bool { return strings.Contains(s.run("bridge", "status"), "has loaded it") })
	s.awaitBridge(true)

	// The bridge leads Pharos to DSH's new port, with no question.
	testbed.Check(t, s.dsh.RestartOn(t.Context(), 0))
	s.awaitBridge(true)

	second := s.session("With the bridge", testbed.Bash("true"), testbed.Say("Ran."))
	s.dsh.Model.On(`"transcript"`, briefing("Run things"))
	for _, session := range []string{first, second} {
		s.run("ask", session, "What happened?")
		s.run("brief", session)
		for _, line := range []string{"/sidechat", "/sidechat And then?", "/brief"} {
			testbed.Must(s.command(session, line))(t)
		}
	}

	has(t, "remove", s.run("bridge", "remove"), "is removed")
	s.awaitBridge(false)
	if _, err := os.Stat(home.Folder()); !os.IsNotExist(err) || readFile(t, home.PatchFile()) != usersPatch {
		t.Errorf("the folder stayed (%v), or the patch file is:\n%s", err, readFile(t, home.PatchFile()))
	}
	testbed.Check(t, s.dsh.Restart(t.Context()))
	for _, session := range []string{first, second} {
		s.turn(session, "Still there?", testbed.Say("Still here."))
		has(t, "the log", s.log(session), "Still here.", `"name":"sidechat"`)
	}
}

func TestDSHWorksWithPharosHungClosedOrDeleted(t *testing.T) {
	t.Parallel()
	s := unbridged(t, nil)
	s.dsh.Stop()
	has(t, "installing with DSH stopped", s.run("bridge", "install"), "Start or restart DSH")
	testbed.Check(t, s.dsh.Restart(t.Context()))
	s.awaitBridge(true)
	session := s.session("Carry on", testbed.Say("Started."))
	works := func(when string) {
		t.Helper()
		s.turn(session, "Go on", testbed.Bash("echo ran-"+when), testbed.Say("Done."))
		requests := s.dsh.Model.RequestsOf(session)
		has(t, "the tool's result", requests[len(requests)-1].Result(), "ran-"+when)
	}

	testbed.Check(t, syscall.Kill(s.pharos.PID(), syscall.SIGSTOP))
	defer s.pharos.Kill()
	works("hung")
	has(t, "/sidechat", refusal(s.command(session, "/sidechat Anyone?")), "Pharos does not answer")

	s.pharos.Kill()
	works("closed")
	for _, line := range []string{"/sidechat Anyone?", "/sidechat", "/sidechat cancel", "/brief"} {
		has(t, line, refusal(s.command(session, line)), "Pharos is not running")
	}

	s.dsh.Stop()
	testbed.Check(t, os.RemoveAll(s.pharos.Home))
	testbed.Check(t, os.RemoveAll(bridge.Home(s.dsh.Home).Folder()))
	testbed.Check(t, s.dsh.Restart(t.Context()))
	works("deleted")
	lacks(t, "the log", s.log(session), "Anyone?")
}

// rival takes /sidechat late in the boot. DSH would not boot if the bridge had taken it first.
const rival = `export const inject = ['commands'];
export async function apply(ctx) {
  await new Promise((resolve) => setTimeout(resolve, 1000));
  ctx.commands.register({ name: 'sidechat', description: 'Theirs', handler: () => ({ kind: 'success', text: 'the rival answers' }) });
}`

func TestATakenNameOrAMissingPartTurnsOffOneFeature(t *testing.T) {
	t.Parallel()
	s := unbridged(t, map[string]string{"rival.mjs": rival})
	home := bridge.Home(s.dsh.Home)
	session := s.session("Shared names", testbed.Say("Fine."))
	s.run("bridge", "install")
	s.dsh.Stop()
	withRival := readFile(t, home.PatchFile()) + "- insert: [{id: rival, name: ../../rival.mjs}]\n"
	testbed.Check(t, os.WriteFile(home.PatchFile(), []byte(withRival), 0o644))
	// This DSH has every service, so the model feature is made to need one that it lacks.
	module := filepath.Join(home.Folder(), bridge.Version(), "model.mjs")
	testbed.Check(t, os.WriteFile(module, []byte(`export const needs = ["llm", "absent"]; export function start() {}`), 0o600))
	testbed.Check(t, os.Remove(filepath.Join(home.Folder(), bridge.Version(), "rules.mjs")))
	testbed.Check(t, s.dsh.Restart(t.Context()))
	s.awaitBridge(true)

	findings := s.run("doctor")
	has(t, "doctor", findings, `/sidechat is off: command "sidechat" is already registered`, "model is off: DSH has no absent service", "rules is off")
	lacks(t, "doctor", findings, "/brief is off", "web is off")
	has(t, "/sidechat", testbed.Must(s.command(session, "/sidechat"))(t), "the rival answers")
	has(t, "ask", refusal(s.pharos.Run("ask", session, "Why?")), "pharos doctor")
	s.turn(session, "Go on", testbed.Bash("true"), testbed.Say("Went on."))
	has(t, "the log", s.log(session), "Went on.")
}

func TestDoctorSaysWhenTheRoutesAreTaken(t *testing.T) {
	t.Parallel()
	s := unbridged(t, map[string]string{
		"cordis.patch.yml": "- insert: [{id: rival, name: ../../rival.mjs}]\n",
		"rival.mjs": `export const inject = ['webServer'];
export function apply(ctx) { ctx.webServer.register({ kind: 'exact', path: '/pharos/bridge', handler: (_, response) => response.end() }); }`,
	})
	testbed.Check(t, bridge.Home(s.dsh.Home).Install(bridge.Config{Socket: s.pharos.Socket()}))
	testbed.Eventually(t, "doctor to name the route", func() bool { return strings.Contains(s.run("doctor"), `web is off: webserver: duplicate`) })
	// The routes that it had already added are gone again.
	lacks(t, "the page", fetch(t, http.MethodGet, s.dsh.URL+"/pharos/open", nil), "location.replace")
}
