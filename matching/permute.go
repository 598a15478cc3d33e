package matching

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/btf"
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/matcher"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Permutation brings a matrix into the block upper triangular form of a [Decomposition].
// Entry (i, j) of that form is entry (Rows[i], Cols[j]) of the matrix. Block k has the rows from
// RowBounds[k] up to RowBounds[k+1], and the columns likewise. If there is an under-determined
// block it is the first, and an over-determined one is the last.
type Permutation struct {
	Rows, Cols           []int
	RowBounds, ColBounds []int
	Rank                 int // the structural rank
}

// Blocks returns their number.
func (p *Permutation) Blocks() int { return max(len(p.RowBounds)-1, 0) }

// Block returns block k, in p's own memory.
func (p *Permutation) Block(k int) Block {
	return Block{slices.Clip(p.Rows[p.RowBounds[k]:p.RowBounds[k+1]]), slices.Clip(p.Cols[p.ColBounds[k]:p.ColBounds[k+1]])}
}

// PermuteRows returns the permutation of a matrix in compressed rows, as [FromRows] takes them.
// It reads them where they are, and makes a graph only if the matching is a hard one.
// A square matrix with a full diagonal gets the same order for its rows and its columns.
func PermuteRows[Int int | int32 | int64](ctx context.Context, cols int, starts, indices []Int) (*Permutation, error) {
	return permute(ctx, csr.Matrix[Int]{Starts: starts, Indices: indices, Cols: cols}, false)
}

// PermuteColumns is [PermuteRows] for compressed columns: column j has entries in the
// rows indices[starts[j]:starts[j+1]].
func PermuteColumns[Int int | int32 | int64](ctx context.Context, rows int, starts, indices []Int) (*Permutation, error) {
	return permute(ctx, csr.Matrix[Int]{Starts: starts, Indices: indices, Cols: rows}, true)
}

func permute[Int int | int32 | int64](ctx context.Context, m csr.Matrix[Int], turned bool) (*Permutation, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	t, err := matcher.Transversal(ctx, &m)
	if err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	form, err := btf.Find(ctx, &m, t, turned)
	return (*Permutation)(form), memory.For(err, "the decomposition")
}

// Permutation returns the decomposition of a bipartite graph as one order of its rows and
// one of its columns. It takes close to linear time, and fails with [ErrOddCycle].
func (m *Matching) Permutation(ctx context.Context) (*Permutation, error) {
	isRow, err := m.sides(ctx)
	if err != nil {
		return nil, err
	}
	t, err := m.kernel().Transversal(isRow)
	if err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	g := m.kernel().Graph()
	form, err := btf.Find(ctx, g.Matrix(), t, false)
	if err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	for i := range form.Cols {
		form.Cols[i] -= g.FirstColumn()
	}
	return (*Permutation)(form), nil
}
