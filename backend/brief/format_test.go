package brief

import (
	"testing"

	"github.com/pharos-desktop/pharos/backend/store/storetest"
)

func TestRecordsOfFormat1AreKept(t *testing.T) {
	storetest.Keeps[record](t, "briefs")
	storetest.Keeps[dayTotal](t, "brief-totals")
}
