package pile

import (
	"context"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// NewPositions yields a position for each list of piles. They share the values or scores
// of the single piles, so many cost little more than the largest, and they must all be
// used from one goroutine. An error ends them.
func NewPositions(ctx context.Context, rules Rules, starts [][]int64, plan Plan) iter.Seq2[*Position, error] {
	return iterate(func(yield func(*Position) bool) error {
		var largest int64
		for _, piles := range starts {
			if err := checkPiles(piles); err != nil {
				return err
			}
			largest = max(largest, slices.Max(piles))
		}
		b, err := newBatch(ctx, rules, plan, 0, largest)
		for i := 0; i < len(starts) && err == nil; i++ {
			var p *Position
			p, err = newPosition(ctx, rules, starts[i], plan, b)
			if err == nil && !yield(p) {
				break
			}
		}
		return err
	})
}

// A batch is what some positions share. Each part is found when it is first wanted. The nil batch has none.
type batch struct {
	*solver
	least, largest int64 // of the piles
	ask            Ask

	values     *nimValues
	valuesErr  error
	cheap      *nimValues // the same, if they cost little
	triedCheap bool
	scores     *history
	triedScore bool
}

func newBatch(ctx context.Context, rules Rules, plan Plan, least, largest int64) (*batch, error) {
	g, err := newSolver(ctx, rules, largest)
	return &batch{solver: g, least: least, largest: largest, ask: plan.Ask}, err
}

// sharedValues returns nil if each position must find its own.
func (b *batch) sharedValues(ctx context.Context) (*nimValues, error) {
	if b == nil {
		return nil, nil
	}
	if b.values == nil && b.valuesErr == nil {
		b.values, b.valuesErr = b.allValues(ctx, b.largest)
	}
	if memory.IsRefusal(b.valuesErr) {
		return nil, nil
	}
	return b.values, b.valuesErr
}

// sharedScores does so too.
func (b *batch) sharedScores(ctx context.Context) (_ *history, err error) {
	// Past these, a window below each pile is more likely to serve than all the scores are.
	const mostPiles, mostStretches = 1 << 32, 1 << 25
	if b == nil {
		return nil, nil
	} else if b.triedScore {
		return b.scores, nil
	}
	b.triedScore = true
	w := wish{keep: max(b.least-b.reach(), 0), end: min(b.largest, intset.Max-1), top: b.largest, filter: keepAll}
	g, h, err := b.shortcutFor(ctx, w, b.ask)
	if h == nil && err == nil && w.end-w.keep < mostPiles && (w.end < mostPiles || w.keep > 0) {
		h, err = g.record(ctx, job{keep: w.keep, end: w.end}, mostStretches, keepAll)
	}
	if h != nil {
		h.known, b.scores = w.end, h
	}
	if memory.IsRefusal(err) {
		err = nil
	}
	return b.scores, err
}

// cheapValues returns nil if they would take more than about a second.
func (b *batch) cheapValues(ctx context.Context) (_ *nimValues, err error) {
	if b.valuesErr == nil && b.values != nil {
		return b.values, nil
	}
	if !b.triedCheap {
		b.cheap, err = b.quickValues(ctx, b.largest)
		b.triedCheap = err == nil
	}
	return b.cheap, err
}
