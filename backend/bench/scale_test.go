package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/fake"
	"github.com/pharos-desktop/pharos/backend/testbed/rig"
	"github.com/pharos-desktop/pharos/backend/testbed/scenes"
)

// growth keeps the figures of the two largest sizes, which are ten times apart.
type growth map[string][]float64

func (g growth) add(r *report, measure, size string, figure float64, unit string) {
	g[measure] = append(g[measure], figure)
	r.plain(measure+", "+size+" (fake host)", figure, unit)
}

func (g growth) worst() (worst float64) {
	for _, figures := range g {
		worst = max(worst, figures[len(figures)-1]/figures[len(figures)-2])
	}
	return worst
}

// BenchmarkSessions uses the fake host, since the real one cannot be filled with 5,000 sessions in good time.
func BenchmarkSessions(b *testing.B) {
	r, s, grown := newReport(b), newScreen(b), growth{}
	for _, count := range []int{10, 500, 5000} {
		host, size := fake.New(b, fake.Newest), fmt.Sprint(count, " sessions")
		for i := range count {
			host.NewSession(fake.Options{Title: fmt.Sprintf("Task %d: %s", i, sentence(i, 4)), History: []string{"Go", sentence(i, 60)}, Dormant: true})
		}
		p := newSubject(s, rig.Options{Hosts: []string{host.Link()}})
		p.until("the sessions", listing(count))
		for cpu(p.PID(), time.Second) > 2 {
			continue
		}
		_, beacon := p.start(listing(count))
		grown.add(r, "Start → beacon and status", size, beacon, "ms")
		grown.add(r, "pharos status --json", size, p.command("status", "--json"), "ms")
		grown.add(r, "pharos show", size, p.command("show", "Task 7:"), "ms")
		grown.add(r, "Memory of the core", size, memory(p.PID()), "MiB")
		cold, _ := p.openWorkbench()
		grown.add(r, "Open the workbench", size, cold, "ms")
		if count == 5000 {
			r.within("Key press → filtered list painted, "+size+" (fake host)", p.filter(), 50, "ms")
		}
		p.Stop()
	}
	r.within("Ten times the sessions, worst growth", grown.worst(), 12, "×")
}

func (p subject) filter() float64 {
	area := listArea(p.workbench())
	p.Key("slash")
	time.Sleep(still)
	return median(12, func(run int) time.Duration {
		// Each of these changes the first rows.
		return p.painted(area, func() { p.chord([]xproto.Keysym{'q', backspace, 'x', '7', backspace, backspace}[run%6]) })
	})
}

// BenchmarkTranscripts uses the fake host, since the real one takes hours to write 20,000 messages.
func BenchmarkTranscripts(b *testing.B) {
	r, s, grown, host := newReport(b), newScreen(b), growth{}, fake.New(b, fake.Newest)
	lengths := []int{20, 2000, 20000}
	for _, length := range lengths {
		history := make([]string, length)
		for i := range history {
			history[i] = sentence(length+i, []int{10, 80}[i%2])
		}
		host.NewSession(fake.Options{Title: fmt.Sprint("log of ", length), History: history})
	}
	var huge strings.Builder
	for i := 0; huge.Len() < 1<<20; i++ {
		fmt.Fprintf(&huge, "## %s\n\n%s\n\n```go\nfunc step%d() {}\n```\n\n", sentence(i, 3), sentence(i, 90), i)
	}
	host.NewSession(fake.Options{Title: "huge", History: []string{"Go", huge.String()}})
	host.NewSession(fake.Options{Title: "other", History: []string{"Go", "Done."}})
	p := newSubject(s, rig.Options{Hosts: []string{host.Link()}})
	p.until("the sessions", listing(len(lengths)+2))

	area := transcriptArea(p.workbench())
	open := func(title string) float64 {
		return median(3, func(int) time.Duration {
			p.workbench("other")
			return p.painted(area, func() { p.run("open", "workbench", title) })
		})
	}
	for _, length := range lengths {
		size := fmt.Sprint(length, " messages")
		grown.add(r, "Select a session → transcript painted", size, open(fmt.Sprint("log of ", length)), "ms")
		grown.add(r, "Memory with beacon and workbench", size, p.memory(), "MiB")
	}
	r.plain("Select a session → transcript painted, a 1 MB answer (fake host)", open("huge"), "ms")
	r.within("Ten times the messages, worst growth", grown.worst(), 12, "×")
	p.afresh()

	r.plain("Ask hotkey → follow-up shown (fake host)", median(5, func(run int) time.Duration { return p.followUp(sentence(2*20000-1-2*run, 80)) }), "ms")
	r.plain("Memory with beacon and five follow-ups", p.memory(), "MiB")
	r.plain("CPU with beacon and five follow-ups", cpu(p.PID(), rest), "%")
}

// BenchmarkBridge times the commands that call a model, which here answers at once.
func BenchmarkBridge(b *testing.B) {
	r, s, host := newReport(b), newScreen(b), testbed.New(b, testbed.Options{})
	p := newSubject(s, rig.Options{Hosts: []string{host.Link}, DSHHome: host.Home})
	testbed.Check(b, p.WaitConnected())
	p.run("bridge", "install")
	host.Model.Default(func(reply *testbed.Reply) {
		if strings.HasSuffix(strings.TrimSpace(reply.Request.Prompt()), "Why?") {
			reply.Text("Because.")
		} else {
			scenes.Improvise(reply)
		}
	})
	for _, turns := range []int{10, 200} {
		title := fmt.Sprint("turns ", turns)
		id := testbed.Must(host.Create(b.Context(), title))(b)
		for turn := range turns {
			testbed.Check(b, host.Prompt(b.Context(), id, sentence(turn, 10), testbed.Say(sentence(turn, 80))))
		}
		testbed.Eventually(b, "the turns", func() bool { return len(host.Model.RequestsOf(id)) == turns })
		testbed.Must(p.WaitState(id, attention.StateChanged))(b)
		once := func(arguments ...string) float64 {
			return median(1, func(int) time.Duration { return timed(func() { p.run(arguments...) }) })
		}
		r.plain(fmt.Sprintf("pharos ask, %d messages", 2*turns), once("ask", title, "Why?"), "ms")
		r.plain(fmt.Sprintf("pharos brief, %d messages", 2*turns), once("brief", title), "ms")
	}
}
