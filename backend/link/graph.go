package link

import (
	"cmp"
	"math"
	"slices"

	"github.com/pharos-desktop/pharos/backend/dsh"
)

const (
	maxNodes = 25
	// rowPitch is the distance between two nodes above each other, in heights of a node.
	rowPitch = 1.4
)

// layOut draws each group of connected members, largest first.
//
// Nodes are wide labels, so they go down the two sides of an ellipse in rows, where they cannot overlap.
// A member that most of the others talk to goes in the middle. Only links decide places, so nothing moves
// when states or counts change.
func layOut(members []Member, held map[pair]bool) []Team {
	index := make(map[dsh.Ref]int, len(members))
	for i, member := range members {
		index[member.Party.Ref] = i
	}
	starts := make([]int, len(members))
	for i := range starts {
		starts[i] = i
	}
	slices.SortStableFunc(starts, func(a, b int) int { return cmp.Compare(len(members[b].Links), len(members[a].Links)) })

	teams := []Team{}
	seen := make([]bool, len(members))
	var order []int
	// Going depth first keeps rings and chains in their own order.
	var visit func(int)
	visit = func(at int) {
		seen[at], order = true, append(order, at)
		for _, link := range members[at].Links {
			if next := index[link.Peer.Ref]; !seen[next] {
				visit(next)
			}
		}
	}
	for _, start := range starts {
		if seen[start] || len(members[start].Links) == 0 {
			continue
		}
		order = nil
		visit(start)
		team := place(order[:min(len(order), maxNodes)], len(members[start].Links) >= max(3, len(order)/2))
		team.More = len(order) - len(team.Nodes)
		team.connect(members, held)
		teams = append(teams, team)
	}
	slices.SortStableFunc(teams, func(a, b Team) int { return cmp.Compare(len(b.Nodes), len(a.Nodes)) })
	return teams
}

// place puts members clockwise from the top right, after the hub if there is one.
func place(order []int, hub bool) Team {
	var team Team
	if hub {
		team.Nodes, order = []Node{{Member: order[0], X: 0.5, Y: 0.5, Hub: true}}, order[1:]
	}
	left := len(order) / 2
	right := len(order) - left
	team.Rows = 1 + rowPitch*float64(right-1)
	for i, member := range order {
		side, row, rows := 1.0, i, right
		if i >= right {
			side, row, rows = -1, len(order)-1-i, left
		}
		// height runs from -1 at the top to 1 at the bottom.
		height := float64(2*row-rows+1) / float64(max(right-1, 1))
		bulge := 1.0
		if right > 2 {
			bulge = math.Sqrt(1 - 0.6*height*height)
		}
		team.Nodes = append(team.Nodes, Node{Member: member, X: 0.5 + side*bulge/2, Y: 0.5 + height/2})
	}
	return team
}

func (t *Team) connect(members []Member, held map[pair]bool) {
	nodes := make(map[dsh.Ref]int, len(t.Nodes))
	for i, node := range t.Nodes {
		nodes[members[node.Member].Party.Ref] = i
	}
	for a, node := range t.Nodes {
		member := members[node.Member]
		for _, link := range member.Links {
			if b, drawn := nodes[link.Peer.Ref]; drawn && a < b {
				t.Edges = append(t.Edges, Edge{a, b, link.Sent, link.Received, held[pair{member.Party.Ref, link.Peer.Ref}]})
			}
		}
	}
}
