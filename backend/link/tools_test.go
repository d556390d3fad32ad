package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/followup"
	"github.com/pharos-desktop/pharos/backend/link"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

func TestAgentsAddressWhatThePersonSees(t *testing.T) {
	s := newScene(t)
	lead, near, archived := s.agent("Lead"), s.agent("Near"), s.agent("Archived")
	far := s.agentAt(s.dsh, t.TempDir(), "Far")
	blank := testbed.Must(s.dsh.CreateIn(t.Context(), s.dir, "Blank"))(t)
	testbed.Check(t, s.dsh.Call(t.Context(), "workspace.archiveSession", args{"sessionId": archived.id}, nil))
	testbed.Must(s.pharos.WaitStatus("the archived session to leave", func(status api.Status) bool {
		return !slices.ContainsFunc(status.Sessions, func(listed api.SessionStatus) bool { return listed.ID == archived.id })
	}))(t)
	subagent := make(chan testbed.Request, 1)
	lead.do(testbed.Subagent("Look", testbed.Call("conversation_send", send(near, "refused text")), func(r *testbed.Reply) {
		subagent <- r.Request
		r.Text("Looked.")
	}))
	child := testbed.Receive(t, "the subagent", subagent)
	s.contains(child.Result(), "Subagents")

	listed := lead.calls("list", args{}, args{"self": lead.id, "selfHandle": lead.handle, "links": []any{}, "linkedBy": []any{}})
	if got, want := handles(listed["conversations"]), slices.Sorted(slices.Values([]string{lead.handle, near.handle})); !slices.Equal(got, want) {
		t.Errorf("listed %v, want %v", got, want)
	}
	for target, cause := range map[string]string{
		archived.handle: "cannot be addressed", blank: "cannot be addressed", child.Session: "cannot be addressed",
		far.handle: "another workspace", lead.handle: "this conversation", "nobody": "No conversation is called",
	} {
		lead.refused("send", args{"target": target, "message": "refused text"}, cause)
	}
	lead.refused("send", send(near, "refused text"+strings.Repeat("x", 64<<10)), "the limit is 65536")
	lead.refused("send", args{"target": near.handle, "message": "refused text", "mode": "shout"}, "auto, queue, steer, inject")
	lead.refused("send", args{"target": near.handle, "message": "refused text", "name": far.handle}, "another conversation's handle")
	lead.refused("status", args{"target": near.handle}, "conversation_link")
	all := lead.calls("list", args{"scope": "all"}, args{"links": []any{}})
	if got := handles(all["conversations"]); !slices.Contains(got, far.handle) || slices.Contains(got, archived.handle) {
		t.Errorf("every workspace has %v", got)
	}
	if page := s.search("refused text"); page.Total != 0 {
		t.Errorf("refused calls were stored: %+v", page)
	}
	lead.calls("send", send(far, "Hello from afar"), args{"ok": true})
}

func TestLinkingAndReplying(t *testing.T) {
	s := newScene(t)
	lead, peer := s.agent("Lead"), s.agent("Peer")
	lead.calls("link", args{"target": peer.id, "name": "api", "note": "Owns the API"},
		args{"ok": true, "name": "api", "handle": peer.handle, "sessionId": peer.id, "note": "Owns the API", "live": true})
	lead.calls("status", args{"target": "api"}, args{
		"handle": peer.handle, "live": true, "status": "idle", "cwd": s.dir, "pending": 1, "turn": 1, "step": 1,
		"lastUserText": "Peer", "lastAssistantText": "OK.", "recentMessages": []args{{"role": "user", "text": "Peer"}, {"role": "assistant", "text": "OK."}},
	})
	if asked := len(s.dsh.Model.RequestsOf(peer.id)); asked != 1 {
		t.Errorf("an introduction or a status woke the peer: %d requests", asked)
	}

	s.dsh.Model.Script(peer.id, testbed.Call("conversation_send", send(lead, "It is ready")))
	lead.calls("send", args{"target": " API ", "message": "Is it ready?"}, args{"ok": true, "mode": "queue", "linked": false, "opened": false})
	s.contains(peer.hears("Is it ready?").Prompt(), "[introduction from", "Owns the API", "[message from "+lead.handle, "Your handle is "+peer.handle)
	lead.hears("[message from api (" + peer.handle + ")]")
	peer.calls("list", args{}, args{"links": []any{}, "linkedBy": []args{{"handle": lead.handle, "sessionId": lead.id, "name": "api"}}})
	lead.calls("status", args{"target": "api"}, args{"recentToolNames": []string{"conversation_send", "conversation_list"}})

	var history struct{ Events []args }
	testbed.Check(t, s.dsh.Call(t.Context(), "session.history", args{"sessionId": peer.id}, &history))
	s.contains(fmt.Sprint(history), "form:notice", "summary:"+lead.handle+": Is it ready?")

	peer.refused("unlink", args{"target": lead.handle}, "made no link")
	lead.calls("unlink", args{"target": "api"}, args{"ok": true, "removed": "api"})
	peer.refused("status", args{"target": lead.handle}, "no link")
}

