package link

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
)

// maxText is the size in bytes of the longest message, and maxNote of any other text.
const (
	maxText = 64 << 10
	maxNote = 4 << 10
)

// toolCall is an agent's call as the bridge forwards it.
type toolCall struct {
	Session string `json:"session"`
	// Key is new for each call, and the same when the agent repeats one that got no answer.
	Key       string          `json:"key"`
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
}

// caller is the session that calls a tool.
type caller struct {
	peer
	key      string
	sessions roster
}

func (s *Service) runTool(_ context.Context, host string, call toolCall) (any, error) {
	// Work that has begun goes on if the caller's DSH goes away.
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	ref := dsh.Ref{Host: host, Session: call.Session}
	if call.Tool == "conversation_rule" {
		return withArguments(ctx, ref, call.Arguments, s.rule)
	}
	from, err := s.identify(ctx, ref, call.Key)
	if err != nil {
		return nil, err
	}
	switch call.Tool {
	case "conversation_list":
		return withArguments(ctx, from, call.Arguments, s.list)
	case "conversation_link":
		return withArguments(ctx, from, call.Arguments, s.link)
	case "conversation_unlink":
		return withArguments(ctx, from, call.Arguments, s.unlink)
	case "conversation_send":
		return withArguments(ctx, from, call.Arguments, s.send)
	case "conversation_status":
		return withArguments(ctx, from, call.Arguments, s.status)
	case "conversation_spawn":
		return withArguments(ctx, from, call.Arguments, s.spawn)
	case "conversation_watch":
		return withArguments(ctx, from, call.Arguments, s.watch)
	}
	return nil, errCall.Saying("This Pharos has no tool %q. Ask the user to run `pharos bridge install`.", call.Tool)
}

func (s *Service) identify(ctx context.Context, ref dsh.Ref, key string) (*caller, error) {
	session, err := s.await(ctx, ref)
	if err != nil {
		return nil, err
	}
	// It calls a tool, so it is not blank, whatever the monitor has heard so far.
	if session.Blank = false; !session.Visible() {
		return nil, errCall.Saying("Subagents, follow-ups and archived conversations cannot use links. Report to whoever started you.")
	}
	self, err := s.inspect(ctx, session)
	return &caller{self, key, s.monitor.Sessions()}, err
}

// withArguments refuses unknown names: a misspelt "match" would otherwise make a rule that matches everything.
func withArguments[C, A, R any](ctx context.Context, from C, raw json.RawMessage, run func(context.Context, C, A) (R, error)) (any, error) {
	var arguments A
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&arguments)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, errCall.Saying("%s cannot be a JSON %s. Check the tool's parameters.", cmp.Or(wrong.Field, "The arguments"), wrong.Value)
	} else if err != nil && len(raw) > 0 {
		return nil, errCall.Saying("The arguments are not valid (%s). Check the tool's parameters.", strings.TrimPrefix(err.Error(), "json: "))
	}
	return run(ctx, from, arguments)
}

// choose tidies an argument that has a few allowed values. The first is the default.
func choose(name string, value *string, allowed ...string) error {
	*value = cmp.Or(strings.ToLower(strings.TrimSpace(*value)), allowed[0])
	if !slices.Contains(allowed, *value) {
		return errCall.Saying("%s must be one of %s.", name, strings.Join(allowed, ", "))
	}
	return nil
}

func within(name, value string, limit int) error {
	if len(value) > limit {
		return errCall.Saying("%s has %d bytes, and the limit is %d. Shorten it, or put the text in a file and name that.", name, len(value), limit)
	}
	return nil
}

// target resolves a name to a session that the caller can address.
func (s *Service) target(from *caller, name string) (attention.Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ref, err := s.ledger.find(from.sessions, from.Ref, name)
	if err != nil {
		return attention.Session{}, err
	}
	at := slices.IndexFunc(from.sessions, func(session attention.Session) bool { return session.Ref == ref })
	if at < 0 {
		return attention.Session{}, errTarget.Saying("The conversation that you call %q is gone, or its DSH is not connected. Call conversation_list to see the others.", name)
	}
	return from.sessions[at], s.ledger.reach(from.Ref, from.sessions[at])
}

// linkedTarget is target for the tools that need a link.
func (s *Service) linkedTarget(from *caller, name string) (attention.Session, error) {
	to, err := s.target(from, name)
	if err == nil && !read(s, func(l *ledger) bool { return l.linked(pair{from.Ref, to.Ref}) }) {
		err = errUnlinked(to.Handle)
	}
	return to, err
}

func errUnlinked(handle string) error {
	return errTarget.Saying("You have no link with %s. Call conversation_link first.", handle)
}
