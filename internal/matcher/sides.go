package matcher

import (
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Side is a vertex's part in a bipartite graph.
type Side = label

// Multiplying by 0 or 1 takes a vertex out, or leaves it, without a branch.
const (
	outside Side = iota
	undecided
	Row
	Column
)

func (s Side) other() Side { return s ^ Row ^ Column }

// Sides returns each vertex's side. Unless the graph has named sides, the least
// vertex of each component is a row. If there is an odd cycle, it returns one of its
// vertices as clash, which is otherwise -1.
func Sides(g *csr.Graph) (sides []Side, clash int, err error) {
	sides, err = allUndecided(g.Order())
	if err != nil {
		return nil, 0, err
	}
	if g.HasSides() {
		nameSides(g, sides)
		return sides, -1, nil
	}
	queue, err := memory.Sparse[int32](g.Order() + 1)
	if err != nil {
		return nil, 0, err
	}
	c := colouring{graph: g, sides: sides, queue: queue[:0]}
	if c.run(0); len(c.clashes) > 0 {
		return sides, int(c.clashes[0].V), nil
	}
	return sides, -1, nil
}

func allUndecided(n int) ([]Side, error) {
	sides, err := memory.Make[Side](n)
	memory.Fill(sides, undecided)
	return sides, err
}

// nameSides gives each undecided vertex the side that the graph's maker named.
func nameSides(g *csr.Graph, sides []Side) {
	for v := range sides {
		if g.IsRow(v) {
			sides[v] *= Row
		} else {
			sides[v] *= Column
		}
	}
}

// A colouring gives each undecided vertex a side, by a breadth-first search.
type colouring struct {
	graph   *csr.Graph
	sides   []Side
	queue   []int32    // every vertex that has been coloured, in order
	parents []int32    // in the search's tree, if wanted; a root is its own
	clashes []csr.Edge // the edges within one side, which join vertices of one level
	arcs    []arc
}

// run reports whether it finished. It stops once there is more than one clash for
// that many vertices, beyond a few; at 0 it stops at the first.
func (c *colouring) run(verticesPerClash int) bool {
	const few = 256
	for first := range c.sides {
		if c.sides[first] != undecided {
			continue
		}
		c.sides[first] = Row
		next := len(c.queue)
		c.queue = append(c.queue, int32(first))
		if c.parents != nil {
			c.parents[first] = int32(first)
		}
		for next < len(c.queue) {
			end := min(next+batch, len(c.queue))
			c.colourAround(c.queue[next:end])
			next = end
			if len(c.clashes) > 0 && (verticesPerClash == 0 || len(c.clashes) > few+next/verticesPerClash) {
				return false
			}
		}
	}
	return true
}

func (c *colouring) colourAround(vertices []int32) {
	c.arcs = gatherArcs(c.graph, vertices, c.arcs)
	arcs, sides, n := c.arcs, c.sides, 0
	for _, a := range arcs {
		own, side := sides[a>>32], sides[int32(a)]
		if side == own && int32(a) > int32(a>>32) {
			c.clashes = append(c.clashes, csr.Edge{U: int32(a >> 32), V: int32(a)})
		}
		fresh := isZero(int32(side ^ undecided))
		sides[int32(a)] = side + Side(fresh)*(own.other()-undecided)
		arcs[n] = a
		n += fresh
	}
	for _, a := range arcs[:n] {
		c.queue = append(c.queue, int32(a))
		if c.parents != nil {
			c.parents[int32(a)] = int32(a >> 32)
		}
	}
}

// A graph counts as nearly bipartite up to one clash for this many vertices.
const verticesPerClash = 16

// findSides gives the undecided vertices sides between which nearly all their edges
// run, and reports whether there are such.
func (f *forest) findSides(sides []Side) (found bool, err error) {
	if f.graph.HasSides() {
		nameSides(&f.graph, sides)
		return true, nil
	}
	c := colouring{graph: &f.graph, sides: sides, queue: f.queue[:0], parents: f.links}
	if !c.run(verticesPerClash) {
		return false, nil
	}
	if len(c.clashes) == 0 {
		return true, nil
	}
	votes, err := memory.Make[int32](len(sides))
	if err != nil {
		return false, err
	}
	c.mend(votes)
	for v, mate := range f.mate {
		if mate > int32(v) && sides[v] == sides[mate] {
			sides[v], sides[mate] = outside, outside
		}
	}
	return true, nil
}

// mend corrects for the odd edges that the search took into its tree. All that hangs
// below such an edge has the wrong side, and clashes all along its border. Each
// clash closes an odd cycle with the tree, so the odd edge is where most of them pass.
func (c *colouring) mend(votes []int32) {
	const flipped, leastVotes = -1, 3
	budget := 2 * len(c.queue)
	// climb visits the cycle's vertices but for its top. Each stands for the edge to its parent.
	climb := func(e csr.Edge, visit func(v int32)) {
		for u, v := e.U, e.V; u != v; u, v = c.parents[u], c.parents[v] {
			visit(u)
			visit(v)
			budget--
		}
	}
	counted := 0
	for ; counted < len(c.clashes) && budget > 0; counted++ {
		climb(c.clashes[counted], func(v int32) { votes[v]++ })
	}
	for _, e := range c.clashes[:counted] {
		best, odd := e.U, true
		climb(e, func(v int32) {
			odd = odd != (votes[v] == flipped)
			if votes[v] >= votes[best] {
				best = v
			}
		})
		if odd && votes[best] >= leastVotes {
			votes[best] = flipped
		}
	}
	for _, v := range c.queue {
		if parent := c.parents[v]; parent != v {
			c.sides[v] = c.sides[parent]
			if votes[v] != flipped {
				c.sides[v] = c.sides[v].other()
			}
		}
	}
}
