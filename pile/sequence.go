package pile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// A Sequence is the single piles from one size to another, with the first player
// to move. Its iterators stream, and an error ends them. The zero Sequence is the
// empty pile of Nim.
type Sequence struct {
	Rules    Rules
	From, To int64
}

// A Term is a pile, and what a sequence tells of it.
type Term[V any] struct {
	Pile  int64
	Value V
}

// The context is looked at once in this many terms.
const termsPerCheck = 1024

// solve does some work with the sequence's solver.
func (s Sequence) solve(ctx context.Context, work func(g *solver) error) error {
	if s.From < 0 || s.From > s.To {
		return fmt.Errorf("there are no piles from %d to %d", s.From, s.To)
	}
	if s.To == intset.Max {
		return errors.New("a sequence ends at 2^63-2 at the latest")
	}
	g, err := newSolver(ctx, s.Rules, s.To)
	if err != nil {
		return err
	}
	return tooLarge(cmp.Or(work(g), ctx.Err()), s.To)
}

func terms[T any](ctx context.Context, s Sequence, work func(g *solver, yield func(T) bool) error) iter.Seq2[T, error] {
	return iterate(func(yield func(T) bool) error {
		return s.solve(ctx, func(g *solver) error { return work(g, yield) })
	})
}

var errNoGrundy = errors.New("only games with one rule for both players, and not misère, have Grundy values")

// Grundy yields each pile with its Grundy value. The rules must be impartial
// and not misère.
func (s Sequence) Grundy(ctx context.Context) iter.Seq2[Term[int64], error] {
	return terms(ctx, s, func(g *solver, yield func(Term[int64]) bool) error { return s.eachValue(ctx, g, yield) })
}

func (s Sequence) eachValue(ctx context.Context, g *solver, yield func(Term[int64]) bool) error {
	if !g.hasGrundy() {
		return errNoGrundy
	}
	v, err := g.knownValues(ctx, s.From, s.To)
	if err != nil {
		return err
	}
	if v != nil {
		stretch{first: s.From, last: s.To}.each(ctx, func(n int64) bool { return yield(Term[int64]{n, int64(v.of(n))}) })
		return nil
	}
	return g.grundy(ctx, &valueStream{end: s.To, emit: func(first int64, values []uint32) bool {
		for i := max(s.From-first, 0); i < int64(len(values)); i++ {
			if !yield(Term[int64]{first + i, int64(values[i])}) {
				return false
			}
		}
		return true
	}})
}

// Records yields each Grundy value with the first pile that has it, if that
// pile is in the sequence.
func (s Sequence) Records(ctx context.Context) iter.Seq2[Term[int64], error] {
	return terms(ctx, s, func(g *solver, yield func(Term[int64]) bool) error {
		if !g.hasGrundy() {
			return errNoGrundy
		}
		v, err := g.knownValues(ctx, 0, s.To)
		if err != nil {
			return err
		}
		records := recordFinder{from: s.From, yield: yield}
		switch {
		case v == nil:
			err = g.grundy(ctx, &valueStream{end: s.To, emit: records.add})
		case v.lo > 0:
			s.rangeRecords(ctx, v.lo, v.hi, yield)
		default:
			records.add(0, v.values)
		}
		return cmp.Or(err, records.err)
	})
}

// rangeRecords is for a plain range, where value v first comes at pile v*lo, if
// the first round gets that far.
func (s Sequence) rangeRecords(ctx context.Context, lo, hi int64, yield func(Term[int64]) bool) {
	first := s.From/lo + min(s.From%lo, 1)
	for value := first; value <= s.To/lo && (value-1)*lo < hi; value++ {
		if ctx.Err() != nil || !yield(Term[int64]{value * lo, value}) {
			break
		}
	}
}

type recordFinder struct {
	from  int64
	yield func(Term[int64]) bool
	seen  []bool
	err   error
}

func (r *recordFinder) add(first int64, values []uint32) bool {
	seen := r.seen
	for i, value := range values {
		if int(value) < len(seen) && seen[value] {
			continue
		}
		seen, r.err = memory.Grow(seen, int(value)+1-len(seen))
		if r.err != nil {
			return false
		}
		seen = seen[:cap(seen)]
		seen[value], r.seen = true, seen
		if n := first + int64(i); n >= r.from && !r.yield(Term[int64]{n, int64(value)}) {
			return false
		}
	}
	return true
}

