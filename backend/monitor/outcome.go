package monitor

import (
	"cmp"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/text"
)

const (
	// restAfter bridges the gaps between a turn and the next goal round, queued message or subagent's
	// report, and the disorder between a host's streams.
	restAfter = 400 * time.Millisecond
	longTurn  = int64(30 * time.Second / time.Millisecond)
)

// work follows a stretch of work until its outcome is reported.
type work struct {
	// owed is set once the session has worked during this run. What ended earlier shows but does not notify.
	owed bool
	// personAt is the host's time at which a person set the work going, and endHeardAt ours of the turn's end.
	personAt, endHeardAt int64
	reportedEnd          int64
	reportedGoal         dsh.Goal
	resting, rereading   alarm
}

func (s *session) note(entry dsh.Entry) {
	switch entry.Kind {
	case dsh.EntryUser:
		s.personAt = cmp.Or(s.personAt, entry.Time)
	case dsh.EntryTurnEnd:
		s.endHeardAt = now()
	case dsh.EntryContext, dsh.EntryInherited, dsh.EntryRewrite:
		return
	}
	s.owed, s.seen.Adopted = true, false
}

// noteRow takes a row before it replaces the session's. A goal is news only after work: a host also reveals
// old ones, when it loads a dormant session or describes a fork.
func (s *session) noteRow(row dsh.Session) {
	if s.isNew(row.Goal) && (!s.listed || !s.owed || row.Goal.Phase == dsh.GoalActive) {
		s.reportedGoal = *row.Goal
	}
	s.owed = s.owed || row.Running
}

// isNew allows for the cached row of a dormant session, whose goal may be missing or out of date.
func (s *session) isNew(goal *dsh.Goal) bool {
	last := s.reportedGoal
	return goal != nil && goal.UpdatedAt >= last.UpdatedAt && (goal.ID != last.ID || goal.Phase != last.Phase)
}

// closeWork leaves nothing to report.
func (s *session) closeWork() {
	s.reportedEnd, s.personAt, s.endHeardAt = s.Digest.EndSeq, 0, 0
	if s.isNew(s.Goal) {
		s.reportedGoal = *s.Goal
	}
}

// due reports whether a session has come to rest with something to tell.
// A failure does not wait for subagents.
func (s *session) due() bool {
	if s.Offline || s.stale || s.Running || s.Subagents > 0 && !s.Digest.Failed() || !s.Visible() {
		return false
	}
	return s.owed && (s.Digest.TurnOpen || s.Digest.EndSeq > s.reportedEnd) || s.isNew(s.Goal)
}

// watchForRest reports the outcome if nothing more happens for a moment.
func (m *Monitor) watchForRest(s *session) {
	if !s.due() {
		return
	}
	read := s.Digest.Read
	m.after(&s.resting, restAfter, func() {
		m.refresh()
		switch {
		case !s.due():
		case s.Digest.Read != read:
			m.watchForRest(s)
		case s.Digest.TurnOpen:
			// The turn's end never came. The log has it, or else there is none to wait for.
			s.stale, s.Digest.TurnOpen = true, false
			m.touch(s)
		default:
			m.report(s)
		}
	})
}

func (m *Monitor) report(s *session) {
	ended := s.Digest.EndSeq > s.reportedEnd
	var newPhase dsh.GoalPhase
	if s.isNew(s.Goal) {
		newPhase = s.Goal.Phase
	}
	// Subagents can outlast the turn that started them.
	took := s.Digest.EndAt - s.personAt + max(0, now()-cmp.Or(s.endHeardAt, now())-restAfter.Milliseconds())
	long := s.personAt != 0 && took > longTurn
	s.closeWork()

	row := s.Row()
	outcome := attention.Outcome{Kind: attention.OutcomeStopped, Row: row, Text: s.Digest.Reply, At: now()}
	switch {
	case newPhase == dsh.GoalBlocked, ended && s.Digest.End.Reason == dsh.EndBlocked:
		outcome.Kind, outcome.Text = attention.OutcomeBlocked, row.Doing
	case ended && s.Digest.Failed():
		outcome.Kind, outcome.Text = attention.OutcomeFailed, s.Digest.LastError.Text
	case newPhase == dsh.GoalComplete:
		outcome.Kind, outcome.Text = attention.OutcomeFinished, s.Goal.Objective
	case !ended:
		return
	case long && s.Digest.End.Reason == dsh.EndCompleted:
		outcome.Kind = attention.OutcomeFinished
	}
	m.announceOutcome(outcome)
}

func (m *Monitor) announceOutcome(outcome attention.Outcome) {
	outcome.Text = text.Line(outcome.Text, 200)
	m.announce(Change{Ref: outcome.Row.Ref, Outcome: &outcome})
}
