package aside

import (
	"testing"

	"github.com/pharos-desktop/pharos/backend/store/storetest"
)

func TestRecordsOfFormat1AreKept(t *testing.T) {
	storetest.Keeps[Summary](t, "aside-summaries")
	storetest.Keeps[body](t, "aside-bodies")
	storetest.Keeps[frozen](t, "aside-snapshots")
}
