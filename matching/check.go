package matching

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// An Adjacency is an undirected graph without self-loops, on the vertices 0 to
// Order()-1.
type Adjacency interface {
	Order() int
	AppendNeighbors(list []int, v int) []int
}

// A Claim is a maximum matching and its inessential vertices, yet to be proved.
type Claim interface {
	// Has is false for a vertex that the claim leaves out of the graph, with its edges.
	Has(v int) bool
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
	c, err := newChecker(g, claim)
	if err == nil {
		err = c.count(ctx)
	}
	if err == nil {
		err = c.reach(ctx)
	}
	return memory.For(err, "the proof")
}

type checker struct {
	g      Adjacency
	mate   []int32
	marks  []uint8
	groups groups // nil while no edge joins two vertices of D
	list   []int
}

const (
	inD = 1 << iota
	inS
	absent
	evenSized // of a component's leader
	reachedEven
	reachedOdd
)

// Looking at the context once in this many vertices costs nothing that shows.
const checkEvery = 1 << 16

func newChecker(g Adjacency, claim Claim) (*checker, error) {
	n := g.Order()
	mates, matesErr := memory.Make[int32](n)
	marks, marksErr := memory.Make[uint8](n)
	if err := cmp.Or(matesErr, marksErr); err != nil {
		return nil, err
	}
	for v := range n {
		mate := claim.Mate(v)
		if mate < -1 || mate >= n {
			return nil, &Flaw{v, "has a mate that does not exist"}
		}
		mates[v] = int32(mate)
		if claim.Inessential(v) {
			marks[v] = inD
		}
		if !claim.Has(v) {
			marks[v] = absent
		}
	}
	return &checker{g: g, mate: mates, marks: marks}, nil
}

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

// checkMate checks v's edge in the matching. It leaves v's neighbours in c.list
// if v is in D.
func (c *checker) checkMate(v int) error {
	mate := int(c.mate[v])
	if mate > v || c.marks[v]&inD != 0 {
		c.list = c.g.AppendNeighbors(c.list[:0], v)
	}
	switch {
	case mate < 0 && c.marks[v]&(inD|absent) == 0:
		return &Flaw{v, "is uncovered, but said to be essential"}
	case mate < 0:
	case c.marks[v]&absent != 0:
		return &Flaw{v, "is matched, but said to be absent"}
	case int(c.mate[mate]) != v:
		return &Flaw{v, "is not its mate's mate"}
	case mate == v || mate > v && !slices.Contains(c.list, mate):
		return &Flaw{v, "is matched, but not along an edge"}
	}
	return nil
}

// count checks the matching, and the Tutte-Berge bound.
func (c *checker) count(ctx context.Context) error {
	uncovered, odd, barrier := 0, 0, 0
	for v, mate := range c.mate {
		if v%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if err := c.checkMate(v); err != nil {
			return err
		}
		if c.marks[v]&inD == 0 {
			continue
		}
		if mate < 0 {
			uncovered++
		}
		odd++
		for _, w := range c.list {
			if c.marks[w]&(inD|absent) == 0 {
				barrier += int(^c.marks[w] & inS / inS) // 1 the first time, without a branch
				c.marks[w] |= inS
			} else if c.marks[w]&inD != 0 && w < v {
				lost, err := c.join(int32(v), int32(w))
				if err != nil {
					return err
				}
				odd -= lost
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
func (c *checker) join(v, w int32) (lost int, err error) {
	if c.groups == nil {
		c.groups, err = memory.Sparse[int32](len(c.mate))
	}
	if err != nil {
		return 0, err
	}
	v, w = c.groups.leader(v), c.groups.leader(w)
	if v == w {
		return 0, nil
	}
	c.groups[v] = w + 1
	if c.marks[v]&evenSized != 0 {
		return 0, nil
	}
	c.marks[w] ^= evenSized
	if c.marks[w]&evenSized != 0 {
		return 2, nil
	}
	return 0, nil
}

// A walk follows the alternating paths from the uncovered vertices. An edge
// between two even vertices closes an odd cycle, which a path may go round
// either way, so all its vertices are even.
type walk struct {
	*checker
	stack []int32
	clock int32
	// Without an edge inside D there is no odd cycle, and these are empty.
	from []int32 // for an odd vertex: the even one before it
	when []int32 // for an even one: the clock as it was reached
}

// reach checks that the walk comes to all of D.
func (c *checker) reach(ctx context.Context) error {
	stack, stackErr := memory.Sparse[int32](len(c.mate))
	from, fromErr := memory.Sparse[int32](len(c.groups))
	when, whenErr := memory.Sparse[int32](len(c.groups))
	if err := cmp.Or(stackErr, fromErr, whenErr); err != nil {
		return err
	}
	clear(c.groups)
	w := walk{checker: c, stack: stack[:0], from: from, when: when}
	steps := 0
	for root, mate := range c.mate {
		if mate < 0 && c.marks[root]&absent == 0 {
			w.markEven(int32(root))
		}
		for ; len(w.stack) > 0; steps++ {
			if steps%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			w.step()
		}
	}
	for v, marks := range c.marks {
		if marks&inD != 0 && marks&reachedEven == 0 {
			return &Flaw{v, "is said to be inessential, but cannot be left uncovered"}
		}
	}
	return nil
}

func (w *walk) markEven(v int32) {
	w.marks[v] |= reachedEven
	w.stack = append(w.stack, v)
	if len(w.when) > 0 {
		w.clock++
		w.when[v] = w.clock
	}
}

// step follows the edges of the even vertex on top of the stack.
func (w *walk) step() {
	v := w.stack[len(w.stack)-1]
	w.stack = w.stack[:len(w.stack)-1]
	w.list = w.g.AppendNeighbors(w.list[:0], int(v))
	for _, u := range w.list {
		// count has shown that no path joins two uncovered vertices. So u is
		// matched, and if it is even, it is in this tree.
		if w.marks[u]&(reachedEven|reachedOdd|absent) == 0 {
			w.marks[u] |= reachedOdd
			w.markEven(w.mate[u])
			if len(w.from) > 0 {
				w.from[u] = v
			}
		}
		if w.marks[u]&reachedEven != 0 {
			w.closeCycle(v, int32(u))
		}
	}
}

// closeCycle climbs from the later of two even vertices until they meet.
func (w *walk) closeCycle(u, v int32) {
	for a, b := w.groups.leader(u), w.groups.leader(v); a != b; a = w.groups.leader(a) {
		if w.when[a] < w.when[b] {
			a, b = b, a
		}
		above := w.from[w.mate[a]]
		w.groups[a], w.groups[w.mate[a]] = above+1, above+1
		w.markEven(w.mate[a])
	}
}
