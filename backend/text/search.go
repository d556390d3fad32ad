package text

import (
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// Fold prepares texts for a search. It ignores case, and the full-width forms that a Chinese input method types.
func Fold(texts ...string) string {
	return strings.ToLower(width.Fold.String(strings.Join(texts, "\n")))
}

// Words is what a person typed into a search.
type Words []string

// Search splits a query into its words.
func Search(query string) Words { return strings.Fields(Fold(query)) }

// In reports whether every word occurs in a text that came from Fold.
func (w Words) In(folded string) bool {
	return !slices.ContainsFunc(w, func(word string) bool { return !strings.Contains(folded, word) })
}

// Among is In for texts that are searched only once.
func (w Words) Among(texts ...string) bool { return len(w) == 0 || w.In(Fold(texts...)) }
