package main

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

type dshParams struct {
	Session, Text, Dir string
	Payload            json.RawMessage
	Steps              []json.RawMessage
}

func (s *stage) serveDSH() {
	scripted := func(name string, play func(context.Context, dshParams, []testbed.Step) error) {
		do(s, name, func(ctx context.Context, p dshParams) error {
			steps, err := s.script.steps(p.Steps)
			if err != nil {
				return err
			}
			return play(ctx, p, steps)
		})
	}
	scripted("dsh.prompt", func(ctx context.Context, p dshParams, steps []testbed.Step) error {
		return s.dsh.Prompt(ctx, p.Session, p.Text, steps...)
	})
	scripted("model.on", func(_ context.Context, p dshParams, steps []testbed.Step) error {
		s.dsh.Model.On(p.Text, steps...)
		return nil
	})
	on(s, "model.heard", func(_ context.Context, p dshParams) (string, error) {
		requests := s.dsh.Model.RequestsOf(p.Session)
		if len(requests) == 0 {
			return "", nil
		}
		return requests[len(requests)-1].Text(), nil
	})
	do(s, "model.release", func(_ context.Context, p dshParams) error {
		s.script.gate(p.Text).Open()
		return nil
	})
	on(s, "dsh.create", func(ctx context.Context, p dshParams) (string, error) {
		return s.dsh.CreateIn(ctx, cmp.Or(p.Dir, s.dsh.Dir), p.Text)
	})
	on(s, "dsh.command", func(ctx context.Context, p dshParams) (string, error) { return s.dsh.Command(ctx, p.Session, p.Text) })
	on(s, "dsh.call", func(ctx context.Context, p dshParams) (value json.RawMessage, err error) {
		err = s.dsh.Call(ctx, p.Text, p.Payload, &value)
		return value, err
	})
	do(s, "dsh.restart", func(ctx context.Context, _ rpc.None) error { return s.dsh.Restart(ctx) })
	do(s, "dsh.kill", func(context.Context, rpc.None) error {
		s.dsh.Kill()
		return nil
	})
}
