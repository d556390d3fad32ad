package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/monitor"
	"github.com/pharos-desktop/pharos/backend/settings"
	"github.com/pharos-desktop/pharos/backend/store"
	"github.com/pharos-desktop/pharos/backend/words"
)

// ServePreferences adds the settings, and the memos in which pages keep drafts and filters.
func ServePreferences(server *rpc.Server, keeper *settings.Keeper, db *store.Store, board func() *attention.Board) {
	rpc.Topic(server, "settings", rpc.Person, func(ctx context.Context, _ *rpc.Peer, _ rpc.None, send func(Preferences) error) error {
		return rpc.Mirror(keeper.All(ctx), func(s settings.Settings) Preferences {
			return Preferences{s, words.Language(s.Language)}
		}, send)
	})
	personAction(server, "settings.change", func(_ context.Context, part json.RawMessage) error {
		return keeper.Change(func(s *settings.Settings) error {
			decoder := json.NewDecoder(bytes.NewReader(part))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(s); err != nil {
				return settings.ErrInvalid.Saying("That setting is not valid: %v.", err)
			}
			return nil
		})
	})

	memos := store.NewTable[string](db, "memos")
	rpc.Call(server, "memo.get", rpc.Person, func(_ context.Context, _ *rpc.Peer, memo Memo) (_ Memo, err error) {
		memo.Text, _, err = memos.Get(memo.Key)
		return memo, err
	})
	personAction(server, "memo.put", func(_ context.Context, memo Memo) error {
		switch {
		case memo.Text == "":
			return memos.Delete(memo.Key)
		case len(memo.Text) > monitor.MaxMessage:
			return monitor.ErrLongMessage
		default:
			return db.Update(func(tx *store.Tx) error {
				if strings.HasPrefix(memo.Key, requestDrafts) {
					if err := dropSettledDrafts(memos.In(tx), board()); err != nil {
						return err
					}
				}
				return memos.In(tx).Put(memo.Key, memo.Text)
			})
		}
	})
}

// requestDrafts, with a request's key after it, is where the card keeps what was entered for that request.
const requestDrafts = "request/"

// dropSettledDrafts deletes what no card can show again. An offline host's requests may still come back.
func dropSettledDrafts(memos store.Table[string], board *attention.Board) error {
	var settled []string
	err := memos.Each(requestDrafts, func(memo, _ string) bool {
		key := strings.TrimPrefix(memo, requestDrafts)
		host, _, _ := strings.Cut(key, "/")
		waits := slices.ContainsFunc(board.Requests, func(request attention.Request) bool { return request.Key == key })
		if !waits && board.Host(host).State == attention.HostConnected {
			settled = append(settled, memo)
		}
		return true
	})
	for _, memo := range settled {
		err = errors.Join(err, memos.Delete(memo))
	}
	return err
}
