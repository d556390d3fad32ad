package contract

import (
	"bytes"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

func crash(s *scene) {
	w := s.watch()
	done := s.play(says("Finished."))
	w.Turns(done, 1)
	streaming := s.driver.NewSession(s.T, "Streaming")
	reader := s.streaming(w, streaming, nil)
	// A host saves its log before it runs a tool, so what is queued by then outlives the crash.
	asking, queuing := s.driver.NewSession(s.T, "Asking"), make(chan struct{})
	s.turn(asking, "Begin", func(a Agent) {
		a.Wait(queuing)
		a.Approval("echo lost")
	})
	s.check(w.Prompt(s.ctx, asking, newPrompt("Parked")))
	parked := w.Session(asking, "with a queued prompt", func(s dsh.Session) bool { return len(s.Queue) == 1 && s.Queue[0].Text == "Parked" }).Queue
	close(queuing)
	request := w.Request(asking)

	s.driver.Kill()
	s.refused("Watch", w.Ended(), dsh.ErrUnreachable)
	if reader.Ended() == nil {
		s.Error("Follow gave no reason for ending")
	}
	s.refused("an answer to a dead host", w.Answer(s.ctx, request.ID, allow), dsh.ErrUnreachable)
	s.refused("watching a dead host", w.Watch(s.ctx, func(dsh.Event) {}), dsh.ErrUnreachable)

	s.driver.Restart(s.T)
	w = Watch(s.T, w.Host)
	s.equal("the requests", w.Synced.Requests, []dsh.Request{})
	s.refused("an answer to a lost request", w.Answer(s.ctx, request.ID, allow), dsh.ErrSettled)
	for session, want := range map[string]dsh.EndReason{done: dsh.EndCompleted, streaming: dsh.EndInterrupted, asking: dsh.EndInterrupted} {
		row := w.Session(session, "with its title", func(s dsh.Session) bool { return s.Title != "" })
		ends := Only(dsh.EntryTurnEnd, s.history(w, session))
		if row.Running || row.Blank || len(ends) != 1 || ends[0].End.Reason != want {
			s.Errorf("session %+v has the turn ends %+v, want %s", row, ends, want)
		}
	}

	reader = Follow(s.T, w, done, 50)
	s.equal("a dormant session's conversation", Conversation(reader.Turns(1)), []string{"Begin", "Finished."})
	s.check(w.Cancel(s.ctx, done))
	s.equal("whether looking woke it", s.driver.Loaded(s.T, done), false)
	s.check(w.Wake(s.ctx, done))
	s.equal("whether Wake woke it", s.driver.Loaded(s.T, done), true)
	s.turn(done, "Again", says("Back."))
	s.equal("the followed conversation", Conversation(reader.Turns(2)), []string{"Begin", "Finished.", "Again", "Back."})

	s.equal("the queue that outlived the crash", testbed.Must(w.Queue(s.ctx, asking))(s), parked)
	s.check(w.RemoveQueued(s.ctx, asking, parked[0].ID))
	s.equal("the emptied queue", testbed.Must(w.Queue(s.ctx, asking))(s), []dsh.Queued{})
}

func stalledLink(s *scene) {
	proxy, host := s.proxied()
	w, direct := Watch(s.T, host), s.watch()
	before := s.play(asksToRun("echo before"))
	stale := w.Request(before)

	proxy.Stall()
	s.check(direct.Answer(s.ctx, direct.Request(before).ID, reject))
	during := s.play(asksToRun("echo during"))
	missed := direct.Request(during)
	s.refused("an answer over a stalled link", w.Answer(s.ctx, stale.ID, allow), dsh.ErrUnreachable)
	s.refused("Watch", w.Ended(), dsh.ErrUnreachable)

	proxy.Resume()
	w = Watch(s.T, host)
	s.equal("the request that came meanwhile", w.Request(during), missed)
	s.equal("the request that ended meanwhile", w.Asked(before), []dsh.Request{})
	s.equal("whether its call failed", s.results(direct, before, 1)[0].Failed, true)
}

func reorderedStreams(s *scene) {
	for seed := range byte(3) {
		s.survives(func(stream string, frame []byte) [][]byte {
			// Each seed makes different streams the slow ones.
			hash := fnv.New32a()
			hash.Write(append([]byte(stream), seed))
			if hash.Sum32()>>8%2 == 0 && !bytes.Contains(frame, []byte("chunk")) {
				time.Sleep(4 * time.Millisecond)
			}
			return [][]byte{frame}
		})
	}
}

func repeatedFrames(s *scene) {
	s.survives(func(_ string, frame []byte) [][]byte { return [][]byte{frame, frame} })
}

func foreignFrames(s *scene) {
	s.survives(func(_ string, frame []byte) [][]byte {
		// Every type but the envelope's becomes one that no release has.
		envelope, rest, _ := strings.Cut(string(frame), `"type":"`)
		unknown := envelope + `"type":"` + strings.ReplaceAll(rest, `"type":"`, `"type":"future/`)
		frames := [][]byte{frame[:len(frame)/2], {}, []byte(`null`), []byte(`[1]`), []byte(`{"type":7,"payload":"","value":[]}`)}
		if unknown != string(frame) {
			frames = append(frames, []byte(unknown))
		}
		return append(frames, append([]byte(`{"addedLater":{"type":"x"},`), frame[1:]...))
	})
}

// survives plays a session behind a tampering proxy. The adapter must report each request once,
// and end up agreeing with the host.
func (s *scene) survives(tamper testbed.Tamper) {
	proxy, host := s.proxied()
	proxy.Tamper(tamper)
	w, session := Watch(s.T, host), s.driver.NewSession(s.T, "Faults")
	defer w.Stop()
	w.Session(session, "listed", func(dsh.Session) bool { return true })
	reader, release := Follow(s.T, w, session, 50), make(chan struct{})
	todos := []dsh.Todo{{Content: "Survive", Status: dsh.TodoCompleted}}
	s.turn(session, "Begin", func(a Agent) {
		a.Approval("echo first")
		a.Approval("echo second")
		a.Todos(todos...)
		a.Write("One ")
		a.Write("two ")
		a.Wait(release)
		a.Say("three.")
	})
	for i, answer := range []dsh.Answer{allow, reject} {
		request := w.Request(session)
		s.equal("the command", Command(request.Call), []string{"echo first", "echo second"}[i])
		s.check(w.Answer(s.ctx, request.ID, answer))
		w.Closed(request)
	}
	reader.Draft(dsh.Draft{Text: "One two "})
	close(release)

	results := s.results(w, session, len(Only(dsh.EntryToolCall, reader.Turns(1))))
	s.equal("which calls failed", []bool{results[0].Failed, results[1].Failed}, []bool{false, true})
	direct := s.watch()
	truth := s.history(direct, session)
	s.equal("the live log", w.Turns(session, 1), truth)
	s.equal("the followed log", reader.Turns(1), truth)
	s.equal("the number of requests", len(w.Asked(session)), 2)
	s.equal("the waiting requests", w.Waiting(session), []dsh.Request{})
	want := direct.Session(session, "stopped", func(s dsh.Session) bool { return !s.Running })
	w.Session(session, "as the host has it", func(got dsh.Session) bool {
		return got.Title == want.Title && got.PromptedAt == want.PromptedAt && got.Workspace == want.Workspace &&
			got.Usage == want.Usage && slices.Equal(got.Todos, todos) && len(got.Queue) == 0 && !got.Running
	})
}
