package matching

import (
	"errors"
	"slices"
)

// ErrOddCycle is the error for a graph that must be bipartite, and is not.
var ErrOddCycle = errors.New("the graph has an odd cycle, so it is not bipartite")

// Bipartition tells which vertices are rows, so that every edge joins a row and
// a column. In a graph that was not made from a matrix, the least vertex of each
// component is a row. It takes linear time, and fails with [ErrOddCycle].
func (g *Graph) Bipartition() (isRow []bool, err error) {
	sides := g.twoColour(slices.Repeat([]uint8{undecided}, g.Order()), nil)
	if sides == nil {
		return nil, ErrOddCycle
	}
	isRow = make([]bool, len(sides))
	for v, side := range sides {
		isRow[v] = side == rowSide
	}
	return isRow, nil
}

// Cover returns a minimum vertex cover of a bipartite graph, in ascending order.
// It has one end of each edge in the matching (Kőnig, 1931), and the vertices
// outside it are a maximum independent set. It takes linear time, and fails
// with [ErrOddCycle].
func (m *Matching) Cover() ([]int32, error) {
	isRow, err := m.graph.Bipartition()
	if err != nil {
		return nil, err
	}
	var cover []int32
	for v, mate := range m.mate {
		if class := m.Class(v); class == Barrier || class == Perfect && mate >= 0 && isRow[v] {
			cover = append(cover, int32(v))
		}
	}
	return cover, nil
}

// A Block is some rows and columns, as vertices. Rows[i] is matched to Cols[i],
// and the uncovered ones come last.
type Block struct{ Rows, Cols []int32 }

// A Decomposition is the Dulmage-Mendelsohn decomposition. With its rows and
// columns in the order Wide, Square[0], Square[1], ..., Tall, a matrix is block
// upper triangular:
//
//	Wide  *  *  *
//	  0   S0 *  *
//	  0   0  S1 *
//	  0   0  0  Tall
type Decomposition struct {
	Wide   Block   // under-determined: the inessential columns and their rows
	Square []Block // each has a perfect matching, and cannot be split further
	Tall   Block   // over-determined: the inessential rows and their columns
}

// Decompose returns the Dulmage-Mendelsohn decomposition of a bipartite graph.
// It takes linear time, and fails with [ErrOddCycle].
func (m *Matching) Decompose() (*Decomposition, error) {
	isRow, err := m.graph.Bipartition()
	if err != nil {
		return nil, err
	}
	d := new(Decomposition)
	var square, freeRows, freeCols []int32
	for i, mate := range m.mate {
		v := int32(i)
		switch class := m.Class(i); {
		case class == Inessential && mate < 0 && isRow[v]:
			freeRows = append(freeRows, v)
		case class == Inessential && mate < 0:
			freeCols = append(freeCols, v)
		case !isRow[v] || mate < 0:
		case class == Barrier:
			d.Wide = Block{append(d.Wide.Rows, v), append(d.Wide.Cols, mate)}
		case class == Inessential:
			d.Tall = Block{append(d.Tall.Rows, v), append(d.Tall.Cols, mate)}
		default:
			square = append(square, v)
		}
	}
	d.Wide.Cols, d.Tall.Rows = append(d.Wide.Cols, freeCols...), append(d.Tall.Rows, freeRows...)
	d.Square = m.strongBlocks(square)
	return d, nil
}

// strongBlocks returns the strongly connected components (Tarjan, 1972) of the
// given rows, where a row leads to the mates of its columns. No row leads to an
// earlier block.
func (m *Matching) strongBlocks(square []int32) (blocks []Block) {
	const finished = MaxVertices + 1
	// low is 0 for a row not yet reached. Then it is the least height on the
	// stack, from 1, that the row is known to lead back to.
	low := make([]int32, len(m.mate))
	rows, cols := make([]int32, 0, len(square)), make([]int32, 0, len(square))
	type frame struct{ row, next, height int32 }
	var path []frame
	var stack []int32
	enter := func(row int32) {
		stack = append(stack, row)
		low[row] = int32(len(stack))
		path = append(path, frame{row, m.graph.starts[row], low[row]})
	}
	for _, first := range square {
		if low[first] == 0 {
			enter(first)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.next < m.graph.starts[top.row+1] {
				col := m.graph.ends[top.next]
				if row := m.mate[col]; m.labels[col] != unseen {
					top.next++
				} else if low[row] == 0 {
					enter(row) // and come back to this edge
				} else {
					low[top.row] = min(low[top.row], low[row])
					top.next++
				}
				continue
			}
			if path = path[:len(path)-1]; low[top.row] == top.height {
				start := len(rows)
				for _, row := range stack[top.height-1:] {
					low[row], rows, cols = finished, append(rows, row), append(cols, m.mate[row])
				}
				stack = stack[:top.height-1]
				blocks = append(blocks, Block{slices.Clip(rows[start:]), slices.Clip(cols[start:])})
			}
		}
	}
	slices.Reverse(blocks)
	return blocks
}
