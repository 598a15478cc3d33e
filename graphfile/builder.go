package graphfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/matching"
)

// A builder collects what a file says, as codes (names.go), and makes the graph.
type builder struct {
	edges    []csr.Edge
	arcs     []csr.Edge // edges that the file calls directed
	mentions []csr.Edge // pairs that name vertices, and do not join them

	sets     [2]*vertexSet // of the two ends; the same set for a graph
	directed bool          // all the edges are arcs too
	lenient  bool          // the user has dropped the directions, or keeps them

	// If directions are kept, edges holds every arc, so that they stay in the file's order.
	keepsDirections bool
	undirected      bool // the file says that all its edges go both ways
}

func newBuilder(as Reading) *builder {
	set := new(vertexSet)
	b := &builder{sets: [2]*vertexSet{set, set}, lenient: as != "", keepsDirections: as == AsDirected}
	if as == AsBipartite {
		b.sets[1] = new(vertexSet)
	}
	return b
}

func (b *builder) isBipartite() bool { return b.sets[0] != b.sets[1] }

func (b *builder) distinctSets() []*vertexSet { return slices.Compact(slices.Clone(b.sets[:])) }

func (b *builder) add(u, v int32) error { return push(&b.edges, u, v) }

// addArc adds an edge that the file calls directed, where others may not be.
func (b *builder) addArc(u, v int32) error {
	if b.keepsDirections {
		return b.add(u, v)
	}
	return push(&b.arcs, u, v)
}

// addBothWays adds an edge that the file calls undirected, where others may not be.
func (b *builder) addBothWays(u, v int32) error {
	if b.keepsDirections {
		return cmp.Or(b.add(u, v), b.add(v, u))
	}
	return b.add(u, v)
}

func (b *builder) addNumbers(u, v uint64) error {
	return b.add(b.sets[0].number(u), b.sets[1].number(v))
}

func push(list *[]csr.Edge, u, v int32) error {
	if len(*list) == cap(*list) {
		if err := growEdges(list); err != nil {
			return err
		}
	}
	*list = append(*list, csr.Edge{U: u, V: v})
	return nil
}

// growEdges takes long strides, since room that is never touched is free and each
// copy costs fresh pages. A stride is kept to a small share of the budget.
func growEdges(list *[]csr.Edge) error {
	const (
		small      = 1 << 16 // edges, up to which the room only doubles
		stride     = 8
		edgeBytes  = 8
		budgetPart = 16
	)
	n := len(*list)
	if err := csr.CheckSize(0, n+1); err != nil {
		return err
	}
	room := 2*n + 64
	if n >= small {
		room = max(n+n/2, min(stride*n, int(memory.Limit()/budgetPart/edgeBytes)))
	}
	grown, err := memory.Make[csr.Edge](min(room, csr.MaxEdges))
	if err == nil {
		*list = grown[:copy(grown, *list)]
	}
	return err
}

// finish returns a file whose vertices are those that were named.
func (b *builder) finish(format Format) (*File, error) {
	return b.finishWith(format, func(_ int, ends ends) (*side, error) { return ends.rank() })
}

// finishDeclared returns a file whose vertices are counts[i] numbers from first,
// for each of its sets. The edges must name no others.
func (b *builder) finishDeclared(format Format, first int64, counts ...int64) (*File, error) {
	return b.finishWith(format, func(i int, ends ends) (*side, error) { return ends.rankDeclared(first, counts[i]) })
}

// finishTable is [builder.finish] for names that people may have typed.
func (b *builder) finishTable(format Format, c Case) (*File, error) {
	for _, set := range b.distinctSets() {
		if c != "" {
			break
		}
		if err := set.checkCase(); err != nil {
			return nil, err
		}
	}
	return b.finish(format)
}

func (b *builder) finishWith(format Format, number func(set int, ends ends) (*side, error)) (*File, error) {
	twoWay, joined := len(b.edges), len(b.edges)+len(b.arcs)
	if b.directed {
		twoWay = 0
	}
	all, err := memory.Append(b.edges, b.arcs...)
	if err == nil {
		all, err = memory.Append(all, b.mentions...)
	}
	if err != nil {
		return nil, err
	}
	var sides []*side
	for i, set := range b.distinctSets() {
		if err := cmp.Or(set.names.err, set.large.err); err != nil {
			return nil, err
		}
		s, err := number(i, ends{all, set, set == b.sets[0], set == b.sets[1]})
		if err != nil {
			return nil, err
		}
		sides = append(sides, s)
	}
	f := newFile(format, sides)
	if err := b.connect(f, all[:joined]); err != nil {
		return nil, err
	}
	if twoWay < joined && !b.lenient {
		err = checkReverses(f, all[:joined], twoWay)
	}
	return f, err
}

// connect gives a file its graph.
func (b *builder) connect(f *File, edges []csr.Edge) (err error) {
	var g *csr.Graph
	switch {
	case b.keepsDirections:
		f.Reading = AsDirected
		f.digraph, err = newDigraph(f.Order(), edges, b.undirected)
	case b.isBipartite():
		g, err = csr.FromEntries[int32](f.sides[0].size, f.sides[1].size, edges)
	default:
		g, err = csr.FromEdges[int32](f.Order(), edges)
		if f.Format == Matrix || f.Format == MatrixMarket {
			f.entries, f.isMatrix, f.mirrored = edges, true, b.undirected
		}
	}
	f.Graph = (*matching.Graph)(g)
	return err
}

// withReverses appends those of the first count edges.
func withReverses(edges []csr.Edge, count int) ([]csr.Edge, error) {
	edges, err := memory.Grow(edges, count)
	for i := 0; i < count && err == nil; i++ {
		edges = append(edges, csr.Edge{U: edges[i].V, V: edges[i].U})
	}
	return edges, err
}

// checkReverses returns an error if some arc has no reverse. The first of the
// edges go both ways already.
func checkReverses(f *File, edges []csr.Edge, twoWay int) error {
	edges, err := withReverses(edges, twoWay)
	if err != nil {
		return err
	}
	// In this matrix, row v lists where v leads, and column v what leads to v.
	n := int32(f.Order())
	arcs, err := csr.FromEntries[int32](int(n), int(n), edges)
	if err != nil {
		return err
	}
	leadsTo, err := memory.Make[int32](int(n))
	if err != nil {
		return err
	}
	for v := range n {
		for _, u := range arcs.Neighbors(n + v) {
			leadsTo[u] = v + 1
		}
		for _, w := range arcs.Neighbors(v) {
			if leadsTo[w-n] != v+1 {
				return fmt.Errorf("%w: the arc from %s to %s has no reverse", ErrDirected, text.Quote(f.Name(int(v))), text.Quote(f.Name(int(w-n))))
			}
		}
	}
	return nil
}
