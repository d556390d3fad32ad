package notify

import (
	"encoding/json"
	"os"
)

// ledger is what is on the screen. After a crash, those notifications would stay for good with dead buttons.
// It matters only while the same service runs, so it is a plain file that is never synced and may be lost.
type ledger struct {
	Bus, Owner string
	IDs        []uint32
}

func (b *bus) writeLedger() {
	up := ledger{Bus: b.id, Owner: b.owner}
	for _, shown := range b.shown {
		up.IDs = append(up.IDs, shown.id)
	}
	content, _ := json.Marshal(up)
	_ = os.WriteFile(b.ledger, content, 0o600)
}

func (b *bus) readLedger() (up ledger) {
	content, _ := os.ReadFile(b.ledger)
	if json.Unmarshal(content, &up) != nil || up.Bus != b.id {
		return ledger{}
	}
	return up
}

func (b *bus) closeLeftovers(up ledger) {
	for _, id := range up.IDs {
		b.takeDown(up.Owner, id)
	}
}
