package link

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

// ruleSpec is a rule as an agent or a state file writes it.
type ruleSpec struct {
	ID          string `json:"id"`
	Stage       string `json:"stage"`
	Tool        string `json:"tool"`
	Match       string `json:"match"`
	MatchResult string `json:"matchResult"`
	Text        string `json:"text"`
	Once        string `json:"once"`
	Reason      string `json:"reason"`
	Notify      string `json:"notify"`
}

// rule fills in the defaults and a new id. Only the bridge can check the patterns, which are JavaScript's.
func (r ruleSpec) rule() (Rule, error) {
	err := cmp.Or(
		choose("stage", &r.Stage, "before", "after", "input"), choose("once", &r.Once, "turn", "session"),
		choose("notify", &r.Notify, "self", "off"), within("tool", r.Tool, maxNote), within("match", r.Match, maxNote),
		within("matchResult", r.MatchResult, maxNote), within("text", r.Text, maxText), within("reason", r.Reason, maxNote),
	)
	switch {
	case err != nil:
		return Rule{}, err
	case r.Stage == "input" && strings.TrimSpace(r.Text) == "":
		return Rule{}, errCall.Saying("An input rule needs text: the constraint to restate.")
	case r.Stage != "after" && r.MatchResult != "":
		return Rule{}, errCall.Saying(`matchResult works only with stage "after". Set that stage, or leave it out.`)
	}
	return Rule{
		ID: "rule-" + strings.ToLower(rand.Text()[:6]), Stage: r.Stage, Tool: cmp.Or(strings.TrimSpace(r.Tool), "*"),
		Match: r.Match, MatchResult: r.MatchResult, Text: r.Text, Once: r.Once, Reason: r.Reason, Notify: r.Notify,
	}, nil
}

type ruleArguments struct {
	Action string `json:"action"`
	ruleSpec
}

type ruleResult struct {
	OK      bool   `json:"ok"`
	Changed int    `json:"changed"`
	Rules   []Rule `json:"rules"`
	Note    string `json:"note,omitempty"`
}

func (s *Service) rule(ctx context.Context, from dsh.Ref, asked ruleArguments) (ruleResult, error) {
	if strings.TrimSpace(asked.Action) == "" {
		return ruleResult{}, errCall.Saying("action is missing. Give add, remove or list.")
	}
	if err := cmp.Or(choose("action", &asked.Action, "add", "remove", "list"), choose("stage", &asked.Stage, "before", "after", "input")); err != nil {
		return ruleResult{}, err
	}
	result := ruleResult{OK: true}
	switch id := strings.ToLower(strings.TrimSpace(asked.ID)); {
	case asked.Action == "add":
		return s.addRule(ctx, from, asked.ruleSpec)
	case asked.Action == "list":
		err := s.bridges.Call(ctx, from.Host, "rules.list", sessionParams{from.Session}, &result)
		return result, err
	case id == "":
		return ruleResult{}, errCall.Saying(`id is missing. Give a rule's id, or "all" for every rule of a stage.`)
	default:
		err := s.bridges.Call(ctx, from.Host, "rules.remove", ruleRemoval{from.Session, id, asked.Stage}, &result)
		return result, err
	}
}

type ruleRemoval struct {
	Session string `json:"session"`
	ID      string `json:"id"`
	Stage   string `json:"stage"`
}

func (s *Service) addRule(ctx context.Context, owner dsh.Ref, spec ruleSpec) (ruleResult, error) {
	rule, err := spec.rule()
	if err != nil {
		return ruleResult{}, err
	}
	var added struct {
		ruleResult
		// Paths are the selectors that could have been meant as patterns.
		Paths []string `json:"paths"`
	}
	err = s.bridges.Call(ctx, owner.Host, "rules.add", map[string]any{"session": owner.Session, "rule": rule}, &added)
	if added.OK = true; len(added.Paths) > 0 {
		added.Note = fmt.Sprintf("%[1]s is matched as a path, slashes included. For a pattern, write %[1]si.", added.Paths[0])
	}
	return added.ruleResult, err
}
