package link

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
	"github.com/pharos-desktop/pharos/backend/text"
)

const maxImportNotes = 20

var (
	errDamaged = problem.New("links.damaged-state", "Pharos cannot import that state file.")
	errNoState = problem.New("links.no-state", "That DSH has no state file of dsh-conversation-link any more.")
)

// oldFile is the state file of dsh-conversation-link, as the bridge reads it on its host.
type oldFile struct {
	Path    string `json:"path"`
	Content []byte `json:"content"`
	Failure string `json:"failure"`
}

func (f oldFile) digest() string { return fmt.Sprintf("%x", sha256.Sum256(f.Content)) }

func (f oldFile) parse() (oldState, error) {
	state, err := parseOldState(f.Content)
	if f.Failure != "" {
		err = errors.New(f.Failure)
	}
	if err != nil {
		return oldState{}, errDamaged.Saying("Pharos cannot import %s, because %v. Repair the file and try again.", text.Prose(f.Path), err)
	}
	return state, nil
}

func (s *Service) oldFile(ctx context.Context, host string) (oldFile, error) {
	var file oldFile
	err := s.bridges.Call(ctx, host, "agents.oldState", nil, &file)
	if err == nil && file.Path == "" {
		err = errNoState
	}
	return file, err
}

// offer describes a host's state file, unless the person has dealt with it as it is.
func (s *Service) offer(ctx context.Context, host string) *Offer {
	file, err := s.oldFile(ctx, host)
	if seen, _, _ := s.tables.imports.Get(host); err != nil || seen == file.digest() {
		return nil
	}
	state, err := file.parse()
	if err == nil && len(state.Links)+len(state.Rules)+len(state.Handles) == 0 {
		return nil
	}
	return &Offer{text.Prose(file.Path), len(state.Links), len(state.Rules), len(state.Handles), problem.From(err)}
}

// Decline stops offering a host's state file until that changes.
func (s *Service) Decline(ctx context.Context, host string) error {
	file, err := s.oldFile(ctx, host)
	if err != nil && !errors.Is(err, errNoState) {
		return err
	}
	return s.closeOffer(host, file)
}

func (s *Service) closeOffer(host string, file oldFile) error {
	if err := s.tables.imports.Put(host, file.digest()); err != nil {
		return err
	}
	s.changeHosts(func() {
		if state := s.hosts[host]; state != nil {
			state.offer = nil
		}
	})
	return nil
}

// Import takes over the handles, links and rules in a host's state file, and leaves the file as it is.
// What Pharos already has stays, so it can be repeated.
func (s *Service) Import(ctx context.Context, host string) (Imported, error) {
	file, err := s.oldFile(ctx, host)
	if err != nil {
		return Imported{}, err
	}
	state, err := file.parse()
	if err != nil {
		return Imported{}, err
	}
	if _, err := s.monitor.Host(dsh.Ref{Host: host}); err != nil {
		return Imported{}, err
	}
	run := importer{Service: s, host: host, done: Imported{Notes: []string{}}}
	run.handles(state.Handles)
	if err := run.links(state.Links); err != nil {
		return Imported{}, err
	}
	if err := run.rules(ctx, state.Rules); err != nil {
		return Imported{}, err
	}
	if extra := len(run.done.Notes) - maxImportNotes; extra > 0 {
		run.done.Notes = append(run.done.Notes[:maxImportNotes], fmt.Sprintf("… and %d more.", extra))
	}
	return run.done, s.closeOffer(host, file)
}

type importer struct {
	*Service
	host string
	done Imported
}

func (i *importer) note(format string, args ...any) {
	i.done.Notes = append(i.done.Notes, text.Line(fmt.Sprintf(format, args...), 400))
}

func (i *importer) ref(id string) dsh.Ref { return dsh.Ref{Host: i.host, Session: id} }

func (i *importer) handles(handles map[string]string) {
	for _, id := range slices.Sorted(maps.Keys(handles)) {
		session, found := i.monitor.Session(i.ref(id))
		if found && i.monitor.AdoptHandle(session.Ref, handles[id]) {
			i.done.Handles++
		} else if found {
			i.note("%s keeps its handle, because %q is taken or is not a handle.", session.Handle, handles[id])
		}
	}
}

func (i *importer) links(links []oldLink) error {
	sessions := i.monitor.Sessions()
	handles := map[dsh.Ref]string{}
	for _, session := range sessions {
		handles[session.Ref] = session.Handle
	}
	return i.update(func(l *ledger) (change, error) {
		// Names are checked against the file's earlier links too, so those go into a copy as they are accepted.
		var c change
		trial := &ledger{ties: maps.Clone(l.ties)}
		for _, old := range links {
			t := trial.tie(pair{i.ref(old.Owner), i.ref(old.Peer)})
			if handles[t.From] == "" || handles[t.To] == "" || t.From == t.To {
				i.note("The link %q was left out, because DSH does not have two such sessions.", old.Name)
				continue
			} else if t.Name != "" {
				continue
			}
			name, err := trial.checkName(sessions, t.pair, cmp.Or(old.Name, handles[t.To]))
			if err != nil {
				i.note("The link %q of %s is now called %s, because that name is taken or not valid.", old.Name, handles[t.From], handles[t.To])
			}
			t.Name, t.Note, t.UsedAt = cmp.Or(name, handles[t.To]), old.Note, now()
			trial.ties[t.pair], c.ties = t, append(c.ties, t)
			i.done.Links++
		}
		return c, nil
	})
}

func (i *importer) rules(ctx context.Context, rules []oldRule) error {
	for _, old := range rules {
		owner, found := i.monitor.Session(i.ref(old.Owner))
		if !found {
			i.note("The rule %q was left out, because DSH does not have its session.", old.ID)
			continue
		}
		added, err := i.addRule(ctx, owner.Ref, old.ruleSpec)
		switch {
		case err != nil && mayPass(err):
			return err
		case err != nil:
			i.note("The rule %q of %s was left out. %v", old.ID, owner.Handle, err)
		case added.Note != "":
			i.note("In a rule of %s, %s", owner.Handle, added.Note)
		}
		i.done.Rules += added.Changed
	}
	return nil
}
