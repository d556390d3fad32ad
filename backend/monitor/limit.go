package monitor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
)

// maxSessions is how many resting conversations of one host are taken in when it connects.
const maxSessions = 20_000

var errTooMany = problem.New("host.too-many-sessions",
	"This DSH has more than 20,000 sessions, so the oldest are left out until they work or ask. Archive some in DSH.")

// surplus names the oldest conversations beyond the limit. One that runs or that the person marked is never among them.
func (h *host) surplus(rows map[string]dsh.Session) map[string]bool {
	if len(rows) <= maxSessions {
		return nil
	}
	var resting []dsh.Session
	for id, row := range rows {
		s := h.sessions[id]
		marked := s != nil && (s.Pinned || s.Bookmark != "" || s.SnoozedUntil != 0)
		if !marked && !row.Running && !row.Archived && !row.Subagent && !row.Blank {
			resting = append(resting, row)
		}
	}
	slices.SortFunc(resting, func(a, b dsh.Session) int {
		return cmp.Or(cmp.Compare(b.PromptedAt, a.PromptedAt), strings.Compare(a.ID, b.ID))
	})
	surplus := map[string]bool{}
	for _, row := range resting[min(len(resting), maxSessions):] {
		surplus[row.ID] = true
	}
	return surplus
}
