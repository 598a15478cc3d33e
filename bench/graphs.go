package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/matching"
)

func graphs() {
	graphTable("Bipartite graphs", bipartiteFamilies)
	graphTable("General graphs", generalFamilies)
	oddEdges()
	graphsOnTwoCores()
}

// graphTable sets seconds.solve against the fastest peer's call. Both are told the
// sides of a bipartite graph.
func graphTable(title string, families []graphFamily) {
	table(title+": our time, and the ratio to the fastest peer", "graph", "10^3 edges", "10^5 edges", "10^7 edges")
	edges := sizes(1e3, 1e5, 1e7)
	var r race
	for _, family := range families {
		if !wanted(title + ": " + family.name) {
			continue
		}
		cells := []string{family.name}
		for _, m := range edges {
			cells = append(cells, r.graphCell(fmt.Sprint(family.name, ", ", m, " edges"), newSketch(family.draw, m)))
		}
		row(cells...)
	}
	r.summarise(len(edges))
}

// graphCell ends with the time without the sides, in brackets.
func (r *race) graphCell(name string, s *sketch) string {
	p, plain := s.problem(), solve("graph", "--format", "contest", s.writeContest())
	if !p.bipartite {
		return r.cell(name, s.problem, plain)
	}
	sided := solve("graph", p.writeMatrix())
	agree(name+", without its sides", plain.A, sided.A)
	return fmt.Sprintf("%s (%s)", r.cell(name, func() problem { return p }, sided), duration(plain.Seconds.Solve))
}

// oddEdges shows what a few odd edges cost.
func oddEdges() {
	if !wanted("diagonal") {
		return
	}
	table("A grid with holes of opposite colours in its halves, and diagonal edges", "edges", "none", "1", "20")
	for _, m := range sizes(1e5, 1e6, 1e7) {
		cells := []string{fmt.Sprint(m)}
		var r race
		for _, diagonals := range []int{0, 1, 20} {
			s := newSketch(halvesGrid(diagonals), m)
			cells = append(cells, r.cell(fmt.Sprint(diagonals, " diagonals"), s.problem, solve("graph", "--format", "contest", s.writeContest())))
		}
		row(cells...)
	}
}

func graphsOnTwoCores() {
	if !wanted("two cores") {
		return
	}
	table("One graph of 10^7 edges", "graph", "one core", "gain from two")
	for _, family := range []graphFamily{
		{"bipartite, random, degree 4", random(2, 4, 1)},
		{"square lattice, 10% holes", lattice(board.Square, 2, 0.1)},
		{"general, random, degree 4", random(1, 4, 1)},
	} {
		args := []string{"graph", "--format", "contest", newSketch(family.draw, 1e7).writeContest()}
		one, two := solve(args...).Seconds.Solve, solveWith(path("zermelo"), twoCores, args...).Seconds.Solve
		row(family.name, duration(one), short(one/two)+"x")
	}
}

func newSketch(draw func(*sketch, int), m int) *sketch {
	s := &sketch{Rand: rand.New(rand.NewPCG(3, 4))}
	draw(s, m)
	s.dropRepeats()
	return s
}

// dropRepeats keeps the first of equal edges. The others would spoil the peers' degrees.
func (s *sketch) dropRepeats() {
	seen := make(map[matching.Edge]bool, len(s.edges))
	s.edges = slices.DeleteFunc(s.edges, func(e matching.Edge) bool {
		key := matching.Edge{U: min(e.U, e.V), V: max(e.U, e.V)}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (s *sketch) problem() problem {
	p := problem{edges: s.edges, sides: make([]int32, s.order())}
	if !slices.ContainsFunc(s.edges, func(e matching.Edge) bool { return e.U%2 == e.V%2 }) {
		for v := range p.sides {
			p.sides[v] = int32(v % 2)
		}
		p.bipartite = true
		return p
	}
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

func (s *sketch) writeContest() string {
	return s.write(fmt.Sprintln(s.order(), len(s.edges)), appendFromOne)
}

// entries returns the edges of a bipartite graph as a matrix's, from 0, with side 0 as the rows.
func (p problem) entries() (size [2]int, entries []matching.Edge) {
	index := make([]int, len(p.sides))
	for v, side := range p.sides {
		index[v] = size[side]
		size[side]++
	}
	for _, e := range p.edges {
		if p.sides[e.U] == 1 {
			e.U, e.V = e.V, e.U
		}
		entries = append(entries, matching.Edge{U: index[e.U], V: index[e.V]})
	}
	return size, entries
}

// writeMatrix writes them in Matrix Market's format.
func (p problem) writeMatrix() string {
	size, entries := p.entries()
	header := "%%MatrixMarket matrix coordinate pattern general\n" + fmt.Sprintln(size[0], size[1], len(entries))
	return (&sketch{edges: entries}).write(header, appendFromOne)
}

func appendFromOne(out []byte, v int) []byte { return strconv.AppendInt(out, int64(v)+1, 10) }
