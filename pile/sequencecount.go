package pile

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/copies"
)

// CountLosing returns how many piles [Sequence.Losing] would yield. It is
// immediate at any size for a game with a proved period.
func (s Sequence) CountLosing(ctx context.Context) (count int64, err error) {
	err = s.solve(ctx, func(g *solver) error {
		countBy := s.countLosingScores
		if g.losesByValues() {
			countBy = s.countZeros
		}
		count, err = countBy(ctx, g)
		return err
	})
	if err != nil {
		return 0, err
	}
	return count, nil
}

func (s Sequence) countLosingScores(ctx context.Context, g *solver) (count int64, err error) {
	g = g.winnerOnly()
	add := func(piles stretch) bool {
		if !piles.scores[game.First].wins() {
			count += piles.last - piles.first + 1
		}
		return true
	}
	h, err := g.shortcut(ctx, wish{keep: s.From, end: s.To, top: s.To, filter: keepFirst})
	if err == nil && h == nil {
		err = g.score(ctx, job{keep: s.From, end: s.To, emit: add})
	}
	if h == nil {
		return count, err
	}
	var total int64
	s.eachRound(h.end()+1-h.length, h.length, func(from, to, times int64) {
		count = 0
		h.each(from, to, add)
		total += times * count
	})
	return total, nil
}

func (s Sequence) countZeros(ctx context.Context, g *solver) (int64, error) {
	counts, err := s.countValues(ctx, g)
	return append(counts, 0)[0], err
}

// CountLosingCopies returns in how many ways the first player loses a sum of some piles of
// the sequence, and how many ways there are in all. The rules must be impartial and, if
// they are misère, leave anything.
func (s Sequence) CountLosingCopies(ctx context.Context, c copies.Copies) (losing, all *big.Int, err error) {
	err = s.solve(ctx, func(g *solver) error {
		if !g.hasGrundy() && !g.followsBouton() {
			return errors.New("copies are counted by Grundy values, which need one rule for both players; under misère rules, it must be only a set of takes")
		}
		counts, err := s.countValues(ctx, g)
		if err == nil {
			losing, all, err = c.Count(ctx, counts, s.Rules.Misere)
		}
		return err
	})
	return losing, all, err
}

// countValues returns how many piles have each Grundy value.
func (s Sequence) countValues(ctx context.Context, g *solver) ([]int64, error) {
	var tally copies.Tally
	v, err := g.knownValues(ctx, s.To, s.To)
	switch {
	case err != nil:
	case v == nil:
		err = g.grundy(ctx, &valueStream{end: s.To, emit: func(first int64, values []uint32) bool {
			for _, value := range values[min(max(s.From-first, 0), int64(len(values))):] {
				tally.Add(int64(value), 1)
			}
			return tally.Err == nil
		}})
	case v.lo > 0:
		v.tallyRange(&tally, s.From, s.To)
	default:
		s.eachRound(v.table.period.Start, v.table.period.Length, func(from, to, times int64) {
			for n := from; n <= to; n++ {
				tally.Add(int64(v.of(n)), times)
			}
		})
	}
	return tally.Counts, cmp.Or(err, tally.Err)
}

// tallyRange is for a plain range. It starts at the greatest value, so that too many are refused at once.
func (v *nimValues) tallyRange(tally *copies.Tally, from, to int64) {
	lo, length := uint64(v.lo), uint64(v.lo)+uint64(v.hi)
	for value := int64(min(uint64(to), length-1) / lo); value >= 0 && tally.Err == nil; value-- {
		first := uint64(value) * lo
		width := min(lo, length-first)
		below := func(n uint64) uint64 { return n/length*width + min(max(n%length, first)-first, width) }
		tally.Add(value, int64(below(uint64(to)+1)-below(uint64(from))))
	}
}

// eachRound covers piles that repeat with the given length from start on, without going
// through any round but one. Each range that it gives stands for so many.
func (s Sequence) eachRound(start, length int64, add func(from, to, times int64)) {
	start = max(start, s.From)
	if length == 0 || s.To-start < length {
		add(s.From, s.To, 1)
		return
	}
	rounds := (s.To - start) / length
	add(s.From, s.To-rounds*length, 1)
	add(start, start+length-1, rounds)
}
