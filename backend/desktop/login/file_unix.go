//go:build !windows

package login

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pharos-desktop/pharos/backend/paths"
)

func install(program string) error {
	if err := os.MkdirAll(filepath.Dir(entryPath()), 0o755); err != nil {
		return err
	}
	command := []string{program}
	if os.Getenv("PHAROS_HOME") != "" {
		command = []string{"/usr/bin/env", "PHAROS_HOME=" + paths.Data(), program}
	}
	return os.WriteFile(entryPath(), []byte(entry(program, command)), 0o644)
}

// installed accepts an entry that the desktop's own settings have edited, even to switch it off.
func installed(program string) bool {
	written, err := os.ReadFile(entryPath())
	return err == nil && strings.Contains(string(written), mention(program))
}

func remove() error {
	if err := os.Remove(entryPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
