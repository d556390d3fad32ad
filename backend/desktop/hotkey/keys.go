package hotkey

import "fmt"

// key is a key as an X11 keysym, a Windows virtual-key code and a macOS virtual key code.
type key struct {
	// names has the usual spelling first.
	names               []string
	x11, windows, macOS uint16
	// function keys type nothing, so they need no modifier.
	function bool
}

var keys = func() []key {
	var all []key
	add := func(x11, windows, macOS uint16, names ...string) {
		all = append(all, key{names: names, x11: x11, windows: windows, macOS: macOS})
	}
	for i, macOS := range []uint16{0, 11, 8, 2, 14, 3, 5, 4, 34, 38, 40, 37, 46, 45, 31, 35, 12, 15, 1, 17, 32, 9, 13, 7, 16, 6} {
		add('a'+uint16(i), 'A'+uint16(i), macOS, string('A'+rune(i)))
	}
	for i, macOS := range []uint16{29, 18, 19, 20, 21, 23, 22, 26, 28, 25} {
		add('0'+uint16(i), '0'+uint16(i), macOS, string('0'+rune(i)))
	}
	for i, macOS := range []uint16{122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90} {
		add(0xffbe+uint16(i), 0x70+uint16(i), macOS, fmt.Sprintf("F%d", i+1))
		all[len(all)-1].function = true
	}
	add(' ', 0x20, 49, "Space", "Spacebar")
	add(0xff0d, 0x0d, 36, "Enter", "Return")
	add(0xff09, 0x09, 48, "Tab")
	add(0xff1b, 0x1b, 53, "Escape", "Esc")
	add(0xff08, 0x08, 51, "Backspace")
	add(0xffff, 0x2e, 117, "Delete", "Del")
	add(0xff63, 0x2d, 114, "Insert", "Ins")
	add(0xff50, 0x24, 115, "Home")
	add(0xff57, 0x23, 119, "End")
	add(0xff55, 0x21, 116, "PageUp", "Page_Up", "PgUp")
	add(0xff56, 0x22, 121, "PageDown", "Page_Down", "PgDn")
	add(0xff51, 0x25, 123, "Left", "ArrowLeft", "←")
	add(0xff52, 0x26, 126, "Up", "ArrowUp", "↑")
	add(0xff53, 0x27, 124, "Right", "ArrowRight", "→")
	add(0xff54, 0x28, 125, "Down", "ArrowDown", "↓")
	add(';', 0xba, 41, ";", "Semicolon")
	add('=', 0xbb, 24, "=", "Equal")
	add(',', 0xbc, 43, ",", "Comma")
	add('-', 0xbd, 27, "-", "Minus")
	add('.', 0xbe, 47, ".", "Period")
	add('/', 0xbf, 44, "/", "Slash")
	add('`', 0xc0, 50, "`", "Backquote", "Grave")
	add('[', 0xdb, 33, "[", "BracketLeft")
	add('\\', 0xdc, 42, `\`, "Backslash")
	add(']', 0xdd, 30, "]", "BracketRight")
	add('\'', 0xde, 39, "'", "Quote", "Apostrophe")
	return all
}()
