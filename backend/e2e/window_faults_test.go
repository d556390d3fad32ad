//go:build linux

package e2e

import (
	"image"
	"slices"
	"syscall"
	"testing"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/desktop"
)

func deadWindowsAreReplaced(t *testing.T, dsh *testbed.DSH) {
	b := newWindowBed(t, dsh, desktop.Options{})
	beacon := b.beacon()
	home, pid := beacon.Bounds(), beacon.PID()
	b.signal(pid, syscall.SIGKILL)
	beacon = b.successor("Pharos Beacon", pid)
	b.waitBounds(beacon, home)

	b.open("workbench")
	b.WaitFocus("Pharos Workbench")
	workbench := b.Window("Pharos Workbench")
	place, pid := workbench.Bounds().Add(image.Pt(-30, 10)), workbench.PID()
	titleBar := workbench.Bounds().Min.Add(image.Pt(200, -8))
	b.DragUntil(titleBar, titleBar.Add(image.Pt(-30, 10)), func() bool { return workbench.Bounds() == place })
	b.waitStored(place)
	b.editor.Focus()
	b.signal(b.webProcess(workbench), syscall.SIGKILL)
	workbench = b.successor("Pharos Workbench", pid)
	b.waitBounds(workbench, place)
	b.Key("a")
	b.Wait("typing to reach the editor still", func() bool { return b.editor.Keys() == 1 })

	all := slices.Concat(b.windowProcesses(""), childrenWith(beacon.PID(), ""), childrenWith(workbench.PID(), ""))
	b.pharos.Kill()
	b.Wait("every process of every window to end", func() bool { return !slices.ContainsFunc(all, processRuns) })
}

func stoppedWindowIsReplaced(t *testing.T, dsh *testbed.DSH) {
	b := newWindowBed(t, dsh, desktop.Options{})
	b.open("workbench")
	beacon, workbench := b.Window("Pharos Beacon").PID(), b.Window("Pharos Workbench")
	owner, page := workbench.PID(), b.webProcess(workbench)
	for _, pid := range []int{beacon, page} {
		b.signal(pid, syscall.SIGSTOP)
	}
	defer func() {
		// A stopped process cannot notice that the core has gone.
		for _, pid := range slices.DeleteFunc([]int{beacon, page}, func(pid int) bool { return !processRuns(pid) }) {
			b.signal(pid, syscall.SIGCONT)
		}
	}()
	b.play("Index", attention.StateRunning, testbed.Hang())
	b.open("workbench")
	b.successor("Pharos Beacon", beacon)
	b.successor("Pharos Workbench", owner)
	b.Wait("the stopped page to end", func() bool { return !processRuns(page) })
}
