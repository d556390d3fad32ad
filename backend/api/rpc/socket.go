package rpc

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/pharos-desktop/pharos/backend/problem"
)

// ErrNotRunning means that nothing listens on the socket.
var ErrNotRunning = problem.New("pharos.not-running", "Pharos is not running. Start it with `pharos`.")

// Accept serves everyone who connects, with access Anyone, until ctx ends.
func (s *Server) Accept(ctx context.Context, listener net.Listener) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	for ctx.Err() == nil {
		if conn, err := listener.Accept(); err == nil {
			s.Serve(ctx, conn, Window{})
		} else if errors.Is(err, net.ErrClosed) {
			return
		} else {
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
