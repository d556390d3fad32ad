//go:build !linux

package tray

func prepare() bool { return true }

// Check never fails, since Windows and macOS always have a tray.
func Check() error { return nil }
