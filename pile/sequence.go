package pile

import (
	"context"
	"errors"
	"fmt"

	"github.com/zermelo/zermelo/intset"
)

// The functions here go through the single piles from one size to another, with
// the first player to move. They stream: each calls yield as it goes, and stops
// when that returns false.

func newSequence(ctx context.Context, rules Rules, from, to int64) (*game, error) {
	if from < 0 || from > to {
		return nil, fmt.Errorf("there are no piles from %d to %d", from, to)
	}
	if to == intset.Max {
		return nil, errors.New("a sequence ends at 2^63-2 at the latest")
	}
	return newGame(ctx, rules, to)
}

// Grundy yields each pile with its Grundy value. The rules must be impartial
// and not misère.
func Grundy(ctx context.Context, rules Rules, from, to int64, yield func(pile, value int64) bool) error {
	g, err := newGrundySequence(ctx, rules, from, to)
	if err != nil {
		return err
	}
	v, err := g.grundyShortcut(ctx, from, to)
	if err != nil {
		return err
	}
	if v != nil {
		for n := from; n <= to && (n%1024 != 0 || ctx.Err() == nil) && yield(n, int64(v.of(n))); n++ {
		}
		return ctx.Err()
	}
	return g.grundy(ctx, &valueStream{end: to, emit: func(first int64, values []uint32) bool {
		for i := max(from-first, 0); i < int64(len(values)); i++ {
			if !yield(first+i, int64(values[i])) {
				return false
			}
		}
		return true
	}})
}

func newGrundySequence(ctx context.Context, rules Rules, from, to int64) (*game, error) {
	if !rules.hasGrundy() {
		return nil, errors.New("only games with one rule for both players, and not misère, have Grundy values")
	}
	return newSequence(ctx, rules, from, to)
}

// grundyShortcut returns the values up to pile to if a formula or a period
// gives them, and otherwise nil.
func (g *game) grundyShortcut(ctx context.Context, from, to int64) (*nimValues, error) {
	if _, _, plain := g.plainRange(); plain {
		return g.solveNim(ctx, to)
	}
	if _, _, ok := g.leavePeriod(); !ok || g.reach() > min(to/16, defaultPeriodPiles/4) {
		return nil, nil
	}
	// Unless the first pile is far off, a search that fails must not hold up the output.
	end, steps := min(to/8, defaultPeriodPiles), int64(defaultPeriodSteps)
	if from < to/2 && to < 1<<32 {
		end, steps = min(end, 1<<22), steps>>3
	}
	values, period, err := g.tabulate(ctx, end, steps, false)
	if period.Length == 0 {
		if err == nil && g.octal != nil {
			err = fits(to, bytesPerValue*float64(to))
		}
		return nil, err
	}
	return &nimValues{game: g, values: values, period: period}, err
}

// Records yields each Grundy value with the first pile that has it, if that
// pile is in the range.
func Records(ctx context.Context, rules Rules, from, to int64, yield func(value, pile int64) bool) error {
	g, err := newGrundySequence(ctx, rules, from, to)
	if err != nil {
		return err
	}
	if lo, hi, ok := g.plainRange(); ok {
		// Value v first comes at pile v*lo, if the first round gets that far.
		for value := from/lo + min(from%lo, 1); value <= to/lo && (value-1)*lo < hi; value++ {
			if ctx.Err() != nil || !yield(value, value*lo) {
				break
			}
		}
		return ctx.Err()
	}
	var seen []bool
	out := &valueStream{end: to, emit: func(first int64, values []uint32) bool {
		for i, value := range values {
			if int(value) < len(seen) && seen[value] {
				continue
			}
			seen = append(seen, make([]bool, max(int(value)+1-len(seen), 0))...)
			seen[value] = true
			if n := first + int64(i); n >= from && !yield(int64(value), n) {
				return false
			}
		}
		return true
	}}
	v, err := g.grundyShortcut(ctx, 0, to)
	if err != nil {
		return err
	}
	if v != nil {
		out.emit(0, v.values)
		return nil
	}
	return g.grundy(ctx, out)
}

// Turns yields each pile with its outcome, whose turns are always counted.
func Turns(ctx context.Context, rules Rules, from, to int64, yield func(pile int64, o Outcome) bool) error {
	g, err := newSequence(ctx, rules, from, to)
	if err != nil {
		return err
	}
	return g.stream(ctx, from, to, func(s stretch) bool {
		o := outcome(First, s.scores[First].wins(), s.scores[First].turns())
		return s.each(ctx, func(n int64) bool { return yield(n, o) })
	})
}

