package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/text"
)

// address starts every result that names a session.
type address struct {
	Handle    string `json:"handle"`
	SessionID string `json:"sessionId"`
}

func addressOf(s attention.Session) address { return address{s.Handle, s.Ref.Session} }

type listResult struct {
	Self          string         `json:"self"`
	SelfHandle    string         `json:"selfHandle"`
	Links         []listedLink   `json:"links"`
	LinkedBy      []listedNamer  `json:"linkedBy"`
	Conversations []conversation `json:"conversations"`
}

type listedLink struct {
	Name string `json:"name"`
	address
	Note   string `json:"note"`
	Status string `json:"status"`
	Title  string `json:"title"`
}

type listedNamer struct {
	address
	Name string `json:"name"`
}

type conversation struct {
	address
	Title    string `json:"title"`
	Cwd      string `json:"cwd"`
	Status   string `json:"status"`
	Live     bool   `json:"live"`
	Pending  int    `json:"pending"`
	LinkName string `json:"linkName"`
	IsSelf   bool   `json:"isSelf"`
	// Host is set for a conversation on another host.
	Host string `json:"host,omitempty"`
}

type listArguments struct {
	Scope string `json:"scope"`
}

func (s *Service) list(ctx context.Context, from *caller, asked listArguments) (listResult, error) {
	if err := choose("scope", &asked.Scope, "workspace", "all"); err != nil {
		return listResult{}, err
	}
	everywhere := asked.Scope == "all"
	shown, refs := []attention.Session{from.Session}, []dsh.Ref{from.Ref}
	s.mu.Lock()
	if everywhere {
		s.lookedAround[from.Ref] = true
	}
	for _, other := range from.sessions {
		near := everywhere || sameWorkspace(from.Session, other) || s.ledger.linked(pair{from.Ref, other.Ref})
		if near && s.ledger.reach(from.Ref, other) == nil {
			shown, refs = append(shown, other), append(refs, other.Ref)
		}
	}
	s.mu.Unlock()
	slices.SortFunc(shown, func(a, b attention.Session) int {
		return cmp.Or(cmp.Compare(b.PromptedAt, a.PromptedAt), cmp.Compare(a.Handle, b.Handle))
	})
	states := s.states(ctx, refs)

	result := listResult{Self: from.Ref.Session, SelfHandle: from.Handle, Links: []listedLink{}, LinkedBy: []listedNamer{}}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, other := range shown {
		p, state := pair{from.Ref, other.Ref}, states[other.Ref]
		own := s.ledger.ties[p]
		listed := conversation{
			address: addressOf(other), Title: other.Title, Cwd: other.Directory, Status: state.status(),
			Live: state.Live, Pending: state.Pending, LinkName: own.Name, IsSelf: other.Ref == from.Ref,
		}
		if other.Ref.Host != from.Ref.Host {
			listed.Host = other.HostLabel
		}
		result.Conversations = append(result.Conversations, listed)
		if own.Name != "" {
			result.Links = append(result.Links, listedLink{own.Name, listed.address, own.Note, listed.Status, other.Title})
		}
		if called := s.ledger.ties[p.back()].Name; called != "" {
			result.LinkedBy = append(result.LinkedBy, listedNamer{listed.address, called})
		}
	}
	return result, nil
}

// How much of a session's log a status shows.
const (
	defaultRecent = 6
	maxRecent     = 40
	recentTools   = 8
	recentLength  = 400
)

type statusArguments struct {
	Target string `json:"target"`
	Recent int    `json:"recent"`
}

type statusResult struct {
	address
	Live              bool            `json:"live"`
	Status            string          `json:"status"`
	Cwd               string          `json:"cwd"`
	Pending           int             `json:"pending"`
	Events            int             `json:"events"`
	Turn              int             `json:"turn"`
	Step              int             `json:"step"`
	LastUserText      string          `json:"lastUserText"`
	LastAssistantText string          `json:"lastAssistantText"`
	RecentToolNames   []string        `json:"recentToolNames"`
	RecentMessages    []recentMessage `json:"recentMessages"`
	// State is the one that the person sees, such as approval or blocked.
	State attention.State `json:"state"`
}

type recentMessage struct {
	Role string `json:"role"`
	Text string `json:"text"`
}

func (s *Service) status(ctx context.Context, from *caller, asked statusArguments) (statusResult, error) {
	session, err := s.linkedTarget(from, asked.Target)
	if err != nil {
		return statusResult{}, err
	}
	host, err := s.monitor.Host(session.Ref)
	if err != nil {
		return statusResult{}, err
	}
	// Replies that only call tools count as messages in DSH's pages, so this reads well beyond what is shown.
	page, err := host.History(ctx, session.Ref.Session, dsh.Newest, 3*maxRecent)
	if err != nil {
		return statusResult{}, err
	}
	to, err := s.inspect(ctx, session)
	if err != nil {
		return statusResult{}, err
	}
	result := statusResult{
		address: addressOf(session), Live: to.agent.Live, Status: to.agent.status(), Cwd: session.Directory,
		Pending: to.agent.Pending, Events: to.agent.Events, Turn: to.agent.Turn, Step: to.agent.Step, State: session.State(),
		RecentToolNames: []string{}, RecentMessages: []recentMessage{},
	}
	for _, entry := range page.Entries {
		result.note(entry)
	}
	result.RecentToolNames = last(result.RecentToolNames, recentTools)
	result.RecentMessages = last(result.RecentMessages, min(max(cmp.Or(asked.Recent, defaultRecent), 1), maxRecent))
	return result, nil
}

func (r *statusResult) note(entry dsh.Entry) {
	body, fromPeer := unframe(entry.Text)
	switch {
	case entry.Kind == dsh.EntryToolCall:
		r.RecentToolNames = append(r.RecentToolNames, entry.Call.Name)
	case entry.Kind == dsh.EntryAssistant && entry.Text != "":
		r.LastAssistantText = text.Line(entry.Text, recentLength)
		r.RecentMessages = append(r.RecentMessages, recentMessage{"assistant", r.LastAssistantText})
	case entry.Kind == dsh.EntryUser, entry.Kind == dsh.EntryContext && fromPeer:
		r.LastUserText = text.Line(body, recentLength)
		r.RecentMessages = append(r.RecentMessages, recentMessage{"user", r.LastUserText})
	}
}

func last[T any](items []T, count int) []T { return items[max(0, len(items)-count):] }
