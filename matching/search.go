package matching

import (
	"context"
	"slices"
)

// listFree returns the free vertices that have no tree. One without edges is a
// tree already.
func (f *forest) listFree() (free []int32) {
	starts := f.graph.starts
	// Gathering a batch without a branch spares a misprediction for each.
	var found [batch + 1]int32
	for first := 0; first < len(f.mate); first += batch {
		mates, count := f.mate[first:min(first+batch, len(f.mate))], 0
		if !slices.Contains(mates, -1) {
			continue
		}
		for i, mate := range mates {
			v := first + i
			wanted := int(uint32(mate)>>31) & isZero(int32(f.labels[v]))
			alone := isZero(starts[v+1] - starts[v])
			f.labels[v] |= label(wanted & alone)
			found[count] = int32(v)
			count += wanted &^ alone
		}
		free = append(free, found[:count]...)
	}
	return free
}

// searchEach grows a tree from each of some free vertices in turn, which keeps to
// one part of the graph at a time. A tree that outgrows budget is cleared, and its
// root waits for another method. So do the roots that come up while the cleared
// trees add up to more than the given number of passes over the vertices so far.
// It returns those that are waiting, in the memory of roots.
func (f *forest) searchEach(ctx context.Context, roots []int32, budget, passes int) []int32 {
	work, waiting := 0, roots[:0]
	for i, root := range roots {
		if f.mate[root] >= 0 {
			continue
		}
		end := gaveUp
		if work <= passes*(int(root)+len(f.mate)/8) && (i%1024 != 0 || ctx.Err() == nil) {
			if end = f.search(ctx, root, budget); end != exhausted {
				work += len(f.queue)
			}
		}
		if end == gaveUp {
			waiting = append(waiting, root)
		}
	}
	return slices.DeleteFunc(waiting, func(root int32) bool { return f.mate[root] >= 0 })
}

// The ends of a search.
const (
	exhausted = iota // no path will ever cross the tree, so it stays
	augmented
	gaveUp
)

// search grows one tree, in a forest that has only exhausted ones.
func (f *forest) search(ctx context.Context, root int32, budget int) int {
	f.plant(root)
	mate, labels := f.mate, f.labels
	for i := 0; i < len(f.queue); i++ {
		if i == budget || i&(1<<16-1) == 1<<16-1 && ctx.Err() != nil {
			f.listTree()
			f.clearTree()
			return gaveUp
		}
		v := f.queue[i]
		for _, w := range f.graph.neighbors(v) {
			if l := labels[w]; l&outer != 0 {
				f.shrink(v, w)
			} else if l == unseen && mate[w] >= 0 {
				f.attach(v, w)
			} else if l == unseen {
				f.listTree()
				f.rematch(v, w)
				mate[w] = v
				f.clearTree()
				return augmented
			}
		}
	}
	return exhausted
}

// listTree adds the tree's inner vertices to its outer ones in the queue.
func (f *forest) listTree() {
	for _, v := range f.queue[1:] {
		f.queue = append(f.queue, f.mate[v])
	}
}

func (f *forest) clearTree() {
	for _, v := range f.queue {
		f.labels[v] = unseen
	}
}
