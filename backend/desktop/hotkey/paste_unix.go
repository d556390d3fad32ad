//go:build !windows

package hotkey

import (
	"io"
	"os/exec"
)

// paste returns what a clipboard program prints, up to just past the limit. Such a program fails if there is no text.
func paste(program *exec.Cmd) (string, error) {
	output, err := program.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := program.Start(); err != nil {
		return "", err
	}
	pasted, err := io.ReadAll(io.LimitReader(output, MaxSelection+1))
	output.Close()
	_ = program.Wait()
	return string(pasted), err
}
