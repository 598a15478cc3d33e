package retrograde

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/sparsespace"
)

var errTired = errors.New("the rules take too long on too many positions")

// tooTired reports whether so many tired positions, among so many keys, cost more than a sweep is worth.
func tooTired(tired, keys uint64) bool {
	const freeTired, keysPerTired = 64, 1 << 16
	return tired > freeTired+keys/keysPerTired
}

// A sweeper is a [filler] for cells of one width. Its loops are where a sweep spends its
// time, so each kind of value has its own.
type sweeper[C cell] struct {
	scale
	cells    []C
	lines    lines[C]
	rays     rays[C]
	bounded  bool
	hasVoids bool
	tired    uint64
	greatest uint64 // Grundy value
	mexer    mexer
}

func (s *solver) newFiller(ctx context.Context, a *array) filler {
	switch a.cellBits {
	case 8:
		return newSweeper[uint8](ctx, s, a)
	case 16:
		return newSweeper[uint16](ctx, s, a)
	case 32:
		return newSweeper[uint32](ctx, s, a)
	}
	return newSweeper[uint64](ctx, s, a)
}

func newSweeper[C cell](ctx context.Context, s *solver, a *array) filler {
	w := &sweeper[C]{scale: s.scale, cells: cellsOf[C](a), bounded: s.plan.Bounded}
	w.lines = lines[C]{scale: s.scale, cells: w.cells, short: s.shortLine, ran: s.ran}
	w.rays = rays[C]{scale: s.scale, cells: w.cells, short: s.shortLine, allowance: math.Inf(1), ran: s.ran}
	if s.grundyMayGo(s.space.layout) {
		w.rays.allowance = s.grundyMoves
	}
	if !s.splitsOnePile(s.space.layout) {
		return w
	}
	s.ran("sparse space")
	table := sparsespace.New()
	table.Expect(int(a.size))
	return &pileSweeper[C]{sweeper: w, ctx: crew.With(ctx, s.plan.Workers), ran: s.ran, table: table}
}

func (w *sweeper[C]) voids() bool { return w.hasVoids }

func (w *sweeper[C]) fill(first uint64, b expand.Batch) error {
	var before expand.Head
	for i, head := range b.Heads {
		key := first + uint64(i)
		keys, families := b.Keys[before.Keys():head.Keys()], b.Families[before.Families():head.Families()]
		before = head
		cell, fits, grundyFits := uint64(void), true, true
		switch {
		case len(keys)+len(families) == 0:
			cell = w.endingOf(head.Result())
		case w.bounded && reachesBeyond(keys, families):
		case w.scores:
			cell, fits = w.bestLead(keys)
		case w.grundy:
			cell, fits, grundyFits = w.leastExcluded(key, keys, families)
		default:
			cell, fits = w.leastRank(key, keys, families)
		}
		if !fits || !grundyFits {
			return misfit(fits, grundyFits)
		}
		w.cells[key] = C(cell)
		if cell <= w.middle {
			w.hasVoids = w.hasVoids || cell == void
			w.lines.note(key, cell)
		}
	}
	if tooTired(w.tired, first) {
		return errTired
	}
	return cmp.Or(w.lines.err, w.rays.err)
}

func (w *sweeper[C]) endingOf(result expand.Result) uint64 {
	if result == expand.Tired {
		w.tired++
	}
	return w.sweptEnding(result)
}

// reachesBeyond may also mistake a score of -1 for such a key. The search then takes over.
func reachesBeyond(keys, families []uint64) bool {
	for len(families) > 0 {
		var family expand.Family
		family, families = expand.NextFamily(families)
		for part := range family.Parts() {
			if first, _ := family.Part(part); first == expand.Beyond {
				return true
			}
		}
	}
	return slices.Contains(keys, expand.Beyond)
}

func (w *sweeper[C]) leastRank(key uint64, keys, families []uint64) (uint64, bool) {
	cells, least := w.cells, w.top
	for _, to := range keys {
		least = min(least, uint64(cells[to]))
	}
	if len(families) > 0 && least > void {
		least = w.lines.least(key, least, families)
	}
	if least <= void {
		return void, true
	}
	return w.before(least)
}

func (w *sweeper[C]) bestLead(moves []uint64) (uint64, bool) {
	cells, best, least, allFit := w.cells, int64(math.MinInt64), w.top, true
	for ; len(moves) >= 2; moves = moves[2:] {
		cell := uint64(cells[moves[0]])
		lead, fits := w.gain(int64(moves[1]), cell)
		if !fits {
			allFit = false
		}
		best, least = max(best, lead), min(least, cell)
	}
	if least <= void {
		return void, true
	}
	cell, fits := w.withLead(best)
	return cell, fits && allFit
}

func (w *sweeper[C]) leastExcluded(key uint64, keys, families []uint64) (cell uint64, rankFits, grundyFits bool) {
	w.mexer.start(w.greatest)
	w.rays.start(w.greatest)
	cells, marks, mark, shift, top := w.cells, w.mexer.marks, w.mexer.mark, w.rankBits%64, w.top
	least := top
	for _, to := range keys {
		cell := uint64(cells[to])
		marks[cell>>shift] = mark
		least = min(least, cell&top)
	}
	for len(families) > 0 {
		var family expand.Family
		family, families = expand.NextFamily(families)
		if r := w.rays.follow(key, family); r != nil {
			least = min(least, r.least)
		} else {
			least = min(least, w.markFamily(family))
		}
	}
	if least <= void {
		return void, true, true
	}
	grundy := w.rays.mex(&w.mexer)
	w.greatest = max(w.greatest, grundy)
	rank, rankFits := w.before(least)
	cell, grundyFits = w.withGrundy(rank, grundy)
	return cell, rankFits, grundyFits
}

// markFamily marks the Grundy values that a family's moves leave, and returns the least rank among them.
func (w *sweeper[C]) markFamily(f expand.Family) uint64 {
	cells, marks, mark, shift, top := w.cells, w.mexer.marks, w.mexer.mark, w.rankBits%64, w.top
	least := top
	switch f.Parts() {
	case 1:
		key, step := f.Part(0)
		for range f.Count() {
			cell := uint64(cells[key])
			marks[cell>>shift] = mark
			least = min(least, cell&top)
			key += step
		}
	case 2:
		// With splits a rank has two bits, and the higher one says that the position is solved.
		left, leftStep := f.Part(0)
		right, rightStep := f.Part(1)
		for range f.Count() {
			a, b := uint64(cells[left]), uint64(cells[right])
			marks[(a^b)>>2] = mark
			least &= a & b
			left += leftStep
			right += rightStep
		}
	default:
		for round := range f.Count() {
			var sum uint64
			for part := range f.Parts() {
				first, step := f.Part(part)
				cell := uint64(cells[first+round*step])
				sum ^= cell
				least &= cell
			}
			marks[sum>>2] = mark
		}
	}
	return least
}
