package contract

import (
	"strings"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

var (
	allow  = dsh.Answer{Decision: dsh.Allow}
	reject = dsh.Answer{Decision: dsh.Reject}
)

// results returns the tool results of a session's first turn, which show what the agent was told.
func (s *scene) results(w *Watcher, session string, count int) []dsh.Entry {
	s.Helper()
	results := Only(dsh.EntryToolResult, w.Turns(session, 1))
	if len(results) != count {
		s.Fatalf("got the results %+v, want %d", results, count)
	}
	return results
}

func allowedApproval(s *scene) {
	w := s.watch()
	session := s.play(asksToRun("echo allowed"))
	request := w.Request(session)
	if request.Kind != dsh.RequestApproval || request.Call.Name != "bash" || request.Reason == "" {
		s.Errorf("the request is %+v", request)
	}
	s.equal("the command", Command(request.Call), "echo allowed")

	s.refused("an empty answer", w.Answer(s.ctx, request.ID, dsh.Answer{}), dsh.ErrBadAnswer)
	s.refused("an answer to no request", w.Answer(s.ctx, "no-such-request", allow), dsh.ErrSettled)
	s.check(w.Answer(s.ctx, request.ID, allow))
	w.Closed(request)
	s.refused("a second answer", w.Answer(s.ctx, request.ID, reject), dsh.ErrSettled)
	if result := s.results(w, session, 1)[0]; result.Failed || result.Call.ID != request.Call.ID {
		s.Errorf("the result is %+v", result)
	}
	call := Only(dsh.EntryToolCall, w.Turns(session, 1))[0]
	s.equal("the logged call", call.Call, request.Call)
	s.equal("AskedAt", request.AskedAt, call.Time)
}

func rejectedApproval(s *scene) {
	w := s.watch()
	session, bystander := s.play(asksToRun("echo rejected")), s.play(asksToRun("echo bystander"))
	other := w.Request(bystander)
	s.check(w.Answer(s.ctx, w.Request(session).ID, reject))
	if result := s.results(w, session, 1)[0]; !result.Failed {
		s.Errorf("the result is %+v", result)
	}
	s.equal("the other session's request", s.watch().Request(bystander), other)
}

func replayedRequest(s *scene) {
	first := s.watch()
	session := s.play(asksToRun("echo replayed"))
	request := first.Request(session)
	first.Stop()
	if first.Answer(s.ctx, request.ID, allow) == nil {
		s.Error("an answer went through without a Watch")
	}

	again := Watch(s.T, first.Host)
	s.equal("the replayed request", again.Request(session), request)
	s.check(again.Answer(s.ctx, request.ID, allow))
	s.equal("whether the call failed", s.results(again, session, 1)[0].Failed, false)
}

func settledElsewhere(s *scene) {
	w, rival := s.watch(), s.watch()
	answered, cancelled := s.play(asksToRun("echo answered")), s.play(asksToRun("echo cancelled"))
	requests := []dsh.Request{w.Request(answered), w.Request(cancelled)}
	s.check(rival.Answer(s.ctx, rival.Request(answered).ID, reject))
	s.driver.Cancel(s.T, cancelled)
	for _, request := range requests {
		w.Closed(request)
		s.refused("a late answer", w.Answer(s.ctx, request.ID, allow), dsh.ErrSettled)
	}
	s.equal("whether the rejected call failed", s.results(w, answered, 1)[0].Failed, true)
	s.equal("the cancelled turn's end", Only(dsh.EntryTurnEnd, w.Turns(cancelled, 1))[0].End.Reason, dsh.EndAborted)
}

func answeredQuestions(s *scene) {
	w := s.watch()
	questions := []dsh.Question{
		{ID: "db", Header: "Storage", Text: "Which?", Options: []dsh.Option{{Label: "SQLite", Description: "One file"}, {Label: " Postgres  (16) "}}},
		{ID: "os", Text: "Where?", Multiple: true, Options: []dsh.Option{{Label: "Linux"}, {Label: "macOS"}, {Label: "Windows"}}},
		{ID: "name", Text: "Its name?"},
		{ID: "skipped", Text: "Anything else?", Options: []dsh.Option{{Label: "Nothing"}}},
	}
	session := s.play(func(a Agent) {
		a.Ask(questions...)
		a.Say("Thanks.")
	})
	request := w.Request(session)
	s.equal("the kind", request.Kind, dsh.RequestQuestion)
	s.equal("the questions", request.Questions, questions)

	s.refused("too few replies", w.Answer(s.ctx, request.ID, dsh.Answer{Replies: make([]dsh.Reply, 1)}), dsh.ErrBadAnswer)
	s.check(w.Answer(s.ctx, request.ID, dsh.Answer{Replies: []dsh.Reply{
		{Selected: []int{1}, Custom: " "}, {Selected: []int{0, 2}, Custom: "FreeBSD"}, {Custom: "Pharos"}, {},
	}}))
	w.Closed(request)
	told := s.results(w, session, 1)[0].Text
	for text, want := range map[string]bool{
		questions[0].Options[1].Label: true,
		"Linux":                       true, "Windows": true, "FreeBSD": true, "Pharos": true, "SQLite": false, "macOS": false, "Nothing": false,
	} {
		if strings.Contains(told, text) != want {
			s.Errorf("the agent was told %s; want %q in it: %v", told, text, want)
		}
	}
}

func reviewedPlan(s *scene) {
	w := s.watch()
	plans := []string{"# First\n\n1. Guess", "# Second", "# Third"}
	session := s.play(func(a Agent) {
		for _, plan := range plans {
			a.Plan(plan)
		}
		a.Say("Starting.")
	})
	for i, answer := range []dsh.Answer{{Decision: dsh.Reject, Feedback: "Measure first"}, reject, allow} {
		request := w.Request(session)
		if request.Kind != dsh.RequestPlan || request.Plan != plans[i] {
			s.Fatalf("request %d is %+v", i, request)
		}
		s.check(w.Answer(s.ctx, request.ID, answer))
		w.Closed(request)
	}
	results := s.results(w, session, 3)
	if !strings.Contains(results[0].Text, "Measure first") || !results[1].Failed || results[2].Failed {
		s.Errorf("the agent was told %+v", results)
	}
}
