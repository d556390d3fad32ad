package attention

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

type trait func(*Session)

func session(id string, traits ...trait) *Session {
	s := &Session{Record: NewRecord(), Ref: dsh.Ref{Host: "h", Session: id}}
	s.ID, s.Handle = id, id
	for _, apply := range traits {
		apply(s)
	}
	return s
}

func logged(entry dsh.Entry) trait {
	return func(s *Session) {
		entry.Seq, entry.Time = s.Digest.Read+1, max(entry.Time, s.activeAt()+1)
		s.Take(entry)
	}
}

func ended(reason dsh.EndReason) trait {
	return logged(dsh.Entry{Kind: dsh.EntryTurnEnd, End: dsh.TurnEnd{Reason: reason}})
}

func asking(kind dsh.RequestKind, since int64) trait {
	return func(s *Session) {
		s.Waiting = append(s.Waiting, Waiting{Request: dsh.Request{ID: s.ID + string(kind), Kind: kind}, Since: since})
	}
}

func goal(phase dsh.GoalPhase) trait {
	return func(s *Session) {
		s.Goal = &dsh.Goal{Objective: "Ship", Phase: phase, Blocker: "No key", UpdatedAt: s.activeAt() + 1}
	}
}

func todos(statuses ...dsh.TodoStatus) trait {
	return func(s *Session) {
		for i, status := range statuses {
			s.Todos = append(s.Todos, dsh.Todo{Content: fmt.Sprint("todo ", i), Status: status})
		}
	}
}

var (
	running    trait = func(s *Session) { s.Running = true }
	parent     trait = func(s *Session) { s.Subagents = 1 }
	parked     trait = func(s *Session) { s.Queue = []dsh.Queued{{Text: "next"}} }
	job        trait = func(s *Session) { s.Jobs = 1 }
	pinned     trait = func(s *Session) { s.Pinned = true }
	snoozed    trait = func(s *Session) { s.SnoozedUntil = 1 }
	offline    trait = func(s *Session) { s.Offline = true }
	reviewed   trait = (*Session).Review
	prompted         = logged(dsh.Entry{Kind: dsh.EntryUser})
	replied          = logged(dsh.Entry{Kind: dsh.EntryAssistant, Text: "Blocked! Failed! Goal complete!"})
	turnStarts       = logged(dsh.Entry{Kind: dsh.EntryTurnStart})
)

func board(sessions ...*Session) *Board {
	var rows []*Row
	for _, s := range sessions {
		rows = append(rows, new(s.Row()))
	}
	return NewBoard([]Host{{ID: "h", State: HostConnected}}, rows)
}

func handles(b *Board) (order []string) {
	for _, row := range b.Rows {
		order = append(order, row.Handle)
	}
	return order
}

