package attention

import (
	"cmp"
	"slices"
	"strings"
)

const previewed = 3

// NewBoard sorts rows in place and sums them up.
func NewBoard(hosts []Host, rows []*Row) *Board {
	slices.SortFunc(rows, Compare)
	board := &Board{Hosts: hosts, Rows: rows, Requests: []Request{}}
	beacon := Beacon{Waiting: []*Row{}, Running: []*Row{}}
	troubles := 0
	for _, row := range rows {
		board.Requests = append(board.Requests, row.Requests...)
		switch {
		case row.Offline:
		case row.State.Waits():
			preview(&beacon.Waiting, &beacon.WaitingTotal, row)
		case row.alarming && row.SnoozedUntil == 0:
			troubles++
			preview(&beacon.Waiting, &beacon.WaitingTotal, row)
		case row.State == StateRunning:
			preview(&beacon.Running, &beacon.RunningTotal, row)
		}
	}
	slices.SortFunc(board.Requests, func(a, b Request) int {
		return cmp.Or(cmp.Compare(a.Since, b.Since), strings.Compare(a.Key, b.Key))
	})
	for _, host := range hosts {
		if host.State != HostConnected {
			beacon.HostsDown++
		}
	}
	switch {
	case len(board.Requests) > 0:
		beacon.Light, beacon.Count = LightNeedsYou, len(board.Requests)
	case troubles > 0:
		beacon.Light, beacon.Count = LightTrouble, troubles
	case beacon.RunningTotal > 0:
		beacon.Light, beacon.Count = LightWorking, beacon.RunningTotal
	case beacon.HostsDown == len(hosts):
		beacon.Light = LightOffline
	default:
		beacon.Light = LightQuiet
	}
	board.Beacon = beacon
	return board
}

func preview(shown *[]*Row, total *int, row *Row) {
	if *total++; *total <= previewed {
		*shown = append(*shown, row)
	}
}

// Away has up to limit rows that wait, or that ended and are not yet reviewed, in attention order.
func (b *Board) Away(limit int) []Row {
	away := []Row{}
	for _, row := range b.Rows {
		ended := row.alarming || row.Unreviewed && (row.State == StateComplete || row.State == StateChanged)
		if len(away) < limit && (row.State.Waits() || ended && row.SnoozedUntil == 0) {
			away = append(away, *row)
		}
	}
	return away
}

// Host returns the host with the given id, or the zero Host.
func (b *Board) Host(id string) Host {
	for _, host := range b.Hosts {
		if host.ID == id {
			return host
		}
	}
	return Host{}
}
