package api

import (
	"net"
	"path/filepath"
	"testing"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/store"
)

func TestOnlyDraftsOfSettledRequestsAreDropped(t *testing.T) {
	db, err := store.Open(filepath.Join(t.TempDir(), "pharos.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	server := rpc.NewServer()
	ServePreferences(server, nil, db, func() *attention.Board {
		return &attention.Board{
			Hosts:    []attention.Host{{ID: "up", State: attention.HostConnected}, {ID: "down", State: attention.HostOffline}},
			Requests: []attention.Request{{Key: "up/waits"}, {Key: "up/next"}},
		}
	})
	near, far := net.Pipe()
	server.Serve(t.Context(), far, rpc.Window{Kind: "request"})
	card := rpc.NewServer().Serve(t.Context(), near, rpc.Window{})

	keys := []string{"workbench/start", "request/up/waits", "request/down/unknown", "request/up/settled", "request/up/next"}
	for _, key := range keys {
		if err := card.Call(t.Context(), "memo.put", Memo{Key: key, Text: "typed"}, nil); err != nil {
			t.Fatal(err)
		}
	}
	for _, key := range keys {
		var memo Memo
		if err := card.Call(t.Context(), "memo.get", Memo{Key: key}, &memo); err != nil || (memo.Text == "") != (key == "request/up/settled") {
			t.Errorf("%s holds %q: %v", key, memo.Text, err)
		}
	}
}
