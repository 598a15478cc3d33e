package matching

// How a graph is numbered decides how best to walk it. If neighbours have nearby
// numbers, finishing one place before the next keeps everything in the cache. If
// they are scattered over a large graph, every step misses the cache, and it pays
// to take many steps at once so that the misses overlap.

// scattered reports whether many edges join vertices that are far apart.
func (g *Graph) scattered() bool {
	const far, samples = 1 << 15, 64 // a second-level cache holds that many vertices
	if g.Order() < 4*far {
		return false
	}
	count := 0
	for i := range samples {
		v := int32(g.Order() / samples * i)
		if list := g.neighbors(v); len(list) > 0 && uint32(list[len(list)/2]-v+far) > 2*far {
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
func warm[T ~int32 | ~uint8](g *Graph, vertices []int32, array []T) (sum int32) {
	for _, v := range vertices {
		sum += g.starts[v]
	}
	for _, v := range vertices {
		sum += g.ends[max(g.starts[v+1]-1, 0)] + g.ends[min(int(g.starts[v]), len(g.ends)-1)]
	}
	for _, v := range vertices {
		for _, w := range g.neighbors(v) {
			sum += int32(array[w])
		}
	}
	return sum
}

// warmAhead warms the next batch of a queue when i reaches it. It returns where
// the one after starts.
func warmAhead[T ~int32 | ~uint8](g *Graph, queue []int32, i int, array []T) int {
	end := min(i+batch, len(queue))
	if end-i > 2 {
		warm(g, queue[i:end], array)
	}
	return end
}
