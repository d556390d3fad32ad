package desktop

import (
	"os/exec"
	"syscall"
)

// SIGTERM, unlike SIGKILL, lets Xvfb remove its lock and socket.
func endWithParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
