package link

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/bridge"
	"github.com/pharos-desktop/pharos/backend/monitor"
	"github.com/pharos-desktop/pharos/backend/settings"
	"github.com/pharos-desktop/pharos/backend/store"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

// running runs a service with no hosts for as long as use takes.
func running(t *testing.T, db *store.Store, use func(*Service)) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	sessions := testbed.Must(monitor.Start(ctx, db))(t)
	bridges := bridge.Start(ctx, rpc.NewServer(), sessions, nil)
	s := testbed.Must(Start(ctx, db, testbed.Must(settings.Load(db))(t), sessions, bridges))(t)
	for range s.Overviews(ctx) {
		use(s)
		break
	}
	stop()
	s.Wait()
	bridges.Wait()
	sessions.Wait()
}

func TestARestartKeepsBudgetsAndBoundsTheStore(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	db := testbed.Must(store.Open(filepath.Join(t.TempDir(), "pharos.db")))(t)
	defer db.Close()
	const kept = keptBytes / maxText
	linked, counted, unused := pair{ref("a"), ref("b")}, pair{ref("b"), ref("a")}, pair{ref("a"), ref("c")}
	for _, known := range []string{"a", "b", "c"} {
		testbed.Check(t, store.NewTable[struct{}](db, "sessions").Put(ref(known).Key(), struct{}{}))
	}
	running(t, db, func(s *Service) {
		c := change{ties: []tie{{pair: linked, Name: "old"}, {pair: pair{ref("a"), ref("deleted")}, Name: "gone"}, {pair: counted, Trail: trail{1, 24}, UsedAt: now()}, {pair: unused}}}
		for i := range int64(kept + 10) {
			c.messages = append(c.messages, message{ID: fmt.Sprint(i), Serial: i + 1, Fate: FateDelivered, PassedAt: now(), Text: strings.Repeat("x", maxText)})
		}
		testbed.Check(t, s.update(func(*ledger) (change, error) { return c, nil }))
		testbed.Check(t, s.Unlink(ref("x"), ref("y")))
	})
	running(t, db, func(s *Service) {
		l := s.ledger
		if len(l.ties) != 2 || l.ties[linked].Name != "old" || l.overBudget(&message{pair: linked}, s.limits(), now()) != HoldHops {
			t.Errorf("the ties are %+v", l.ties)
		}
		if total, counted := s.Search(Query{}).Total, l.messages.count(now()); total != kept || counted != kept {
			t.Errorf("the log has %d messages and the hour %d, want %d", total, counted, kept)
		}
	})
}
