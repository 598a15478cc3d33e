package matcher

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// One tree grows at a time here, breadth first, which keeps to one part of the
// graph. Between searches the forest holds only exhausted trees: a search that
// finds a path or gives up clears its own.

// listFree returns the free vertices that have no tree. One without edges is a
// tree already, and is labelled so.
func (f *forest) listFree() (free []int32, err error) {
	starts, _ := f.graph.Arrays()
	listed := !f.graph.IsLattice()
	// Gathering a batch without a branch spares a misprediction for each: every
	// vertex is written, and the count moves past only those that are wanted.
	var found [batch + 1]int32
	for first := 0; first < len(f.mate) && err == nil; first += batch {
		mates, count := f.mate[first:min(first+batch, len(f.mate))], 0
		if !anyNegative(mates) {
			continue
		}
		for i, mate := range mates {
			v := first + i
			wanted := isNegative(mate) & isZero(int32(f.labels[v]))
			alone := 0
			if listed {
				alone = isZero(starts[v+1] - starts[v])
			}
			f.labels[v] |= outer * label(wanted&alone)
			found[count] = int32(v)
			count += wanted &^ alone
		}
		free, err = memory.Append(free, found[:count]...)
	}
	return free, err
}

func anyNegative(numbers []int32) bool {
	var all int32
	for ; len(numbers) >= 8; numbers = numbers[8:] {
		all |= numbers[0] | numbers[1] | numbers[2] | numbers[3] | numbers[4] | numbers[5] | numbers[6] | numbers[7]
	}
	return all < 0 || slices.Contains(numbers, -1)
}

// stillFree drops the vertices that have been matched.
func (f *forest) stillFree(free []int32) []int32 {
	n := 0
	for _, v := range free {
		free[n] = v
		n += isNegative(f.mate[v])
	}
	return free[:n]
}

// searchEach searches from each of some free vertices in turn. A root whose tree
// outgrows budget waits for another method. So do the roots that come up while
// the cleared trees add up to more than the given number of passes over the
// vertices so far. It returns those that are waiting, in the memory of roots.
func (f *forest) searchEach(ctx context.Context, roots []int32, budget, passes int) []int32 {
	headStart := len(f.mate) / 8 // lets the first roots be searched too
	work, waiting, left := 0, roots[:0], len(roots)
	for i, root := range roots {
		if f.mate[root] >= 0 {
			continue
		}
		end := gaveUp
		if (i%1024 == 0 || budget > shortSearch) && progress.Report(ctx, int64(i), int64(len(roots))) != nil {
			break
		}
		if left > 1 && work <= passes*(int(root)+headStart) {
			end = f.search(ctx, root, budget)
			if end != exhausted {
				work += len(f.queue)
			}
			left -= end
		}
		if end == gaveUp {
			waiting = append(waiting, root)
		}
	}
	return f.stillFree(waiting)
}

// The ends of a search, by the number of free vertices that each settles.
const (
	gaveUp    = iota
	exhausted // no path will ever cross the tree, so it stays
	augmented
)

// search grows one tree, in a forest that has only exhausted ones.
func (f *forest) search(ctx context.Context, root int32, budget int) int {
	f.plant(root)
	end, _ := f.grow(ctx, 0, budget)
	if end == gaveUp {
		f.listTree()
		f.clearTree()
	}
	return end
}

// grow looks at the edges of the queue's vertices, from index i up to a limit. It
// returns where it stopped.
func (f *forest) grow(ctx context.Context, i, limit int) (end, next int) {
	mate, labels := f.mate, f.labels
	for warmed := i + batch; i < len(f.queue); i++ {
		if i == limit || uint(i+1)%checkEvery == 0 && ctx.Err() != nil {
			return gaveUp, i
		}
		if i == warmed && f.scattered {
			warmed = f.warmPhase(i)
		}
		v := f.queue[i]
		base, list := f.graph.Around(v)
		for _, d := range list {
			w := base + d
			if l := labels[w]; l&outer != 0 {
				f.shrink(v, w)
			} else if l == unseen && mate[w] >= 0 {
				f.attach(v, w)
			} else if l == unseen {
				f.listTree()
				f.rematch(v, w)
				mate[w] = v
				f.clearTree()
				return augmented, i
			}
		}
	}
	return exhausted, i
}

// reportEvery reports the progress of a pass over the vertices, now and then.
func (f *forest) reportEvery(ctx context.Context, v int) error {
	if v-f.reported < checkEvery {
		return nil
	}
	f.reported = v
	return progress.Report(ctx, int64(v), int64(len(f.mate)))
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
