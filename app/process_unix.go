//go:build !windows

package app

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// takePipes moves the core's pipes off the standard descriptors, where libraries would print into them
// and WebKit's processes would inherit them.
func takePipes() (pipes, error) {
	in, inErr := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 3)
	out, outErr := unix.FcntlInt(1, unix.F_DUPFD_CLOEXEC, 3)
	null, err := os.Open(os.DevNull)
	if err := errors.Join(inErr, outErr, err); err != nil {
		return pipes{}, err
	}
	defer null.Close()
	taken := pipes{os.NewFile(uintptr(in), "from core"), os.NewFile(uintptr(out), "to core")}
	return taken, errors.Join(unix.Dup2(int(null.Fd()), 0), unix.Dup2(2, 1))
}

// The program cannot even start without WebKit.
func ensureWebView(string) error { return nil }

func become(program string, args []string) error {
	return unix.Exec(program, append([]string{program}, args...), os.Environ())
}
