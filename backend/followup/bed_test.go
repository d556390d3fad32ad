package followup

import (
	"context"
	"crypto/rand"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/monitor"
	"github.com/pharos-desktop/pharos/backend/store"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/transcript"
)

// bed is a Pharos, as far as follow-ups need one, that can crash and start again.
type bed struct {
	stage
	*Service
	t       *testing.T
	file    string
	monitor *monitor.Monitor
	hostID  string
	// crash ends it with nothing more saved or sent, and stop then waits until it is gone.
	crash, stop func()
	// around wraps each call by which follow-ups change the host.
	around func(call string, do func() error) error
}

func newBed(t *testing.T, stage stage) *bed {
	b := &bed{stage: stage, t: t, file: filepath.Join(t.TempDir(), "pharos.db")}
	b.start()
	t.Cleanup(func() { b.stop() })
	return b
}

func (b *bed) start() {
	b.around = func(_ string, do func() error) error { return do() }
	ctx, cancel := context.WithCancel(context.Background())
	db := testbed.Must(store.Open(b.file))(b.t)
	watcher := testbed.Must(monitor.Start(ctx, db))(b.t)
	service := testbed.Must(Open(ctx, db, intercepted{watcher, b}))(b.t)
	b.monitor, b.Service = watcher, service
	b.crash = sync.OnceFunc(func() {
		_ = db.Close()
		cancel()
	})
	b.stop = func() {
		b.crash()
		service.Wait()
		watcher.Wait()
	}
	watcher.Connect(b.address(), b.connect)
	b.awaitHost(attention.HostConnected)
}

func (b *bed) awaitHost(state attention.HostState) {
	testbed.Eventually(b.t, "the host to be "+string(state), func() bool {
		hosts := b.monitor.Board().Hosts
		if len(hosts) == 0 || hosts[0].State != state {
			return false
		}
		b.hostID = hosts[0].ID
		return true
	})
}

func (b *bed) reopen() {
	b.stop()
	b.start()
}

// unique keeps the tests that share a DSH from matching each other's text.
func unique(s string) string { return s + " " + rand.Text()[:8] }

func (b *bed) ref(session string) dsh.Ref { return dsh.Ref{Host: b.hostID, Session: session} }

func (b *bed) host() dsh.Host { return testbed.Must(b.monitor.Host(b.ref("")))(b.t) }

func (b *bed) log(session string) dsh.Page {
	return testbed.Must(b.host().History(b.t.Context(), session, dsh.Newest, 200))(b.t)
}

func (b *bed) session(id string) attention.Session {
	session, _ := b.monitor.Session(b.ref(id))
	return session
}

// turn plays a whole turn, and returns what following up on its answer starts from.
func (b *bed) turn(session, prompt, answer string) Start {
	b.on(prompt, reply{text: answer})
	b.prompt(session, prompt)
	start := Start{Ref: b.ref(session), Opening: answer}
	testbed.Eventually(b.t, "the end of a turn", func() bool {
		entries := b.log(session).Entries
		at := slices.IndexFunc(entries, func(entry dsh.Entry) bool { return entry.Kind == dsh.EntryAssistant && entry.Text == answer })
		if at < 0 {
			return false
		}
		for _, entry := range entries[at:] {
			if entry.Kind == dsh.EntryTurnEnd {
				start.Anchor, start.TurnEnd = transcript.Anchor{Seq: entries[at].Seq}, entry.Seq
				break
			}
		}
		return start.TurnEnd > 0 && slices.ContainsFunc(b.monitor.Board().Rows, func(row *attention.Row) bool { return row.Ref == start.Ref })
	})
	return start
}

// streaming opens a turn and leaves its answer unfinished until the test ends or release is called.
func (b *bed) streaming(session, prompt string, r reply) (start Start, release func()) {
	r.hold = make(chan struct{})
	release = sync.OnceFunc(func() { close(r.hold) })
	b.t.Cleanup(release)
	b.on(prompt, r)
	b.prompt(session, prompt)
	testbed.Eventually(b.t, "the answer to stream", func() bool {
		now := testbed.Must(b.look(b.t.Context(), b.ref(session)))(b.t)
		start = Start{Ref: b.ref(session), Next: now.Page.Last + 1, Streaming: now.Append.Text, Opening: now.Append.Text}
		start.Anchor.Seq = start.Next
		return start.Streaming == r.text && b.session(session).Running
	})
	// A snapshot quotes this prompt, which must not hold the child's answer too.
	b.on(prompt, reply{text: "OK."})
	return start, release
}

