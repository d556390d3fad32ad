package attention

import "github.com/pharos-desktop/pharos/backend/dsh"

// Digest is the little that attention needs from a session's log.
type Digest struct {
	// Model made the newest reply.
	Model dsh.Model `json:"model"`
	// End is how the last turn ended. It is empty while a turn is open.
	End dsh.TurnEnd `json:"end"`
	// Open has the tool calls that have no result yet.
	Open []OpenTool `json:"-"`
}

// OpenTool is a call that still runs.
type OpenTool struct {
	ID, Name, Summary string
	At                int64
}
