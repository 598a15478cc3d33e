package matching

import (
	"context"
	"math"
	"slices"
)

// The sides of a bipartite graph.
const (
	outside uint8 = iota
	undecided
	rowSide
	colSide
)

// twoColour returns the sides of what is still to be decided: the core, without
// the exhausted trees. It returns nil if that has an odd cycle.
func (f *forest) twoColour(core []uint8) []uint8 {
	if core == nil {
		core = slices.Repeat([]uint8{undecided}, len(f.mate))
	}
	for v, l := range f.labels {
		core[v] &= uint8(isZero(int32(l)))
	}
	return f.graph.twoColour(core, f.prepare())
}

// twoColour gives each undecided vertex a side, and returns nil at an odd cycle.
// The least vertex of each component is a row, unless the graph was made from a
// matrix.
func (g *Graph) twoColour(sides []uint8, queue []int32) []uint8 {
	if g.rows >= 0 {
		for v := range sides {
			if sides[v] *= rowSide; v >= g.rows {
				sides[v] += sides[v] >> 1
			}
		}
		return sides
	}
	scattered := g.scattered()
	for first := range sides {
		if sides[first] != undecided {
			continue
		}
		sides[first], queue = rowSide, append(queue[:0], int32(first))
		for i, warmed := 0, 0; i < len(queue); i++ {
			if i == warmed && scattered {
				warmed = warmAhead(g, queue, i, sides)
			}
			side := sides[queue[i]]
			for _, w := range g.neighbors(queue[i]) {
				if sides[w] == undecided {
					sides[w], queue = side^1, append(queue, w)
				} else if sides[w] == side {
					return nil
				}
			}
		}
	}
	return sides
}

// A pusher runs FIFO push-relabel with global relabelling (Goldberg and Tarjan,
// 1988; for matchings, Kaya, Langguth, Manne and Uçar, 2013).
//
// The free vertices of one side are seekers; the vertices of the other are
// seats. A seat's height is at most its distance from a free seat. A seeker takes
// the lowest seat next to it, and whoever sat there becomes a seeker. All paths
// advance together, however long and tangled they are.
type pusher struct {
	*forest
	heights []int32 // of seats
	unseen  []uint8 // during a relabelling: 1 for a sitter that is yet to be reached

	seekers, vacant []int32
	open            []int32 // the seats that are not closed
}

const closed = math.MaxInt32 // the height of a seat from which no path leads on

// pushRelabel makes the matching maximum among the vertices that have a side.
func (f *forest) pushRelabel(ctx context.Context, sides []uint8) {
	var free [2][]int32
	for v, mate := range f.mate {
		if mate < 0 && sides[v] != outside {
			free[sides[v]&1] = append(free[sides[v]&1], int32(v))
		}
	}
	// With the scarcer side seeking, fewer seekers wander before they give up.
	seats := colSide
	if len(free[1]) < len(free[0]) {
		seats = rowSide
	}
	p := pusher{forest: f, seekers: free[^seats&1], vacant: free[seats&1], unseen: sides}
	if len(p.seekers) == 0 {
		return
	}
	// The exhausted trees have no more use for their links.
	p.open = f.prepare()
	p.heights = f.links
	for v, side := range sides {
		if p.heights[v], p.unseen[v] = closed, 0; side == seats {
			p.open = append(p.open, int32(v))
		}
	}
	for len(p.seekers) > 0 && len(p.vacant) > 0 && ctx.Err() == nil {
		p.relabel(ctx)
		// From a quarter to a half of the seats made no difference on lattices.
		p.push(ctx, len(p.open)/3+1)
	}
}

// relabel makes the heights exact, by a breadth-first search from the free seats.
func (p *pusher) relabel(ctx context.Context) {
	mate, heights, unseen := p.mate, p.heights, p.unseen
	p.vacant = p.vacant[:0]
	for _, seat := range p.open {
		if sitter := mate[seat]; sitter >= 0 {
			heights[seat], unseen[sitter] = closed, 1
		} else {
			heights[seat], p.vacant = 0, append(p.vacant, seat)
		}
	}
	queue := p.open[:cap(p.open)]
	count := copy(queue, p.vacant)
	for from, height := 0, int32(1); from < count && (height%64 != 1 || ctx.Err() == nil); height++ {
		to := count
		for i, seat := range queue[from:to] {
			if p.scattered && i%batch == 0 {
				warmAhead(p.graph, queue[from:to], i, unseen)
			}
			for _, sitter := range p.graph.neighbors(seat) {
				queue[count] = sitter
				count += int(unseen[sitter])
				unseen[sitter] = 0
			}
		}
		for i := to; i < count; i++ {
			queue[i] = mate[queue[i]]
			heights[queue[i]] = height
		}
		from = to
	}
	p.open = queue[:count]
}

// push moves the seekers, round by round, until about budget moves are made.
func (p *pusher) push(ctx context.Context, budget int) {
	mate, heights, seekers := p.mate, p.heights, p.seekers
	for ; budget > 0 && len(seekers) > 0 && (len(seekers) < 64 || ctx.Err() == nil); budget -= len(seekers) {
		n := 0
		for i, seeker := range seekers {
			if p.scattered && i%batch == 0 {
				warmAhead(p.graph, seekers, i, heights)
			}
			// A height above a seat's number, so that one comparison carries both.
			lowest, second := int64(closed)<<32, int64(closed)<<32
			for _, seat := range p.graph.neighbors(seeker) {
				option := int64(heights[seat])<<32 | int64(seat)
				lower := (option - lowest) & ((option - lowest) >> 63)
				lowest, second = lowest+lower, min(second, option-lower)
			}
			if lowest>>32 == closed {
				continue
			}
			seat := int32(lowest)
			sitter := mate[seat]
			mate[seat], mate[seeker], heights[seat] = seeker, seat, int32(min(second>>32+1, closed))
			if sitter >= 0 {
				mate[sitter], seekers[n] = -1, sitter
				n++
			}
		}
		seekers = seekers[:n]
	}
	p.seekers = seekers
}