func (b *bed) begin(start Start) string { return testbed.Must(b.Begin(b.t.Context(), start))(b.t) }

func (b *bed) await(id, what string, holds func(Window) bool) (window Window) {
	b.t.Helper()
	testbed.Eventually(b.t, what, func() bool {
		window = testbed.Must(b.Window(id))(b.t)
		return holds(window)
	})
	return window
}

// resting says whether a follow-up's worker has finished. Until then it may still call the host through around.
func (b *bed) resting(id string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.threads[id].nudges == nil
}

// answered waits until the question has its answer and the child is hidden, and returns the child.
func (b *bed) answered(id string) string {
	b.t.Helper()
	return b.await(id, "the answer", func(window Window) bool {
		thread := window.Thread
		if thread.Pending != nil && thread.Pending.Problem != nil {
			b.t.Fatalf("the question failed: %v", thread.Pending.Problem)
		}
		return b.resting(id) && thread.First != nil && thread.Pending == nil && !thread.Running && b.session(thread.Child).Archived
	}).Thread.Child
}

// ask sends a question, and returns all that the model was given with it.
func (b *bed) ask(id, question string) string {
	b.t.Helper()
	testbed.Check(b.t, b.Send(id, question))
	b.answered(id)
	return b.askedOnce(question)
}

func (b *bed) askedOnce(question string) string {
	b.t.Helper()
	asked := b.asked(question)
	if len(asked) != 1 {
		b.t.Fatalf("the model was asked %q %d times", question, len(asked))
	}
	return asked[0]
}

// showing lists the sessions in a parent's directory that DSH's sidebar shows.
func (b *bed) showing(parent string) (ids []string) {
	directory := b.session(parent).Directory
	for _, session := range b.monitor.Sessions() {
		if session.Directory == directory && !session.Archived && !session.Blank {
			ids = append(ids, session.Ref.Session)
		}
	}
	return ids
}

func holds(t *testing.T, given string, wanted []string, unwanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !strings.Contains(given, text) {
			t.Errorf("the model was not given %q", text)
		}
	}
	for _, text := range unwanted {
		if strings.Contains(given, text) {
			t.Errorf("the model was given %q", text)
		}
	}
}

type intercepted struct {
	*monitor.Monitor
	bed *bed
}

func (i intercepted) Host(ref dsh.Ref) (dsh.Host, error) {
	host, err := i.Monitor.Host(ref)
	if err != nil {
		return nil, err
	}
	return interceptedHost{host, i.bed}, nil
}

type interceptedHost struct {
	dsh.Host
	bed *bed
}

func (h interceptedHost) value(call string, do func() (string, error)) (string, error) {
	var result string
	if err := h.bed.around(call, func() (err error) {
		result, err = do()
		return err
	}); err != nil {
		return "", err
	}
	return result, nil
}

func (h interceptedHost) Fork(ctx context.Context, session string, turnEnd int64) (string, error) {
	return h.value("make", func() (string, error) { return h.Host.Fork(ctx, session, turnEnd) })
}

func (h interceptedHost) Create(ctx context.Context, session dsh.NewSession) (string, error) {
	return h.value("make", func() (string, error) { return h.Host.Create(ctx, session) })
}

func (h interceptedHost) Rename(ctx context.Context, session, title string) (string, error) {
	return h.value("rename", func() (string, error) { return h.Host.Rename(ctx, session, title) })
}

func (h interceptedHost) Command(ctx context.Context, session, line string) (string, error) {
	return h.value("command", func() (string, error) { return h.Host.Command(ctx, session, line) })
}

func (h interceptedHost) Prompt(ctx context.Context, session string, prompt dsh.Prompt) error {
	return h.bed.around("prompt", func() error { return h.Host.Prompt(ctx, session, prompt) })
}

func (h interceptedHost) Archive(ctx context.Context, session string) error {
	return h.bed.around("archive", func() error { return h.Host.Archive(ctx, session) })
}

func (h interceptedHost) Unarchive(ctx context.Context, session string) error {
	return h.bed.around("unarchive", func() error { return h.Host.Unarchive(ctx, session) })
}
