package main

import (
	"path/filepath"

	"github.com/pharos-desktop/pharos/backend/desktop/notify"
	"github.com/pharos-desktop/pharos/backend/paths"
)

func (c *core) notificationSender(icon string) (notify.Sender, error) {
	return notify.Dial(c.notifier, icon, filepath.Join(paths.Data(), "notifications.json"))
}
