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
			for n := int64(0); n < int64(v.table.len()) && n <= s.To && records.add(n, []uint32{v.table.at(n)}); {
				n++
			}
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
	return terms(ctx, s, func(g *solver, yield func(int64) bool) error { return s.eachThat(ctx, g, false, yield) })
}

// Winning yields the others.
func (s Sequence) Winning(ctx context.Context) iter.Seq2[int64, error] {
	return terms(ctx, s, func(g *solver, yield func(int64) bool) error { return s.eachThat(ctx, g, true, yield) })
}

// Results yields each pile with what [Solve] tells of it.
func (s Sequence) Results(ctx context.Context) iter.Seq2[Term[Result], error] {
	return terms(ctx, s, func(g *solver, yield func(Term[Result]) bool) (err error) {
		b := &batch{solver: g, least: s.From, largest: s.To}
		stretch{first: s.From, last: s.To}.each(ctx, func(n int64) bool {
			var p *Position
			p, err = newPosition(ctx, s.Rules, []int64{n}, Plan{}, b)
			return err == nil && yield(Term[Result]{n, Result{p.outcome, p.best}})
		})
		return err
	})
}

// Losing calls yield with the piles of [Sequence.Losing], until it returns false.
func Losing(ctx context.Context, rules Rules, from, to int64, yield func(pile int64) bool) error {
	s := Sequence{rules, from, to}
	return s.solve(ctx, func(g *solver) error { return s.eachThat(ctx, g, false, yield) })
}

// losesByValues reports whether the losing piles are best found as those of value 0.
func (g *solver) losesByValues() bool { return g.octal != nil && g.hasGrundy() }

func (s Sequence) eachThat(ctx context.Context, g *solver, wins bool, yield func(int64) bool) error {
	if g.losesByValues() {
		return s.eachValue(ctx, g, func(t Term[int64]) bool { return (t.Value != 0) != wins || yield(t.Pile) })
	}
	return s.eachStretch(ctx, g.winnerOnly(), func(piles stretch) bool {
		return piles.scores[game.First].wins() != wins || piles.each(ctx, yield)
	})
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
	h, err := g.shortcut(ctx, wish{keep: s.From, end: s.To, top: s.To, filter: keepFirst})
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
