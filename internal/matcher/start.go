package matcher

import (
	"context"
)

// The greedy pass gives up once it has left more than one vertex in this many free.
// Where there are leaves, Karp and Sipser's rule does far better unless the numbering
// follows the structure. A random dense graph stays well below its limit.
const leafyMisses, denseMisses = 256, 10

// matchInOrder matches each vertex to its first free neighbour. Nothing is quicker,
// if it is nearly enough. If not, it takes its pairs back and reports false.
func (f *forest) matchInOrder() bool {
	starts, ends := f.graph.Arrays()
	mate, missed := f.mate, 0
	last, misses := len(mate), 1
	if f.leafy {
		misses = leafyMisses
	} else if f.dense {
		misses = denseMisses
	}
	if f.graph.FirstColumn() > 0 {
		last = f.graph.FirstColumn() // the rows have every edge
	}
next:
	for v := range last {
		if mate[v] >= 0 {
			continue
		}
		neighbors := ends[starts[v]:starts[v+1]]
		for _, w := range neighbors {
			if mate[w] < 0 {
				mate[v], mate[w] = w, int32(v)
				continue next
			}
		}
		missed += min(len(neighbors), 1)
		if (missed-2)*misses > v {
			f.unmatch(v)
			return false
		}
	}
	return true
}

// unmatch frees the vertices below end, and their mates.
func (f *forest) unmatch(end int) {
	for v := range end {
		if mate := f.mate[v]; mate >= 0 {
			f.mate[v], f.mate[mate] = -1, -1
		}
	}
}

// The outer vertices of a search during the sweep. With 256, a triangular board with
// 30% holes leaves a few vertices far apart, and takes four times as long.
const sweepSearch = 8192

// sweep is the greedy pass for a graph with short odd cycles, in which neighbours
// have nearby numbers. A vertex that finds no free neighbour searches at once, while
// the vertices just ahead are still free. So hardly any is left with a long way to go.
func (f *forest) sweep(ctx context.Context) error {
	if err := f.prepare(); err != nil {
		return err
	}
	mate, wasted := f.mate, 0
next:
	for v := range int32(len(mate)) {
		if mate[v] >= 0 {
			continue
		}
		base, list := f.graph.Around(v)
		for _, d := range list {
			if w := base + d; mate[w] < 0 {
				mate[v], mate[w] = w, v
				continue next
			}
		}
		// The searches that give up may cost no more than the sweep itself.
		budget := min(int(v)+shortSearch-wasted, sweepSearch)
		if budget >= shortSearch && f.search(ctx, v, budget) == gaveUp {
			wasted += budget
		}
		if err := f.reportEvery(ctx, int(v)); err != nil {
			return err
		}
	}
	return nil
}

// wander lets each free vertex take a free neighbour or else, in turn, a matched one,
// whose mate goes on in its place. In a graph with many edges to all parts, such
// blind walks soon end, and they need no memory. It returns the vertices that are
// still free, in the memory of free, once they have read budget edges.
func (f *forest) wander(free []int32, budget int) []int32 {
	starts, ends := f.graph.Arrays()
	mate := f.mate
	turn := uint32(0)
	for budget > 0 && len(free) > 1 {
		n := 0
	next:
		for _, v := range free {
			if mate[v] >= 0 {
				continue
			}
			neighbors := ends[starts[v]:starts[v+1]]
			budget -= len(neighbors)
			for _, w := range neighbors {
				if mate[w] < 0 {
					mate[v], mate[w] = w, v
					continue next
				}
			}
			turn += 0x9e3779b9 // steps of the golden ratio fall evenly
			w := neighbors[uint64(turn)*uint64(len(neighbors))>>32]
			free[n] = mate[w]
			mate[free[n]], mate[v], mate[w] = -1, w, v
			n++
		}
		free = free[:n]
	}
	return f.stillFree(free)
}
