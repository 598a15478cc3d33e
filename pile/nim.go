package pile

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
)

// nimValues knows the Grundy value of every pile up to some size, and plays
// sums of piles by them.
type nimValues struct {
	*game
	values []uint32
	period Period // if proved, values holds its first round
	lo, hi int64  // if lo is not 0, the game is a plain range, and needs no values
}

// plainRange reports whether the game is: take lo to hi, and leave anything.
func (g *game) plainRange() (lo, hi int64, ok bool) {
	s := &g.sides[First]
	lo, hi = s.onlyRun()
	return lo, hi, g.octal == nil && s.leavesAny && len(s.runs) == 1
}

// solveNim returns the values of the piles up to end.
func (g *game) solveNim(ctx context.Context, end int64) (*nimValues, error) {
	v := &nimValues{game: g}
	if lo, hi, ok := g.plainRange(); ok {
		v.lo, v.hi = lo, hi
		return v, nil
	}
	tooLarge := fits(end, bytesPerValue*float64(end))
	steps := int64(math.MaxInt64)
	if tooLarge != nil {
		// Only a period can help.
		if _, _, ok := g.leavePeriod(); !ok || g.reach() > defaultPeriodPiles/4 {
			return nil, tooLarge
		}
		end, steps = defaultPeriodPiles, defaultPeriodSteps
	}
	var err error
	v.values, v.period, err = g.tabulate(ctx, end, steps, false)
	if err == nil && v.period.Length == 0 {
		err = tooLarge
	}
	return v, err
}

func (v *nimValues) of(n int64) uint64 {
	switch {
	case v.lo > 0:
		// The values climb by one every lo piles, and start again every lo + hi.
		return uint64(n) % (uint64(v.lo) + uint64(v.hi)) / uint64(v.lo)
	case n >= int64(len(v.values)):
		n = v.period.Start + (n-v.period.Start)%v.period.Length
	}
	return uint64(v.values[n])
}

func (v *nimValues) sum(piles []int64) (sum uint64) {
	for _, n := range piles {
		sum ^= v.of(n)
	}
	return sum
}

func (v *nimValues) judge(p Player, piles []int64) Outcome {
	return outcome(p, v.sum(piles) != 0, Unknown)
}

// bestMove returns the winning move with the smallest take or, if there is
// none, the smallest take of all.
func (v *nimValues) bestMove(ctx context.Context, p Player, piles []int64) (Move, bool) {
	sum := v.sum(piles)
	var moves []Move
	for i, n := range piles {
		if move, ok := v.moveTo(ctx, piles, i, v.of(n)^sum, sum == 0); ok {
			moves = append(moves, move)
		}
	}
	if len(moves) == 0 {
		return Move{}, false
	}
	return slices.MinFunc(moves, func(a, b Move) int { return cmp.Compare(a.Take, b.Take) }), true
}

// moveTo returns the first move in pile i that leaves the value wanted, or
// with anyValue the first move at all.
func (v *nimValues) moveTo(ctx context.Context, piles []int64, i int, wanted uint64, anyValue bool) (Move, bool) {
	if v.lo > 0 && !anyValue {
		return v.rangeMoveTo(i, piles[i], wanted)
	}
	if v.octal != nil && v.period.Length > 0 {
		// Splits repeat once both piles are in the period.
		limit := v.period.Start + v.period.Length
		return v.firstOf(func(yield func(Move) bool) { v.octal.moves(i, piles[i], limit, yield) }, wanted, anyValue)
	}
	return v.firstOf(v.moves(ctx, First, piles, i), wanted, anyValue)
}

func (v *nimValues) firstOf(moves iter.Seq[Move], wanted uint64, anyValue bool) (Move, bool) {
	for m := range moves {
		if anyValue || v.of(m.Leave-m.Split)^v.of(m.Split) == wanted {
			return m, true
		}
	}
	return Move{}, false
}

// rangeMoveTo is moveTo for a plain range, whose takes may be too many to try.
func (v *nimValues) rangeMoveTo(i int, n int64, wanted uint64) (Move, bool) {
	lo, length := uint64(v.lo), uint64(v.lo)+uint64(v.hi)
	if n < v.lo || wanted > (length-1)/lo {
		return Move{}, false
	}
	// In each round, the piles from first to last have the value wanted.
	first := wanted * lo
	last := first + min(lo-1, length-1-first)
	top := uint64(n - v.lo)
	round := top / length * length
	if top-round < first {
		if round == 0 {
			return Move{}, false
		}
		round -= length
	}
	leave := int64(round + min(top-round, last))
	return Move{Pile: i, Take: n - leave, Leave: leave}, n-leave <= v.hi
}
