package matching

import (
	"cmp"
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Block is some rows and columns, in their own numbering. Rows[i] is matched to
// Cols[i], and the uncovered ones come last.
type Block struct{ Rows, Cols []int }

// A Decomposition is the Dulmage-Mendelsohn decomposition. With its rows and
// columns in the order Wide, Square[0], Square[1], ..., Tall, a matrix is block
// upper triangular:
//
//	Wide  *  *  *
//	  0   S0 *  *
//	  0   0  S1 *
//	  0   0  0  Tall
type Decomposition struct {
	Wide   Block   // under-determined: the inessential columns and their rows
	Square []Block // each has a perfect matching, and cannot be split further
	Tall   Block   // over-determined: the inessential rows and their columns
}

// Decompose is [Matching.DecomposeContext] for a caller that will not cancel it.
func (m *Matching) Decompose() (*Decomposition, error) {
	return m.DecomposeContext(context.Background())
}

// DecomposeContext returns the Dulmage-Mendelsohn decomposition of a bipartite
// graph. It takes linear time, and fails with [ErrOddCycle].
func (m *Matching) DecomposeContext(ctx context.Context) (*Decomposition, error) {
	isRow, err := m.sides(ctx)
	if err != nil {
		return nil, err
	}
	wide, wideErr := m.block(isRow, Barrier)
	tall, tallErr := m.block(isRow, Inessential)
	square, squareErr := m.squareBlocks(ctx, isRow)
	if err := cmp.Or(wideErr, tallErr, squareErr); err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	return &Decomposition{wide, square, tall}, nil
}

// block returns the rows of a class with their mates, and then the uncovered
// vertices that go with them: columns with the barrier, and otherwise rows.
func (m *Matching) block(isRow []bool, class Class) (b Block, err error) {
	shift := m.kernel().Graph().FirstColumn()
	for v := 0; v < len(isRow) && err == nil; v++ {
		if isRow[v] && m.Mate(v) >= 0 && m.Class(v) == class {
			err = b.add(v, m.Mate(v)-shift)
		}
	}
	for v := 0; v < len(isRow) && err == nil; v++ {
		switch {
		case m.Mate(v) >= 0 || !m.Has(v):
		case isRow[v] && class == Inessential:
			b.Rows, err = memory.Append(b.Rows, v)
		case !isRow[v] && class == Barrier:
			b.Cols, err = memory.Append(b.Cols, v-shift)
		}
	}
	return b, err
}

func (b *Block) add(row, col int) error {
	var rowErr, colErr error
	b.Rows, rowErr = memory.Append(b.Rows, row)
	b.Cols, colErr = memory.Append(b.Cols, col)
	return cmp.Or(rowErr, colErr)
}

// A blockFinder finds the strongly connected components (Tarjan, 1972) of the
// perfectly matched rows, where a row leads to the mates of its columns.
type blockFinder struct {
	*Matching
	// low is 0 for a row not yet reached. Then it is the least height on the
	// stack, from 1, that the row is known to lead back to.
	low    []int32
	stack  []int32 // the rows reached that have no block yet
	path   []frame
	all    Block // holds the blocks' rows and columns
	blocks []Block
}

// A frame is a row on the search's path, and the next of its edges to follow.
type frame struct{ row, next, height int32 }

// squareBlocks returns the components so that no row leads to an earlier one.
func (m *Matching) squareBlocks(ctx context.Context, isRow []bool) ([]Block, error) {
	size := m.Size()
	low, lowErr := memory.Make[int32](len(isRow))
	stack, stackErr := memory.Sparse[int32](size)
	path, pathErr := memory.Sparse[frame](size)
	all, allErr := memory.Sparse[int](2 * size)
	err := cmp.Or(lowErr, stackErr, pathErr, allErr)
	if err != nil {
		return nil, err
	}
	f := blockFinder{Matching: m, low: low, stack: stack[:0], path: path[:0], all: Block{all[:0], all[size:size]}}
	for v := 0; v < len(isRow) && err == nil; v++ {
		if isRow[v] && low[v] == 0 && m.Class(v) == Perfect {
			err = f.searchFrom(ctx, int32(v))
		}
	}
	slices.Reverse(f.blocks)
	return f.blocks, err
}

func (f *blockFinder) searchFrom(ctx context.Context, first int32) error {
	k, low := f.kernel(), f.low
	starts, ends := k.Graph().Arrays()
	enter := func(row int32) {
		f.stack = append(f.stack, row)
		low[row] = int32(len(f.stack))
		f.path = append(f.path, frame{row, starts[row], low[row]})
	}
	enter(first)
	for len(f.path) > 0 {
		top := &f.path[len(f.path)-1]
		if top.next == starts[top.row+1] {
			f.path = f.path[:len(f.path)-1]
			if err := cmp.Or(f.leave(*top), ctx.Err()); err != nil {
				return err
			}
			continue
		}
		col := int(ends[top.next])
		switch row := k.Mate(col); {
		case row < 0 || k.Barrier(col): // outside the square part
			top.next++
		case low[row] == 0:
			enter(int32(row)) // and come back to this edge
		default:
			low[top.row] = min(low[top.row], low[row])
			top.next++
		}
	}
	return nil
}

// leave makes a block of the rows from top up, if none leads further back.
func (f *blockFinder) leave(top frame) (err error) {
	const finished = MaxVertices + 1 // above every height
	if f.low[top.row] != top.height {
		return nil
	}
	start, shift := len(f.all.Rows), f.kernel().Graph().FirstColumn()
	for _, row := range f.stack[top.height-1:] {
		f.low[row] = finished
		f.all.Rows = append(f.all.Rows, int(row))
		f.all.Cols = append(f.all.Cols, f.Mate(int(row))-shift)
	}
	f.stack = f.stack[:top.height-1]
	f.blocks, err = memory.Append(f.blocks, Block{slices.Clip(f.all.Rows[start:]), slices.Clip(f.all.Cols[start:])})
	return err
}
