package matching

import (
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// start sets a first matching. It returns the core, outside which the matching
// is known to be part of a maximum one, and how many vertices in it are free.
// The core marks its vertices with 1, and is nil if it is the whole graph.
func (f *forest) start(ctx context.Context) (core []uint8, free int) {
	for n := copy(f.mate, []int32{-1}); n < len(f.mate); {
		n += copy(f.mate[n:], f.mate[:min(n, 4096)])
	}
	done, free := f.matchInOrder()
	if done == len(f.mate) {
		return nil, free
	}
	for v, mate := range f.mate[:done] {
		if f.mate[v] = -1; mate >= 0 {
			f.mate[mate] = -1
		}
	}
	return f.karpSipser(ctx)
}

// matchInOrder matches each vertex to its first free neighbour. Where the
// numbering follows the structure, that is nearly perfect and nothing is
// quicker. Elsewhere it soon leaves vertices free, and gives up. It returns the
// number of vertices that it did, and how many of them are free.
func (f *forest) matchInOrder() (done, free int) {
	mate := f.mate
next:
	for v := range mate {
		if mate[v] >= 0 {
			continue
		}
		neighbors := f.graph.neighbors(int32(v))
		for _, w := range neighbors {
			if mate[w] < 0 {
				mate[v], mate[w] = w, int32(v)
				continue next
			}
		}
		if free += min(len(neighbors), 1); free > 1+v/256 {
			return v, free
		}
	}
	return len(mate), free
}

// karpSipser matches each vertex that has one free neighbour left, which is
// always safe. When there is none it guesses an edge, and goes on (Karp and
// Sipser, 1981). The core is what was undecided at the first guess.
func (f *forest) karpSipser(ctx context.Context) (core []uint8, free int) {
	g, mate, n := f.graph, f.mate, len(f.mate)
	f.queue = f.prepare()
	degree := f.links // free neighbours, or more until the batch ends; 0 or less once matched
	for v := range degree {
		degree[v] = g.starts[v+1] - g.starts[v]
	}
	// Leaves are taken a batch at a time: the newest first, and then the next in order.
	leaves, count, scanned, guessed := f.queue[:n+1], 0, 0, 0
	var taken [2 * batch]int32
	guesses := 1
	if f.scattered {
		guesses = batch / 4 // far apart, they hardly affect each other
	}
	for steps := 1; steps%1024 != 0 || ctx.Err() == nil; steps++ {
		for ; scanned < n && count < batch; scanned++ {
			leaves[count] = int32(scanned)
			count += isOne(degree[scanned])
		}
		from := max(count-batch, 0)
		chosen, guessing := leaves[from:count], count == 0
		if count = from; guessing {
			for ; guessed < n && len(chosen) < guesses; guessed++ {
				if degree[guessed] > 0 {
					chosen = append(chosen, int32(guessed))
				}
			}
			if len(chosen) == 0 {
				break
			}
			if core == nil {
				core = memory.Make[uint8](n)
				for v, d := range degree {
					core[v] = uint8(uint32(-d) >> 31)
				}
			}
		}

		if f.scattered {
			warmAhead(g, chosen, 0, degree)
		}
		gone := taken[:0]
		for _, v := range chosen {
			if degree[v] <= 0 {
				continue
			}
			// The neighbour with the fewest other choices is the best guess.
			least := uint64(1<<63 - 1)
			for _, w := range g.neighbors(v) {
				least = min(least, uint64(uint32(degree[w]-1))<<32|uint64(w))
			}
			if degree[v] = 0; least < 1<<63-1 {
				w := int32(least)
				mate[v], mate[w], degree[w] = w, v, 0
				if gone = append(gone, w); guessing {
					gone = append(gone, v)
				}
			}
		}

		if f.scattered {
			warmAhead(g, gone, 0, degree)
		}
		for _, v := range gone {
			for _, w := range g.neighbors(v) {
				degree[w]--
				leaves[count] = w
				count += isOne(degree[w]) & int(uint32(w-int32(scanned))>>31)
			}
		}
	}
	for v, in := range core {
		free += int(in) & int(uint32(mate[v])>>31)
	}
	return core, free
}

// isOne compiles to no branch, which would often be mispredicted.
func isOne(degree int32) int {
	if degree == 1 {
		return 1
	}
	return 0
}

func isZero(n int32) int { return isOne(n + 1) }
