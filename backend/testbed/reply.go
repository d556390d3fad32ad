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
	started, refused        bool
	finish                  string
	calls                   int
	promptBytes, replyBytes int
}

// Text sends one chunk of the answer.
func (r *Reply) Text(text string) {
	r.replyBytes += len(text)
	r.delta(Args{"content": text})
}

// Reasoning sends one chunk of thought.
func (r *Reply) Reasoning(text string) {
	r.replyBytes += len(text)
	r.delta(Args{"reasoning_content": text})
}

// Call asks for a tool. Arguments that are a string are sent as they are, others as JSON.
func (r *Reply) Call(id, tool string, arguments any) {
	text, ok := arguments.(string)
	if !ok {
		text = encode(arguments)
	}
	r.delta(Args{"tool_calls": []Args{{
		"index": r.calls, "id": id, "type": "function", "function": Args{"name": tool, "arguments": text},
	}}})
	r.calls++
	r.replyBytes += len(text)
	r.finish = "tool_calls"
}

// Fail fails the turn in a way that DSH does not retry. Once text was sent, the message is lost.
func (r *Reply) Fail(message string) {
	if r.started {
		r.finish = "error"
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
	r.send(encode(Args{
		"choices": []Args{{"index": 0, "delta": Args{}, "finish_reason": r.finish}},
		"usage":   Args{"prompt_tokens": r.promptBytes / bytesPerToken, "completion_tokens": r.replyBytes/bytesPerToken + 1},
	}))
	r.send("[DONE]")
}

func (r *Reply) delta(delta Args) {
	r.send(encode(Args{"choices": []Args{{"index": 0, "delta": delta}}}))
}

func (r *Reply) send(data string) { r.write("data: " + data) }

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
