package testbed

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/pharos-desktop/pharos/backend/watch"
)

// proxyLink is one socket that a Proxy relays.
type proxyLink struct {
	proxy        *Proxy
	ctx          context.Context
	cut          context.CancelFunc
	path         string
	host, client *websocket.Conn
	silent       atomic.Bool
	tasks        sync.WaitGroup

	mu    sync.Mutex
	lanes map[string]*watch.Queue[func()]
}

func (l *proxyLink) run() {
	l.host.SetReadLimit(-1)
	l.tasks.Go(func() {
		defer l.cut()
		for {
			kind, frame, err := l.client.Read(l.ctx)
			if err != nil || (!l.silent.Load() && l.host.Write(l.ctx, kind, frame) != nil) {
				return
			}
		}
	})
	for {
		_, frame, err := l.host.Read(l.ctx)
		if err != nil {
			break
		}
		var head struct{ StreamID string }
		_ = json.Unmarshal(frame, &head)
		stream := l.path + head.StreamID
		l.lane(stream).Push(func() { l.deliver(stream, frame) })
	}
	if !l.silent.Load() {
		l.cut()
	}
	l.tasks.Wait()
}

func (l *proxyLink) lane(stream string) *watch.Queue[func()] {
	l.mu.Lock()
	defer l.mu.Unlock()
	lane := l.lanes[stream]
	if lane == nil {
		lane = &watch.Queue[func()]{}
		l.lanes[stream] = lane
		l.tasks.Go(func() {
			for task := range lane.All(l.ctx) {
				task()
			}
		})
	}
	return lane
}

func (l *proxyLink) deliver(stream string, frame []byte) {
	l.proxy.mu.Lock()
	tamper := l.proxy.tamper
	l.proxy.mu.Unlock()
	frames := [][]byte{frame}
	if tamper != nil {
		frames = tamper(stream, frame)
	}
	for _, frame := range frames {
		if !l.silent.Load() {
			_ = l.client.Write(l.ctx, websocket.MessageText, frame)
		}
	}
}

// pinged keeps a pong behind all that the host sent before it, as a real link would.
func (l *proxyLink) pinged(context.Context, []byte) bool {
	if l.silent.Load() || l.host.Ping(l.ctx) != nil {
		return false
	}
	l.mu.Lock()
	lanes := slices.Collect(maps.Values(l.lanes))
	l.mu.Unlock()
	for _, lane := range lanes {
		passed := make(chan struct{})
		lane.Push(func() { close(passed) })
		select {
		case <-passed:
		case <-l.ctx.Done():
			return false
		}
	}
	return !l.silent.Load()
}
