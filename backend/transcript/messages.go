// Package transcript turns a session's log into what a person reads and what a model is shown.
package transcript

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

// PeerPrefix opens a message from another conversation, whichever plugin delivered it.
const PeerPrefix = "[message from "

// systemPrompt is the source of DSH's standing instructions, which are no part of the conversation.
const systemPrompt = "@deepseek-ai/dsh-system-prompt"

// FromPeer reports whether another conversation sent the entry.
func FromPeer(entry dsh.Entry) bool {
	return entry.Kind == dsh.EntryContext && strings.HasPrefix(entry.Text, PeerPrefix)
}

// folder pairs calls with their results. It keeps only the calls that still run.
type folder struct {
	running map[string]Message
}

// fold returns the messages that an entry adds or changes.
func (f *folder) fold(entry dsh.Entry) []Message {
	message := Message{Seq: entry.Seq, Time: entry.Time}
	switch entry.Kind {
	case dsh.EntryUser:
		message.Kind, message.Text, message.PromptID = KindUser, entry.Text, entry.PromptID
	case dsh.EntryAssistant:
		if entry.Text == "" && entry.Reasoning == "" {
			return nil
		}
		message.Kind, message.Text, message.Reasoning = KindAnswer, entry.Text, entry.Reasoning
		message.Interrupted = entry.Failed
	case dsh.EntryContext:
		if entry.Source == systemPrompt {
			return nil
		}
		message.Source = entry.Source
		if FromPeer(entry) {
			message.Kind, message.Text = KindPeer, entry.Text
		} else {
			message.Kind, message.Body = KindContext, new(excerpt(entry))
		}
	case dsh.EntryRewrite:
		if shortensResult(entry) {
			return nil
		}
		message.Kind, message.Body = KindSummary, new(excerpt(entry))
	case dsh.EntryToolCall:
		message.Kind = KindTool
		message.Tool = &Tool{Name: toolName(entry.Call), Summary: toolSummary(entry.Call), State: ToolRunning, Input: excerpt(entry)}
		if f.running == nil {
			f.running = map[string]Message{}
		}
		f.running[entry.Call.ID] = message
	case dsh.EntryToolResult:
		message.Kind, message.Tool = KindTool, &Tool{}
		if call, ok := f.running[entry.Call.ID]; ok {
			message = call
			delete(f.running, entry.Call.ID)
		}
		state := ToolDone
		if entry.Failed {
			state = ToolFailed
		}
		message = settled(message, state, new(excerpt(entry)))
	case dsh.EntryTurnEnd:
		message.Kind, message.End = KindEnd, &entry.End
		return append(f.abandon(), message)
	default:
		return nil
	}
	return []Message{message}
}

func (f *folder) abandon() []Message {
	lost := slices.SortedFunc(maps.Values(f.running), func(a, b Message) int { return bySeq(a, b.Seq) })
	for i, call := range lost {
		lost[i] = settled(call, ToolLost, nil)
	}
	clear(f.running)
	return lost
}

func (f *folder) page(page dsh.Page) Page {
	shown := Page{Messages: []Message{}, Before: page.First, HasMore: page.HasMore}
	entries := page.Entries
	// Results that open a page are left to the page before, which has their calls.
	if start := slices.IndexFunc(entries, isMessage); page.HasMore && start > 0 {
		entries, shown.Before = entries[start:], entries[start].Seq
	}
	for _, entry := range entries {
		shown.Messages = put(shown.Messages, f.fold(entry))
	}
	return shown
}

// Older draws a page that is not the end of its log.
func Older(page dsh.Page) Page {
	var f folder
	shown := f.page(page)
	shown.Messages = put(shown.Messages, f.abandon())
	return shown
}

func settled(call Message, state ToolState, output *Excerpt) Message {
	tool := *call.Tool
	tool.State, tool.Output = state, output
	call.Tool = &tool
	return call
}

func put(messages, changed []Message) []Message {
	for _, message := range changed {
		if at, found := slices.BinarySearchFunc(messages, message.Seq, bySeq); found {
			messages[at] = message
		} else {
			messages = slices.Insert(messages, at, message)
		}
	}
	return messages
}

func bySeq(message Message, seq int64) int { return cmp.Compare(message.Seq, seq) }

func isMessage(entry dsh.Entry) bool {
	return entry.Kind == dsh.EntryUser || entry.Kind == dsh.EntryAssistant || entry.Kind == dsh.EntryContext
}

// shortensResult tells the pruning of one tool result from a summary.
func shortensResult(rewrite dsh.Entry) bool { return rewrite.Call.ID != "" }
