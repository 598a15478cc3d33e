package matcher

import "github.com/zermelo/zermelo/internal/csr"

const (
	// batch is how many vertices are taken at once, so that their cache misses overlap.
	batch = 128
	// In a scattered graph, the workers take this many shares of this many vertices.
	share, sharesAtOnce = 512, 16
)

// inShares calls work on ranges that make up [0, count), on every core if there are many.
func (f *forest) inShares(count int, work func(first, end int)) {
	if count < 2*share {
		work(0, count)
		return
	}
	size := max(share, count/(4*sharesAtOnce))
	f.crew.Each((count+size-1)/size, func(_, i int) { work(i*size, min((i+1)*size, count)) })
}

// warmLists loads the lists of some vertices, if the graph is too large for the cache.
func warmLists(g *csr.Graph, vertices []int32) {
	if g.Order() >= csr.Cached {
		g.Matrix().Warm(vertices)
	}
}

// warmCounts loads a peeler's numbers for some vertices, or for the low halves of some arcs.
// As in [csr.Matrix.Warm], the result exists only to keep the loads.
//
//go:noinline
func warmCounts[T int32 | arc](counts []int32, vertices []T) (sum int32) {
	for _, v := range vertices {
		sum += counts[2*int(uint32(v))]
	}
	return sum
}

// warm loads the edges of some vertices, and their neighbours' entries in an
// array.
//
//go:noinline
func warm[T ~int32 | ~uint8](g *csr.Graph, vertices []int32, array []T) (sum int32) {
	warmLists(g, vertices)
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
