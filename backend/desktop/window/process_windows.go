package window

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// A group of its own keeps the console's Ctrl+C for the core.
func ownGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// WebView2's processes end by themselves when their last window has.
func killGroup(leader *os.Process) { _ = leader.Kill() }
