package main

import "github.com/pharos-desktop/pharos/backend/desktop/notify"

func (c *core) notificationSender(icon string) (notify.Sender, error) {
	return notify.Dial(c.notifier, icon)
}
