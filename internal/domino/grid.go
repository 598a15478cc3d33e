package domino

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

	end int // the word after the last row

	open []uint64 // not a hole
	free []uint64 // open, and not covered by a domino
	vert []uint64 // covered, with the mate above or below
	back []uint64 // covered, with the mate above or to the left
	live []uint64 // may still lie on an augmenting path

	// The flood along alternating paths from the free squares.
	outer []uint64 // at an even distance: some maximum matching leaves it free
	inner []uint64 // at an odd distance: next to an outer square

	front []uint64 // see rounds.go
	slab  []uint64 // holds all the planes, since each allocation costs page faults
}

const planes = 8

// layOut points the planes into the slab.
func (g *grid) layOut() {
	size := len(g.slab) / planes
	for i, plane := range [planes]*[]uint64{&g.open, &g.free, &g.vert, &g.back, &g.live, &g.outer, &g.inner, &g.front} {
		*plane = g.slab[i*size : (i+1)*size]
	}
}

// A board narrower than this, and tall, is laid on its side to fill its words.
const narrow = 32

// load sets the grid to a board with no dominoes, reusing its memory.
func (g *grid) load(holes *bitmap.Rect) (err error) {
	const (
		overrun   = 4 // words: a round may run this far past the last row
		cacheLine = 8 // words
	)
	g.rows, g.cols = holes.Rows(), holes.Cols()
	g.turned = g.cols < narrow && g.rows > 2*g.cols
	if g.turned {
		g.rows, g.cols = g.cols, g.rows
	}
	g.stride = g.cols/64 + 1
	g.end = g.rowStart(g.rows)
	// An odd number of lines keeps the planes from competing for the same sets of the cache.
	lines := (g.end+g.stride+overrun+cacheLine-1)/cacheLine | 1
	g.slab, err = memory.Zeroed(g.slab, planes*lines*cacheLine)
	if err != nil {
		return err
	}
	g.layOut()
	for row := range g.rows {
		w := g.rowStart(row)
		for col := 0; col < g.cols; col, w = col+64, w+1 {
			open := bitmap.Low(g.cols - col)
			if g.turned {
				open &^= columnHoles(holes, col, row)
			} else {
				open &^= holes.Bits().Word(row*g.cols + col)
			}
			g.open[w], g.free[w], g.live[w] = open, open, open
		}
	}
	return nil
}

// columnHoles returns the holes among 64 squares, from (row, col) downwards.
func columnHoles(holes *bitmap.Rect, row, col int) (word uint64) {
	all, cols := holes.Bits(), holes.Cols()
	if cols == 1 {
		return all.Word(row)
	}
	for v := (min(row+64, holes.Rows())-1)*cols + col; v >= row*cols; v -= cols {
		word = word<<1 | all[v>>6]>>(v&63)&1
	}
	return word
}

func (g *grid) rowStart(row int) int { return (row + 1) * g.stride }

// place returns the place of square v. Dividing in 32 bits is quicker.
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

func has(plane []uint64, p int) bool { return plane[p>>6]>>(p&63)&1 != 0 }

// heading returns the heading of the covered square at place p.
func (g *grid) heading(p int) heading {
	return heading(g.back[p>>6]>>(p&63)&1|g.vert[p>>6]>>(p&63)<<1) & 3
}

// cover covers the square at place p and gives it a heading.
func (g *grid) cover(p int, h heading) {
	w, bit := p>>6, uint64(1)<<(p&63)
	g.free[w] &^= bit
	// Negating 1 gives all ones, and 0 none, so each bit is set without a branch.
	g.back[w] = g.back[w]&^bit | bit&-uint64(h&1)
	g.vert[w] = g.vert[w]&^bit | bit&-uint64(h>>1)
}

// uncover frees the square at place p.
func (g *grid) uncover(p int) {
	g.cover(p, right)
	g.free[p>>6] |= 1 << (p & 63)
}

// pairRight lays a domino from each square of starts, in word w, to the right.
func (g *grid) pairRight(w int, starts uint64) {
	free, back := g.free[w:w+2], g.back[w:w+2]
	free[0] &^= starts | starts<<1
	back[0] |= starts << 1
	free[1] &^= starts >> 63
	back[1] |= starts >> 63
}

// pairLeft lays a domino from each square of starts, in word w, to the left.
func (g *grid) pairLeft(w int, starts uint64) {
	g.free[w] &^= starts | starts>>1
	g.back[w] |= starts
	g.free[w-1] &^= starts << 63
}

// pairDown lays a domino from each square of starts, in word w, downwards.
func (g *grid) pairDown(w int, starts uint64) {
	below := w + g.stride
	g.free[w] &^= starts
	g.vert[w] |= starts
	g.free[below] &^= starts
	g.vert[below] |= starts
	g.back[below] |= starts
}

// answer covers each free square, in rows [top, bottom), that a covered one is
// turned towards.
func (g *grid) answer(top, bottom int) {
	open, free, vert, back, stride := g.open, g.free, g.vert, g.back, g.stride
	var carry uint64
	for w, end := g.rowStart(top), g.rowStart(bottom); w < end; w++ {
		toRight := open[w] &^ (free[w] | vert[w] | back[w])
		fromLeft, fromRight := toRight<<1|carry, back[w]&^vert[w]>>1|back[w+1]&^vert[w+1]<<63
		fromAbove, fromBelow := vert[w-stride]&^back[w-stride], vert[w+stride]&back[w+stride]
		carry = toRight >> 63
		free[w] &^= fromLeft | fromRight | fromAbove | fromBelow
		vert[w] |= fromAbove | fromBelow
		back[w] |= fromLeft | fromAbove
	}
}

// hopRight adds to seeds the squares that they reach by hops of two to the
// right, landing only on squares in pads. With bit 0 on the left:
//
//	seeds    1 0 0 0 0 0 0 0 0
//	pads     0 0 1 0 1 0 0 0 1
//	filled   0 1 1 1 1 1 0 1 1    the pads, and every odd square
//	sum      0 1 0 0 0 0 1 1 1    the first hop, bit 2, is added and carried along
//	result   1 0 1 0 1 0 0 0 0    the pads that the carry changed
func hopRight(seeds, pads uint64) uint64 {
	const even, odd = 0x5555555555555555, 0xaaaaaaaaaaaaaaaa
	first := seeds << 2 & pads
	evenFilled, oddFilled := pads|odd, pads|even
	evenChanged := (evenFilled + first&even) ^ evenFilled
	oddChanged := (oddFilled + first&odd) ^ oddFilled
	return seeds | first | pads&(evenChanged&even|oddChanged&odd)
}

// hopLeft is the mirror image of hopRight. Carries only run one way, so it
// doubles the length of its hops instead. After each step, pads holds the squares
// from which the next, longer hop would have pads all the way.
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
		even := bitmap.Alternating(row)
		start := g.rowStart(row)
		live := g.live[start : start+g.stride]
		for x, free := range g.free[start : start+len(live)] {
			count[0] += bits.OnesCount64(free & live[x] & even)
			count[1] += bits.OnesCount64(free & live[x] &^ even)
		}
	}
	return count
}
