package btf

import (
	"bytes"
	"context"
	"slices"
)

// A pull pays if it settles one row for this many that are left.
const pullShare = 6

// pullAll pulls to and fro while that pays, and returns the rows that are not settled.
func (f *finder[I]) pullAll(ctx context.Context, rows []int32) []int32 {
	rows = f.keep(rows, unreached)
	for len(rows) > 0 && ctx.Err() == nil {
		before := len(rows)
		rows = f.pull(rows)
		if before-len(rows) <= len(rows)/pullShare {
			break
		}
		slices.Reverse(rows)
	}
	return rows
}

// pull settles the rows that need no search, and returns the others. A column is leading
// if one of its row's entries is. It is a block by itself if all the others have their places.
func (f *finder[I]) pull(rows []int32) []int32 {
	// What may end the reading of a long row: one such entry decides it.
	decisive := leading
	if bytes.IndexByte(f.Parts, leading) < 0 {
		decisive = unreached
	}
	kept := 0
	for chunk := range slices.Chunk(rows, len(f.singles)) {
		if f.scattered {
			f.Warm(chunk)
		}
		f.flush()
		kept += f.pullChunk(chunk, rows[kept:], decisive)
	}
	return rows[:kept]
}

// pullChunk writes each row among the others and among the singles, and counts it where it belongs.
func (f *finder[I]) pullChunk(rows, others []int32, decisive state) (left int) {
	singles, alone := &f.singles, 0
	starts, indices, parts, colOf := f.Starts, f.Indices, f.Parts, f.ColOf
	for _, row := range rows {
		col := colOf[row]
		own := &parts[col]
		*own = placed // so that its own entry does not count
		// Four entries are read at a time, so that a short row has no loop to mispredict.
		// Past the row's end, the first is read again.
		at, end := int(starts[row]), int(starts[row+1])
		partAt := func(k int) state { return parts[indices[at+k&((at+k-end)>>63)]] }
		var all state
		for {
			all |= parts[indices[at]] | partAt(1) | partAt(2) | partAt(3)
			at += 4
			if oneIf(at >= end)|int(all&decisive) != 0 {
				break
			}
		}
		all &= leading | unreached
		all &= -all // the lowest bit, so leading comes first
		*own = all
		others[left], singles[alone] = row, pair{row, col}
		left += oneIf(all == unreached)
		alone += oneIf(all == placed)
	}
	f.waiting = alone
	return left
}
