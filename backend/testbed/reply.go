package testbed

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// Reply is the model's answer to one request, sent as a Step writes it.
type Reply struct {
	Request Request
	Model   *Model
	// Context ends when DSH hangs up.
	Context context.Context

	writer                  http.ResponseWriter
	api                     dialect
	started, refused        bool
	finish                  ending
	promptBytes, replyBytes int
}

// Text sends one chunk of the answer.
func (r *Reply) Text(text string) {
	r.replyBytes += len(text)
	r.send(r.api.text(text))
}

// Reasoning sends one chunk of thought.
func (r *Reply) Reasoning(text string) {
	r.replyBytes += len(text)
	r.send(r.api.reasoning(text))
}

// Call asks for a tool. Arguments that are a string are sent as they are, others as JSON.
func (r *Reply) Call(id, tool string, arguments any) {
	text, ok := arguments.(string)
	if !ok {
		text = encode(arguments)
	}
	r.send(r.api.call(id, tool, text))
	r.replyBytes += len(text)
	r.finish = endCalling
}

// Fail fails the turn in a way that DSH does not retry. Once text was sent, the message is lost.
func (r *Reply) Fail(message string) {
	if r.started {
		r.finish = endFailing
		return
	}
	r.refused = true
	r.writer.Header().Set("Content-Type", "application/json")
	r.writer.WriteHeader(http.StatusBadRequest)
	fmt.Fprint(r.writer, encode(Args{"error": Args{"message": message, "type": "invalid_request_error"}}))
}

// Sleep waits, and reports whether DSH still listens.
func (r *Reply) Sleep(duration time.Duration) bool {
	timer, cancel := context.WithTimeout(context.Background(), duration)
	defer cancel()
	return r.Wait(timer.Done())
}

// Wait waits for a channel to close, or for nil until DSH hangs up. It reports whether DSH still listens.
func (r *Reply) Wait(release <-chan struct{}) bool {
	for {
		select {
		case <-release:
			return true
		case <-r.Context.Done():
			return false
		case <-time.After(time.Minute):
			r.write(": DSH gives up on a stream that is silent for five minutes")
		}
	}
}

func (r *Reply) end() {
	if r.refused {
		return
	}
	const bytesPerToken = 4
	r.send(r.api.end(r.finish, r.promptBytes/bytesPerToken, r.replyBytes/bytesPerToken+1))
}

func (r *Reply) send(events []string) {
	for _, event := range events {
		r.write(event)
	}
}

func (r *Reply) write(line string) {
	if !r.started {
		r.started = true
		r.writer.Header().Set("Content-Type", "text/event-stream")
	}
	fmt.Fprint(r.writer, line, "\n\n")
	_ = http.NewResponseController(r.writer).Flush()
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
