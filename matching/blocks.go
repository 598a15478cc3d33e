package matching

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// A blockFinder finds the square blocks: the strongly connected components (Tarjan, 1972) of
// the perfectly matched columns, where a column leads to those of its own row. An entry then
// costs one look at memory.
type blockFinder[Int int | int32 | int64] struct {
	starts, indices []Int
	rowOf           []int32 // nil if each column has the row of its own number
	shift           int     // from a column's own number to its index

	// low is 0 for a column not yet reached. Then it is the least height on the
	// stack, from 1, that the column is known to lead back to.
	low []int32
	// The stack holds the columns reached that have no block yet. It grows from the start of
	// this, and the blocks from the end, since a block leads only to those found before it.
	order      []int32
	height     int
	firstFound int
	path       []frame
	sizes      []int32
}

const finished = MaxVertices + 1 // above every height

// A frame is a column on the search's path, and the entries that it has yet to follow.
type frame struct{ col, next, end, height int32 }

func newBlockFinder[Int int | int32 | int64](starts, indices []Int, width, rank int) (*blockFinder[Int], error) {
	low, lowErr := memory.Make[int32](width)
	order, orderErr := memory.Make[int32](rank)
	path, pathErr := memory.Sparse[frame](rank)
	sizes, sizesErr := memory.Sparse[int32](rank)
	f := &blockFinder[Int]{starts: starts, indices: indices, low: low, order: order, firstFound: rank, path: path, sizes: sizes[:0]}
	return f, cmp.Or(lowErr, orderErr, pathErr, sizesErr)
}

// addBlocks adds the components so that none leads to an earlier one.
func (f *blockFinder[Int]) addBlocks(ctx context.Context, p *Permutation) error {
	for col := range f.low {
		if f.low[col] != 0 {
			continue
		}
		if err := f.searchFrom(ctx, int32(col)); err != nil {
			return err
		}
	}
	found := f.order[f.firstFound:]
	for k := len(f.sizes) - 1; k >= 0; k-- {
		for _, col := range found[:f.sizes[k]] {
			p.Rows, p.Cols = append(p.Rows, int(f.row(col))), append(p.Cols, int(col)-f.shift)
		}
		found = found[f.sizes[k]:]
		p.endBlock()
	}
	return nil
}

func (f *blockFinder[Int]) row(col int32) int32 {
	if f.rowOf == nil {
		return col
	}
	return f.rowOf[col]
}

func (f *blockFinder[Int]) enter(col int32) frame {
	f.order[f.height] = col
	f.height++
	f.low[col] = int32(f.height)
	row := f.row(col)
	return frame{col, int32(f.starts[row]), int32(f.starts[row+1]), int32(f.height)}
}

func (f *blockFinder[Int]) searchFrom(ctx context.Context, first int32) error {
	const columnsPerCheck = 1 << 14
	low, indices, depth := f.low, f.indices, 0
	top := f.enter(first)
	for {
		least := low[top.col]
		for top.next < top.end && low[indices[top.next]] != 0 {
			least = min(least, low[indices[top.next]])
			top.next++
		}
		low[top.col] = least
		if top.next < top.end {
			f.path[depth] = top
			depth++
			top = f.enter(int32(indices[top.next])) // and come back to this entry
			continue
		}
		if least == top.height {
			f.closeBlock(int(top.height) - 1)
		}
		if top.col%columnsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if depth == 0 {
			return nil
		}
		depth--
		top = f.path[depth]
	}
}

// closeBlock makes a block of the stack above a height.
func (f *blockFinder[Int]) closeBlock(height int) {
	block := f.order[height:f.height]
	for _, col := range block {
		f.low[col] = finished
	}
	f.height, f.firstFound = height, f.firstFound-len(block)
	copy(f.order[f.firstFound:], block)
	f.sizes = append(f.sizes, int32(len(block)))
}
