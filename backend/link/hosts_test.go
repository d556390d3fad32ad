package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/bridge"
	"github.com/pharos-desktop/pharos/backend/link"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

// addHost gives Pharos a second DSH with the bridge, until the test ends.
func (s *scene) addHost(home string) *testbed.DSH {
	testbed.Check(s, bridge.Home(home).Install(bridge.Config{Socket: s.pharos.Socket()}))
	second := testbed.New(s, testbed.Options{Home: home})
	s.Cleanup(func() {
		s.pharos.Stop()
		s.pharos.Hosts = s.pharos.Hosts[:1]
	})
	s.pharos.Stop()
	s.pharos.Hosts = append(s.pharos.Hosts, second.Link)
	s.ready()
	return second
}

func TestMessagesCrossAllowedHosts(t *testing.T) {
	s := newScene(t)
	second := s.addHost(t.TempDir())
	here, there := s.agent("Here"), s.agentAt(second, second.Dir, "There")
	listsThere := func() bool {
		return slices.Contains(handles(here.calls("list", args{"scope": "all"}, nil)["conversations"]), there.handle)
	}
	if listsThere() {
		t.Error("another host's session is listed before the pair is allowed")
	}
	here.refused("send", send(there, "Too early"), "allow that pair of hosts")

	hosts := await(s, "links", nil, func(view link.Overview) bool { return len(view.HostPairs) == 1 }).HostPairs[0]
	hosts.Allowed = true
	s.person("links.allowHosts", hosts)
	if !listsThere() {
		t.Error("an allowed host's session is not listed")
	}
	second.Model.Script(there.id, testbed.Call("conversation_send", send(here, "Over and out")))
	here.calls("send", send(there, "Come in"), args{"ok": true})
	there.hears("Come in")
	here.hears("Over and out")

	hosts.Allowed = false
	s.person("links.allowHosts", hosts)
	here.refused("send", send(there, "Too late"), "allow that pair of hosts")
}

// oldPlugin takes a tool's name as dsh-conversation-link does, and is slow to load.
const oldPlugin = `await new Promise((resolve) => setTimeout(resolve, 500));
export const inject = ['tools'];
export function apply(ctx) {
  ctx.tools.register({
    name: 'conversation_send', description: 'The old one', parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'object' }, render: () => [] }, execute: async () => ({}),
  });
}`

func TestTakingOverFromTheOldPlugin(t *testing.T) {
	s := newScene(t)
	home := t.TempDir()
	write := func(path, content string) {
		testbed.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		testbed.Check(t, os.WriteFile(path, []byte(content), 0o600))
	}
	patch, state := filepath.Join(home, "cordis.patch.yml"), filepath.Join(home, "conversation-bindings", "state.json")
	row := fmt.Sprintf("- insert:\n    - id: conversation-link\n      name: file://%s/old.mjs\n", home)
	write(filepath.Join(home, "old.mjs"), oldPlugin)
	write(patch, row)
	write(state, "{\n\"version\": 1,")
	second := s.addHost(home)
	lead, peer := s.agentAt(second, second.Dir, "Lead"), s.agentAt(second, second.Dir, "Peer")

	tools := slices.DeleteFunc(lead.hears("Lead").ToolNames(), func(name string) bool { return !strings.HasPrefix(name, "conversation_") })
	if !slices.Equal(tools, []string{"conversation_send"}) {
		t.Errorf("beside the old plugin the model is offered %v", tools)
	}
	host := await(s, "links", nil, func(view link.Overview) bool { return view.Hosts[1].OldPlugin }).Hosts[1]
	s.contains(host.Offer.Problem.Message, state, "line 2 is not valid JSON")
	report, _ := s.pharos.Run("doctor")
	s.contains(report, "dsh-conversation-link is still active", "restart DSH")

	s.person("links.decline", api.LinkHostParams{Host: host.ID})
	offered := func() *link.Offer {
		s.pharos.Stop()
		s.ready()
		return await(s, "links", nil, func(view link.Overview) bool { return view.Hosts[1].OldPlugin }).Hosts[1].Offer
	}
	if offer := offered(); offer != nil {
		t.Errorf("a declined file is offered again after a restart: %+v", offer)
	}

	sample := string(testbed.Must(os.ReadFile("testdata/state-v1.json"))(t))
	sample = strings.NewReplacer("session-lead", lead.id, "session-peer", peer.id, `"guards": [`, `"guards": [{"id": "lost", "target": "gone"},`).Replace(sample)
	write(state, sample)
	if offer := offered(); offer == nil || offer.Links != 1 {
		t.Errorf("a file that changed since it was declined is offered as %+v", offer)
	}
	for _, want := range []int{1, 0} {
		var done link.Imported
		testbed.Check(t, s.window.Call(t.Context(), "links.import", api.LinkHostParams{Host: host.ID}, &done))
		if done.Links != want || done.Rules != want || done.Handles != 2 || len(done.Notes) != 1 {
			t.Errorf("imported %+v, want %d of each and one note", done, want)
		}
	}
	if after := string(testbed.Must(os.ReadFile(state))(t)); after != sample {
		t.Error("the state file was changed")
	}

	second.Stop()
	write(patch, strings.Replace(string(testbed.Must(os.ReadFile(patch))(t)), row, "", 1))
	testbed.Check(t, second.Restart(t.Context()))
	s.pharos.Stop()
	s.ready()
	await(s, "links", nil, func(view link.Overview) bool {
		return view.Hosts[1].Bridge && !view.Hosts[1].OldPlugin && view.Hosts[1].Offer == nil
	})
	lead.calls("send", args{"target": "前端", "message": "Still there?"}, args{"ok": true, "handle": "tidy-comet", "linked": false})
	peer.hears("(lucid-harbor)]")
	s.contains(peer.do(testbed.Bash("git  push")), "Only the lead pushes.")
}