// Losing yields the piles from which the first player loses.
func Losing(ctx context.Context, rules Rules, from, to int64, yield func(pile int64) bool) error {
	if rules.Octal != "" && !rules.Misere {
		return Grundy(ctx, rules, from, to, func(n, value int64) bool { return value != 0 || yield(n) })
	}
	g, err := newSequence(ctx, rules, from, to)
	if err != nil {
		return err
	}
	return g.winnerOnly().stream(ctx, from, to, func(s stretch) bool { return s.scores[First].wins() || s.each(ctx, yield) })
}

// CountLosing returns how many piles [Losing] would yield. It is immediate at
// any size for a game with a proved period.
func CountLosing(ctx context.Context, rules Rules, from, to int64) (count int64, err error) {
	g, err := newSequence(ctx, rules, from, to)
	if err != nil {
		return 0, err
	}
	add := func(s stretch) bool {
		if !s.scores[First].wins() {
			count += s.last - s.first + 1
		}
		return true
	}
	if g.octal == nil {
		h, err := g.winnerOnly().shortcut(ctx, from, to, keepFirst, false)
		if err == nil && h == nil {
			err = g.winnerOnly().streamAll(ctx, from, to, add)
		}
		if h == nil {
			return count, err
		}
		return countRounds(from, to, h.end()+1-h.length, h.length, func(from, to int64) int64 {
			count = 0
			h.each(from, to, add)
			return count
		}), nil
	}
	if !rules.Misere {
		v, err := g.grundyShortcut(ctx, to, to)
		if err != nil {
			return 0, err
		}
		if v != nil {
			return countRounds(from, to, v.period.Start, v.period.Length, v.countZeros), nil
		}
	}
	err = Losing(ctx, rules, from, to, func(int64) bool { count++; return true })
	return count, err
}

func (v *nimValues) countZeros(from, to int64) (count int64) {
	for n := from; n <= to; n++ {
		if v.of(n) == 0 {
			count++
		}
	}
	return count
}

// countRounds returns count(from, to) for piles that repeat with the given
// length from start on, without counting any round but one.
func countRounds(from, to, start, length int64, count func(from, to int64) int64) int64 {
	if start = max(start, from); length == 0 || start < 0 || to-start < length {
		return count(from, to)
	}
	rounds := (to - start) / length
	return count(from, to-rounds*length) + rounds*count(start, start+length-1)
}

func (s stretch) each(ctx context.Context, yield func(pile int64) bool) bool {
	for n := s.first; n <= s.last; n++ {
		if !yield(n) || n%1024 == 0 && ctx.Err() != nil {
			return false
		}
	}
	return true
}

// keepFirst keeps the first player's scores alone.
func keepFirst(h *history, s stretch) {
	kept, last := entry{s.last, [2]score{First: s.scores[First]}}, len(h.entries)-1
	if last >= 0 && h.entries[last].scores == kept.scores {
		h.entries = h.entries[:last]
	}
	h.entries = append(h.entries, kept)
}

// stream yields the stretches from pile from to pile to.
func (g *game) stream(ctx context.Context, from, to int64, yield func(stretch) bool) error {
	if g.octal != nil {
		return g.streamBySearch(ctx, from, to, yield)
	}
	h, err := g.shortcut(ctx, from, to, keepFirst, false)
	if err != nil {
		return err
	}
	if h == nil {
		return g.streamAll(ctx, from, to, yield)
	}
	h.each(from, to, func(s stretch) bool { return ctx.Err() == nil && yield(s) })
	return ctx.Err()
}

func (g *game) streamAll(ctx context.Context, from, to int64, yield func(stretch) bool) error {
	return g.solve(ctx, job{keep: from, end: to, emit: func(s stretch) bool {
		s.first = max(s.first, from)
		return yield(s)
	}})
}

func (g *game) streamBySearch(ctx context.Context, from, to int64, yield func(stretch) bool) error {
	s, err := g.newSearch([]int64{to})
	for n := from; n <= to && err == nil; n++ {
		if err = s.solve(ctx, First, []int64{n}); err == nil {
			o := s.judge(First, []int64{n})
			if !yield(stretch{n, n, [2]score{First: newScore(o.Winner == First, o.Turns)}}) {
				break
			}
		}
	}
	return err
}
