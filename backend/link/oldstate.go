package link

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// oldState is the state file of dsh-conversation-link, in the terms of its version 2.
type oldState struct {
	Handles map[string]string
	Links   []oldLink
	Rules   []oldRule
}

type oldLink struct{ Owner, Peer, Name, Note string }

type oldRule struct {
	Owner string
	ruleSpec
}

// parseOldState reads versions 1 and 2. Its error is a clause that names the cause.
func parseOldState(data []byte) (oldState, error) {
	var file struct {
		Version json.Number
		oldState
		Bindings []struct{ Owner, Target, Name, Role, Note string }
		Guards   []struct {
			Target string
			ruleSpec
		}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return oldState{}, errors.New("it is not UTF-8 text")
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return oldState{}, explainJSON(data, err)
	}
	switch version, _ := file.Version.Float64(); {
	case version == 2 && len(file.Bindings)+len(file.Guards) > 0, version == 1 && len(file.Links)+len(file.Rules) > 0:
		return oldState{}, fmt.Errorf("it says version %v, but has entries of version %v", version, 3-version)
	case version == 2:
		return file.oldState, nil
	case version == 1:
		state := oldState{Handles: file.Handles}
		for _, b := range file.Bindings {
			state.Links = append(state.Links, oldLink{b.Owner, b.Target, b.Name, strings.TrimSpace(b.Role + "\n" + b.Note)})
		}
		for _, guard := range file.Guards {
			state.Rules = append(state.Rules, oldRule{guard.Target, guard.ruleSpec})
		}
		return state, nil
	}
	return oldState{}, fmt.Errorf("its version is %s, and Pharos reads 1 and 2", cmp.Or(file.Version, "missing"))
}

func explainJSON(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	if len(bytes.TrimSpace(data)) == 0 {
		return errors.New("it is empty")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON (%w)", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d has a JSON %s where none belongs", line(wrong.Offset), wrong.Value)
	}
	return err
}
