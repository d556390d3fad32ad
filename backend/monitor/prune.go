package monitor

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/store"
)

// recordsKept is how long Pharos remembers a session that its host no longer lists, and a host that is not seen.
const recordsKept = int64(90 * 24 * time.Hour / time.Millisecond)

// marked sessions are never forgotten.
func marked(marks attention.Marks) bool { return marks.Pinned || marks.Bookmark != "" }

// Prune forgets the hosts that have long been away, with their sessions. Call it before Start.
//
// A forgotten host would return under a new id and lose whatever names the old one. So it stays if it has a marked
// session, or if any table mentions it, other than the derived ones, which hold nothing of the person's.
func Prune(db *store.Store, derived ...string) error {
	t := newTables(db)
	seenAt, newest := map[string]int64{}, int64(0)
	err := t.hosts.Each("", func(id string, record hostRecord) bool {
		seenAt[id], newest = record.SeenAt, max(newest, record.SeenAt)
		return true
	})
	// Counting back from the last host that was seen, a long holiday or a wrong clock ages nothing by itself.
	before := min(newest, now()) - recordsKept
	maps.DeleteFunc(seenAt, func(id string, at int64) bool { return at >= before || t.needed(id, derived) })
	if err != nil || len(seenAt) == 0 {
		return err
	}
	gone := func(key string) bool {
		id, _, _ := strings.Cut(key, "/")
		_, found := seenAt[id]
		return found
	}
	return db.Update(func(tx *store.Tx) error {
		return errors.Join(t.hosts.In(tx).Prune(gone), t.sessions.In(tx).Prune(gone))
	})
}

// needed is true in any doubt.
func (t tables) needed(hostID string, derived []string) bool {
	needed, err := t.db.Mentions(hostID, append([]string{hostTable, sessionTable}, derived...)...)
	err = errors.Join(err, t.sessions.Each(hostID+"/", func(_ string, record sessionRecord) bool {
		needed = needed || marked(record.Marks)
		return !needed
	}))
	return needed || err != nil
}

// Forgotten reports whether the store has no record of the session with that Ref's key.
func Forgotten(db *store.Store, key string) bool {
	_, found, err := store.NewTable[json.RawMessage](db, sessionTable).Get(key)
	return !found && err == nil
}
