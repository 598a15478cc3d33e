package matcher

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// A pusher runs FIFO push-relabel with global relabelling (Goldberg and Tarjan,
// 1988; for matchings, Kaya, Langguth, Manne and Uçar, 2013).
//
// The free vertices of one side are seekers; the vertices of the other are
// seats. A seat's height is at most its distance from a free seat. A seeker takes
// the lowest seat next to it, and whoever sat there becomes a seeker. All paths
// advance together, however long and tangled they are. A seat that is taken never
// falls free again, and a seeker gives up only when every seat next to it is closed.
//
// An edge within one side is never followed, so a few odd ones do no harm.
type pusher struct {
	*forest
	walk    flood
	heights []int32 // of seats

	seekers []seeker
	choices []choice
	vacant  []int32
	open    []int32 // the seats that are not closed
}

// A seeker knows how low a seat it should find, if the heights are still exact.
type seeker struct{ vertex, expected int32 }

// A choice is a seeker's lowest seat, and the heights of that and of the next lowest.
type choice struct{ seat, lowest, second int32 }

const closed = math.MaxInt32 - 1 // the height of a seat from which no path leads on

// Between two relabellings, seekers may be misled once for this many open seats.
// From 10 to 20 made no difference on lattices and on cycles with chords.
const seatsPerMistake = 12

// pushRelabel makes the matching maximum among the vertices that have a side. It
// takes over the memory of sides.
func (f *forest) pushRelabel(ctx context.Context, sides []Side, free []int32) error {
	var count [Column + 1]int
	for _, v := range free {
		count[sides[v]]++
	}
	// With the scarcer side seeking, fewer seekers wander before they give up.
	seats := Column
	if count[Column] < count[Row] {
		seats = Row
	}
	if count[seats.other()] == 0 {
		return nil
	}
	seekers, seekersErr := memory.Sparse[seeker](count[seats.other()])
	vacant, vacantErr := memory.Sparse[int32](count[seats])
	if err := cmp.Or(seekersErr, vacantErr); err != nil {
		return err
	}
	p := pusher{forest: f, heights: f.links, seekers: seekers[:0], vacant: vacant[:0]}
	p.walk = flood{graph: &f.graph, marks: sides, crew: f.crew}
	for _, v := range free {
		switch sides[v] {
		case seats:
			p.vacant = append(p.vacant, v)
		case seats.other():
			p.seekers = append(p.seekers, seeker{vertex: v})
		}
	}
	p.openSeats(sides, seats)
	// Where free seats are all around, the seekers need no heights to find them. That
	// goes on while two moves settle two seekers in five.
	for before := 2 * len(p.seekers); len(p.seekers) > fewRoots && 5*len(p.seekers) < 3*before && ctx.Err() == nil; {
		before = len(p.seekers)
		for range 2 {
			p.moveAll()
		}
	}
	for first := len(p.seekers); len(p.seekers) > 0; {
		p.relabel(ctx)
		p.push(ctx, len(p.open)/seatsPerMistake+1)
		if err := progress.ReportShrinking(ctx, len(p.seekers), first); err != nil {
			return err
		}
	}
	return nil
}

// openSeats lists the seats, at heights 0 and 1, and turns the sides into the flood's marks.
func (p *pusher) openSeats(sides []Side, seats Side) {
	open, n, heights, mate := p.queue[:cap(p.queue)], 0, p.heights[:len(sides)], p.mate[:len(sides)]
	for v, side := range sides {
		isSeat := isZero(int32(side ^ seats))
		open[n] = int32(v)
		n += isSeat
		heights[v] = closed + int32(isSeat)*(1-int32(isNegative(mate[v]))-closed)
		sides[v] = inner
	}
	p.open = open[:n]
}

