package matcher

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/transversal"
)

// rowsAlone returns the matrix that the graph was made from. Its columns keep their vertices' numbers.
func (f *forest) rowsAlone() *csr.Matrix[int32] {
	m := f.graph.Matrix()
	m.Starts = m.Starts[:f.graph.FirstColumn()+1]
	return m
}

// suitsRows reports whether the graph is a matrix that package transversal may well finish.
func (f *forest) suitsRows() bool {
	rows := f.graph.FirstColumn()
	cols := len(f.mate) - rows
	isOblong := max(rows, cols) >= 2*min(rows, cols)
	return rows > 0 && (!f.spread || isOblong || f.rowsAlone().HasMostOfDiagonal())
}

// matchRows reports whether it has made the matching maximum, and otherwise leaves it empty.
func (f *forest) matchRows(ctx context.Context) (maximum bool, err error) {
	// If the greedy pass uses up one side, every search would fail, and a flood is quicker.
	if f.matchInOrder() {
		free, err := f.listFree()
		if err != nil || !f.hasBothSides(nil, free) {
			return err == nil, err
		}
		memory.Fill(f.mate, -1)
	}
	m := f.rowsAlone()
	parts, err := memory.Make[transversal.Part](m.Cols)
	if err != nil {
		return false, err
	}
	memory.Fill(parts[m.Rows():], transversal.Wide)
	t := transversal.Transversal{ColOf: f.mate[:m.Rows()], RowOf: f.mate, Parts: parts}
	maximum, err = transversal.Maximize(ctx, m, &t, transversal.BesideGraph)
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
	maximum, err := transversal.Maximize(ctx, matrix, t, transversal.BeforeGraph)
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
