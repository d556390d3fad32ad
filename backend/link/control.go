package link

import (
	"context"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
	"github.com/pharos-desktop/pharos/backend/settings"
)

// What follows is for the person alone.

var (
	errWidened     = problem.New("links.widened", "The receiver's permission mode has widened since this was held. Look at it again before you release it.")
	errUndelivered = problem.New("links.undelivered", "The message was not delivered.")
)

// Release sends a waiting message on. That counts as the person speaking, so its hops start again.
func (s *Service) Release(ctx context.Context, id string) error {
	_, err := s.settle(id, func(m *message) {
		if m.Fate == FateHeld {
			m.Released, m.Origin = new(m.Modes), trail{Since: now()}
		}
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	m, err := s.post(ctx, id, false)
	if err != nil {
		return err
	}
	s.tellSender(ctx, &m)
	switch {
	case m.Problem != "":
		return errUndelivered.Saying("The message was not delivered. %s", m.Problem)
	case m.Hold == HoldPermission:
		return errWidened
	}
	return nil
}

// Drop gives up a waiting message. It stays in the log.
func (s *Service) Drop(ctx context.Context, id string) error {
	m, err := s.settle(id, func(m *message) { m.Fate, m.Hold, m.Problem = FateDropped, "", "" })
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s.tellSender(ctx, &m)
	return nil
}

// settle edits a message if it still waits, and returns it.
func (s *Service) settle(id string, edit func(*message)) (m message, err error) {
	err = s.update(func(l *ledger) (change, error) {
		if m, _ = l.log.find(id); !m.waits() {
			return change{}, errSettled
		}
		edit(&m)
		return change{messages: []message{m}}, nil
	})
	return m, err
}

// Allow lets messages go the way of a held one, for as long as the two modes grow no further apart.
func (s *Service) Allow(id string) error {
	var way tie
	err := s.update(func(l *ledger) (change, error) {
		m, _ := l.log.find(id)
		if m.Hold != HoldPermission {
			return change{}, errSettled
		}
		way = l.tie(m.pair)
		way.Allowed = &m.Modes
		return change{ties: []tie{way}}, nil
	})
	if err == nil {
		s.retry(func(m *message) bool { return m.pair == way.pair && m.Hold == HoldPermission })
	}
	return err
}

// Revoke takes back what Allow gave.
func (s *Service) Revoke(from, to dsh.Ref) error {
	return s.update(func(l *ledger) (change, error) {
		way := l.tie(pair{from, to})
		way.Allowed = nil
		return change{ties: []tie{way}}, nil
	})
}

// Unlink ends the link between two sessions, whichever made it.
func (s *Service) Unlink(a, b dsh.Ref) error {
	return s.update(func(l *ledger) (change, error) { return l.sever(pair{a, b}), nil })
}

// RemoveRule removes one of a session's rules.
func (s *Service) RemoveRule(ctx context.Context, owner dsh.Ref, id string) error {
	return s.bridges.Call(ctx, owner.Host, "rules.remove", ruleRemoval{Session: owner.Session, ID: id}, nil)
}

// Pause holds all messages, or lets through those that only the pause held.
func (s *Service) Pause(paused bool) error {
	return s.settings.Change(func(current *settings.Settings) error {
		current.Link.Paused = paused
		return nil
	})
}

// AllowHosts says whether messages may cross between two hosts.
func (s *Service) AllowHosts(a, b string, allowed bool) error {
	var err error
	s.changeHosts(func() {
		if err = s.tables.crossings.Put(crossing(a, b), allowed); err == nil {
			s.ledger.crossings[crossing(a, b)] = allowed
		}
	})
	if err == nil && allowed {
		s.retry(func(m *message) bool { return m.Hold == HoldHosts })
	}
	return err
}
