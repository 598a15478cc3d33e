package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// A Lattice says which squares are neighbours.
type Lattice int

// The lattices.
const (
	Square     Lattice = iota // the four that share a side
	Honeycomb                 // left and right; and below an even square, above an odd one
	Triangular                // Square's four, up-left and down-right
	King                      // all eight around
	Knight                    // a knight's move away, over any holes
)

var latticeNames = []string{"square", "honeycomb", "triangular", "king", "knight"}

// latticeSteps lists each edge once, as rows down and columns to the right.
var latticeSteps = [][][2]int{
	Square:     {{0, 1}, {1, 0}},
	Honeycomb:  {{0, 1}, {1, 0}},
	Triangular: {{0, 1}, {1, 0}, {1, 1}},
	King:       {{0, 1}, {1, 0}, {1, 1}, {1, -1}},
	Knight:     {{1, 2}, {1, -2}, {2, 1}, {2, -1}},
}

// String returns the lattice's name in lower case.
func (l Lattice) String() string { return latticeNames[l] }

// ParseLattice returns the lattice with the given name, in any letter case.
func ParseLattice(name string) (Lattice, error) {
	i := slices.Index(latticeNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("no lattice is named %.60q; there are %s", name, strings.Join(latticeNames, ", "))
	}
	return Lattice(i), nil
}

// A Geometry makes a graph of a board. The zero value is the plain board, which
// a [Matching] solves directly.
type Geometry struct {
	Lattice Lattice
	Wrap    bool // opposite sides meet, as on a torus
}

// SolveBytes bounds the memory that it takes to hold and solve a board of the
// given size.
func (g Geometry) SolveBytes(rows, cols int) int64 {
	if g != (Geometry{}) {
		squares := int64(rows) * int64(cols)
		return matching.SolveBytes(squares, squares*int64(len(latticeSteps[g.Lattice])))
	}
	rows, cols, stride := shape(rows, cols)
	return int64(rows+2) * (int64(stride)*72 + int64(cols)*3)
}

// Check returns an error if a board of the given size cannot have this geometry,
// is over a limit, or would not fit in memory. It allocates nothing.
func (g Geometry) Check(rows, cols int) error {
	if err := checkSize(rows, cols); err != nil {
		return err
	}
	if g.Lattice < Square || g.Lattice > Knight {
		return fmt.Errorf("there is no lattice %d", g.Lattice)
	}
	if g.Lattice == Honeycomb && g.Wrap && (rows|cols)&1 != 0 {
		return fmt.Errorf("a honeycomb wraps only if its rows and columns are even, not %d x %d", rows, cols)
	}
	if edges := rows * cols * len(latticeSteps[g.Lattice]); g != (Geometry{}) && edges > matching.MaxEdges {
		return fmt.Errorf("a %d x %d board is too large for this lattice: the limit is %d edges", rows, cols, matching.MaxEdges)
	}
	return memory.Check(float64(g.SolveBytes(rows, cols)), "a %d x %d board", rows, cols)
}

// Graph returns the graph whose vertex v is square v. Holes have no edges.
func (b *Board) Graph(g Geometry) (*matching.Graph, error) {
	if err := g.Check(b.rows, b.cols); err != nil {
		return nil, err
	}
	steps := latticeSteps[g.Lattice]
	edges := memory.Make[matching.Edge]((b.Order() - b.Holes()) * len(steps))[:0]
	for row := range b.rows {
		for col := range b.cols {
			v := row*b.cols + col
			if b.IsHole(v) {
				continue
			}
			for _, step := range steps {
				r, c := row+step[0], col+step[1]
				if g.Lattice == Honeycomb && step[0] == 1 && (row+col)%2 == 1 {
					continue
				}
				if r >= b.rows || c < 0 || c >= b.cols {
					if !g.Wrap {
						continue
					}
					r, c = r%b.rows, (c+2*b.cols)%b.cols
				}
				if w := r*b.cols + c; !b.IsHole(w) {
					edges = append(edges, matching.Edge{U: int32(v), V: int32(w)})
				}
			}
		}
	}
	return matching.FromEdges(b.Order(), edges)
}
