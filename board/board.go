// Package board makes and reads rectangular boards with holes, and finds
// their maximum matchings: the largest sets of dominoes that fit.
//
// Squares are numbered row by row from 0, so the square in row r and column c
// (both from 0) is r*Cols() + c. A square is even if r + c is even.
//
// A square that is out of range reads as a hole, and changing it is an error. The
// zero Board has no squares, and the zero Matching is its matching.
package board

import (
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// MaxSquares bounds rows times columns.
const MaxSquares = 1 << 30

// A Board is a rectangle of squares, some of which are holes. It takes one bit
// a square.
type Board bitmap.Rect

func (b *Board) rect() *bitmap.Rect { return (*bitmap.Rect)(b) }

func (b *Board) holes() bitmap.Bitmap { return b.rect().Bits() }

// New returns a board without holes.
func New(rows, cols int) (*Board, error) {
	if err := checkSize(rows, cols); err != nil {
		return nil, err
	}
	holes, err := bitmap.New(rows * cols)
	if err != nil {
		return nil, memory.For(err, "a %d x %d board", rows, cols)
	}
	return (*Board)(bitmap.NewRect(rows, cols, holes)), nil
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
func (b *Board) Rows() int { return b.rect().Rows() }

// Cols returns the number of columns.
func (b *Board) Cols() int { return b.rect().Cols() }

// Order returns the number of squares, holes included.
func (b *Board) Order() int { return b.Rows() * b.Cols() }

// Holes returns the number of holes.
func (b *Board) Holes() int { return b.holes().Count() }

// IsHole reports whether square v is a hole.
func (b *Board) IsHole(v int) bool { return uint(v) >= uint(b.Order()) || b.holes().Has(v) }

// SetHole makes square v a hole, or fills it. It fails only if v is off the board.
func (b *Board) SetHole(v int, hole bool) error {
	switch {
	case v < 0 || v >= b.Order():
		return fmt.Errorf("square %d %w", v, matching.ErrAbsent)
	case hole:
		b.holes().Set(v)
	default:
		b.holes().Clear(v)
	}
	return nil
}

// AppendNeighbors appends the squares that share a side with v, in ascending
// order. Holes are nobody's neighbours, and have none.
func (b *Board) AppendNeighbors(list []int, v int) []int {
	if b.IsHole(v) {
		return list
	}
	holes, cols := b.holes(), b.Cols()
	col := int(uint32(v) % uint32(cols)) // dividing in 32 bits is quicker
	// Holes fall at random, so each neighbour is written, and kept without a branch.
	n := len(list)
	list = slices.Grow(list, 4)[:n+4]
	add := func(u int) {
		list[n] = u
		n += int(^holes[u>>6] >> (u & 63) & 1)
	}
	if v >= cols {
		add(v - cols)
	}
	if col > 0 {
		add(v - 1)
	}
	if col+1 < cols {
		add(v + 1)
	}
	if v+cols < b.Order() {
		add(v + cols)
	}
	return list[:n]
}
