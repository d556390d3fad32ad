package link

import (
	"context"
	"errors"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/bridge"
	"github.com/pharos-desktop/pharos/backend/dsh"
)

// liveness is what the bridge says of a session's agent.
type liveness struct {
	Live    bool `json:"live"`
	Running bool `json:"running"`
	Pending int  `json:"pending"`
}

func (l liveness) status() string {
	switch {
	case l.Running:
		return "running"
	case l.Live:
		return "idle"
	}
	return "inactive"
}

// inspection is read inside DSH at the moment of asking, so unlike the monitor's view it never lags a tool call.
type inspection struct {
	liveness
	Events  int    `json:"events"`
	Turn    int    `json:"turn"`
	Step    int    `json:"step"`
	SpokeAt int64  `json:"spokeAt"`
	Sandbox string `json:"sandbox"`
}

// peer is a session as the monitor and its bridge see it.
type peer struct {
	attention.Session
	agent  inspection
	opened bool
}

func (p *peer) mode() string { return currentMode(p.Permission, p.agent.Sandbox) }

type sessionParams struct {
	Session string `json:"session"`
}

// await gives the monitor time to learn of a session that DSH has only just made.
func (s *Service) await(ctx context.Context, ref dsh.Ref) (attention.Session, error) {
	for range s.monitor.Contexts(ctx, ref) {
		if session, found := s.monitor.Session(ref); found {
			return session, nil
		}
	}
	return attention.Session{}, errTarget.Saying("Pharos has not heard of this conversation from DSH yet. Try again.")
}

func (s *Service) inspect(ctx context.Context, session attention.Session) (peer, error) {
	p := peer{Session: session}
	err := s.bridges.Call(ctx, session.Ref.Host, "agents.inspect", sessionParams{session.Ref.Session}, &p.agent)
	return p, err
}

// open loads a dormant session, without starting a turn, and inspects it.
func (s *Service) open(ctx context.Context, session attention.Session) (peer, error) {
	states := make([]liveness, 1)
	err := s.bridges.Call(ctx, session.Ref.Host, "agents.states", []string{session.Ref.Session}, &states)
	if errors.Is(err, bridge.ErrAbsent) {
		return peer{}, bridge.ErrAbsent.Saying("The DSH that has %s is offline or has no Pharos bridge. Ask the user to check `pharos doctor`.", session.Handle)
	} else if err != nil {
		return peer{}, err
	}
	dormant := len(states) == 0 || !states[0].Live
	if dormant {
		host, err := s.monitor.Host(session.Ref)
		if err != nil {
			return peer{}, err
		}
		if err := host.Wake(ctx, session.Ref.Session); err != nil {
			return peer{}, err
		}
	}
	p, err := s.inspect(ctx, session)
	p.opened = dormant
	return p, err
}

// states asks each host's bridge about its sessions. Those of a host without one count as inactive.
func (s *Service) states(ctx context.Context, refs []dsh.Ref) map[dsh.Ref]liveness {
	byHost := map[string][]string{}
	for _, ref := range refs {
		byHost[ref.Host] = append(byHost[ref.Host], ref.Session)
	}
	found := map[dsh.Ref]liveness{}
	for host, ids := range byHost {
		var states []liveness
		if s.bridges.Call(ctx, host, "agents.states", ids, &states) == nil && len(states) == len(ids) {
			for i, id := range ids {
				found[dsh.Ref{Host: host, Session: id}] = states[i]
			}
		}
	}
	return found
}
