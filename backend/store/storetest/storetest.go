// Package storetest checks record types against a store of format 1, which every later Pharos must open whole.
package storetest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/pharos-desktop/pharos/backend/store"
)

// Once format 1 is released these are never written again: a change that cannot read them needs a migration.
var (
	// format1 was written by Pharos on a real DSH, and has every kind of record.
	//
	//go:embed format-1.bolt
	format1 []byte
	// everyField has a made-up value in every field, also in those that only a crash or a failure fills.
	//
	//go:embed format-1-fields.bolt
	everyField []byte
)

// Keeps fails if reading a table's records as T and writing them back would lose or change anything.
func Keeps[T any](t *testing.T, table string) {
	t.Helper()
	keeps[T](t, format1, table)
	keeps[T](t, everyField, table)
}

func keeps[T any](t *testing.T, fixture []byte, table string) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("table %s: %v", table, err)
		}
	}
	path := filepath.Join(t.TempDir(), "pharos.db")
	check(os.WriteFile(path, fixture, 0o600))
	db, err := store.Open(path)
	check(err)
	defer func() { check(db.Close()) }()

	stored := map[string]any{}
	check(store.NewTable[any](db, table).Each("", func(key string, record any) bool {
		stored[key] = record
		return true
	}))
	if len(stored) == 0 {
		t.Fatalf("table %s is empty", table)
	}
	for key, before := range stored {
		record, _, err := store.NewTable[T](db, table).Get(key)
		check(err)
		written, err := json.Marshal(record)
		check(err)
		var after any
		check(json.Unmarshal(written, &after))
		check(kept(key, before, after))
	}
}

// kept allows for fields that were added since.
func kept(path string, before, after any) error {
	switch before := before.(type) {
	case map[string]any:
		fields, _ := after.(map[string]any)
		for name, value := range before {
			if err := kept(path+"."+name, value, fields[name]); err != nil {
				return err
			}
		}
	case []any:
		items, _ := after.([]any)
		if len(items) != len(before) {
			return fmt.Errorf("%s had %d items and has %d", path, len(before), len(items))
		}
		for i, item := range before {
			if err := kept(fmt.Sprintf("%s[%d]", path, i), item, items[i]); err != nil {
				return err
			}
		}
	default:
		if before != after {
			return fmt.Errorf("%s was %v and is %v", path, before, after)
		}
	}
	return nil
}
