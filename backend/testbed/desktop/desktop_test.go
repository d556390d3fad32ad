package desktop

import (
	"image"
	"testing"

	"github.com/godbus/dbus/v5"
)

func TestInputReachesAWindow(t *testing.T) {
	d := New(t, Options{Compositor: true, Tray: true})
	editor := d.OpenEditor(image.Rect(100, 100, 500, 400))
	d.Click(editor.Centre())
	d.Type("abc")
	d.Wait("one click and three keys", func() bool { return editor.Clicks() == 1 && editor.Keys() == 3 })
	d.Select("selected")
	d.Copy("复制")
	if got := d.Run("xclip", "-out") + d.Clipboard(); got != "selected复制" {
		t.Errorf("the selection and the clipboard hold %q", got)
	}
}

func TestANamedButtonIsPressedAfterARestart(t *testing.T) {
	d := New(t, Options{Notifications: true})
	d.SetNotifications(false)
	d.SetNotifications(true)
	bus, err := dbus.Connect(d.Bus)
	d.check(err)
	defer bus.Close()
	d.check(bus.AddMatchSignal(dbus.WithMatchMember("ActionInvoked")))
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	for _, summary := range []string{"First", "Second"} {
		d.check(bus.Object("org.freedesktop.Notifications", "/org/freedesktop/Notifications").Call(
			"org.freedesktop.Notifications.Notify", 0, "test", uint32(0), "", summary, "body",
			[]string{"allow" + summary, "Allow once", "reject" + summary, "Reject"}, map[string]dbus.Variant{}, int32(-1)).Err)
	}
	d.Wait("four buttons", func() bool { return len(d.Buttons()) == 4 })
	d.Press("Reject", "Second")
	for signal := range signals {
		if len(signal.Body) == 2 && signal.Name == "org.freedesktop.Notifications.ActionInvoked" {
			if signal.Body[1] != "rejectSecond" {
				t.Errorf("pressed %v", signal.Body[1])
			}
			return
		}
	}
}
