package main

import (
	"context"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/testbed/fake"
)

// serveSecond plays what the real DSH here cannot: a sign-in, and archiving that can be undone.
func (s *stage) serveSecond() {
	on(s, "second.start", func(_ context.Context, title struct{ Text string }) (link string, err error) {
		if s.second, err = fake.Start(fake.Newest); err != nil {
			return "", err
		}
		s.second.NewSession(fake.Options{Title: title.Text, History: []string{"Hello.", "Hi."}})
		return s.second.Link(), nil
	})
	do(s, "second.signOut", func(context.Context, rpc.None) error {
		s.second.RevokeCookies()
		s.second.DropSockets()
		return nil
	})
}
