package matcher

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// These were measured on the benchmarks' graphs with 10^5 and 10^7 edges.
const (
	// The outer vertices of a short search.
	shortSearch = 256
	// Up to this many long searches cost less than setting up push-relabel.
	fewRoots = 4
	// One long search at a time is twice as quick as all together, but may take
	// quadratic time. So it stops at this many passes over the graph.
	longPasses = 16
)

func (f *forest) solve(ctx context.Context) error {
	if !f.suitsRows() {
		return f.solveGraph(ctx)
	}
	maximum, err := f.matchRows(ctx)
	switch {
	case err != nil:
		return err
	case maximum:
		return f.finish(ctx, nil, true)
	}
	return f.solveGraph(ctx)
}

// solveGraph picks a start by the survey, and finishes from it.
func (f *forest) solveGraph(ctx context.Context) (err error) {
	var core []Side
	maximum := false
	switch {
	case f.odd && !f.spread:
		err = f.sweep(ctx)
	case !f.matchInOrder():
		core, err = f.karpSipser(ctx)
		maximum = core == nil
	}
	if err != nil {
		return err
	}
	return f.finish(ctx, core, maximum)
}

// finish makes any matching maximum, and labels the vertices. No augmenting path
// needs a vertex outside the core, which is nil if it is the whole graph.
func (f *forest) finish(ctx context.Context, core []Side, maximum bool) error {
	free, err := f.listFree()
	if err != nil || len(free) == 0 {
		return cmp.Or(err, ctx.Err())
	}
	if f.dense && f.spread && core == nil && !maximum {
		free = f.wander(free, f.graph.Edges())
	}
	if !f.odd && !maximum {
		free, err = f.matchSides(ctx, core, free)
	}
	if err := cmp.Or(err, f.makeQueue()); err != nil {
		return err
	}
	if !f.odd && f.floodLabels(ctx, free) {
		return ctx.Err()
	}
	free, err = f.floodPeeled(ctx, core)
	if err := cmp.Or(err, f.prepare()); err != nil {
		return err
	}
	return f.searchAndGrow(ctx, free)
}

// floodPeeled grows the trees of the free vertices outside the core, if they have
// no blossom, as is usual. It returns the free vertices that have no tree.
func (f *forest) floodPeeled(ctx context.Context, core []Side) ([]int32, error) {
	free, err := f.listFree()
	if err != nil || core == nil {
		return free, err
	}
	f.floodLabels(ctx, slices.DeleteFunc(free, func(v int32) bool { return core[v] != outside }))
	return f.listFree()
}

// matchSides runs push-relabel, if the core is bipartite or nearly. It returns the
// vertices that are still free.
func (f *forest) matchSides(ctx context.Context, core []Side, free []int32) (_ []int32, err error) {
	if !f.graph.HasSides() && countUndecided(core, free) <= fewRoots {
		return free, nil
	}
	if f.graph.HasSides() && !f.hasBothSides(core, free) {
		return free, nil
	}
	if core == nil {
		core, err = allUndecided(len(f.mate))
	} else if !f.graph.HasSides() {
		core, err = memory.Clone(core)
	}
	if err := cmp.Or(err, f.prepare()); err != nil {
		return nil, err
	}
	found, err := f.findSides(core)
	if !found {
		return free, err
	}
	if err := f.pushRelabel(ctx, core, free); err != nil {
		return nil, err
	}
	return f.listFree()
}

func countUndecided(core []Side, free []int32) (count int) {
	if core == nil {
		return len(free)
	}
	for _, v := range free {
		count += int(core[v])
	}
	return count
}

func (f *forest) hasBothSides(core []Side, free []int32) bool {
	var rows, columns bool
	for _, v := range free {
		if core == nil || core[v] != outside {
			isRow := f.graph.IsRow(int(v))
			rows, columns = rows || isRow, columns || !isRow
		}
	}
	return rows && columns
}

// searchAndGrow is Edmonds's algorithm: from one root at a time while that is quick,
// and then from all that are left.
func (f *forest) searchAndGrow(ctx context.Context, free []int32) error {
	free = f.searchEach(ctx, free, shortSearch, 1)
	if !f.spread {
		free = f.searchEach(ctx, free, math.MaxInt, longPasses)
	}
	return f.growAll(ctx, free)
}
