package monitor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var allow = dsh.Answer{Decision: dsh.Allow}

func TestWhatExistsAtFirstMeetingIsReviewedAndReadOnce(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.turn("old", dsh.EndCompleted)
		h.turn("broken", dsh.EndError)
		h.turn("lagging", dsh.EndCompleted)
		h.set("lagging", func(s *dsh.Session) { s.Seq = -1 })
		b.connect("a", h)
		b.shows("quiet: broken failed, lagging idle, old idle")
		b.stop()
		b.start()
		b.connect("a", h)
		b.shows("quiet: broken failed, lagging idle, old idle")
		b.reported()
		if h.reads != 3 {
			t.Fatalf("%d reads of 3 logs", h.reads)
		}
	})
}

func TestWorkThatEndedWhileClosedShows(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.turn("one", dsh.EndCompleted)
		h.prompt("two")
		b.connect("a", h)
		b.stop()
		h.turn("one", dsh.EndCompleted)
		h.end("two", dsh.EndError)
		h.turn("new", dsh.EndCompleted)
		b.start()
		b.connect("a", h)
		b.shows("trouble: two failed, new changed, one changed")
		b.reported()
		b.fails(b.Review(b.row("one").Ref, b.row("two").Ref), nil)
		b.shows("quiet: two failed, new changed, one idle")
	})
}

func TestOutcomes(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		b.connect("a", h)
		slow := func(id string, reason dsh.EndReason) {
			h.prompt(id)
			time.Sleep(31 * time.Second)
			h.end(id, reason)
		}
		h.turn("quick", dsh.EndCompleted)
		b.reported("quick stopped")
		slow("long", dsh.EndCompleted)
		b.reported("long finished")
		slow("cancelled", dsh.EndAborted)
		b.reported("cancelled stopped")
		h.turn("broken", dsh.EndError)
		b.reported("broken failed")

		h.log("peer", dsh.Entry{Kind: dsh.EntryTurnStart})
		h.set("peer", func(s *dsh.Session) { s.Running = true })
		time.Sleep(time.Minute)
		h.end("peer", dsh.EndCompleted)
		b.reported("peer stopped")

		h.prompt("parent")
		h.set("child", func(s *dsh.Session) { s.Subagent, s.Parent, s.Running = true, "parent", true })
		h.end("parent", dsh.EndCompleted)
		time.Sleep(time.Minute)
		b.reported()
		h.end("child", dsh.EndCompleted)
		b.reported("parent finished")

		for _, step := range []struct {
			phase dsh.GoalPhase
			want  string
		}{{dsh.GoalBlocked, "goal blocked"}, {dsh.GoalBlocked, "goal stopped"}, {dsh.GoalComplete, "goal finished"}} {
			h.prompt("goal")
			h.set("goal", func(s *dsh.Session) { s.Goal = &dsh.Goal{ID: "g", Phase: step.phase} })
			h.end("goal", dsh.EndCompleted)
			b.reported(step.want)
		}
	})
}

func TestAReconnectReportsWhatWasMissedOnce(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		b.connect("a", h)
		h.prompt("dies")
		h.prompt("asks")
		h.ask("asks", "r")
		b.shows("needs-you: asks approval, dies running")
		asked := b.Board().Requests[0]
		h.setDown(true)
		b.shows("offline: asks running, dies running")
		b.fails(b.Answer(t.Context(), asked.Key, allow), ErrOffline)
		h.end("dies", dsh.EndInterrupted)
		for range 2 {
			h.setDown(false)
			b.shows("needs-you: asks approval, dies failed")
		}
		b.reported("dies failed")
		if again := b.Board().Requests[0]; again.Key != asked.Key || again.Since != asked.Since {
			t.Fatalf("%+v came back as %+v", asked, again)
		}
	})
}

