package wire

import (
	"net"
	"sync"
	"time"
)

const (
	// The frames from the end of a reply to its tool call are more than dozeBytes, so they wake the reader.
	// It then stays awake for dozeAfter frames, and so meets the call's request without delay.
	dozeBytes = 2500
	dozeAfter = 100
	dozeLimit = 50 * time.Millisecond
)

// dozer has the kernel wake a socket's reader for a batch of frames instead of for each one.
// Being woken costs a hundred times as much as skipping a frame.
type dozer struct {
	conn net.Conn

	mu     sync.Mutex
	dozing bool
	alarm  *time.Timer
}

func (d *dozer) doze() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.dozing {
		if d.dozing = setLowWater(d.conn, dozeBytes); !d.dozing {
			return
		}
	}
	if d.alarm == nil {
		d.alarm = time.AfterFunc(dozeLimit, d.wake)
	} else {
		d.alarm.Reset(dozeLimit)
	}
}

func (d *dozer) wake() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.dozing {
		d.dozing = false
		d.alarm.Stop()
		setLowWater(d.conn, 1)
	}
}
