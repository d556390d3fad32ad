package link_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/link"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/rig"
)

type args = testbed.Args

// world is the built Pharos and a real DSH that has its bridge.
type world struct {
	dsh    *testbed.DSH
	pharos *rig.Pharos
	window *rpc.Peer
}

var (
	started world
	start   = sync.OnceValue(func() (err error) {
		if started.dsh, err = testbed.Start(context.Background(), testbed.Options{}); err != nil {
			return err
		}
		if started.pharos, err = rig.Start(rig.Options{Hosts: []string{started.dsh.Link}, DSHHome: started.dsh.Home}); err != nil {
			return err
		}
		_, err = started.pharos.Run("bridge", "install")
		return err
	})
)

func TestMain(m *testing.M) {
	m.Run()
	rig.CloseShared(started.pharos, started.dsh)
}

// scene is one test's workspace in the shared world.
type scene struct {
	*testing.T
	*world
	dir string
}

func newScene(t *testing.T) *scene {
	t.Helper()
	testbed.Check(t, start())
	s := &scene{t, &started, t.TempDir()}
	s.ready()
	return s
}

// ready starts Pharos if it is down, and waits until it has every host's bridge.
func (s *scene) ready() {
	s.Helper()
	if !s.pharos.Running() {
		testbed.Check(s, s.pharos.Restart())
	}
	testbed.Must(s.pharos.WaitStatus("the bridges", func(status api.Status) bool {
		return len(status.Hosts) > 0 && !slices.ContainsFunc(status.Hosts, func(h api.HostStatus) bool { return !h.Bridge || h.State != "connected" })
	}))(s)
	s.pharos.WaitFeatures(s)
	s.window = testbed.Must(s.pharos.Workbench())(s)
}

// restartDSH leaves every session dormant.
func (s *scene) restartDSH() {
	s.Helper()
	s.dsh.Stop()
	testbed.Must(s.pharos.WaitStatus("DSH to go", func(status api.Status) bool { return status.Hosts[0].State != "connected" }))(s)
	testbed.Check(s, s.dsh.Restart(s.Context()))
	s.ready()
}

// person makes a call from the workbench.
func (s *scene) person(method string, params any) {
	s.Helper()
	testbed.Check(s, s.window.Call(s.Context(), method, params, nil))
}

// await gives the first value of a topic that holds.
func await[V any](s *scene, topic string, params any, holds func(V) bool) V {
	s.Helper()
	return testbed.Must(rig.Await(s.Context(), s.window, topic, params, holds))(s)
}

// agent is a session whose model the test scripts.
type agent struct {
	*scene
	on     *testbed.DSH
	id     string
	handle string
}

func (s *scene) agent(title string) *agent { return s.agentAt(s.dsh, s.dir, title) }

// agentAt makes a session that has had one turn.
func (s *scene) agentAt(on *testbed.DSH, dir, title string) *agent {
	s.Helper()
	a := &agent{scene: s, on: on, id: testbed.Must(on.CreateIn(s.Context(), dir, title))(s)}
	testbed.Check(s, on.Prompt(s.Context(), a.id, title))
	a.hears(title)
	a.rests()
	return a
}

func (a *agent) rests() {
	a.Helper()
	a.handle = testbed.Must(a.pharos.WaitState(a.id, attention.StateChanged))(a).Handle
}

func (a *agent) ref() (ref dsh.Ref) {
	a.Helper()
	await(a.scene, "links", nil, func(view link.Overview) bool {
		at := slices.IndexFunc(view.Members, func(m link.Member) bool { return m.Party.Ref.Session == a.id })
		if at >= 0 {
			ref = view.Members[at].Party.Ref
		}
		return at >= 0
	})
	return ref
}

func (a *agent) say(text string, steps ...testbed.Step) {
	a.Helper()
	testbed.Check(a, a.on.Prompt(a.Context(), a.id, text, steps...))
}

// do has the person start a turn with one tool call, and gives what the model read as its result.
func (a *agent) do(call testbed.Step) string {
	a.Helper()
	result := make(chan string, 1)
	a.say("Go on.", call, func(r *testbed.Reply) {
		result <- r.Request.Result()
		r.Text("Done.")
	})
	return testbed.Receive(a, "a tool's result", result)
}

// calls makes a conversation_ call that must succeed with the given fields, and returns them all.
func (a *agent) calls(tool string, arguments, want args) args {
	a.Helper()
	text := a.do(testbed.Call("conversation_"+tool, arguments))
	var got args
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		a.Fatalf("%s %v: %s", tool, arguments, text)
	}
	for field, value := range want {
		if string(testbed.Must(json.Marshal(got[field]))(a)) != string(testbed.Must(json.Marshal(value))(a)) {
			a.Errorf("%s %v: %s is not %v in %s", tool, arguments, field, value, text)
		}
	}
	return got
}

func (a *agent) refused(tool string, arguments args, cause string) {
	a.Helper()
	a.contains(a.do(testbed.Call("conversation_"+tool, arguments)), "Error: ", cause)
}

func (s *scene) contains(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// hears waits for the request that first brings some text to the model.
func (a *agent) hears(text string) (request testbed.Request) {
	a.Helper()
	testbed.Eventually(a, "the model to read "+text, func() bool {
		requests := a.on.Model.RequestsOf(a.id)
		at := slices.IndexFunc(requests, func(r testbed.Request) bool { return strings.Contains(r.Prompt(), text) })
		if at >= 0 {
			request = requests[at]
		}
		return at >= 0
	})
	return request
}

// history gives all that the model has read, once anything queued has had its turn.
func (a *agent) history() string {
	a.Helper()
	mark := "Mark " + rand.Text()
	a.say(mark)
	return a.hears(mark).Text()
}

func (a *agent) setMode(mode string) {
	a.Helper()
	testbed.Must(a.on.Command(a.Context(), a.id, "/permission "+mode))(a)
	// DSH switches in several steps, and a mode that Pharos sees midway counts as unknown.
	testbed.Eventually(a, "Pharos to see the mode "+mode, func() bool {
		var shown api.Shown
		return a.window.Call(a.Context(), "show", api.Named{Session: a.id}, &shown) == nil && shown.Context.Permission == mode
	})
}

// held waits for the oldest message of this agent's that waits for the person.
func (a *agent) held(hold link.Hold) (found link.Message) {
	a.Helper()
	await(a.scene, "links.waiting", nil, func(waiting []link.Message) bool {
		at := slices.IndexFunc(waiting, func(m link.Message) bool { return m.From.Ref.Session == a.id && m.Hold == hold })
		if at >= 0 {
			found = waiting[at]
		}
		return at >= 0
	})
	return found
}

func (s *scene) search(text string) link.Page {
	return await(s, "links.log", link.Query{Text: text}, func(link.Page) bool { return true })
}

func send(to *agent, text string) args { return args{"target": to.handle, "message": text} }

func handles(list any) (found []string) {
	for _, item := range list.([]any) {
		found = append(found, item.(args)["handle"].(string))
	}
	slices.Sort(found)
	return found
}
