package matcher

import (
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
)

// In a sparse graph, the end of each short list of neighbours is a branch that the
// processor cannot predict, and that stops it from running ahead to the next cache
// miss. So the hot loops first copy the lists of a batch end to end, a fixed block
// at a time, and then run over them all in one loop.

type block = [csr.Block]int32

// gather returns the neighbours of some vertices, in the memory of flat.
func gather(g *csr.Graph, vertices, flat []int32) []int32 {
	starts, ends := g.Arrays()
	warmLists(g, vertices)
	flat, n := flat[:cap(flat)], 0
	for _, v := range vertices {
		from, to := int(starts[v]), int(starts[v+1])
		if n+to-from+csr.Block > len(flat) {
			flat = enlarge(flat, n+to-from+csr.Block)
		}
		first := block(ends[from : from+csr.Block])
		*(*block)(flat[n:]) = first
		if to-from > csr.Block {
			copy(flat[n:], ends[from:to])
		}
		n += to - from
	}
	return flat[:n]
}

// An arc is a vertex above one of its neighbours, in one number.
type arc = uint64

// gatherArcs is gather that also tells whose neighbour each is.
func gatherArcs(g *csr.Graph, vertices []int32, flat []arc) []arc {
	starts, ends := g.Arrays()
	warmLists(g, vertices)
	flat, n := flat[:cap(flat)], 0
	for _, v := range vertices {
		from, to, high := int(starts[v]), int(starts[v+1]), arc(v)<<32
		if n+to-from+csr.Block > len(flat) {
			flat = enlarge(flat, n+to-from+csr.Block)
		}
		in, out := (*block)(ends[from:from+csr.Block]), (*[csr.Block]arc)(flat[n:])
		out[0], out[1], out[2], out[3] = high|arc(uint32(in[0])), high|arc(uint32(in[1])), high|arc(uint32(in[2])), high|arc(uint32(in[3]))
		out[4], out[5] = high|arc(uint32(in[4])), high|arc(uint32(in[5]))
		for i := 6; i < to-from; i++ {
			flat[n+i] = high | arc(uint32(ends[from+i]))
		}
		n += to - from
	}
	return flat[:n]
}

// enlarge returns s with at least that length. A batch's lists are a small part of the graph.
func enlarge[T any](s []T, length int) []T {
	s = slices.Grow(s, max(length, 4*batch)-len(s))
	return s[:cap(s)]
}
