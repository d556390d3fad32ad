//go:build !linux

package wire

import "net"

// Only Linux is known to wake a reader when the mark is lowered again.
func setLowWater(net.Conn, int) bool { return false }
