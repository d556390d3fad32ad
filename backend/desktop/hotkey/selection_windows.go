package hotkey

import (
	"context"
	"errors"

	"github.com/atotto/clipboard"
	"golang.org/x/sys/windows"
)

func readSelection(context.Context) (string, error) {
	copied, err := clipboard.ReadAll()
	// A clipboard without text is reported as a failure with no error code.
	if err != nil && !errors.Is(err, windows.ERROR_SUCCESS) {
		return "", errUnread
	}
	return copied, nil
}
