package monitor

import (
	"slices"
	"testing"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/store"
)

const season = 91 * 24 * time.Hour

// restartPruned runs as a start of Pharos does, and checks which sessions are left.
func (b *bed) restartPruned(refs map[string]dsh.Ref, forgotten ...string) {
	b.t.Helper()
	b.stop()
	db, err := store.Open(b.path)
	b.fails(err, nil)
	b.fails(Prune(db, "derived"), nil)
	for name, ref := range refs {
		if got := Forgotten(db, ref.Key()); got != slices.Contains(forgotten, name) {
			b.t.Errorf("%s is forgotten: %v", name, got)
		}
	}
	b.fails(db.Close(), nil)
	b.start()
}

func TestAHostThatIsLongGoneIsForgottenUnlessThePersonWroteAboutIt(t *testing.T) {
	run(t, func(b *bed, _ *memoryHost) {
		hosts, refs := map[string]*memoryHost{}, map[string]dsh.Ref{}
		for _, name := range []string{"daily", "gone", "briefed", "pinned", "bookmarked", "drafted", "asked"} {
			hosts[name] = newHost()
			hosts[name].turn(name, dsh.EndCompleted)
			b.connect(name, hosts[name])
			refs[name] = b.row(name).Ref
		}
		b.fails(b.Mark(refs["pinned"], func(m *attention.Marks) { m.Pinned = true }), nil)
		b.fails(b.Mark(refs["bookmarked"], func(m *attention.Marks) { m.Bookmark = "Mine" }), nil)
		b.fails(store.NewTable[string](b.tables.db, "derived").Put(refs["briefed"].Key(), "A model's"), nil)
		b.fails(store.NewTable[string](b.tables.db, "drafts").Put("message/"+refs["drafted"].Key(), "Mine"), nil)
		b.fails(store.NewTable[dsh.Ref](b.tables.db, "questions").Put("1", refs["asked"]), nil)

		b.restartPruned(refs)
		time.Sleep(season)
		// No host was seen meanwhile, so this may have been a holiday.
		b.restartPruned(refs)
		b.connect("daily", hosts["daily"])
		b.restartPruned(refs, "gone", "briefed")
		if left := ask(b.Monitor, func() int { return len(b.hosts) }); left != 5 {
			t.Errorf("%d hosts are left", left)
		}

		for _, name := range []string{"bookmarked", "drafted", "gone"} {
			b.connect("moved "+name, hosts[name])
		}
		b.shows("quiet: drafted idle, bookmarked idle, gone idle")
		if b.row("bookmarked").Bookmark != "Mine" || b.row("drafted").Ref != refs["drafted"] {
			t.Error("a host that returned lost what was written about it")
		}
	})
}

func TestADeletedSessionIsForgottenUnlessItIsMarked(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		refs := map[string]dsh.Ref{}
		b.connect("a", h)
		for _, id := range []string{"listed", "deleted", "bookmarked"} {
			h.turn(id, dsh.EndCompleted)
			rest()
			refs[id] = b.row(id).Ref
		}
		b.fails(b.Mark(refs["bookmarked"], func(m *attention.Marks) { m.Bookmark = "Mine" }), nil)
		h.locked(func() { h.rows = map[string]dsh.Session{"listed": h.rows["listed"]} })
		b.connect("a", h)
		b.restartPruned(refs)
		time.Sleep(season)
		b.connect("a", h)
		b.restartPruned(refs, "deleted")
	})
}
