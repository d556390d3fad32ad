// Command stage gives the browser tests a real DSH and a real core, and ends both when its input closes.
// It speaks JSON-RPC on its standard streams; frontend/tests/harness is the other end.
package main

import (
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/settings"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/desktop"
	"github.com/pharos-desktop/pharos/backend/testbed/fake"
	"github.com/pharos-desktop/pharos/backend/testbed/rig"
	"github.com/pharos-desktop/pharos/backend/testbed/scenes"
)

type stage struct {
	server  *rpc.Server
	desktop *desktop.Desktop
	dsh     *testbed.DSH
	pharos  *rig.Pharos
	script  script
	// second is a host with a sign-in, for tests that need two.
	second *fake.Host
}

func main() {
	s := &stage{server: rpc.NewServer()}
	on(s, "start", s.start)
	s.serveDSH()
	s.servePharos()
	s.serveSecond()
	streams := struct {
		io.ReadCloser
		io.Writer
	}{os.Stdin, os.Stdout}
	<-s.server.Serve(context.Background(), streams, rpc.Window{}).Done()
	if s.pharos != nil {
		s.pharos.Close()
	}
	if s.desktop != nil {
		s.desktop.Close()
	}
	if s.second != nil {
		s.second.Close()
	}
	if s.dsh != nil {
		s.dsh.Close()
	}
}

func on[P, R any](s *stage, name string, handle func(context.Context, P) (R, error)) {
	rpc.Call(s.server, name, rpc.Anyone, func(ctx context.Context, _ *rpc.Peer, params P) (R, error) { return handle(ctx, params) })
}

func do[P any](s *stage, name string, handle func(context.Context, P) error) {
	on(s, name, func(ctx context.Context, params P) (rpc.None, error) { return rpc.None{}, handle(ctx, params) })
}

type startParams struct {
	// Socket is where the stand-in windows connect.
	Socket        string
	Settings      json.RawMessage
	Bridge        bool
	Scenes        bool
	Notifications bool
	// Env is added to the environment of Pharos.
	Env []string
}

func (s *stage) start(ctx context.Context, params startParams) (_ map[string]string, err error) {
	chosen := settings.Defaults()
	chosen.Welcomed = true
	if err = json.Unmarshal(params.Settings, &chosen); err != nil {
		return nil, err
	}
	if s.desktop, err = desktop.Start(desktop.Options{Notifications: params.Notifications}); err != nil {
		return nil, err
	}
	if s.dsh, err = testbed.Start(ctx, testbed.Options{}); err != nil {
		return nil, err
	}
	var demo *scenes.Stage
	if params.Scenes {
		if demo, err = scenes.Prepare(ctx, s.dsh); err != nil {
			return nil, err
		}
	}
	if s.pharos, err = rig.Start(rig.Options{
		Hosts: []string{s.dsh.Link}, DSHHome: s.dsh.Home, Desktop: s.desktop, Env: append(params.Env, "STANDIN_SOCKET="+params.Socket),
		Settings: func(stored *settings.Settings) { *stored = chosen },
	}); err != nil {
		return nil, err
	}
	if params.Bridge {
		if _, err = s.pharos.Run("bridge", "install"); err != nil {
			return nil, err
		}
		if _, err = s.pharos.WaitStatus("the bridge", func(status api.Status) bool { return len(status.Hosts) > 0 && status.Hosts[0].Bridge }); err != nil {
			return nil, err
		}
	}
	if err = s.pharos.WaitConnected(); err == nil && demo != nil {
		err = s.playScenes(ctx, demo)
	}
	return map[string]string{"url": s.dsh.URL, "dir": s.dsh.Dir, "dshHome": s.dsh.Home, "home": s.pharos.Dir}, err
}

func (s *stage) playScenes(ctx context.Context, demo *scenes.Stage) error {
	if err := demo.Play(ctx, 0); err != nil {
		return err
	}
	for _, scene := range scenes.All() {
		if _, err := s.pharos.WaitState(demo.Sessions[scene.Title], scene.State); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) servePharos() {
	on(s, "pharos.run", func(_ context.Context, arguments []string) (string, error) { return s.pharos.Run(arguments...) })
	on(s, "pharos.opened", func(context.Context, rpc.None) ([]string, error) { return s.pharos.Opened(), nil })
	do(s, "pharos.restart", func(context.Context, rpc.None) error { return s.pharos.Restart() })
	on(s, "pharos.waitState", func(_ context.Context, params struct{ Session, State string }) (api.SessionStatus, error) {
		return s.pharos.WaitState(params.Session, attention.State(params.State))
	})
	do(s, "desktop.select", func(_ context.Context, selected struct{ Text string }) error {
		s.desktop.Select(selected.Text)
		return nil
	})
	on(s, "desktop.run", func(_ context.Context, words []string) (string, error) { return s.desktop.Try(words[0], words[1:]...) })
}
