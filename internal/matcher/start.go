package matcher

import (
	"context"
	"math"

	"github.com/zermelo/zermelo/internal/memory"
)

// A leaf is a vertex with one free neighbour left. Some maximum matching pairs the
// two, so doing that is always safe. When there is no leaf, an edge is guessed,
// which makes new leaves (Karp and Sipser, 1981). What was undecided at the first
// guess is the core: no augmenting path needs anything outside it.

// start sets a first matching. It returns the core, which is nil if it is the
// whole graph, and how many vertices in it are free.
func (f *forest) start(ctx context.Context) (core []Side, free int, err error) {
	done, free := f.matchInOrder()
	if done == len(f.mate) {
		return nil, free, nil
	}
	for v, mate := range f.mate[:done] {
		if mate >= 0 {
			f.mate[v], f.mate[mate] = -1, -1
		}
	}
	return f.karpSipser(ctx)
}

// The greedy pass gives up once it has left more than one vertex in this many free.
const greedyMisses = 256

// matchInOrder matches each vertex to its first free neighbour. Where the
// numbering follows the structure, that is nearly perfect and nothing is
// quicker. Elsewhere it soon gives up. It returns the number of vertices that it
// did, and how many of them are free.
func (f *forest) matchInOrder() (done, free int) {
	mate, g := f.mate, &f.graph
next:
	for v := range mate {
		if mate[v] >= 0 {
			continue
		}
		neighbors := g.Neighbors(int32(v))
		for _, w := range neighbors {
			if mate[w] < 0 {
				mate[v], mate[w] = w, int32(v)
				continue next
			}
		}
		free += min(len(neighbors), 1)
		if free > 1+v/greedyMisses {
			return v, free
		}
	}
	return len(mate), free
}

// A peeler runs Karp and Sipser's rule, a batch of vertices at a time.
type peeler struct {
	*forest
	degree []int32 // free neighbours, or more until the batch ends; 0 or less once matched

	// The leaves below scanned are on a stack. The others are found as the scan
	// comes to them, which keeps the work near one place.
	leaves  []int32
	height  int
	scanned int32
	guessed int32 // no vertex below this one is undecided
}

func (f *forest) karpSipser(ctx context.Context) (core []Side, free int, err error) {
	if err := f.prepare(); err != nil {
		return nil, 0, err
	}
	p := peeler{forest: f, degree: f.links, leaves: f.queue[:len(f.mate)+1]}
	starts, _ := f.graph.Arrays()
	for v := range p.degree {
		p.degree[v] = starts[v+1] - starts[v]
	}
	var taken [2 * batch]int32
	for steps := 1; err == nil && (steps%1024 != 0 || ctx.Err() == nil); steps++ {
		chosen := p.nextLeaves()
		guessing := len(chosen) == 0
		if guessing {
			chosen = p.nextGuesses()
		}
		if len(chosen) == 0 {
			break
		}
		if guessing && core == nil {
			core, err = p.markCore()
		}
		p.lowerDegrees(p.matchAll(chosen, guessing, taken[:0]))
	}
	for v, side := range core {
		free += int(side) & isNegative(f.mate[v])
	}
	return core, free, err
}

// nextLeaves pops a batch of leaves: the newest first, and then the next in order.
func (p *peeler) nextLeaves() []int32 {
	leaves, degree, height, v := p.leaves, p.degree, p.height, p.scanned
	for ; int(v) < len(degree) && height < batch; v++ {
		leaves[height] = v
		height += isOne(degree[v])
	}
	p.scanned, p.height = v, max(height-batch, 0)
	return leaves[p.height:height]
}

// nextGuesses returns the first undecided vertices, in the memory of the empty stack.
func (p *peeler) nextGuesses() []int32 {
	want := 1
	if p.scattered {
		want = batch / 4 // far apart, they hardly affect each other
	}
	chosen, degree, v := p.leaves[:0], p.degree, p.guessed
	for ; int(v) < len(degree) && len(chosen) < want; v++ {
		if degree[v] > 0 {
			chosen = append(chosen, v)
		}
	}
	p.guessed = v
	return chosen
}

func (p *peeler) markCore() ([]Side, error) {
	core, err := memory.Make[Side](len(p.degree))
	for v := range core {
		core[v] = undecided * Side(isNegative(-p.degree[v]))
	}
	return core, err
}

// matchAll matches each chosen vertex to its neighbour with the fewest other
// choices. It appends to gone the matched vertices that may have free neighbours.
func (p *peeler) matchAll(chosen []int32, guessing bool, gone []int32) []int32 {
	g, mate, degree := &p.graph, p.mate, p.degree
	if p.scattered {
		warmAhead(g, chosen, 0, degree)
	}
	for _, v := range chosen {
		if degree[v] <= 0 {
			continue
		}
		// The degree less one stands above the vertex's number, so one minimum
		// finds both. For a matched neighbour that is negative, and wraps past none.
		const none = math.MaxInt64
		least := uint64(none)
		for _, w := range g.Neighbors(v) {
			least = min(least, uint64(uint32(degree[w]-1))<<32|uint64(w))
		}
		degree[v] = 0
		if least == none {
			continue
		}
		w := int32(least)
		mate[v], mate[w] = w, v
		degree[w] = 0
		gone = append(gone, w)
		if guessing {
			gone = append(gone, v)
		}
	}
	return gone
}

// lowerDegrees tells the neighbours of matched vertices, and stacks the new leaves.
func (p *peeler) lowerDegrees(gone []int32) {
	g, degree, leaves, height, scanned := &p.graph, p.degree, p.leaves, p.height, p.scanned
	if p.scattered {
		warmAhead(g, gone, 0, degree)
	}
	for _, v := range gone {
		for _, w := range g.Neighbors(v) {
			degree[w]--
			leaves[height] = w
			height += isOne(degree[w]) & isNegative(w-scanned)
		}
	}
	p.height = height
}

// These return 1 or 0, and compile to no branch, which would often be mispredicted.

func isOne(n int32) int {
	if n == 1 {
		return 1
	}
	return 0
}

func isZero(n int32) int     { return isOne(n + 1) }
func isNegative(n int32) int { return int(uint32(n) >> 31) }
