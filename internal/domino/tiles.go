package domino

import (
	"github.com/zermelo/zermelo/internal/lattice"
)

// A tiling numbers the squares of a window for push-relabel, tile by tile, so
// that squares which are near on the board are near in memory.
//
// A tile's rows have an odd length. So the colours alternate all through it, and
// each has a dense array of cells. The seats around sitter k are k + offsets[h].
// With five in a row, sitter 3 has seats 3, 2, 5 and 0:
//
//	k0  s0  k1  s1  k2
//	s2  k3  s3  k4  s4
//	k5  s5  k6  s6  k7
//
// Each tile has a rim of ghosts: cells that stand for squares of the tiles around
// it, or across a seam. Only they, and the cells next to them, need a row and a column.
type tiling struct {
	window       lattice.Shape
	down, across int // tiles
	tileCols     int // a multiple of 64, unless there is only one across
	rimRows      int
	rimCols      int
	width        int // squares in a row of a tile, with its rim
	size         int // cells of a tile
	shift        int // 0 or 1, which makes a sitter's number even
	offsets      [lattice.MaxSteps]int
	tiles        []tile
}

// A tile is a rectangle of the window, and its part in a relabelling.
type tile struct {
	top, left, rows, cols int
	first                 int  // its first cell
	live                  bool // it has a seat or a sitter to work on

	vacant  []int32 // seats that were free at the last relabelling
	front   []int32 // sitters that were found, and whose seats have no height yet
	inbox   []call
	outbox  []call
	reached int
}

// cut divides a window into tiles of about side * side squares. Its top left
// square is a sitter if parity is even.
func (t *tiling) cut(window lattice.Shape, side, parity int) {
	t.window = window
	t.down = max(window.Rows/(2*max(side, side*side/window.Cols))*2, 1) // even, for the seam's sake
	tileRows := (window.Rows+t.down-1)/t.down + 1
	t.across = max(window.Cols/max(side, side*side/tileRows), 1)
	t.tileCols = window.Cols
	if t.across > 1 {
		t.tileCols = ((window.Cols+t.across-1)/t.across + 63) &^ 63
		t.across = (window.Cols + t.tileCols - 1) / t.tileCols
	}
	// A seat in the rim has sitters around it too.
	t.rimRows, t.rimCols = 2*window.Reach(), 2*window.Reach()
	if t.down == 1 && !window.WrapRows {
		t.rimRows = window.Reach()
	}
	t.shift = (parity + t.rimRows) & 1
	t.width = (t.tileCols + 2*t.rimCols) | 1
	const spare = 64 // cells: they are read and written by the word
	t.size = ((tileRows+2*t.rimRows)*t.width/2 + spare) &^ 7
	for h, step := range window.Steps() {
		t.offsets[h] = (step.Down*t.width + step.Right) >> 1
	}
	t.tiles = append(t.tiles[:0], make([]tile, t.down*t.across)...)
	for i := range t.tiles {
		band, left := i/t.across, i%t.across*t.tileCols
		top := t.bandTop(band)
		t.tiles[i] = tile{top: top, left: left, rows: t.bandTop(band+1) - top, cols: min(t.tileCols, window.Cols-left), first: i * t.size}
	}
}

// bandTop returns the first row of a band, which is a row of tiles.
func (t *tiling) bandTop(band int) int {
	if band == t.down {
		return t.window.Rows
	}
	return t.window.Rows * band / t.down &^ 1
}

// number returns the number of a square, by its row and column within a tile. Half
// of it is its cell.
func (t *tiling) number(in *tile, row, col int) int {
	return 2*in.first + (row+t.rimRows)*t.width + col + t.rimCols + t.shift
}

func (t *tiling) tileOf(cell int) int { return int(uint32(cell) / uint32(t.size)) }

// The kinds of cell, as the lowest bit of a square's number.
const (
	aSitter = 0
	aSeat   = 1
)

// real returns the cell that a ghost stands for, or -1. Any other stands for itself.
func (t *tiling) real(cell, kind int) int {
	in := &t.tiles[t.tileOf(cell)]
	n := uint32(2*(cell-in.first) + kind - t.shift)
	row, col := int(n/uint32(t.width))-t.rimRows, int(n%uint32(t.width))-t.rimCols
	if uint(row) < uint(in.rows) && uint(col) < uint(in.cols) {
		return cell
	}
	row, col, ok := t.window.Find(in.top+row, in.left+col)
	if !ok {
		return -1
	}
	band := min(((row|1+1)*t.down-1)/t.window.Rows, t.down-1)
	in = &t.tiles[band*t.across+int(uint32(col)/uint32(t.tileCols))]
	return t.number(in, row-in.top, col-in.left) >> 1
}

// eachInRim calls f with ranges of the cells of one kind that lie along the sides
// of a tile that have a neighbour, from inside squares within it to outside beyond.
func (t *tiling) eachInRim(in *tile, kind, inside, outside int, f func(from, to int)) {
	above, below := in.top > 0 || t.window.WrapRows, in.top+in.rows < t.window.Rows || t.window.WrapRows
	onLeft, onRight := in.left > 0 || t.window.WrapCols, in.left+in.cols < t.window.Cols || t.window.WrapCols
	span := func(row, from, to int) {
		f((t.number(in, row, from)+1-kind)>>1, (t.number(in, row, to)+1-kind)>>1)
	}
	top, bottom := 0, in.rows
	if above {
		top -= outside
	}
	if below {
		bottom += outside
	}
	if !onLeft && !onRight && !above && !below {
		return
	}
	for row := top; row < bottom; row++ {
		if above && row < inside || below && row >= in.rows-inside {
			span(row, -outside, in.cols+outside)
			continue
		}
		if onLeft {
			span(row, -outside, min(inside, in.cols))
		}
		if onRight {
			span(row, max(in.cols-inside, 0), in.cols+outside)
		}
	}
}
