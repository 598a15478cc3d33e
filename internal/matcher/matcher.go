// Package matcher finds maximum matchings of graphs. Package matching is its
// public face.
//
// A matching is maximum when no augmenting path is left: one between two free
// vertices whose edges are in turn outside and inside the matching (Berge, 1957).
// [Matching.Solve] removes them in stages, each for fewer and longer paths. survey.go
// samples the graph, and solve.go picks the stages by that:
//
//  1. start.go or peel.go matches greedily, and leaves few vertices free.
//  2. push.go moves all the paths along together, if sides.go finds what is left to
//     be bipartite or nearly.
//  3. flood.go labels the vertices, unless it meets an odd cycle or a path.
//  4. search.go and phases.go grow Edmonds's forest (forest.go), which finds any path
//     that remains. absorb.go hurries its last tree.
//
// For a matrix, rows.go first tries package transversal, which may leave only stage 3.
//
// The complete forest proves the matching maximum, and its labels are the
// Gallai-Edmonds classes. Once a search from a vertex has failed, no later path
// crosses its tree, so such exhausted trees stay in place.
package matcher

import (
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Matching is a maximum matching of a graph. The zero value is that of the
// graph without vertices.
type Matching struct {
	forest forest
	stale  bool // the forest was cleared, and its labels are not the classes

	// The last board's, which the next of a sweep shares.
	shape   lattice.Shape
	lattice *csr.Graph
}

// Solve replaces m with a maximum matching of g, always the same one. After an
// error, m is of no use.
func (m *Matching) Solve(ctx context.Context, g *csr.Graph) error {
	return m.run(ctx, g, func(f *forest) error { return f.solve(ctx) })
}

// Extend is [Matching.Solve] from a first matching, which start writes into mates
// that are all -1.
func (m *Matching) Extend(ctx context.Context, g *csr.Graph, start func(mates []int32) error) error {
	return m.run(ctx, g, func(f *forest) error {
		if err := start(f.mate); err != nil {
			return err
		}
		return f.finish(ctx, nil, false)
	})
}

// SolveBoard is [Matching.Solve] for a board, without lists of neighbours. If start is
// not nil, it writes a first matching, and the labels of the squares that it has
// settled: those of trees that no augmenting path crosses.
func (m *Matching) SolveBoard(ctx context.Context, holes *bitmap.Rect, s lattice.Shape, start func(Start)) error {
	if m.lattice == nil || s != m.shape {
		g, err := csr.FromShape(s)
		if err != nil {
			return err
		}
		m.shape, m.lattice = s, g
	}
	return m.run(ctx, m.lattice, func(f *forest) error {
		for i, word := range holes.Bits() {
			for ; word != 0; word &= word - 1 {
				f.delete(int32(64*i + bits.TrailingZeros64(word)))
			}
		}
		if start == nil {
			return f.solve(ctx)
		}
		start(Start{f.mate, f.labels})
		return f.finish(ctx, nil, false)
	})
}

// A Start is a first matching that is being written.
type Start struct {
	mates  []int32
	labels []label
}

// Set gives vertex v a mate or -1, and makes it outer or inner if that bit is 1.
func (s Start) Set(v, mate int, isOuter, isInner uint64) {
	s.mates[v], s.labels[v] = int32(mate), outer*label(isOuter)|inner*label(isInner)
}

func (m *Matching) run(ctx context.Context, g *csr.Graph, solve func(*forest) error) (err error) {
	m.forest, m.stale = forest{}, false // the old arrays need not outlast the new
	m.forest, err = newForest(g, surveyOf(g))
	if g.Order() > csr.Cached {
		m.forest.crew = crew.Of(ctx)
	}
	if err == nil {
		err = solve(&m.forest)
	}
	m.forest.crew = nil
	return memory.For(err, "the graph")
}

// Graph returns the graph that was solved.
func (m *Matching) Graph() *csr.Graph { return &m.forest.graph }

// Size returns the number of edges in the matching.
func (m *Matching) Size() int {
	pairs := 0
	for v, mate := range m.forest.mate {
		pairs += isNegative(int32(v) - mate)
	}
	return pairs
}

// Has reports whether v is a vertex, and has not been deleted.
func (m *Matching) Has(v int) bool {
	return uint(v) < uint(len(m.forest.labels)) && m.forest.labels[v] != deleted
}

// Mate returns the vertex matched to v, or -1.
func (m *Matching) Mate(v int) int {
	if !m.Has(v) {
		return -1
	}
	return int(m.forest.mate[v])
}

// Label brings the labels up to date after a change. The methods below need it.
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

// InessentialWord tells that of up to 64 vertices from v on, with v in the lowest bit.
func (m *Matching) InessentialWord(v, count int) uint64 {
	var flags [64]byte
	for i, l := range m.forest.labels[v : v+count] {
		flags[i%64] = byte(l)
	}
	return bitmap.Pack(&flags) // outer is the lowest bit
}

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
