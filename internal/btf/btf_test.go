package btf_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/btf"
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/internal/transversal"
)

const wide, tall = -1, -2

// slowBlocks names each column's block by the definition: wide, tall, or the least column
// that it leads to and that leads back.
func slowBlocks(m *csr.Matrix[int32], colOf, rowOf []int32) []int {
	leads := make([][]bool, m.Cols)
	for col, row := range rowOf {
		leads[col] = make([]bool, m.Cols)
		if row >= 0 {
			leads[col] = testkit.Reach(m, rowOf, row)
		}
		leads[col][col] = true
	}
	isTall, freeCols := testkit.Reach(m, rowOf, testkit.Free(colOf)...), testkit.Free(rowOf)
	names := make([]int, m.Cols)
	for col := range names {
		for !leads[col][names[col]] || !leads[names[col]][col] {
			names[col]++
		}
		if isTall[col] {
			names[col] = tall
		} else if slices.ContainsFunc(freeCols, func(free int32) bool { return leads[col][free] }) {
			names[col] = wide
		}
	}
	return names
}

// blocksOf returns the block of each number in an order, which must have each once.
func blocksOf(t rapid.TB, order, bounds []int, count int) []int {
	blocks := slices.Repeat([]int{-1}, count)
	for k := range len(bounds) - 1 {
		for _, i := range order[bounds[k]:bounds[k+1]] {
			blocks[i] = k
		}
	}
	if len(order) != count || slices.Contains(blocks, -1) {
		t.Fatalf("%v within %v is no order of %d", order, bounds, count)
	}
	return blocks
}

func checkForm(t rapid.TB, m *csr.Matrix[int32], rowOf []int32, names []int, form btf.Form, turned bool) {
	direction := 1
	if turned {
		form.Rows, form.Cols, form.RowBounds, form.ColBounds = form.Cols, form.Rows, form.ColBounds, form.RowBounds
		direction = -1
	}
	rowBlocks, colBlocks := blocksOf(t, form.Rows, form.RowBounds, m.Rows()), blocksOf(t, form.Cols, form.ColBounds, m.Cols)
	for row := range m.Rows() {
		for _, col := range m.Row(row) {
			if direction*(colBlocks[col]-rowBlocks[row]) < 0 {
				t.Fatalf("entry %d, %d is on the wrong side of the blocks", row, col)
			}
		}
	}
	seen := map[int]bool{}
	for k := range len(form.RowBounds) - 1 {
		rows, cols := form.Rows[form.RowBounds[k]:form.RowBounds[k+1]], form.Cols[form.ColBounds[k]:form.ColBounds[k+1]]
		name := tall
		if len(cols) > 0 {
			name = names[cols[0]]
		}
		if seen[name] || (name == wide) != (len(rows) < len(cols)) || (name == tall) != (len(rows) > len(cols)) {
			t.Fatalf("block %d, of %d x %d, is not the whole of %d", k, len(rows), len(cols), name)
		}
		seen[name] = true
		for i, col := range cols {
			if names[col] != name || i < len(rows) && int(rowOf[col]) != rows[i] {
				t.Fatalf("column %d is out of place in block %d", col, k)
			}
		}
	}
}

func TestTheBlocksAreThoseOfTheDefinition(t *testing.T) {
	ctx, giants := t.Context(), 0
	testkit.Check(t, 4000, func(t *rapid.T) {
		m := testkit.DrawMatrix(t, rapid.SampledFrom([]int{8, 80, 80, 400}).Draw(t, "most"))
		colOf, rowOf, rank := testkit.Match(m)
		names := slowBlocks(m, colOf, rowOf)
		given := transversal.Transversal{ColOf: colOf, RowOf: rowOf, Parts: make([]transversal.Part, m.Cols)}
		knowsWide, knowsTall := rapid.Bool().Draw(t, "knows wide"), rapid.Bool().Draw(t, "knows tall")
		for col, name := range names {
			switch {
			case rowOf[col] < 0 || knowsWide && name == wide:
				given.Parts[col] = transversal.Wide
			case knowsTall && name == tall:
				given.Parts[col] = transversal.Tall
			default:
				given.Parts[col] = transversal.Unknown
			}
		}
		if !knowsTall {
			given.Open = testkit.Free(colOf)
		}
		how, turned := btf.Forced{Scattered: rapid.Bool().Draw(t, "scattered"), GiantFrom: rapid.IntRange(0, 12).Draw(t, "giant from")}, rapid.Bool().Draw(t, "turned")
		form, spared, err := how.Find(ctx, m, &given, turned)
		if err != nil || form.Rank != rank {
			t.Fatalf("%+v, %v, for rank %d", form, err, rank)
		}
		checkForm(t, m, rowOf, names, *form, turned)
		if spared {
			giants++
		}
	})
	if giants < testkit.Least(200) {
		t.Errorf("only %d matrices had a giant block taken out", giants)
	}
}
