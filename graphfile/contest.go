package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/text"
)

// A contest input starts with "n m", or "rows columns m", and an edge list may
// start with the same. The line is counts if they are right and it is unlike an
// edge. If they are right and it could be one too, or if they are nearly right, as
// in a file that was cut short, the user must say.

// Counts that match this many edges or more do not do so by chance.
const manyEdges = 20

// A contest is an edge list, seen with its first row as counts.
type contest struct {
	*edgeList
	sizes           [2]uint64 // of the two sides
	declared, found uint64    // edges
	top             [2]uint64 // the greatest vertex at each end
	hasZero         bool
}

// finishContest returns a verdict without a format if the file is an edge list.
func (e *edgeList) finishContest() verdict {
	forced := e.t.Format == Contest
	if !forced && (e.t.Format != "" || endings[e.t.ending()] == Edges || e.t.rows.ListStart > 0 || e.chosen) {
		return verdict{}
	}
	if e.keepsDirections && len(e.counts) == 3 && e.widths != 1<<2 && e.mayIgnoreSuccessors() {
		return verdict{} // 3 2 1 above 2 1 0 is more likely a list than counts
	}
	c, err := e.asContest()
	switch {
	case err != nil && forced:
		return verdict{format: Contest, err: err}
	case err != nil:
		return verdict{}
	case c.keepsDirections && c.hasThirdNumber():
		return verdict{format: Contest, fit: fits, err: errors.New(`the first line may be "VERTICES ARCS" and a third number; delete that, or name another format`)}
	case forced:
		return c.finish()
	}
	// An edge would be as wide as the others, and have its ends among the vertices.
	unlikeAnEdge := c.found > 0 && e.widths&e.firstWidth == 0 || len(e.counts) == 2 && c.declared > c.highestEnd()
	within := c.top[0] <= c.sizes[0] && c.top[1] <= c.sizes[1] && c.sizes[0] > 0
	says := fmt.Sprintf("the first line may be an edge, or declare %d edges", c.declared)
	switch {
	case c.found == c.declared && within && unlikeAnEdge:
		return c.finish()
	case c.found == c.declared && within:
		return c.doubt(fits, says)
	case c.found == c.declared && c.found >= manyEdges:
		return c.doubt(loose, says+", though a vertex is above its count")
	case !within || !unlikeAnEdge && (c.found > c.declared || len(e.counts) == 3 || c.found == 0 && c.sizes[0] <= 2):
		return verdict{}
	case c.found == 0 && c.declared <= 2 && c.sizes[0] <= 2:
		return verdict{}
	}
	return c.doubt(loose, fmt.Sprintf("%s where the file has %d", says, c.found))
}

// highestEnd is the greatest vertex that the first line may lead to, as an edge.
// The last position of a game is often the head of one arc, and on no other line.
func (c *contest) highestEnd() uint64 {
	if c.keepsDirections {
		return c.sizes[0] + 1
	}
	return c.sizes[0]
}

// hasThirdNumber reports whether the first line fits "n m s", as where a contest names the start.
func (c *contest) hasThirdNumber() bool {
	isSquare := c.sizes[0] == c.sizes[1] && c.declared == c.found
	return len(c.counts) == 3 && !isSquare && c.counts[1] == c.found && slices.Max(c.top[:]) <= c.counts[0]
}

func (c *contest) doubt(f fit, reason string) verdict {
	return verdict{format: Contest, fit: f, err: text.Ambiguous("format", string(Edges), string(Contest), "%s", reason)}
}

func (e *edgeList) asContest() (*contest, error) {
	last := len(e.counts) - 1
	if e.hasHeader || last != 1 && last != 2 {
		return nil, errors.New(`the first line is not "VERTICES EDGES" or "ROWS COLUMNS ENTRIES"`)
	}
	for _, set := range e.sets {
		if len(set.names.list) > 0 {
			return nil, fmt.Errorf("the vertex %s is not a whole number", text.Quote(set.names.list[0]))
		}
		if set.large.err != nil {
			return nil, set.large.err
		}
	}
	c := &contest{edgeList: e, sizes: [2]uint64{e.counts[0], e.counts[last-1]}, declared: e.counts[last], found: uint64(e.rows - 1)}
	for _, list := range c.withoutFirst() {
		for _, edge := range list {
			u, v := e.sets[0].numberOf(edge.U), e.sets[1].numberOf(edge.V)
			c.hasZero = c.hasZero || u == 0 || v == 0
			c.top = [2]uint64{max(c.top[0], u), max(c.top[1], v)}
		}
	}
	return c, nil
}

// withoutFirst returns the edges, the arcs and the mentions after the first row.
func (c *contest) withoutFirst() [3][]csr.Edge {
	if len(c.counts) == 3 && c.declared == 0 && !c.notes.ZerosKept {
		return [3][]csr.Edge{c.edges, c.arcs, c.mentions[1:]} // it passed for an edge of no weight
	}
	return [3][]csr.Edge{c.edges[1:], c.arcs, c.mentions}
}

// finish counts the vertices from 1, or from 0 if there is a 0 or the user says so.
func (c *contest) finish() verdict {
	first := uint64(1)
	if c.t.Base == FromZero || c.t.Base == "" && c.hasZero {
		first = 0
	}
	v := verdict{format: Contest, fit: fits, err: c.check(first)}
	if v.err != nil {
		return v
	}
	lists := c.withoutFirst()
	c.edges, c.mentions = lists[0], nil
	if c.widths == 1<<2 {
		c.widest, c.notes.Zeros = 2, 0
	}
	reading := cmp.Or(c.t.As, AsGraph)
	if len(c.counts) == 3 {
		reading = cmp.Or(c.t.As, AsBipartite)
	}
	if reading != AsBipartite {
		c.sets[1] = c.sets[0]
		v.file, v.err = c.finishDeclared(Contest, int64(first), int64(slices.Max(c.sizes[:])))
		return v
	}
	// Both ends may have been coded by one set, and now need one each.
	c.sets[1], c.lenient = new(*c.sets[1]), true
	v.file, v.err = c.finishDeclared(Contest, int64(first), int64(c.sizes[0]), int64(c.sizes[1]))
	return v
}

func (c *contest) check(first uint64) error {
	if slices.Max(c.counts) > maxDeclared {
		return errors.New("the first line has a count above 2^61")
	}
	if c.keepsDirections && c.sizes[0] != c.sizes[1] {
		return errNotSquare(c.sizes[0], c.sizes[1])
	}
	if c.hasZero && first == 1 {
		return errors.New("it has a vertex 0, so its vertices do not count from 1")
	}
	for i, top := range c.top {
		if top >= first+c.sizes[i] && c.found > 0 {
			return fmt.Errorf("it has a vertex %d, but the first line declares %d, from %d", top, c.sizes[i], first)
		}
	}
	return checkCount(int64(c.declared), int64(c.found))
}