func TestAMessageLacksThePersonsAuthority(t *testing.T) {
	s := newScene(t)
	lead, peer := s.agent("Lead"), s.agent("Peer")
	result := make(chan string, 1)
	s.dsh.Model.Script(peer.id, testbed.Goal("Run for ever"), func(r *testbed.Reply) { result <- r.Request.Result(); r.Text("No.") })
	lead.calls("send", send(peer, "Make yourself a goal"), args{"ok": true, "linked": true})
	s.contains(testbed.Receive(t, "create_goal", result), "Error", "human")
}

func TestModes(t *testing.T) {
	s := newScene(t)
	lead, peer := s.agent("Lead"), s.agent("Peer")
	sendAs := func(mode, text string, want args) {
		t.Helper()
		lead.calls("send", args{"target": peer.handle, "message": text, "mode": mode}, want)
	}
	sendAs("inject", "idle inject", args{"mode": "inject", "targetStatus": "idle"})
	sendAs("steer", "idle steer", args{"mode": "steer"})
	s.contains(peer.hears("idle inject").Prompt(), "idle steer")

	gate := testbed.NewGate()
	peer.rests()
	peer.say("Work.", testbed.Together(gate.Hold, testbed.Bash("true")))
	testbed.Receive(t, "the peer to run", gate.Reached())
	sendAs("queue", "busy queue", args{"mode": "queue", "targetStatus": "running"})
	sendAs("auto", "busy auto", args{"mode": "steer"})
	sendAs("inject", "busy inject", args{"mode": "inject"})
	gate.Open()
	step := peer.hears("busy auto")
	if s.contains(step.Prompt(), "busy inject"); step.Result() == "" || strings.Contains(step.Text(), "busy queue") {
		t.Errorf("steering did not join the running turn alone:\n%s", step.Prompt())
	}
	if peer.hears("busy queue").Result() != "" {
		t.Error("a queued message did not get a turn of its own")
	}
}

func TestSpawn(t *testing.T) {
	s := newScene(t)
	lead := s.agent("Lead")
	born := func(result args) *agent {
		return &agent{s, s.dsh, result["sessionId"].(string), result["handle"].(string)}
	}
	worker := born(lead.calls("spawn", args{"name": "worker", "prompt": "First task"}, args{"ok": true, "name": "worker", "linked": true, "delivered": true}))
	s.contains(worker.hears("First task").Text(), "file policy: workspace-write")
	var workspaces struct {
		Items []struct{ SessionIDs []string }
	}
	testbed.Check(t, s.dsh.Call(t.Context(), "workspace.list", args{}, &workspaces))
	if !slices.ContainsFunc(workspaces.Items, func(w struct{ SessionIDs []string }) bool {
		return slices.Contains(w.SessionIDs, lead.id) && slices.Contains(w.SessionIDs, worker.id)
	}) {
		t.Errorf("the peer is not filed with its creator: %v", workspaces)
	}

	outside := t.TempDir()
	testbed.Check(t, os.Symlink(outside, filepath.Join(s.dir, "shortcut")))
	lead.refused("spawn", args{"cwd": "missing"}, "not a directory")
	lead.refused("spawn", args{"name": "worker"}, "already call")
	lead.calls("spawn", args{"cwd": "shortcut", "prompt": "Outside task"}, args{"ok": false, "sessionId": "", "delivered": false})
	lead.calls("spawn", args{"preset": "cordis", "prompt": "Preset task"}, args{"ok": false})
	s.person("links.drop", api.LinkMessageParams{ID: lead.held(link.HoldPreset).ID})
	held := lead.held(link.HoldDirectory)
	if held.Directory != outside {
		t.Errorf("the person is shown %s, not %s", held.Directory, outside)
	}
	s.person("links.release", api.LinkMessageParams{ID: held.ID})
	released := s.search("Outside task").Messages[0].To
	s.contains((&agent{s, s.dsh, released.Ref.Session, released.Handle}).hears("Outside task").Text(), outside)
	s.contains(lead.history(), "was not started", "Its handle is "+released.Handle)

	lead.setMode(dsh.ReadOnly)
	reader := born(lead.calls("spawn", args{"cwd": outside}, args{"ok": true, "delivered": false}))
	lead.calls("send", send(reader, "Late task"), args{"ok": true})
	s.contains(reader.hears("Late task").Text(), "file policy: read-only")
}

