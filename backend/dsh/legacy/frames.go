package legacy

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"strconv"

	"github.com/pharos-desktop/pharos/backend/dsh/wire"
)

// payload has the fields of every kind of frame on either socket.
type payload struct {
	wire.Row
	Type  string
	Event *wire.Event

	Key   string
	Value json.RawMessage
	Seq   int64
	Items []wire.QueueItem
	Jobs  []wire.Job

	ApprovalID, QuestionRPCID string

	Workspace                        wire.Workspace
	WorkspaceID                      string
	WorkspaceIDs, ArchivedSessionIDs []string
}

// handle takes a frame from either socket. One that it cannot read is skipped.
func (l *link) handle(frame []byte, whole bool) {
	if head, ok := peek(frame); ok {
		switch kind := string(head.kind); {
		case kind == "assistant/chunk" && !l.followed(head.session):
			return
		case kind == "request/header":
			// Only its seq matters, to tell a follower that nothing is missing.
			l.relay(string(head.session), wire.Event{Seq: head.seq})
			return
		}
	}
	var envelope struct {
		RPCID   string
		Payload payload
	}
	if json.Unmarshal(frame, &envelope) != nil {
		slog.Debug("skipped a frame from DSH", "bytes", len(frame), "whole", whole)
		return
	}
	l.apply(envelope.RPCID, &envelope.Payload, frame)
}

func (l *link) apply(rpcID string, p *payload, frame []byte) {
	mirror, session := l.mirror, p.SessionID
	switch p.Type {
	case "session/event":
		if p.Event != nil {
			mirror.Log(session, *p.Event)
			l.relay(session, *p.Event)
		}
	case "session/projection":
		mirror.Project(session, p.Key, p.Value, p.Seq)
	case "session/queue":
		mirror.SetQueue(session, p.Items)
	case "session/jobs":
		mirror.SetJobs(session, p.Jobs)

	case "approval/requested":
		l.open(wire.Approval(p.ApprovalID, session, rawPayload(frame)), rpcID)
	case "question/requested":
		l.open(wire.Questions(rpcID, session, rawPayload(frame)), rpcID)
	case "approval/resolved":
		mirror.Settle(p.ApprovalID)
	case "question/resolved":
		mirror.Settle(p.QuestionRPCID)

	case "host/session-added":
		mirror.Add(p.Row)
		// No frame tells of what a session starts out with, such as a fork's title.
		l.undescribed.Push(session)
	case "host/session-removed":
		mirror.Unload(session)
	case "host/session-status":
		if p.Running != nil {
			mirror.SetRunning(session, *p.Running)
		}
	case "host/workspace-changed":
		mirror.PutWorkspace(p.Workspace)
	case "host/workspace-removed":
		mirror.RemoveWorkspace(p.WorkspaceID)
	case "host/workspace-order-changed":
		mirror.OrderWorkspaces(p.WorkspaceIDs)
	case "host/archived-sessions-changed":
		if p.ArchivedSessionIDs != nil {
			mirror.SetArchived(p.ArchivedSessionIDs)
		}
	}
}

func (l *link) open(pending wire.Pending, rpcID string) {
	pending.Handle = rpcID
	if pending.Session != "" {
		l.mirror.Open(pending)
	}
}

func rawPayload(frame []byte) []byte {
	var envelope struct{ Payload json.RawMessage }
	_ = json.Unmarshal(frame, &envelope) // handle has decoded it once already.
	return envelope.Payload
}

// eventHead is the start of a session/event frame.
type eventHead struct {
	session, kind []byte
	seq           int64
}

// peek reads the head of a frame without decoding the rest, since nearly all frames are chunks that
// nobody follows. It knows only the exact layout that DSH writes; any other goes to the JSON decoder.
func peek(frame []byte) (eventHead, bool) {
	ok := true
	field := func(before string, end byte) []byte {
		rest, found := bytes.CutPrefix(frame, []byte(before))
		length := bytes.IndexByte(rest, end)
		if ok = ok && found && length >= 0 && bytes.IndexByte(rest[:length], '\\') < 0; !ok {
			return nil
		}
		frame = rest[length:]
		return rest[:length]
	}
	field(`{"type":"server-request","rpcId":"`, '"')
	session := field(`","method":"session/event","payload":{"type":"session/event","sessionId":"`, '"')
	kind := field(`","event":{"type":"`, '"')
	digits := field(`","seq":`, ',')
	if !ok {
		return eventHead{}, false
	}
	seq, err := strconv.ParseInt(string(digits), 10, 64)
	return eventHead{session, kind, seq}, err == nil
}
