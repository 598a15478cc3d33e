package transversal

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// A search that fails has reached only tall columns, and no later path crosses them. They
// stay marked, so all such searches together read each row once. One that succeeds may
// read what others have read, and is paid for from a credit.

// A tree holds the rows that one search has reached, in order.
type tree struct {
	rows    []int32
	parents []int32 // places in rows
}

func (t *tree) prepare(rows int) error {
	var rowsErr, parentsErr error
	t.rows, rowsErr = memory.Sparse[int32](rows + 1)
	t.parents, parentsErr = memory.Sparse[int32](rows + 1)
	return cmp.Or(rowsErr, parentsErr)
}

// A search pays one unit for each entry, and rowCost for each row. It pays coldPrice times
// that if it misses the cache: in a scattered matrix, or with over warmRows rows in a large one.
const rowCost, coldPrice, warmRows = 8, 5, 1 << 14

// allowance is what some rows add to the credit.
func (f *finder[I]) allowance(first, end int) int {
	const perEntry, perRow = 3, 5
	return int(f.effort) * (perEntry*int(f.Starts[end]-f.Starts[first]) + perRow*(end-first))
}

func (f *finder[I]) charge(rows, entries int) {
	cost := rows*rowCost + entries
	if f.isScattered() || rows > warmRows && f.large {
		cost *= coldPrice
	}
	f.credit -= cost
	f.spent += cost
}

// searchAll reports whether what is left of the whole allowance lasted for some rows.
// Most of it comes row by row, so a dear start ends the try.
func (f *finder[I]) searchAll(ctx context.Context, rows []int32) bool {
	left := f.allowance(0, f.Rows()) - f.spent
	f.credit = left / 6
	share := (left - f.credit) / max(len(rows), 1)
	for i, row := range rows {
		f.credit += share
		if f.credit < 0 || i%checkEvery == 0 && ctx.Err() != nil {
			return false
		}
		f.search(ctx, row)
	}
	return true
}

// Looking at the context once in this many rows costs nothing that shows.
const checkEvery = 1 << 10

// search looks breadth first for an augmenting path from a free row, unless the credit has run out.
func (f *finder[I]) search(ctx context.Context, root int32) {
	const leastWarmed, mostWarmed = 3, 32
	if f.credit < 0 {
		return
	}
	starts, indices, rowOf, parts := f.Starts, f.Indices, f.RowOf, f.Parts
	rows, parents := f.tree.rows, f.tree.parents
	var all Part
	for _, col := range indices[starts[root]:starts[root+1]] {
		all |= parts[col]
	}
	if all == Tall {
		return // as for most rows of a tall matrix
	}
	rows[0] = root
	size, read, warmed := 1, 0, 0
	if !f.isScattered() {
		warmed = len(starts)
	}
	for head := 0; head < size; head++ {
		if head >= warmed && size-head >= leastWarmed {
			warmed = min(size, head+mostWarmed)
			f.Warm(rows[head:warmed])
		}
		if head%checkEvery == checkEvery-1 && ctx.Err() != nil {
			f.credit = -1
			return
		}
		list := indices[starts[rows[head]]:starts[rows[head]+1]]
		read += len(list)
		for _, col := range list {
			part := parts[col]
			if part == Wide {
				f.augment(size, head, int32(col))
				f.charge(head, read)
				return
			}
			// The row is written in any case, and kept if it is new.
			rows[size], parents[size] = rowOf[col], int32(head)
			size += int(part / Unknown)
			parts[col] = Tall
		}
	}
}

// augment takes back the marks of a tree of some size, and gives a free column to the
// row at a place in it. Each row on the way to the root takes the column of its child.
func (f *finder[I]) augment(size, place int, col int32) {
	rows, parents, colOf, rowOf, parts := f.tree.rows, f.tree.parents, f.ColOf, f.RowOf, f.Parts
	for _, row := range rows[1:size] {
		parts[colOf[row]] = Unknown
	}
	parts[col] = Unknown
	for ; col != Free; place = int(parents[place]) {
		row := rows[place]
		rowOf[col] = row
		col, colOf[row] = colOf[row], col
	}
}
