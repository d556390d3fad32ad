package monitor

import (
	"context"
	"slices"
	"strings"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/problem"
)

// MaxMessage is the longest message, in bytes, that Pharos sends to a session.
const MaxMessage = 1 << 20

const unsureKept = 1024

// The reasons for which a message is not sent.
var (
	ErrEmptyMessage = problem.New("message.empty", "The message is empty. Type something to send.")
	ErrLongMessage  = problem.New("message.too-long", "The message is longer than 1 MiB. Put it in a file and name the file.")
)

// CheckMessage says why a message cannot be sent.
func CheckMessage(message string) error {
	if len(message) > MaxMessage {
		return ErrLongMessage
	}
	if strings.TrimSpace(message) == "" {
		return ErrEmptyMessage
	}
	return nil
}

// Send speaks to a session as the person. A prompt that failed may be sent again under its ID:
// the failure may have been only in the reply, and older hosts would take the message twice.
func (m *Monitor) Send(ctx context.Context, ref dsh.Ref, prompt dsh.Prompt) error {
	if err := CheckMessage(prompt.Text); err != nil {
		return err
	}
	adapter, err := m.Host(ref)
	if err != nil {
		return err
	}
	retried := ask(m, func() bool { return slices.Contains(m.unsure, prompt.ID) })
	if retried {
		if arrived, err := m.Arrived(ctx, ref, prompt.ID); err != nil || arrived {
			return err
		}
	}
	if err = adapter.Prompt(ctx, ref.Session, prompt); err != nil && !retried {
		m.work.Push(func() { m.unsure = append(m.unsure[max(0, len(m.unsure)+1-unsureKept):], prompt.ID) })
	}
	return err
}

// Arrived reports whether a prompt is in a session's queue or among its newest messages.
func (m *Monitor) Arrived(ctx context.Context, ref dsh.Ref, promptID string) (bool, error) {
	s, _ := m.Session(ref)
	if slices.ContainsFunc(s.Queue, func(item dsh.Queued) bool { return item.PromptID == promptID }) {
		return true, nil
	}
	adapter, err := m.Host(ref)
	if err != nil {
		return false, err
	}
	page, err := adapter.History(ctx, ref.Session, dsh.Newest, 50)
	return slices.ContainsFunc(page.Entries, func(entry dsh.Entry) bool { return entry.PromptID == promptID }), err
}