func TestStateAndLight(t *testing.T) {
	for name, c := range map[string]struct {
		traits []trait
		state  State
		light  Light
	}{
		"approval first":             {[]trait{asking(dsh.RequestPlan, 1), asking(dsh.RequestQuestion, 2), asking(dsh.RequestApproval, 3)}, StateApproval, LightNeedsYou},
		"question before plan":       {[]trait{asking(dsh.RequestPlan, 1), asking(dsh.RequestQuestion, 2)}, StateQuestion, LightNeedsYou},
		"unknown request":            {[]trait{asking(dsh.RequestUnknown, 1)}, StateQuestion, LightNeedsYou},
		"request ignores snooze":     {[]trait{goal(dsh.GoalBlocked), asking(dsh.RequestPlan, 1), snoozed}, StatePlan, LightNeedsYou},
		"blocked goal":               {[]trait{ended(dsh.EndError), goal(dsh.GoalBlocked), running}, StateBlocked, LightTrouble},
		"blocked turn":               {[]trait{ended(dsh.EndBlocked)}, StateBlocked, LightTrouble},
		"a prompt reviews a blocker": {[]trait{goal(dsh.GoalBlocked), prompted, replied, ended(dsh.EndCompleted)}, StateBlocked, LightQuiet},
		"error":                      {[]trait{ended(dsh.EndError), parked, parent}, StateFailed, LightTrouble},
		"token limit":                {[]trait{ended(dsh.EndMaxTokens)}, StateFailed, LightTrouble},
		"interrupted":                {[]trait{ended(dsh.EndInterrupted)}, StateFailed, LightTrouble},
		"reviewed failure":           {[]trait{ended(dsh.EndError), reviewed}, StateFailed, LightQuiet},
		"snoozed failure":            {[]trait{ended(dsh.EndError), snoozed}, StateFailed, LightQuiet},
		"own cancel":                 {[]trait{ended(dsh.EndAborted), reviewed}, StateIdle, LightQuiet},
		"new turn by status":         {[]trait{ended(dsh.EndError), running}, StateRunning, LightWorking},
		"new turn by log":            {[]trait{ended(dsh.EndError), turnStarts, prompted}, StateIdle, LightQuiet},
		"subagent":                   {[]trait{parent, parked}, StateRunning, LightWorking},
		"running when last seen":     {[]trait{running, offline}, StateRunning, LightQuiet},
		"parked":                     {[]trait{goal(dsh.GoalComplete), parked}, StateQueued, LightQuiet},
		"background job":             {[]trait{job}, StateQueued, LightQuiet},
		"completed goal":             {[]trait{goal(dsh.GoalComplete), replied}, StateComplete, LightQuiet},
		"finished todos":             {[]trait{goal(dsh.GoalActive), todos(dsh.TodoCompleted), reviewed}, StateIdle, LightQuiet},
		"generated text":             {[]trait{replied}, StateChanged, LightQuiet},
		"injected context":           {[]trait{logged(dsh.Entry{Kind: dsh.EntryContext})}, StateIdle, LightQuiet},
		"goal change":                {[]trait{goal(dsh.GoalPaused)}, StateChanged, LightQuiet},
		"paused":                     {[]trait{goal(dsh.GoalPaused), reviewed}, StatePaused, LightQuiet},
	} {
		b := board(session("s", c.traits...))
		if b.Rows[0].State != c.state || b.Beacon.Light != c.light {
			t.Errorf("%s: %s and %s, want %s and %s", name, b.Rows[0].State, b.Beacon.Light, c.state, c.light)
		}
	}
}

