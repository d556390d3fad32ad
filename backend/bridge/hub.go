// Package bridge is the optional DSH plugin: its modules, its installer and the core's end of its link.
package bridge

import (
	"context"
	"sync"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/problem"
)

// The failures that callers tell apart.
var (
	ErrAbsent   = problem.New("bridge.absent", "This needs the Pharos bridge in DSH. Run `pharos bridge install` where DSH runs.")
	errUnproven = problem.New("bridge.unproven", "Pharos is not connected to this DSH. Open Pharos and confirm the host.")
)

// Hub holds the proven bridges, one for each host.
type Hub struct {
	server *rpc.Server

	mu        sync.Mutex
	links     map[string]*link
	listeners []func(ctx context.Context, host string)
}

// link is a connection that has proved to be a host's bridge.
type link struct {
	peer    *rpc.Peer
	version string
}

// Call calls a handler of the host's bridge. result may be nil. Without a bridge it gives ErrAbsent.
func (h *Hub) Call(ctx context.Context, host, method string, params, result any) error {
	link, err := h.link(host)
	if err != nil {
		return err
	}
	return link.peer.Call(ctx, method, params, result)
}

// Has says whether the host's bridge is connected.
func (h *Hub) Has(host string) bool {
	_, err := h.link(host)
	return err == nil
}

// Handle adds a call that only a proven bridge can make. handle gets the id of that bridge's host.
func Handle[P, R any](h *Hub, name string, handle func(ctx context.Context, host string, params P) (R, error)) {
	rpc.Call(h.server, name, rpc.Anyone, func(ctx context.Context, peer *rpc.Peer, params P) (R, error) {
		host, proven := h.hostOf(peer)
		if !proven {
			var none R
			return none, errUnproven
		}
		return handle(ctx, host, params)
	})
}

// OnConnect runs connected in a goroutine for each bridge that is or becomes connected.
// Its context ends when that bridge goes.
func (h *Hub) OnConnect(connected func(ctx context.Context, host string)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners = append(h.listeners, connected)
}

func (h *Hub) link(host string) (*link, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if link := h.links[host]; link != nil {
		return link, nil
	}
	return nil, ErrAbsent
}

func (h *Hub) hostOf(peer *rpc.Peer) (string, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for host, link := range h.links {
		if link.peer == peer {
			return host, true
		}
	}
	return "", false
}
