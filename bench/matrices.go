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

func sketchedMatrix(s *sketch) columns {
	size, entries := s.problem().entries()
	return columnsOf(size[0], size[1], entries)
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

func withDiagonal(s *sketch, m int) {
	for row := range m / 4 {
		s.entry(row, row)
		for range 3 {
			s.entry(row, s.IntN(m/4))
		}
	}
}

// matrices sets matching.PermuteColumns against cs_dmperm, and checks the rank and the number of blocks.
func matrices() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	table("Block triangular form: our time, and the ratio to cs_dmperm", "matrix", "10^3 entries", "10^5 entries", "10^7 entries")
	var r race
	for _, family := range []graphFamily{
		{"grid stencil", stencil}, {"random, full diagonal", withDiagonal}, {"triangular", triangle}, {"triangular, shuffled", shuffled(triangle)},
		{"grid stencil, shuffled", shuffled(stencil)}, {"random, degree 4", random(2, 4, 1)}, {"random, oblong", oblong}, {"banded", banded},
		{"square lattice, 30% holes", lattice(board.Square, 2, 0.3)},
	} {
		if !wanted("matrix: " + family.name) {
			continue
		}
		cells := []string{family.name}
		for _, m := range sizes(1e3, 1e5, 1e7) {
			cells = append(cells, r.matrixCell(fmt.Sprint(family.name, ", ", m), sketchedMatrix(newSketch(family.draw, m))))
		}
		row(cells...)
	}
	r.summarise()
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
