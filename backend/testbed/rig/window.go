package rig

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

// standIns holds the pipes of the stand-in windows that the core has started.
type standIns struct {
	listener net.Listener
	cancel   context.CancelFunc
	mu       sync.Mutex
	peers    map[rpc.Window]*rpc.Peer
}

func listenForStandIns(socket string) (*standIns, error) {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &standIns{listener: listener, cancel: cancel, peers: map[rpc.Window]*rpc.Peer{}}
	server := rpc.NewServer()
	rpc.Action(server, "standin", rpc.Anyone, func(_ context.Context, peer *rpc.Peer, window rpc.Window) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.peers[window] = peer
		return nil
	})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			server.Serve(ctx, conn, rpc.Window{})
		}
	}()
	return s, nil
}

func (s *standIns) close() {
	s.cancel()
	_ = s.listener.Close()
}

// forget drops the windows of a core that has ended, which may outlive it for a moment.
func (s *standIns) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.peers)
}

func (s *standIns) running(window rpc.Window) *rpc.Peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	peer := s.peers[window]
	if peer != nil {
		select {
		case <-peer.Done():
			return nil
		default:
		}
	}
	return peer
}

// Window waits for the core to start a stand-in window, and returns its line to the core. On it a test can
// use the calls and topics that only windows may.
func (p *Pharos) Window(window rpc.Window) (*rpc.Peer, error) {
	for deadline := time.Now().Add(testbed.Patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if peer := p.standIns.running(window); peer != nil {
			return peer, nil
		}
	}
	return nil, fmt.Errorf("the core started no stand-in window %+v", window)
}

// Workbench opens the stand-in workbench and returns its line to the core.
func (p *Pharos) Workbench() (*rpc.Peer, error) {
	if _, err := p.Run("open", "workbench"); err != nil {
		return nil, err
	}
	return p.Window(rpc.Window{Kind: "workbench"})
}
