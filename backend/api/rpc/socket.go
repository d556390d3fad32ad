package rpc

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"github.com/pharos-desktop/pharos/backend/problem"
)

// ErrNotRunning means that nothing listens on the socket.
var ErrNotRunning = problem.New("pharos.not-running", "Pharos is not running. Start it with `pharos`.")

// Accept serves everyone who connects, with access Anyone, until ctx ends. One too many is closed at once.
func (s *Server) Accept(ctx context.Context, listener net.Listener) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var connections atomic.Int64
	for ctx.Err() == nil {
		switch conn, err := listener.Accept(); {
		case err == nil && connections.Load() >= maxConnections:
			_ = conn.Close()
		case err == nil:
			connections.Add(1)
			peer := s.Serve(ctx, conn, Window{})
			go func() {
				<-peer.Done()
				connections.Add(-1)
			}()
		case errors.Is(err, net.ErrClosed):
			return
		default:
			// Out of file descriptors, most likely.
			time.Sleep(100 * time.Millisecond)
		}
	}
}

// Dial connects to the core, until ctx ends or the peer is closed.
func Dial(ctx context.Context, path string) (*Peer, error) {
	conn, err := dial(ctx, path)
	if err != nil {
		return nil, ErrNotRunning
	}
	return NewServer().Serve(ctx, conn, Window{}), nil
}
