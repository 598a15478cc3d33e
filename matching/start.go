package matching

import (
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// start sets a first matching. It returns the core, outside which the matching
// is known to be part of a maximum one, and how many vertices in it are free.
// The core marks its vertices with 1, and is nil if it is the whole graph.
func (f *forest) start(ctx context.Context) (core []uint8, free int) {
	for v := range f.mate {
		f.mate[v] = -1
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
		if free += min(len(neighbors), 1); free > 1 {
			return v, free
		}
	}
	return len(mate), free
}

// karpSipser matches each vertex that has one free neighbour left, which is
// always safe. When there is none it guesses an edge, and goes on (Karp and
// Sipser, 1981). The core is what was undecided at the first guess.
func (f *forest) karpSipser(ctx context.Context) (core []uint8, free int) {
	mate, n := f.mate, len(f.mate)
	degree := memory.Make[int32](n) // free neighbours; 0 or less once matched
	leaves, count := memory.Make[int32](n+1), 0
	for v := range degree {
		degree[v] = f.graph.starts[v+1] - f.graph.starts[v]
		leaves[count] = int32(v)
		count += isOne(degree[v])
	}
	leave := func(v int32) {
		for _, w := range f.graph.neighbors(v) {
			degree[w]--
			leaves[count] = w
			count += isOne(degree[w])
		}
	}
	for next, steps := int32(0), 1; steps%1024 != 0 || ctx.Err() == nil; steps++ {
		for i := 0; i < count; i++ {
			v := leaves[i]
			if degree[v] != 1 {
				continue
			}
			for _, w := range f.graph.neighbors(v) {
				if degree[w] > 0 {
					mate[v], mate[w], degree[v], degree[w] = w, v, 0, 0
					leave(w)
					break
				}
			}
		}
		count = 0
		for int(next) < n && degree[next] <= 0 {
			next++
		}
		if int(next) == n {
			break
		}
		if core == nil {
			core = memory.Make[uint8](n)
			for v, d := range degree {
				core[v] = uint8(uint32(-d) >> 31)
			}
		}
		// The neighbour with the fewest other choices is the best guess.
		w, least := int32(0), ^uint32(0)
		for _, x := range f.graph.neighbors(next) {
			if d := uint32(degree[x] - 1); d < least {
				w, least = x, d
			}
		}
		mate[next], mate[w], degree[next], degree[w] = w, next, 0, 0
		leave(next)
		leave(w)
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
