package domino

import (
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// A grid is a board and its matching as bit planes, in a [lattice.Layout]. Its
// margin is holes, so no step needs a bounds test.
//
//	board     open    free    vert    back
//	a a b     1110    0000    0010    0100
//	# . b     0110    0100    0010    0010
//
// Here aa and bb are dominoes.
type grid struct {
	lattice.Layout // after turning
	turned         bool

	steps  [lattice.MaxSteps]int // from a place to its neighbours, away from any seam
	zones  *zoneSteps            // the same anywhere, if sides meet
	joined bool                  // paths may cross the seams, as they may after the sweep
	order  [2][]heading          // the steps that each colour has, in the order that a search tries them

	// What rounds_amd64.s reads: the words in a row, and those of the rows that a pass works on.
	stride, first, end int

	open []uint64 // not a hole
	free []uint64 // open, and not covered by a domino
	back []uint64 // bit 0 of the heading: on a square lattice, the mate is above or to the left
	vert []uint64 // bit 1: the mate is above or below
	leap []uint64 // bit 2, which only a knight has
	live []uint64 // may still lie on an augmenting path

	// The flood along alternating paths from the free squares.
	outer []uint64 // at an even distance: some maximum matching leaves it free
	inner []uint64 // at an odd distance: next to an outer square

	walls []uint64 // on a honeycomb: the squares that have no step up. The others have none down.
	front []uint64 // see rounds.go
	slab  []uint64 // holds all the planes, since each allocation costs page faults
}

// planes returns those that the lattice needs.
func (g *grid) planes() (planes [9]*[]uint64, count int) {
	planes = [...]*[]uint64{&g.open, &g.free, &g.vert, &g.back, &g.live, &g.outer, &g.inner, &g.front, &g.leap}
	switch g.Kind {
	case lattice.Square:
		return planes, 8
	case lattice.Honeycomb:
		planes[8] = &g.walls
	}
	return planes, 9
}

// layOut points the planes into the slab.
func (g *grid) layOut() {
	g.leap, g.walls = nil, nil
	planes, count := g.planes()
	size := len(g.slab) / count
	for i, plane := range planes[:count] {
		*plane = g.slab[i*size : (i+1)*size]
	}
}

// A board narrower than this, and tall, is laid on its side to fill its words.
const narrow = 32

// shape makes room for a board with no open square, reusing the grid's memory.
func (g *grid) shape(s lattice.Shape) (err error) {
	const (
		overrun   = 4 // words: a round may run this far past the last row
		cacheLine = 8 // words
	)
	g.turned = s.Cols < narrow && s.Rows > 2*s.Cols && s.Kind != lattice.Honeycomb
	if g.turned {
		s.Rows, s.Cols, s.WrapRows, s.WrapCols = s.Cols, s.Rows, s.WrapCols, s.WrapRows
	}
	if s != g.Shape || g.slab == nil {
		g.setShape(s)
	}
	g.joined = false
	// An odd number of lines keeps the planes from competing for the same sets of the cache.
	lines := (g.Words+overrun+cacheLine-1)/cacheLine | 1
	_, count := g.planes()
	g.slab, err = memory.Zeroed(g.slab, count*lines*cacheLine)
	g.layOut()
	return err
}

// load opens the squares of some rows that are not holes.
func (g *grid) load(holes *bitmap.Rect, top, bottom int) {
	for row := top; row < bottom; row++ {
		w := g.RowStart(row)
		for col := 0; col < g.Cols; col, w = col+64, w+1 {
			open := bitmap.Low(g.Cols - col)
			if g.turned {
				open &^= columnHoles(holes, col, row)
			} else {
				open &^= holes.Bits().Word(row*g.Cols + col)
			}
			g.open[w], g.free[w], g.live[w] = open, open, open
		}
		if g.walls != nil {
			for w := g.RowStart(row); w < g.RowStart(row+1); w++ {
				g.walls[w] = bitmap.Alternating(row)
			}
		}
	}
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

// place returns the place of square v. Dividing in 32 bits is quicker.
func (g *grid) place(v int) int {
	if g.turned {
		col := int(uint32(v) / uint32(g.Rows))
		return g.RowStart(v-col*g.Rows)*64 + col
	}
	row := int(uint32(v) / uint32(g.Cols))
	return g.RowStart(row)*64 + v - row*g.Cols
}

// square is the reverse of place.
func (g *grid) square(p int) int {
	row, x := g.Locate(p >> 6)
	col := 64*x + p&63
	if g.turned {
		return col*g.Rows + row
	}
	return row*g.Cols + col
}

// A heading is the step from a square to its mate, by its index in the lattice's
// steps. Flipping bit 0 reverses it.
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
	w, s := p>>6, p&63
	return heading(g.back[w]>>s&1|g.vert[w]>>s&1<<1|g.leaps(w)>>s&1<<2) & headingMask
}

func (g *grid) leaps(w int) uint64 {
	if g.leap == nil {
		return 0
	}
	return g.leap[w]
}

// facing returns the covered squares of word w that have a heading.
func (g *grid) facing(w int, h heading) uint64 {
	differs := g.back[w] ^ -uint64(h&1) | (g.vert[w] ^ -uint64(h>>1&1)) | (g.leaps(w) ^ -uint64(h>>2))
	return g.open[w] &^ (g.free[w] | differs)
}

// turn covers some free squares of word w, and gives them a heading.
func (g *grid) turn(w int, squares uint64, h heading) {
	g.free[w] &^= squares
	g.back[w] |= squares & -uint64(h&1)
	g.vert[w] |= squares & -uint64(h>>1&1)
	if h>>2 != 0 {
		g.leap[w] |= squares
	}
}

// cover covers the square at place p and gives it a heading.
func (g *grid) cover(p int, h heading) {
	w, bit := p>>6, uint64(1)<<(p&63)
	g.free[w] &^= bit
	// Negating 1 gives all ones, and 0 none, so each bit is set without a branch.
	g.back[w] = g.back[w]&^bit | bit&-uint64(h&1)
	g.vert[w] = g.vert[w]&^bit | bit&-uint64(h>>1&1)
	if g.leap != nil {
		g.leap[w] = g.leap[w]&^bit | bit&-uint64(h>>2)
	}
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
// turned towards. It knows neither seams nor knights.
func (g *grid) answer(top, bottom int) {
	open, free, vert, back, stride := g.open, g.free, g.vert, g.back, g.stride
	var carry uint64
	for w, end := g.RowStart(top), g.RowStart(bottom); w < end; w++ {
		toRight := open[w] &^ (free[w] | vert[w] | back[w])
		fromLeft, fromRight := toRight<<1|carry, back[w]&^vert[w]>>1|back[w+1]&^vert[w+1]<<63
		fromAbove, fromBelow := vert[w-stride]&^back[w-stride], vert[w+stride]&back[w+stride]
		carry = toRight >> 63
		free[w] &^= fromLeft | fromRight | fromAbove | fromBelow
		vert[w] |= fromAbove | fromBelow
		back[w] |= fromLeft | fromAbove
	}
}

// answerAnywhere is answer for any lattice, at a quarter of the speed.
func (g *grid) answerAnywhere(top, bottom int) {
	for row := top; row < bottom; row++ {
		for x := range g.stride {
			w := g.RowStart(row) + x
			if g.free[w]&g.live[w] == 0 {
				continue
			}
			for _, arc := range g.Arcs(row, x) {
				h := heading(arc.Heading)
				g.turn(w, arc.Back(g.facing(w+arc.To, h^1)), h)
			}
		}
	}
}

// freeLive counts the free live squares of each colour, even first, in rows
// [from, to).
func (g *grid) freeLive(from, to int) (count [2]int) {
	for row := from; row < to; row++ {
		even := bitmap.Alternating(row)
		start := g.RowStart(row)
		live := g.live[start : start+g.stride]
		for x, free := range g.free[start : start+len(live)] {
			count[0] += bits.OnesCount64(free & live[x] & even)
			count[1] += bits.OnesCount64(free & live[x] &^ even)
		}
	}
	return count
}
