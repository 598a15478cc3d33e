package matcher

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/transversal"
)

// matchRows lets package transversal try a matrix, unless it would soon give up. It reports
// whether the matching is maximum, and otherwise leaves it empty.
func (f *forest) matchRows(ctx context.Context) (maximum bool, err error) {
	m, rows := f.graph.Matrix(), f.graph.FirstColumn()
	if rows == 0 {
		return false, nil
	}
	m.Starts = m.Starts[:rows+1]
	cols := m.Cols - rows
	isOblong := max(rows, cols) >= 2*min(rows, cols)
	if f.spread && !isOblong && !m.HasMostOfDiagonal() {
		return false, nil
	}
	parts, err := memory.Make[transversal.Part](m.Cols)
	if err != nil {
		return false, err
	}
	memory.Fill(parts[rows:], transversal.Wide)
	maximum, err = transversal.Maximize(ctx, m, &transversal.Transversal{ColOf: f.mate[:rows], RowOf: f.mate, Parts: parts})
	if !maximum {
		memory.Fill(f.mate, -1)
	}
	return maximum, err
}

// Transversal returns a maximum transversal. It makes a graph only if the rows alone do not serve.
func Transversal[I csr.Index](ctx context.Context, matrix *csr.Matrix[I]) (*transversal.Transversal, error) {
	t, err := transversal.New(matrix.Rows(), matrix.Cols)
	if err != nil {
		return nil, err
	}
	maximum, err := transversal.Maximize(ctx, matrix, t)
	if maximum || err != nil {
		return t, err
	}
	g, err := matrix.Graph()
	if err != nil {
		return nil, err
	}
	var m Matching
	if err := m.run(ctx, g, func(f *forest) error { return f.solveGraph(ctx) }); err != nil {
		return nil, err
	}
	mates, rows := m.forest.mate, matrix.Rows()
	for row := range t.ColOf {
		t.ColOf[row] = max(mates[row]-int32(rows), transversal.Free)
	}
	copy(t.RowOf, mates[rows:])
	for col, l := range m.forest.labels[rows:] {
		t.Parts[col] = partOf(l)
	}
	return t, nil
}

// Transversal returns the matching of a bipartite graph as a transversal of its adjacency
// matrix, in which each vertex stands for a row or a column, and not both. It needs [Matching.Label].
func (m *Matching) Transversal(isRow []bool) (*transversal.Transversal, error) {
	rows := len(isRow)
	for rows > 0 && !isRow[rows-1] {
		rows--
	}
	colOf, colErr := memory.Make[int32](rows)
	parts, partsErr := memory.Make[transversal.Part](len(isRow))
	if err := cmp.Or(colErr, partsErr); err != nil {
		return nil, err
	}
	memory.Fill(colOf, transversal.NoRow)
	for v, l := range m.forest.labels {
		parts[v] = partOf(l)
		if isRow[v] && l != deleted {
			colOf[v], parts[v] = m.forest.mate[v], transversal.Absent
		}
	}
	return &transversal.Transversal{ColOf: colOf, RowOf: m.forest.mate, Parts: parts}, nil
}

// partOf tells a column's part by its label. A table spares a branch that would be mispredicted.
func partOf(l label) transversal.Part { return partsByLabel[l&(bridged|deleted)] }

var partsByLabel = [8]transversal.Part{unseen: transversal.Unknown, outer: transversal.Wide, inner: transversal.Tall, deleted: transversal.Absent}
