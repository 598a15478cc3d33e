package domino

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A pusher finishes a matching by FIFO push-relabel with global relabelling
// (Goldberg and Tarjan, 1988; for matchings, Kaya, Langguth, Manne and Uçar,
// 2013), which moves many long augmenting paths along together.
//
// The free squares of one colour are seekers; the squares of the other colour
// are seats. A seat's height is at most its distance, in dominoes, from a free
// seat. A seeker takes the lowest seat next to it, and whoever sat there
// becomes a seeker. A seat that is taken never falls free again.
//
// With an odd number of squares in a row, the colours alternate through the
// whole board, so each has a dense array. The seats around seeker k are
// k + offsets[h]. With five in a row, seeker 3 has seats 3, 2, 5 and 0:
//
//	k0  s0  k1  s1  k2
//	s2  k3  s3  k4  s4
//	k5  s5  k6  s6  k7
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
	level   [2][]int32 // of a relabelling: this one and the next, by turns
}

const (
	closed = 1 << 31 // in seats: no path leads from here to a free seat
	unseen = 4       // in sitters
)

// run flips all the augmenting paths that lie in rows [top, bottom). Its
// seekers are the colour given. After an error, the dominoes are as they were.
func (p *pusher) run(ctx context.Context, g *grid, colour, top, bottom int) error {
	// Dominoes that stick out of the window stay as they are.
	first, last := g.rowStart(top), g.rowStart(bottom-1)
	firstLive, firstErr := memory.Clone(g.live[first : first+g.stride])
	lastLive, lastErr := memory.Clone(g.live[last : last+g.stride])
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return err
	}
	for x := range g.stride {
		g.live[first+x] &^= g.vert[first+x] & g.back[first+x]
		g.live[last+x] &^= g.vert[last+x] &^ g.back[last+x]
	}
	p.colour, p.top, p.bottom = colour, top, bottom
	if err := p.load(g); err != nil {
		return err
	}
	for len(p.seekers) > 0 && len(p.vacant) > 0 {
		reached, err := p.relabel(ctx)
		if err != nil {
			return err
		}
		// A relabelling costs a step for each seat that it reached, and a quarter
		// of one for each in the window. Moves worth a third of that follow; from
		// a quarter to a half made no difference on diluted boards.
		cost := reached + len(p.seats)/4
		p.push(ctx, cost/3+1)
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
		mask := bitmap.Alternating(row + p.colour)
		for x := range g.stride {
			if w := g.rowStart(row) + x; g.live[w] != 0 {
				f(w, g.live[w]&mask, g.live[w]&^mask, p.origin+(row-p.top)*p.width+x*64)
			}
		}
	}
}

func (p *pusher) load(g *grid) error {
	p.width = (g.cols + 1) | 1
	p.origin = p.width + 1 + (p.top+p.colour)%2
	half := p.width / 2
	p.offsets = [4]int{right: 0, left: -1, down: half, up: -half - 1}
	const margin = 2 // rows
	size := (p.bottom-p.top+margin)*p.width/2 + 3
	free := g.freeLive(p.top, p.bottom)
	var errs [4]error
	p.seats, errs[0] = memory.Zeroed(p.seats, size)
	p.sitters, errs[1] = memory.Zeroed(p.sitters, size)
	p.seekers, errs[2] = memory.Grow(p.seekers[:0], free[p.colour])
	p.vacant, errs[3] = memory.Grow(p.vacant[:0], free[1-p.colour])
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	for i := range p.seats {
		p.seats[i] = closed
	}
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
	return nil
}

// store writes the matching back. A seat that was taken is never left empty.
func (p *pusher) store(g *grid) {
	p.eachWord(g, func(w int, seekers, seats uint64, first int) {
		var taken, back, vert uint64
		for x := seats; x != 0; x &= x - 1 {
			i := bits.TrailingZeros64(x) & 63
			seat := uint64(p.seats[(first+i)>>1])
			taken |= uint64(oneIfAny(seat)) << i
			back |= ^seat & 1 << i // the sitter's heading, reversed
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
func (p *pusher) relabel(ctx context.Context) (reached int, err error) {
	seats, sitters, offsets := p.seats, p.sitters, p.offsets
	for j, seat := range seats {
		if seat-1 < closed-1 { // neither free, which wraps, nor closed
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
			next, err = memory.Sparse[int32](need + need/4)
			if err != nil {
				return 0, err
			}
			p.level[height&1] = next
		}
		// No branch depends on the board, which would be mispredicted half the time.
		// Every neighbour is written, and the count moves past those that were unseen.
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
	return reached, nil
}

// push moves the seekers, round by round, until about budget moves are made.
func (p *pusher) push(ctx context.Context, budget int) {
	seats, offsets, seekers := p.seats, p.offsets, p.seekers
	for ; budget > 0 && len(seekers) > 0 && (len(seekers) < 64 || ctx.Err() == nil); budget -= len(seekers) {
		n := 0
		for _, seeker := range seekers {
			k := int(seeker)
			// Each option is a height above the heading that leads to it.
			a, b := order(int(seats[k]&^3)|int(right), int(seats[k-1]&^3)|int(left))
			c, d := order(int(seats[k+offsets[down]]&^3)|int(down), int(seats[k+offsets[up]]&^3)|int(up))
			lowest, second := order(a, c)
			second = min(second, b, d)
			if lowest >= closed {
				continue
			}
			j := k + offsets[lowest&3]
			before := seats[j]
			seats[j] = uint32(min(second&^3+4, closed) | lowest&3) // one above the next lowest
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
// where the result is used in an address. For 3 and 5, d is -2; for 5 and 3, the
// shift makes a mask of zeros, and d is 0.
func order(a, b int) (low, high int) {
	d := (a - b) & ((a - b) >> 63)
	return b + d, a - d
}
