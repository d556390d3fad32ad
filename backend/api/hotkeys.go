package api

import (
	"context"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/desktop/hotkey"
)

// ServeHotkeys adds the topics "hotkeys" and "hotkeys.pause". A pause is a subscription,
// so that it ends with its window. It sends true once the keys are free.
func ServeHotkeys(server *rpc.Server, keys *hotkey.Keys) {
	rpc.Topic(server, "hotkeys", rpc.Person, func(ctx context.Context, _ *rpc.Peer, _ rpc.None, send func([]hotkey.Status) error) error {
		return rpc.Mirror(keys.All(ctx), func(all []hotkey.Status) []hotkey.Status { return all }, send)
	})
	rpc.Topic(server, "hotkeys.pause", rpc.Person, func(ctx context.Context, _ *rpc.Peer, _ rpc.None, send func(bool) error) error {
		defer keys.Pause()()
		if err := send(true); err != nil {
			return err
		}
		<-ctx.Done()
		return nil
	})
}
