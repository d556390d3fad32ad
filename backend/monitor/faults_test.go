package monitor

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
)

func TestOnlyWhatAForkCopiedCountsAsReviewed(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.turn("parent", dsh.EndError)
		b.connect("a", h)
		fork := func(id, parent string) {
			h.locked(func() {
				h.logs[id] = append(slices.Clone(h.logs["parent"]), dsh.Entry{Seq: 4, Time: now(), Kind: dsh.EntryInherited})
			})
			h.set(id, func(s *dsh.Session) { s.Parent = parent })
		}
		fork("named", "parent")
		fork("unnamed", "")
		b.shows("quiet: named failed, parent failed, unnamed failed")

		b.stop()
		fork("worked", "parent")
		h.turn("worked", dsh.EndError)
		h.log("worked", dsh.Entry{Kind: dsh.EntryInherited})
		b.start()
		b.connect("a", h)
		b.shows("trouble: worked failed, named failed, parent failed, unnamed failed")
	})
}

func TestAnOldGoalIsNoNews(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		goal := func(phase dsh.GoalPhase, at int64) {
			h.set("s", func(s *dsh.Session) { s.Goal = &dsh.Goal{ID: "g", Phase: phase, UpdatedAt: at} })
		}
		h.turn("s", dsh.EndCompleted)
		b.connect("a", h)
		goal(dsh.GoalBlocked, 1)
		b.reported()

		h.prompt("s")
		goal(dsh.GoalActive, 2)
		goal(dsh.GoalComplete, 3)
		h.end("s", dsh.EndCompleted)
		b.reported("s finished")

		// A restarted DSH lists the session from its cache, and later loads it.
		h.set("s", func(s *dsh.Session) { s.Goal = nil })
		rest()
		goal(dsh.GoalActive, 2)
		rest()
		goal(dsh.GoalComplete, 3)
		b.reported()
	})
}

func TestWhatEndedInTheArchiveStaysQuiet(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		b.connect("a", h)
		h.set("s", func(s *dsh.Session) { s.Archived = true })
		h.turn("s", dsh.EndCompleted)
		time.Sleep(time.Hour)
		h.set("s", func(s *dsh.Session) { s.Archived = false })
		b.reported()
	})
}

func TestACrashThatCostsTheLogItsEnd(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		b.connect("a", h)
		h.prompt("s")
		for range 5 {
			h.log("s", dsh.Entry{Kind: dsh.EntryAssistant})
		}
		b.shows("working: s running")
		h.setDown(true)
		h.locked(func() {
			kept := h.logs["s"][:3]
			h.logs["s"] = append(kept, dsh.Entry{Seq: 3, Time: kept[2].Time, Kind: dsh.EntryTurnEnd, End: dsh.TurnEnd{Reason: dsh.EndInterrupted}})
		})
		h.set("s", func(s *dsh.Session) { s.Running = false })
		h.setDown(false)
		b.shows("trouble: s failed")
		b.reported("s failed")
	})
}

func TestALogThatWasRenumberedIsStillHeard(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		for range 5 {
			h.turn("s", dsh.EndCompleted)
		}
		b.connect("a", h)
		h.locked(func() { h.logs["s"] = h.logs["s"][:4] })
		h.turn("s", dsh.EndError)
		b.shows("trouble: s failed")
		b.reported("s failed")
	})
}

func TestWakingFromSleepToAnotherTime(t *testing.T) {
	for _, jump := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		run(t, func(b *bed, h *memoryHost) {
			b.connect("a", h)
			h.turn("snoozed", dsh.EndCompleted)
			for _, id := range []string{"fails", "settled", "waits"} {
				h.prompt(id)
			}
			h.ask("settled", "gone")
			h.ask("waits", "kept")
			b.reported("snoozed stopped")
			b.fails(b.Mark(b.row("snoozed").Ref, func(m *attention.Marks) { m.SnoozedUntil = now() + 3600_000 }), nil)
			gone := b.row("settled").Requests[0].Key

			// The link is dead, but nothing says so until the machine wakes.
			var cuts []context.CancelFunc
			h.locked(func() {
				for emit, cut := range h.watchers {
					delete(h.watchers, emit)
					cuts = append(cuts, cut)
				}
				h.skew = jump.Milliseconds()
			})
			h.settle("gone")
			h.end("fails", dsh.EndError)
			h.prompt("new")
			h.ask("new", "raised")
			time.Sleep(8 * time.Hour)
			for _, cut := range cuts {
				cut()
			}

			b.shows("needs-you: waits approval, new approval, fails failed, settled running, snoozed changed")
			b.reported("snoozed reminder", "fails failed")
			b.fails(b.Answer(t.Context(), gone, allow), dsh.ErrSettled)
			if len(h.answered) > 0 {
				t.Fatal(h.answered)
			}
		})
	}
}

func TestASessionGoesOfflineWithTheOnlyProcessThatHadIt(t *testing.T) {
	run(t, func(b *bed, first *memoryHost) {
		first.turn("shared", dsh.EndCompleted)
		second := newHost()
		second.rows["shared"], second.logs["shared"] = first.rows["shared"], first.logs["shared"]
		b.connect("a", first)
		b.connect("b", second)
		second.prompt("own")
		b.shows("working: own running, shared idle")
		second.setDown(true)
		b.shows("quiet: own running, shared idle")
		if !b.row("own").Offline || b.row("shared").Offline {
			t.Fatal("the wrong rows are offline")
		}
		second.setDown(false)
		b.shows("working: own running, shared idle")
	})
}

func TestSessionsPastTheLimitAreNamedAndHideNoRequest(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		for i := range maxSessions + 3 {
			h.set(fmt.Sprint(i), func(s *dsh.Session) { s.PromptedAt, s.Running = int64(i+1), i == 0 })
		}
		b.connect("a", h)
		board := b.Board()
		if len(board.Rows) != maxSessions+1 || board.Hosts[0].State != attention.HostConnected || b.row("3") == nil {
			t.Fatalf("%d rows on %+v", len(board.Rows), board.Hosts[0])
		}
		b.fails(board.Hosts[0].Problem, errTooMany)
		h.ask("1", "r")
		rest()
		if requests := b.Board().Requests; len(requests) != 1 || requests[0].Title != "1" {
			t.Fatalf("%+v", requests)
		}
	})
}
