package wire

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

const (
	// holdLimit is how long a new approval stays unseen while its call is looked up.
	holdLimit = time.Second
	// A look-up reads ever more of the log, since the first try can lose a race with the host.
	lookUps     = 3
	lookUpPause = 200 * time.Millisecond
	keptSettled = 256
)

type request struct {
	Pending
	order           int
	shown, resolved bool
	// ready closes when there is no more reason to hold the request back.
	ready   <-chan struct{}
	release context.CancelFunc
}

// Open takes a request, and ignores one that it has had. The request is emitted with its call if that is
// known or quickly found. Otherwise it is emitted without, and again once the call turns up.
func (m *Mirror) Open(p Pending) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if p.ID == "" || m.requests[p.ID] != nil || slices.Contains(m.settled, p.ID) || m.ctx.Err() != nil {
		return
	}
	held, release := context.WithCancel(m.ctx)
	m.opened++
	r := &request{Pending: p, order: m.opened, ready: held.Done(), release: release}
	m.requests[p.ID] = r
	if m.resolveLive(r); r.resolved {
		return
	}
	m.tasks.Go(func() { m.lookUp(r) })
	if p.Call.ID == "" {
		m.showRequest(r)
		return
	}
	m.tasks.Go(func() {
		select {
		case <-r.ready:
		case <-time.After(holdLimit):
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		if !r.shown {
			m.showRequest(r)
		}
	})
}

// Pending returns a request that still waits.
func (m *Mirror) Pending(id string) (Pending, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.requests[id]; r != nil {
		return r.Pending, true
	}
	return Pending{}, false
}

// Settle ends a request, if it still waits.
func (m *Mirror) Settle(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.settled = append(m.settled[max(0, len(m.settled)-keptSettled+1):], id)
	r := m.requests[id]
	if r == nil {
		return
	}
	delete(m.requests, id)
	r.release()
	if r.shown {
		m.send(dsh.RequestClosed{ID: id})
	}
}

func (m *Mirror) lookUp(r *request) {
	defer r.release()
	for try := range lookUps {
		records, err := m.tail(m.ctx, r.Session, 1<<(2*try))
		calls := callsIn(records)
		m.mu.Lock()
		m.resolve(r, calls)
		done := r.resolved || m.requests[r.ID] != r || (err == nil && r.Call.ID == "")
		m.mu.Unlock()
		if done {
			return
		}
		select {
		case <-m.ctx.Done():
			return
		case <-time.After(lookUpPause << try):
		}
	}
}

// resolveLive goes by the events heard so far, if they are sure to reach up to the request.
func (m *Mirror) resolveLive(r *request) {
	if !r.Overtakes {
		m.resolve(r, m.session(r.Session).calls)
	}
}

func (m *Mirror) resolve(r *request, calls openCalls) {
	if call, found := calls.behind(r.Pending); found && !r.resolved {
		r.Call, r.AskedAt, r.resolved = call.Call, call.at, true
		r.release()
		m.showRequest(r)
	}
}

func (m *Mirror) showRequest(r *request) {
	if m.synced && m.requests[r.ID] == r {
		r.shown = true
		m.send(dsh.RequestOpened{Request: r.Request})
	}
}

func (m *Mirror) showRequests() []dsh.Request {
	var requests []dsh.Request
	for _, r := range slices.SortedFunc(maps.Values(m.requests), func(a, b *request) int { return a.order - b.order }) {
		r.shown = true
		requests = append(requests, r.Request)
	}
	return requests
}
