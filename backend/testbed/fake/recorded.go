package fake

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// LoadRecorded adds a session from one of DSH's session.jsonl snapshots, which have no seqs or times.
func (h *Host) LoadRecorded(file string, options Options) (*Session, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var events []event
	for line := range strings.Lines(strings.ReplaceAll(string(data), `"{{tools}}"`, "[]")) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if e.Type != "session" {
			events = append(events, e)
		}
	}
	defer h.lock()()
	s := h.newSession(options)
	for _, e := range events {
		s.commit(e)
	}
	s.publish()
	return s, nil
}
