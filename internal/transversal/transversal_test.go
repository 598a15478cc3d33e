package transversal_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/internal/transversal"
)

func checkMaximum(t rapid.TB, m *csr.Matrix[int32], found *transversal.Transversal) {
	size := 0
	for col, row := range found.RowOf {
		if (row == transversal.Free) != (found.Parts[col] == transversal.Wide) {
			t.Fatalf("column %d has row %d, and part %d", col, row, found.Parts[col])
		}
		if row == transversal.Free {
			continue
		}
		if found.ColOf[row] != int32(col) || !slices.Contains(m.Row(int(row)), int32(col)) {
			t.Fatalf("row %d and column %d are no pair", row, col)
		}
		size++
	}
	if _, _, want := testkit.Match(m); size != want || len(testkit.Free(found.ColOf)) != m.Rows()-want {
		t.Fatalf("%d pairs, of %d", size, want)
	}
}

func TestATransversalIsMaximumOrGivenUp(t *testing.T) {
	ctx := t.Context()
	var searched, swept, givenUp int
	testkit.Check(t, 4000, func(t *rapid.T) {
		m := testkit.DrawMatrix(t, 300)
		how := transversal.Forced{Spread: rapid.Bool().Draw(t, "spread"), Large: rapid.Bool().Draw(t, "large"), Stride: rapid.IntRange(1, 400).Draw(t, "stride")}
		found := testkit.Must(transversal.New(m.Rows(), m.Cols))
		if !testkit.Must(how.Maximize(ctx, m, found)) {
			givenUp++
			return
		}
		checkMaximum(t, m, found)
		open := testkit.Reach(m, found.RowOf, found.Open...)
		for col, isTall := range testkit.Reach(m, found.RowOf, testkit.Free(found.ColOf)...) {
			if isTall != (open[col] || found.Parts[col] == transversal.Tall) {
				t.Fatalf("column %d has part %d", col, found.Parts[col])
			}
		}
		swept += min(len(found.Open), 1)
		if slices.Contains(found.Parts, transversal.Tall) {
			searched++
		}
	})
	if min(searched, swept, givenUp) < testkit.Least(100) {
		t.Errorf("%d matrices were searched, %d swept and %d given up", searched, swept, givenUp)
	}
}

func TestSweepsAloneAreMaximum(t *testing.T) {
	ctx, finished := t.Context(), 0
	testkit.Check(t, 1000, func(t *rapid.T) {
		m := testkit.DrawMatrix(t, 100)
		found := testkit.Must(transversal.New(m.Rows(), m.Cols))
		if testkit.Must(transversal.Sweep(ctx, m, found)) {
			checkMaximum(t, m, found)
			finished++
		}
	})
	if finished < testkit.Least(700) {
		t.Errorf("the sweeps finished only %d matrices", finished)
	}
}

// Each late row finds a free column only after reading one long row, so all of them would take quadratic time.
func TestDearSearchesAreGivenUp(t *testing.T) {
	const late = 2000
	m := &csr.Matrix[int32]{Starts: []int32{0}, Cols: 2*late + 1}
	addRow := func(cols ...int32) {
		m.Indices = append(m.Indices, cols...)
		m.Starts = append(m.Starts, int32(len(m.Indices)))
	}
	addRow(make([]int32, 10*late)...)
	for k := range int32(late) {
		addRow(1+k, 1+late+k)
	}
	for k := range int32(late) {
		addRow(0, 1+k)
	}
	found := testkit.Must(transversal.New(m.Rows(), m.Cols))
	if testkit.Must(transversal.Forced{Stride: 100}.Maximize(t.Context(), m, found)) {
		t.Error("the searches went on to the end")
	}
}
