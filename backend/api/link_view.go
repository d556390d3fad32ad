package api

import "github.com/pharos-desktop/pharos/backend/dsh"

// LinkMessageParams names a held message.
type LinkMessageParams struct {
	ID string `json:"id"`
}

// LinkParams names the two ends of a link.
type LinkParams struct {
	From dsh.Ref `json:"from"`
	To   dsh.Ref `json:"to"`
}

// LinkRuleParams names one of a session's rules.
type LinkRuleParams struct {
	Ref dsh.Ref `json:"ref"`
	ID  string  `json:"id"`
}

// LinkPauseParams pauses or resumes all messaging.
type LinkPauseParams struct {
	Paused bool `json:"paused"`
}

// LinkHostParams names a host by its id.
type LinkHostParams struct {
	Host string `json:"host"`
}

// LinkBadge counts the messages that wait for the person.
type LinkBadge struct {
	Waiting int `json:"waiting"`
}
