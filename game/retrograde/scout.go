package retrograde

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/zermelo/zermelo/internal/expand"
)

// Scouting fills the survey in by playing a few games. It sees only positions that play
// can reach. An error in the rules just ends a game, and is left for the engine to meet.

const (
	// A walk gives up after this many steps that set no record.
	patience = 24
	// Games with more numbers than this fill no box that fits in memory.
	maxBoxAxes = 40
	// Starts that are picked at random, besides the first and the last.
	randomStarts = 6
)

// A scout plays those games. Its choices are the same in every run.
type scout struct {
	*solver
	random *rand.Rand
	tape   expand.Tape
	leapt  bool
	climbs []*walk // towards the high end of an axis, which they have not found yet
}

// A walk always makes a move that takes one number furthest in one direction.
type walk struct {
	mover     int64
	position  []int64
	axis      int
	direction int64
}

// newScout walks towards the ends of each axis.
func (s *solver) newScout(ctx context.Context) *scout {
	sc := &scout{solver: s, random: rand.New(rand.NewPCG(1, 2))}
	starts := s.starts[len(s.starts)-1]
	picks := sc.pick(ctx, starts)
	axes := len(starts.Axes)
	if len(picks) == 0 || axes == 0 || axes > maxBoxAxes {
		return sc
	}
	mover := s.moverOf(starts.Mover)
	for _, start := range picks {
		sc.walk(ctx, &walk{mover, slices.Clone(start), 0, -1}, 0)
	}
	for axis := range axes {
		start := slices.MaxFunc(picks, func(a, b []int64) int { return slices.Compare(a[axis:], b[axis:]) })
		sc.climbs = append(sc.climbs, &walk{mover, slices.Clone(start), axis, 1})
		ended := sc.walk(ctx, &walk{mover, slices.Clone(start), axis, -1}, s.scoutEntries/float64(2*axes))
		// A number that falls most likely falls to 0.
		e := &s.survey.axes[axis]
		if e.drop > 0 && e.low > 0 && (!ended || e.low <= e.high-e.low) {
			e.low = 0
		}
	}
	sc.climb(ctx, s.scoutEntries/2)
	return sc
}

// climb goes on towards the high ends, which nothing else would tell.
func (sc *scout) climb(ctx context.Context, entries float64) {
	each := entries / float64(max(len(sc.climbs), 1))
	sc.climbs = slices.DeleteFunc(sc.climbs, func(w *walk) bool { return sc.walk(ctx, w, each) })
}

// leap guesses where the climbs will end, by halving: at the greatest number from which a move
// still raises it. Those positions may be out of play's reach, so only a kernel is asked.
func (sc *scout) leap(ctx context.Context) {
	if len(sc.climbs) == 0 || sc.leapt || !sc.game.Anywhere || sc.space == nil || sc.space.tight {
		return
	}
	sc.leapt = true
	kernel, _ := sc.space.newKernel(ctx, sc.game.Compiled) // the search will meet any error
	sc.climbs = slices.DeleteFunc(sc.climbs, func(w *walk) bool {
		if kernel == nil || w.axis >= len(sc.space.layout.Axes) {
			return false
		}
		position, top := slices.Clone(w.position), sc.space.layout.Axes[w.axis].High
		low, high := w.position[w.axis], top
		for low < high-1 {
			position[w.axis] = low + (high-low)/2
			if sc.rises(kernel, w, position) {
				low = position[w.axis]
			} else {
				high = position[w.axis]
			}
		}
		e := &sc.survey.axes[w.axis]
		if low >= top/2 || e.rise >= uint64(top/2) || low == w.position[w.axis] {
			return false
		}
		e.high = max(e.high, low+int64(e.rise))
		return true
	})
}

