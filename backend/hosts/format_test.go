package hosts

import (
	"testing"

	"github.com/pharos-desktop/pharos/backend/store/storetest"
)

func TestRecordsOfFormat1AreKept(t *testing.T) {
	storetest.Keeps[record](t, "saved-hosts")
	storetest.Keeps[record](t, "refused-hosts")
}
