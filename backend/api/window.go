package api

import (
	"context"
	"encoding/json"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/desktop/window"
	"github.com/pharos-desktop/pharos/backend/desktop/window/geometry"
	"github.com/pharos-desktop/pharos/backend/desktop/window/shell"
)

type openWindowParams struct {
	rpc.Window
	Intent *json.RawMessage `json:"intent"`
	// Clear is a part of the caller's page for a follow-up to keep off.
	Clear geometry.Rect `json:"clear"`
}

type resizeParams struct {
	geometry.Size
	Shape geometry.Shape `json:"shape"`
}

// ServeWindows adds the calls with which a window controls itself and opens others.
func ServeWindows(server *rpc.Server, windows *window.Manager) {
	rpc.Action(server, "window.open", rpc.Person, func(_ context.Context, peer *rpc.Peer, params openWindowParams) error {
		var intent any
		if params.Intent != nil {
			intent = params.Intent
		}
		return windows.OpenClearOf(params.Window, intent, windows.OnScreen(peer.Window, params.Clear))
	})
	rpc.Action(server, "window.next", rpc.Person, func(context.Context, *rpc.Peer, rpc.None) error { return windows.OpenNext() })
	tell(server, "window.resetBeacon", func(*rpc.Peer, rpc.None) { windows.ResetBeacon() })
	tell(server, shell.Hello, func(peer *rpc.Peer, _ rpc.None) { windows.Greet(peer) })
	tell(server, shell.Changed, func(peer *rpc.Peer, _ rpc.None) { windows.Notice(peer) })
	tell(server, shell.Hide, func(peer *rpc.Peer, _ rpc.None) { windows.Hide(peer.Window) })
	tell(server, "window.close", func(peer *rpc.Peer, _ rpc.None) { windows.Close(peer.Window) })
	tell(server, "window.top", func(peer *rpc.Peer, params struct{ On bool }) { windows.SetOnTop(peer.Window, params.On) })
	tell(server, "window.nudge", func(peer *rpc.Peer, step geometry.Rect) { windows.Nudge(peer.Window, step) })
	tell(server, "window.resize", func(peer *rpc.Peer, params resizeParams) { windows.Resize(peer.Window, params.Size, params.Shape) })

	rpc.Topic(server, "window", rpc.Person, func(ctx context.Context, peer *rpc.Peer, _ rpc.None, send func(window.State) error) error {
		return rpc.Mirror(windows.States(ctx, peer.Window), func(state window.State) window.State { return state }, send)
	})
	rpc.Topic(server, "intent", rpc.Person, func(ctx context.Context, peer *rpc.Peer, _ rpc.None, send func(any) error) error {
		for intent := range windows.Intents(ctx, peer.Window) {
			if err := send(intent); err != nil {
				return err
			}
		}
		return nil
	})
}

// tell adds a window's call that cannot fail.
func tell[P any](server *rpc.Server, name string, handle func(*rpc.Peer, P)) {
	rpc.Action(server, name, rpc.Person, func(_ context.Context, peer *rpc.Peer, params P) error {
		handle(peer, params)
		return nil
	})
}
