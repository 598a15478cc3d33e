package matcher

import "github.com/zermelo/zermelo/internal/csr"

// How a graph is numbered decides how best to walk it. If neighbours have nearby
// numbers, finishing one place before the next keeps everything in the cache. If
// they are scattered over a large graph, every step misses the cache, and it pays
// to take many steps at once so that the misses overlap.

// isScattered reports whether many edges join vertices that are far apart.
func isScattered(g *csr.Graph) bool {
	const far, samples = 1 << 15, 64 // a second-level cache holds that many vertices
	if g.Order() < 4*far {
		return false
	}
	count := 0
	for i := range samples {
		v := int32(g.Order() / samples * i)
		list := g.Neighbors(v)
		if len(list) == 0 {
			continue
		}
		if w := list[len(list)/2]; max(v-w, w-v) > far {
			count++
		}
	}
	return count > samples/4
}

// batch is how many vertices are warmed at once.
const batch = 128

// warm loads the edges of some vertices, and their neighbours' entries in an
// array. No load here waits for a branch on another. Go has no prefetch, so the
// result exists only to keep the loads.
//
//go:noinline
func warm[T ~int32 | ~uint8](g *csr.Graph, vertices []int32, array []T) (sum int32) {
	starts, ends := g.Arrays()
	for _, v := range vertices {
		sum += starts[v]
	}
	for _, v := range vertices {
		// A list may straddle two cache lines.
		sum += ends[max(starts[v+1]-1, 0)] + ends[min(int(starts[v]), len(ends)-1)]
	}
	for _, v := range vertices {
		for _, w := range g.Neighbors(v) {
			sum += int32(array[w])
		}
	}
	return sum
}

// warmAhead warms the next batch of a queue when i reaches it. It returns where
// the one after starts.
func warmAhead[T ~int32 | ~uint8](g *csr.Graph, queue []int32, i int, array []T) int {
	end := min(i+batch, len(queue))
	if end-i > 2 {
		warm(g, queue[i:end], array)
	}
	return end
}
