// Package app is the window program. It shows one page, relays between the page and the core, and puts
// its window where the core says. It holds no logic of its own.
package app

import (
	"errors"
	"fmt"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"

	"github.com/pharos-desktop/pharos/backend/desktop/window/shell"
)

var errNoWebView = errors.New("the WebView2 runtime is not installed")

// current is this process's window, for the system's callbacks.
var current *App

// Main runs `pharos-window KIND [ID]`. With no kind it starts Pharos.
func Main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pharos-window:", err)
		if errors.Is(err, errNoWebView) {
			os.Exit(shell.ExitUnable)
		}
		os.Exit(1)
	}
}

func run(args []string) error {
	if generatingBindings {
		return wails.Run(&options.App{Bind: []any{&App{}}})
	}
	if len(args) == 0 {
		return startCore(args)
	}
	if _, known := shell.Kinds[args[0]]; !known {
		return startCore(args)
	}
	// Only the core's pipes can make a window useful, so there is nothing else to connect to.
	if input, err := os.Stdin.Stat(); err != nil || input.Mode()&os.ModeCharDevice != 0 {
		return fmt.Errorf("windows are started by Pharos itself. Run `pharos open workbench`")
	}
	pipes, err := takePipes()
	if err != nil {
		return err
	}
	// This comes before the hello, after which the core would not wait for a person.
	if err := ensureWebView(args[0]); err != nil {
		return err
	}
	current = newApp(args[0], pipes)
	if err := prepare(current); err != nil {
		return err
	}
	return wails.Run(current.options())
}
