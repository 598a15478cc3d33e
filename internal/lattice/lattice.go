// Package lattice says which squares of a board are neighbours. A lattice is only
// data, a list of steps, and the solvers, the checker and the regions all read it.
package lattice

import "slices"

// A Kind is a lattice. The numbers are those of board.Lattice.
type Kind int

// The lattices.
const (
	Square Kind = iota
	Honeycomb
	Triangular
	King
	Knight
)

// Colours is a set of the two colours. A square is even if its row plus its column is.
type Colours uint8

// The sets of colours.
const (
	Even Colours = 1 << iota
	Odd
	Both = Even | Odd
)

// Has reports whether the set holds a colour: 0 for even, and 1 for odd.
func (c Colours) Has(colour int) bool { return c>>(colour&1)&1 != 0 }

// A Step leads from a square to a neighbour.
type Step struct {
	Down, Right int
	From        Colours // the squares that may take it
}

// MaxSteps and MaxReach bound the number of a lattice's steps, and the rows or
// columns that one covers.
const (
	MaxSteps = 8
	MaxReach = 2
)

var steps = [...][]Step{
	Square:     bothWays(Step{0, 1, Both}, Step{1, 0, Both}),
	Honeycomb:  bothWays(Step{0, 1, Both}, Step{1, 0, Even}),
	Triangular: bothWays(Step{0, 1, Both}, Step{1, 0, Both}, Step{1, 1, Both}),
	King:       bothWays(Step{0, 1, Both}, Step{1, 0, Both}, Step{1, 1, Both}, Step{1, -1, Both}),
	Knight:     bothWays(Step{1, 2, Both}, Step{1, -2, Both}, Step{2, 1, Both}, Step{2, -1, Both}),
}

func bothWays(forward ...Step) (all []Step) {
	for _, step := range forward {
		back := Step{-step.Down, -step.Right, step.From}
		if step.From != Both && step.changesColour() {
			back.From ^= Both
		}
		all = append(all, step, back)
	}
	return all
}

func (s Step) changesColour() bool { return (s.Down+s.Right)&1 != 0 }

// Steps returns the steps. The index of one is its heading. An even heading leads
// on in reading order, and flipping bit 0 reverses it.
func (k Kind) Steps() []Step { return steps[k] }

// Reach returns the most rows or columns that a step covers.
func (k Kind) Reach() (reach int) {
	for _, step := range k.Steps() {
		reach = max(reach, step.Down, step.Right)
	}
	return reach
}

// IsBipartite reports whether every step changes the colour.
func (k Kind) IsBipartite() bool {
	return !slices.ContainsFunc(k.Steps(), func(s Step) bool { return !s.changesColour() })
}

// A Shape is a rectangle of a lattice.
type Shape struct {
	Kind
	Rows, Cols int
	WrapRows   bool // the last row is followed by the first
	WrapCols   bool
}

// Wraps reports whether any sides meet.
func (s Shape) Wraps() bool { return s.WrapRows || s.WrapCols }

// EvenPart returns the shape without the seams that join squares of one colour.
func (s Shape) EvenPart() Shape {
	s.WrapRows = s.WrapRows && s.Rows%2 == 0
	s.WrapCols = s.WrapCols && s.Cols%2 == 0
	return s
}

// IsTight reports whether the shape wraps so soon that two steps may lead to one
// square, or a step to where it began.
func (s Shape) IsTight() bool {
	return s.WrapRows && s.Rows <= 2*s.Reach() || s.WrapCols && s.Cols <= 2*s.Reach()
}

// Find returns the square that a row and a column stand for, which may lie past
// an edge. It reports false if there is none.
func (s *Shape) Find(row, col int) (r, c int, ok bool) {
	r, rowOK := fold(row, s.Rows, s.WrapRows)
	c, colOK := fold(col, s.Cols, s.WrapCols)
	return r, c, rowOK && colOK
}

func fold(i, length int, wraps bool) (int, bool) {
	for wraps && i < 0 {
		i += length
	}
	for wraps && i >= length {
		i -= length
	}
	return i, uint(i) < uint(length)
}

// Take returns where a step leads from a square, and whether it may be taken.
func (s *Shape) Take(row, col int, step Step) (r, c int, ok bool) {
	r, c, ok = s.Find(row+step.Down, col+step.Right)
	return r, c, ok && step.From.Has(row+col) && (r != row || c != col)
}

// Zones is the number of zones along a side. The rows of a zone have their
// neighbours at the same distances, and so have its columns: those near either end
// have a zone each, and the others one for each parity.
const Zones = 2*MaxReach + 2

// Zone returns the zone of index i along a side of the given length.
func Zone(i, length int) int {
	switch {
	case i < MaxReach:
		return i
	case length-i <= MaxReach:
		return Zones - (length - i)
	}
	return MaxReach + i&1
}

// Samples returns an index from every zone that a side of the given length has.
func Samples(length int) (indices []int) {
	for i := 0; i < length; i++ {
		if i == MaxReach+2 {
			i = max(i, length-MaxReach)
		}
		indices = append(indices, i)
	}
	return indices
}
