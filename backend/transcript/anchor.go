package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Ink is text without its white space. Selections are compared as ink, because browsers and terminals
// each break lines, cells and paragraphs in their own way.
type Ink string

// InkOf drops the white space of s.
func InkOf(s string) Ink {
	return Ink(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s))
}

// Find returns the Anchor.Offset of the first place that holds the selection.
func (ink Ink) Find(selection Ink) (offset int, found bool) {
	at := strings.Index(string(ink), string(selection))
	if at < 0 || selection == "" {
		return 0, false
	}
	return utf8.RuneCountInString(string(ink[:at])), true
}
