//go:build unix

package link_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/pharos-desktop/pharos/backend/testbed"
)

func TestAHungPharosFailsTheToolsAndNothingElse(t *testing.T) {
	s := newScene(t)
	lead, peer := s.agent("Lead"), s.agent("Peer")
	lead.calls("rule", args{"action": "add", "match": "forbidden", "reason": "Hands off"}, nil)
	resume := func() { testbed.Check(t, syscall.Kill(s.pharos.PID(), syscall.SIGCONT)) }
	testbed.Check(t, syscall.Kill(s.pharos.PID(), syscall.SIGSTOP))
	defer resume()
	lead.refused("send", send(peer, "Through the hang"), "Ask the user to restart Pharos")
	s.contains(lead.do(testbed.Bash("echo forbidden")), "Hands off")
	s.contains(lead.do(testbed.Bash("echo $((40+2))")), "42")

	resume()
	s.ready()
	lead.calls("send", send(peer, "Through the hang"), args{"ok": true})
	if history := peer.history(); strings.Count(history, "Through the hang") != 1 {
		t.Errorf("the message should have arrived once:\n%s", history)
	}
}
