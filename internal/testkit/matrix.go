package testkit

import (
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/csr"
)

// DrawMatrix draws a sparse matrix of up to that many rows and columns: square or oblong,
// banded or not, and with all, most or none of a diagonal. Its rows are in no order, may
// repeat a column, and need not start at the first index.
func DrawMatrix(t *rapid.T, most int) *csr.Matrix[int32] {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	rows, cols := random.IntN(most+1), 1+random.IntN(most)
	if random.IntN(2) == 0 {
		rows = cols
	}
	band := []int{2, 8, cols}[random.IntN(3)]
	longest := []int{2, 4, 6, 12}[random.IntN(4)]
	diagonal := []float64{0, 0, 0.9, 1}[random.IntN(4)]
	m := &csr.Matrix[int32]{Indices: make([]int32, random.IntN(3)), Cols: cols}
	for row := range rows {
		m.Starts = append(m.Starts, int32(len(m.Indices)))
		for range random.IntN(longest + 1) {
			m.Indices = append(m.Indices, int32((row*cols/rows+random.IntN(2*band)+(cols-1)*band)%cols))
		}
		if row < cols && random.Float64() < diagonal {
			m.Indices = append(m.Indices, int32(row))
		}
	}
	m.Starts = append(m.Starts, int32(len(m.Indices)))
	return m
}

// Match returns a maximum matching of a matrix, by a plain search from each row. A free
// row or column has -1.
func Match(m *csr.Matrix[int32]) (colOf, rowOf []int32, size int) {
	colOf, rowOf = slices.Repeat([]int32{-1}, m.Rows()), slices.Repeat([]int32{-1}, m.Cols)
	var augment func(row int32, seen []bool) bool
	augment = func(row int32, seen []bool) bool {
		for _, col := range m.Row(int(row)) {
			if seen[col] {
				continue
			}
			seen[col] = true
			if rowOf[col] < 0 || augment(rowOf[col], seen) {
				colOf[row], rowOf[col] = col, row
				return true
			}
		}
		return false
	}
	for row := range int32(m.Rows()) {
		if augment(row, make([]bool, m.Cols)) {
			size++
		}
	}
	return colOf, rowOf, size
}

// Reach tells which columns the alternating paths from some rows lead to.
func Reach(m *csr.Matrix[int32], rowOf []int32, rows ...int32) []bool {
	reached, queue := make([]bool, m.Cols), slices.Clone(rows)
	for i := 0; i < len(queue); i++ {
		for _, col := range m.Row(int(queue[i])) {
			if !reached[col] && rowOf[col] >= 0 {
				queue = append(queue, rowOf[col])
			}
			reached[col] = true
		}
	}
	return reached
}

// Free lists those that have no mate.
func Free(mates []int32) (free []int32) {
	for i, mate := range mates {
		if mate < 0 {
			free = append(free, int32(i))
		}
	}
	return free
}
