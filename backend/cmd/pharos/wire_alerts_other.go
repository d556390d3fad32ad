//go:build !linux

package main

import (
	"context"

	"github.com/gen2brain/beeep"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/desktop/notify"
	"github.com/pharos-desktop/pharos/backend/desktop/window"
	"github.com/pharos-desktop/pharos/backend/words"
)

func (c *core) notificationSender(icon string) (notify.Sender, error) {
	rpc.Action(c.server, notify.CallPressed, rpc.Person, func(_ context.Context, peer *rpc.Peer, press notify.Press) error {
		if peer.Window.Kind != window.Beacon {
			return rpc.ErrUnknown
		}
		c.notifier.Pressed(press.Token, press.Action)
		return nil
	})
	beeep.AppName = "Pharos"
	return notify.Relay(c.windows.CallBeacon, func() error {
		return beeep.Notify("Pharos", words.For(c.settings.Get().Language).Fallback, icon)
	}), nil
}