func TestTies(t *testing.T) {
	at := func(time int64) trait { return logged(dsh.Entry{Kind: dsh.EntryAssistant, Time: time}) }
	got := handles(board(
		session("snoozed", at(90), snoozed), session("b", at(10)), session("a", at(10)), session("newer", at(20)),
		session("pinned", at(5), pinned), session("short", asking(dsh.RequestApproval, 9), pinned), session("long", asking(dsh.RequestApproval, 1)),
	))
	if diff := cmp.Diff([]string{"long", "short", "pinned", "newer", "a", "b", "snoozed"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOrderIsTotalAndHidesNoRequest(t *testing.T) {
	traits := rapid.SampledFrom([]trait{
		running, parent, parked, job, pinned, snoozed, reviewed, prompted, replied, turnStarts,
		ended(dsh.EndError), ended(dsh.EndBlocked), ended(dsh.EndCompleted), goal(dsh.GoalBlocked), goal(dsh.GoalComplete), goal(dsh.GoalPaused),
		asking(dsh.RequestApproval, 2), asking(dsh.RequestQuestion, 1), asking(dsh.RequestPlan, 3), asking(dsh.RequestUnknown, 1),
	})
	rapid.Check(t, func(t *rapid.T) {
		var sessions []*Session
		requests := 0
		for i, drawn := range rapid.SliceOfN(rapid.SliceOfN(traits, 0, 5), 0, 20).Draw(t, "sessions") {
			sessions = append(sessions, session(fmt.Sprint(i), drawn...))
			requests += len(sessions[i].Waiting)
		}
		b := board(sessions...)
		if diff := cmp.Diff(handles(b), handles(board(rapid.Permutation(sessions).Draw(t, "shuffled")...))); diff != "" {
			t.Fatal("the order depends on the input's:", diff)
		}
		if !slices.IsSortedFunc(b.Rows, func(x, y *Row) int { return slices.Index(States, x.State) - slices.Index(States, y.State) }) {
			t.Fatal("states are out of order")
		}
		if len(b.Requests) != requests || (b.Beacon.Light == LightNeedsYou) != (requests > 0) {
			t.Fatalf("%d requests wait, %d show, and the light is %s", requests, len(b.Requests), b.Beacon.Light)
		}
	})
}

func TestContext(t *testing.T) {
	call := func(name string) trait {
		return logged(dsh.Entry{Kind: dsh.EntryToolCall, Call: dsh.Call{ID: name, Name: name, Arguments: `{"path":"x"}`}})
	}
	texts := func(facts []Fact) (all []string) {
		for _, fact := range facts {
			all = append(all, string(fact.Source)+": "+fact.Text)
		}
		return all
	}
	s := session("s", ended(dsh.EndMaxTokens), call("a"), call("b"), call("c"), call("d"), call("e"),
		logged(dsh.Entry{Kind: dsh.EntryToolResult, Call: dsh.Call{ID: "b"}}))
	if diff := cmp.Diff([]string{"tools: a x", "tools: c x", "tools: d x"}, texts(s.Context().Focus)); diff != "" {
		t.Error(diff)
	}
	todos(dsh.TodoCompleted, dsh.TodoInProgress, dsh.TodoPending)(s)
	view := s.Context()
	if diff := cmp.Diff([]string{"todos: todo 0", "todos: todo 1", "todos: todo 2", "turn: max-tokens"},
		texts(slices.Concat(view.Done, view.Focus, []Fact{*view.Next, *view.LastError}))); diff != "" {
		t.Error(diff)
	}
	goal(dsh.GoalBlocked)(s)
	view = s.Context()
	if diff := cmp.Diff([]string{"goal: No key", "goal: Ship"}, texts(append(view.Focus, *view.Task))); diff != "" {
		t.Error(diff)
	}
}

func TestSearchAndFind(t *testing.T) {
	titled := func(title string) trait { return func(s *Session) { s.Title = title } }
	b := board(
		session("one", titled("Deploy"), logged(dsh.Entry{Kind: dsh.EntryToolCall, Call: dsh.Call{Name: "web_search"}})),
		session("two", titled("Deploy API 文档"), goal(dsh.GoalActive), reviewed),
		session("three", func(s *Session) { s.Directory, s.Bookmark = `C:\src\shop`, "ask Kim" }),
	)
	for query, want := range map[string][]string{
		" DEPLOY ": {"one", "two"}, "文档 ａｐｉ": {"two"}, "ship": {"two"}, "web_s": {"one"}, "kim shop": {"three"}, "nothing": nil,
	} {
		var got []string
		for _, group := range b.List(Filter{Query: query}) {
			got = append(got, group.Handles...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
	if groups := b.List(Filter{Workspace: "shop", States: []State{StateIdle}, Host: "h"}); len(groups) != 1 || !slices.Equal(groups[0].Handles, []string{"three"}) {
		t.Errorf("filters give %v", groups)
	}
	for name, want := range map[string]string{"deploy": "one", " TWO ": "two", "deploy  api": "two"} {
		if ref, err := b.Find(name); ref.Session != want {
			t.Errorf("Find(%q) = %v, %v", name, ref, err)
		}
	}
	for name, want := range map[string]error{"depl": ErrAmbiguous, "zzz": ErrNoMatch, " ": ErrNoMatch} {
		if _, err := b.Find(name); !errors.Is(err, want) {
			t.Errorf("Find(%q) fails with %v", name, err)
		}
	}
}

func TestTimelineIsBounded(t *testing.T) {
	var record Record
	for i := range int64(5000) {
		record.Spend([]Activity{ActivityWorking, ActivityIdle}[i%2], i)
	}
	if len(record.Timeline) != timelineLength {
		t.Fatalf("%d stretches", len(record.Timeline))
	}
	if record.Spend(ActivityWaiting, 2*timelineSpan); len(record.Timeline) != 2 {
		t.Fatalf("old stretches stay: %d", len(record.Timeline))
	}
}

func BenchmarkBoard(b *testing.B) {
	for _, size := range []int{10, 500, 5000} {
		var sessions []*Session
		for i := range size {
			sessions = append(sessions, session(fmt.Sprint("session-", i*7919%size), replied))
		}
		made := board(sessions...)
		b.Run(fmt.Sprint("rank/", size), func(b *testing.B) {
			for b.Loop() {
				board(sessions...)
			}
		})
		b.Run(fmt.Sprint("search/", size), func(b *testing.B) {
			for b.Loop() {
				made.List(Filter{Query: "sess 12"})
			}
		})
	}
}
