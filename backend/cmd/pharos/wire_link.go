package main

import (
	"fmt"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/desktop/notify"
	"github.com/pharos-desktop/pharos/backend/desktop/window"
	"github.com/pharos-desktop/pharos/backend/link"
	"github.com/pharos-desktop/pharos/backend/words"
)

func (c *core) startLinks() error {
	links, err := link.Start(c.ctx, c.store, c.settings, c.monitor, c.bridges)
	if err != nil {
		return err
	}
	c.workers.Go(links.Wait)
	c.workers.Go(func() { c.announceHolds(links) })
	c.doctor.Add(links.Examine)
	api.ServeLinks(c.server, links)
	return nil
}

// announceHolds keeps one notification up while messages are held. Once dismissed, only a new hold brings it back.
func (c *core) announceHolds(links *link.Service) {
	const id = "held messages"
	known := map[string]bool{}
	for range links.Revisions(c.ctx) {
		held, fresh := map[string]bool{}, false
		for _, message := range links.Unforeseen() {
			held[message], fresh = true, fresh || !known[message]
		}
		if known = held; len(held) == 0 {
			c.notifier.Withdraw(id)
		} else if fresh {
			say := words.For(c.settings.Get().Language)
			c.notifier.Raise(notify.Notice{ID: id, Title: fmt.Sprintf(say.MessagesHeld, len(held)), Body: say.MessagesHeldBody, Open: func() error {
				return c.windows.Open(rpc.Window{Kind: window.Workbench}, api.Intent{View: "links"})
			}})
		}
	}
}
