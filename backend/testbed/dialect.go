package testbed

import "encoding/json"

// dialect is one API of the model, for one request. It returns server-sent events.
type dialect interface {
	read(body []byte, into *Request) error
	text(text string) []string
	reasoning(text string) []string
	call(id, tool, arguments string) []string
	end(why ending, promptTokens, replyTokens int) []string
}

type ending int

const (
	endDone ending = iota
	endCalling
	endAtLimit
	endFailing
)

// completions is the Chat Completions API.
type completions struct{ calls int }

func (*completions) read(body []byte, into *Request) error { return json.Unmarshal(body, into) }

func (c *completions) text(text string) []string { return c.delta(Args{"content": text}) }

func (c *completions) reasoning(text string) []string {
	return c.delta(Args{"reasoning_content": text})
}

func (c *completions) call(id, tool, arguments string) []string {
	c.calls++
	return c.delta(Args{"tool_calls": []Args{{
		"index": c.calls - 1, "id": id, "type": "function", "function": Args{"name": tool, "arguments": arguments},
	}}})
}

func (*completions) end(why ending, promptTokens, replyTokens int) []string {
	reason := map[ending]string{endDone: "stop", endCalling: "tool_calls", endAtLimit: "length", endFailing: "error"}[why]
	return []string{"data: " + encode(Args{
		"choices": []Args{{"index": 0, "delta": Args{}, "finish_reason": reason}},
		"usage":   Args{"prompt_tokens": promptTokens, "completion_tokens": replyTokens},
	}), "data: [DONE]"}
}

func (*completions) delta(delta Args) []string {
	return []string{"data: " + encode(Args{"choices": []Args{{"index": 0, "delta": delta}}})}
}