// rises reports whether a position has a move that raises a walk's number.
func (sc *scout) rises(kernel expand.Kernel, w *walk, position []int64) bool {
	layout := sc.space.layout
	key, inside := layout.Pack(w.mover, position)
	if !inside {
		return false
	}
	b, err := kernel.Keys([]uint64{key})
	if err != nil {
		return false
	}
	rises := false
	eachRow(b, 0, sc.game.Scores, func(first, step, count uint64) {
		for _, key := range [...]uint64{first, first + (count-1)*step} {
			_, to := layout.Unpack(key%layout.Size, nil)
			rises = rises || key != expand.Beyond && to[w.axis] > position[w.axis]
		}
	})
	return rises
}

// pick returns some of the starts.
func (sc *scout) pick(ctx context.Context, starts Starts) (picks [][]int64) {
	low, high := starts.corners()
	candidates := [][]int64{high}
	if starts.count() > 1 {
		candidates = append(candidates, low)
		for range 8 * randomStarts {
			position := make([]int64, len(starts.Axes))
			for i, axis := range starts.Axes {
				span := axis[sc.random.IntN(len(axis))]
				position[i] = span.First + int64(sc.random.Uint64N(max(uint64(span.Last-span.First), 1)))
			}
			candidates = append(candidates, position)
		}
	}
	for _, position := range candidates {
		kept, err := starts.keeps(ctx, position)
		if kept && err == nil && len(picks) < 2+randomStarts && !sc.survey.isBeyond(position) {
			picks = append(picks, position)
		}
	}
	return picks
}

// walk makes at least one move, and reports false if it ran out of entries to look at while the number was still moving.
func (sc *scout) walk(ctx context.Context, w *walk, entries float64) bool {
	axis, direction, next := w.axis, w.direction, []int64{}
	record, limit := w.position[axis], sc.survey.entries+entries
	further := func(a, b int64) bool { return direction > 0 && a > b || direction < 0 && a < b }
	for idle := 0; idle < patience; idle++ {
		moves, err := listOne(ctx, sc.listers[0], w.mover, w.position, &sc.tape)
		if err != nil {
			return true
		}
		sc.survey.noteMoves(w.position, moves)
		ties := 0
		sc.survey.ends(moves, func(to []int64, _ float64) {
			if len(to) <= axis || sc.survey.isBeyond(to) || ties > 0 && further(next[axis], to[axis]) {
				return
			}
			if ties > 0 && next[axis] != to[axis] {
				ties = 0
			}
			ties++
			if sc.random.IntN(ties) == 0 {
				next = append(next[:0], to...)
			}
		})
		if ties == 0 {
			return true
		}
		w.position, next, w.mover = next, w.position, sc.moverAfter(w.mover)
		if further(w.position[axis], record) {
			record, idle = w.position[axis], -1
		}
		if sc.survey.entries >= limit {
			return idle > 0
		}
	}
	return true
}

// looksDense reports whether play reaches most of the positions that come just below the
// start in a box's order.
func (s *solver) looksDense(ctx context.Context, box *expand.Layout) bool {
	const sample = 256
	starts := s.starts[len(s.starts)-1]
	_, numbers := starts.corners()
	top, inside := box.Pack(s.moverOf(starts.Mover), numbers)
	if kept, _ := starts.keeps(ctx, numbers); !kept || !inside {
		return false
	}
	depths := []uint64{0} // how far below the top the nearest keys are, in ascending order
	var tape expand.Tape
	for i, budget := 0, s.scoutEntries; i < len(depths) && budget > 0; i++ {
		var mover int64
		mover, numbers = box.Unpack(top-depths[i], numbers)
		moves, err := listOne(ctx, s.listers[0], mover, numbers, &tape)
		if err != nil {
			return false
		}
		for item := range moves.Each {
			for to := range item.Positions {
				key, inside := box.Pack(s.moverAfter(mover), to)
				at, found := slices.BinarySearch(depths, top-key)
				if inside && key < top-depths[i] && !found && at < sample {
					depths = slices.Insert(depths[:min(len(depths), sample-1)], at, top-key)
				}
			}
			if budget--; budget < 0 {
				break
			}
		}
	}
	near := 0
	for i := 1; i < len(depths); i++ {
		if depths[i]-depths[i-1] <= 2 {
			near++
		}
	}
	return near >= sample*3/4
}
