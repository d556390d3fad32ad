package monitor

import (
	"context"
	"log/slog"
	"time"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
	"github.com/pharos-desktop/pharos/backend/watch"
)

const (
	// tailMessages is enough to see how the last turn ended. A legacy page also holds every chunk of them.
	tailMessages = 1
	tailTimeout  = 20 * time.Second
	// readRetry is how long a log that could not be read is left alone.
	readRetry = time.Minute
)

// readLater asks for the end of a session's log. Sessions that are already reviewed can wait.
func (m *Monitor) readLater(s *session) {
	s.reading = true
	if s.seen.Adopted {
		m.idleReads.Push(s.Ref)
	} else {
		m.urgentReads.Push(s.Ref)
	}
}

func (m *Monitor) readLogs(queue *watch.Queue[dsh.Ref], gently bool) {
	for ref := range queue.All(m.ctx) {
		began := time.Now()
		m.readLog(ref)
		if gently {
			// Resting as long as the read took leaves DSH's one thread to its agents.
			select {
			case <-time.After(time.Since(began)):
			case <-m.ctx.Done():
			}
		}
		if m.ctx.Err() != nil {
			return
		}
	}
}

func (m *Monitor) readLog(ref dsh.Ref) {
	adapter := ask(m, func() dsh.Host {
		if s := m.lookup(ref); s == nil || !s.stale {
			return nil
		}
		return m.adapter(ref)
	})
	if adapter == nil {
		return
	}
	ctx, cancel := context.WithTimeout(m.ctx, tailTimeout)
	defer cancel()
	page, err := adapter.History(ctx, ref.Session, dsh.Newest, tailMessages)
	m.work.Push(func() {
		s := m.lookup(ref)
		switch {
		case s == nil:
		case err != nil:
			slog.Warn("cannot read the end of a log", "session", ref.Session, "cause", problem.From(err).Code)
			m.after(&s.rereading, readRetry, func() {
				s.reading = false
				m.touch(s)
			})
		case adapter == m.adapter(ref):
			m.catchUp(s, page)
		default:
			// The page is from a connection that has since ended.
			s.reading = false
			m.touch(s)
		}
	})
}

func (m *Monitor) catchUp(s *session, page dsh.Page) {
	unread := s.Digest.Read < 0
	// A prompt that was not heard reviews what came before it. Times decide no more than that, as clocks can jump.
	prompted := s.PromptedAt > s.ReviewedAt
	for _, entry := range page.Entries {
		// DSH closes a crashed turn after the last event that reached its disk, with that event's time.
		if entry.End.Reason == dsh.EndInterrupted && s.Digest.TurnOpen && !s.Running && entry.Seq > s.Digest.EndSeq {
			s.Rewind(entry.Seq - 1)
		}
		if s.owed && !unread {
			m.take(s, entry)
		} else {
			s.Take(entry)
		}
		// What a fork copied is not news. The mark says so only in a new session, since loading an old one logs it too.
		// For those the list's PromptedAt is no earlier than the fork.
		if unread && s.born && entry.Kind == dsh.EntryInherited || prompted && entry.Time < s.PromptedAt || s.seen.Adopted {
			s.Reviewed, s.ReviewedAt = max(s.Reviewed, entry.Seq), max(s.ReviewedAt, entry.Time)
		}
	}
	if s.Digest.TurnOpen && s.PromptedAt > s.Digest.EndAt && s.personAt == 0 {
		s.personAt = s.PromptedAt
	}
	if !s.owed || s.Digest.EndSeq <= s.Reviewed {
		s.reportedEnd = s.Digest.EndSeq
	}
	s.Digest.Read = max(s.Digest.Read, 0)
	s.stale, s.reading, s.seen.Adopted, s.seen.Seq = false, false, false, max(s.Seq, page.Last)
	m.edit(s)
}
