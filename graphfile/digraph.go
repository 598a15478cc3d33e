package graphfile

import (
	"cmp"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A digraph lists the heads of each vertex's arcs. The zero value has no vertices.
//
//	0 -> 2, 0 -> 1, 1 -> 1     starts  0 2 3 3
//	                           heads   2 1 1
type digraph struct{ starts, heads []int32 }

// newDigraph sorts arcs by their tails, by counting, which keeps their order.
// If they are mirrored, each stands for its reverse too.
func newDigraph(order int, arcs []csr.Edge, mirrored bool) (digraph, error) {
	if err := csr.CheckSize(order, len(arcs)); err != nil {
		return digraph{}, err
	}
	// starts[v+2] counts v's arcs, and then starts[v+1] is where the next goes.
	starts, err := memory.Make[int32](order + 2)
	if err != nil {
		return digraph{}, err
	}
	for _, arc := range arcs {
		starts[arc.U+2]++
		if mirrored {
			starts[arc.V+2]++
		}
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	heads, headsErr := memory.Make[int32](int(starts[order+1]))
	lastTail, lastErr := memory.Make[int32](order)
	if err := cmp.Or(headsErr, lastErr); err != nil {
		return digraph{}, err
	}
	place := func(tail, head int32) {
		heads[starts[tail+1]] = head
		starts[tail+1]++
	}
	for _, arc := range arcs {
		place(arc.U, arc.V)
		if mirrored {
			place(arc.V, arc.U)
		}
	}
	g := digraph{starts[:order+1], heads}
	g.dropRepeats(lastTail)
	return g, nil
}

// dropRepeats keeps the first of equal arcs. lastTail starts as zeros, and holds
// for each head one more than the last vertex that led to it.
func (g *digraph) dropRepeats(lastTail []int32) {
	kept, from := int32(0), int32(0)
	for v := range int32(len(lastTail)) {
		to := g.starts[v+1]
		for _, head := range g.heads[from:to] {
			if lastTail[head] != v+1 {
				lastTail[head] = v + 1
				g.heads[kept] = head
				kept++
			}
		}
		g.starts[v+1] = kept
		from = to
	}
	g.heads = g.heads[:kept]
}

// Successors returns the heads of the arcs from v, in the order that the file
// names them, and each once. A loop makes v one of them. The slice is the file's
// own, and must not be changed.
//
// It is empty for a vertex that is omitted or out of range, and unless the file
// was read [AsDirected].
func (f *File) Successors(v int) []int32 {
	if v < 0 || v >= len(f.digraph.starts)-1 {
		return nil
	}
	from, to := f.digraph.starts[v], f.digraph.starts[v+1]
	return f.digraph.heads[from:to:to]
}

// Arcs returns how many [File.Successors] the vertices have in all.
func (f *File) Arcs() int { return len(f.digraph.heads) }
