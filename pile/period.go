package pile

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zermelo/zermelo/intset"
)

// A Period says that pile n + Length has the same value as pile n, for every n
// from Start on. Both numbers are the least for which that is true.
type Period struct {
	Start, Length int64 // Length is 0 if no period was proved
	Searched      int64 // how many piles were computed
}

// Without a limit, [FindPeriod] stops after this many piles, or this many steps
// on an octal game: a quarter of a minute or so.
const (
	defaultPeriodPiles = 1 << 26
	defaultPeriodSteps = 1 << 34
)

// bytesPerValue covers a table of values as it grows, and the search for its period.
const bytesPerValue = 12

// FindPeriod returns the period of a game's Grundy values or, in a misère or
// partisan game, of who wins a pile with each player to move. It computes at
// most limit piles; with a limit of 0 it stops where the work gets long.
//
// It reports only what a theorem proves. With finite takes and leaves that
// repeat, the values repeat for ever once a stretch as long as the greatest take
// does. An octal game repeats for ever once it has done so up to twice the sum
// of start and length, plus its greatest take (Guy and Smith, 1956). For other
// rules there is no proof, and it computes nothing.
func FindPeriod(ctx context.Context, rules Rules, limit int64) (Period, error) {
	if limit < 0 {
		return Period{}, errors.New("the limit cannot be negative")
	}
	reach := int64(0)
	for p := range Player(2) {
		bound, finite := rules.Of(p).Take.Bound()
		if !finite && rules.Octal == "" {
			return Period{}, rules.Validate()
		}
		reach = max(reach, bound)
	}
	g, err := newGame(ctx, rules, reach)
	if err != nil || g.octal != nil && rules.Misere {
		return Period{}, err
	}
	steps := int64(math.MaxInt64)
	if limit == 0 {
		limit, steps = max(defaultPeriodPiles/int64(1+g.stepsPerPile()/512), 1), defaultPeriodSteps
	}
	if lo, hi, ok := g.plainRange(); ok && rules.hasGrundy() && hi <= intset.Max-lo {
		return Period{Length: lo + hi}, nil
	}
	if _, _, ok := g.leavePeriod(); !ok || g.reach() >= limit {
		return Period{}, nil
	}
	_, period, err := g.tabulate(ctx, limit-1, steps, !rules.hasGrundy())
	return period, err
}

// leavePeriod returns a period of both leave sets.
func (g *game) leavePeriod() (start, length int64, ok bool) {
	// The union is built only for its form, which repeats when both parts do.
	start, length, ok = intset.Or(g.sides[First].leave, g.sides[Second].leave).Period()
	for _, s := range g.sides {
		from, _, periodic := s.leave.Period()
		start, ok = max(start, from), ok && periodic
	}
	return start, length, ok && start < 1<<60 && length < 1<<60
}

// tabulate computes the values of the piles up to end, but stops as soon as it
// proves a period or has done the given number of steps. The values are Grundy
// values or else, with outcomes, a bit for each player who wins as the mover.
func (g *game) tabulate(ctx context.Context, end, steps int64, outcomes bool) (values []uint32, period Period, err error) {
	_, _, periodic := g.leavePeriod()
	if !periodic || g.reach() > end/4 {
		values = make([]uint32, 0, end+1) // nearly all will be needed
	}
	check := 0
	out := &valueStream{end: end}
	out.emit = func(_ int64, batch []uint32) bool {
		if len(values)+len(batch) > cap(values) {
			values = slices.Grow(values, len(values)+len(batch)) // doubling leaves the least garbage
		}
		values = append(values, batch...)
		if len(values) < check && out.steps < steps && int64(len(values)) <= end {
			return true
		}
		// Each check takes as long as copying the values, some ten times over.
		check = len(values) + len(values)/8
		if periodic {
			period = g.provePeriod(values)
		}
		if period.Length == 0 {
			err = fits(end, bytesPerValue*float64(len(values)))
		}
		return period.Length == 0 && err == nil && out.steps < steps
	}
	stream := g.grundy
	if outcomes {
		stream = g.outcomes
	}
	if err := stream(ctx, out); err != nil {
		return nil, Period{}, err
	}
	period.Searched = int64(len(values))
	return values, period, err
}

// outcomes streams who wins each pile.
func (g *game) outcomes(ctx context.Context, out *valueStream) error {
	batch := make([]uint32, 0, batchSize)
	return g.winnerOnly().solve(ctx, job{end: out.end, emit: func(s stretch) bool {
		var value uint32
		for p, score := range s.scores {
			if score.wins() {
				value |= 1 << p
			}
		}
		for n := s.first; n <= s.last; n++ {
			if batch = append(batch, value); len(batch) == batchSize || n == out.end {
				if !out.emit(n+1-int64(len(batch)), batch) {
					return false
				}
				batch = batch[:0]
			}
		}
		return true
	}})
}

// provePeriod returns the period that the values so far prove, if any.
func (g *game) provePeriod(values []uint32) Period {
	n := len(values)
	if g.reach() >= int64(n) {
		return Period{}
	}
	leaveStart, leaveLength, _ := g.leavePeriod()
	repeats := repeatLengths(values)
	for p := int(leaveLength); p < n; p += int(leaveLength) {
		repeat := int(repeats[p])
		if g.octal != nil && 2*max(n-p-repeat, 1)+2*p+len(g.octal) > n {
			continue
		}
		if reach := int(g.reach()); repeat < max(reach, p) || n-p-reach < int(leaveStart) {
			continue
		}
		for d := 1; ; d++ {
			if p%d == 0 && int(repeats[d]) >= p {
				return Period{Start: int64(n - d - int(repeats[d])), Length: int64(d)}
			}
		}
	}
	return Period{}
}

// repeatLengths returns, for each p from 1, how many of the last items equal
// the ones p places before them. This is the Z algorithm, run from the end: it
// takes linear time, because it reuses the match that has reached furthest.
func repeatLengths[T comparable](items []T) []uint32 {
	n := len(items)
	lengths := make([]uint32, n)
	for p, from, to := 1, 0, 0; p < n; p++ {
		k := 0
		if p < to {
			k = min(int(lengths[p-from]), to-p)
		}
		for p+k < n && items[n-1-k] == items[n-1-p-k] {
			k++
		}
		if lengths[p] = uint32(min(k, math.MaxUint32)); p+k > to {
			from, to = p, p+k
		}
	}
	return lengths
}
