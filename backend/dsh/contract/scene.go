package contract

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

// scene is one test's host.
type scene struct {
	*testing.T
	ctx    context.Context
	driver Driver
}

func (s *scene) watch() *Watcher { return Watch(s.T, s.driver.Adapter(s.driver.Address())) }

// proxied returns a proxy for the host, and an adapter that goes through it.
func (s *scene) proxied() (*testbed.Proxy, dsh.Host) {
	address, client := s.driver.Address()
	proxy := testbed.NewProxy(s.T, address, client)
	return proxy, s.driver.Adapter(proxy.URL, &http.Client{Transport: &http.Transport{DisableKeepAlives: true}})
}

// play starts a turn in a new session.
func (s *scene) play(script Script) string {
	session := s.driver.NewSession(s.T, "Scene")
	s.turn(session, "Begin", script)
	return session
}

func (s *scene) turn(session, prompt string, script Script) {
	s.driver.Prompt(s.T, session, prompt, script)
}

func (s *scene) check(err error) {
	s.Helper()
	testbed.Check(s.T, err)
}

func (s *scene) refused(what string, err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Errorf("%s gave %v, want %v", what, err, want)
	}
}

func (s *scene) equal(what string, got, want any) {
	s.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		s.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func says(text string) Script { return func(a Agent) { a.Say(text) } }

func asksToRun(command string) Script {
	return func(a Agent) {
		a.Approval(command)
		a.Say("Done.")
	}
}

// Command is the command of a bash call, or "".
func Command(call dsh.Call) string {
	var arguments struct{ Command string }
	_ = json.Unmarshal([]byte(call.Arguments), &arguments)
	return arguments.Command
}

// Only picks the entries of one kind.
func Only(kind dsh.EntryKind, entries []dsh.Entry) []dsh.Entry {
	var picked []dsh.Entry
	for _, entry := range entries {
		if entry.Kind == kind {
			picked = append(picked, entry)
		}
	}
	return picked
}

// Conversation is what the person and the model said, in order.
func Conversation(entries []dsh.Entry) []string {
	var said []string
	for _, entry := range entries {
		if (entry.Kind == dsh.EntryUser || entry.Kind == dsh.EntryAssistant) && entry.Text != "" {
			said = append(said, entry.Text)
		}
	}
	return said
}
