// Package csr stores an undirected graph as compressed sparse rows. It is what
// matching.Graph is made of, in the narrow numbers that the kernels work in.
package csr

import (
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// MaxVertices and MaxEdges keep every index within an int32.
const (
	MaxVertices = 1 << 30
	MaxEdges    = 1<<30 - 1
)

// A Graph lists each vertex's neighbours. The zero value has no vertices.
//
//	0 - 1 - 2     starts  0 1 3 4
//	              ends    1 0 2 1
type Graph struct {
	starts, ends []int32
	zones        []uint8 // of a lattice: see lattice.go

	// The sides, if the graph's maker named them.
	isMatrix bool   // the rows come before the columns
	rows     int    // of a matrix
	isRow    []bool // of any other graph
}

// Block numbers may be read from the start of any list: ends has that much room to spare.
const Block = 8

// An Edge joins two vertices, or a row U and a column V.
type Edge struct{ U, V int32 }

// A Pair is an [Edge], or one in wider numbers.
type Pair[I int | int32] interface{ ~struct{ U, V I } }

// CheckSize returns an error if a graph of that size is over a limit.
func CheckSize(vertices, edges int) error {
	if vertices < 0 || vertices > MaxVertices || edges > MaxEdges {
		return fmt.Errorf("a graph has 0 to %d vertices and at most %d edges, not %d and %d", MaxVertices, MaxEdges, vertices, edges)
	}
	return nil
}

// FromEdges returns a graph without self-loops or repeated edges.
func FromEdges[I int | int32, E Pair[I]](vertices int, edges []E) (*Graph, error) {
	g, err := build[I](vertices, vertices, 0, edges)
	return g, memory.For(err, "the graph")
}

// FromEntries returns the graph of a matrix, in which column j is vertex rows + j.
func FromEntries[I int | int32, E Pair[I]](rows, cols int, entries []E) (*Graph, error) {
	if min(rows, cols) < 0 || max(rows, cols) > MaxVertices {
		return nil, fmt.Errorf("a matrix cannot have %d rows and %d columns", rows, cols)
	}
	g, err := build[I](rows, cols, I(rows), entries)
	if err != nil {
		return nil, memory.For(err, "the matrix")
	}
	g.isMatrix, g.rows = true, rows
	return g, nil
}

// build sorts edges by vertex, by counting. Each U is below us, each V is below
// vs, and stands for vertex V + shift.
func build[I int | int32, E Pair[I]](us, vs int, shift I, edges []E) (*Graph, error) {
	n := vs + int(shift)
	if err := CheckSize(n, len(edges)); err != nil {
		return nil, err
	}
	// starts[v+2] counts v's neighbours, and then starts[v+1] is where the next goes.
	starts, err := memory.Make[int32](n + 2)
	if err != nil {
		return nil, err
	}
	for i := range edges {
		e := struct{ U, V I }(edges[i])
		if uint(e.U) >= uint(us) || uint(e.V) >= uint(vs) {
			return nil, fmt.Errorf("edge %d joins %d and %d, outside 0..%d and 0..%d", i, e.U, e.V, us-1, vs-1)
		}
		starts[e.U+2]++
		starts[e.V+shift+2]++
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	ends, err := memory.Make[int32](2*len(edges) + Block)
	if err != nil {
		return nil, err
	}
	// Finding a batch's places before filling them lets the cache misses overlap.
	var places [64][2]int32
	for batch := range slices.Chunk(edges, len(places)) {
		for i := range batch {
			e := struct{ U, V I }(batch[i])
			u, v := &starts[e.U+1], &starts[e.V+shift+1]
			places[i][0] = *u
			*u++
			places[i][1] = *v
			*v++
		}
		for i := range batch {
			e := struct{ U, V I }(batch[i])
			ends[places[i][0]] = int32(e.V + shift)
			ends[places[i][1]] = int32(e.U)
		}
	}
	g := &Graph{starts: starts[:n+1], ends: ends}
	return g, g.simplify()
}

// simplify drops self-loops and repeated edges.
func (g *Graph) simplify() error {
	seen, err := bitmap.New(g.Order())
	if err != nil {
		return err
	}
	kept, from := int32(0), int32(0)
	for v := range g.Order() {
		to := g.starts[v+1]
		seen.Set(v)
		kept = int32(len(dropRepeats(g.ends[:kept], g.ends[from:to], seen)))
		seen[v>>6] = 0
		g.starts[v+1] = kept
		from = to
	}
	g.ends = g.ends[:kept]
	return nil
}

// Order returns the number of vertices.
func (g *Graph) Order() int {
	if g.zones != nil {
		return len(g.zones)
	}
	return max(len(g.starts)-1, 0)
}

// Edges returns the number of edges.
func (g *Graph) Edges() int { return len(g.ends) / 2 }

// Neighbors returns the vertices next to v, in the graph's own memory.
func (g *Graph) Neighbors(v int32) []int32 { return g.ends[g.starts[v]:g.starts[v+1]] }

// Joins reports whether two vertices share an edge. It reads the shorter list.
func (g *Graph) Joins(v, w int32) bool {
	if len(g.Neighbors(v)) > len(g.Neighbors(w)) {
		v, w = w, v
	}
	return slices.Contains(g.Neighbors(v), w)
}

// Arrays returns that memory: the neighbours of v are ends[starts[v]:starts[v+1]].
func (g *Graph) Arrays() (starts, ends []int32) { return g.starts, g.ends }

// Matrix returns them as the adjacency matrix. For the graph of a matrix, its diagonal is that matrix's.
func (g *Graph) Matrix() *Matrix[int32] {
	return &Matrix[int32]{Starts: g.starts, Indices: g.ends, Cols: g.Order(), Diagonal: g.rows}
}

// WithSides returns the same graph with its rows named. It does not check them.
func (g *Graph) WithSides(isRow []bool) *Graph {
	return &Graph{starts: g.starts, ends: g.ends, isRow: isRow}
}

// HasSides reports whether the graph's maker named its rows and columns.
func (g *Graph) HasSides() bool { return g.isMatrix || g.isRow != nil }

// IsRow reports whether v is a row of a graph that has sides.
func (g *Graph) IsRow(v int) bool {
	if g.isMatrix {
		return v < g.rows
	}
	return g.isRow[v]
}

// FirstColumn returns what a matrix's column numbers are shifted by to make them
// vertices, and 0 for any other graph.
func (g *Graph) FirstColumn() int { return g.rows }
