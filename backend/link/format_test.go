package link

import (
	"testing"

	"github.com/pharos-desktop/pharos/backend/store/storetest"
)

func TestRecordsOfFormat1AreKept(t *testing.T) {
	storetest.Keeps[tie](t, "link-ties")
	storetest.Keeps[standing](t, "link-standings")
	storetest.Keeps[message](t, "link-messages")
	storetest.Keeps[bool](t, "link-crossings")
	storetest.Keeps[string](t, "link-imports")
}
