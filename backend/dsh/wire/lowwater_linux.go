package wire

import (
	"net"
	"syscall"
)

// setLowWater sets how many bytes must wait before a reader is woken, and reports whether it could.
// Lowering the mark wakes a reader for what has already come.
func setLowWater(conn net.Conn, bytes int) (set bool) {
	tcp, plain := conn.(*net.TCPConn)
	if !plain {
		return false
	}
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			set = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVLOWAT, bytes) == nil
		})
	}
	return set
}
