package board

import (
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A grid is a board and its matching as bit planes, 64 squares of a row to a
// word. Bit 0 is the leftmost square, so a shift to the left moves right.
//
// A margin of holes surrounds the board, and no step needs a bounds test: a
// row above and below, and at least one column between the end of a row and
// the start of the next.
//
//	board     open    free    vert    back
//	a a b     1110    0000    0010    0100
//	# . b     0110    0100    0010    0010
//
// Here aa and bb are dominoes. A place is the index of a square's bit: 64
// times its word, plus its bit.
type grid struct {
	rows, cols int // after turning
	stride     int // words in a row
	turned     bool

	open    []uint64 // squares that are not holes
	words   []word
	allLive bool // every open square is live
}

// A word holds the matching on 64 squares.
type word struct {
	free uint64 // open, and not covered by a domino
	vert uint64 // covered, with the mate above or below
	back uint64 // covered, with the mate above or to the left
	live uint64 // may still lie on an augmenting path
}

// shape returns the grid's rows, columns and stride for a board. It lays tall
// narrow boards on their side, so that they fill their words.
func shape(rows, cols int) (r, c, stride int) {
	if cols < 32 && rows > 2*cols {
		rows, cols = cols, rows
	}
	return rows, cols, cols/64 + 1
}

// load sets the grid to b with no dominoes, reusing its memory.
func (g *grid) load(b *Board) {
	g.rows, g.cols, g.stride = shape(b.rows, b.cols)
	g.turned, g.allLive = g.rows != b.rows, false
	size := (g.rows + 2) * g.stride
	g.open, g.words = zeroed(g.open, size), zeroed(g.words, size)
	for row := range g.rows {
		w := g.rowStart(row)
		for col := 0; col < g.cols; col, w = col+64, w+1 {
			var holes uint64
			if g.turned {
				holes = b.columnHoles(col, row)
			} else {
				holes = b.holes.Word(row*g.cols + col)
			}
			open := bitmap.Low(g.cols-col) &^ holes
			g.open[w], g.words[w].free = open, open
		}
	}
}

// columnHoles returns the holes among 64 squares, from (row, col) downwards.
func (b *Board) columnHoles(row, col int) (holes uint64) {
	if b.cols == 1 {
		return b.holes.Word(row)
	}
	for v := (min(row+64, b.rows)-1)*b.cols + col; v >= row*b.cols; v -= b.cols {
		holes = holes<<1 | b.holes[v>>6]>>(v&63)&1
	}
	return holes
}

// zeroed returns n zeros, in s's memory if they fit.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return memory.Make[T](n)
	}
	clear(s[:n])
	return s[:n]
}

func (g *grid) rowStart(row int) int { return (row + 1) * g.stride }

// place returns the place of square v.
func (g *grid) place(v int) int {
	if g.turned {
		col := int(uint32(v) / uint32(g.rows))
		return g.rowStart(v-col*g.rows)*64 + col
	}
	row := int(uint32(v) / uint32(g.cols))
	return g.rowStart(row)*64 + v - row*g.cols
}

// steps returns the distance from a place to its mate, for each heading.
func (g *grid) steps() [4]int { return [4]int{1, -1, 64 * g.stride, -64 * g.stride} }

// A heading is the direction from a square to its mate: bit 0 is the square's
// back bit, and bit 1 its vert bit. Flipping bit 0 reverses it.
type heading uint8

const (
	right heading = iota
	left
	down
	up
)

// heading returns the heading of the covered square in bit i%64.
func (w *word) heading(i int) heading {
	return heading(w.back>>(i&63)&1|w.vert>>(i&63)<<1) & 3
}

// cover covers the square in bit i%64 and gives it a heading.
func (w *word) cover(i int, h heading) {
	bit := uint64(1) << (i & 63)
	w.free &^= bit
	w.back = w.back&^bit | bit&-uint64(h&1)
	w.vert = w.vert&^bit | bit&-uint64(h>>1)
}

// uncover frees the square in bit i%64.
func (w *word) uncover(i int) {
	w.cover(i, right)
	w.free |= 1 << (i & 63)
}

// pairRight lays a domino from each square of starts, in word w, to the right.
func (g *grid) pairRight(w int, starts uint64) {
	here, next := &g.words[w], &g.words[w+1]
	here.free &^= starts | starts<<1
	here.back |= starts << 1
	next.free &^= starts >> 63
	next.back |= starts >> 63
}

// pairLeft lays a domino from each square of starts, in word w, to the left.
func (g *grid) pairLeft(w int, starts uint64) {
	here := &g.words[w]
	here.free &^= starts | starts>>1
	here.back |= starts
	g.words[w-1].free &^= starts << 63
}

// pairDown lays a domino from each square of starts, in word w, downwards.
func (g *grid) pairDown(w int, starts uint64) {
	here, below := &g.words[w], &g.words[w+g.stride]
	here.free &^= starts
	here.vert |= starts
	below.free &^= starts
	below.vert |= starts
	below.back |= starts
}

// hopRight adds to seeds the squares that they reach by hops of two to the
// right, landing only on squares in pads.
func hopRight(seeds, pads uint64) uint64 {
	// Fill the gaps between the pads of one parity, and a carry does the hopping.
	const even, odd = 0x5555555555555555, 0xaaaaaaaaaaaaaaaa
	first := seeds << 2 & pads
	a, b := pads|odd, pads|even
	return seeds | first | pads&((a+first&even^a)&even|(b+first&odd^b)&odd)
}

// hopLeft is the mirror image of hopRight. Carries only run one way, so it
// doubles the length of its hops instead.
func hopLeft(seeds, pads uint64) uint64 {
	seeds |= seeds >> 2 & pads
	pads &= pads >> 2
	seeds |= seeds >> 4 & pads
	pads &= pads >> 4
	seeds |= seeds >> 8 & pads
	pads &= pads >> 8
	seeds |= seeds >> 16 & pads
	return seeds | seeds>>32&pads&(pads>>16)
}

// freeLive counts the free live squares of each colour, even first, in rows
// [from, to).
func (g *grid) freeLive(from, to int) (count [2]int) {
	for row := from; row < to; row++ {
		even := evenInRow(row)
		for w := g.rowStart(row); w < g.rowStart(row+1); w++ {
			if free := g.words[w].free & g.words[w].live; free != 0 {
				count[0] += bits.OnesCount64(free & even)
				count[1] += bits.OnesCount64(free &^ even)
			}
		}
	}
	return count
}
