package legacy

import (
	"context"
	"errors"
	"slices"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/dsh/wire"
	"github.com/pharos-desktop/pharos/backend/watch"
)

type history struct {
	Events      []wire.Record
	HasMore     bool
	Projections *wire.Projections
}

func (h *host) read(ctx context.Context, session string, before int64, messages int) (history, error) {
	request := wire.Object{"sessionId": session, "maxMessages": max(messages, 1)}
	if before != dsh.Newest {
		request["beforeSeq"] = before
	}
	l := h.link.Load()
	var page history
	err := h.client.Call(ctx, "session.history", request, &page)
	if errors.Is(err, wire.ErrTooLarge) && messages > 1 {
		return h.read(ctx, session, before, messages/8)
	}
	// The newest page has fresher projections than the cache behind a dormant session's row.
	if l != nil && page.Projections != nil {
		l.mirror.ProjectAll(session, page.Projections)
	}
	return page, err
}

func (h *host) tail(ctx context.Context, session string, messages int) ([]wire.Record, error) {
	page, err := h.read(ctx, session, dsh.Newest, messages)
	return page.Events, err
}

func (h *host) History(ctx context.Context, session string, before int64, messages int) (dsh.Page, error) {
	page, err := h.read(ctx, session, before, messages)
	return wire.Page(page.Events, page.HasMore), err
}

func (h *host) Follow(ctx context.Context, session string, messages int, emit func(dsh.Update)) error {
	l := h.link.Load()
	if l == nil {
		return wire.ErrNotWatched
	}
	ctx, done := l.bound(ctx)
	defer done()
	// Listening before reading leaves no gap. The follower drops the overlap.
	live, leave := l.follow(session)
	defer leave()

	follower := wire.NewFollower(emit)
	reset := func() error {
		page, err := h.read(ctx, session, dsh.Newest, messages)
		if err == nil {
			follower.Reset(page.Events, page.HasMore, -1)
		}
		return err
	}
	if err := reset(); err != nil {
		return err
	}
	for event := range live.All(ctx) {
		// Loading a session logs an event that the socket does not carry, so gaps are normal.
		if !follower.Event(event) {
			if err := reset(); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}

func (l *link) follow(session string) (live *watch.Queue[wire.Event], leave func()) {
	live = &watch.Queue[wire.Event]{}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.followers[session] = append(l.followers[session], live)
	return live, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.followers[session] = slices.DeleteFunc(l.followers[session], func(other *watch.Queue[wire.Event]) bool { return other == live })
		if len(l.followers[session]) == 0 {
			delete(l.followers, session)
		}
	}
}

func (l *link) followed(session []byte) (this, some bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.followers[string(session)]) > 0, len(l.followers) > 0
}

func (l *link) relay(session string, event wire.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, live := range l.followers[session] {
		live.Push(event)
	}
}
