package matching

import (
	"cmp"
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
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
func PermuteRows[Int int | int32 | int64](ctx context.Context, cols int, starts, indices []Int) (*Permutation, error) {
	return permute(ctx, cols, starts, indices, false)
}

// PermuteColumns is [PermuteRows] for compressed columns: column j has entries in the
// rows indices[starts[j]:starts[j+1]].
func PermuteColumns[Int int | int32 | int64](ctx context.Context, rows int, starts, indices []Int) (*Permutation, error) {
	return permute(ctx, rows, starts, indices, true)
}

func permute[Int int | int32 | int64](ctx context.Context, width int, starts, indices []Int, byColumns bool) (p *Permutation, err error) {
	hasDiagonal, err := csr.CheckCompressed(width, starts, indices)
	switch {
	case err != nil:
		return nil, err
	case hasDiagonal: // it is the matching, and no graph is needed
		p, err = permuteDiagonal(ctx, starts, indices)
	default:
		p, err = permuteByMatching(ctx, width, starts, indices)
	}
	if err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	if byColumns {
		p.transpose()
	}
	return p, nil
}

func permuteDiagonal[Int int | int32 | int64](ctx context.Context, starts, indices []Int) (*Permutation, error) {
	n := len(starts) - 1
	p, err := newPermutation(n, n, n)
	if err != nil {
		return nil, err
	}
	f, err := newBlockFinder(starts, indices, n, n)
	if err != nil {
		return nil, err
	}
	return p, f.addBlocks(ctx, p)
}

func permuteByMatching[Int int | int32 | int64](ctx context.Context, cols int, starts, indices []Int) (*Permutation, error) {
	g, err := csr.FromRows(cols, starts, indices)
	if err != nil {
		return nil, err
	}
	m, err := Maximum(ctx, (*Graph)(g))
	if err != nil {
		return nil, err
	}
	return m.Permutation(ctx)
}

// transpose makes p that of the transposed matrix, whose blocks come in the reverse order.
func (p *Permutation) transpose() {
	p.Rows, p.Cols, p.RowBounds, p.ColBounds = p.Cols, p.Rows, p.ColBounds, p.RowBounds
	for _, side := range [][2][]int{{p.Rows, p.RowBounds}, {p.Cols, p.ColBounds}} {
		order, bounds := side[0], side[1]
		slices.Reverse(order)
		slices.Reverse(bounds)
		for k := range bounds {
			bounds[k] = len(order) - bounds[k]
		}
		// The uncovered ones stay last in their block.
		for _, k := range slices.Compact([]int{0, len(bounds) - 2}) {
			if len(bounds) > 1 {
				slices.Reverse(order[bounds[k]:bounds[k+1]])
			}
		}
	}
}

func newPermutation(rows, cols, rank int) (*Permutation, error) {
	const outerBlocks = 2
	var lists [4][]int
	var errs [4]error
	for i, size := range [4]int{rows, cols, rank + outerBlocks + 1, rank + outerBlocks + 1} {
		lists[i], errs[i] = memory.Sparse[int](size)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	return &Permutation{lists[0][:0], lists[1][:0], lists[2][:1], lists[3][:1], rank}, nil
}

// endBlock ends one with the rows and columns so far, unless it would be empty.
func (p *Permutation) endBlock() {
	if last := p.Blocks(); len(p.Rows) > p.RowBounds[last] || len(p.Cols) > p.ColBounds[last] {
		p.RowBounds, p.ColBounds = append(p.RowBounds, len(p.Rows)), append(p.ColBounds, len(p.Cols))
	}
}

// Permutation returns the decomposition of a bipartite graph as one order of its rows and
// one of its columns. It takes linear time, and fails with [ErrOddCycle].
func (m *Matching) Permutation(ctx context.Context) (*Permutation, error) {
	isRow, err := m.sides(ctx)
	if err != nil {
		return nil, err
	}
	k, rows := m.kernel(), 0
	for _, row := range isRow {
		if row {
			rows++
		}
	}
	p, pErr := newPermutation(rows, len(isRow)-rows, m.Size())
	starts, ends := k.Graph().Arrays()
	f, fErr := newBlockFinder(starts, ends, len(isRow), m.Size())
	if err := cmp.Or(pErr, fErr); err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	f.rowOf, f.shift = k.Mates(), k.Graph().FirstColumn()
	for v, row := range isRow {
		if row || !k.IsPerfect(v) {
			f.low[v] = finished
		}
	}
	m.addOuterBlock(p, isRow, false)
	if err := f.addBlocks(ctx, p); err != nil {
		return nil, err
	}
	m.addOuterBlock(p, isRow, true)
	return p, nil
}

// addOuterBlock adds the inessential rows, or else the inessential columns, with their mates.
func (m *Matching) addOuterBlock(p *Permutation, isRow []bool, ofRows bool) {
	k := m.kernel()
	mates, shift := k.Mates(), k.Graph().FirstColumn()
	for v, row := range isRow {
		if row && mates[v] >= 0 && !k.IsPerfect(v) && k.Inessential(v) == ofRows {
			p.Rows, p.Cols = append(p.Rows, v), append(p.Cols, int(mates[v])-shift)
		}
	}
	for v, row := range isRow {
		switch {
		case mates[v] >= 0 || row != ofRows || !k.Has(v):
		case row:
			p.Rows = append(p.Rows, v)
		default:
			p.Cols = append(p.Cols, v-shift)
		}
	}
	p.endBlock()
}
