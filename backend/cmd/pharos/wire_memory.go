package main

import (
	"runtime/debug"
	"time"
)

// quietFor is how long the board must rest before a burst of work counts as over.
const quietFor = 5 * time.Second

// startTrimming returns memory to the system after each burst of work. An idle Go program
// would keep the garbage of reading a host's list for minutes.
func (c *core) startTrimming() error {
	trim := time.AfterFunc(quietFor, debug.FreeOSMemory)
	c.workers.Go(func() {
		defer trim.Stop()
		for range c.monitor.Boards(c.ctx) {
			trim.Reset(quietFor)
		}
	})
	return nil
}
