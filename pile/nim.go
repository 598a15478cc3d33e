package pile

import (
	"context"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/game"
)

// A sum of piles loses exactly when the XOR of their Grundy values is 0 (Sprague,
// 1935; Grundy, 1939). So a winning move changes one pile's value by that XOR.

// nimValues knows the Grundy value of every pile up to some size.
type nimValues struct {
	*solver
	values []uint32
	period Period // if proved, values holds its first round
	lo, hi int64  // if lo is not 0, the game is a plain range, and needs no values
}

// rangeValues returns nil unless the game is: take lo to hi, and leave anything.
func (g *solver) rangeValues() *nimValues {
	s := &g.sides[game.First]
	if g.octal != nil || !s.leavesAny || len(s.runs) != 1 || g.engine != "" {
		return nil
	}
	return &nimValues{solver: g, lo: s.runs[0].lo, hi: s.runs[0].hi}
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

// left returns the value of what a move leaves of its pile.
func (v *nimValues) left(m Move) uint64 { return v.of(m.Leave-m.Split) ^ v.of(m.Split) }

// A nimSum is the value of a position.
type nimSum struct {
	*nimValues
	sum uint64
}

func (g *solver) solveSum(ctx context.Context, q question) (knowledge, error) {
	v, err := g.allValues(ctx, slices.Max(q.piles))
	if err != nil {
		return nil, err
	}
	s := nimSum{nimValues: v}
	for _, n := range q.piles {
		s.sum ^= v.of(n)
	}
	return s, nil
}

func (s nimSum) sumAfter(m Move) uint64 { return s.sum ^ s.of(m.Take+m.Leave) ^ s.left(m) }

func (s nimSum) play(m Move) knowledge { return nimSum{s.nimValues, s.sumAfter(m)} }

func (s nimSum) after(mover game.Player, m Move) (game.Outcome, error) {
	return game.Decided(mover, s.sumAfter(m) == 0, game.Unknown), nil
}

// best returns the winning move with the smallest take or, if there is none, the
// smallest take of all.
func (s nimSum) best(ctx context.Context, _ game.Player, piles *row) (Move, bool, error) {
	search := rowSearch{key: s.sum, moveIn: func(n int64) (Move, bool, error) {
		m, ok := s.moveIn(ctx, n)
		return m, ok, ctx.Err()
	}}
	c, err := search.least(piles)
	return c.move, c.ok, err
}

// moveIn returns the first move in a pile of n that wins or, if none anywhere does,
// the first at all.
func (s nimSum) moveIn(ctx context.Context, n int64) (Move, bool) {
	wanted := s.of(n) ^ s.sum
	var moves iter.Seq[Move]
	switch {
	case s.lo > 0 && s.sum != 0:
		return s.rangeMoveTo(n, wanted)
	case s.octal != nil && s.period.Length > 0:
		// Splits repeat once both piles are in the period.
		moves = s.octal.moves(n, s.period.Start+s.period.Length)
	default:
		moves = s.moves(ctx, game.First, n)
	}
	for m := range moves {
		if s.sum == 0 || s.left(m) == wanted {
			return m, true
		}
	}
	return Move{}, false
}

// rangeMoveTo finds the move to a value in a plain range, whose takes may be too many to try.
func (v *nimValues) rangeMoveTo(n int64, wanted uint64) (Move, bool) {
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
	return Move{Take: n - leave, Leave: leave}, n-leave <= v.hi
}
