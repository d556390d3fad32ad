package link_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/link"
	"github.com/pharos-desktop/pharos/backend/store"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

// interrupt makes stored messages look as they do while their delivery is under way.
func (s *scene) interrupt(texts ...string) {
	db := testbed.Must(store.Open(filepath.Join(s.pharos.Home, "pharos.db")))(s)
	defer db.Close()
	table := store.NewTable[map[string]json.RawMessage](db, "link-messages")
	found := map[string]map[string]json.RawMessage{}
	testbed.Check(s, table.Each("", func(key string, m map[string]json.RawMessage) bool {
		if slices.Contains(texts, strings.Trim(string(m["text"]), `"`)) {
			m["fate"], found[key] = json.RawMessage(`"pending"`), m
		}
		return true
	}))
	if len(found) != len(texts) {
		s.Fatalf("the store has %d of %q", len(found), texts)
	}
	for key, m := range found {
		testbed.Check(s, table.Put(key, m))
	}
}

func TestMessagesSurviveACrashAndArriveOnce(t *testing.T) {
	s := newScene(t)
	lead, peer, dormant, wide := s.agent("Lead"), s.agent("Peer"), s.agent("Dormant"), s.agent("Wide")
	wide.setMode(dsh.FullAccess)
	lead.calls("link", args{"target": dormant.handle, "name": "sleeper"}, nil)
	lead.calls("send", send(peer, "crash-after-arrival"), args{"ok": true})
	peer.hears("crash-after-arrival")
	lead.calls("send", send(wide, "crash-while-held"), args{"mode": "held"})
	s.person("links.pause", api.LinkPauseParams{Paused: true})
	lead.calls("send", send(peer, "crash-before-arrival"), args{"mode": "held"})

	s.pharos.Kill()
	s.interrupt("crash-after-arrival", "crash-before-arrival")
	testbed.Check(t, s.dsh.Restart(t.Context()))
	s.ready()
	s.person("links.pause", api.LinkPauseParams{})
	await(s, "links.log", link.Query{Text: "crash- arrival"}, func(page link.Page) bool {
		return page.Total == 2 && page.Messages[0].Fate == link.FateDelivered && page.Messages[1].Fate == link.FateDelivered
	})
	if history := peer.history(); strings.Count(history, "crash-after-arrival") != 1 || strings.Count(history, "crash-before-arrival") != 1 {
		t.Errorf("each message should have arrived once:\n%s", history)
	}
	s.person("links.release", api.LinkMessageParams{ID: lead.held(link.HoldPermission).ID})
	wide.hears("crash-while-held")

	for range 2 {
		lead.calls("status", args{"target": "sleeper"}, args{"live": false, "status": "inactive", "turn": 1, "lastUserText": "Dormant"})
	}
	lead.calls("send", args{"target": "sleeper", "message": "Wake up"}, args{"ok": true, "opened": true, "mode": "queue"})
	dormant.hears("Wake up")
}

func TestRulesHoldWithPharosKilled(t *testing.T) {
	s := newScene(t)
	owner, other := s.agent("Owner"), s.agent("Other")
	add := func(rule args) {
		t.Helper()
		rule["action"] = "add"
		owner.calls("rule", rule, args{"ok": true, "changed": 1})
	}
	add(args{"tool": "bash", "match": "touch FORBIDDEN", "reason": "Hands off"})
	add(args{"stage": "after", "matchResult": `/key-\d+/`, "reason": "No secrets"})
	add(args{"stage": "input", "match": "deploy", "text": "Never on Fridays"})
	add(args{"tool": "bash", "match": "/(a+)+b$/"})
	owner.refused("rule", args{"action": "add", "match": "/(open/"}, "Invalid regular expression")
	owner.refused("rule", args{"action": "add", "macth": "typo"}, `unknown field "macth"`)

	s.pharos.Kill()
	check := func() {
		t.Helper()
		s.contains(owner.do(testbed.Approval("touch forbidden")), "Refused", "Hands off")
		if result := owner.do(testbed.Bash("echo key-$((40+2))")); !strings.Contains(result, "No secrets") || strings.Contains(result, "key-42") {
			t.Errorf("the result was not rejected: %s", result)
		}
		s.contains(owner.do(testbed.Bash("echo "+strings.Repeat("a", 60))), "Refused", "could not be evaluated")
		s.contains(owner.do(testbed.Bash("echo fine")), "fine")
		owner.refused("list", args{}, "Pharos is not running")
	}
	check()
	testbed.Check(t, s.dsh.Restart(t.Context()))
	check()
	owner.say("Please Deploy it.")
	s.contains(owner.hears("Please Deploy it.").Prompt(), "Never on Fridays")
	s.contains(owner.history(), "fired on bash")
	if _, err := os.Stat(filepath.Join(s.dir, "forbidden")); err == nil {
		t.Error("a refused command ran")
	}
	s.contains(other.do(testbed.Bash("touch forbidden && echo key-7")), "key-7")

	s.ready()
	var first link.Rule
	await(s, "links", nil, func(view link.Overview) bool {
		at := slices.IndexFunc(view.Members, func(m link.Member) bool { return m.Party.Handle == owner.handle })
		if at >= 0 {
			first = view.Members[at].Rules[0]
		}
		return first.Hits == 2
	})
	s.person("links.removeRule", api.LinkRuleParams{Ref: owner.ref(), ID: first.ID})
	s.contains(owner.do(testbed.Bash("touch forbidden && echo allowed")), "allowed")

	add(args{"reason": "Nothing at all"})
	owner.refused("list", args{}, "Nothing at all")
	owner.calls("rule", args{"action": "remove", "id": "all"}, args{"changed": 2})
	owner.calls("list", args{}, args{"self": owner.id})
}

func TestDamagedRulesRefuseCallsUntilTheyAreDealtWith(t *testing.T) {
	s := newScene(t)
	owner := s.agent("Owner")
	pattern := filepath.Join(s.dsh.Home, "pharos-bridge", "rules-*.json")
	others := testbed.Must(filepath.Glob(pattern))(t)
	owner.calls("rule", args{"action": "add", "match": "rm -rf"}, nil)
	own := slices.DeleteFunc(testbed.Must(filepath.Glob(pattern))(t), func(file string) bool { return slices.Contains(others, file) })
	s.dsh.Stop()
	testbed.Check(t, os.WriteFile(own[0], []byte(`[{"id": "rule-`), 0o600))
	s.restartDSH()
	s.contains(owner.do(testbed.Bash("echo fine")), "Refused", filepath.Base(own[0]))
	owner.refused("rule", args{"action": "add", "match": "written over it"}, filepath.Base(own[0]))
	owner.calls("rule", args{"action": "remove", "id": "unreadable"}, args{"changed": 1})
	s.contains(owner.do(testbed.Bash("echo $((40+2))")), "42")
}
