package matching

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

func compress(count int, entries []Edge) (starts, indices []int32) {
	starts = []int32{0}
	for i := range count {
		for _, e := range entries {
			if e.U == i {
				indices = append(indices, int32(e.V))
			}
		}
		starts = append(starts, int32(len(indices)))
	}
	return starts, indices
}

// reachesAll reports whether a square block's first column leads to every other, and back.
func reachesAll(b Block, entries []Edge) bool {
	for _, forward := range []bool{true, false} {
		reached := []int{0}
		for i := 0; i < len(reached); i++ {
			for j := range b.Rows {
				e := Edge{b.Rows[reached[i]], b.Cols[j]}
				if !forward {
					e = Edge{b.Rows[j], b.Cols[reached[i]]}
				}
				if slices.Contains(entries, e) && !slices.Contains(reached, j) {
					reached = append(reached, j)
				}
			}
		}
		if len(reached) < len(b.Rows) {
			return false
		}
	}
	return true
}

func TestAPermutedMatrixIsBlockUpperTriangular(t *testing.T) {
	testkit.Check(t, 1000, func(t *rapid.T) {
		rows, cols := rapid.IntRange(0, 9).Draw(t, "rows"), rapid.IntRange(0, 9).Draw(t, "cols")
		var entries, turned []Edge
		if rapid.Bool().Draw(t, "diagonal") {
			cols = rows
			for i := range rows {
				entries = append(entries, Edge{i, i})
			}
		}
		for range min(rows*cols, rapid.IntRange(0, 25).Draw(t, "entries")) {
			entries = append(entries, Edge{rapid.IntRange(0, rows-1).Draw(t, "row"), rapid.IntRange(0, cols-1).Draw(t, "col")})
		}
		for _, e := range entries {
			turned = append(turned, Edge{e.V, e.U})
		}
		m := testkit.Must(Maximum(ctx, testkit.Must(FromEntries(rows, cols, entries))))
		rowStarts, rowIndices := compress(rows, entries)
		colStarts, colIndices := compress(cols, turned)
		for _, p := range []*Permutation{testkit.Must(PermuteRows(ctx, cols, rowStarts, rowIndices)), testkit.Must(PermuteColumns(ctx, rows, colStarts, colIndices))} {
			rowBlocks, colBlocks, rank := map[int]int{}, map[int]int{}, 0
			for k := range p.Blocks() {
				b := p.Block(k)
				for _, row := range b.Rows {
					rowBlocks[row] = k
				}
				for i, col := range b.Cols {
					colBlocks[col] = k
					if i < len(b.Rows) && slices.Contains(entries, Edge{b.Rows[i], col}) {
						rank++
					}
					if m.Inessential(rows+col) != (len(b.Rows) < len(b.Cols)) {
						t.Fatalf("column %d is in the wrong part of %+v", col, p)
					}
				}
				if len(b.Rows) == len(b.Cols) && !reachesAll(b, entries) {
					t.Fatalf("block %d of %+v could be split", k, p)
				}
			}
			isBelow := func(e Edge) bool { return rowBlocks[e.U] > colBlocks[e.V] }
			if len(rowBlocks) != rows || len(p.Rows) != rows || len(colBlocks) != cols || len(p.Cols) != cols || rank != m.Size() || p.Rank != rank || slices.ContainsFunc(entries, isBelow) {
				t.Fatalf("%+v", p)
			}
		}
	})
}
