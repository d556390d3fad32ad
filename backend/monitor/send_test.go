package monitor

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

// Prompt takes every message, and loses every reply.
func (h *memoryHost) Prompt(_ context.Context, id string, prompt dsh.Prompt) error {
	h.log(id, dsh.Entry{Kind: dsh.EntryUser, PromptID: prompt.ID})
	return dsh.ErrUnreachable
}

func TestAFailedPromptIsSentOnceAndTheirListIsBounded(t *testing.T) {
	run(t, func(b *bed, h *memoryHost) {
		h.turn("s", dsh.EndCompleted)
		b.connect("a", h)
		ref, before := b.row("s").Ref, len(h.logs["s"])
		b.fails(b.Send(t.Context(), ref, dsh.Prompt{ID: "long", Text: strings.Repeat("x", MaxMessage+1)}), ErrLongMessage)
		const sent = unsureKept + 10
		for i := range sent {
			prompt := dsh.Prompt{ID: fmt.Sprint(i), Text: "Go on."}
			b.fails(b.Send(t.Context(), ref, prompt), dsh.ErrUnreachable)
			b.fails(b.Send(t.Context(), ref, prompt), nil)
		}
		if kept, taken := ask(b.Monitor, func() int { return len(b.unsure) }), len(h.logs["s"])-before; kept != unsureKept || taken != sent {
			t.Errorf("%d ids are kept, and the host took %d of %d messages", kept, taken, sent)
		}
	})
}
