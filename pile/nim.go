package pile

import (
	"context"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
)

// A sum of piles loses exactly when the XOR of their Grundy values is 0 (Sprague,
// 1935; Grundy, 1939). So a winning move changes one pile's value by that XOR.
//
// Under misère rules, a game with free leaves goes as misère Nim does (Bouton, 1901;
// Ferguson, 1974): the same, except that where no value is over 1, it is an XOR of 1 that loses.

// nimValues knows the Grundy value of every pile up to some size.
type nimValues struct {
	*solver
	table  *valueTable
	lo, hi int64 // if lo is not 0, the game is a plain range, and needs no table
}

// rangeValues returns nil unless the game is: take lo to hi, and leave anything.
func (g *solver) rangeValues() *nimValues {
	s := &g.sides[game.First]
	if g.octal != nil || !s.leavesAny || len(s.runs) != 1 || s.runs[0].hi < s.reach || g.engine != "" {
		return nil
	}
	return &nimValues{solver: g, table: new(valueTable), lo: s.runs[0].lo, hi: s.runs[0].hi}
}

func (v *nimValues) of(n int64) uint64 {
	if v.lo > 0 {
		// The values climb by one every lo piles, and start again every lo + hi.
		return uint64(n) % (uint64(v.lo) + uint64(v.hi)) / uint64(v.lo)
	}
	return uint64(v.table.at(n))
}

// left returns the value of what a move leaves of its pile.
func (v *nimValues) left(m Move) uint64 { return v.of(m.Leave-m.Split) ^ v.of(m.Split) }

// A nimSum is the value of a position.
type nimSum struct {
	*nimValues
	sum   uint64
	large int // under misère rules: the piles with a value over 1
}

func (g *solver) solveSum(ctx context.Context, q question) (knowledge, error) {
	v, err := q.batch.sharedValues(ctx)
	if v == nil && err == nil {
		v, err = g.allValues(ctx, slices.Max(q.piles))
	}
	if err != nil {
		return nil, err
	}
	s := nimSum{nimValues: v}
	for _, n := range q.piles {
		s = s.with(v.of(n), 1)
	}
	return s, nil
}

// with adds a pile of some value, or with a count of -1 takes one away.
func (s nimSum) with(value uint64, count int) nimSum {
	s.sum ^= value
	if value > 1 && s.stuck.wins() {
		s.large += count
	}
	return s
}

// losingSum returns the XOR at which the mover loses.
func (s nimSum) losingSum() uint64 {
	if s.stuck.wins() && s.large == 0 {
		return 1
	}
	return 0
}

func (s nimSum) loses() bool { return s.sum == s.losingSum() }

func (s nimSum) sumAfter(m Move) nimSum { return s.with(s.of(m.Take+m.Leave), -1).with(s.left(m), 1) }

func (s nimSum) play(m Move) knowledge { return s.sumAfter(m) }

func (s nimSum) after(mover game.Player, m Move) (game.Outcome, error) {
	return game.Decided(mover, s.sumAfter(m).loses(), game.Unknown), nil
}

// takeBounds are tried in turn, so that many large piles are not each searched to the bottom.
var takeBounds = []int64{16, 256, mostSmallTakes, intset.Max}

// best returns the winning move with the smallest take or, if there is none, the
// smallest take of all.
func (s nimSum) best(ctx context.Context, _ game.Player, piles *row) (Move, bool, error) {
	bounds := takeBounds
	if s.loses() || s.lo > 0 || s.octal != nil {
		bounds = bounds[len(bounds)-1:]
	}
	for i, most := range bounds {
		search := rowSearch{key: searchKey{s.sum, uint8(i), uint8(min(s.large, 2))}, moveIn: func(n int64) (Move, bool, error) {
			moves := s.winningUpTo(ctx, n, most)
			if s.loses() {
				moves = s.moves(ctx, game.First, n)
			}
			for m := range moves {
				return m, true, nil
			}
			return Move{}, false, ctx.Err()
		}}
		if c, err := search.least(piles); c.ok || err != nil {
			return c.move, c.ok, err
		}
	}
	return Move{}, false, nil
}

func (s nimSum) winning(ctx context.Context, _ game.Player, n int64) iter.Seq[Move] {
	return s.winningUpTo(ctx, n, intset.Max)
}

// winningUpTo yields the winning moves in a pile of n that take at most so many.
func (s nimSum) winningUpTo(ctx context.Context, n, most int64) iter.Seq[Move] {
	others := s.with(s.of(n), -1)
	wanted := others.sum ^ others.losingSum()
	if s.octal != nil {
		return s.octalMovesTo(ctx, n, wanted)
	}
	next := func(pile int64) int64 { return s.pileWith(wanted, pile) }
	return movesTo(n, s.sides[game.First].wantedLeaves(ctx, n, n-most, s.table.cycle, next))
}

// pileWith returns top if it has a value. If not, it returns a lower pile, and passes none that has.
func (v *nimValues) pileWith(value uint64, top int64) int64 {
	switch lo, length := uint64(v.lo), uint64(v.lo)+uint64(v.hi); {
	case v.of(top) == value:
		return top
	case v.lo == 0:
		return top - 1
	case value > (length-1)/lo:
		return -1
	default:
		// In each round, the piles from first to last have the value.
		first := value * lo
		last := first + min(lo-1, length-1-first)
		round := uint64(top) / length * length
		if uint64(top)-round > last {
			return int64(round + last)
		} else if round == 0 {
			return -1
		}
		return int64(round - length + last)
	}
}

// octalMovesTo yields the moves that leave a value. Splits repeat once both piles are in
// the period, so a take's are passed over if none of the first round will do.
func (v *nimValues) octalMovesTo(ctx context.Context, n int64, wanted uint64) iter.Seq[Move] {
	period := v.table.period
	maxSplit := func(take int64) int64 {
		left, round := n-take, period.Start+period.Length
		if period.Length == 0 || left/2 <= round {
			return intset.Max
		}
		for split := max(period.Start, 1); split <= round; split++ {
			if v.of(split)^v.of(left-split) == wanted {
				return intset.Max
			}
		}
		return round
	}
	return func(yield func(Move) bool) {
		tried := 0
		for m := range v.octal.moves(n, maxSplit) {
			tried++
			if v.left(m) == wanted && !yield(m) || tried%termsPerCheck == 0 && ctx.Err() != nil {
				return
			}
		}
	}
}
