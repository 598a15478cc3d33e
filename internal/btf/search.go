package btf

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// A searcher is the memory of Tarjan's search for strongly connected components (1972).
type searcher struct {
	stack   []int32 // the columns that have been reached, and have no block yet
	heights []int32 // of those, on the stack
	path    []frame
}

// A frame is a column on the search's path: the entries that it has yet to follow, its
// height, and the least height that it is known to lead back to.
type frame struct{ next, end, height, low int32 }

// prepareSearch makes room for the columns that are unreached now. They only become fewer.
func (f *finder[I]) prepareSearch() error {
	if f.heights != nil {
		return nil
	}
	most := f.count(unreached)
	var errs [3]error
	f.heights, errs[0] = memory.Make[int32](f.Cols)
	f.stack, errs[1] = memory.Sparse[int32](most)
	f.path, errs[2] = memory.Sparse[frame](most)
	return cmp.Or(errs[:]...)
}

// Looking at the context once in this many columns costs nothing that shows.
const checkEvery = 1 << 14

// An ending tells why a search has stopped short.
type ending struct {
	led   int     // it met a leading column, so this many on the stack became leading too
	cycle []int32 // it found this long cycle, and left the stack unreached
	err   error
}

// search places the blocks that some rows lead to, and their own. It returns the rows
// from the one where it stopped.
func (f *finder[I]) search(ctx context.Context, rows []int32) ([]int32, ending) {
	starts, indices, colOf, rowOf, parts := f.Starts, f.Indices, f.ColOf, f.RowOf, f.Parts
	stack, heights, path := f.stack, f.heights, f.path
roots:
	for i, root := range rows {
		col := colOf[root]
		if parts[col] != unreached {
			continue
		}
		depth, height := 0, int32(0)
	enter:
		for {
			row := rowOf[col]
			top := frame{int32(starts[row]), int32(starts[row+1]), height, height}
			stack[height], parts[col], heights[col] = col, stacked, height
			height++
			if int(height) == f.giantFrom || col%checkEvery == 0 {
				path[depth] = top
				if end := f.lookUp(ctx, path[:depth+1], stack[:height]); end.cycle != nil || end.err != nil {
					return rows[i:], end
				}
			}
			for {
				for top.next < top.end {
					col = int32(indices[top.next])
					top.next++
					switch parts[col] {
					case stacked:
						top.low = min(top.low, heights[col])
					case unreached:
						path[depth] = top
						depth++
						continue enter
					case leading:
						f.setAll(stack[:height], leading)
						return rows[i:], ending{led: int(height)}
					}
				}
				if top.low == height-1 {
					height--
					col = stack[height]
					parts[col] = placed
					f.addSingle(rowOf[col], col)
				} else if top.low == top.height {
					f.place(stack[top.height:height])
					height = top.height
				}
				if depth == 0 {
					continue roots
				}
				low := top.low
				depth--
				top = path[depth]
				top.low = min(top.low, low)
			}
		}
	}
	return nil, ending{}
}

func (f *finder[I]) lookUp(ctx context.Context, path []frame, stack []int32) ending {
	if len(stack) == f.giantFrom {
		return ending{cycle: f.findLongCycle(path, stack)}
	}
	return ending{err: ctx.Err()}
}

func (f *finder[I]) findLongCycle(path []frame, stack []int32) []int32 {
	cycle := longestCycle(path, stack)
	if len(cycle) < len(stack)/4 {
		f.giantFrom *= 2
		return nil
	}
	f.setAll(stack, unreached)
	return cycle
}

func (f *finder[I]) place(block []int32) {
	rows, cols := f.addBlock(len(block), len(block))
	for i, col := range block {
		f.Parts[col] = placed
		rows[i], cols[i] = int(f.RowOf[col]), int(col)
	}
}

func (f *finder[I]) setAll(cols []int32, s state) {
	for _, col := range cols {
		f.Parts[col] = s
	}
}