func TestNoRequestIsInvisible(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.turn("parent", dsh.EndCompleted)
		h.set("child", func(s *dsh.Session) { s.Subagent, s.Parent = true, "parent" })
		h.set("grandchild", func(s *dsh.Session) { s.Subagent, s.Parent = true, "child" })
		h.set("archived", func(s *dsh.Session) { s.Archived = true })
		h.set("blank", func(s *dsh.Session) { s.Blank = true })
		b.connect("a", h)
		parent := b.row("parent").Ref
		release := b.HoldNew(parent.Host)
		h.set("follow-up", func(s *dsh.Session) { s.Parent = "parent" })
		h.set("fork", func(s *dsh.Session) { s.Parent = "parent" })
		b.shows("quiet: parent idle")
		b.SetFollowUp(dsh.Ref{Host: parent.Host, Session: "follow-up"}, "parent")
		release()
		b.shows("quiet: parent idle, fork idle")
		for asker, row := range map[string]string{"grandchild": "parent", "follow-up": "parent", "archived": "archived", "unknown": "unknown"} {
			h.ask(asker, asker)
			rest()
			if requests := b.row(row).Requests; len(requests) != 1 || requests[0].Asker != asker {
				t.Fatalf("%s shows %+v", row, requests)
			}
			h.settle(asker)
			b.shows("quiet: parent idle, fork idle")
		}
		h.set("helper", func(s *dsh.Session) { s.Subagent, s.Parent = true, "follow-up" })
		h.ask("helper", "r")
		rest()
		if requests := b.row("parent").Requests; len(requests) != 1 || requests[0].Asker != "follow-up" {
			t.Fatalf("a follow-up's subagent shows as %+v", requests)
		}
	})
}

func TestARequestTakesOneAnswer(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.ask("s", "r")
		b.connect("a", h)
		key := b.Board().Requests[0].Key
		b.fails(b.Answer(t.Context(), key, dsh.Answer{}), dsh.ErrBadAnswer)
		var racing sync.WaitGroup
		for range 10 {
			racing.Go(func() { _ = b.Answer(t.Context(), key, allow) })
		}
		racing.Wait()
		b.fails(b.Answer(t.Context(), key, allow), dsh.ErrSettled)
		if !slices.Equal(h.answered, []string{"r"}) {
			t.Fatal(h.answered)
		}
	})
}

func TestEqualIDsOnTwoHostsStayApart(t *testing.T) {
	run(t, func(b *bed, first *memoryHost) {
		second := newHost()
		for i, h := range []*memoryHost{first, second} {
			h.prompt("s")
			h.ask("s", "r")
			b.connect(fmt.Sprint("http://host", i), h)
		}
		b.shows("needs-you: s approval, s approval")
		b.fails(b.Answer(t.Context(), b.Board().Requests[1].Key, allow), nil)
		if len(first.answered) != 0 || len(second.answered) != 1 {
			t.Fatal(first.answered, second.answered)
		}
		first.setDown(true)
		b.shows("working: s running, s running")
		for _, row := range b.Board().Rows {
			if row.Offline != (row.HostLabel == "host0") {
				t.Errorf("%s is offline: %v", row.HostLabel, row.Offline)
			}
		}
	})
}

func TestTwoAddressesOfOneHostMerge(t *testing.T) {
	for _, empty := range []bool{false, true} {
		run(t, func(b *bed, h *memoryHost) {
			if !empty {
				h.turn("s", dsh.EndCompleted)
			}
			b.connect("a", h)
			b.connect("b", h)
			h.prompt("s")
			h.ask("s", "r")
			b.shows("needs-you: s approval")
			if board := b.Board(); len(board.Hosts) != 1 || len(board.Requests) != 1 {
				t.Fatalf("%+v", board)
			}
			b.Disconnect("a")
			b.fails(b.Answer(t.Context(), b.Board().Requests[0].Key, allow), nil)
			h.end("s", dsh.EndError)
			b.reported("s failed")
		})
	}
}

