package pile

import (
	"cmp"
	"context"
	"math"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// A pile's Grundy value is the least value that no move leaves: their mex. The
// engines here go up pile by pile, and keep only as many as a take reaches back.

// A valueStream asks an engine for the values of the piles from 0 to end.
type valueStream struct {
	end int64
	// emit receives the values of the piles from first on, a batch at a time. It
	// returns false to stop the engine.
	emit  func(first int64, values []uint32) bool
	next  int64    // the first pile not yet emitted
	steps int64    // the work so far
	kept  []uint16 // every value so far, if the engine has them anyway
}

const batchSize = 256

// fill runs an engine: compute sets the values of the piles from first on.
func (out *valueStream) fill(ctx context.Context, compute func(first int64, values []uint32) error) error {
	var batch [batchSize]uint32
	for first := int64(0); first <= out.end; first += batchSize {
		values := batch[:min(batchSize-1, out.end-first)+1]
		if err := compute(first, values); err != nil {
			return err
		}
		if err := progress.Report(ctx, first, out.end); err != nil {
			return err
		}
		if first == out.next { // or else another engine has given these
			out.next += batchSize
			if !out.emit(first, values) {
				break
			}
		}
	}
	return nil
}

// knownValues returns the Grundy values of the piles from one size to another
// if a formula or a period gives them, and otherwise nil.
func (g *solver) knownValues(ctx context.Context, from, to int64) (*nimValues, error) {
	// Unless the first pile is far off, a search that fails must not hold up the output.
	const share, briefPiles, nearPiles = 8, 1 << 22, 1 << 32
	within := g.defaultBudget()
	within.piles = min(within.piles, to/share)
	if from < to/2 && to < nearPiles {
		within = budget{min(within.piles, briefPiles), within.steps / (share * share)}
	}
	v, err := g.valuesWithin(ctx, to, within)
	if v == nil && err == nil && g.octal != nil {
		err = memory.Reserve(g.tableBytes(to)) // its engine keeps them all
	}
	return v, err
}

// valuesWithin is knownValues for any budget.
func (g *solver) valuesWithin(ctx context.Context, end int64, within budget) (*nimValues, error) {
	if v := g.rangeValues(); v != nil {
		return v, nil
	}
	t, err := g.findPeriod(ctx, grundyValues, end, within)
	if t.period.Length > 0 {
		return &nimValues{solver: g, table: t}, err
	} else if memory.IsRefusal(err) {
		err = nil
	}
	return nil, err
}

// tableBytes returns what the values of the piles up to end need.
func (g *solver) tableBytes(end int64) float64 {
	if hasCodeThatEnds(g, nil) {
		return 2.25 * float64(end)
	}
	return bytesPerValue * float64(end)
}

// allValues returns the Grundy values of the piles up to end: by a formula, by a
// table or, if that will not fit, by a period.
func (g *solver) allValues(ctx context.Context, end int64) (*nimValues, error) {
	if tooLarge := memory.Reserve(g.tableBytes(end)); tooLarge != nil || g.rangeValues() != nil {
		v, err := g.valuesWithin(ctx, end, g.defaultBudget())
		if v == nil {
			err = cmp.Or(err, tooLarge)
		}
		return v, err
	}
	return g.tableUpTo(ctx, end, math.MaxInt64)
}

// tableUpTo returns nil if it would take more steps than those.
func (g *solver) tableUpTo(ctx context.Context, end, steps int64) (_ *nimValues, err error) {
	const share = 16 // of the piles, for a proof by residues that may fail
	var t *valueTable
	if g.canRepeat(grundyValues) {
		t, err = g.periodByResidues(ctx, grundyValues, end, end/share)
	}
	if t == nil && err == nil {
		t, err = g.tabulate(ctx, grundyValues, budget{end + 1, steps})
	}
	if err != nil || t.period.Length == 0 && int64(t.len()) <= end {
		return nil, err
	}
	return &nimValues{solver: g, table: t}, nil
}

// quickValues is allValues, or returns nil if they would take more than about a second.
func (g *solver) quickValues(ctx context.Context, end int64) (v *nimValues, err error) {
	const piles, steps = 1 << 25, 1 << 30
	out := &valueStream{end: end}
	isSlow := !hasFewValues(g, out) && !hasFewGaps(g, out) && float64(end)*g.stepsPerPile() > steps
	if end >= piles || isSlow || g.rangeValues() != nil {
		return g.valuesWithin(ctx, end, budget{min(end, piles), steps / growth})
	}
	v, err = g.tableUpTo(ctx, end, steps)
	if memory.IsRefusal(err) {
		err = nil
	}
	return v, err
}
