package matching

import (
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// A forest is Edmonds's search for augmenting paths (1965), from all free
// vertices at once, with Gabow's way of following a path through blossoms (1976).
//
// Each free vertex is the root of an alternating tree. An edge between outer
// vertices of two trees is an augmenting path; within one tree it closes an odd
// cycle, a blossom, whose vertices all become outer. When no edge is left to
// look at, the matching is maximum, and the outer vertices are exactly the
// inessential ones.
//
// A path uses up its two trees, but the others stay. At the end of a phase the
// spent trees are released, and their vertices join the trees next to them. So
// a tree that leads nowhere is grown only once.
type forest struct {
	graph  *Graph
	mate   []int32
	labels []label
	nodes  []node
	// Made when the first is found. Only the pages that hold one are touched.
	blossoms []blossom

	queue []int32 // outer vertices whose edges are to be looked at
	spent []int32 // the roots that this phase matched
	pairs []Edge  // workspace
}

type label uint8

const (
	unseen  label = 0
	outer   label = 1 // at an even distance from its root
	inner   label = 2 // at an odd distance
	bridged label = outer | inner
	deleted label = 4
)

// A node is a vertex's place in its tree.
type node struct {
	root int32
	// For an inner or bridged vertex: the outer one that it was reached from.
	// For the others: a depth, greater than that of any blossom above.
	link int32
}

// A blossom holds what is known of a vertex inside one.
type blossom struct {
	above  int32 // 1 + a vertex nearer to the blossom's base, or 0 at the base
	bridge Edge  // for a bridged vertex: the edge that closed the cycle
}

func (f *forest) prepare(roots int) {
	if f.labels == nil {
		f.labels = memory.Make[label](len(f.mate))
	}
	if f.nodes == nil && roots > 0 {
		f.nodes, f.queue = memory.Make[node](len(f.mate)), memory.Make[int32](len(f.mate))[:0]
	}
}

func (f *forest) plant(root int32) {
	f.labels[root], f.nodes[root] = outer, node{root: root}
	f.queue = append(f.queue, root)
}

// growAll makes the matching maximum, and leaves the complete forest.
func (f *forest) growAll(ctx context.Context) {
	f.prepare(0)
	for v, mate := range f.mate {
		if mate < 0 && f.labels[v] == unseen {
			f.prepare(1)
			f.plant(int32(v))
		}
	}
	for len(f.queue) > 0 && ctx.Err() == nil {
		f.phase(ctx)
		f.release()
	}
}

// growOne looks for an augmenting path from root, in a forest with no other
// tree, and flips it. It leaves no tree.
func (f *forest) growOne(root int32) (found bool) {
	f.prepare(1)
	f.plant(root)
	f.phase(context.Background())
	f.spent = append(f.spent[:0], root)
	f.release()
	return f.mate[root] >= 0
}

// phase looks at the edges of the queue's vertices, and of those they add.
func (f *forest) phase(ctx context.Context) {
	mate, labels, nodes := f.mate, f.labels, f.nodes
	for i := 0; i < len(f.queue) && (i%(1<<16) != 0 || ctx.Err() == nil); i++ {
		v := f.queue[i]
		root := nodes[v].root
		if len(f.spent) > 0 && mate[root] >= 0 {
			continue
		}
		for _, w := range f.graph.neighbors(v) {
			l := labels[w]
			if l == unseen && mate[w] >= 0 {
				f.attach(v, w)
				continue
			}
			other := w // free, and in no tree, if it is unseen
			if l&outer != 0 {
				other = nodes[w].root
			} else if l != unseen {
				continue
			}
			if other == root {
				f.shrink(v, w)
			} else if mate[other] < 0 {
				f.rematch(v, w)
				f.rematch(w, v)
				f.spent = append(f.spent, root, other)
				break
			}
		}
	}
	f.queue = f.queue[:0]
}

// attach hangs the matched vertex w, and its mate, below the outer vertex v.
func (f *forest) attach(v, w int32) {
	parent, x := f.nodes[v], f.mate[w]
	if f.labels[v] == bridged {
		parent = f.nodes[f.base(v)]
	}
	f.labels[w], f.nodes[w] = inner, node{parent.root, v}
	f.labels[x], f.nodes[x] = outer, node{parent.root, parent.link + 1}
	f.queue = append(f.queue, x)
}

// base returns the vertex of v's blossom that is nearest the root.
func (f *forest) base(v int32) int32 {
	for {
		above := f.blossoms[v].above
		if above == 0 {
			return v
		}
		if next := f.blossoms[above-1].above; next != 0 {
			f.blossoms[v].above, above = next, next
		}
		v = above - 1
	}
}

// shrink makes one blossom of the cycle that the edge from v to w closes.
func (f *forest) shrink(v, w int32) {
	if f.blossoms == nil {
		f.blossoms = make([]blossom, len(f.mate))
	}
	for a, b := f.base(v), f.base(w); a != b; {
		if f.nodes[a].link < f.nodes[b].link {
			a, b = b, a
		}
		odd := f.mate[a]
		next := f.base(f.nodes[odd].link)
		f.blossoms[a].above, f.blossoms[odd] = next+1, blossom{next + 1, Edge{v, w}}
		f.labels[odd] = bridged
		f.queue = append(f.queue, odd)
		a = next
	}
}

// rematch matches the outer vertex v to w, and flips the path from v to its root.
func (f *forest) rematch(v, w int32) {
	mate, stack := f.mate, f.pairs[:0]
	for {
		old := mate[v]
		mate[v] = w
		switch {
		case old >= 0 && mate[old] == v && f.labels[v] == outer:
			v, w = f.nodes[old].link, old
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

// release clears the spent trees, and lets the trees next to them grow in.
func (f *forest) release() {
	labels, nodes := f.labels, f.nodes
	freed, grafts := append(f.queue, f.spent...), f.pairs[:0]
	for _, root := range freed {
		labels[root] = unseen
	}
	for i := 0; i < len(freed); i++ {
		v, graft := freed[i], int32(-1)
		if f.blossoms != nil && f.blossoms[v].above != 0 {
			f.blossoms[v].above = 0
		}
		for _, w := range f.graph.neighbors(v) {
			if labels[w]&bridged == 0 {
				continue
			}
			if root := nodes[w].root; root == nodes[v].root || f.mate[root] >= 0 {
				labels[w], freed = unseen, append(freed, w)
			} else if labels[w]&outer != 0 {
				graft = w
			}
		}
		if graft >= 0 {
			grafts = append(grafts, Edge{graft, v})
		}
	}
	f.queue, f.spent, f.pairs = freed[:0], f.spent[:0], grafts
	for _, e := range grafts {
		if labels[e.V] == unseen {
			f.attach(e.U, e.V)
		}
	}
}
