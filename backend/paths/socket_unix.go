//go:build !windows

package paths

import "path/filepath"

// Socket is the address of the core's local socket.
func Socket() string { return filepath.Join(Data(), "pharos.sock") }
