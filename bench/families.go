package main

import (
	"math"
	"math/rand/v2"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/matching"
)

// A sketch is a graph that is being made.
type sketch struct {
	*rand.Rand
	edges []matching.Edge
}

func (s *sketch) join(u, v int) {
	if u != v {
		s.edges = append(s.edges, matching.Edge{U: u, V: v})
	}
}

// A graphFamily adds about m edges to a sketch.
type graphFamily struct {
	name string
	draw func(s *sketch, m int)
}

// random joins vertices drawn with the given skew: 1 is uniform, and 3 gives
// degrees that follow a power law with exponent 2.5. With two sides, it joins an
// even vertex and an odd one.
func random(sides int, degree, skew float64) func(*sketch, int) {
	return func(s *sketch, m int) {
		pick := func() int { return int(math.Pow(s.Float64(), skew)*2*float64(m)/degree) / sides * sides }
		for range m {
			s.join(pick(), pick()+sides-1)
		}
	}
}

func lattice(l board.Lattice, edgesPerSquare, rate float64) func(*sketch, int) {
	return func(s *sketch, m int) {
		side := int(math.Sqrt(float64(m)/edgesPerSquare) / (1 - rate))
		s.joinAll(must(diluted(side, side, rate).Graph(board.Geometry{Lattice: l})))
	}
}

func shuffled(draw func(*sketch, int)) func(*sketch, int) {
	return func(s *sketch, m int) {
		draw(s, m)
		numbers := s.Perm(s.order())
		s.Shuffle(len(s.edges), func(i, j int) { s.edges[i], s.edges[j] = s.edges[j], s.edges[i] })
		for i, e := range s.edges {
			s.edges[i] = matching.Edge{U: numbers[e.U], V: numbers[e.V]}
		}
	}
}

func (s *sketch) order() (n int) {
	for _, e := range s.edges {
		n = max(n, e.U+1, e.V+1)
	}
	return n
}

func line(s *sketch, m int) {
	for v := range m - 1 {
		s.join(v, v+1)
	}
}

// ladder has an odd number of levels, so that two searches must fail.
func ladder(s *sketch, m int) {
	for level := range m / 8 * 2 {
		for i := range 4 {
			s.join(2*level+i/2, 2*level+2+i%2)
		}
	}
}

func butterfly(s *sketch, m int) {
	k := 1
	for 2*(k+1)<<(k+1) <= m*3/2 {
		k++
	}
	for v := range k << k {
		s.join(v, v+1<<k)
		s.join(v, v^1<<(v>>k)+1<<k)
	}
}

// cycleChain links odd cycles of 3 to 7 vertices, each to the next.
func cycleChain(s *sketch, m int) {
	for first := 0; len(s.edges) < m; {
		length := 3 + 2*s.IntN(3)
		for i := range length {
			s.join(first+i, first+(i+1)%length)
		}
		s.join(first+s.IntN(length), first+length)
		first += length
	}
}

// cycleNest grows one blossom by ears of three edges, each on the one before.
func cycleNest(s *sketch, m int) {
	for v := 1; len(s.edges) < m; v += 2 {
		s.join(v, max(v-2, 0))
		s.join(v, v+1)
		s.join(v+1, v-1)
	}
}

// entry joins a row, which is an even vertex, and a column, which is an odd one.
func (s *sketch) entry(row, col int) { s.join(2*row, 2*col+1) }

// banded gives each row three columns within 100 of its own.
func banded(s *sketch, m int) {
	for row := range m / 3 {
		for range 3 {
			s.entry(row, min(max(row+s.IntN(201)-100, 0), m/3-1))
		}
	}
}

// oblong is a random matrix with three times as many rows as columns.
func oblong(s *sketch, m int) {
	for range m {
		s.entry(s.IntN(m/2), s.IntN(m/6))
	}
}

func cycle(s *sketch, m int) {
	for row := range m / 2 {
		s.entry(row, row)
		s.entry(row, (row+1)%(m/2))
	}
}

// chords adds to a cycle an entry in each row, from near to far columns back.
func chords(near, far int) func(*sketch, int) {
	return func(s *sketch, m int) {
		cycle(s, m/3*2)
		for row := range m / 3 {
			first := max(row-far, 0)
			s.entry(row, first+s.IntN(max(row-near, 0)-first+1))
		}
	}
}

// triangle is lower triangular, with a full diagonal: it has one perfect matching.
func triangle(s *sketch, m int) {
	for row := range m / 4 {
		s.entry(row, row)
		s.entry(row, max(row-1, 0))
		s.entry(row, s.IntN(row+1))
		s.entry(row, s.IntN(row+1))
	}
}

