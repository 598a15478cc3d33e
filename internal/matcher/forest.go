package matcher

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A forest is Edmonds's search for augmenting paths (1965), with Gabow's way of
// following a path through blossoms (1976).
//
// A free vertex is the root of an alternating tree. An edge from an outer vertex
// to another free vertex, or to an outer one of another tree, ends an augmenting
// path. Within one tree it closes an odd cycle, a blossom, whose vertices all
// become outer. When every free vertex has a tree and no edge is left to look at,
// the matching is maximum, and the outer vertices are exactly the inessential ones.
//
// search.go grows one tree at a time, and phases.go all of them together.
type forest struct {
	graph csr.Graph
	survey
	crew   *crew.Crew
	mate   []int32 // -1 if free; a deleted vertex is its own
	labels []label

	// For an inner or bridged vertex: the outer one that it was reached from. For
	// its mate: a depth, greater than that of any blossom above; or, once the two are
	// shrunk, a vertex nearer to their blossom's base.
	links []int32
	// For a bridged vertex and its mate: the ends of the edge that closed their cycle.
	// It is made for the first blossom, and only the pages that hold one are touched.
	bridges  []int32
	roots    []int32 // while trees grow together: ^root
	hub      int32   // while one grows alone: the base of its chief blossom, at first the root; otherwise -1
	hopeless bool    // that one will find no path, and needs no bridges

	queue    []int32    // outer vertices whose edges are to be looked at
	pairs    []csr.Edge // workspace
	reported int
	err      error // of the memory for blossoms, without which a search may miss a path
}

type label uint8

const (
	unseen  label = 0
	outer   label = 1 // at an even distance from its root
	inner   label = 2 // at an odd distance
	bridged label = outer | inner
	deleted label = 4

	shrunk label = 8  // inside a blossom, and not its base
	rooted label = 16 // known to be inside its tree's chief blossom, whose base is the hub
)

// newForest returns a forest without trees, in which every vertex is free.
func newForest(g *csr.Graph, s survey) (forest, error) {
	mate, mateErr := memory.Make[int32](g.Order())
	labels, labelsErr := memory.Make[label](g.Order())
	memory.Fill(mate, -1)
	return forest{graph: *g, survey: s, mate: mate, labels: labels}, cmp.Or(mateErr, labelsErr)
}

// prepare makes what any tree needs. A graph that the greedy start settles never does.
func (f *forest) prepare() (err error) {
	if f.links == nil {
		f.links, err = memory.Make[int32](len(f.mate))
	}
	return cmp.Or(err, f.makeQueue())
}

func (f *forest) makeQueue() (err error) {
	if f.queue == nil {
		f.queue, err = memory.Sparse[int32](len(f.mate) + fewLeaves)
	}
	return err
}

// takeError returns why the last searches cannot be trusted, if they cannot.
func (f *forest) takeError(ctx context.Context) error {
	err := cmp.Or(f.err, ctx.Err())
	f.err = nil
	return err
}

func (f *forest) match(v, w int32) { f.mate[v], f.mate[w] = w, v }

func (f *forest) delete(v int32) { f.mate[v], f.labels[v] = v, deleted }

// clearLabels removes every tree, and leaves only the marks of deleted vertices.
func (f *forest) clearLabels() {
	for v := range f.labels {
		f.labels[v] &= deleted
	}
}

// plant makes the queue one new tree.
func (f *forest) plant(root int32) {
	f.hub, f.queue = root, append(f.queue[:0], root)
	f.labels[root], f.links[root] = outer, 0
}

// attach hangs the matched vertex w, and its mate, below the outer vertex v.
func (f *forest) attach(v, w int32) {
	parent, x := v, f.mate[w]
	if f.labels[v]&shrunk != 0 {
		parent = f.base(v)
	}
	f.labels[w], f.links[w] = inner, v
	f.labels[x], f.links[x] = outer, f.links[parent]+1
	f.queue = append(f.queue, x)
}

// base returns the vertex of v's blossom that is nearest the root.
func (f *forest) base(v int32) int32 {
	if f.labels[v]&rooted != 0 {
		return f.hubOf(v)
	}
	for f.labels[v]&shrunk != 0 {
		above := f.above(v)
		if f.labels[*above]&shrunk != 0 {
			if f.labels[*above]&rooted != 0 {
				return f.hubOf(v)
			}
			*above = *f.above(*above)
		}
		v = *above
	}
	return v
}

func (f *forest) hubOf(v int32) int32 {
	if f.hub >= 0 {
		return f.hub
	}
	return ^f.roots[v]
}

func (f *forest) isHub(base int32) bool { return base == f.hub || f.hub < 0 && f.links[base] == 0 }

// above returns where a shrunk vertex and its mate keep their way to the base.
func (f *forest) above(v int32) *int32 {
	if f.labels[v]&inner != 0 {
		v = f.mate[v]
	}
	return &f.links[v]
}

// shrink makes one blossom of the cycle that the edge from v to w closes.
func (f *forest) shrink(v, w int32) {
	// In a large graph most edges lie inside one huge blossom.
	if f.labels[v]&f.labels[w]&rooted == 0 {
		f.shrinkCycle(v, w)
	}
}

func (f *forest) shrinkCycle(v, w int32) {
	if f.bridges == nil && f.err == nil && !f.hopeless {
		f.bridges, f.err = memory.Sparse[int32](len(f.mate))
	}
	if f.bridges == nil && !f.hopeless {
		return
	}
	// Climb from the deeper end, two steps at a time, until the ends meet.
	labels := f.labels
	a, b := f.base(v), f.base(w)
	for a != b {
		if f.links[a] < f.links[b] {
			a, b = b, a
		}
		odd := f.mate[a]
		next := f.base(f.links[odd])
		f.links[a] = next
		if !f.hopeless {
			f.bridges[odd], f.bridges[a] = v, w
		}
		if a == f.hub {
			f.hub = next
		}
		inside := shrunk
		if f.isHub(next) {
			inside |= rooted
		}
		labels[a] |= inside
		labels[odd] = bridged | inside
		f.queue = append(f.queue, odd)
		a = next
	}
	if f.isHub(a) {
		labels[a] |= rooted
		labels[v] |= rooted
		labels[w] |= rooted
	}
}

// rematch matches the outer vertex v to w, and flips the path from v to its root.
func (f *forest) rematch(v, w int32) {
	mate, stack := f.mate, f.pairs[:0]
	for {
		old := mate[v]
		mate[v] = w
		switch {
		case old >= 0 && mate[old] == v && f.labels[v]&inner == 0:
			v, w = f.links[old], old
			mate[old] = v
		case old >= 0 && mate[old] == v:
			// The path goes down to the bridge, across, and up the other side. From
			// whichever end lies below v, the flipping stops at v by itself.
			bridge := csr.Edge{U: f.bridges[v], V: f.bridges[old]}
			stack = append(stack, bridge)
			v, w = bridge.V, bridge.U
		case len(stack) > 0:
			bridge := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			v, w = bridge.U, bridge.V
		default:
			f.pairs = stack
			return
		}
	}
}
