package aside

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/store"
	"github.com/pharos-desktop/pharos/backend/text"
)

const (
	// keptThreads bounds the archive. The threads view says so.
	keptThreads = 1000
	// keptSnapshots is how many archived threads keep theirs. An older one takes a new snapshot when resumed.
	keptSnapshots = 50
)

// Lists yields the side questions that match, newest first, and again after every change.
func (s *Service) Lists(ctx context.Context, query Query) iter.Seq[[]Summary] {
	return func(yield func([]Summary) bool) {
		for range s.changed.All(ctx) {
			if !yield(s.List(query)) {
				return
			}
		}
	}
}

// List returns the side questions that match, newest first. Every word of the text must be somewhere in one.
func (s *Service) List(query Query) []Summary {
	s.mu.Lock()
	all := s.newestFirst()
	s.mu.Unlock()
	words := text.Search(query.Text)
	found := []Summary{}
	for _, summary := range all {
		if summary.State == "" || query.Recent && summary.Archived || query.Parent != nil && *query.Parent != summary.Parent {
			continue
		}
		if len(words) == 0 || s.holds(summary, words) {
			found = append(found, summary)
		}
	}
	return found
}

func (s *Service) holds(summary Summary, words text.Words) bool {
	// One that cannot be read is still found by its summary.
	stored, _, _ := s.bodies.Get(summary.ID)
	parts := []string{summary.ID, summary.ParentTitle, summary.Title, stored.Quote}
	for _, turn := range stored.Turns {
		parts = append(parts, turn.Question, turn.Answer)
	}
	return words.Among(parts...)
}

func (s *Service) newestFirst() []Summary {
	return slices.SortedFunc(maps.Values(s.summaries), func(a, b Summary) int {
		return cmp.Or(cmp.Compare(b.UpdatedAt, a.UpdatedAt), strings.Compare(a.ID, b.ID))
	})
}

// keepTidy sleeps until the next deadline or change. With nothing recent it has no timer.
func (s *Service) keepTidy() {
	for {
		_, changed := s.changed.Next()
		chosen, reconfigured := s.settings.Next()
		var due <-chan time.Time
		if wait := s.tidy(time.Duration(chosen.Aside.RecentMinutes)*time.Minute, chosen.Aside.RecentPerSession); wait > 0 {
			due = time.After(wait)
		}
		select {
		case <-changed:
		case <-reconfigured:
		case <-due:
		case <-s.ctx.Done():
			return
		}
	}
}

// tidy archives what is too old or too many, and returns the time until the next deadline, or 0.
func (s *Service) tidy(stay time.Duration, perParent int) (wait time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var archive []Summary
	var archived, forget []string
	recent := map[dsh.Ref]int{}
	for _, summary := range s.newestFirst() {
		left, asked := time.Until(time.UnixMilli(summary.UpdatedAt).Add(stay)), summary.State != ""
		switch {
		case summary.State == StateRunning, !asked && s.watchers[summary.ID] > 0:
		case summary.Archived:
			archived = append(archived, summary.ID)
		case left > 0 && (!asked || recent[summary.Parent] < perParent):
			if asked {
				recent[summary.Parent]++
			}
			wait = min(cmp.Or(wait, left), left)
		case asked:
			summary.Archived = true
			archive, archived = append(archive, summary), append(archived, summary.ID)
		default:
			forget = append(forget, summary.ID)
		}
	}
	if archive == nil && forget == nil {
		return wait
	}
	unwatched := func(from int) []string {
		return slices.DeleteFunc(slices.Clone(archived[min(from, len(archived)):]), func(id string) bool { return s.watchers[id] > 0 })
	}
	forget = append(forget, unwatched(keptThreads)...)
	err := s.db.Update(func(tx *store.Tx) (err error) {
		for _, summary := range archive {
			err = errors.Join(err, s.summaryTable.In(tx).Put(summary.ID, summary))
		}
		for _, id := range unwatched(keptSnapshots) {
			err = errors.Join(err, s.snapshots.In(tx).Delete(id))
		}
		for _, id := range forget {
			err = errors.Join(err, s.forget(tx, id))
		}
		return err
	})
	if err != nil {
		slog.Error("archiving side questions", "error", err)
		return wait
	}
	for _, summary := range archive {
		s.summaries[summary.ID] = summary
	}
	for _, id := range forget {
		s.drop(id)
	}
	s.changed.Set(struct{}{})
	return wait
}
