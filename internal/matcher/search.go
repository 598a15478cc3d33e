package matcher

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// One tree grows at a time here, breadth first, which keeps to one part of the
// graph. Between searches the forest holds only exhausted trees: a search that
// finds a path or gives up clears its own.

// listFree returns the free vertices that have no tree. One without edges is a
// tree already, and is labelled so.
func (f *forest) listFree() (free []int32, err error) {
	starts, _ := f.graph.Arrays()
	// Gathering a batch without a branch spares a misprediction for each: every
	// vertex is written, and the count moves past only those that are wanted.
	var found [batch + 1]int32
	for first := 0; first < len(f.mate) && err == nil; first += batch {
		mates, count := f.mate[first:min(first+batch, len(f.mate))], 0
		if !slices.Contains(mates, -1) {
			continue
		}
		for i, mate := range mates {
			v := first + i
			wanted := isNegative(mate) & isZero(int32(f.labels[v]))
			alone := isZero(starts[v+1] - starts[v])
			f.labels[v] |= outer * label(wanted&alone)
			found[count] = int32(v)
			count += wanted &^ alone
		}
		free, err = memory.Append(free, found[:count]...)
	}
	return free, err
}

// searchEach searches from each of some free vertices in turn. A root whose tree
// outgrows budget waits for another method. So do the roots that come up while
// the cleared trees add up to more than the given number of passes over the
// vertices so far. It returns those that are waiting, in the memory of roots.
func (f *forest) searchEach(ctx context.Context, roots []int32, budget, passes int) []int32 {
	headStart := len(f.mate) / 8 // lets the first roots be searched too
	work, waiting := 0, roots[:0]
	for i, root := range roots {
		if f.mate[root] >= 0 {
			continue
		}
		end := gaveUp
		if i%1024 == 0 && ctx.Err() != nil {
			break
		}
		if work <= passes*(int(root)+headStart) {
			end = f.search(ctx, root, budget)
			if end != exhausted {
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
		if i == budget || uint(i+1)%checkEvery == 0 && ctx.Err() != nil {
			f.listTree()
			f.clearTree()
			return gaveUp
		}
		v := f.queue[i]
		for _, w := range f.graph.Neighbors(v) {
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
