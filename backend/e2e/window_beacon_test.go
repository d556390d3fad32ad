//go:build linux

package e2e

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/desktop"
)

// beacon waits until the lamp is drawn.
func (b *windowBed) beacon() desktop.Window {
	b.t.Helper()
	beacon := b.Window("Pharos Beacon")
	b.waitDrawn(beacon.Centre().Add(image.Pt(-12, 0)))
	return beacon
}

// dragBeacon drags the lamp, whose preview may open meanwhile, and returns its new place.
func (b *windowBed) dragBeacon(beacon desktop.Window, step image.Point) image.Rectangle {
	b.t.Helper()
	to := beacon.Bounds().Add(step)
	b.DragUntil(beacon.Centre(), beacon.Centre().Add(step), func() bool { return beacon.Bounds().Max == to.Max })
	b.Move(image.Pt(100, 400))
	b.waitBounds(beacon, to)
	return to
}

func beaconKeepsOutOfTheWay(compositor bool) func(*testing.T, *testbed.DSH) {
	return func(t *testing.T, dsh *testbed.DSH) {
		b := newWindowBed(t, dsh, desktop.Options{Compositor: compositor})
		beacon := b.beacon()
		lamp := beacon.Bounds()
		if lamp.Size() != image.Pt(56, 56) {
			t.Errorf("the beacon is %v", lamp.Size())
		}
		for _, state := range []string{"ABOVE", "SKIP_TASKBAR", "SKIP_PAGER"} {
			if !beacon.Is(state) {
				t.Errorf("the beacon is not %s", state)
			}
		}
		for name, want := range map[string]string{"_NET_WM_DESKTOP": "4294967295", "WM_HINTS": "input focus: False", "_NET_FRAME_EXTENTS": "0, 0, 0, 0"} {
			if got := beacon.Property(name); !strings.Contains(got, want) {
				t.Errorf("want %q in %s", want, got)
			}
		}

		corner := lamp.Min.Add(image.Pt(2, 2))
		if pixel := b.Pixels(lamp).RGBAAt(corner.X, corner.Y); pixel != (color.RGBA{255, 255, 255, 255}) {
			t.Errorf("the editor does not show through the beacon's corner, which is %v", pixel)
		}
		b.Click(corner)
		b.Wait("the click in the corner to reach the editor", func() bool { return b.editor.Clicks() == 1 })

		b.dragBeacon(beacon, image.Pt(-100, 0))
		b.Type("abc")
		b.Wait("typing to reach the editor", func() bool { return b.editor.Keys() == 3 })

		b.Click(lamp.Min.Add(image.Pt(28-100, 28)))
		b.WaitFocus("Pharos Workbench")
		b.Window("Pharos Workbench").Close()
		b.WaitFocus("Editor")
		b.WaitGone("Pharos Workbench")
		if clicks := b.editor.Clicks(); clicks != 1 {
			t.Errorf("the editor got %d clicks, though only one was outside the lamp", clicks)
		}
	}
}

func beaconKeepsItsPlace(t *testing.T, dsh *testbed.DSH) {
	b := newWindowBed(t, dsh, desktop.Options{})
	beacon := b.beacon()
	home := b.dragBeacon(beacon, image.Pt(-200, -500))
	b.waitStored(home)

	b.pharos.Kill()
	b.WaitGone("Pharos Beacon")
	testbed.Check(t, b.pharos.Restart())
	beacon = b.beacon()
	b.waitBounds(beacon, home)

	b.SetMonitors(image.Rect(0, 0, 640, 800))
	b.waitBounds(beacon, home.Sub(image.Pt(home.Max.X-640, 0)))
	b.SetMonitors(image.Rect(0, 0, 640, 800), image.Rect(640, 0, 1280, 800))
	b.waitBounds(beacon, home)
}

func previewOpensAndPins(t *testing.T, dsh *testbed.DSH) {
	b := newWindowBed(t, dsh, desktop.Options{})
	beacon := b.beacon()
	lamp, away := beacon.Bounds(), image.Pt(100, 100)
	b.play("Deploy", attention.StateApproval, testbed.Approval("true"))
	hover := func() image.Rectangle {
		b.Move(lamp.Min.Add(image.Pt(28, 28)))
		b.Wait("the preview to open with a row", func() bool { return beacon.Bounds().Dy() > 80 })
		if beacon.Bounds().Max != lamp.Max {
			t.Errorf("the lamp moved from %v as the window grew to %v", lamp, beacon.Bounds())
		}
		return beacon.Bounds()
	}
	hover()
	b.Move(away)
	b.waitBounds(beacon, lamp)

	opened := hover()
	pin := opened.Min.Add(image.Pt(285, 25))
	b.Click(pin)
	b.Move(away)
	b.play("Index", attention.StateRunning, testbed.Hang())
	b.Wait("the pinned strip to gain a row", func() bool { return beacon.Bounds().Dy() > opened.Dy() })
	b.Click(image.Pt(lamp.Min.X+28, lamp.Min.Y-20))
	b.Wait("a click above the lamp to reach the editor", func() bool { return b.editor.Clicks() == 1 })

	b.Click(beacon.Bounds().Min.Add(image.Pt(150, 70)))
	b.WaitFocus("Pharos Request")
}
