package followup

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
	"github.com/pharos-desktop/pharos/backend/transcript"
)

// A recent answer is among the newest messages of the most recently active sessions.
const (
	recentSessions = 20
	recentMessages = 30
	searchTime     = 15 * time.Second
	searchReaders  = 4
)

// Ask makes a follow-up on text selected anywhere, and returns its id at once. The search for the answer
// that holds the text goes on in the background, in the given session unless that is zero. It reads logs and
// compares here, so the text reaches no host.
func (s *Service) Ask(selected string, within dsh.Ref) (string, error) {
	asked := &thread{search: &Search{}}
	var refused *problem.Error
	if selected = strings.TrimSpace(selected); utf8.RuneCountInString(selected) > MaxQuote {
		selected, refused = "", ErrLongQuote
	}
	asked.Quote = selected
	id, err := s.add(asked)
	if err != nil {
		return "", err
	}
	s.tasks.Go(func() {
		ctx, cancel := context.WithTimeout(s.ctx, searchTime)
		defer cancel()
		matches, count := s.find(ctx, selected, within)
		done := Search{Done: true, Matches: count, Problem: refused}
		if count == 1 {
			for ref := range matches {
				within = ref
			}
		}
		s.mu.Lock()
		asked.matches = matches
		picked := asked.Parent
		s.mu.Unlock()
		// The person may have picked a session meanwhile. Picking it again adds the anchor.
		if _, matched := matches[picked]; matched {
			within = picked
		} else if picked.Session != "" {
			within = dsh.Ref{}
		}
		if within.Session != "" {
			done.Problem = cmp.Or(problem.From(s.Pick(s.ctx, id, within)), refused)
		}
		s.mu.Lock()
		asked.search = &done
		s.mu.Unlock()
		s.changed.Set(struct{}{})
	})
	return id, nil
}

// Pick gives a session to a follow-up that Ask made. Without a match there, it starts from the session's end.
func (s *Service) Pick(ctx context.Context, id string, ref dsh.Ref) error {
	var start Start
	var matched bool
	s.mu.Lock()
	if t := s.threads[id]; t != nil {
		start, matched = t.matches[ref]
	}
	s.mu.Unlock()
	if !matched {
		now, err := s.look(ctx, ref)
		if err != nil {
			return err
		}
		start = Start{Ref: ref, Next: now.Page.Last + 1, Streaming: now.Append.Text}
		finished, open := transcript.Split(now.Page.Entries)
		if len(finished) > 0 && !slices.ContainsFunc(open, func(entry dsh.Entry) bool { return entry.Kind == dsh.EntryTurnStart }) {
			start.TurnEnd = finished[len(finished)-1].Seq
		}
	}
	snapshot, err := s.freeze(ctx, start)
	if err != nil {
		return err
	}
	return s.edit(id, func(t *thread, next *record) error {
		if t.sent() || t.Attempt != nil || t.search == nil {
			return ErrStarted
		}
		next.Parent, next.TurnEnd, next.Snapshot, next.Anchor = ref, start.TurnEnd, snapshot, nil
		if matched {
			next.Anchor, next.Quote = &start.Anchor, start.Anchor.Text
		}
		return nil
	})
}

// find returns each session's newest answer that holds the text, and how many answers do in all.
func (s *Service) find(ctx context.Context, selected string, within dsh.Ref) (matches map[dsh.Ref]Start, count int) {
	if selected == "" {
		return nil, 0
	}
	selection, refs := transcript.Select(selected), []dsh.Ref{within}
	if within.Session == "" {
		refs = s.candidates(selection)
	}
	found := make([][]Start, len(refs))
	var readers errgroup.Group
	readers.SetLimit(searchReaders)
	for i, ref := range refs {
		readers.Go(func() error {
			now, err := s.look(ctx, ref)
			if err == nil {
				found[i] = places(ref, now, selection)
			}
			return err
		})
	}
	if err := readers.Wait(); err != nil {
		slog.Warn("could not search a session for the selection", "code", problem.From(err).Code)
	}
	matches = map[dsh.Ref]Start{}
	for _, starts := range found {
		if count += len(starts); len(starts) > 0 {
			matches[starts[0].Ref] = starts[0]
		}
	}
	return matches, count
}

// candidates are the recent sessions. If some were heard to say the text, then only those and the ones
// that may be saying it now.
func (s *Service) candidates(selection transcript.Selection) (refs []dsh.Ref) {
	rows, said := s.recentRows(), s.heard.holding(selection)
	if slices.ContainsFunc(rows, func(row *attention.Row) bool { return said[row.Ref] }) {
		rows = slices.DeleteFunc(rows, func(row *attention.Row) bool { return !said[row.Ref] && row.State != attention.StateRunning })
	}
	for i, row := range rows {
		if i < recentSessions || said[row.Ref] && len(refs) < 2*recentSessions {
			refs = append(refs, row.Ref)
		}
	}
	return refs
}

// places lists the answers that hold a selection, newest first.
func places(ref dsh.Ref, now dsh.Update, selection transcript.Selection) []Start {
	open := Start{Ref: ref, Next: now.Page.Last + 1, Streaming: now.Append.Text}
	entries := append(slices.Clip(now.Page.Entries), dsh.Entry{Kind: dsh.EntryAssistant, Seq: open.Next, Text: open.Streaming})
	var found []Start
	start := open
	for _, entry := range slices.Backward(entries) {
		switch entry.Kind {
		case dsh.EntryTurnEnd:
			start = Start{Ref: ref, TurnEnd: entry.Seq}
		case dsh.EntryAssistant:
			var holds bool
			if start.Anchor, holds = selection.In(entry.Seq, entry.Text); holds {
				found = append(found, start)
			}
		}
	}
	return found
}

// look returns a session's newest messages with the reply that still streams.
func (s *Service) look(ctx context.Context, ref dsh.Ref) (dsh.Update, error) {
	host, err := s.sessions.Host(ref)
	if err != nil {
		return dsh.Update{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var first dsh.Update
	seen := 0
	err = host.Follow(ctx, ref.Session, recentMessages, func(update dsh.Update) {
		// The draft comes with the page, or directly behind it.
		if seen++; seen == 1 {
			first = update
			cancel()
		} else if seen == 2 && update == (dsh.Update{Append: update.Append}) {
			first.Append.Text += update.Append.Text
		}
	})
	if first.Page == nil {
		return first, cmp.Or(err, error(dsh.ErrUnreachable))
	}
	return first, nil
}

// recentRows lists the sessions of connected hosts: those at work first, then the latest active.
func (s *Service) recentRows() []*attention.Row {
	rows := slices.DeleteFunc(slices.Clone(s.sessions.Board().Rows), func(row *attention.Row) bool { return row.Offline })
	now := time.Now().UnixMilli()
	active := func(row *attention.Row) int64 {
		if row.State == attention.StateRunning || len(row.Requests) > 0 {
			return now
		}
		return row.Since
	}
	slices.SortStableFunc(rows, func(a, b *attention.Row) int { return cmp.Compare(active(b), active(a)) })
	return rows
}