func TestMarksFollowTheHostAndNotItsAddress(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.turn("s", dsh.EndCompleted)
		b.connect("a", h)
		before := b.row("s")
		b.fails(b.Mark(before.Ref, func(m *attention.Marks) { m.Pinned, m.Bookmark = true, "note" }), nil)
		b.stop()
		b.start()
		stranger := newHost()
		stranger.turn("other", dsh.EndCompleted)
		b.connect("a", stranger)
		b.connect("b", h)
		if after := b.row("s"); after.Ref != before.Ref || after.Handle != before.Handle || !after.Pinned || after.Bookmark != "note" {
			t.Fatalf("%+v became %+v", before, after)
		}
		if b.row("other").Ref.Host == before.Ref.Host {
			t.Fatal("a stranger took over the host's records with its address")
		}
	})
}

func TestASnoozeEndsWithOneReminder(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		b.connect("a", h)
		h.turn("s", dsh.EndError)
		b.reported("s failed")
		b.fails(b.Mark(b.row("s").Ref, func(m *attention.Marks) { m.SnoozedUntil = time.Now().Add(time.Hour).UnixMilli() }), nil)
		b.shows("quiet: s failed")
		b.reported()
		time.Sleep(time.Hour)
		b.reported("s reminder")
		b.shows("trouble: s failed")
	})
}

func TestASignInStopsTheRetries(t *testing.T) {
	run(t, func(b *bed, _ *memoryHost) {
		tries := 0
		b.Connect("a", func(context.Context) (dsh.Host, error) { tries++; return nil, dsh.ErrSignIn })
		rest()
		if host := b.Board().Hosts[0]; tries != 1 || host.State != attention.HostSignIn {
			t.Fatal(tries, host)
		}
	})
}

func TestHandlesAreUnique(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		for i := range 3000 {
			h.set(fmt.Sprint(i), func(*dsh.Session) {})
		}
		b.connect("a", h)
		handles := map[string]bool{}
		for _, row := range b.Board().Rows {
			handles[row.Handle] = true
		}
		if len(handles) != 3000 || b.AdoptHandle(b.row("1").Ref, b.row("2").Handle) || !b.AdoptHandle(b.row("1").Ref, "my-own") {
			t.Fatalf("%d handles, or a taken one was adopted", len(handles))
		}
	})
}

func TestTheBoardEndsUpAgreeingWithTheHost(t *testing.T) {
	type step struct {
		Act     string
		Session string
		Pause   time.Duration
	}
	steps := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
		return step{
			rapid.SampledFrom([]string{"prompt", "complete", "fail", "ask", "settle", "down", "up", "restart"}).Draw(t, "act"),
			rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "session"),
			rapid.SampledFrom([]time.Duration{0, 0, 150 * time.Millisecond, 12 * time.Second}).Draw(t, "pause"),
		}
	}), 1, 30)
	for seed := range 150 {
		run(t, func(b *bed, h *memoryHost) {
			b.connect("a", h)
			want := map[string]attention.State{}
			played := steps.Example(seed)
			for _, step := range played {
				id, running := step.Session, want[step.Session] == attention.StateRunning
				switch {
				case step.Act == "prompt" && !running:
					h.prompt(id)
					want[id] = attention.StateRunning
				case step.Act == "complete" && running:
					h.end(id, dsh.EndCompleted)
					want[id] = attention.StateChanged
				case step.Act == "fail" && running:
					h.end(id, dsh.EndError)
					want[id] = attention.StateFailed
				case step.Act == "ask":
					h.ask(id, id)
				case step.Act == "settle":
					h.settle(id)
				case step.Act == "down", step.Act == "up":
					h.setDown(step.Act == "down")
				case step.Act == "restart":
					b.stop()
					b.start()
					b.Connect("a", func(context.Context) (dsh.Host, error) { return h, nil })
				}
				time.Sleep(step.Pause)
			}
			h.setDown(false)
			rest()
			for id := range h.requests {
				want[id] = attention.StateApproval
			}
			got := map[string]attention.State{}
			for _, row := range b.Board().Rows {
				got[row.Ref.Session] = row.State
			}
			if !maps.Equal(got, want) || len(h.answered) > 0 {
				b.t.Fatalf("seed %d: got %v, want %v, answered %v after %v", seed, got, want, h.answered, played)
			}
		})
	}
}
