package bench

import (
	"math/rand/v2"
	"strings"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

const followUpTitle = "Pharos Follow-up"

var vocabulary = strings.Fields(`index cache queue retry socket parser schema migration rollout timeout handler
	buffer replica cursor shard token lease budget worker ledger invoice checkout search billing export webhook
	keeps drops reads writes splits merges checks renames before after without every slowly twice`)

// sentence is some words that follow from a seed.
func sentence(seed, length int) string {
	random, words := rand.New(rand.NewPCG(uint64(seed), uint64(length))), make([]string, length)
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

// followUp selects a text and presses the ask hotkey. It returns the time until the window is up.
func (p subject) followUp(selected string) time.Duration {
	p.Select(selected)
	open := len(p.screen.Windows(followUpTitle))
	defer time.Sleep(still)
	return timed(func() {
		p.chord(control, super, 'u')
		for len(p.screen.Windows(followUpTitle)) == open {
			time.Sleep(look)
		}
	})
}

// paintChunks times from the model writing a chunk, so DSH's own delay is included.
func (p subject) paintChunks(host *testbed.DSH) float64 {
	answer, chunks := sentence(-1, 12), make(chan string)
	parent := testbed.Must(host.Play(p.b.Context(), "Parent", testbed.Say(answer)))(p.b)
	testbed.Must(p.WaitState(parent, attention.StateChanged))(p.b)
	host.Model.On("why so", func(reply *testbed.Reply) {
		for chunk := range chunks {
			reply.Text(chunk)
		}
	})
	p.followUp(answer)
	p.Type("why so")
	p.Key("Return")
	testbed.Eventually(p.b, "the question to reach the model", func() bool { return len(host.Model.RequestsWith("why so")) > 0 })
	defer close(chunks)
	chunks <- "Because "
	time.Sleep(still)
	window := p.screen.Window(followUpTitle).Bounds()
	// The composer, with its blinking caret, lies below the area.
	area := part(window, 0, 60, window.Dx(), window.Dy()-190)
	return quantile(0.95, 80, func(run int) time.Duration {
		time.Sleep(100 * time.Millisecond)
		return p.changed(area, func() { chunks <- sentence(run, 1) + " " })
	})
}
