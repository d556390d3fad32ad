package transcript

import (
	"bytes"
	"html"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// markdown reads what the pages do: CommonMark with tables and strikethrough, where HTML is only text.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Table, extension.Strikethrough),
)

// tag finds the renderer's own tags, since it escapes every bracket of the text. An image shows as its description.
var tag = regexp.MustCompile(`<img src="[^"]*" alt="([^"]*)"[^>]*>|<[^>]*>`)

// Plain is the text that Markdown shows once rendered.
func Plain(source string) string {
	var rendered bytes.Buffer
	// Convert fails only if its writer does.
	_ = markdown.Convert([]byte(source), &rendered)
	return html.UnescapeString(string(bytes.TrimSpace(tag.ReplaceAll(rendered.Bytes(), []byte("$1")))))
}

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	var kept []util.PrioritizedValue
	for _, candidate := range parsers {
		if candidate.Value != unwanted {
			kept = append(kept, candidate)
		}
	}
	return kept
}
