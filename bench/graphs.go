package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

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
		g := must(diluted(side, side, rate).Graph(board.Geometry{Lattice: l}))
		for v := range g.Order() {
			for _, w := range g.AppendNeighbors(nil, v) {
				if w > v {
					s.join(v, w)
				}
			}
		}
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

func graphs() {
	graphTable("Bipartite graphs", []graphFamily{
		{"random, degree 2.7", random(2, 2.7, 1)},
		{"random, degree 4", random(2, 4, 1)},
		{"random, degree 12", random(2, 12, 1)},
		{"power law", random(2, 6, 3)},
		{"square lattice, 10% holes", lattice(board.Square, 2, 0.1)},
		{"square lattice, 30% holes", lattice(board.Square, 2, 0.3)},
		{"square lattice, 10% holes, shuffled", shuffled(lattice(board.Square, 2, 0.1))},
		{"ladder of dead ends", ladder},
		{"ladder, shuffled", shuffled(ladder)},
		{"butterfly", butterfly},
		{"butterfly, shuffled", shuffled(butterfly)},
		{"path", line},
		{"path, shuffled", shuffled(line)},
	})
	graphTable("General graphs", []graphFamily{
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
	})
}

// graphTable sets seconds.solve against the fastest peer's matching call. The
// peers are told the two sides of a bipartite graph, and Zermelo is not.
func graphTable(title string, families []graphFamily) {
	table(title+": our time, and the ratio to the fastest peer", "graph", "10^3 edges", "10^5 edges", "10^7 edges")
	var r race
	for _, family := range families {
		if !wanted(title + ": " + family.name) {
			continue
		}
		cells := []string{family.name}
		for _, m := range sizes(1e3, 1e5, 1e7) {
			s := newSketch(family.draw, m)
			file := s.write(fmt.Sprintln(s.order(), len(s.edges)), func(out []byte, v int) []byte { return strconv.AppendInt(out, int64(v)+1, 10) })
			cells = append(cells, r.cell(fmt.Sprint(family.name, ", ", m, " edges"), s.problem, solve("graph", "--format", "contest", file)))
		}
		row(cells...)
	}
	r.summarise()
}

func newSketch(draw func(*sketch, int), m int) *sketch {
	s := &sketch{Rand: rand.New(rand.NewPCG(3, 4))}
	draw(s, m)
	return s
}

func (s *sketch) problem() problem {
	p := problem{edges: s.edges, sides: make([]int32, s.order())}
	isRow, err := must(matching.FromEdges(len(p.sides), s.edges)).Bipartition()
	for v, row := range isRow {
		if !row {
			p.sides[v] = 1
		}
	}
	p.bipartite = err == nil
	return p
}

func (s *sketch) write(header string, appendName func([]byte, int) []byte) string {
	return writeFile("graph.txt", func(out *bufio.Writer) {
		out.WriteString(header)
		for _, e := range s.edges {
			out.Write(append(appendName(append(appendName(out.AvailableBuffer(), e.U), ' '), e.V), '\n'))
		}
	})
}
