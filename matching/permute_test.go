package matching

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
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

// partition names each row's and column's block: a square one by its least column, and
// the others by their shape.
func partition(p *Permutation) (rows, cols map[int]int) {
	rows, cols = map[int]int{}, map[int]int{}
	for k := range p.Blocks() {
		b := p.Block(k)
		name := cmp.Compare(len(b.Rows), len(b.Cols)) - 2
		if len(b.Rows) == len(b.Cols) {
			name = slices.Min(b.Cols)
		}
		for _, row := range b.Rows {
			rows[row] = name
		}
		for _, col := range b.Cols {
			cols[col] = name
		}
	}
	return rows, cols
}

// A matrix is matched by its rows alone or, where that is given up, as a graph. So is
// the graph of a matrix, which the checker proves.
func TestAMatrixAndItsGraphHaveTheSameBlocks(t *testing.T) {
	testkit.Check(t, 600, func(t *rapid.T) {
		matrix := testkit.DrawMatrix(t, 3000)
		g := testkit.Must(FromRows(matrix.Cols, matrix.Starts, matrix.Indices))
		m := testkit.Must(Maximum(ctx, g))
		if err := Check(ctx, g, m); err != nil {
			t.Fatal(err)
		}
		p := testkit.Must(PermuteRows(ctx, matrix.Cols, matrix.Starts, matrix.Indices))
		rows, cols := partition(p)
		wantRows, wantCols := partition(testkit.Must(m.Permutation(ctx)))
		if p.Rank != m.Size() || !maps.Equal(rows, wantRows) || !maps.Equal(cols, wantCols) {
			t.Fatalf("rank %d in %d blocks, for %d pairs", p.Rank, p.Blocks(), m.Size())
		}
	})
}

func TestADeletedVertexIsInNoBlock(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		matrix := testkit.DrawMatrix(t, 30)
		g := testkit.Must(FromRows(matrix.Cols, matrix.Starts, matrix.Indices))
		m, gone := testkit.Must(Maximum(ctx, g)), rapid.IntRange(0, g.Order()-1).Draw(t, "gone")
		if err := m.Delete(ctx, gone); err != nil {
			t.Fatal(err)
		}
		var kept []Edge
		for row := range matrix.Rows() {
			for _, col := range matrix.Row(row) {
				if row != gone && g.Column(int(col)) != gone {
					kept = append(kept, Edge{row, int(col)})
				}
			}
		}
		starts, indices := compress(matrix.Rows(), kept)
		wantRows, wantCols := partition(testkit.Must(PermuteRows(ctx, matrix.Cols, starts, indices)))
		delete(wantRows, gone)
		delete(wantCols, gone-matrix.Rows())
		rows, cols := partition(testkit.Must(m.Permutation(ctx)))
		if !maps.Equal(rows, wantRows) || !maps.Equal(cols, wantCols) {
			t.Fatalf("rows %v and columns %v, for %v and %v", rows, cols, wantRows, wantCols)
		}
	})
}

func TestAFullDiagonalStaysOnTheDiagonal(t *testing.T) {
	p := testkit.Must(PermuteRows(ctx, 3, []int64{0, 2, 4, 6}, []int64{1, 0, 2, 1, 0, 2}))
	if !slices.Equal(p.Rows, p.Cols) || p.Blocks() != 1 {
		t.Errorf("%+v", p)
	}
}

func TestABadCompressedMatrixIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range []struct {
		starts, indices []int
		want            string
	}{
		{nil, nil, "one start more"},
		{[]int{0, 2, 1}, []int{0, 1}, "row 1 runs from 2 to 1"},
		{[]int{0, 3}, []int{0, 1}, "row 0 runs from 0 to 3, of 2"},
		{[]int{1, 1, 2, 2, 4}, []int{9, 0, 2, 1}, "row 3 has index 2, outside 0..1"},
		{[]int{0, 1}, []int{-1}, "row 0 has index -1"},
	} {
		if _, err := PermuteRows(ctx, 2, c.starts, c.indices); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v and %v: %v", c.starts, c.indices, err)
		}
	}
}

func TestAPermutationCanBeCancelled(t *testing.T) {
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	for _, indices := range [][]int{{0, 1}, {0, 0}} {
		if _, err := PermuteRows(cancelled, 2, []int{0, 1, 2}, indices); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: %v", indices, err)
		}
	}
}
