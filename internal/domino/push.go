package domino

import (
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/progress"
)

// A pusher finishes a matching by FIFO push-relabel with global relabelling
// (Goldberg and Tarjan, 1988; for matchings, Kaya, Langguth, Manne and Uçar,
// 2013), which moves many long augmenting paths along together.
//
// The squares of one colour are seats, and those of the other are sitters. A free
// sitter is a seeker. A seat's height estimates its distance, in dominoes, from a
// free seat. A seeker takes the lowest seat next to it, and whoever sat there
// becomes a seeker. A seat that is taken never falls free again. A seeker gives up
// only when every seat next to it is closed, which means that no path leads on.
//
// seats.go fills the arrays from the planes and back, and relabel.go sets the heights.
type pusher struct {
	tiling
	effort      *effort
	crew        *crew.Crew
	colour      int // of the sitters
	top, bottom int // the rows of the window

	// What a sitter adds to the height of each seat around it: its heading, and
	// closed if the lattice has no such step.
	tags [lattice.MaxSteps]uint32
	ways []int // the offsets of the steps that it has

	seats   []uint32 // height<<3 | the heading of the square that sits there; 0 if free
	sitters []uint8  // its heading, and the flags below
	bands   []band
	scratch [][]int32 // for each worker
}

// A band is a row of tiles, whose seekers move together.
type band struct {
	seekers []int32
	leaving []int32 // seekers that have come to another band
	moves   int
}

const (
	headingMask = 7
	oneHigher   = 8
	closed      = math.MaxUint32 &^ headingMask
)

// The flags of a sitter.
const (
	seated = 1 << 3 // or a ghost
	onRim  = 1 << 4 // a ghost, or next to one
	ghost  = 1 << 5
	unseen = 1 << 7 // during a relabelling
)

// run flips all the augmenting paths that lie in rows [top, bottom). Its
// seekers are the colour given. After an error, the dominoes are as they were.
func (p *pusher) run(ctx context.Context, g *grid, e *effort, colour, top, bottom int) error {
	p.effort, p.crew = e, crew.Of(ctx)
	p.colour, p.top, p.bottom = colour, top, bottom
	if err := p.load(g); err != nil {
		return err
	}
	first := p.seeking()
	for left, patience := first, 1; left > 0; {
		reached := p.relabel(ctx)
		// A relabelling costs a step for each seat that it reached, and a little
		// for each in the window. Moves worth a third of that follow; from a sixth
		// to two thirds made little difference on diluted boards.
		cost := reached + len(p.seats)/16
		p.push(ctx, patience*(cost/3+1))
		// Some seeker always walks down to a free seat, if it is given the time.
		if p.seeking() == left {
			patience *= 2
		}
		left = p.seeking()
		if err := progress.ReportShrinking(ctx, left, first); err != nil {
			return err
		}
	}
	p.store(g)
	return nil
}

func (p *pusher) seeking() (count int) {
	for i := range p.bands {
		count += len(p.bands[i].seekers)
	}
	return count
}

// workers returns the crew for about that many steps of work.
func (p *pusher) workers(steps int) *crew.Crew {
	if steps < p.effort.shared {
		return nil
	}
	return p.crew
}

// A seeker moves between this few and this many times before the bands exchange
// theirs, in groups of this size. Halving or doubling any made no difference.
const fewestRounds, mostRounds, groupSize = 4, 128, 128

// push moves the seekers until about budget moves are made.
func (p *pusher) push(ctx context.Context, budget int) {
	for left := p.seeking(); budget > 0 && left > 0 && ctx.Err() == nil; left = p.seeking() {
		rounds := min(budget/left/2+fewestRounds, mostRounds)
		p.workers(left*rounds).Alternate(len(p.bands), func(_, i int) { p.pushBand(i, rounds) })
		for i := range p.bands {
			from := &p.bands[i]
			for _, k := range from.leaving {
				to := &p.bands[p.bandOf(int(k))]
				to.seekers = append(to.seekers, k)
			}
			from.leaving = from.leaving[:0]
			budget -= from.moves
		}
	}
}

