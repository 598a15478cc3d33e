package lattice

import (
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// A Layout lays a shape out in a plane of bits, 64 squares of a row to a word. Bit
// 0 is the leftmost square, so a shift to the left moves right. A place is the
// index of a square's bit.
//
// A margin surrounds the board, and no step leaves the plane: rows above and
// below, and columns between the end of a row and the start of the next.
type Layout struct {
	Shape
	Stride int // words in a row
	Words  int // in a plane
	margin int // rows above the first

	arcs *[Zones][wordZones][]Arc
}

// NewLayout returns the layout of a shape, without its arcs.
func NewLayout(s Shape) Layout {
	reach := s.Reach()
	// A step that goes up and left from the first square needs a further row.
	l := Layout{Shape: s, Stride: (s.Cols+reach-1)/64 + 1, margin: 2*reach - 1}
	l.Words = l.RowStart(s.Rows + l.margin)
	return l
}

// RowStart returns the first word of a row.
func (l *Layout) RowStart(row int) int { return (row + l.margin) * l.Stride }

// Locate returns the row of word w, and its index in that row. Dividing in 32 bits is quicker.
func (l *Layout) Locate(w int) (row, x int) {
	row = int(uint32(w) / uint32(l.Stride))
	return row - l.margin, w - row*l.Stride
}

// An Arc is a step, as some squares of one word take it into one other word.
//
//	word     0 1 1 0 1      the step to the right is two arcs:
//	Mask     1 1 1 1 0      with Turn 1 and To 0, these stay in the word
//	Mask     0 0 0 0 1      with Turn 1 and To 1, this goes to the next
//
// A seam is just more arcs, in the words along it.
type Arc struct {
	Mask    uint64
	To      int   // the other word, less this one
	Turn    uint8 // the bits are rotated this far to the left
	Heading uint8
}

// Pull returns the squares of word w from which the arc leads to one that is set in a plane.
func (a *Arc) Pull(plane []uint64, w int) uint64 { return a.Back(plane[w+a.To]) }

// Back returns the squares from which the arc leads to some of the other word.
func (a *Arc) Back(squares uint64) uint64 { return bits.RotateLeft64(squares, -int(a.Turn)) & a.Mask }

// Push returns where the arc takes some squares, in the other word.
func (a *Arc) Push(squares uint64) uint64 { return bits.RotateLeft64(squares&a.Mask, int(a.Turn)) }

// The words of a row are the first, those in the middle, and the last three: the
// margin may fill one, and a step may reach back from the next.
const wordZones = 5

func (l *Layout) wordZone(x int) int {
	if x == 0 {
		return 0
	}
	return max(wordZones-(l.Stride-x), 1)
}

// Arcs returns the arcs of word x of a row, by ascending heading. It needs [Layout.MakeArcs].
func (l *Layout) Arcs(row, x int) []Arc { return l.arcs[Zone(row, l.Rows)][l.wordZone(x)] }

// MakeArcs works out the arcs, unless that has been done.
func (l *Layout) MakeArcs() {
	if l.arcs != nil {
		return
	}
	l.arcs = new([Zones][wordZones][]Arc)
	all := make([]Arc, 0, 2*Zones*len(l.Steps())*min(l.Stride, wordZones))
	for _, row := range Samples(l.Rows) {
		for x := 0; x < l.Stride; x++ {
			if x == 2 {
				x = max(x, l.Stride-3)
			}
			first := len(all)
			for heading := range l.Steps() {
				all = l.appendArcs(all, row, x, heading)
			}
			l.arcs[Zone(row, l.Rows)][l.wordZone(x)] = all[first:]
		}
	}
}

// appendArcs cuts a word wherever the squares that a step leads to change their word.
func (l *Layout) appendArcs(arcs []Arc, row, x, heading int) []Arc {
	step := l.Steps()[heading]
	takers := ^uint64(0)
	if step.From != Both {
		takers = bitmap.Alternating(row + int(step.From/Odd))
	}
	for col, end := 64*x, min(64*x+64, l.Cols); col < end; {
		r, c, ok := l.Find(row+step.Down, col+step.Right)
		if !ok || r == row && c == col {
			col++
			continue
		}
		count := min(end-col, 64-c%64, l.Cols-c)
		arcs = append(arcs, Arc{
			Mask:    bitmap.Low(count) << (col % 64) & takers,
			To:      (r-row)*l.Stride + c/64 - x,
			Turn:    uint8(c-col) % 64,
			Heading: uint8(heading),
		})
		col += count
	}
	return arcs
}
