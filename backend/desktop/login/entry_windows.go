package login

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

// The uninstaller removes the same value.
const (
	runKey    = `Software\Microsoft\Windows\CurrentVersion\Run`
	valueName = "Pharos"
)

// command prefers pharos-window.exe, which starts the core without a console window.
func command(program string) string {
	quiet := filepath.Join(filepath.Dir(program), "pharos-window.exe")
	if _, err := os.Stat(quiet); err == nil {
		program = quiet
	}
	return `"` + program + `"`
}

func withKey(use func(registry.Key) error) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return use(key)
}

func install(program string) error {
	return withKey(func(key registry.Key) error { return key.SetStringValue(valueName, command(program)) })
}

func installed(program string) bool {
	var written string
	err := withKey(func(key registry.Key) (err error) {
		written, _, err = key.GetStringValue(valueName)
		return err
	})
	return err == nil && written == command(program)
}

func remove() error {
	if err := withKey(func(key registry.Key) error { return key.DeleteValue(valueName) }); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
