// Package matching finds maximum matchings of bipartite and general graphs, and
// the structure that all of them share: the Gallai-Edmonds classes, the
// Dulmage-Mendelsohn decomposition and minimum vertex covers.
//
// Build a [Graph], call [Maximum], and ask the [Matching]. [Check] proves a
// result, whoever computed it.
//
// A vertex is an int from 0. One that is out of range, or deleted, is absent:
// it has no neighbours and no mate, its class is [Absent], and changing it is an
// error. The zero Graph has no vertices, and the zero Matching is its matching.
package matching

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// MaxVertices and MaxEdges bound a graph.
const (
	MaxVertices = csr.MaxVertices
	MaxEdges    = csr.MaxEdges
)

// A MemoryError is the refusal of work that does not fit in memory. Every
// package of this module refuses with this one type.
type MemoryError = memory.Error

// A Graph is an immutable undirected graph on the vertices 0 to Order()-1. It
// takes 4 bytes a vertex and 8 an edge. Its constructors take linear time, drop
// self-loops, and keep one of each repeated edge.
type Graph csr.Graph

func (g *Graph) lists() *csr.Graph { return (*csr.Graph)(g) }

// An Edge joins two vertices, or a row U and a column V.
type Edge struct{ U, V int }

// FromEdges returns the graph with the given number of vertices and edges.
func FromEdges(vertices int, edges []Edge) (*Graph, error) {
	g, err := csr.FromEdges[int](vertices, edges)
	return (*Graph)(g), err
}

// FromEntries returns the bipartite graph of a matrix's entries. Row i is
// vertex i, and column j is vertex [Graph.Column](j).
func FromEntries(rows, cols int, entries []Edge) (*Graph, error) {
	g, err := csr.FromEntries[int](rows, cols, entries)
	return (*Graph)(g), err
}

// FromRows is [FromEntries] for compressed rows: row i has entries in the
// columns indices[starts[i]:starts[i+1]].
func FromRows[Int int | int32 | int64](cols int, starts, indices []Int) (*Graph, error) {
	m := csr.Matrix[Int]{Starts: starts, Indices: indices, Cols: cols}
	if err := m.Check(); err != nil {
		return nil, err
	}
	g, err := m.Graph()
	return (*Graph)(g), err
}

// FromNeighbors is [FromEdges] for compressed rows: vertex i is joined to
// indices[starts[i]:starts[i+1]]. An edge may be listed at one end or both.
func FromNeighbors[Int int | int32 | int64](starts, indices []Int) (*Graph, error) {
	m := csr.Matrix[Int]{Starts: starts, Indices: indices, Cols: len(starts) - 1}
	if err := m.Check(); err != nil {
		return nil, err
	}
	edges, err := memory.Make[csr.Edge](len(indices))
	if err != nil {
		return nil, memory.For(err, "the graph")
	}
	edges = edges[:0]
	for i := range len(starts) - 1 {
		for _, j := range indices[starts[i]:starts[i+1]] {
			edges = append(edges, csr.Edge{U: int32(i), V: int32(j)})
		}
	}
	g, err := csr.FromEdges[int32](len(starts)-1, edges)
	return (*Graph)(g), err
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
				edges = append(edges, Edge{u, v})
			}
		}
	}
	// gonum lists neighbours in no fixed order, and the matching would follow it.
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V)) })
	g, err = FromEdges(len(ids), edges)
	return g, ids, err
}

// Order returns the number of vertices.
func (g *Graph) Order() int { return g.lists().Order() }

// Edges returns the number of edges.
func (g *Graph) Edges() int { return g.lists().Edges() }

// AppendNeighbors appends the vertices that share an edge with v.
func (g *Graph) AppendNeighbors(list []int, v int) []int {
	if v < 0 || v >= g.Order() {
		return list
	}
	for _, w := range g.lists().Neighbors(int32(v)) {
		list = append(list, int(w))
	}
	return list
}
