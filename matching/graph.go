// Package matching finds maximum matchings of bipartite and general graphs, and
// the structure that all of them share: the Gallai-Edmonds classes, the
// Dulmage-Mendelsohn decomposition and minimum vertex covers.
//
// Build a [Graph], call [Maximum], and ask the [Matching]. [Check] proves a
// result, whoever computed it.
package matching

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/graph"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// MaxVertices and MaxEdges bound a graph.
const (
	MaxVertices = 1 << 30
	MaxEdges    = 1<<30 - 1
)

// A Graph is an immutable undirected graph on the vertices 0 to Order()-1. It
// takes 4 bytes a vertex and 8 an edge. Its constructors take linear time, drop
// self-loops, and keep one of each repeated edge.
type Graph struct {
	// The neighbours of v are ends[starts[v]:starts[v+1]].
	starts, ends []int32
	rows         int // if not -1, the graph is its first rows vertices against the others
}

// An Edge joins two vertices, or a row U and a column V.
type Edge struct{ U, V int32 }

// SolveBytes bounds the memory that a graph of the given size takes, with its
// list of edges and its [Matching].
func SolveBytes(vertices, edges int64) int64 { return 48*vertices + 16*edges }

// CheckSize returns an error if a graph of that size is over a limit, or would
// not fit in memory.
func CheckSize(vertices, edges int64) error {
	if vertices < 0 || vertices > MaxVertices || edges > MaxEdges {
		return fmt.Errorf("a graph has at most %d vertices and %d edges, not %d and %d", MaxVertices, MaxEdges, vertices, edges)
	}
	return memory.Check(float64(SolveBytes(vertices, edges)), "the graph")
}

// FromEdges returns the graph with the given number of vertices and edges.
func FromEdges(vertices int, edges []Edge) (*Graph, error) {
	return build(vertices, vertices, 0, edges)
}

// FromEntries returns the bipartite graph of a matrix's entries. Row i is
// vertex i, and column j is vertex rows + j.
func FromEntries(rows, cols int, entries []Edge) (*Graph, error) {
	if min(rows, cols) < 0 || max(rows, cols) > MaxVertices {
		return nil, fmt.Errorf("a matrix cannot have %d rows and %d columns", rows, cols)
	}
	g, err := build(rows, cols, int32(rows), entries)
	if err == nil {
		g.rows = rows
	}
	return g, err
}

// FromRows is [FromEntries] for compressed rows: row i has entries in the
// columns indices[starts[i]:starts[i+1]].
func FromRows[Int int | int32 | int64](cols int, starts, indices []Int) (*Graph, error) {
	entries, err := expand(cols, starts, indices)
	if err != nil {
		return nil, err
	}
	return FromEntries(len(starts)-1, cols, entries)
}

// FromNeighbors is [FromEdges] for compressed rows: vertex i is joined to
// indices[starts[i]:starts[i+1]]. An edge may be listed at one end or both.
func FromNeighbors[Int int | int32 | int64](starts, indices []Int) (*Graph, error) {
	edges, err := expand(len(starts)-1, starts, indices)
	if err != nil {
		return nil, err
	}
	return FromEdges(len(starts)-1, edges)
}

func expand[Int int | int32 | int64](cols int, starts, indices []Int) ([]Edge, error) {
	if len(starts) == 0 {
		return nil, errors.New("compressed rows need one start more than there are rows")
	}
	edges := make([]Edge, 0, len(indices))
	for i := range len(starts) - 1 {
		from, to := int(starts[i]), int(starts[i+1])
		if from < 0 || from > to || to > len(indices) {
			return nil, fmt.Errorf("row %d runs from %d to %d, of %d indices", i, from, to, len(indices))
		}
		for _, j := range indices[from:to] {
			if j < 0 || int(j) >= cols {
				return nil, fmt.Errorf("row %d has index %d, outside 0..%d", i, j, cols-1)
			}
			edges = append(edges, Edge{int32(i), int32(j)})
		}
	}
	return edges, nil
}

// FromGonum copies a gonum graph. Vertex v is the node whose ID is ids[v], and
// the IDs ascend.
func FromGonum(source graph.Undirected) (g *Graph, ids []int64, err error) {
	for nodes := source.Nodes(); nodes.Next(); {
		ids = append(ids, nodes.Node().ID())
	}
	slices.Sort(ids)
	var edges []Edge
	for u, id := range ids {
		for neighbors := source.From(id); neighbors.Next(); {
			if v, _ := slices.BinarySearch(ids, neighbors.Node().ID()); u < v {
				edges = append(edges, Edge{int32(u), int32(v)})
			}
		}
	}
	// gonum lists neighbours in no fixed order, and the matching would follow it.
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V)) })
	g, err = FromEdges(len(ids), edges)
	return g, ids, err
}

// build sorts edges by vertex. Each U is below us, each V is below vs, and
// stands for vertex V + shift.
func build(us, vs int, shift int32, edges []Edge) (*Graph, error) {
	n := vs + int(shift)
	if err := CheckSize(int64(n), int64(len(edges))); err != nil {
		return nil, err
	}
	// starts[v+2] counts v's neighbours, and then starts[v+1] is where the next goes.
	starts := memory.Make[int32](n + 2)
	for i, e := range edges {
		if uint(e.U) >= uint(us) || uint(e.V) >= uint(vs) {
			return nil, fmt.Errorf("edge %d joins %d and %d, outside 0..%d and 0..%d", i, e.U, e.V, us-1, vs-1)
		}
		starts[e.U+2]++
		starts[e.V+shift+2]++
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	ends := memory.Make[int32](2 * len(edges))
	// Finding a batch's places before filling them lets the cache misses overlap.
	var places [64][2]int32
	for batch := range slices.Chunk(edges, len(places)) {
		for i, e := range batch {
			u, v := &starts[e.U+1], &starts[e.V+shift+1]
			places[i][0] = *u
			*u++
			places[i][1] = *v
			*v++
		}
		for i, e := range batch {
			ends[places[i][0]], ends[places[i][1]] = e.V+shift, e.U
		}
	}
	g := &Graph{starts: starts[:n+1], ends: ends, rows: -1}
	g.simplify()
	return g, nil
}

// simplify drops self-loops and repeated edges.
func (g *Graph) simplify() {
	seen := bitmap.New(g.Order())
	kept, from := int32(0), int32(0)
	for v := range g.Order() {
		first, to := kept, g.starts[v+1]
		seen.Set(v)
		for _, w := range g.ends[from:to] {
			if !seen.Has(int(w)) {
				seen.Set(int(w))
				g.ends[kept] = w
				kept++
			}
		}
		seen[v>>6] = 0
		for _, w := range g.ends[first:kept] {
			seen[w>>6] = 0
		}
		g.starts[v+1], from = kept, to
	}
	g.ends = g.ends[:kept]
}

// Order returns the number of vertices.
func (g *Graph) Order() int { return len(g.starts) - 1 }

// Edges returns the number of edges.
func (g *Graph) Edges() int { return len(g.ends) / 2 }

// AppendNeighbors appends the vertices that share an edge with v.
func (g *Graph) AppendNeighbors(list []int32, v int) []int32 {
	return append(list, g.neighbors(int32(v))...)
}

func (g *Graph) neighbors(v int32) []int32 { return g.ends[g.starts[v]:g.starts[v+1]] }
