package window

import (
	"context"
	"os"
	"runtime"

	"github.com/pharos-desktop/pharos/backend/doctor"
)

// health is what is known about how windows fare on this desktop.
type health struct {
	// failure is why windows cannot start or keep dying. It is empty once one works again.
	failure string
	// These are as the last window reported them.
	noPlacement, noOnTop bool
}

// HasDisplay says whether there is a desktop to put windows on.
func HasDisplay() bool {
	return runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// Examine is the check of `pharos doctor`.
func (m *Manager) Examine(context.Context) []doctor.Finding {
	m.mu.Lock()
	known := m.health
	m.mu.Unlock()
	finding := func(status doctor.Status, detail, remedy string) []doctor.Finding {
		return []doctor.Finding{{Name: "Windows", Status: status, Detail: detail, Remedy: remedy}}
	}
	const keepOnTop = "Choose Always on Top in the desktop's window menu, or add a window rule for titles that start with Pharos."
	wayland := os.Getenv("WAYLAND_DISPLAY") != ""
	switch {
	case m.options.Launch == nil:
		return finding(doctor.Warning, "There is no display, so there is no beacon and nothing can be answered here.",
			"Start Pharos in a desktop session. `pharos status` and `pharos watch` work without one.")
	case known.failure != "":
		return finding(doctor.Failure, "Windows do not start: "+known.failure,
			"Check the display, and install Pharos again with pharos-window beside pharos. "+
				"On Linux it needs GTK 3 and WebKitGTK 4.1. On Windows it needs WebView2, which it offers to download each time it starts.")
	case wayland && (os.Getenv("DISPLAY") == "" || os.Getenv("GDK_BACKEND") == "wayland"):
		return finding(doctor.Warning, "Windows run on Wayland without XWayland, so they cannot keep their places or stay on top.",
			"Install or enable XWayland, unset GDK_BACKEND and start Pharos again. "+keepOnTop)
	case known.noPlacement:
		return finding(doctor.Warning, "This desktop does not let a program place its windows or keep them on top.", "Drag them where you want them. "+keepOnTop)
	case known.noOnTop:
		return finding(doctor.Warning, "This desktop does not let a program keep its windows on top.", keepOnTop)
	case wayland:
		return finding(doctor.OK, "through XWayland", "")
	}
	return finding(doctor.OK, "available", "")
}
