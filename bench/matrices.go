package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/matching"
)

// A columns is a matrix in compressed columns, each of which ascends.
type columns struct {
	rows            int
	starts, indices []int32
}

func columnsOf(rows, cols int, entries []matching.Edge) columns {
	g, c := must(matching.FromEntries(rows, cols, entries)), columns{rows: rows, starts: []int32{0}}
	var list []int
	for col := range cols {
		list = g.AppendNeighbors(list[:0], g.Column(col))
		slices.Sort(list)
		for _, row := range list {
			c.indices = append(c.indices, int32(row))
		}
		c.starts = append(c.starts, int32(len(c.indices)))
	}
	return c
}

// sketchedMatrix ends with the last row and the last column that have an entry.
func sketchedMatrix(s *sketch) columns {
	_, entries := s.problem().entries()
	var rows, cols int
	for _, e := range entries {
		rows, cols = max(rows, e.U+1), max(cols, e.V+1)
	}
	return columnsOf(rows, cols, entries)
}

// stencil is the five-point Laplacian of a grid.
func stencil(s *sketch, m int) {
	side := int(math.Sqrt(float64(m) / 5))
	for v := range side * side {
		for _, w := range []int{v - side, v - 1, v, v + 1, v + side} {
			s.entry(v, min(max(w, 0), side*side-1))
		}
	}
}

// cube is the 27-point stencil of a grid in space.
func cube(s *sketch, m int) {
	side := int(math.Cbrt(float64(m) / 27))
	n := side * side * side
	for v := range n {
		for step := range 27 {
			w := v + step%3 - 1 + (step/3%3-1)*side + (step/9-1)*side*side
			s.entry(v, min(max(w, 0), n-1))
		}
	}
}

// saddle adds constraints to a stencil, each on three nearby unknowns. Their part of the diagonal is empty.
func saddle(s *sketch, m int) {
	stencil(s, m*5/7)
	unknowns := s.order() / 2
	for k := range unknowns / 3 {
		for range 3 {
			v := min(3*k+s.IntN(9), unknowns-1)
			s.entry(unknowns+k, v)
			s.entry(v, unknowns+k)
		}
	}
}

// withDiagonal gives each row three random entries, and that share of the rows one on the diagonal.
func withDiagonal(share float64) func(*sketch, int) {
	return func(s *sketch, m int) {
		for row := range m / 4 {
			if s.Float64() < share {
				s.entry(row, row)
			}
			for range 3 {
				s.entry(row, s.IntN(m/4))
			}
		}
	}
}

// adjacency is the symmetric matrix of a graph.
func adjacency(draw func(*sketch, int)) func(*sketch, int) {
	return func(s *sketch, m int) {
		for _, e := range newSketch(draw, m/2).edges {
			s.entry(e.U, e.V)
			s.entry(e.V, e.U)
		}
	}
}

func transposed(draw func(*sketch, int)) func(*sketch, int) {
	return func(s *sketch, m int) {
		for _, e := range newSketch(draw, m).edges {
			s.entry(e.V/2, e.U/2)
		}
	}
}

var matrixFamilies = []graphFamily{
	{"grid stencil", stencil},
	{"grid stencil, shuffled", shuffled(stencil)},
	{"27-point stencil", cube},
	{"saddle point", saddle},
	{"triangular", triangle},
	{"triangular, shuffled", shuffled(triangle)},
	{"banded", banded},
	{"many small blocks", smalls},
	{"random, full diagonal", withDiagonal(1)},
	{"random, 98% of the diagonal", withDiagonal(0.98)},
	{"random, degree 4", random(2, 4, 1)},
	{"random, degree 12", random(2, 12, 1)},
	{"random, tall", oblong},
	{"random, wide", transposed(oblong)},
	{"power law", random(2, 6, 3)},
	{"square lattice, 10% holes", lattice(board.Square, 2, 0.1)},
	{"square lattice, 30% holes", lattice(board.Square, 2, 0.3)},
	{"adjacency of a triangular lattice", adjacency(lattice(board.Triangular, 3, 0.1))},
}

// matrices sets matching.PermuteColumns against cs_dmperm, and checks the rank and the number of blocks.
func matrices() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	table("Block triangular form: our time, and the ratio to cs_dmperm", "matrix", "10^3 entries", "10^5 entries", "10^6 entries", "10^7 entries")
	entries := sizes(1e3, 1e5, 1e6, 1e7)
	var r race
	for _, family := range matrixFamilies {
		if !wanted("matrix: " + family.name) {
			continue
		}
		cells := []string{family.name}
		for _, m := range entries {
			cells = append(cells, r.matrixCell(fmt.Sprint(family.name, ", ", m), sketchedMatrix(newSketch(family.draw, m))))
		}
		row(cells...)
	}
	r.summarise(len(entries))
	publishedMatrices()
}

// publishedMatrices only checks answers, on any Matrix Market files among the published cases.
func publishedMatrices() {
	cases := os.Getenv("ZERMELO_CASES")
	if cases == "" {
		return
	}
	names := must(filepath.Glob(filepath.Join(cases, "matrices", "*.mtx")))
	for _, name := range names {
		for f, err := range graphfile.Read(bytes.NewReader(must(os.ReadFile(name))), graphfile.Options{As: graphfile.AsBipartite, Zeros: graphfile.KeepZeros}) {
			check(err)
			var s sketch
			s.joinAll(f.Graph)
			for i := range s.edges {
				s.edges[i].V -= f.Rows()
			}
			new(race).matrixCell(filepath.Base(name), columnsOf(f.Rows(), f.Order()-f.Rows(), s.edges))
		}
	}
	fmt.Printf("\n%d published matrices agree.\n", len(names))
}

func (r *race) matrixCell(name string, c columns) string {
	var p *matching.Permutation
	seconds := repeat(func() float64 {
		debug.FreeOSMemory() // the peer's memory is fresh too
		start := time.Now()
		p = must(matching.PermuteColumns(context.Background(), c.rows, c.starts, c.indices))
		return time.Since(start).Seconds()
	})
	if *alone {
		return duration(seconds)
	}
	input := must(binary.Append(nil, binary.NativeEndian, slices.Concat([]int32{int32(c.rows), int32(len(c.starts) - 1)}, c.starts, c.indices)))
	limit, peer := math.Ceil(peerLimit(seconds)), peerResult{name: "cs_dmperm"}
	peer.seconds = repeat(func() float64 {
		command := exec.Command("taskset", "-c", oneCore, path("dmperm"), fmt.Sprint(limit))
		command.Stdin = bytes.NewReader(input)
		out, err := command.Output()
		if isTimeout(err) {
			peer.size = -1
			return limit
		}
		var spent float64
		var rank, blocks int
		must(fmt.Sscan(string(must(out, err)), &spent, &rank, &blocks))
		agree(name, [2]int{p.Rank, p.Blocks()}, [2]int{rank, blocks})
		return spent
	})
	return r.note(seconds, peer)
}
