// Package matcher finds maximum matchings of graphs. Package matching is its
// public face.
//
// A matching is maximum when no augmenting path is left: one between two free
// vertices whose edges are in turn outside and inside the matching (Berge, 1957).
// [Matching.Solve] removes them in four stages, each for fewer and longer paths:
//
//  1. start.go matches greedily, and leaves few vertices free.
//  2. search.go looks for a short path from each of those.
//  3. push.go moves all the long paths along together, if what is left is bipartite.
//  4. phases.go grows Edmonds's forest (forest.go), which finds any that remain.
//
// The complete forest proves the matching maximum, and its labels are the
// Gallai-Edmonds classes. Once a search from a vertex has failed, no later path
// crosses its tree, so every stage leaves such exhausted trees in place.
package matcher

import (
	"cmp"
	"context"
	"math"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Matching is a maximum matching of a graph. The zero value is that of the
// graph without vertices.
type Matching struct {
	forest forest
	stale  bool // the forest was cleared, and its labels are not the classes
}

// These were measured on the benchmarks' graphs with 10^5 and 10^7 edges.
const (
	// The outer vertices of a short search. At 32, diluted lattices go to
	// push-relabel without need, and take twice as long.
	shortSearch = 256
	// Up to this many long searches cost less than setting up push-relabel.
	fewRoots = 4
	// One long search at a time is twice as quick as all together, but may take
	// quadratic time. So it stops at this many passes over the graph.
	longPasses = 16
)

// Solve replaces m with a maximum matching of g, always the same one. After an
// error, m is of no use.
func (m *Matching) Solve(ctx context.Context, g *csr.Graph) (err error) {
	m.stale = false
	m.forest, err = newForest(g, isScattered(g))
	if err == nil {
		err = m.forest.solve(ctx)
	}
	return memory.For(err, "the graph")
}

func (f *forest) solve(ctx context.Context) error {
	core, undecided, err := f.start(ctx)
	if err != nil {
		return err
	}
	free, err := f.listFree()
	if err != nil || len(free) == 0 {
		return cmp.Or(err, ctx.Err())
	}
	if err := f.prepare(); err != nil {
		return err
	}
	// In a scattered graph, a few trees that grow together soon meet. Many would
	// get in each other's way, and take many phases.
	if undecided > 1 && (!f.scattered || undecided*undecided > len(f.mate)) {
		free = f.searchEach(ctx, free, shortSearch, 1)
		if len(free) > fewRoots {
			free, err = f.pushIfBipartite(ctx, core, free)
		}
	}
	if err != nil {
		return err
	}
	if !f.scattered {
		free = f.searchEach(ctx, free, math.MaxInt, longPasses)
	}
	return f.growAll(ctx, free)
}

// Graph returns the graph that was solved.
func (m *Matching) Graph() *csr.Graph { return &m.forest.graph }

// Size returns the number of edges in the matching.
func (m *Matching) Size() int {
	covered := 0
	for _, mate := range m.forest.mate {
		covered += 1 - isNegative(mate)
	}
	return covered / 2
}

// Has reports whether v is a vertex, and has not been deleted.
func (m *Matching) Has(v int) bool {
	return uint(v) < uint(len(m.forest.labels)) && m.forest.labels[v] != deleted
}

// Mate returns the vertex matched to v, or -1.
func (m *Matching) Mate(v int) int {
	if uint(v) >= uint(len(m.forest.mate)) {
		return -1
	}
	return int(m.forest.mate[v])
}

// Label brings the labels up to date after a change. The three methods below need it.
func (m *Matching) Label(ctx context.Context) error {
	if !m.stale {
		return nil
	}
	free, err := m.forest.listFree()
	if err == nil {
		err = m.forest.growAll(ctx, free)
	}
	if err != nil {
		m.forest.clearLabels()
		return err
	}
	m.stale = false
	return nil
}

// Inessential reports whether some maximum matching leaves v uncovered.
func (m *Matching) Inessential(v int) bool { return m.Has(v) && m.forest.labels[v]&outer != 0 }

// Barrier reports whether v is essential, and next to an inessential vertex.
func (m *Matching) Barrier(v int) bool { return m.Has(v) && m.forest.labels[v]&bridged == inner }

// CountInessential returns the number of inessential vertices.
func (m *Matching) CountInessential() int {
	count := 0
	for _, l := range m.forest.labels {
		count += int(l & outer)
	}
	return count
}
