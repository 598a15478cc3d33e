package matching

import "github.com/zermelo/zermelo/internal/memory"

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
	graph     *Graph
	scattered bool
	mate      []int32
	labels    []label

	// For an inner or bridged vertex: the outer one that it was reached from. For
	// the others: a depth, greater than that of any blossom above.
	links []int32
	roots []int32 // while trees grow together: ^root
	// Made when the first is found. Only the pages that hold one are touched.
	blossoms []blossom

	queue []int32 // outer vertices whose edges are to be looked at
	pairs []Edge  // workspace
}

type label uint8

const (
	unseen  label = 0
	outer   label = 1 // at an even distance from its root
	inner   label = 2 // at an odd distance
	bridged label = outer | inner
	deleted label = 4

	shrunk label = 8  // inside a blossom, and not its base
	rooted label = 16 // known to be inside the blossom whose base is the root
)

// A blossom holds what is known of a vertex that is shrunk.
type blossom struct {
	above  int32 // a vertex nearer to the blossom's base
	bridge Edge  // for a bridged vertex: the edge that closed the cycle
}

// prepare makes what a tree needs, and returns an empty queue.
func (f *forest) prepare() []int32 {
	if f.links == nil {
		f.links = memory.Make[int32](len(f.mate))
	}
	if f.queue == nil {
		f.queue = make([]int32, 0, len(f.mate)+1)
	}
	return f.queue[:0]
}

// plant makes the queue one new tree.
func (f *forest) plant(root int32) {
	f.queue = append(f.prepare(), root)
	f.labels[root], f.links[root] = outer, 0
}

// attach hangs the matched vertex w, and its mate, below the outer vertex v.
func (f *forest) attach(v, w int32) {
	parent, x := v, f.mate[w]
	if f.labels[v]&inner != 0 {
		parent = f.base(v)
	}
	f.labels[w], f.links[w] = inner, v
	f.labels[x], f.links[x] = outer, f.links[parent]+1
	f.queue = append(f.queue, x)
}

// base returns the vertex of v's blossom that is nearest the root.
func (f *forest) base(v int32) int32 {
	for f.labels[v]&shrunk != 0 {
		above := f.blossoms[v].above
		if f.labels[above]&shrunk != 0 {
			above = f.blossoms[above].above
			f.blossoms[v].above = above
		}
		v = above
	}
	return v
}

// shrink makes one blossom of the cycle that the edge from v to w closes.
func (f *forest) shrink(v, w int32) {
	// In a large graph most edges lie inside one huge blossom.
	if f.labels[v]&f.labels[w]&rooted == 0 {
		f.shrinkCycle(v, w)
	}
}

func (f *forest) shrinkCycle(v, w int32) {
	if f.blossoms == nil {
		f.blossoms = make([]blossom, len(f.mate))
	}
	labels := f.labels
	a, b := f.base(v), f.base(w)
	for a != b {
		if f.links[a] < f.links[b] {
			a, b = b, a
		}
		odd := f.mate[a]
		next := f.base(f.links[odd])
		f.blossoms[a].above, f.blossoms[odd] = next, blossom{next, Edge{v, w}}
		labels[a] |= shrunk | labels[next]&rooted
		labels[odd] = bridged | shrunk | labels[next]&rooted
		f.queue = append(f.queue, odd)
		a = next
	}
	if f.links[a] == 0 {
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
			bridge := f.blossoms[v].bridge
			stack, v, w = append(stack, bridge), bridge.V, bridge.U
		case len(stack) > 0:
			v, w, stack = stack[len(stack)-1].U, stack[len(stack)-1].V, stack[:len(stack)-1]
		default:
			f.pairs = stack
			return
		}
	}
}
