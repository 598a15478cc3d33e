// Package board makes and reads rectangular boards with holes, and finds
// their maximum matchings: the largest sets of dominoes that fit.
//
// Squares are numbered row by row from 0, so the square in row r and column c
// (both from 0) is r*Cols() + c. A square is even if r + c is even.
package board

import (
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// MaxSquares bounds rows times columns.
const MaxSquares = 1 << 30

// A Board is a rectangle of squares, some of which are holes. It takes one bit
// a square.
type Board struct {
	rows, cols int
	holes      bitmap.Bitmap
}

// New returns a board without holes.
func New(rows, cols int) (*Board, error) {
	if err := checkSize(rows, cols); err != nil {
		return nil, err
	}
	return &Board{rows, cols, bitmap.New(rows * cols)}, nil
}

func checkSize(rows, cols int) error {
	if rows < 1 || cols < 1 {
		return fmt.Errorf("a %d x %d board has no squares", rows, cols)
	}
	if rows > MaxSquares/cols {
		return fmt.Errorf("a %d x %d board is too large: the limit is %d squares", rows, cols, MaxSquares)
	}
	return nil
}

// Rows returns the number of rows.
func (b *Board) Rows() int { return b.rows }

// Cols returns the number of columns.
func (b *Board) Cols() int { return b.cols }

// Order returns the number of squares, holes included.
func (b *Board) Order() int { return b.rows * b.cols }

// Holes returns the number of holes.
func (b *Board) Holes() int { return b.holes.Count() }

// IsHole reports whether square v is a hole.
func (b *Board) IsHole(v int) bool { return b.holes.Has(v) }

// SetHole makes square v a hole, or fills it. It panics if v is off the board.
func (b *Board) SetHole(v int, hole bool) {
	switch {
	case v < 0 || v >= b.Order():
		panic("board: square out of range")
	case hole:
		b.holes.Set(v)
	default:
		b.holes.Clear(v)
	}
}

// AppendNeighbors appends the squares that share a side with v, in ascending
// order. Holes are nobody's neighbours, and have none.
func (b *Board) AppendNeighbors(list []int32, v int) []int32 {
	if b.IsHole(v) {
		return list
	}
	// Holes fall at random, so each neighbour is written, and kept without a branch.
	n, col := len(list), int(uint32(v)%uint32(b.cols))
	list = slices.Grow(list, 4)[:n+4]
	add := func(u int) {
		list[n] = int32(u)
		n += int(^b.holes[u>>6] >> (u & 63) & 1)
	}
	if v >= b.cols {
		add(v - b.cols)
	}
	if col > 0 {
		add(v - 1)
	}
	if col+1 < b.cols {
		add(v + 1)
	}
	if v+b.cols < b.Order() {
		add(v + b.cols)
	}
	return list[:n]
}