// relabel makes the heights exact, by a breadth-first search from the free seats.
func (p *pusher) relabel(ctx context.Context) {
	mate, heights, marks := p.mate, p.heights, p.walk.marks
	p.vacant = slices.DeleteFunc(p.vacant, func(seat int32) bool { return mate[seat] >= 0 })
	for _, seat := range p.open {
		heights[seat] = closed
		if sitter := mate[seat]; sitter >= 0 {
			marks[sitter] = unseen
		}
	}
	for _, seat := range p.vacant {
		heights[seat] = 0
	}
	queue := append(p.open[:0], p.vacant...)
	for from, height := 0, int32(1); from < len(queue) && (height%256 != 1 || ctx.Err() == nil); height++ {
		to := len(queue)
		queue = p.walk.reach(queue[from:], queue)
		p.inShares(len(queue)-to, func(first, end int) { seatAll(queue[to+first:to+end], mate, heights, height) })
		from = to
	}
	p.open = queue
	for i := range p.seekers {
		p.seekers[i].expected = closed
	}
}

// seatAll replaces some sitters by their seats, and gives those a height.
func seatAll(level, mate, heights []int32, height int32) {
	for i, sitter := range level {
		seat := mate[sitter]
		level[i], heights[seat] = seat, height
	}
}

// push moves the seekers until they have been misled budget times. A move that
// goes as the heights foretold is free: however long the paths, it would have to be made.
func (p *pusher) push(ctx context.Context, budget int) {
	for round := 0; budget > 0 && len(p.seekers) > 0 && (round%256 != 0 && len(p.seekers) < batch || ctx.Err() == nil); round++ {
		budget -= p.moveAll()
	}
}

// moveAll moves each seeker once, and returns how many found no seat as low as they expected.
func (p *pusher) moveAll() (misled int) {
	size := batch
	if p.scattered {
		size = share * sharesAtOnce
	}
	if len(p.choices) == 0 {
		p.choices = make([]choice, min(size, len(p.seekers)))
	}
	mate, heights, all, n := p.mate, p.heights, p.seekers, 0
	for group := range slices.Chunk(all, size) {
		choices := p.choices[:len(group)]
		p.inShares(len(group), func(first, end int) { p.choose(group[first:end], choices[first:end]) })
		for i, c := range choices {
			s := group[i]
			if c.lowest == closed {
				continue
			}
			misled += isNegative(s.expected - c.lowest)
			sitter := mate[c.seat]
			mate[c.seat], mate[s.vertex] = s.vertex, c.seat
			heights[c.seat] = min(c.second+1, closed) // the way on is by the next lowest
			// If the seat was free there is no sitter, and what is written here is not kept.
			taken := isNegative(sitter)
			all[n] = seeker{sitter, c.lowest - 1}
			n += 1 - taken
		}
	}
	p.seekers = all[:n]
	for _, s := range p.seekers {
		mate[s.vertex] = -1
	}
	return misled
}

// choose only reads. Two seekers may so choose one seat, and the second then takes it from the first.
func (p *pusher) choose(seekers []seeker, choices []choice) {
	starts, ends := p.graph.Arrays()
	heights := p.heights
	if len(starts) > csr.Cached && len(seekers) > 2 {
		p.warmSeekers(seekers)
	}
	for i, s := range seekers {
		from, last := int(starts[s.vertex]), int(starts[s.vertex+1])-1
		// An option is a height above a seat's number, so one comparison carries both.
		// Four are read at a time. Past the list's end, the last is read again, and closed.
		option := func(at int) int64 {
			past := (last - at) >> 63
			seat := ends[at+(last-at)&past]
			return int64(heights[seat]|int32(past)&math.MaxInt32)<<32 | int64(seat)
		}
		lowest, second := int64(closed)<<32, int64(closed)<<32
		for at := from; at <= last; at += 4 {
			a, b := order(option(at), option(at+1))
			c, d := order(option(at+2), option(at+3))
			a, c = order(a, c)
			lowest, a = order(lowest, a)
			second = min(second, a, b, c, d)
		}
		choices[i] = choice{int32(lowest), int32(lowest >> 32), int32(second >> 32)}
	}
}

func (p *pusher) warmSeekers(seekers []seeker) {
	var vertices [batch]int32
	for chunk := range slices.Chunk(seekers, batch) {
		for i, s := range chunk {
			vertices[i] = s.vertex
		}
		warmLists(&p.graph, vertices[:len(chunk)])
	}
}

// order sorts two numbers without a branch. For 3 and 5, d is -2; for 5 and 3, the
// shift makes a mask of zeros, and d is 0.
func order(a, b int64) (low, high int64) {
	d := (a - b) & ((a - b) >> 63)
	return b + d, a - d
}
