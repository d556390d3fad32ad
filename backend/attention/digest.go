package attention

import (
	"cmp"
	"slices"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/text"
	"github.com/pharos-desktop/pharos/backend/transcript"
)

// Digest is the little that attention needs from a session's log. Its times are the host's.
type Digest struct {
	// Read is the seq of the newest entry taken in, and Activity that of the newest one worth a look.
	Read       int64 `json:"read"`
	Activity   int64 `json:"activity"`
	ReadAt     int64 `json:"readAt,omitempty"`
	ActivityAt int64 `json:"activityAt,omitempty"`
	ProgressAt int64 `json:"progressAt,omitempty"`
	TurnOpen   bool  `json:"turnOpen,omitempty"`
	// End is how the last turn ended. It is empty while a turn is open.
	End    dsh.TurnEnd `json:"end,omitzero"`
	EndSeq int64       `json:"endSeq"`
	EndAt  int64       `json:"endAt,omitempty"`
	// LastError outlasts the turns that follow it.
	LastError Fact `json:"lastError,omitzero"`
	// Model made the newest reply.
	Model dsh.Model `json:"model,omitzero"`
	// Tools has the names of the tools used last, for search.
	Tools []string `json:"tools,omitempty"`

	// Reply is the start of the newest reply. Open has the tool calls that have no result yet.
	Reply string     `json:"reply,omitempty"`
	Open  []OpenTool `json:"-"`
}

// OpenTool is a call that still runs.
type OpenTool struct {
	ID, Summary string
	At          int64
}

const (
	lineLength = 200
	toolsKept  = 24
)

// Take adds a log entry and reports whether it was new. It never changes a slice that a copy may share.
func (r *Record) Take(entry dsh.Entry) bool {
	d := &r.Digest
	if entry.Seq <= d.Read {
		if entry.Time <= d.ReadAt {
			return false
		}
		r.Rewind(entry.Seq - 1)
	}
	d.Read, d.ReadAt = entry.Seq, max(d.ReadAt, entry.Time)
	switch entry.Kind {
	case dsh.EntryTurnStart:
		d.openTurn()
		d.Open, d.Reply = nil, ""
		return true
	case dsh.EntryUser:
		r.Reviewed, r.ReviewedAt = max(r.Reviewed, entry.Seq), max(r.ReviewedAt, entry.Time)
	case dsh.EntryAssistant:
		d.openTurn()
		d.Model = cmp.Or(entry.Model, d.Model)
		d.Reply = cmp.Or(text.Line(transcript.Plain(text.Clip(entry.Text, 3*lineLength)), lineLength), d.Reply)
	case dsh.EntryToolCall:
		d.openTurn()
		d.Open = append(slices.Clip(d.Open), OpenTool{entry.Call.ID, Summarize(entry.Call), entry.Time})
		if !slices.Contains(d.Tools, entry.Call.Name) {
			d.Tools = append(slices.Clip(d.Tools[max(0, len(d.Tools)+1-toolsKept):]), entry.Call.Name)
		}
	case dsh.EntryToolResult:
		d.Open = slices.DeleteFunc(slices.Clone(d.Open), func(tool OpenTool) bool { return tool.ID == entry.Call.ID })
	case dsh.EntryProgress:
		d.ProgressAt = entry.Time
	case dsh.EntryTurnEnd:
		d.TurnOpen, d.Open = false, nil
		d.End, d.EndSeq, d.EndAt = entry.End, entry.Seq, entry.Time
		d.End.Message = text.Clip(d.End.Message, 5*lineLength)
		if d.Failed() {
			d.LastError = Fact{Text: text.Prose(d.endText()), Source: SourceTurn, At: entry.Time}
		}
	default:
		return true
	}
	d.Activity, d.ActivityAt = entry.Seq, entry.Time
	return true
}

// Rewind forgets the positions after seq. A log uses them again if a crash cost it its end,
// or if an upgrade of DSH rewrote it.
func (r *Record) Rewind(seq int64) {
	d := &r.Digest
	d.Read, d.Activity, d.EndSeq, r.Reviewed = min(d.Read, seq), min(d.Activity, seq), min(d.EndSeq, seq), min(r.Reviewed, seq)
}

// openTurn is also called for entries inside a turn, because its start may have been missed.
func (d *Digest) openTurn() { d.TurnOpen, d.End = true, dsh.TurnEnd{} }

// Failed reports whether the last turn ended badly. The person's own cancel is no failure.
func (d *Digest) Failed() bool {
	return slices.Contains([]dsh.EndReason{dsh.EndError, dsh.EndMaxTokens, dsh.EndInterrupted}, d.End.Reason)
}

func (d *Digest) endText() string { return cmp.Or(d.End.Message, d.End.Code, string(d.End.Reason)) }
