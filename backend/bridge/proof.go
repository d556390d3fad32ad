package bridge

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/text"
)

// Anyone on the socket can claim to be a bridge. So the core sends a random value to the host's own
// port, where only the plugin inside that DSH sees it, and believes the connection that echoes it.

// connectPatience is how long an announcement waits for saved hosts, one of which it may come from.
const connectPatience = 10 * time.Second

type announcement struct {
	Link string `json:"link"`
	// Home tells a DSH that changed its port from a new one.
	Home string `json:"home"`
}

type echo struct {
	Value   string `json:"value"`
	Version string `json:"version"`
	Home    string `json:"home"`
}

// Vouch lets the plugin tell this core from a stranger, since on Windows any user can take the pipe's name
// while Pharos is closed. Only this user can read the file or reach the real socket.
func Vouch(server *rpc.Server, file string) error {
	secret := rand.Text()
	rpc.Call(server, "bridge.greet", rpc.Anyone, func(context.Context, *rpc.Peer, rpc.None) (string, error) { return secret, nil })
	return replace(file, []byte(secret))
}

// announced finds out whether a new connection belongs to a connected host, and else passes on its link.
func (h *Hub) announced(ctx context.Context, peer *rpc.Peer, said announcement) error {
	proves := func() bool {
		h.challenge(ctx, "")
		_, proven := h.hostOf(peer)
		return proven
	}
	connecting := func(board *attention.Board) bool {
		return slices.ContainsFunc(board.Hosts, func(host attention.Host) bool { return host.State == attention.HostConnecting })
	}
	early := connecting(h.monitor.Board())
	if proves() {
		return nil
	} else if early {
		waiting, stop := context.WithTimeout(ctx, connectPatience)
		defer stop()
		for board := range h.monitor.Boards(waiting) {
			if !connecting(board) {
				break
			}
		}
		if proves() {
			return nil
		}
	}
	return h.hosts.Announce(ctx, said.Link, said.Home)
}

// challenge sends a value to one connected host, or to each for "". A bridge echoes it before it answers.
func (h *Hub) challenge(ctx context.Context, only string) {
	var sending sync.WaitGroup
	defer sending.Wait()
	for _, host := range h.monitor.Board().Hosts {
		client := h.hosts.Client(host.URL)
		if client == nil || host.State != attention.HostConnected || only != "" && host.ID != only {
			continue
		}
		value := rand.Text()
		h.mu.Lock()
		h.challenges[value] = host
		h.mu.Unlock()
		sending.Go(func() {
			send(ctx, client, http.MethodPost, "/pharos/prove", "X-Pharos-Proof", value)
			h.mu.Lock()
			defer h.mu.Unlock()
			delete(h.challenges, value)
		})
	}
}

func (h *Hub) echoed(_ context.Context, peer *rpc.Peer, said echo) error {
	h.mu.Lock()
	host, sent := h.challenges[said.Value]
	delete(h.challenges, said.Value)
	h.mu.Unlock()
	if !sent {
		return ErrUnproven
	}
	err := h.hosts.Recognize(host.URL, said.Home)
	h.admit(host.ID, peer, text.Line(said.Version, 40))
	return err
}

func (h *Hub) admit(host string, peer *rpc.Peer, version string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if known := h.links[host]; known != nil && known.peer == peer {
		h.monitor.SetBridge(host, true)
		return
	}
	for id, other := range h.links {
		// The same peer under another id is a host that the monitor has since merged.
		if id == host || other.peer == peer {
			h.drop(id, other)
		}
	}
	proven := &link{peer: peer, version: version}
	proven.ctx, proven.end = context.WithCancel(h.ctx)
	h.links[host] = proven
	h.monitor.SetBridge(host, true)
	for _, connected := range h.listeners {
		h.workers.Go(func() { connected(proven.ctx, host) })
	}
	h.workers.Go(func() {
		for board := range h.monitor.Boards(proven.ctx) {
			// The bridge connects again, and its announcement brings a link that signs in.
			if board.Host(host).State == attention.HostSignIn {
				peer.Close()
			}
		}
	})
	h.workers.Go(func() {
		select {
		case <-peer.Done():
		case <-proven.ctx.Done():
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		h.drop(host, proven)
	})
}

func (h *Hub) drop(host string, gone *link) {
	gone.end()
	if h.links[host] == gone {
		delete(h.links, host)
		h.monitor.SetBridge(host, false)
	}
}
