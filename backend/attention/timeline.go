package attention

import (
	"slices"
	"time"
)

const (
	timelineSpan   = int64(12 * time.Hour / time.Millisecond)
	timelineLength = 240
)

// Activity is how the session spends its time now.
func (s *Session) Activity() Activity {
	switch {
	case len(s.Waiting) > 0:
		return ActivityWaiting
	case !s.Busy():
		return ActivityIdle
	case s.Offline:
		return ActivityUnknown
	default:
		return ActivityWorking
	}
}

// Spend starts a stretch, unless the last one is of that activity, and reports whether it did.
// A session without a timeline has been idle.
func (r *Record) Spend(activity Activity, from int64) bool {
	last := Stretch{Activity: ActivityIdle}
	if len(r.Timeline) > 0 {
		last = r.Timeline[len(r.Timeline)-1]
	}
	if last.Activity == activity {
		return false
	}
	kept := r.Timeline
	for len(kept) >= timelineLength || len(kept) > 1 && kept[1].From < from-timelineSpan {
		kept = kept[1:]
	}
	// The clock may have been set back.
	r.Timeline = append(slices.Clip(kept), Stretch{max(from, last.From), activity})
	return true
}
