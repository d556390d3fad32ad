package current_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/fake"
)

// These include the fake host's own work.

func BenchmarkSync(b *testing.B) {
	for _, sessions := range []int{500, 5000} {
		b.Run(fmt.Sprint(sessions), func(b *testing.B) {
			host := fake.New(b, fake.Newest)
			for range sessions {
				host.NewSession(fake.Options{Title: "Session", History: chat(1), Dormant: true})
			}
			for b.Loop() {
				ctx, stop := context.WithCancel(b.Context())
				_ = adapter(host).Watch(ctx, func(event dsh.Event) {
					if synced, _ := event.(dsh.Synced); len(synced.Sessions) != sessions {
						b.Errorf("got %d sessions", len(synced.Sessions))
					}
					stop()
				})
			}
		})
	}
}

func BenchmarkHistory(b *testing.B) {
	for _, messages := range []int{2000, 20000} {
		b.Run(fmt.Sprint(messages), func(b *testing.B) {
			host := fake.New(b, fake.V015)
			session := host.NewSession(fake.Options{History: chat(messages / 2), Dormant: true})
			for client := adapter(host); b.Loop(); {
				testbed.Must(client.History(b.Context(), session.ID, dsh.Newest, messages))(b)
			}
		})
	}
}
