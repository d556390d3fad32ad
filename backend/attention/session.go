// Package attention decides, with pure functions, which session needs the person and why.
package attention

import "github.com/pharos-desktop/pharos/backend/dsh"

// Session is all that is known about one session.
type Session struct {
	dsh.Session
	Record
	Ref dsh.Ref

	HostLabel      string
	WorkspaceTitle string
	Offline        bool
	// FollowUpOf is the parent's id if the session is one of Pharos's follow-ups.
	FollowUpOf string
	// Subagents counts its running descendants.
	Subagents int
	// Waiting has its own requests and those of its children, longest wait first.
	Waiting []Waiting
}

// Waiting is a request with the directory of the session that asks, and when it began to wait.
type Waiting struct {
	dsh.Request
	Directory string
	Since     int64
}

// Record is what Pharos stores about a session.
type Record struct {
	Handle string `json:"handle"`
	Marks
	Digest   Digest    `json:"digest"`
	Timeline []Stretch `json:"timeline,omitempty"`
}

// Marks are the person's own notes on a session.
type Marks struct {
	Pinned       bool   `json:"pinned,omitempty"`
	SnoozedUntil int64  `json:"snoozedUntil,omitempty"`
	Bookmark     string `json:"bookmark,omitempty"`
	// Reviewed is the seq up to which the person has seen the session.
	Reviewed int64 `json:"reviewed"`
}

// Visible reports whether the person sees the session as a conversation of its own.
func (s *Session) Visible() bool {
	return !s.Archived && !s.Blank && !s.Subagent && s.FollowUpOf == ""
}
