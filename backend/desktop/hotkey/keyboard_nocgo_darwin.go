//go:build !cgo

package hotkey

func openKeyboard(func()) keyboard { return noKeyboard{} }
