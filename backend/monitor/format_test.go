package monitor

import (
	"testing"

	"github.com/pharos-desktop/pharos/backend/store/storetest"
)

func TestRecordsOfFormat1AreKept(t *testing.T) {
	storetest.Keeps[hostRecord](t, "hosts")
	storetest.Keeps[sessionRecord](t, "sessions")
}