// Outcomes yields each pile with its outcome, whose turns are always counted.
func (s Sequence) Outcomes(ctx context.Context) iter.Seq2[Term[game.Outcome], error] {
	return terms(ctx, s, func(g *solver, yield func(Term[game.Outcome]) bool) error {
		return s.eachStretch(ctx, g, func(piles stretch) bool {
			outcome := g.outcome(game.First, piles.scores[game.First])
			return piles.each(ctx, func(n int64) bool { return yield(Term[game.Outcome]{n, outcome}) })
		})
	})
}

// Losing yields the piles from which the first player loses.
func (s Sequence) Losing(ctx context.Context) iter.Seq2[int64, error] {
	return terms(ctx, s, func(g *solver, yield func(int64) bool) error { return s.eachLosing(ctx, g, yield) })
}

// Losing calls yield with the piles of [Sequence.Losing], until it returns false.
func Losing(ctx context.Context, rules Rules, from, to int64, yield func(pile int64) bool) error {
	s := Sequence{rules, from, to}
	return s.solve(ctx, func(g *solver) error { return s.eachLosing(ctx, g, yield) })
}

// losesByValues reports whether the losing piles are best found as those of value 0.
func (g *solver) losesByValues() bool { return g.octal != nil && g.hasGrundy() }

func (s Sequence) eachLosing(ctx context.Context, g *solver, yield func(int64) bool) error {
	if g.losesByValues() {
		return s.eachValue(ctx, g, func(t Term[int64]) bool { return t.Value != 0 || yield(t.Pile) })
	}
	return s.eachStretch(ctx, g.winnerOnly(), func(piles stretch) bool {
		return piles.scores[game.First].wins() || piles.each(ctx, yield)
	})
}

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
	h, err := g.shortcut(ctx, wish{keep: s.From, end: s.To, filter: keepFirst})
	if err == nil && h == nil {
		err = g.score(ctx, job{keep: s.From, end: s.To, emit: add})
	}
	if h == nil {
		return count, err
	}
	return s.countRounds(h.end()+1-h.length, h.length, func(from, to int64) int64 {
		count = 0
		h.each(from, to, add)
		return count
	}), nil
}

func (s Sequence) countZeros(ctx context.Context, g *solver) (count int64, err error) {
	v, err := g.knownValues(ctx, s.To, s.To)
	if err == nil && v == nil {
		err = s.eachLosing(ctx, g, func(int64) bool { count++; return true })
	}
	if v == nil {
		return count, err
	}
	return s.countRounds(v.period.Start, v.period.Length, func(from, to int64) (count int64) {
		for n := from; n <= to; n++ {
			if v.of(n) == 0 {
				count++
			}
		}
		return count
	}), nil
}

// countRounds returns count(From, To) for piles that repeat with the given
// length from start on, without counting any round but one.
func (s Sequence) countRounds(start, length int64, count func(from, to int64) int64) int64 {
	start = max(start, s.From)
	if length == 0 || s.To-start < length {
		return count(s.From, s.To)
	}
	rounds := (s.To - start) / length
	return count(s.From, s.To-rounds*length) + rounds*count(start, start+length-1)
}

func (s stretch) each(ctx context.Context, yield func(pile int64) bool) bool {
	for n := s.first; n <= s.last; n++ {
		if !yield(n) || n%termsPerCheck == 0 && ctx.Err() != nil {
			return false
		}
	}
	return true
}

// keepFirst keeps the first player's scores alone.
func keepFirst(h *history, s stretch) {
	kept, last := entry{s.last, [2]score{game.First: s.scores[game.First]}}, len(h.entries)-1
	if last >= 0 && h.entries[last].scores == kept.scores {
		h.entries = h.entries[:last]
	}
	h.entries = append(h.entries, kept)
}

func (s Sequence) eachStretch(ctx context.Context, g *solver, yield func(stretch) bool) error {
	h, err := g.shortcut(ctx, wish{keep: s.From, end: s.To, filter: keepFirst})
	if err != nil {
		return err
	}
	// Once the context has ended, a search of a set finds nothing, and the scores are wrong.
	emit := func(piles stretch) bool { return ctx.Err() == nil && yield(piles) }
	if h == nil {
		return g.score(ctx, job{keep: s.From, end: s.To, emit: emit})
	}
	h.each(s.From, s.To, emit)
	return nil
}
