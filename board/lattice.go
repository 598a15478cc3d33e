package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/lattice"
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

// String returns the lattice's name in lower case.
func (l Lattice) String() string {
	if l < Square || l > Knight {
		return fmt.Sprintf("lattice %d", int(l))
	}
	return latticeNames[l]
}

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

// Check returns an error if a board of the given size cannot have this geometry,
// or is over a limit.
func (g Geometry) Check(rows, cols int) error {
	if err := checkSize(rows, cols); err != nil {
		return err
	}
	if g.Lattice < Square || g.Lattice > Knight {
		return fmt.Errorf("there is no %v", g.Lattice)
	}
	if g.Lattice == Honeycomb && g.Wrap && (rows|cols)&1 != 0 {
		return fmt.Errorf("a honeycomb wraps only if its rows and columns are even, not %d x %d", rows, cols)
	}
	return nil
}

// IsOddTorus reports whether wrapping a board of that size joins squares of one colour, on a
// lattice that otherwise has no odd cycle.
func (g Geometry) IsOddTorus(rows, cols int) bool {
	isOdd := func(side int) bool { return side%2 == 1 && (side > 1 || g.Lattice == Knight) }
	return g.Wrap && slices.Contains([]Lattice{Square, Knight}, g.Lattice) && (isOdd(rows) || isOdd(cols))
}

// Graph returns the graph whose vertex v is square v. Holes have no edges.
func (b *Board) Graph(g Geometry) (*matching.Graph, error) {
	rows, cols := b.Rows(), b.Cols()
	if b.Order() == 0 {
		return new(matching.Graph), nil
	}
	if err := g.Check(rows, cols); err != nil {
		return nil, err
	}
	squares := lattice.Board{Shape: lattice.Shape{Kind: lattice.Kind(g.Lattice), Rows: rows, Cols: cols, WrapRows: g.Wrap, WrapCols: g.Wrap}, Holes: b.holes()}
	most := (b.Order() - b.Holes()) * len(squares.Steps()) / 2
	if most > matching.MaxEdges {
		return nil, fmt.Errorf("a %d x %d board is too large to be a graph: the limit is %d edges", rows, cols, matching.MaxEdges)
	}
	edges, err := memory.Make[csr.Edge](most)
	if err != nil {
		return nil, memory.For(err, "a %d x %d board", rows, cols)
	}
	graph, err := csr.FromEdges[int32](b.Order(), appendEdges(edges[:0], &squares))
	if err != nil {
		return nil, memory.For(err, "a %d x %d board", rows, cols)
	}
	return (*matching.Graph)(graph), nil
}

func appendEdges(edges []csr.Edge, b *lattice.Board) []csr.Edge {
	steps := b.Steps()
	for row := range b.Rows {
		for col := range b.Cols {
			v := row*b.Cols + col
			for forward := 0; forward < len(steps) && !b.Holes.Has(v); forward += 2 {
				r, c, ok := b.Take(row, col, steps[forward])
				if w := r*b.Cols + c; ok && !b.Holes.Has(w) {
					edges = append(edges, csr.Edge{U: int32(v), V: int32(w)})
				}
			}
		}
	}
	return edges
}
