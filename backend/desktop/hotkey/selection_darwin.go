package hotkey

import (
	"context"
	"os/exec"
)

func readSelection(ctx context.Context) (string, error) {
	program := exec.CommandContext(ctx, "/usr/bin/pbpaste", "-Prefer", "txt")
	// An app started from the Finder has no locale, and pbpaste would then write Mac Roman.
	program.Env = []string{"LANG=en_US.UTF-8"}
	pasted, err := paste(ctx, program)
	if err != nil {
		return "", errUnread
	}
	return pasted, nil
}
