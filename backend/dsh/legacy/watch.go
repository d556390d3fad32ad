package legacy

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/dsh/wire"
	"github.com/pharos-desktop/pharos/backend/watch"
)

// link is one connection: the two sockets' shared state.
type link struct {
	ctx    context.Context
	mirror *wire.Mirror
	// undescribed names sessions whose projections the host has not sent.
	undescribed watch.Queue[string]

	mu        sync.Mutex
	followers map[string][]*watch.Queue[wire.Event]
}

func (h *host) Watch(ctx context.Context, emit func(dsh.Event)) error {
	group, ctx := errgroup.WithContext(ctx)
	mux, err := h.client.Dial(ctx, "/api/events.mux")
	if err != nil {
		return err
	}
	defer mux.Close()
	changes, err := h.client.Dial(ctx, "/api/events.host")
	if err != nil {
		return err
	}
	defer changes.Close()

	l := newLink(ctx, wire.NewMirror(ctx, h.tail, emit))
	defer l.mirror.Close()
	h.link.Store(l)
	defer h.link.CompareAndSwap(l, nil)

	group.Go(func() error { return l.read(mux) })
	group.Go(func() error {
		if err := h.list(ctx, l); err != nil {
			return err
		}
		// This socket's frames carry no seqs, so they wait in it until they can go on top of the lists.
		group.Go(func() error { return l.read(changes) })
		// Nothing marks the end of the requests that the host replays.
		for _, socket := range []*wire.Socket{mux, changes} {
			if err := socket.CatchUp(ctx); err != nil {
				return err
			}
		}
		l.mirror.Sync(false)
		for session := range l.undescribed.All(ctx) {
			_, _ = h.tail(ctx, session, 1) // A session that cannot be read keeps the little that its row said.
		}
		return nil
	})
	return group.Wait()
}

func newLink(ctx context.Context, mirror *wire.Mirror) *link {
	return &link{ctx: ctx, mirror: mirror, followers: map[string][]*watch.Queue[wire.Event]{}}
}

func (h *host) list(ctx context.Context, l *link) error {
	var sessions struct{ Items []wire.Row }
	var workspaces wire.Workspaces
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return h.client.Call(ctx, "session.list", wire.Object{}, &sessions) })
	group.Go(func() error { return h.client.Call(ctx, "workspace.list", wire.Object{}, &workspaces) })
	if err := group.Wait(); err != nil {
		return err
	}
	l.mirror.SetWorkspaces(workspaces)
	l.mirror.List(sessions.Items)
	for _, row := range sessions.Items {
		// A host that stopped soon after a session began has not cached its title.
		if session, _ := l.mirror.Session(row.SessionID); session.Title == "" && !session.Blank && !session.Subagent {
			l.undescribed.Push(row.SessionID)
		}
	}
	return nil
}

// bound returns a context that also ends with the link, for calls that must not outwait a stalled one.
func (l *link) bound(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(l.ctx, func() { cancel(wire.ErrNotWatched) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
