package cli

import (
	"fmt"
	"math"
	"time"
)

// A pace works out the time that is left from the shares of the work that were done.
// Work may come in several parts, and a share that falls starts a new one.
type pace struct {
	since       time.Time
	first, last float64
	rises       int
}

// Work is timed for this long, and must have been seen to move this often, before it is judged.
const (
	leastTimed = 2 * time.Second
	leastRises = 3
)

// left notes a share, and returns the seconds that are left, or 0 if it cannot tell.
func (p *pace) left(now time.Time, share float64) float64 {
	if share < p.last || p.last == 0 || p.last == 1 {
		*p = pace{since: now, first: share}
	} else if share > p.last {
		p.rises++
	}
	p.last = share
	timed := now.Sub(p.since)
	if timed < leastTimed || p.rises < leastRises {
		return 0
	}
	return timed.Seconds() * (1 - share) / (share - p.first)
}

// roughly says a time to two digits, in the largest unit of which it has two.
func roughly(seconds float64) string {
	count, unit := seconds, "seconds"
	for _, u := range []struct {
		seconds float64
		name    string
	}{{60, "minutes"}, {3600, "hours"}, {86400, "days"}, {365.25 * 86400, "years"}} {
		if seconds >= 2*u.seconds {
			count, unit = seconds/u.seconds, u.name
		}
	}
	count = max(count, 2)
	scale := max(math.Pow(10, math.Floor(math.Log10(count))-1), 1)
	return fmt.Sprintf("%.0f %s", math.Round(count/scale)*scale, unit)
}
