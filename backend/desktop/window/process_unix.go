//go:build !windows

package window

import (
	"os"
	"os/exec"
	"syscall"
)

// A group of its own lets a hung WebKit process be killed with its window, and keeps the terminal's
// Ctrl+C for the core.
func ownGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
