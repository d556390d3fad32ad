package contract

import (
	"slices"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

func listed(synced dsh.Synced, id string) dsh.Session {
	if i := slices.IndexFunc(synced.Sessions, func(s dsh.Session) bool { return s.ID == id }); i >= 0 {
		return synced.Sessions[i]
	}
	return dsh.Session{}
}

func isRunning(s dsh.Session) bool { return s.Running }

func presentState(s *scene) {
	earlier := s.watch()
	blank := s.driver.NewSession(s.T, "Blank")
	done := s.play(says("Finished."))
	busy := s.play(func(a Agent) { a.Wait(nil) })
	promptedAt := Only(dsh.EntryUser, earlier.Turns(done, 1))[0].Time
	earlier.Session(done, "with the host's time of its prompt", func(s dsh.Session) bool { return s.PromptedAt == promptedAt })
	earlier.Session(busy, "running", isRunning)

	w := s.watch()
	for id, want := range map[string][2]bool{blank: {true, false}, done: {false, false}, busy: {false, true}} {
		row := listed(w.Synced, id)
		s.equal("blank and running", [2]bool{row.Blank, row.Running}, want)
	}
	row := listed(w.Synced, done)
	s.equal("title", row.Title, "Scene")
	s.equal("PromptedAt", row.PromptedAt, promptedAt)
	s.equal("the workspace's path", w.Workspace(row.Workspace).Path, row.Directory)
	if row.Directory == "" || row.Seq < 0 || row.Subagent || row.Archived {
		s.Errorf("the row is %+v", row)
	}
}

func loggedTurn(s *scene) {
	w := s.watch()
	session := s.play(func(a Agent) {
		a.Think("Pondering.")
		a.Write("Héllo, ")
		a.Say("世界 \"<b>\"\n")
	})
	log := slices.DeleteFunc(w.Turns(session, 1), func(e dsh.Entry) bool { return e.Kind == dsh.EntryContext })
	var kinds []dsh.EntryKind
	for _, entry := range log {
		kinds = append(kinds, entry.Kind)
	}
	if !slices.Equal(kinds, []dsh.EntryKind{dsh.EntryTurnStart, dsh.EntryUser, dsh.EntryAssistant, dsh.EntryTurnEnd}) {
		s.Fatalf("the turn is logged as %v", kinds)
	}
	s.equal("the conversation", Conversation(log), []string{"Begin", "Héllo, 世界 \"<b>\"\n"})
	s.equal("the end", log[3].End, dsh.TurnEnd{Reason: dsh.EndCompleted})
	if reply := log[2]; reply.Reasoning != "Pondering." || reply.Model.Name == "" || reply.Time == 0 || reply.MessageID == "" {
		s.Errorf("the reply is %+v", reply)
	}
}

func failedTurn(s *scene) {
	w := s.watch()
	end := Only(dsh.EntryTurnEnd, w.Turns(s.play(func(a Agent) { a.Fail("Out of credit") }), 1))[0].End
	if end.Reason != dsh.EndError || end.Message != "Out of credit" || end.Code == "" {
		s.Errorf("the turn ended with %+v", end)
	}
}

func goalsAndTodos(s *scene) {
	w := s.watch()
	todos := []dsh.Todo{{Content: "Read", Status: dsh.TodoCompleted}, {Content: "Fix", Status: dsh.TodoInProgress}}
	for phase, blocker := range map[dsh.GoalPhase]string{dsh.GoalBlocked: "No key", dsh.GoalComplete: "", dsh.GoalPaused: ""} {
		session := s.play(func(a Agent) {
			a.Todos(todos...)
			a.Goal("Ship it", phase, blocker)
			a.Say("So far.")
		})
		if len(Only(dsh.EntryProgress, w.Turns(session, 1))) < 2 {
			s.Error("the changes are not logged")
		}
		live := w.Session(session, "with its goal and todos", func(s dsh.Session) bool {
			return s.Goal != nil && s.Goal.Phase == phase && slices.Equal(s.Todos, todos)
		})
		if goal := live.Goal; goal.Objective != "Ship it" || goal.Blocker != blocker || goal.ID == "" || goal.UpdatedAt == 0 {
			s.Errorf("the goal is %+v", goal)
		}
		s.equal("the goal on a new connection", listed(s.watch().Synced, session).Goal, live.Goal)
	}
}
