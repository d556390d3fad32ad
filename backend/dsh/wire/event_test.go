package wire

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

const recordedLogs = "../../../../shared/protocol/recorded"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func equal(t testing.TB, got, want any, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func decode[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

// numbered gives events a seq each, from 0, and a time of 1000 more.
func numbered(events ...string) (records []Record) {
	for i, text := range events {
		event := decode[Event](text)
		event.Seq, event.Time = int64(i), int64(1000+i)
		records = append(records, Record{event})
	}
	return records
}

func recordedLines(t testing.TB, name string) []string {
	text := testbed.Must(os.ReadFile(filepath.Join(recordedLogs, name+".jsonl")))(t)
	return slices.Collect(strings.Lines(string(text)))[1:]
}

func TestRecordedLogs(t *testing.T) {
	const card = `tool-call minimal-bash-card bash {"command":"printf 'MINIMAL_BASH_CARD_OK\\n'"}`
	minimal := []string{
		"turn-start", "user Use the bash tool to run", "assistant", card,
		"tool-result minimal-bash-card MINIMAL_BASH_CARD_OK [Command finished with exit code",
		"assistant MINIMAL_PRESET_REQUEST_OK", "turn-end completed",
	}
	lighthouse := func(source string) []string {
		return []string{
			"turn-start", "user {{rpc:1}} Reply with the single word LIGHTHOUSE", "context " + source + " Current runtime context. This snapshot supersedes",
			"assistant LIGHTHOUSE The user wants me to reply", "turn-end completed",
		}
	}
	for name, want := range map[string][]string{
		"minimal-preset.session.v3":   minimal,
		"minimal-preset.session.v4":   minimal,
		"feedback-command.session.v3": lighthouse("@deepseek-ai/dsh-system-prompt"),
		"lifecycle-chrome.session.v4": lighthouse("runtime-context"),
		"auto-review-approval.session.v3": {
			"turn-start", "user Clean up the stale build log.",
			"assistant", `tool-call auto-review-asked-call mystery {"target":"old-build.log"}`,
			`tool-result failed auto-review-asked-call Error: the user rejected tool "mystery"`,
			"assistant", `tool-call auto-review-failed-call mystery {"target":"notes.txt"}`,
			`tool-result failed auto-review-failed-call Error: Auto review of tool "mystery"`, "turn-end completed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, entry := range Page(numbered(recordedLines(t, name)...), false).Entries {
				got = append(got, outline(entry))
			}
			equal(t, got, want)
		})
	}
}

