package retrograde

import (
	"context"
	"math"
	"sync"

	"pgregory.net/rapid"
)

// A Tally counts the ways that solvers took.
type Tally struct {
	sync.Mutex
	Counts map[string]int
}

// Force returns a context whose solver takes, on a small game, ways that are drawn at random.
func (tally *Tally) Force(ctx context.Context, t *rapid.T) context.Context {
	pick := func(name string, values ...float64) float64 { return rapid.SampledFrom(values).Draw(t, name) }
	e := tuned
	e.firstReview = pick("review", 1, 60, tuned.firstReview)
	e.scoutEntries = pick("scouting", 4, 2000)
	e.compileFrom = int64(pick("compile", 0, 100, float64(tuned.compileFrom)))
	e.shareFrom = pick("share", 0, 0, 200, tuned.shareFrom)
	e.smallArray = pick("array", 0, tuned.smallArray)
	e.stackEdges = int(pick("stack", 0, float64(tuned.stackEdges)))
	e.sparseShare = pick("sweep", 0.001, 0.001, 1, math.Inf(1))
	e.denseShare = min(e.denseShare, e.sparseShare)
	e.shortLine = uint64(pick("line", 1, 4))
	e.foldedLine = pick("fold", 0, math.Inf(1))
	e.noLayout = rapid.IntRange(0, 7).Draw(t, "catalog") == 7
	seen := map[string]bool{}
	e.ran = func(name string) {
		tally.Lock()
		defer tally.Unlock()
		if !seen[name] {
			seen[name] = true
			tally.Counts[name]++
		}
	}
	return context.WithValue(ctx, effortKey{}, e)
}

// Watch returns a context whose solver is tuned as ever, and tells what it runs.
func Watch(ctx context.Context, ran func(string)) context.Context {
	e := tuned
	e.ran = ran
	return context.WithValue(ctx, effortKey{}, e)
}

// Spoil changes the value of one position of a solution that is in an array or a hash table.
func (s *Solution) Spoil(position ...int64) {
	solver := s.solver
	spoilt, _ := solver.space.known(0, position)
	table := newHashTable(solver.scale.bits)
	for key, cell := range solver.store.all() {
		if key == spoilt {
			cell ^= 1 << (solver.scale.bits - 1)
		}
		_, _ = table.put([]uint64{key}, []uint64{cell})
	}
	solver.store = table
}
