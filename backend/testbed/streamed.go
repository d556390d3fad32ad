package testbed

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// streamedReads gives tests the legacy wire's results on the current one.
var streamedReads = map[string]func(context.Context, *browser, any) (any, error){
	// As in DSH's page, reading a dormant session this way wakes it on some releases.
	"session.history": func(ctx context.Context, b *browser, payload any) (any, error) {
		var request Args
		if err := json.Unmarshal([]byte(encode(payload)), &request); err != nil {
			return nil, err
		}
		request["address"] = Args{"kind": "session", "sessionId": request["sessionId"]}
		delete(request, "sessionId")
		var snapshot struct{ Records json.RawMessage }
		err := b.opening(ctx, "session/follow", Args{"request": request}, &snapshot)
		return Args{"events": snapshot.Records}, err
	},
	"workspace.list": func(ctx context.Context, b *browser, _ any) (any, error) {
		var baseline struct{ Value json.RawMessage }
		err := b.opening(ctx, "workspace/follow", Args{}, &baseline)
		return baseline.Value, err
	},
	"host.describe": func(ctx context.Context, b *browser, _ any) (any, error) {
		var baseline struct{ Value struct{ Projections Args } }
		err := b.opening(ctx, "session/control", Args{}, &baseline)
		return Args{"attachedSessions": len(baseline.Value.Projections)}, err
	},
}

// opening decodes the first item of a stream.
func (b *browser) opening(ctx context.Context, endpoint string, args Args, item any) error {
	socket, _, err := websocket.Dial(ctx, b.origin+"/api/remote.mux", &websocket.DialOptions{HTTPClient: b.client}) //nolint:bodyclose // The library does.
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	if err := wsjson.Write(ctx, socket, Args{"type": "open", "streamId": "s", "endpoint": endpoint, "payload": Args{"args": args}}); err != nil {
		return err
	}
	var frame struct{ Value, Error json.RawMessage }
	if err := wsjson.Read(ctx, socket, &frame); err != nil {
		return err
	} else if frame.Value == nil {
		return fmt.Errorf("%s: %s", endpoint, frame.Error)
	}
	return json.Unmarshal(frame.Value, item)
}
