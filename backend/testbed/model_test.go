package testbed

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestALateRequestTakesNoStepOfTheNextPrompt(t *testing.T) {
	model := NewModel()
	defer model.Close()
	model.cue("session", "Next task", []Step{Say("First."), Say("Second.")})
	for _, turn := range []struct{ prompt, want string }{
		{"Cancelled task", "OK."}, {"Next task", "First."}, {"", "Second."}, {"Next task", "OK."},
	} {
		body := encode(Request{Messages: []Message{{Role: "user", Content: turn.prompt}}})
		request := Must(http.NewRequestWithContext(t.Context(), http.MethodPost, model.URL+"/chat/completions", strings.NewReader(body)))(t)
		request.Header.Set("x-deepseek-harness-session-id", "session")
		response, err := model.server.Client().Do(request)
		Check(t, err)
		reply := string(Must(io.ReadAll(response.Body))(t))
		Check(t, response.Body.Close())
		if !strings.Contains(reply, turn.want) {
			t.Errorf("%q got %s, want %q", turn.prompt, reply, turn.want)
		}
	}
}
