package transcript

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Selection is text that a person selected or copied somewhere. It is compared without its white space,
// because browsers and terminals each break lines, cells and paragraphs in their own way.
type Selection struct{ readings []reading }

type reading struct{ text, ink string }

// DSH's page puts a selectable banner above each code block: the language, if any, and a copy button.
var (
	labelledBanner = regexp.MustCompile(`(?m)^[\w+#.-]{1,20}\s*(Copy|复制)\r?$`)
	bareBanner     = regexp.MustCompile(`(?m)^(Copy|复制)\r?$`)
)

// Select prepares a selection. Besides rendered text it takes Markdown, which is what copy buttons give.
func Select(text string) Selection {
	var selection Selection
	seen := map[string]bool{"": true}
	for _, candidate := range []string{text, bareBanner.ReplaceAllString(text, ""), labelledBanner.ReplaceAllString(text, ""), Plain(text)} {
		if ink := ink(candidate); !seen[ink] {
			seen[ink] = true
			selection.readings = append(selection.readings, reading{strings.TrimSpace(candidate), ink})
		}
	}
	return selection
}

// In finds the first place in an answer's Markdown that shows the selection.
func (s Selection) In(seq int64, answer string) (Anchor, bool) {
	shown := ink(Plain(answer))
	for _, reading := range s.readings {
		if at := strings.Index(shown, reading.ink); at >= 0 {
			return Anchor{Seq: seq, Text: reading.text, Offset: utf8.RuneCountInString(shown[:at])}, true
		}
	}
	return Anchor{}, false
}

func ink(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
}
