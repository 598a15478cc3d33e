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
	g.turned, g.end = g.rows != b.rows, g.rowStart(g.rows)
	// A round may run three words over. An odd number of cache lines keeps the
	// planes from competing for the same sets of the cache.
	g.slab = zeroed(g.slab, planes*((g.end+g.stride+4+7)/8|1)*8)
	g.layOut()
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
			g.open[w], g.free[w], g.live[w] = open, open, open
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

func has(plane []uint64, p int) bool { return plane[p>>6]>>(p&63)&1 != 0 }

// heading returns the heading of the covered square at place p.
func (g *grid) heading(p int) heading {
	return heading(g.back[p>>6]>>(p&63)&1|g.vert[p>>6]>>(p&63)<<1) & 3
}

// cover covers the square at place p and gives it a heading.
func (g *grid) cover(p int, h heading) {
	w, bit := p>>6, uint64(1)<<(p&63)
	g.free[w] &^= bit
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
		start := g.rowStart(row)
		live := g.live[start : start+g.stride]
		for x, free := range g.free[start : start+len(live)] {
			count[0] += bits.OnesCount64(free & live[x] & even)
			count[1] += bits.OnesCount64(free & live[x] &^ even)
		}
	}
	return count
}
