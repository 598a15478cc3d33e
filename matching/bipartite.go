package matching

import (
	"context"
	"errors"
	"fmt"

	"github.com/zermelo/zermelo/internal/matcher"
	"github.com/zermelo/zermelo/internal/memory"
)

// ErrOddCycle is wrapped by the error for a graph that must be bipartite, and is not.
var ErrOddCycle = errors.New("is on an odd cycle, so the graph is not bipartite")

// WithSides returns the same graph with its sides named: vertex v is a row if
// isRow[v], and otherwise a column. Rows and columns keep their vertex numbers.
// It fails if an edge lies within one side.
func (g *Graph) WithSides(isRow []bool) (*Graph, error) {
	if len(isRow) != g.Order() {
		return nil, fmt.Errorf("%d sides are given for %d vertices", len(isRow), g.Order())
	}
	for v := range isRow {
		for _, w := range g.lists().Neighbors(int32(v)) {
			if isRow[v] == isRow[w] {
				return nil, fmt.Errorf("vertices %d and %d share an edge, and are on the same side", v, w)
			}
		}
	}
	own, err := memory.Clone(isRow)
	if err != nil {
		return nil, err
	}
	return (*Graph)(g.lists().WithSides(own)), nil
}

// Column returns the vertex of column j, or -1. It differs from j only in a graph
// that was made from a matrix, where the columns follow the rows.
func (g *Graph) Column(j int) int {
	first := g.lists().FirstColumn()
	if j < 0 || j >= g.Order()-first {
		return -1
	}
	return first + j
}

// Bipartition tells which vertices are rows, so that every edge joins a row and
// a column. Unless the sides were named, the least vertex of each component is a
// row. It takes linear time, and fails with [ErrOddCycle].
func (g *Graph) Bipartition() ([]bool, error) {
	sides, clash, err := matcher.Sides(g.lists())
	if err != nil {
		return nil, err
	}
	if clash >= 0 {
		return nil, fmt.Errorf("vertex %d %w", clash, ErrOddCycle)
	}
	isRow, err := memory.Make[bool](len(sides))
	for v := range isRow {
		isRow[v] = sides[v] == matcher.Row
	}
	return isRow, err
}

// sides returns the bipartition, with the classes up to date.
func (m *Matching) sides(ctx context.Context) (isRow []bool, err error) {
	if err := m.Classify(ctx); err != nil {
		return nil, err
	}
	isRow, err = (*Graph)(m.kernel().Graph()).Bipartition()
	if err != nil {
		return nil, err
	}
	return isRow, ctx.Err()
}

// Cover returns a minimum vertex cover of a bipartite graph: some rows and some
// columns, ascending and in their own numbering. It has one end of each edge in
// the matching (Kőnig, 1931), and the vertices outside it are a maximum
// independent set. It takes linear time, and fails with [ErrOddCycle].
func (m *Matching) Cover(ctx context.Context) (rows, cols []int, err error) {
	isRow, err := m.sides(ctx)
	for v := 0; v < len(isRow) && err == nil; v++ {
		class := m.Class(v)
		if isRow[v] && (class == Barrier || class == Perfect) {
			rows, err = memory.Append(rows, v)
		} else if class == Barrier {
			cols, err = memory.Append(cols, v-m.kernel().Graph().FirstColumn())
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return rows, cols, nil
}
