package csr

import (
	"slices"

	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// FromShape returns the graph of a board without holes, in one byte a square. The
// squares of a zone share one list, which holds the distances to their neighbours.
// Of the methods that give neighbours, only [Graph.Around] reads such a graph.
func FromShape(s lattice.Shape) (*Graph, error) {
	zones, err := memory.Make[uint8](s.Rows * s.Cols)
	if err != nil {
		return nil, err
	}
	var lists [lattice.Zones * lattice.Zones][]int32
	var firstRows [lattice.Zones][]uint8
	for row := range s.Rows {
		squares, rowZone := zones[row*s.Cols:][:s.Cols], lattice.Zone(row, s.Rows)
		if firstRows[rowZone] != nil {
			copy(squares, firstRows[rowZone])
			continue
		}
		firstRows[rowZone] = squares
		for col := range squares {
			squares[col] = uint8(rowZone*lattice.Zones + lattice.Zone(col, s.Cols))
		}
		for _, col := range lattice.Samples(s.Cols) {
			lists[squares[col]] = distances(s, row, col)
		}
	}
	g := &Graph{zones: zones, starts: []int32{0}}
	for _, list := range lists {
		g.ends = append(g.ends, list...)
		g.starts = append(g.starts, int32(len(g.ends)))
	}
	return g, nil
}

// distances lists the later squares first, since a sweep finds those free.
func distances(s lattice.Shape, row, col int) (list []int32) {
	for back := range 2 {
		for h := back; h < len(s.Steps()); h += 2 {
			r, c, ok := s.Take(row, col, s.Steps()[h])
			if d := int32((r-row)*s.Cols + c - col); ok && !slices.Contains(list, d) {
				list = append(list, d)
			}
		}
	}
	return list
}

// IsLattice reports whether the graph comes from [FromShape].
func (g *Graph) IsLattice() bool { return g.zones != nil }

// Around gives the neighbours of v in any graph: each is base plus an item of the list.
func (g *Graph) Around(v int32) (base int32, list []int32) {
	if g.zones != nil {
		base, v = v, int32(g.zones[v])
	}
	return base, g.ends[g.starts[v]:g.starts[v+1]]
}
