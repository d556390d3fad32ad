package followup

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/text"
	"github.com/pharos-desktop/pharos/backend/transcript"
)

const (
	openingLimit = 400
	// toolLimit keeps one long call or result from crowding the rest out of a snapshot.
	toolLimit = 6_000
	// keptBlank is how many follow-ups in which nothing was written stay in memory.
	keptBlank = 32
)

// Begin makes a follow-up on an answer and returns its id. Nothing changes on the host until the first send.
func (s *Service) Begin(ctx context.Context, start Start) (string, error) {
	if utf8.RuneCountInString(start.Anchor.Text) > MaxQuote {
		return "", ErrLongQuote
	}
	if _, known := s.sessions.Session(start.Ref); !known {
		return "", dsh.ErrNotFound
	}
	snapshot, err := s.freeze(ctx, start)
	if err != nil {
		return "", err
	}
	begun := record{TurnEnd: start.TurnEnd, Snapshot: snapshot}
	begun.Parent, begun.Anchor = start.Ref, &start.Anchor
	begun.Quote = cmp.Or(start.Anchor.Text, text.Line(start.Opening, openingLimit))
	return s.add(&thread{record: begun})
}

// freeze returns what was visible of an open turn, or nil for a finished one.
func (s *Service) freeze(ctx context.Context, start Start) (*transcript.Snapshot, error) {
	if start.TurnEnd > 0 {
		return nil, nil
	}
	host, err := s.sessions.Host(start.Ref)
	if err != nil {
		return nil, err
	}
	page, err := transcript.Gather(ctx, host, start.Ref.Session, start.Next, 4*MaxSnapshot)
	if err != nil {
		return nil, err
	}
	// DSH gives the child context of its own.
	visible := slices.DeleteFunc(transcript.ModelView(page.Entries), func(entry dsh.Entry) bool {
		return entry.Kind == dsh.EntryContext && !transcript.FromPeer(entry)
	})
	for i, entry := range visible {
		visible[i] = transcript.CutTool(entry, toolLimit)
	}
	visible = append(visible, dsh.Entry{Kind: dsh.EntryAssistant, Text: start.Streaming, Failed: true})
	return new(transcript.Freeze(visible, MaxSnapshot)), nil
}

func (s *Service) add(added *thread) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var blank []*thread
	for _, t := range s.threads {
		if !t.sent() && t.TurnEnd > 0 && t.TurnEnd == added.TurnEnd && t.Parent == added.Parent &&
			t.Anchor != nil && *t.Anchor == *added.Anchor {
			return t.ID, nil
		}
		if t.blank() {
			blank = append(blank, t)
		}
	}
	if len(s.threads)-len(blank) >= MaxThreads {
		return "", ErrFull
	}
	if len(blank) >= keptBlank {
		oldest := slices.MinFunc(blank, func(a, b *thread) int { return cmp.Compare(a.UpdatedAt, b.UpdatedAt) })
		delete(s.threads, oldest.ID)
	}
	added.ID, added.UpdatedAt = uuid.NewString(), time.Now().UnixMilli()
	s.threads[added.ID] = added
	s.changed.Set(struct{}{})
	return added.ID, nil
}
