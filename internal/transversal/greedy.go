package transversal

import (
	"context"
	"slices"
)

// takeDiagonal returns how many entries it has.
func (f *finder[I]) takeDiagonal() (count int) {
	starts, indices, colOf := f.Starts, f.Indices, f.ColOf
	rowOf, parts, first := f.RowOf[f.Diagonal:], f.Parts[f.Diagonal:], f.Diagonal
	for row := range min(len(colOf), len(rowOf)) {
		if slices.Contains(indices[starts[row]:starts[row+1]], I(first+row)) {
			colOf[row], rowOf[row], parts[row] = int32(first+row), int32(row), Unknown
			count++
		}
	}
	return count
}

// takeInOrder gives each free row its first free column, a stride of rows at a time, and
// reports whether it finished. It appends to free the rows that find none, and have yet to search.
//
// While such rows are rare they wait, since the numbering may be leading to a nearly
// maximum transversal, which searches would disturb. If they are common and the matrix is
// not spread, the searches follow one stride behind, where all is still in the cache.
func (f *finder[I]) takeInOrder(ctx context.Context, free []int32) (_ []int32, finished bool) {
	const rareShare = 128
	budget, follow := f.allowance(0, f.Rows()), false
	f.credit = budget / 16
	for first := 0; first < f.Rows(); first += f.stride {
		end, behind := min(first+f.stride, f.Rows()), len(free)
		free = f.takeFirst(first, end, free)
		// Little is saved up, or an easy start would pay for a long try at a hard end.
		f.credit = min(f.credit, budget/8) + f.allowance(first, end)
		follow = follow || !f.spread && behind > first/rareShare
		if follow && end < f.Rows() {
			for _, row := range free[:behind] {
				f.search(ctx, row)
			}
			free = slices.Delete(free, 0, behind)
		}
		if f.credit < 0 || ctx.Err() != nil {
			return nil, false
		}
	}
	return free, true
}

func (f *finder[I]) takeFirst(first, end int, free []int32) []int32 {
	starts, indices, colOf, rowOf, parts := f.Starts, f.Indices, f.ColOf, f.RowOf, f.Parts
next:
	for row := first; row < end; row++ {
		list := indices[starts[row]:starts[row+1]]
		if colOf[row] != Free || len(list) == 0 {
			continue
		}
		for _, col := range list {
			if parts[col] == Wide {
				rowOf[col], colOf[row], parts[col] = int32(row), int32(col), Unknown
				continue next
			}
		}
		free = append(free, int32(row))
	}
	return free
}