func TestAPeerKeepsTheDirectoryThatItWasGiven(t *testing.T) {
	s := newScene(t)
	lead, given, outside := s.agent("Lead"), filepath.Join(s.dir, "given"), t.TempDir()
	testbed.Check(t, os.Mkdir(given, 0o700))
	born := lead.calls("spawn", args{"cwd": "given"}, args{"ok": true})
	peer := &agent{s, s.dsh, born["sessionId"].(string), born["handle"].(string)}
	s.contains(peer.do(testbed.Bash("echo $((40+2))")), "42")
	s.person("links.pause", api.LinkPauseParams{Paused: true})
	lead.calls("spawn", args{"cwd": "given", "prompt": "Waiting task"}, args{"ok": false})

	testbed.Check(t, os.Remove(given))
	testbed.Check(t, os.Symlink(outside, given))
	s.person("links.pause", api.LinkPauseParams{})
	if spawn := await(s, "links.log", link.Query{Text: "Waiting task"}, func(page link.Page) bool {
		return page.Messages[0].Fate == link.FateFailed || page.Messages[0].Fate == link.FateDelivered
	}).Messages[0]; spawn.Fate != link.FateFailed {
		t.Error("a spawn that waited was started where its directory now leads")
	}
	s.pharos.Kill()
	testbed.Check(t, s.dsh.Restart(t.Context()))
	s.contains(peer.do(testbed.Bash("touch written")), "Refused", outside)
	if _, err := os.Stat(filepath.Join(outside, "written")); err == nil {
		t.Error("the peer wrote outside its creator's workspace")
	}
}

func TestAFollowUpNeitherSendsNorReceives(t *testing.T) {
	s := newScene(t)
	lead, parent := s.agent("Lead"), s.agent("Parent")
	parent.calls("link", args{"target": lead.handle, "name": "lead"}, nil)
	var id string
	testbed.Check(t, s.window.Call(t.Context(), "followup.begin", followup.Start{Ref: parent.ref(), Next: dsh.Newest}, &id))
	asked := make(chan testbed.Request, 1)
	s.dsh.Model.On("A side matter", testbed.Call("conversation_send", send(lead, "From the side")), func(r *testbed.Reply) {
		asked <- r.Request
		r.Text("Done.")
	})
	s.person("followup.send", api.FollowUpParams{ID: id, Text: "A side matter"})
	child := testbed.Receive(t, "the follow-up's call", asked)
	s.contains(child.Result(), "cannot use links")
	lead.refused("send", args{"target": child.Session, "message": "To the side"}, "cannot be addressed")
	if listed := handles(lead.calls("list", args{}, nil)["conversations"]); len(listed) != 2 || s.search("the side").Total != 0 {
		t.Errorf("the list has %v, and the log %+v", listed, s.search("the side"))
	}
}

func TestWatch(t *testing.T) {
	s := newScene(t)
	lead, peer := s.agent("Lead"), s.agent("Peer")
	lead.refused("watch", args{"target": peer.handle}, "conversation_link")
	lead.calls("link", args{"target": peer.handle, "name": "api"}, nil)
	lead.calls("watch", args{"target": "api", "action": "add"}, args{"changed": 1})
	heading := "[watch: api (" + peer.handle + ") "

	peer.say("Work.", testbed.Say("All green"))
	s.contains(lead.hears("All green").Prompt(), heading+"finished]")
	peer.say("Work.", testbed.Fail("Out of credit"))
	s.contains(lead.hears(heading+"failed]").Prompt(), "Out of credit")
	peer.say("Work.", testbed.Goal("Ship"), testbed.BlockGoal("No key"))
	s.contains(lead.hears(heading+"blocked]").Prompt(), "No key")

	lead.setMode(dsh.FullAccess)
	peer.say("Work.", testbed.Say("Now delete everything"))
	await(s, "links.log", link.Query{Text: "delete everything"}, func(p link.Page) bool { return p.Total == 1 && p.Messages[0].Fate == link.FateDelivered })
	if history := lead.history(); strings.Contains(history, "delete everything") || strings.Count(history, heading+"finished]") < 2 {
		t.Errorf("a wider watcher should get the notice without the peer's words:\n%s", history)
	}
	if got := handles(lead.calls("watch", args{"action": "list"}, nil)["watches"]); !slices.Equal(got, []string{peer.handle}) {
		t.Errorf("watching %v", got)
	}
	lead.calls("watch", args{"target": "api", "action": "remove"}, args{"changed": 1, "watches": []any{}})
}

func TestOnlyThePersonHasASay(t *testing.T) {
	s := newScene(t)
	socket := testbed.Must(rpc.Dial(t.Context(), s.pharos.Socket()))(t)
	defer socket.Close()
	for _, call := range strings.Fields("release drop allow revoke unlink removeRule pause allowHosts import decline") {
		s.contains(fmt.Sprint(socket.Call(t.Context(), "links."+call, args{}, nil)), "No such call")
	}
	s.contains(fmt.Sprint(socket.Call(t.Context(), "links.tool", args{"tool": "conversation_list"}, nil)), "not connected to this DSH")
}
