package settings

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/pharos-desktop/pharos/backend/store"
)

func TestChangesLastAndBadOnesChangeNothing(t *testing.T) {
	db, err := store.Open(filepath.Join(t.TempDir(), "pharos.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	keeper, _ := Load(db)
	if err := keeper.Change(func(s *Settings) error { s.Theme = "dark"; return nil }); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []func(*Settings){
		func(s *Settings) { s.Language = "fr" },
		func(s *Settings) { s.Aside.RecentMinutes = 0 },
		func(s *Settings) { s.Link.Hops = -1 },
	} {
		if err := keeper.Change(func(s *Settings) error { bad(s); return nil }); !errors.Is(err, ErrInvalid) {
			t.Errorf("got %v", err)
		}
	}
	want := Defaults()
	want.Theme = "dark"
	if again, _ := Load(db); again.Get() != want || keeper.Get() != want {
		t.Fatalf("stored %+v, held %+v", again.Get(), keeper.Get())
	}
}
