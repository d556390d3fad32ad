package monitor

import (
	"sync"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/store"
)

// Mark edits the person's marks on a session. They are on disk when it returns nil.
func (m *Monitor) Mark(ref dsh.Ref, edit func(*attention.Marks)) error {
	return m.editAndSave([]dsh.Ref{ref}, func(s *session) { edit(&s.Marks) })
}

// Review marks all that has happened in the sessions as seen.
func (m *Monitor) Review(refs ...dsh.Ref) error { return m.editAndSave(refs, (*session).review) }

func (m *Monitor) editAndSave(refs []dsh.Ref, edit func(*session)) error {
	saved := ask(m, func() <-chan error {
		found := false
		for _, ref := range refs {
			if s := m.lookup(ref); s != nil {
				found = true
				edit(s)
				m.edit(s)
			}
		}
		if !found && len(refs) > 0 {
			return nil
		}
		m.publish()
		return m.save()
	})
	if saved == nil && m.ctx.Err() != nil {
		return store.ErrUnsaved.Saying("Pharos is quitting, so that may not be saved. Check it after the next start.")
	} else if saved == nil {
		return dsh.ErrNotFound
	}
	return <-saved
}

// snoozeCheck bounds the wait for a reminder, because timers stand still while the computer sleeps.
const snoozeCheck = 30 * time.Second

func (m *Monitor) watchSnooze(s *session) {
	if s.SnoozedUntil == 0 {
		return
	}
	if left := time.Until(time.UnixMilli(s.SnoozedUntil)); left > 0 {
		// Each wait has an alarm of its own, so that an earlier time can replace a later one.
		if s.snoozing.until != s.SnoozedUntil {
			s.snoozing.until, s.snoozing.alarm = s.SnoozedUntil, new(alarm)
		}
		m.after(s.snoozing.alarm, min(left, snoozeCheck), func() { m.touch(s) })
		return
	}
	s.SnoozedUntil, s.unsaved = 0, true
	m.announceOutcome(attention.Outcome{Kind: attention.OutcomeReminder, Row: s.Row(), Text: s.Bookmark, At: now()})
}

// SetFocus records which session the workbench shows. The zero Ref is none.
func (m *Monitor) SetFocus(ref dsh.Ref) { m.focus.Set(ref) }

// Focus is the session that the workbench shows.
func (m *Monitor) Focus() dsh.Ref { return m.focus.Get() }

// SetFollowUp takes a child off the board and shows its requests on its parent.
func (m *Monitor) SetFollowUp(child dsh.Ref, parent string) {
	m.work.Push(func() {
		m.followUps[child] = parent
		if s := m.lookup(child); s != nil {
			m.touch(s)
		}
	})
}

// HoldNew keeps sessions that appear on a host off the board until release is called.
// A host announces a fork before it tells the caller the fork's id.
func (m *Monitor) HoldNew(hostID string) (release func()) {
	hold := func(by int) {
		m.work.Push(func() {
			h := m.hosts[hostID]
			if h == nil {
				return
			}
			h.holds += by
			for _, s := range h.sessions {
				if s.held && h.holds == 0 {
					s.held = false
					m.touch(s)
				}
			}
		})
	}
	hold(1)
	return sync.OnceFunc(func() { hold(-1) })
}

// SetBridge records whether a host's bridge is connected.
func (m *Monitor) SetBridge(hostID string, on bool) {
	_ = m.do(func() error {
		if h := m.hosts[hostID]; h != nil {
			h.bridge = on
		}
		return nil
	})
}
