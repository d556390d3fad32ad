package api

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/monitor"
	"github.com/pharos-desktop/pharos/backend/problem"
)

const (
	actionTimeout  = 30 * time.Second
	bookmarkLength = 2000
)

var (
	errLongBookmark = problem.New("bookmark.too-long", "A bookmark can have up to %d characters. Shorten it.", bookmarkLength)
	errPastSnooze   = problem.New("snooze.past", "That time has passed. Choose a later one.")
	errNoTitle      = problem.New("title.empty", "The title is empty. Type a name for the session.")
)

// ServeSessions adds what only a person may do to requests and sessions.
func ServeSessions(server *rpc.Server, m *monitor.Monitor) {
	personAction(server, "request.answer", func(ctx context.Context, p AnswerParams) error {
		return m.Answer(ctx, p.Key, p.Answer)
	})
	personAction(server, "session.send", func(ctx context.Context, p SendParams) error {
		return m.Send(ctx, p.Ref, dsh.Prompt{ID: cmp.Or(p.ID, uuid.NewString()), Text: p.Text, Steer: p.Steer})
	})
	onHost := func(ref dsh.Ref, act func(dsh.Host) error) error {
		host, err := m.Host(ref)
		if err != nil {
			return err
		}
		return act(host)
	}
	personAction(server, "session.unqueue", func(ctx context.Context, p UnqueueParams) error {
		return onHost(p.Ref, func(host dsh.Host) error { return host.RemoveQueued(ctx, p.Ref.Session, p.Item) })
	})
	personAction(server, "session.cancel", func(ctx context.Context, ref dsh.Ref) error {
		return onHost(ref, func(host dsh.Host) error { return host.Cancel(ctx, ref.Session) })
	})
	personAction(server, "session.archive", func(ctx context.Context, ref dsh.Ref) error {
		return onHost(ref, func(host dsh.Host) error { return host.Archive(ctx, ref.Session) })
	})
	personAction(server, "session.unarchive", func(ctx context.Context, ref dsh.Ref) error {
		return onHost(ref, func(host dsh.Host) error { return host.Unarchive(ctx, ref.Session) })
	})
	personAction(server, "session.rename", func(ctx context.Context, p RenameParams) error {
		if strings.TrimSpace(p.Title) == "" {
			return errNoTitle
		}
		return onHost(p.Ref, func(host dsh.Host) error {
			_, err := host.Rename(ctx, p.Ref.Session, p.Title)
			return err
		})
	})
	rpc.Call(server, "session.start", rpc.Person, func(ctx context.Context, _ *rpc.Peer, p StartParams) (dsh.Ref, error) {
		ctx, cancel := context.WithTimeout(ctx, actionTimeout)
		defer cancel()
		ref := dsh.Ref{Host: p.Host}
		if err := monitor.CheckMessage(p.Text); err != nil {
			return ref, err
		}
		err := onHost(ref, func(host dsh.Host) (err error) {
			directory := strings.Trim(strings.TrimSpace(p.Directory), `"'`)
			if ref.Session, err = host.Create(ctx, dsh.NewSession{Workspace: p.Workspace, Directory: directory}); err != nil {
				return err
			}
			return host.Prompt(ctx, ref.Session, dsh.Prompt{ID: uuid.NewString(), Text: p.Text})
		})
		return ref, err
	})
	personAction(server, "session.mark", func(_ context.Context, p MarkParams) error { return mark(m, p) })
	personAction(server, "session.review", func(_ context.Context, ref dsh.Ref) error { return m.Review(ref) })
	personAction(server, "session.reviewAll", func(context.Context, rpc.None) error {
		var refs []dsh.Ref
		for _, row := range m.Board().Rows {
			if row.Unreviewed {
				refs = append(refs, row.Ref)
			}
		}
		return m.Review(refs...)
	})
	personAction(server, "session.focus", func(_ context.Context, ref dsh.Ref) error {
		m.SetFocus(ref)
		return nil
	})
}

// personAction adds a call that is carried through even if its window closes meanwhile.
func personAction[P any](server *rpc.Server, name string, act func(context.Context, P) error) {
	rpc.Action(server, name, rpc.Person, func(ctx context.Context, _ *rpc.Peer, params P) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), actionTimeout)
		defer cancel()
		return act(ctx, params)
	})
}

func mark(m *monitor.Monitor, p MarkParams) error {
	if p.Bookmark != nil && utf8.RuneCountInString(*p.Bookmark) > bookmarkLength {
		return errLongBookmark
	}
	if p.SnoozedUntil != nil && *p.SnoozedUntil != 0 && *p.SnoozedUntil <= time.Now().UnixMilli() {
		return errPastSnooze
	}
	return m.Mark(p.Ref, func(marks *attention.Marks) {
		marks.Pinned = *cmp.Or(p.Pinned, &marks.Pinned)
		marks.SnoozedUntil = *cmp.Or(p.SnoozedUntil, &marks.SnoozedUntil)
		marks.Bookmark = strings.TrimSpace(*cmp.Or(p.Bookmark, &marks.Bookmark))
	})
}
