package matcher

import (
	"context"
	"math"

	"github.com/zermelo/zermelo/internal/memory"
)

// A pusher runs FIFO push-relabel with global relabelling (Goldberg and Tarjan,
// 1988; for matchings, Kaya, Langguth, Manne and Uçar, 2013).
//
// The free vertices of one side are seekers; the vertices of the other are
// seats. A seat's height is at most its distance from a free seat. A seeker takes
// the lowest seat next to it, and whoever sat there becomes a seeker. All paths
// advance together, however long and tangled they are. A seat that is taken never
// falls free again, and a seeker gives up only when every seat next to it is closed.
type pusher struct {
	*forest
	heights []int32 // of seats
	unseen  []Side  // during a relabelling: 1 for a sitter that is yet to be reached

	seekers, vacant []int32
	open            []int32 // the seats that are not closed
}

const closed = math.MaxInt32 // the height of a seat from which no path leads on

// pushIfBipartite makes the matching maximum if what is still to be decided, the
// core without the exhausted trees, has no odd cycle. It returns the free
// vertices that are left.
func (f *forest) pushIfBipartite(ctx context.Context, core []Side, free []int32) (_ []int32, err error) {
	if core == nil {
		core, err = allUndecided(len(f.mate))
	}
	if err != nil {
		return nil, err
	}
	for v, l := range f.labels {
		core[v] *= Side(isZero(int32(l)))
	}
	if twoColour(&f.graph, core, f.queue) >= 0 {
		return free, nil
	}
	if err := f.pushRelabel(ctx, core); err != nil {
		return nil, err
	}
	return f.listFree()
}

// Between two relabellings there is a move for one open seat in this many. From 2
// to 4 made no difference on lattices.
const seatsPerMove = 3

// pushRelabel makes the matching maximum among the vertices that have a side.
func (f *forest) pushRelabel(ctx context.Context, sides []Side) (err error) {
	var free [Column + 1][]int32
	for v, mate := range f.mate {
		if side := sides[v]; mate < 0 && side != outside {
			free[side], err = memory.Append(free[side], int32(v))
			if err != nil {
				return err
			}
		}
	}
	// With the scarcer side seeking, fewer seekers wander before they give up.
	seats := Column
	if len(free[Column]) < len(free[Row]) {
		seats = Row
	}
	// The exhausted trees have no more use for their links, nor the sides for their memory.
	p := pusher{forest: f, seekers: free[seats.other()], vacant: free[seats], open: f.queue[:0], heights: f.links, unseen: sides}
	if len(p.seekers) == 0 {
		return nil
	}
	for v, side := range sides {
		p.heights[v], p.unseen[v] = closed, 0
		if side == seats {
			p.open = append(p.open, int32(v))
		}
	}
	for len(p.seekers) > 0 && len(p.vacant) > 0 && ctx.Err() == nil {
		p.relabel(ctx)
		p.push(ctx, len(p.open)/seatsPerMove+1)
	}
	return ctx.Err()
}

// relabel makes the heights exact, by a breadth-first search from the free seats.
func (p *pusher) relabel(ctx context.Context) {
	mate, heights, unseen := p.mate, p.heights, p.unseen
	p.vacant = p.vacant[:0]
	for _, seat := range p.open {
		if sitter := mate[seat]; sitter >= 0 {
			heights[seat], unseen[sitter] = closed, 1
		} else {
			heights[seat] = 0
			p.vacant = append(p.vacant, seat)
		}
	}
	queue := p.open[:cap(p.open)]
	count := copy(queue, p.vacant)
	for from, height := 0, int32(1); from < count && (height%64 != 1 || ctx.Err() == nil); height++ {
		to := count
		for i, seat := range queue[from:to] {
			if p.scattered && i%batch == 0 {
				warmAhead(&p.graph, queue[from:to], i, unseen)
			}
			// Every neighbour is written, and only one that is new is kept.
			for _, sitter := range p.graph.Neighbors(seat) {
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
				warmAhead(&p.graph, seekers, i, heights)
			}
			// A height above a seat's number, so that one comparison carries both.
			// With option 3 and lowest 5, lower is -2, and the two trade places;
			// with option 7, the shift makes a mask of zeros, and lower is 0.
			lowest, second := int64(closed)<<32, int64(closed)<<32
			for _, seat := range p.graph.Neighbors(seeker) {
				option := int64(heights[seat])<<32 | int64(seat)
				lower := (option - lowest) & ((option - lowest) >> 63)
				lowest, second = lowest+lower, min(second, option-lower)
			}
			if lowest>>32 == closed {
				continue
			}
			seat := int32(lowest)
			sitter := mate[seat]
			mate[seat], mate[seeker] = seeker, seat
			heights[seat] = int32(min(second>>32+1, closed)) // the way on is by the next lowest
			if sitter >= 0 {
				mate[sitter] = -1
				seekers[n] = sitter
				n++
			}
		}
		seekers = seekers[:n]
	}
	p.seekers = seekers
}
