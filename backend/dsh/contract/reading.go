package contract

import (
	"fmt"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

func (s *scene) history(host dsh.Host, session string) []dsh.Entry {
	s.Helper()
	return testbed.Must(host.History(s.ctx, session, dsh.Newest, 1000))(s).Entries
}

func pagedHistory(s *scene) {
	w, session := s.watch(), s.driver.NewSession(s.T, "History")
	s.equal("a blank session's conversation", Conversation(s.history(w, session)), []string{})
	var said []string
	for i := range 4 {
		prompt, reply := fmt.Sprint("Question ", i), fmt.Sprint("Answer ", i)
		s.turn(session, prompt, says(reply))
		w.Turns(session, i+1)
		said = append(said, prompt, reply)
	}

	var entries []dsh.Entry
	pages := 0
	for page := (dsh.Page{First: dsh.Newest, HasMore: true}); page.HasMore; pages++ {
		before := page.First
		page = testbed.Must(w.History(s.ctx, session, before, 3))(s)
		if (before != dsh.Newest && page.Last != before-1) || len(Conversation(page.Entries)) > 3 || pages > len(said) {
			s.Fatalf("the page before %d is %+v", before, page)
		}
		entries = append(page.Entries, entries...)
	}
	s.equal("the paged conversation", Conversation(entries), said)
	s.equal("the pages against one read", entries, s.history(w, session))
	s.equal("the pages against the live log", entries, w.Turns(session, 4))
}

func followMidReply(s *scene) {
	w, joined, finish := s.watch(), make(chan struct{}), make(chan struct{})
	session := s.driver.NewSession(s.T, "Follow")
	early := Follow(s.T, w, session, 50)
	s.turn(session, "Begin", func(a Agent) {
		a.Think("Hm.")
		a.Write("One ")
		a.Write("two ")
		a.Wait(joined)
		a.Write("three ")
		a.Wait(finish)
		a.Say("four.")
	})
	half := dsh.Draft{Text: "One two ", Reasoning: "Hm."}
	early.Draft(half)
	late := Follow(s.T, w, session, 50)
	s.equal("the conversation on joining", Conversation(late.Draft(half)), []string{"Begin"})
	close(joined)
	for _, reader := range []*Reader{early, late} {
		reader.Draft(dsh.Draft{Text: "One two three ", Reasoning: "Hm."})
	}
	close(finish)
	for _, reader := range []*Reader{early, late} {
		log := reader.Turns(1)
		s.equal("the conversation", Conversation(log), []string{"Begin", "One two three four."})
		s.equal("the followed log", log, s.history(w, session))
	}

	w.Stop()
	if late.Ended() == nil {
		s.Error("Follow gave no reason for ending with its Watch")
	}
}

func followCancelled(s *scene) {
	w, session := s.watch(), s.driver.NewSession(s.T, "Cancel")
	reader := s.streaming(w, session, nil)
	s.check(w.Cancel(s.ctx, session))
	replies := Only(dsh.EntryAssistant, reader.Turns(1))
	if len(replies) != 1 || replies[0].Text != "Half" || !replies[0].Failed {
		s.Errorf("the replies are %+v", replies)
	}
}
