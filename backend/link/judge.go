package link

import (
	"errors"

	"github.com/pharos-desktop/pharos/backend/problem"
	"github.com/pharos-desktop/pharos/backend/settings"
)

// The most messages that may wait for the person, from one sender and in all.
const (
	maxHeldPerSender = 50
	maxHeld          = 200
)

var (
	errBacklog    = problem.New("links.backlog", "Too many messages already wait for the user. Stop sending, and tell the user to look under Links in Pharos.")
	errPassedOver = errors.New("not worth holding")
)

// repeats reports whether m repeats the message with its key, or its like that has yet to arrive.
// If so, m becomes that message.
func (l *ledger) repeats(m *message) bool {
	if earlier, found := l.log.find(m.ID); found {
		*m = earlier
		return true
	}
	alike := l.log.waitingWhere(func(other *message) bool {
		if m.Kind == KindSpawn {
			return other.From == m.From && other.Spawn == m.Spawn && other.Name == m.Name && other.Text == m.Text && m.Name+m.Text != ""
		}
		return other.pair == m.pair && other.Kind == m.Kind && other.Event == m.Event && other.Text == m.Text
	})
	if len(alike) > 0 {
		*m = alike[0]
	}
	return len(alike) > 0
}

// admit judges a new message, and returns all that must be stored for it.
func (l *ledger) admit(m *message, limits settings.Link, now int64) (change, error) {
	c := l.judge(m, limits, now)
	if m.Fate == FateHeld {
		own := l.log.waitingWhere(func(other *message) bool { return other.From == m.From })
		if len(own) >= maxHeldPerSender || len(l.log.waiting) >= maxHeld {
			return change{}, errBacklog
		}
	}
	m.Serial = l.log.nextSerial()
	c.messages = append(c.messages, *m)
	return c, nil
}

// judge decides whether a message passes, and sets its fate. It returns what else must be stored with it.
func (l *ledger) judge(m *message, limits settings.Link, now int64) change {
	gains := wider(m.Modes.To, m.Modes.From) && !l.ties[m.pair].Allowed.covers(m.Modes)
	// Introductions and notices need no consent, because they can go without the sender's own words.
	m.Bare = gains && (m.Kind == KindIntroduction || m.Kind == KindNotice)
	if m.PassedAt == 0 {
		m.Hop = l.hop(m).Hops
	}
	if m.Hold = l.reasonToHold(m, gains, limits, now); m.Hold != "" {
		m.Fate = FateHeld
		return change{}
	}
	m.Fate = FatePending
	if m.PassedAt != 0 {
		return change{}
	}
	return l.charge(m, now)
}

// reasonToHold gives the weightiest reason first, since a release overrides them all.
func (l *ledger) reasonToHold(m *message, gains bool, limits settings.Link, now int64) Hold {
	switch {
	case gains && !m.Bare && !m.Released.covers(m.Modes):
		return HoldPermission
	case m.Released != nil:
		return ""
	case !l.mayCross(m.From.Host, m.To.Host):
		return HoldHosts
	case m.Spawn.Consent != "":
		return m.Spawn.Consent
	case limits.Paused:
		return HoldPaused
	case m.PassedAt != 0:
		return ""
	}
	return l.overBudget(m, limits, now)
}
