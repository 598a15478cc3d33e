package matcher

import (
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Side is a vertex's part in a bipartite graph.
type Side uint8

// Multiplying by 0 or 1 takes a vertex out, or leaves it, without a branch.
const (
	outside Side = iota
	undecided
	Row
	Column
)

func (s Side) other() Side { return s ^ Row ^ Column }

// Sides returns each vertex's side. If there is an odd cycle, it returns one of its
// vertices as clash, which is otherwise -1.
func Sides(g *csr.Graph) (sides []Side, clash int, err error) {
	sides, err = allUndecided(g.Order())
	if err != nil {
		return nil, 0, err
	}
	queue, err := memory.Sparse[int32](g.Order())
	if err != nil {
		return nil, 0, err
	}
	return sides, twoColour(g, sides, queue), nil
}

func allUndecided(n int) ([]Side, error) {
	sides, err := memory.Make[Side](n)
	for v := range sides {
		sides[v] = undecided
	}
	return sides, err
}

// twoColour gives each undecided vertex a side, and returns -1. Unless the graph
// has named sides, the least vertex of each component is a row. At an odd cycle it
// stops, and returns one of its vertices.
func twoColour(g *csr.Graph, sides []Side, queue []int32) (clash int) {
	if g.HasSides() {
		for v := range sides {
			if g.IsRow(v) {
				sides[v] *= Row
			} else {
				sides[v] *= Column
			}
		}
		return -1
	}
	scattered := isScattered(g)
	for first := range sides {
		if sides[first] != undecided {
			continue
		}
		sides[first] = Row
		queue = append(queue[:0], int32(first))
		for i, warmed := 0, 0; i < len(queue); i++ {
			if i == warmed && scattered {
				warmed = warmAhead(g, queue, i, sides)
			}
			side := sides[queue[i]]
			for _, w := range g.Neighbors(queue[i]) {
				if sides[w] == undecided {
					sides[w] = side.other()
					queue = append(queue, w)
				} else if sides[w] == side {
					return int(w)
				}
			}
		}
	}
	return -1
}
