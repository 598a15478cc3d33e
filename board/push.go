package board

import (
	"context"
	"math/bits"
	"slices"
)

// A pusher finishes a matching by FIFO push-relabel with global relabelling
// (Goldberg and Tarjan, 1988; for matchings, Kaya, Langguth, Manne and Uçar,
// 2013), which moves many long augmenting paths along together.
//
// The free squares of one colour are seekers; the squares of the other colour
// are seats. A seat's height is at most its distance, in dominoes, from a free
// seat. A seeker takes the lowest seat next to it, and whoever sat there
// becomes a seeker.
//
// With an odd number of squares in a row, the colours alternate through the
// whole board, so each has a dense array. The seats around seeker k are
// k + offsets[h].
type pusher struct {
	colour      int // of the seekers
	top, bottom int // the rows of the window
	offsets     [4]int
	width       int // squares in a row, odd
	origin      int // the number of the top left square: even for a seeker

	seats   []uint32 // height<<2 | the heading of the square that sits there
	sitters []uint8  // during a relabelling: that heading | unseen
	vacant  []int32  // seats that were free at the last relabelling
	seekers []int32
	level   [2][]int32
}

const (
	closed = 1 << 31 // in seats: no path leads from here to a free seat
	unseen = 4       // in sitters
)

// run flips all the augmenting paths that lie in rows [top, bottom). Its
// seekers are the colour given.
func (p *pusher) run(ctx context.Context, g *grid, colour, top, bottom int) error {
	// Dominoes that stick out of the window stay as they are.
	first, last := g.rowStart(top), g.rowStart(bottom-1)
	firstLive, lastLive := slices.Clone(g.live[first:first+g.stride]), slices.Clone(g.live[last:last+g.stride])
	for x := range g.stride {
		g.live[first+x] &^= g.vert[first+x] & g.back[first+x]
		g.live[last+x] &^= g.vert[last+x] &^ g.back[last+x]
	}
	p.colour, p.top, p.bottom = colour, top, bottom
	p.load(g)
	for len(p.seekers) > 0 && len(p.vacant) > 0 {
		// A relabelling costs about three times as much as the moves after it.
		// From a quarter to a half made no difference on diluted boards.
		reached := p.relabel(ctx)
		p.push(ctx, (reached+len(p.seats)/4)/3+1)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	p.store(g)
	copy(g.live[first:], firstLive)
	copy(g.live[last:], lastLive)
	return nil
}

// eachWord calls f for every word with live squares. It passes those of the
// seekers' colour, the others, and the number of the square in bit 0.
func (p *pusher) eachWord(g *grid, f func(w int, seekers, seats uint64, first int)) {
	for row := p.top; row < p.bottom; row++ {
		mask := evenInRow(row + p.colour)
		for x := range g.stride {
			if w := g.rowStart(row) + x; g.live[w] != 0 {
				f(w, g.live[w]&mask, g.live[w]&^mask, p.origin+(row-p.top)*p.width+x*64)
			}
		}
	}
}

func (p *pusher) load(g *grid) {
	p.width = (g.cols + 1) | 1
	p.origin = p.width + 1 + (p.top+p.colour)%2
	half := p.width / 2
	p.offsets = [4]int{right: 0, left: -1, down: half, up: -half - 1}
	size := (p.bottom-p.top+2)*p.width/2 + 3
	p.seats, p.sitters = zeroed(p.seats, size), zeroed(p.sitters, size)
	for i := range p.seats {
		p.seats[i] = closed
	}
	p.seekers, p.vacant = p.seekers[:0], p.vacant[:0]
	p.eachWord(g, func(w int, seekers, seats uint64, first int) {
		for x := seekers & g.free[w]; x != 0; x &= x - 1 {
			p.seekers = append(p.seekers, int32((first+bits.TrailingZeros64(x))>>1))
		}
		for x := seats & g.free[w]; x != 0; x &= x - 1 {
			seat := (first + bits.TrailingZeros64(x)) >> 1
			p.seats[seat] = 0
			p.vacant = append(p.vacant, int32(seat))
		}
		for x := seats &^ g.free[w]; x != 0; x &= x - 1 {
			i := bits.TrailingZeros64(x)
			p.seats[(first+i)>>1] = 1<<2 | uint32(g.heading(w*64+i)^1)
		}
	})
}

// store writes the matching back. A seat that was taken is never left empty.
func (p *pusher) store(g *grid) {
	p.eachWord(g, func(w int, seekers, seats uint64, first int) {
		var taken, back, vert uint64
		for x := seats; x != 0; x &= x - 1 {
			i := bits.TrailingZeros64(x) & 63
			seat := uint64(p.seats[(first+i)>>1])
			taken |= -seat >> 63 << i
			back |= ^seat & 1 << i
			vert |= seat >> 1 & 1 << i
		}
		all := seekers | seats
		g.free[w] = g.free[w]&^all | all&^taken
		g.back[w] = g.back[w]&^all | back&taken
		g.vert[w] = g.vert[w]&^all | vert
	})
	g.answer(p.top, p.bottom)
}

// relabel makes the heights exact, by a breadth-first search from the free
// seats. It closes those it cannot reach, and returns how many it did.
func (p *pusher) relabel(ctx context.Context) (reached int) {
	seats, sitters, offsets := p.seats, p.sitters, p.offsets
	for j, seat := range seats {
		if seat-1 < closed-1 {
			sitters[j-offsets[seat&3]] = uint8(seat&3 | unseen)
			seats[j] = seat&3 | closed
		}
	}
	vacant := p.vacant[:0]
	for _, j := range p.vacant {
		if seats[j] == 0 {
			vacant = append(vacant, j)
		}
	}
	p.vacant = vacant

	level := vacant
	for height := uint32(1); len(level) > 0 && (height%64 != 0 || ctx.Err() == nil); height++ {
		reached += len(level)
		next := p.level[height&1]
		if need := min(4*len(level), len(seats)) + 1; len(next) < need {
			next = make([]int32, need+need/4)
			p.level[height&1] = next
		}
		// No branch depends on the board, which would be mispredicted half the time.
		n := 0
		for _, j := range level {
			k := int(j)
			for _, k := range [4]int{k, k + 1, k - offsets[down], k - offsets[up]} {
				s := sitters[k]
				sitters[k] = s & 3
				next[n] = int32(k)
				n += int(s >> 2)
			}
		}
		level = next[:n]
		for i, k := range level {
			h := sitters[k] & 3
			j := int(k) + offsets[h]
			seats[j] = height<<2 | uint32(h)
			level[i] = int32(j)
		}
	}
	return reached
}

// push moves the seekers, round by round, until about budget moves are made.
func (p *pusher) push(ctx context.Context, budget int) {
	seats, offsets, seekers := p.seats, p.offsets, p.seekers
	for ; budget > 0 && len(seekers) > 0 && (len(seekers) < 64 || ctx.Err() == nil); budget -= len(seekers) {
		n := 0
		for _, seeker := range seekers {
			k := int(seeker)
			a, b := order(int(seats[k]&^3)|int(right), int(seats[k-1]&^3)|int(left))
			c, d := order(int(seats[k+offsets[down]]&^3)|int(down), int(seats[k+offsets[up]]&^3)|int(up))
			lowest, second := order(a, c)
			second = min(second, b, d)
			if lowest >= closed {
				continue
			}
			j := k + offsets[lowest&3]
			before := seats[j]
			seats[j] = uint32(min(second&^3+4, closed) | lowest&3)
			if before != 0 {
				seekers[n] = int32(j - offsets[before&3])
				n++
			}
		}
		seekers = seekers[:n]
	}
	p.seekers = seekers
}

// order sorts two numbers without a branch. The compiler gives min a branch
// where the result is used in an address.
func order(a, b int) (low, high int) {
	d := (a - b) & ((a - b) >> 63)
	return b + d, a - d
}
