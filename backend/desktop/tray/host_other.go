//go:build !linux

package tray

import "github.com/pharos-desktop/pharos/backend/problem"

var errRefused = problem.New("tray.refused", "The system did not take the tray icon. Run `pharos quit` and start Pharos again.")

func prepare() bool { return true }

// Check fails if the icon could not be added. Windows and macOS always have a tray.
func Check() error {
	if refused.Load() {
		return errRefused
	}
	return nil
}
