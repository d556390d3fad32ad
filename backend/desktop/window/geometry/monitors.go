package geometry

import "slices"

// Monitor is one screen.
type Monitor struct {
	// Work is the part that panels and docks leave free.
	Work Rect `json:"work"`
	// Scale is the number of screen units in one of a page's pixels. It is other than 1 only on Windows.
	Scale float64 `json:"scale"`
}

// Monitors are all the screens, the primary one first. Their methods need at least one.
type Monitors []Monitor

// With adds a monitor.
func (all Monitors) With(monitor Monitor, primary bool) Monitors {
	if primary {
		return slices.Insert(all, 0, monitor)
	}
	return append(all, monitor)
}

// At is the monitor that holds most of r, or else the nearest.
func (all Monitors) At(r Rect) Monitor {
	return slices.MinFunc(all, func(a, b Monitor) int {
		return slices.Compare(
			[]int{-r.Overlap(a.Work), r.distance(a.Work)},
			[]int{-r.Overlap(b.Work), r.distance(b.Work)})
	})
}

// Under is the monitor that holds p, or else the nearest.
func (all Monitors) Under(p Point) Monitor { return all.At(Rect{p.X, p.Y, 1, 1}) }

// Fit returns r if all of it is on screen, even across monitors, and else the nearest place on one.
func (all Monitors) Fit(r Rect) Rect {
	if all.cover(r) {
		return r
	}
	return r.Within(all.At(r).Work)
}

// cover cuts r along the monitors' edges and checks the pieces. Adding up areas would count mirrors twice.
func (all Monitors) cover(r Rect) bool {
	xs, ys := []int{r.X}, []int{r.Y}
	for _, monitor := range all {
		xs, ys = append(xs, monitor.Work.Right()), append(ys, monitor.Work.Bottom())
	}
	for _, x := range xs {
		for _, y := range ys {
			if dot := (Rect{x, y, 1, 1}); dot.Overlap(r) > 0 && dot.Overlap(all.At(dot).Work) == 0 {
				return false
			}
		}
	}
	return true
}

// Beside places a window on the monitor of text. It covers as little of text as it can, then as little of
// the other windows, and is then as near to text as possible.
func (all Monitors) Beside(text Rect, size Size, others []Rect) Rect {
	monitor := all.At(text)
	area, gap := monitor.Work, Scaled(16, monitor.Scale)
	xs, ys := []int{text.X, area.Right(), area.X}, []int{text.Y, area.Bottom(), area.Y}
	for _, obstacle := range append([]Rect{text}, others...) {
		xs = append(xs, obstacle.Right()+gap, obstacle.X-gap-size.Width)
		ys = append(ys, obstacle.Bottom()+gap, obstacle.Y-gap-size.Height)
	}
	var best Rect
	var least []int
	for _, y := range ys {
		for _, x := range xs {
			place := Rect{x, y, size.Width, size.Height}.Within(area)
			cost := []int{place.Overlap(text), 0, max(place.distance(text), gap*gap)}
			for _, other := range others {
				cost[1] += place.Overlap(other)
			}
			if least == nil || slices.Compare(cost, least) < 0 {
				best, least = place, cost
			}
		}
	}
	return best
}