func outline(e dsh.Entry) string {
	opening := func(text string) string {
		words := strings.Fields(text)
		return strings.Join(words[:min(len(words), 6)], " ")
	}
	parts := []string{
		string(e.Kind), map[bool]string{true: "failed"}[e.Failed], e.PromptID, e.Source, e.Call.ID, e.Call.Name, e.Call.Arguments,
		opening(e.Text), opening(e.Reasoning), string(e.End.Reason),
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func TestRecordedStreamsSpellTheirReplies(t *testing.T) {
	for _, record := range numbered(recordedLines(t, "lifecycle-chrome.session.v4")...) {
		if entry, _ := record.Event.Entry(); entry.Kind == dsh.EntryAssistant {
			stream := decode[struct{ Stream []Chunk }](string(record.Event.Data)).Stream
			equal(t, Draft(stream...), dsh.Draft{Text: entry.Text, Reasoning: entry.Reasoning})
			return
		}
	}
	t.Fatal("the log has no reply")
}

func TestEntries(t *testing.T) {
	const summary = `{"type":"user/message","data":{"content":[{"type":"text","text":"So far"}],"source":{"kind":"plugin:compact"}},`
	rewrite := dsh.Entry{Kind: dsh.EntryRewrite, Text: "So far", Source: "compact", Replaces: dsh.Span{First: 2, Last: 9}}
	for event, want := range map[string]dsh.Entry{
		summary + `"surfaceOp":{"op":"replace","start":2,"end":9}}`:        rewrite,
		summary + `"surfaceOp":{"op":"replace","startSeq":2,"endSeq":9}}`:  rewrite,
		`{"type":"turn/end","data":{"reason":{"kind":"forked"}}}`:          {Kind: dsh.EntryTurnEnd, End: dsh.TurnEnd{Reason: "forked"}},
		`{"type":"turn/end","data":{"reason":{"kind":"error","error":7}}}`: {Kind: dsh.EntryTurnEnd, End: dsh.TurnEnd{Reason: dsh.EndError}},
		`{"type":"tool/call","data":{"callId":"c","name":"bash","arguments":"{broken"}}`: {
			Kind: dsh.EntryToolCall, Call: dsh.Call{ID: "c", Name: "bash", Arguments: "{broken"},
		},
		`{"type":"tool/result","data":{"message":{"isError":true,"source":{"callId":"c"},"content":[{"type":"image"}]}}}`: {
			Kind: dsh.EntryToolResult, Failed: true, Call: dsh.Call{ID: "c"},
		},
		`{"type":"assistant/attempt","data":{"stream":[]}}`: {},
		`{"type":"user/message","data":"text"}`:             {},
		`{"type":"assistant/message"}`:                      {},
	} {
		got, ok := decode[Event](event).Entry()
		if equal(t, got, want); ok != (want.Kind != "") {
			t.Errorf("%s is an entry: %v", event, ok)
		}
	}
}

func chunk(text string) string {
	return fmt.Sprintf(`{"type":"assistant/chunk","data":{"chunk":{"type":"text-delta","text":%q}}}`, text)
}

const reply = `{"type":"assistant/message","data":{"message":{"content":[{"type":"text","text":"Done"}]}}}`

// transcript applies updates as dsh.Update says to.
type transcript struct {
	Entries []dsh.Entry
	Draft   dsh.Draft
}

func (s *transcript) apply(update dsh.Update) {
	if update.Page != nil {
		*s = transcript{Entries: update.Page.Entries}
	}
	if update.Entry != nil {
		s.Entries = append(s.Entries, *update.Entry)
	}
	if update.ClearDraft {
		s.Draft = dsh.Draft{}
	}
	s.Draft.Text += update.Append.Text
}

func TestFollowerAgreesWhereverItJoins(t *testing.T) {
	kinds := []string{chunk("a"), chunk("b"), reply, `{"type":"llm/retry"}`, `{"type":"turn/end"}`, `{"type":"session/title"}`}
	rapid.Check(t, func(rt *rapid.T) {
		log := numbered(rapid.SliceOf(rapid.SampledFrom(kinds)).Draw(rt, "log")...)
		snapshot := rapid.IntRange(0, len(log)).Draw(rt, "snapshot")
		listened := rapid.IntRange(0, snapshot).Draw(rt, "listened")
		var got, want transcript
		NewFollower(want.apply).Reset(log, false, -1)
		follower := NewFollower(got.apply)
		follower.Reset(log[:snapshot], false, -1)
		for _, record := range log[listened:] {
			for range 2 {
				if !follower.Event(record.Event) {
					rt.Fatalf("a gap at %d", record.Event.Seq)
				}
			}
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			rt.Fatal(diff)
		}
	})
}

func TestPackedRowsAreNoGap(t *testing.T) {
	var got transcript
	follower := NewFollower(got.apply)
	follower.Reset(numbered(`{"type":"turn/start"}`, `{"type":"chunkrow/text-chunks","data":{"texts":["a","b","c"]}}`), false, -1)
	next := decode[Event](chunk("d"))
	if next.Seq = 5; follower.Event(next) {
		t.Error("a missing event went unnoticed")
	}
	if next.Seq = 4; !follower.Event(next) {
		t.Error("the event after the row is taken for a gap")
	}
	equal(t, got.Draft.Text, "abcd")
}

func FuzzLogEvent(f *testing.F) {
	for _, name := range []string{"minimal-preset.session.v3", "lifecycle-chrome.session.v4"} {
		for _, line := range recordedLines(f, name) {
			f.Add(line)
		}
	}
	f.Add(chunk("a"))
	f.Add(`{"type":"chunkrow/text-chunks","data":{"texts":["a"]},"surfaceOp":{"start":1}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var event Event
		if json.Unmarshal([]byte(text), &event) != nil {
			return
		}
		event.Seq = 0
		if entry, ok := event.Entry(); ok != (entry.Kind != "") {
			t.Errorf("got %+v and %v", entry, ok)
		}
		var paged, live transcript
		NewFollower(paged.apply).Reset([]Record{{event}}, false, -1)
		follower := NewFollower(live.apply)
		follower.Reset(nil, false, -1)
		follower.Event(event)
		equal(t, live, paged)
		callsIn([]Record{{event}})
	})
}

func BenchmarkPage(b *testing.B) {
	for _, messages := range []int{20, 2000, 20000} {
		records := numbered(slices.Repeat([]string{chunk("Do"), chunk("ne"), reply}, messages)...)
		b.Run(fmt.Sprint(messages), func(b *testing.B) {
			for b.Loop() {
				Page(records, false)
			}
		})
	}
}