func (p *pusher) bandOf(cell int) int { return p.tileOf(cell) / p.across }

// pushBand moves a band's seekers some rounds on. It takes as many at a time as
// keep the processor busy, and their surroundings in its cache.
func (p *pusher) pushBand(i, rounds int) {
	b, kept, moves := &p.bands[i], 0, 0
	for group := range slices.Chunk(b.seekers, groupSize) {
		for round := 0; round < rounds && len(group) > 0; round++ {
			moves += len(group)
			group = p.moveAll(i, group)
		}
		kept += copy(b.seekers[kept:], group)
	}
	b.seekers, b.moves = b.seekers[:kept], moves
}

// moveAll moves each seeker once, and returns the new ones in the same memory.
func (p *pusher) moveAll(band int, seekers []int32) []int32 {
	seats, sitters, n := p.seats, p.sitters, 0
	steps := len(p.ways)
	for _, seeker := range seekers {
		k := int(seeker)
		if sitters[k]&onRim != 0 {
			next := p.moveOnRim(band, k)
			seekers[n] = int32(next)
			n += oneIfAny(uint64(next + 1))
			continue
		}
		// Each option is a height above the heading that leads to it.
		a, b := order(p.option(k, 0), p.option(k, 1))
		c, d := order(p.option(k, 2), p.option(k, 3))
		lowest, second := order(a, c)
		second = min(second, b, d)
		for h := 4; h < steps; h++ {
			lowest, a = order(lowest, p.option(k, h&headingMask))
			second = min(second, a)
		}
		if lowest >= closed {
			sitters[k] = 0
			continue
		}
		h := lowest & headingMask
		j := k + p.offsets[h]
		before := seats[j]
		seats[j], sitters[k] = taken(h, second), seated|uint8(h)
		if before != 0 {
			seekers[n] = int32(j - p.offsets[before&headingMask])
			n++
		}
	}
	return seekers[:n]
}

func (p *pusher) option(k, h int) int { return int(p.seats[k+p.offsets[h]]&^headingMask | p.tags[h]) }

// taken returns a seat that was taken by a step with heading h. The way on from it
// is by its sitter's second option.
func taken(h, second int) uint32 { return uint32(min(second&^headingMask+oneHigher, closed) | h) }

// moveOnRim moves a seeker that has to do with ghosts. It returns the new one if
// that is in the same band, and otherwise -1.
func (p *pusher) moveOnRim(band, k int) int {
	if p.sitters[k]&ghost != 0 {
		return p.stayOrLeave(band, p.real(k, aSitter))
	}
	lowest, second, j := closed, closed, -1
	for h := range p.window.Steps() {
		seat := p.real(k+p.offsets[h], aSeat)
		if seat < 0 {
			continue
		}
		option := int(p.seats[seat]&^headingMask | p.tags[h])
		if option < lowest {
			lowest, option, j = option, lowest, seat
		}
		second = min(second, option)
	}
	if j < 0 {
		p.sitters[k] = onRim
		return -1
	}
	h, before := lowest&headingMask, p.seats[j]
	p.seats[j], p.sitters[k] = taken(h, second), onRim|seated|uint8(h)
	if before == 0 {
		return -1
	}
	return p.stayOrLeave(band, p.real(j-p.offsets[before&headingMask], aSitter))
}

func (p *pusher) stayOrLeave(band, k int) int {
	if p.bandOf(k) == band {
		return k
	}
	p.bands[band].leaving = append(p.bands[band].leaving, int32(k))
	return -1
}

// order sorts two numbers without a branch. The compiler gives min a branch
// where the result is used in an address. For 3 and 5, d is -2; for 5 and 3, the
// shift makes a mask of zeros, and d is 0.
func order(a, b int) (low, high int) {
	d := (a - b) & ((a - b) >> 63)
	return b + d, a - d
}
