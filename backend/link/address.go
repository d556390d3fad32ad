package link

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
	"github.com/pharos-desktop/pharos/backend/text"
)

const (
	maxNameLength = 64
	maxLinks      = 200
)

var (
	errTarget = problem.New("links.target", "That conversation cannot be reached. Call conversation_list to see which can.")
	errCall   = problem.New("links.bad-call", "That call is not valid.")
)

// roster is the sessions that Pharos knows at one moment, hidden ones included.
type roster []attention.Session

// pasted matches "NICKNAME (HANDLE)", as the first line of a message names its sender.
var pasted = regexp.MustCompile(`\(([^()\s]+)\)\]?$`)

// find resolves a nickname, a handle or a session id as the caller means it, whether or not it can be addressed.
func (l *ledger) find(sessions roster, caller dsh.Ref, target string) (dsh.Ref, error) {
	target = strings.TrimSpace(target)
	if target == "" {
		return dsh.Ref{}, errCall.Saying("target is missing. Give a nickname, a handle or a session id.")
	}
	spellings := []string{target, strings.Trim(target, "@\"'`")}
	if match := pasted.FindStringSubmatch(target); match != nil {
		spellings = append(spellings, match[1])
	}
	for _, spelling := range spellings {
		if ref, found := l.named(caller, spelling); found {
			return ref, nil
		}
		if ref, found := sessions.find(caller.Host, spelling); found {
			return ref, nil
		}
	}
	return dsh.Ref{}, errTarget.Saying("No conversation is called %q. Call conversation_list to see those you can reach.", text.Clip(target, 80))
}

// find looks up a handle or an id. Two hosts may have the same id, and then the given host's is meant.
func (r roster) find(host, name string) (ref dsh.Ref, found bool) {
	for i := range r {
		if s := &r[i]; (strings.EqualFold(s.Handle, name) || strings.EqualFold(s.ID, name)) && (!found || s.Ref.Host == host) {
			ref, found = s.Ref, true
		}
	}
	return ref, found
}

// addressable reports whether the person sees a session. A peer spawned without a task is blank, and only its
// creator can give it one.
func (l *ledger) addressable(caller dsh.Ref, s attention.Session) bool {
	s.Blank = s.Blank && l.standings[s.Ref].Creator != caller
	return s.Visible()
}

// reach says why the caller cannot address a session, if it cannot.
func (l *ledger) reach(caller dsh.Ref, s attention.Session) error {
	switch {
	case s.Ref == caller:
		return errTarget.Saying("%s is this conversation. Name another one.", s.Handle)
	case !l.addressable(caller, s):
		return errTarget.Saying("That conversation is archived, blank, a subagent or a follow-up, so it cannot be addressed. Call conversation_list to see which can.")
	case !l.mayCross(caller.Host, s.Ref.Host):
		return errTarget.Saying("%s is on another DSH host. Ask the user to allow that pair of hosts in Pharos, under Links.", s.Handle)
	}
	return nil
}

func sameWorkspace(a, b attention.Session) bool {
	return a.Ref.Host == b.Ref.Host && (a.Directory == b.Directory || a.Workspace != "" && a.Workspace == b.Workspace)
}

// checkName tidies a nickname that p.From wants for p.To, and refuses one that could mean anyone else.
func (l *ledger) checkName(sessions roster, p pair, name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || text.Prose(name) != name || strings.ContainsAny(name, "[]") {
		return "", errCall.Saying("name must have 1 to %d characters, and no square brackets or control characters.", maxNameLength)
	}
	if other, taken := l.named(p.From, name); taken && other != p.To {
		return "", errCall.Saying("You already call another conversation %q. Choose another name, or unlink that one.", name)
	}
	if slices.ContainsFunc(sessions, func(s attention.Session) bool {
		return s.Ref != p.To && (strings.EqualFold(s.Handle, name) || strings.EqualFold(s.ID, name))
	}) {
		return "", errCall.Saying("%q is another conversation's handle or id. Choose another name.", name)
	}
	if l.ties[p].Name == "" && len(l.linksOf(p.From)) >= maxLinks {
		return "", errCall.Saying("A conversation can make %d links. Unlink one first.", maxLinks)
	}
	return name, nil
}
