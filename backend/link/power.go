package link

import (
	"slices"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

var narrowestFirst = []string{dsh.ReadOnly, dsh.WorkspaceWrite, dsh.FullAccess}

func knownMode(mode string) bool { return slices.Contains(narrowestFirst, mode) }

// wider reports whether mode a might allow what b does not. An unknown mode might allow anything or nothing.
func wider(a, b string) bool {
	most, least := slices.Index(narrowestFirst, a), slices.Index(narrowestFirst, b)
	if most < 0 {
		most = len(narrowestFirst) - 1
	}
	return most > max(least, 0)
}

// covers reports whether consent to these modes still stands: the receiver is no wider, the sender no narrower.
func (m *Modes) covers(now Modes) bool {
	return m != nil && (now.To == m.To || !wider(now.To, m.To)) && (now.From == m.From || !wider(m.From, now.From))
}

// currentMode joins the mode that the host last reported, which may lag, with the sandbox that the session has
// at this moment. A preset of the user's own stays unknown, since it may differ in more than its sandbox.
func currentMode(reported, sandbox string) string {
	if sandbox != "" && (reported == "" || knownMode(reported)) {
		return sandbox
	}
	return reported
}

// inheritedMode is the mode of a peer spawned from the given one.
func inheritedMode(creator string) string {
	if knownMode(creator) {
		return creator
	}
	return dsh.ReadOnly
}

// presetAddsPower reports whether a preset might give a peer tools that get past its creator's mode.
// DSH's own "cordis" and "minimal" do, and nothing is known of a user's.
func presetAddsPower(preset, creatorPreset, creatorMode string) bool {
	return creatorMode != dsh.FullAccess && !slices.Contains([]string{"", "standard", "code", creatorPreset}, preset)
}
