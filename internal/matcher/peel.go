package matcher

import (
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// A leaf is a vertex with one free neighbour left. Some maximum matching pairs the
// two, so doing that is always safe. When there is no leaf, an edge is guessed,
// which makes new leaves (Karp and Sipser, 1981). What was undecided at the first
// guess is the core: no augmenting path needs anything outside it.

// A peeler runs Karp and Sipser's rule, a batch of vertices at a time.
type peeler struct {
	*forest
	// Two numbers for each vertex: how many free neighbours it has, or 0 or less once
	// it is matched; and their exclusive or. So a leaf knows its neighbour without
	// reading its list, and so does each vertex along a chain.
	counts []int32

	// The leaves below scanned are on a stack. The others are found as the scan
	// comes to them, which keeps the work near one place.
	leaves  []int32
	height  int
	scanned int32
	guessed int32 // no vertex below this one is undecided

	size   int     // of a batch
	gone   []int32 // matched vertices whose neighbours have not been told
	shares [][]arc
}

func (p *peeler) degree(v int32) int32 { return p.counts[2*int(v)] }

// karpSipser returns the core, or nil if it never had to guess.
func (f *forest) karpSipser(ctx context.Context) (core []Side, err error) {
	counts, err := memory.Make[int32](2 * len(f.mate))
	if err != nil {
		return nil, err
	}
	f.links, f.bridges = counts[:len(f.mate):len(f.mate)], counts[len(f.mate):]
	if err := f.prepare(); err != nil {
		return nil, err
	}
	p := peeler{forest: f, counts: counts, leaves: f.queue[:cap(f.queue)], size: batch}
	if f.scattered {
		p.size = share * sharesAtOnce
	}
	p.gone, p.shares = make([]int32, 2*p.size), make([][]arc, (2*p.size+share-1)/share)
	f.inShares(len(f.mate), p.count)
	for steps := 1; err == nil && (steps%256 != 0 || ctx.Err() == nil); steps++ {
		p.scan()
		switch {
		case p.height > fewLeaves:
			p.tell(p.matchLeaves())
		case p.height > 0:
			p.followChains()
		case !p.findUndecided():
			return core, nil
		default:
			if core == nil {
				core, err = p.markCore()
			}
			p.tell(p.guess())
		}
	}
	return core, err
}

// count sets the numbers of some vertices. The exclusive or of a list is that of
// two running totals, which spares a loop for each.
func (p *peeler) count(first, end int) {
	starts, ends := p.graph.Arrays()
	var totals [8*batch + 1]int32
	for v := first; v < end; {
		from := starts[v]
		list := ends[from:min(starts[end], from+8*batch)]
		var total int32
		for i, w := range list {
			total ^= w
			totals[i+1] = total
		}
		if int(starts[v+1]-from) > len(list) {
			for _, w := range ends[from+8*batch : starts[v+1]] {
				total ^= w
			}
			p.counts[2*v], p.counts[2*v+1] = starts[v+1]-from, total
			v++
			continue
		}
		counts, before := p.counts, int32(0)
		for ; v < end && int(starts[v+1]-from) <= len(list); v++ {
			after := starts[v+1] - from
			counts[2*v], counts[2*v+1] = after-before, totals[after]^totals[before]
			before = after
		}
	}
}

// scan fills the stack up to a batch, with the next leaves in order.
func (p *peeler) scan() {
	leaves, counts, height, v := p.leaves, p.counts, p.height, int(p.scanned)
	for ; 2*v < len(counts) && height < p.size; v++ {
		leaves[height] = int32(v)
		height += isOne(counts[2*v])
	}
	p.scanned, p.height = int32(v), height
}

// matchLeaves matches the newest batch of leaves, and returns their mates.
func (p *peeler) matchLeaves() []int32 {
	mate, counts, gone, n := p.mate, p.counts, p.gone, 0
	end := p.height
	p.height = max(end-p.size, 0)
	// Many have been matched, or have lost their neighbour, since they were stacked.
	leaves, live := p.leaves[p.height:end], 0
	for _, v := range leaves {
		leaves[live] = v
		live += isOne(counts[2*int(v)])
	}
	for chunk := range slices.Chunk(leaves[:live], 4*batch) {
		mates := gone[n : n+len(chunk)]
		for i, v := range chunk {
			mates[i] = counts[2*int(v)+1]
		}
		if p.scattered {
			warmCounts(counts, mates)
		}
		for i, v := range chunk {
			w := mates[i]
			if min(counts[2*int(v)], counts[2*int(w)]) <= 0 {
				continue
			}
			mate[v], mate[w] = w, v
			counts[2*int(v)], counts[2*int(w)] = 0, 0
			gone[n] = w
			n++
		}
	}
	return gone[:n]
}

// With this few leaves, a batch costs more than it gains.
const fewLeaves = 4

// followChains matches the leaves one by one, in turn, while there are few.
func (p *peeler) followChains() {
	mate, counts, leaves := p.mate, p.counts, p.leaves
	for steps := 0; p.height > 0 && p.height <= fewLeaves && steps < 1024; steps++ {
		round, count, height := [fewLeaves]int32(leaves), p.height, 0
		lower := func(v, gone int32) {
			counts[2*int(v)]--
			counts[2*int(v)+1] ^= gone
			leaves[height] = v
			height += isOne(counts[2*int(v)]) & isNegative(v-p.scanned)
		}
		for _, v := range round[:count] {
			if counts[2*int(v)] != 1 {
				continue
			}
			w := counts[2*int(v)+1]
			degree, others := counts[2*int(w)], counts[2*int(w)+1]^v
			mate[v], mate[w] = w, v
			counts[2*int(v)], counts[2*int(w)] = 0, 0
			if degree == 2 {
				lower(others, w)
				continue
			}
			for _, x := range p.graph.Neighbors(w) {
				lower(x, w)
			}
		}
		p.height = height
	}
}

// findUndecided moves on to the first undecided vertex, and reports whether there is one.
func (p *peeler) findUndecided() bool {
	for int(p.guessed) < len(p.mate) && p.degree(p.guessed) <= 0 {
		p.guessed++
	}
	return int(p.guessed) < len(p.mate)
}

func (p *peeler) markCore() ([]Side, error) {
	core, err := memory.Make[Side](len(p.mate))
	for v := range core {
		core[v] = undecided * Side(isNegative(-p.counts[2*v]))
	}
	return core, err
}

const verticesPerGuess = 4096

// guess matches the first undecided vertices, each to its neighbour with the fewest
// other choices, and returns them with their mates.
func (p *peeler) guess() []int32 {
	want := 1
	if p.spread && p.degree(p.guessed) > 2 {
		want = min(len(p.mate)/verticesPerGuess+1, batch) // far apart, they hardly affect each other
	}
	g, mate, counts := &p.graph, p.mate, p.counts
	chosen, gone := p.leaves[:0], p.gone[:0]
	for v := p.guessed; int(v) < len(mate) && len(chosen) < want; v++ {
		if p.degree(v) > 0 {
			chosen = append(chosen, v)
		}
		p.guessed = v
	}
	if p.scattered {
		warmCounts(counts, gather(g, chosen, p.gone))
	}
	for _, v := range chosen {
		if p.degree(v) <= 0 {
			continue
		}
		// The degree less one stands above the vertex's number, so one minimum
		// finds both. For a matched neighbour that is negative, and wraps past none.
		const none = math.MaxInt64
		least := uint64(none)
		for _, w := range g.Neighbors(v) {
			least = min(least, uint64(uint32(counts[2*int(w)]-1))<<32|uint64(w))
		}
		if least == none {
			continue
		}
		w := int32(least)
		mate[v], mate[w] = w, v
		counts[2*int(v)], counts[2*int(w)] = 0, 0
		gone = append(gone, v, w)
	}
	return gone
}

// tell lowers the degrees around some matched vertices, and stacks the new leaves.
func (p *peeler) tell(gone []int32) {
	count := (len(gone) + share - 1) / share
	if count <= 1 {
		p.shares[0] = gatherArcs(&p.graph, gone, p.shares[0])
		p.lowerAll(p.shares[0])
		return
	}
	p.crew.Each(count, func(_, i int) {
		p.shares[i] = gatherArcs(&p.graph, gone[i*share:min((i+1)*share, len(gone))], p.shares[i])
	})
	for _, arcs := range p.shares[:count] {
		p.lowerAll(arcs)
	}
}

func (p *peeler) lowerAll(arcs []arc) {
	counts, leaves, height, scanned := p.counts, p.leaves, p.height, p.scanned
	if p.scattered {
		warmCounts(counts, arcs)
	}
	for _, a := range arcs {
		v := int32(a)
		pair := (*[2]int32)(counts[2*int(v):])
		pair[0]--
		pair[1] ^= int32(a >> 32)
		leaves[height] = v
		height += isOne(pair[0]) & isNegative(v-scanned)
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
