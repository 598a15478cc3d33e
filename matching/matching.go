package matching

import (
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Matching is a maximum matching of a graph, with the class of each vertex.
// Its methods that only read are safe for concurrent use, until the first
// [Matching.Uncover] or [Matching.Delete].
type Matching struct {
	forest
	grown bool // the forest is complete, and its labels are the classes
}

// A Class is a vertex's part in the Gallai-Edmonds decomposition, which is the
// same for every maximum matching.
type Class uint8

// The literature calls these C, D and A.
const (
	Perfect     Class = iota // always matched, to another such vertex
	Inessential              // left uncovered by some maximum matching
	Barrier                  // always matched, to an inessential vertex
)

// String returns the class's name in lower case.
func (c Class) String() string { return [...]string{"perfect", "inessential", "barrier"}[c] }

// Maximum returns a maximum matching of g. The same graph always gives the same
// one. Its only errors are those of ctx.
//
// A quick start (start.go) leaves few vertices free, and short searches
// (search.go) settle most of those. If what remains is bipartite, push-relabel
// (push.go) finishes it. Otherwise Edmonds's forest does (phases.go), which in
// either case yields the classes. The time is close to linear on every family of
// graphs in the benchmarks.
func Maximum(ctx context.Context, g *Graph) (*Matching, error) {
	n := g.Order()
	m := &Matching{forest: forest{graph: g, scattered: g.scattered(), mate: memory.Make[int32](n), labels: memory.Make[label](n)}}
	if m.solve(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return m, nil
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

func (m *Matching) solve(ctx context.Context) {
	core, open := m.start(ctx)
	free := m.listFree()
	// In a scattered graph, a few trees that grow together soon meet. Many would
	// get in each other's way, and take many phases.
	if open > 1 && (!m.scattered || open*open > len(m.mate)) {
		free = m.searchEach(ctx, free, shortSearch, 1)
		if len(free) > fewRoots {
			if sides := m.twoColour(core); sides != nil {
				m.pushRelabel(ctx, sides)
				free = m.listFree()
			}
		}
	}
	if !m.scattered {
		free = m.searchEach(ctx, free, math.MaxInt, longPasses)
	}
	m.growAll(ctx, free)
	m.grown = true
}

// grow completes the forest, if it is not.
func (m *Matching) grow() {
	if !m.grown {
		m.growAll(context.Background(), m.listFree())
		m.grown = true
	}
}

// Size returns the number of edges in the matching.
func (m *Matching) Size() int {
	covered := 0
	for _, mate := range m.mate {
		covered += int(^uint32(mate) >> 31)
	}
	return covered / 2
}

// Mate returns the vertex matched to v, or -1.
func (m *Matching) Mate(v int) int { return int(m.mate[v]) }

// Class returns the class of v.
func (m *Matching) Class(v int) Class {
	m.grow()
	return [...]Class{unseen: Perfect, outer: Inessential, bridged: Inessential, inner: Barrier}[m.labels[v]&bridged]
}

// Inessential reports whether some maximum matching leaves v uncovered.
func (m *Matching) Inessential(v int) bool { return m.Class(v) == Inessential }

// CountInessential returns the number of inessential vertices.
func (m *Matching) CountInessential() int {
	m.grow()
	count := 0
	for _, l := range m.labels {
		count += int(l & outer)
	}
	return count
}

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() *Matching {
	c := &Matching{forest: forest{graph: m.graph, mate: slices.Clone(m.mate), labels: slices.Clone(m.labels)}, grown: true}
	c.fell()
	return c
}

// fell clears the forest, which leaves only the marks of deleted vertices.
func (m *Matching) fell() {
	if m.grown {
		for v := range m.labels {
			m.labels[v] &= deleted
		}
		m.grown = false
	}
}

// Uncover changes m to a maximum matching that leaves v uncovered, and reports
// whether there is one. It costs at most one search of the graph.
func (m *Matching) Uncover(v int) bool {
	mate := m.mate[v]
	if mate < 0 {
		return true
	}
	m.fell()
	m.mate[v], m.mate[mate], m.labels[v] = -1, -1, deleted
	found := m.search(context.Background(), mate, math.MaxInt) == augmented
	if m.labels[v] = unseen; !found {
		m.listTree()
		m.clearTree()
		m.mate[v], m.mate[mate] = mate, int32(v)
	}
	return found
}

// Delete removes v from the graph, as m sees it, and its edge from m. The
// matching stays maximum if v was uncovered or not inessential; call
// [Matching.Uncover] first when that is not known. The Graph does not change.
func (m *Matching) Delete(v int) {
	m.fell()
	if mate := m.mate[v]; mate >= 0 {
		m.mate[v], m.mate[mate] = -1, -1
	}
	m.labels[v] = deleted
}
