package link_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/link"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

// react makes every unscripted model answer with the calls that answer gives for what it has just read.
func (s *scene) react(answer func(r *testbed.Reply) []testbed.Step) {
	s.dsh.Model.Default(func(r *testbed.Reply) {
		testbed.Together(append(answer(r), testbed.Say("OK."))...)(r)
	})
	s.Cleanup(func() { s.dsh.Model.Default(testbed.Say("OK.")) })
}

func TestAgentsThatAlwaysPassItOnAreStopped(t *testing.T) {
	for name, size := range map[string]int{"pair": 2, "ring": 3} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			ball := "ball-" + rand.Text()
			var ring []*agent
			next := map[string]*agent{}
			for i := range size {
				ring = append(ring, s.agent(fmt.Sprint("Player ", i)))
			}
			for i, a := range ring {
				next[a.id] = ring[(i+1)%size]
			}
			told := make(chan string, 100)
			s.react(func(r *testbed.Reply) []testbed.Step {
				if strings.Contains(r.Request.Result(), `"held"`) {
					told <- r.Request.Result()
				}
				// DSH's own reminder about repeated calls quotes the ball too, but not on a line of its own.
				if !strings.Contains(r.Request.Prompt(), "\n\n"+ball) {
					return nil
				}
				return []testbed.Step{testbed.Call("conversation_send", send(next[r.Request.Session], ball))}
			})
			ring[0].say("Throw this:\n\n" + ball)
			for _, want := range []struct {
				total int
				then  string
			}{{25, "links.release"}, {49, "links.drop"}} {
				s.contains(testbed.Receive(t, "a hold", told), "hops", "Do not send it again")
				held := ring[0].held(link.HoldHops)
				if page := s.search(ball); page.Total != want.total || held.Hop != 25 {
					t.Fatalf("%d messages with hop %d held, want %d and 25", page.Total, held.Hop, want.total)
				}
				s.person(want.then, api.LinkMessageParams{ID: held.ID})
			}
			s.contains(ring[0].history(), "The user dropped it")
		})
	}
}

func TestACoordinatorWithTwelvePeers(t *testing.T) {
	const peers, rounds = 12, 3
	s := newScene(t)
	lead := s.agent("Coordinator")
	var reports atomic.Int64
	done := make(chan struct{})
	// The person speaks once. Each report makes the coordinator hand work to the next peer.
	s.react(func(r *testbed.Reply) []testbed.Step {
		prompt := r.Request.Prompt()
		if r.Request.Session != lead.id && strings.Contains(prompt, "\n\nhandoff-task") {
			return []testbed.Step{testbed.Call("conversation_send", send(lead, "handoff-report"))}
		} else if r.Request.Session != lead.id || !strings.Contains(prompt, "handoff-report") {
			return nil
		}
		count := reports.Add(1) - 1
		name := fmt.Sprint("peer", count%peers)
		switch {
		case count < peers:
			return []testbed.Step{testbed.Call("conversation_spawn", args{"name": name, "prompt": "handoff-task"})}
		case count < peers*rounds:
			return []testbed.Step{testbed.Call("conversation_send", args{"target": name, "message": "handoff-task"})}
		}
		close(done)
		return nil
	})
	lead.say("Begin, and collect each handoff-report.")
	testbed.Receive(t, "three rounds", done)
	await(s, "links", nil, func(view link.Overview) bool {
		team := view.Teams[0]
		return len(team.Nodes) == peers+1 && team.Nodes[0].Hub && view.Members[team.Nodes[0].Member].Party.Handle == lead.handle &&
			team.Edges[peers-1].Sent == rounds && team.Edges[peers-1].Returned == rounds
	})
}

func TestAWiderModeNeedsThePersonsConsent(t *testing.T) {
	s := newScene(t)
	reader, writer := s.agent("Reader"), s.agent("Writer")
	reader.setMode(dsh.ReadOnly)
	reader.calls("link", args{"target": writer.handle, "name": "obey-me", "note": "secret note"}, args{"ok": true})
	writer.calls("send", send(reader, "Downhill"), args{"ok": true})
	first := reader.calls("send", send(writer, "Uphill one"), args{"ok": false, "mode": "held"})
	reader.calls("send", send(writer, "Uphill one"), args{"messageId": first["messageId"]})
	if history := writer.history(); strings.Contains(history, "Uphill") || strings.Contains(history, "obey-me") || strings.Contains(history, "secret note") {
		t.Errorf("the narrower session's words arrived:\n%s", history)
	}

	s.person("links.allow", api.LinkMessageParams{ID: reader.held(link.HoldPermission).ID})
	writer.hears("Uphill one")
	reader.calls("send", send(writer, "Uphill two"), args{"ok": true})
	s.person("links.revoke", api.LinkParams{From: reader.ref(), To: writer.ref()})
	reader.calls("send", send(writer, "Uphill three"), args{"mode": "held"})

	held := api.LinkMessageParams{ID: reader.held(link.HoldPermission).ID}
	writer.setMode(dsh.FullAccess)
	s.contains(fmt.Sprint(s.window.Call(t.Context(), "links.release", held, nil)), "has widened")
	s.person("links.release", held)
	writer.hears("Uphill three")
	reader.calls("send", send(writer, "Uphill four"), args{"mode": "held"})
	s.person("links.drop", api.LinkMessageParams{ID: reader.held(link.HoldPermission).ID})
}

func TestPauseAndSettings(t *testing.T) {
	s := newScene(t)
	lead, peer := s.agent("Lead"), s.agent("Peer")
	s.person("settings.change", args{"link": args{"autoLink": false, "briefOnLink": false, "messageForm": "relay"}})
	defer s.person("settings.change", args{"link": args{"autoLink": true, "briefOnLink": true, "messageForm": "notice"}})
	lead.refused("send", send(peer, "Too early"), "conversation_link")
	lead.calls("link", args{"target": peer.handle, "name": "api"}, nil)

	s.person("links.pause", api.LinkPauseParams{Paused: true})
	s.contains(fmt.Sprint(lead.calls("send", send(peer, "Paused one"), args{"mode": "held"})), "paused")
	lead.calls("send", send(peer, "Paused two"), args{"mode": "held"})
	s.person("links.pause", api.LinkPauseParams{})
	text := peer.hears("Paused two").Text()
	if one := strings.Index(text, "Paused one"); one < 0 || one > strings.Index(text, "Paused two") || strings.Contains(text, "[introduction") {
		t.Errorf("want both messages in order and no introduction:\n%s", text)
	}
	var history struct{ Events []args }
	testbed.Check(t, s.dsh.Call(t.Context(), "session.history", args{"sessionId": peer.id}, &history))
	s.contains(fmt.Sprint(history), "form:relay", "senderSessionId:"+lead.handle)

	s.person("links.unlink", api.LinkParams{From: peer.ref(), To: lead.ref()})
	lead.calls("list", args{}, args{"links": []any{}})
}
