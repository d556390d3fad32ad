package tray

import (
	"cmp"
	"fmt"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/settings"
	"github.com/pharos-desktop/pharos/backend/text"
	"github.com/pharos-desktop/pharos/backend/words"
)

const (
	// listed is how many requests have an entry of their own.
	listed      = 8
	titleLength = 24
	wantsLength = 40
)

// menu is everything the tray shows.
type menu struct {
	say                  *words.Dictionary
	light                attention.Light
	status               string
	beacon, doNotDisturb bool
	// requests ends with an entry for those that are not listed. Unused entries are zero.
	requests [listed + 1]entry
}

// entry opens the request with its key.
type entry struct{ key, label string }

func newMenu(board *attention.Board, current settings.Settings) menu {
	say := words.For(current.Language)
	m := menu{say: say, light: board.Beacon.Light, beacon: current.Beacon, doNotDisturb: current.Notify.DoNotDisturb}
	switch m.light {
	case attention.LightNeedsYou:
		m.status = fmt.Sprintf(say.TrayWaiting, board.Beacon.Count)
	case attention.LightTrouble:
		m.status = fmt.Sprintf(say.TrayTrouble, board.Beacon.Count)
	case attention.LightWorking:
		m.status = fmt.Sprintf(say.TrayWorking, board.Beacon.Count)
	case attention.LightQuiet:
		m.status = say.TrayQuiet
	default:
		m.light, m.status = attention.LightOffline, say.TrayOffline
	}
	for i, request := range board.Requests[:min(len(board.Requests), listed)] {
		m.requests[i] = entry{request.Key, text.Line(cmp.Or(request.Title, request.Handle), titleLength) + " — " + text.Line(request.Text, wantsLength)}
	}
	if more := len(board.Requests) - listed; more > 0 {
		m.requests[listed] = entry{board.Requests[listed].Key, fmt.Sprintf(say.AndMore, more)}
	}
	return m
}
