package matching

import (
	"context"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// An Adjacency is an undirected graph without self-loops, on the vertices 0 to
// Order()-1.
type Adjacency interface {
	Order() int
	AppendNeighbors(list []int32, v int) []int32
}

// A Claim is a maximum matching and its inessential vertices, yet to be proved.
type Claim interface {
	Mate(v int) int // or -1
	Inessential(v int) bool
}

// A Flaw is why a [Claim] is false.
type Flaw struct {
	Vertex int // where it shows, or -1
	Reason string
}

func (f *Flaw) Error() string {
	if f.Vertex < 0 {
		return f.Reason
	}
	return fmt.Sprintf("vertex %d %s", f.Vertex, f.Reason)
}

// Check proves a claim, or returns a [*Flaw]. It takes linear time, up to the
// cost of a union-find, and shares no search code with the solvers.
//
// Let D be the vertices said to be inessential, and S their other neighbours.
// Each odd component of D needs a mate in S, so every matching leaves at least
// odd(D) - |S| vertices uncovered in D (Tutte and Berge). If the claim leaves
// just that many in all, it is maximum, and no maximum matching misses a vertex
// outside D. What remains is to reach each vertex of D from an uncovered one by
// an alternating path of even length, which when flipped uncovers it.
func Check(ctx context.Context, g Adjacency, claim Claim) error {
	n := g.Order()
	if err := memory.Check(10*float64(n), "the proof"); err != nil {
		return err
	}
	c := checker{g: g, mate: memory.Make[int32](n), marks: memory.Make[uint8](n)}
	for v := range n {
		mate := claim.Mate(v)
		if mate < -1 || mate >= n {
			return &Flaw{v, "has a mate that does not exist"}
		}
		var mark uint8
		if claim.Inessential(v) {
			mark = inD
		}
		c.mate[v], c.marks[v] = int32(mate), mark
	}
	if err := c.count(ctx); err != nil {
		return err
	}
	return c.reach(ctx)
}

type checker struct {
	g      Adjacency
	mate   []int32
	marks  []uint8
	groups groups // nil while no edge joins two vertices of D
	list   []int32
}

const (
	inD = 1 << iota
	inS
	evenSized // of a component's leader
	reachedEven
	reachedOdd
)

// groups is a union-find: each vertex holds 1 + another in its group, or 0.
type groups []int32

func (g groups) leader(v int32) int32 {
	top := v
	for g[top] != 0 {
		top = g[top] - 1
	}
	for v != top {
		v, g[v] = g[v]-1, top+1
	}
	return top
}

// count checks the matching, and the Tutte-Berge bound.
func (c *checker) count(ctx context.Context) error {
	uncovered, odd, barrier := 0, 0, 0
	for v, mate := range c.mate {
		if v%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if mate < 0 || int(mate) > v || c.marks[v]&inD != 0 {
			c.list = c.g.AppendNeighbors(c.list[:0], v)
		}
		switch {
		case mate >= 0 && int(c.mate[mate]) != v:
			return &Flaw{v, "is not its mate's mate"}
		case int(mate) == v || int(mate) > v && !slices.Contains(c.list, mate):
			return &Flaw{v, "is matched, but not along an edge"}
		case mate < 0 && c.marks[v]&inD == 0:
			return &Flaw{v, "is uncovered, but said to be essential"}
		case mate < 0:
			uncovered++
		}
		if c.marks[v]&inD == 0 {
			continue
		}
		odd++
		for _, w := range c.list {
			if c.marks[w]&inD == 0 {
				barrier += int(^c.marks[w] & inS / inS)
				c.marks[w] |= inS
			} else if int(w) < v {
				odd -= c.join(int32(v), w)
			}
		}
	}
	if uncovered != odd-barrier {
		return &Flaw{-1, fmt.Sprintf("the matching leaves %d uncovered, but the labels account for %d: it is too small, or a label is wrong",
			uncovered, odd-barrier)}
	}
	return nil
}

// join merges two components of D, and returns how many odd ones that loses.
func (c *checker) join(v, w int32) int {
	if c.groups == nil {
		c.groups = make(groups, len(c.mate))
	}
	if v, w = c.groups.leader(v), c.groups.leader(w); v == w {
		return 0
	}
	c.groups[v] = w + 1
	if c.marks[v]&evenSized != 0 {
		return 0
	}
	if c.marks[w] ^= evenSized; c.marks[w]&evenSized != 0 {
		return 2
	}
	return 0
}

// reach follows the alternating paths from the uncovered vertices. An edge
// between two even vertices closes an odd cycle, which a path may go round
// either way, so all its vertices are even.
func (c *checker) reach(ctx context.Context) error {
	// Without an edge inside D there is no odd cycle, and no need for the tree.
	var from, when []int32
	if c.groups != nil {
		clear(c.groups)
		from, when = make([]int32, len(c.mate)), make([]int32, len(c.mate))
	}
	var stack []int32
	clock := int32(0)
	even := func(v int32) {
		c.marks[v] |= reachedEven
		stack = append(stack, v)
		if clock++; when != nil {
			when[v] = clock
		}
	}
	for root, mate := range c.mate {
		if mate < 0 {
			even(int32(root))
		}
		for len(stack) > 0 {
			v := stack[len(stack)-1]
			stack, c.list = stack[:len(stack)-1], c.g.AppendNeighbors(c.list[:0], int(v))
			if clock%(1<<16) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			for _, w := range c.list {
				// count has shown that no path joins two uncovered vertices. So w is
				// matched, and if it is even, it is in this tree.
				if c.marks[w]&(reachedEven|reachedOdd) == 0 {
					c.marks[w] |= reachedOdd
					if even(c.mate[w]); from != nil {
						from[w] = v
					}
				}
				if c.marks[w]&reachedEven == 0 {
					continue
				}
				for a, b := c.groups.leader(v), c.groups.leader(w); a != b; a = c.groups.leader(a) {
					if when[a] < when[b] {
						a, b = b, a
					}
					above := from[c.mate[a]]
					c.groups[a], c.groups[c.mate[a]] = above+1, above+1
					even(c.mate[a])
				}
			}
		}
	}
	for v, marks := range c.marks {
		if marks&inD != 0 && marks&reachedEven == 0 {
			return &Flaw{v, "is said to be inessential, but cannot be left uncovered"}
		}
	}
	return nil
}
