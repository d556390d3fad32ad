package brief

import (
	"context"
	"errors"
	"flag"
	"iter"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/bridge"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/monitor"
	"github.com/pharos-desktop/pharos/backend/settings"
	"github.com/pharos-desktop/pharos/backend/store"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/watch"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	goleak.VerifyTestMain(m)
}

// world is a host and a model on a clock that tests can move. Package bridge tests the real ones.
type world struct {
	t       *testing.T
	service *Service
	changes watch.Queue[monitor.Change]
	takes   time.Duration
}

type oneMessage struct{ dsh.Host }

func (oneMessage) History(context.Context, string, int64, int) (dsh.Page, error) {
	return dsh.Page{Entries: []dsh.Entry{{Seq: 1, Kind: dsh.EntryUser, Text: "Work."}}}, nil
}

func (w *world) Session(ref dsh.Ref) (attention.Session, bool) {
	return attention.Session{Session: dsh.Session{Subagent: ref.Session == "subagent"}}, true
}
func (w *world) Host(dsh.Ref) (dsh.Host, error)                       { return oneMessage{}, nil }
func (w *world) Changes(ctx context.Context) iter.Seq[monitor.Change] { return w.changes.All(ctx) }
func (w *world) Has(string) bool                                      { return true }

func (w *world) Route(context.Context, dsh.Ref, []dsh.Entry) (bridge.Route, error) {
	return bridge.Route{Model: dsh.Model{Provider: "own", Name: "last"}}, nil
}

func (w *world) Complete(ctx context.Context, _ string, _ bridge.Prompt, _ func(string)) (bridge.Reply, error) {
	select {
	case <-time.After(w.takes):
		return bridge.Reply{Text: `{"task":[{"text":"Work","cites":[1]}]}`, Tokens: bridge.Tokens{Input: 100, Output: 10}}, nil
	case <-ctx.Done():
		return bridge.Reply{}, ctx.Err()
	}
}

func inWorld(t *testing.T, test func(*testing.T, *world)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		db, w := testbed.Must(store.Open(filepath.Join(t.TempDir(), "pharos.db")))(t), &world{t: t, takes: 5 * time.Second}
		w.service = Start(ctx, db, testbed.Must(settings.Load(db))(t), w, w)
		defer db.Close()
		defer w.service.Wait()
		defer cancel()
		test(t, w)
	})
}

func (w *world) configure(change func(*settings.Brief)) {
	testbed.Check(w.t, w.service.settings.Change(func(s *settings.Settings) error {
		change(&s.Brief)
		return nil
	}))
}

func (w *world) log(session string, kinds ...dsh.EntryKind) {
	for _, kind := range kinds {
		w.changes.Push(monitor.Change{Ref: dsh.Ref{Session: session}, Entry: &dsh.Entry{Kind: kind, Text: "Text."}})
	}
}

func (w *world) view() View { return testbed.Must(w.service.View(w.t.Context(), dsh.Ref{}))(w.t) }

func (w *world) settlesAt(calls int, when string) {
	w.t.Helper()
	time.Sleep(time.Minute)
	if got := w.view().Today.Calls; got != calls {
		w.t.Fatalf("%s there were %d calls, want %d", when, got, calls)
	}
}

func TestWhenABriefIsAutomatic(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		turn := []dsh.EntryKind{dsh.EntryTurnStart, dsh.EntryUser, dsh.EntryAssistant, dsh.EntryTurnEnd}
		w.log("", turn...)
		w.settlesAt(0, "by default")
		w.configure(func(b *settings.Brief) { b.Automatic = true })
		w.log("subagent", turn...)
		w.log("", dsh.EntryTurnStart, dsh.EntryContext, dsh.EntryUser, dsh.EntryTurnEnd)
		w.settlesAt(0, "after one meaningful event")
		w.log("", turn...)
		w.log("", turn...)
		w.settlesAt(1, "after two turns in a row")
		w.log("", dsh.EntryProgress, dsh.EntryProgress)
		w.settlesAt(1, "with no turn's end")
		w.changes.Push(monitor.Change{Outcome: &attention.Outcome{Kind: attention.OutcomeBlocked}})
		w.settlesAt(2, "once the goal is blocked")
	})
}

func TestNewActivityLeavesAPersonsBriefAlone(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.configure(func(b *settings.Brief) { b.Automatic, b.Provider = true, "only a provider" })
		wait, joined := w.service.Begin(dsh.Ref{}), w.service.Begin(dsh.Ref{})
		w.log("", dsh.EntryTurnStart, dsh.EntryUser)
		testbed.Check(t, errors.Join(wait(t.Context()), joined(t.Context())))
		if view := w.view(); len(view.Attempts) != 1 || view.Made.Model != (dsh.Model{Provider: "own", Name: "last"}) {
			t.Errorf("the attempts are %+v", view.Attempts)
		}
	})
}

func TestTimeLimitAndDailyTotal(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for range 2 {
			testbed.Check(t, w.service.Begin(dsh.Ref{})(t.Context()))
		}
		w.takes = time.Minute
		err := w.service.Begin(dsh.Ref{})(t.Context())
		view := w.view()
		if !errors.Is(err, errTimeout) || view.Attempts[0].Millis != 30_000 || view.Brief == nil || view.Today != (Total{3, bridge.Tokens{Input: 200, Output: 20}}) {
			t.Errorf("got %v and %+v", err, view)
		}
		time.Sleep(24 * time.Hour)
		if total := w.view().Today; total != (Total{}) {
			t.Errorf("the next day's total is %+v", total)
		}
	})
}

func TestABriefGoesWithItsSessionsRecord(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		known, deleted := dsh.Ref{Host: "h", Session: "known"}, dsh.Ref{Host: "h", Session: "deleted"}
		testbed.Check(t, errors.Join(w.service.Begin(known)(t.Context()), w.service.Begin(deleted)(t.Context())))
		testbed.Check(t, store.NewTable[struct{}](w.service.db, "sessions").Put(known.Key(), struct{}{}))
		testbed.Check(t, Prune(w.service.db))
		for _, ref := range []dsh.Ref{known, deleted} {
			if view := testbed.Must(w.service.View(t.Context(), ref))(t); (view.Brief != nil) != (ref == known) {
				t.Errorf("%s has %+v", ref.Session, view)
			}
		}
	})
}
