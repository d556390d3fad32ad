package link

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pharos-desktop/pharos/backend/attention"
)

func fill(j *journal, count int, body string) {
	for range count {
		serial := j.nextSerial()
		j.put(message{
			pair: pair{ref("lead"), ref(fmt.Sprint(serial % 12))}, ID: fmt.Sprint(serial), Serial: serial, Fate: FateDelivered,
			FromHandle: "amber-otter", Text: fmt.Sprintf("Ticket #%d: %s", serial, body),
		})
		j.forget(j.excess())
	}
}

func TestTheLogIsBoundedAndKeepsWhatIsHeld(t *testing.T) {
	for name, test := range map[string]struct{ count, size, kept int }{
		"by count": {keptMessages + 500, 10, keptMessages},
		"by size":  {300, maxText - 20, keptBytes / maxText},
	} {
		j := &newLedger().log
		j.put(message{ID: "held", Serial: j.nextSerial(), Fate: FateHeld, Text: "old"})
		fill(j, test.count, strings.Repeat("x", test.size))
		if _, found := j.find("held"); !found || len(j.entries) != test.kept+1 || len(j.byID) != len(j.entries) {
			t.Errorf("%s: %d entries, %d ids, held found: %v", name, len(j.entries), len(j.byID), found)
		}
	}
}

func TestSearch(t *testing.T) {
	j := &newLedger().log
	fill(j, 120, "Überprüfung 完成")
	for query, want := range map[string]int{"": 120, " ÜBERPRÜFUNG  otter": 120, "完成 #11": 11, "#7: missing": 0} {
		if _, total, _ := j.search(Query{Text: query}); total != want {
			t.Errorf("%q matches %d, want %d", query, total, want)
		}
	}
	if _, total, _ := j.search(Query{Session: new(ref("3"))}); total != 10 {
		t.Errorf("one peer has %d messages, want 10", total)
	}
	next := int64(120)
	for query, more := (Query{}), true; more; query.Before = next + 1 {
		var page []message
		page, _, more = j.search(query)
		for _, m := range page {
			if m.Serial != next {
				t.Fatalf("paging gave %d, want %d", m.Serial, next)
			}
			next--
		}
	}
	if next != 0 {
		t.Errorf("paging stopped before %d", next)
	}
}

// linkAll links each session to the one that partner names.
func linkAll(count int, partner func(int) int) (*ledger, roster) {
	l, sessions := newLedger(), make(roster, count)
	for i := range sessions {
		sessions[i] = attention.Session{Ref: ref(fmt.Sprint(i)), Record: attention.Record{Handle: fmt.Sprint(i)}}
		if other := partner(i); other != i {
			l.apply(change{ties: []tie{{pair: pair{ref(fmt.Sprint(i)), ref(fmt.Sprint(other))}, Name: "peer"}}})
		}
	}
	return l, sessions
}

func TestNodesNeverOverlap(t *testing.T) {
	for count := 2; count <= 30; count++ {
		for shape, partner := range map[string]func(int) int{
			"star": func(int) int { return 0 }, "ring": func(i int) int { return (i + 1) % count },
		} {
			l, sessions := linkAll(count, partner)
			members, teams := l.draw(sessions, nil)
			team := teams[0]
			if len(teams) != 1 || len(team.Nodes)+team.More != count || len(team.Edges) < len(team.Nodes)-1 {
				t.Fatalf("a %s of %d: %+v", shape, count, teams)
			}
			if hub := team.Nodes[0]; hub.Hub != (shape == "star" && count > 3) || hub.Hub && members[hub.Member].Party.Handle != "0" {
				t.Errorf("a %s of %d starts with %+v", shape, count, hub)
			}
			// The page makes a node at most a third as wide as the span of X.
			for i, a := range team.Nodes {
				for _, b := range team.Nodes[:i] {
					if math.Abs(a.X-b.X) < 1.0/3 && math.Abs(a.Y-b.Y)*(team.Rows-1) < 1 {
						t.Errorf("a %s of %d: %+v overlaps %+v", shape, count, a, b)
					}
				}
			}
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			j := &newLedger().log
			fill(j, count, strings.Repeat("The migration is done and its tests pass. ", 12))
			j.search(Query{Text: "folded once"})
			for b.Loop() {
				j.search(Query{Text: "tests rollback"})
			}
		})
	}
}

func BenchmarkAdmit(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			o := newOffice()
			fill(&o.log, count, "Done.")
			for b.Loop() {
				m := message{pair: pair{ref("a"), ref("b")}, Kind: KindMessage, Modes: Modes{o.mode("a"), o.mode("b")}}
				o.repeats(&m)
				_, _ = o.admit(&m, o.limits, 1)
				o.log.excess()
			}
		})
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, count := range []int{130, 1300} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			l, sessions := linkAll(count, func(i int) int { return i - i%13 })
			for b.Loop() {
				l.draw(sessions, nil)
			}
		})
	}
}
