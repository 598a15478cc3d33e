package lattice

import (
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// A Board is a shape with holes, as a graph whose vertices are its squares, row by row.
type Board struct {
	Shape
	Holes bitmap.Bitmap
}

// Order returns the number of squares, holes included.
func (b *Board) Order() int { return b.Rows * b.Cols }

// AppendNeighbors appends the open squares next to v, each once. A hole has none.
func (b *Board) AppendNeighbors(list []int, v int) []int {
	if uint(v) >= uint(b.Order()) || b.Holes.Has(v) {
		return list
	}
	first, row := len(list), int(uint32(v)/uint32(b.Cols))
	col := v - row*b.Cols
	if min(row, col, b.Rows-1-row, b.Cols-1-col) >= MaxReach {
		return b.appendInside(list, v, row+col)
	}
	for _, step := range b.Steps() {
		r, c, ok := b.Take(row, col, step)
		if w := r*b.Cols + c; ok && !b.Holes.Has(w) && !slices.Contains(list[first:], w) {
			list = append(list, w)
		}
	}
	return list
}

// appendInside writes every neighbour and keeps the open ones, since holes fall at random.
func (b *Board) appendInside(list []int, v, colour int) []int {
	n, holes := len(list), b.Holes
	list = slices.Grow(list, MaxSteps)[:n+MaxSteps]
	for _, step := range b.Steps() {
		w := v + step.Down*b.Cols + step.Right
		list[n] = w
		n += int(^holes[w>>6]>>(w&63)) & int(step.From>>(colour&1)) & 1
	}
	return list[:n]
}
