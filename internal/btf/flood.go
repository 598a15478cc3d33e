package btf

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A flood adds its bit to the state of each column that some others lead to. It goes on
// only through the unreached ones, which become wet.
const wet = unreached | flooded

// markTall follows the open rows, given the unsettled ones. It returns those that still are.
func (f *finder[I]) markTall(ctx context.Context, rows []int32) ([]int32, error) {
	for _, row := range f.Open {
		wetAll(f.Parts, f.Row(int(row)))
	}
	_, rows, err := f.flood(ctx, rows)
	f.restate(map[state]state{wet: tall})
	return rows, err
}

func wetAll[I csr.Index](parts []state, cols []I) {
	for _, col := range cols {
		parts[col] |= flooded
	}
}

// flood goes on from the wet columns, given the unsettled rows. It returns those that it
// has reached, in that order, and in their own memory those that are still unreached.
func (f *finder[I]) flood(ctx context.Context, rows []int32) (reached, others []int32, err error) {
	const paysShare = 32 // a row that is passed over costs little
	reached, err = memory.Make[int32](len(rows) + 1)
	if err != nil {
		return nil, nil, err
	}
	reached = reached[:0]
	for pass, pays := 0, true; len(rows) > 0 && (pays || pass < 2) && ctx.Err() == nil; pass++ {
		before := len(rows)
		reached, rows = f.floodInOrder(reached, rows)
		pays = before-len(rows) > len(rows)/paysShare
		slices.Reverse(rows) // paths run both ways
	}
	followed := len(reached)
	queued := f.keep(append(reached, rows...)[followed:], wet)
	reached = f.floodByLevels(ctx, reached[:followed+len(queued)], followed)
	return reached, f.keep(rows, unreached), ctx.Err()
}

// floodInOrder follows each row whose column is wet by its turn, and moves it to reached.
func (f *finder[I]) floodInOrder(reached, rows []int32) (_, others []int32) {
	starts, indices, parts, colOf, n := f.Starts, f.Indices, f.Parts, f.ColOf, 0
	for _, row := range rows {
		if parts[colOf[row]] == wet {
			wetAll(parts, indices[starts[row]:starts[row+1]])
			reached = append(reached, row)
			continue
		}
		rows[n] = row
		n++
	}
	return reached, rows[:n]
}

// floodByLevels follows a queue of rows from its head on. The queue has room for one more than can join it.
func (f *finder[I]) floodByLevels(ctx context.Context, queue []int32, head int) []int32 {
	const batch = 64
	starts, indices, parts, rowOf := f.Starts, f.Indices, f.Parts, f.RowOf
	end, queue := len(queue), queue[:cap(queue)]
	for batches := 1; head < end && (batches%checkEvery != 0 || ctx.Err() == nil); batches++ {
		rows, first := queue[head:min(end, head+batch)], end
		if f.scattered {
			f.Warm(rows)
		}
		for _, row := range rows {
			for _, col := range indices[starts[row]:starts[row+1]] {
				queue[end] = int32(col)
				end += oneIf(parts[col] == unreached)
				parts[col] |= flooded
			}
		}
		for i, col := range queue[first:end] {
			queue[first+i] = rowOf[col]
		}
		head += len(rows)
	}
	return queue[:end]
}

// restate changes some states into others, and takes the flood's bit from the rest.
func (f *finder[I]) restate(changes map[state]state) {
	var after [256]state
	for s := range after {
		after[s] = state(s) &^ flooded
	}
	for from, to := range changes {
		after[from] = to
	}
	parts := f.Parts
	for col, s := range parts {
		parts[col] = after[s]
	}
}