// smalls is many random components of up to 20 x 20.
func smalls(s *sketch, m int) {
	for row, col := 0, 0; len(s.edges) < m; {
		rows, cols := 1+s.IntN(20), 1+s.IntN(20)
		for range 1 + s.IntN(min(rows*cols, 100)) {
			s.entry(row+s.IntN(rows), col+s.IntN(cols))
		}
		row, col = row+rows, col+cols
	}
}

// paths lays a hundred long paths at random over the same vertices.
func paths(s *sketch, m int) {
	for range 100 {
		row := s.IntN(m / 2)
		for range m / 200 {
			col := s.IntN(m / 2)
			s.entry(row, col)
			row = s.IntN(m / 2)
			s.entry(row, col)
		}
	}
}

// decoy is a long path with a tail of three edges on each vertex. A greedy start
// takes the middle of each tail, and a depth-first search then runs along the path.
func decoy(s *sketch, m int) {
	n := m / 8
	for i := range n {
		s.entry(i, i)
		s.entry(i, max(i-1, 0))
	}
	for i := range n {
		s.entry(n+i, n+i)
		s.entry(n+i, 2*n+i)
		s.entry(i, n+i)
		s.entry(2*n+i, 3*n+i)
		s.entry(2*n+i, i)
		s.entry(3*n+i, 3*n+i)
	}
}

// halvesGrid is the board of that name as a graph, with some diagonal edges.
func halvesGrid(diagonals int) func(*sketch, int) {
	return func(s *sketch, m int) {
		side := int(math.Sqrt(float64(m) / 2))
		b := halves(side, 0.02, false)
		s.joinAll(must(b.Graph(board.Geometry{})))
		for left := diagonals; left > 0; {
			v := s.IntN(side-1)*side + s.IntN(side-1)
			if !b.IsHole(v) && !b.IsHole(v+side+1) {
				s.join(v, v+side+1)
				left--
			}
		}
	}
}

func (s *sketch) joinAll(g *matching.Graph) {
	for v := range g.Order() {
		for _, w := range g.AppendNeighbors(nil, v) {
			if w > v {
				s.join(v, w)
			}
		}
	}
}

var bipartiteFamilies = []graphFamily{
	{"random, degree 2.7", random(2, 2.7, 1)},
	{"random, degree 4", random(2, 4, 1)},
	{"random, degree 12", random(2, 12, 1)},
	{"random, oblong", oblong},
	{"power law", random(2, 6, 3)},
	{"banded", banded},
	{"square lattice, 10% holes", lattice(board.Square, 2, 0.1)},
	{"square lattice, 30% holes", lattice(board.Square, 2, 0.3)},
	{"square lattice, 10% holes, shuffled", shuffled(lattice(board.Square, 2, 0.1))},
	{"honeycomb, 10% holes", lattice(board.Honeycomb, 1.5, 0.1)},
	{"knight, 30% holes", lattice(board.Knight, 4, 0.3)},
	{"ladder of dead ends", ladder},
	{"ladder, shuffled", shuffled(ladder)},
	{"butterfly", butterfly},
	{"butterfly, shuffled", shuffled(butterfly)},
	{"path", line},
	{"path, shuffled", shuffled(line)},
	{"cycle, shuffled", shuffled(cycle)},
	{"cycle with chords 250 to 500 back, shuffled", shuffled(chords(250, 500))},
	{"cycle with any chords back, shuffled", shuffled(chords(0, math.MaxInt32))},
	{"one perfect matching, shuffled", shuffled(triangle)},
	{"many small components", smalls},
	{"many paths", paths},
	{"path with decoys", decoy},
}

var generalFamilies = []graphFamily{
	{"random, degree 2.7", random(1, 2.7, 1)},
	{"random, degree 4", random(1, 4, 1)},
	{"random, degree 12", random(1, 12, 1)},
	{"power law", random(1, 6, 3)},
	{"triangular lattice, 10% holes", lattice(board.Triangular, 3, 0.1)},
	{"triangular lattice, 40% holes", lattice(board.Triangular, 3, 0.4)},
	{"triangular lattice, 10% holes, shuffled", shuffled(lattice(board.Triangular, 3, 0.1))},
	{"chain of odd cycles", cycleChain},
	{"chain of odd cycles, shuffled", shuffled(cycleChain)},
	{"nest of odd cycles", cycleNest},
	{"nest of odd cycles, shuffled", shuffled(cycleNest)},
}
