package tray

// #cgo pkg-config: gtk+-3.0
// #include <gtk/gtk.h>
// static gboolean prepare(void) {
//   g_set_prgname("pharos");
//   g_set_application_name("Pharos");
//   return gtk_init_check(NULL, NULL);
// }
import "C"

import (
	"fmt"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/pharos-desktop/pharos/backend/problem"
)

var errNoHost = problem.New("tray.no-host",
	"This desktop shows no tray icons. On GNOME, turn on the AppIndicator extension. Everything in the tray is also in the workbench: run `pharos open workbench`.")

// prepare says whether the display can be opened, which the library finds out by ending the process.
// It also names the program for the icon's title. The library's own call would put that beside the icon.
func prepare() bool { return C.prepare() != 0 }

// Check fails if nothing on this desktop shows tray icons.
func Check() error {
	if !hasStatusNotifier() && !hasXEmbed() {
		return errNoHost
	}
	return nil
}

func hasStatusNotifier() (has bool) {
	conn, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer conn.Close()
	return conn.Auth(nil) == nil && conn.Hello() == nil &&
		conn.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, "org.kde.StatusNotifierWatcher").Store(&has) == nil && has
}

func hasXEmbed() bool {
	conn, err := xgb.NewConn()
	if err != nil {
		return false
	}
	defer conn.Close()
	name := fmt.Sprintf("_NET_SYSTEM_TRAY_S%d", conn.DefaultScreen)
	atom, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		return false
	}
	selection, err := xproto.GetSelectionOwner(conn, atom.Atom).Reply()
	return err == nil && selection.Owner != xproto.WindowNone
}
