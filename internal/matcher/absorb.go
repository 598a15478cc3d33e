package matcher

import (
	"context"
	"math"
)

// In a graph that is rich in odd cycles, the last tree is one blossom with nearly
// every vertex in it. Most pairs join it by a short ear, of one pair or of two:
//
//	blossom - w = v - blossom          blossom - w = v - v' = w' - blossom
//
// Asking each vertex in order for those reads memory in order, with few branches,
// and is several times quicker than growing the tree. It keeps no paths, so it
// serves only a search that is known to fail.

// exhaust grows the tree of the only root that is left, which has no path to find.
func (f *forest) exhaust(ctx context.Context, root int32) {
	f.hopeless = true
	f.plant(root)
	end, next := f.grow(ctx, 0, shortSearch)
	for end == gaveUp && ctx.Err() == nil {
		if f.chooseHub() {
			f.absorb(ctx)
			f.grow(ctx, next, math.MaxInt)
			break
		}
		end, next = f.grow(ctx, next, 2*next)
	}
	f.hopeless = false
}

// chooseHub makes the blossom that holds most of the newest vertices the chief one.
// It reports whether there is such a blossom.
func (f *forest) chooseHub() bool {
	const newest = 64
	votes, best := map[int32]int{}, f.hub
	for _, v := range f.queue[max(len(f.queue)-newest, 0):] {
		base := f.base(v)
		votes[base]++
		if votes[base] > votes[best] {
			best = base
		}
	}
	if votes[best] < newest/8 {
		return false
	}
	if best != f.hub {
		for _, v := range f.queue {
			f.labels[v] &^= rooted
		}
		f.hub = best
	}
	for _, v := range f.queue {
		if f.base(v) == f.hub {
			f.labels[v] |= rooted
		}
	}
	return true
}

// A pass pays if it adds a pair for this many vertices.
const absorbShare = 24

// absorb adds pairs to the chief blossom, in passes backwards and forwards, while that pays.
func (f *forest) absorb(ctx context.Context) {
	if !f.odd && !f.dense {
		return
	}
	n := len(f.mate)
	first, step := int32(n-1), int32(-1)
	// It goes on while it adds many, or more than before.
	for before := len(f.queue); ctx.Err() == nil; first, step = int32(n-1)-first, -step {
		added := f.absorbAll(first, step)
		if added <= n/absorbShare && (step > 0 || added <= before) {
			break
		}
		before = added
	}
	f.meetAbsorbed()
}

const (
	hanging  label = 32 // during absorb: it is unseen, but its mate touches the blossom
	absorbed       = outer | shrunk | rooted | 64
)

func (f *forest) absorbAll(first, step int32) (added int) {
	mate, labels := f.mate, f.labels
	for v := first; uint(v) < uint(len(labels)); v += step {
		own := labels[v]
		if own&^hanging != unseen {
			continue
		}
		around := f.labelsAround(v)
		if own == hanging && around&(rooted|hanging) != 0 {
			labels[v], labels[mate[v]] = absorbed, absorbed
			added++
		} else if around&rooted != 0 {
			x := mate[v]
			labels[x] = hanging
			if f.labelsAround(x)&(rooted|hanging) != 0 {
				labels[v], labels[x] = absorbed, absorbed
				added++
			}
		}
	}
	return added
}

// labelsAround returns all the labels of v's neighbours at once.
func (f *forest) labelsAround(v int32) (all label) {
	base, list := f.graph.Around(v)
	labels := f.labels
	for _, d := range list {
		all |= labels[base+d]
	}
	return all
}

// meetAbsorbed does for the absorbed vertices what the queue would have done, from
// the other end of their edges: the vertices that are left are far fewer.
func (f *forest) meetAbsorbed() {
	labels := f.labels
	for v := range labels {
		labels[v] &^= hanging
	}
	for v := range int32(len(labels)) {
		l := labels[v]
		if l != unseen && l&(outer|rooted) != outer || f.labelsAround(v)&absorbed != absorbed {
			continue
		}
		if l == unseen {
			f.attach(f.hub, v)
		} else {
			f.shrink(v, f.hub)
		}
	}
}
