package pile

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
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
	// With a greater take, so few piles could hardly prove a period.
	periodReach = defaultPeriodPiles / 4
	// A pile with this many takes costs as much as two with few.
	stepsPerSlowPile = 512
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
	for p := range game.Player(2) {
		bound, finite := rules.Of(p).Take.Bound()
		if !finite && rules.Octal == "" {
			return Period{}, rules.Validate()
		}
		reach = max(reach, bound)
	}
	g, err := newSolver(ctx, rules, reach)
	if err != nil || g.octal != nil && rules.Misere {
		return Period{}, err
	}
	steps := int64(math.MaxInt64)
	if limit == 0 {
		limit, steps = max(defaultPeriodPiles/int64(1+g.stepsPerPile()/stepsPerSlowPile), 1), defaultPeriodSteps
	}
	if v := g.rangeValues(); v != nil && g.hasGrundy() && v.hi <= intset.Max-v.lo {
		return Period{Length: v.lo + v.hi}, nil
	}
	if _, _, ok := g.leavePeriod(); !ok || g.reach() >= limit {
		return Period{}, nil
	}
	values := g.outcomes
	if g.hasGrundy() {
		values = g.grundy
	}
	_, period, err := g.tabulate(ctx, limit-1, steps, values)
	return period, memory.For(err, "the search for a period")
}

// leavePeriod returns a period of both leave sets.
func (g *solver) leavePeriod() (start, length int64, ok bool) {
	// The union is built only for its form, which repeats when both parts do.
	start, length, ok = intset.Or(g.sides[game.First].leave, g.sides[game.Second].leave).Period()
	for _, s := range g.sides {
		from, _, periodic := s.leave.Period()
		start, ok = max(start, from), ok && periodic
	}
	const usable = 1 << 60 // leaves room for the sums that are made of them
	return start, length, ok && start < usable && length < usable
}

// tabulate keeps the values that stream gives for the piles up to end, but stops
// as soon as it proves a period or has done the given number of steps.
func (g *solver) tabulate(ctx context.Context, end, steps int64, stream func(context.Context, *valueStream) error) (values []uint32, period Period, err error) {
	// A check takes as long as copying the values some ten times, so there is one
	// each time that they have grown by this part. A proof needs some times the reach.
	const growthPart, reaches = 8, 4
	_, _, periodic := g.leavePeriod()
	if !periodic || g.reach() > end/reaches {
		values, err = memory.Grow(values, int(min(end, intset.Max-1))+1) // nearly all will be needed
	}
	if err != nil {
		return nil, Period{}, err
	}
	nextCheck := 0
	out := &valueStream{end: end}
	out.emit = func(_ int64, batch []uint32) bool {
		values, err = memory.Append(values, batch...)
		goesOn := out.steps < steps && int64(len(values)) <= end
		if err == nil && periodic && (len(values) >= nextCheck || !goesOn) {
			nextCheck = len(values) + len(values)/growthPart
			period, err = g.provePeriod(values)
		}
		return period.Length == 0 && err == nil && goesOn
	}
	streamErr := stream(ctx, out)
	if err := cmp.Or(streamErr, err); err != nil {
		return nil, Period{}, err
	}
	period.Searched = int64(len(values))
	return values, period, nil
}

// outcomes streams a value for each pile, with a bit for each player who wins it as the mover.
func (g *solver) outcomes(ctx context.Context, out *valueStream) error {
	batch := make([]uint32, 0, batchSize)
	return g.winnerOnly().score(ctx, job{end: out.end, longest: batchSize, emit: func(s stretch) bool {
		var value uint32
		for p, score := range s.scores {
			if score.wins() {
				value |= 1 << p
			}
		}
		for n := s.first; n <= s.last; n++ {
			batch = append(batch, value)
			if len(batch) == batchSize || n == out.end {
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
func (g *solver) provePeriod(values []uint32) (Period, error) {
	n, reach := len(values), int(g.reach())
	if reach >= n {
		return Period{}, nil
	}
	leaveStart, leaveLength, _ := g.leavePeriod()
	repeats, err := repeatLengths(values)
	for p := int(leaveLength); p < len(repeats); p += int(leaveLength) {
		repeat := int(repeats[p])
		if start := n - p - repeat; g.octal != nil && 2*max(start, 1)+2*p+len(g.octal) > n {
			continue // short of Guy and Smith's test
		}
		if repeat < max(reach, p) || n-p-reach < int(leaveStart) {
			continue
		}
		// The least period divides this one, and need not be in step with the leaves.
		for d := 1; ; d++ {
			if p%d == 0 && int(repeats[d]) >= p {
				return Period{Start: int64(n - d - int(repeats[d])), Length: int64(d)}, nil
			}
		}
	}
	return Period{}, err
}

// repeatLengths returns, for each p from 1, how many of the last items equal
// the ones p places before them. This is the Z algorithm, run from the end: it
// takes linear time, because it reuses the match that has reached furthest.
func repeatLengths[T comparable](items []T) ([]uint32, error) {
	lengths, err := memory.Sparse[uint32](len(items))
	n := len(lengths)
	for p, from, to := 1, 0, 0; p < n; p++ {
		k := 0
		if p < to {
			k = min(int(lengths[p-from]), to-p)
		}
		for p+k < n && items[n-1-k] == items[n-1-p-k] {
			k++
		}
		lengths[p] = uint32(min(k, math.MaxUint32))
		if p+k > to {
			from, to = p, p+k
		}
	}
	return lengths, err
}
