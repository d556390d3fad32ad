package window

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/desktop/window/geometry"
	"github.com/pharos-desktop/pharos/backend/desktop/window/shell"
	"github.com/pharos-desktop/pharos/backend/watch"
)

const (
	// A window is replaced if it takes longer than this to load its page, or later to answer.
	loadPatience   = time.Minute
	answerPatience = 15 * time.Second
	pingPause      = 5 * time.Second
	// quitPatience is how long a window has to quit by itself once its pipes are closed.
	quitPatience = 3 * time.Second
)

// attend serves one process until it has ended, and returns why it did.
func (m *Manager) attend(ctx context.Context, e *entry, process Process) error {
	ctx, cancel := context.WithCancel(ctx)
	pipes := &countedPipes{ReadWriteCloser: process}
	peer := m.options.Server.Serve(ctx, pipes, e.window)
	var helpers sync.WaitGroup
	helpers.Go(func() { m.conduct(ctx, e, peer) })
	helpers.Go(func() {
		if await(ctx, &e.greeted, peer) {
			probe(ctx, peer, &pipes.writes, process.Kill)
		}
	})
	helpers.Go(func() {
		select {
		case <-peer.Done():
		case <-ctx.Done():
		}
		peer.Close()
		cancel()
	})
	<-ctx.Done()
	defer time.AfterFunc(quitPatience, process.Kill).Stop()
	failure := process.Wait()
	helpers.Wait()
	e.ready.Set(nil)
	return failure
}

// conduct keeps the window as its layout says, from the moment that its page is ready.
func (m *Manager) conduct(ctx context.Context, e *entry, peer *rpc.Peer) {
	if !await(ctx, &e.ready, peer) {
		return
	}
	var last shell.Order
	for range e.changed.All(ctx) {
		var seen shell.Report
		if peer.Call(ctx, shell.Look, nil, &seen) != nil || len(seen.Monitors) == 0 {
			continue
		}
		order := m.decide(e, seen)
		if order.Focus || !order.Bounds.Empty() || order.Shown != last.Shown || order.OnTop != last.OnTop {
			// If this fails the process is ending, and its successor starts afresh.
			_ = peer.Call(ctx, shell.Apply, order, nil)
			last = order
		}
	}
}

func (m *Manager) decide(e *entry, seen shell.Report) shell.Order {
	m.mu.Lock()
	defer m.mu.Unlock()
	var others []geometry.Rect
	for _, other := range m.windows {
		if other != e && other.shown && other.kind.Floating && !other.bounds.Empty() {
			others = append(others, other.bounds)
		}
	}
	before := e.place()
	order := e.plan(seen, others)
	if after := e.place(); after != before {
		m.places.put(e.window, after)
	}
	e.publish()
	m.health = health{noPlacement: e.unplaceable, noOnTop: seen.NoOnTop}
	return order
}

// probe kills a window that has stopped answering. It asks only after the window has been sent
// something, so that it costs nothing at rest.
func probe(ctx context.Context, peer *rpc.Peer, writes *watch.Value[int], kill func()) {
	patience, known := loadPatience, -1
	for count := range writes.All(ctx) {
		if count == known {
			continue
		}
		// The ping is a write too. A deadline on its context would not free it from a full pipe.
		known = count + 1
		overdue := time.AfterFunc(patience, kill)
		_ = peer.Call(ctx, shell.Ping, nil, nil)
		overdue.Stop()
		patience = answerPatience
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingPause):
		}
	}
}

func await(ctx context.Context, value *watch.Value[*rpc.Peer], peer *rpc.Peer) bool {
	for present := range value.All(ctx) {
		if present == peer {
			return true
		}
	}
	return false
}

type countedPipes struct {
	io.ReadWriteCloser
	writes watch.Value[int]
}

func (c *countedPipes) Write(data []byte) (int, error) {
	c.writes.Update(func(count int) int { return count + 1 })
	return c.ReadWriteCloser.Write(data)
}
