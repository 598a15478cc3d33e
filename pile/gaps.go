package pile

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// Where nearly every number is a take, call the others gaps. A pile misses a value only if
// each earlier pile that has it is a gap below. So each value waits at the next pile that could
// miss it, and a pile takes the least that waits there, or else a new one. Once gaps are
// further apart than two piles of a value are, that value never comes again.
type waitingValues struct {
	gaps    []int32
	spacing []int32 // the least between two gaps, from each on
	isGap   bitmap.Bitmap

	piles []waitingPile
	// For each value: its newest pile, and the next value that waits at the same pile.
	newest, next []int32
	steps        int64
}

// Its numbers are each plus one, so that 0 is none.
type waitingPile struct {
	first int32 // of the values that wait here
	older int32 // the pile before it that has its value
}

func fitsGaps(_ *solver, out *valueStream) bool { return out.end < math.MaxInt32 }

// hasFewGaps holds if takes come in long runs all the way to the last pile.
func hasFewGaps(g *solver, out *valueStream) bool {
	const leastRuns, leastRun = 16, 16
	s := &g.sides[game.First]
	return len(s.runs) > leastRuns && s.listed() > leastRun*int64(len(s.runs)) && s.reach >= out.end-leastRun && s.density() > 1-1.0/leastRun
}

func (g *solver) grundyByGaps(ctx context.Context, out *valueStream) error {
	s := &g.sides[game.First]
	w, err := newWaitingValues(ctx, s, out.end)
	if err != nil {
		return err
	}
	return out.fill(ctx, func(first int64, values []uint32) (err error) {
		for i := 0; i < len(values) && err == nil; i++ {
			n := first + int64(i)
			values[i], err = w.visit(int32(n), s.mayLeave(n))
		}
		out.steps = w.steps
		return err
	})
}

func newWaitingValues(ctx context.Context, s *side, end int64) (*waitingValues, error) {
	w := new(waitingValues)
	var errs [4]error
	w.piles, errs[0] = memory.Sparse[waitingPile](int(end) + 1)
	w.isGap, errs[1] = bitmap.New(int(end) + 1)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	for gap := range intset.Or(intset.Not(s.take), intset.Range(s.reach+1, end)).Members(ctx, 1, end) {
		w.isGap.Set(int(gap))
		w.gaps, errs[2] = memory.Append(w.gaps, int32(gap))
		if errs[2] != nil {
			break
		}
	}
	w.spacing, errs[3] = memory.Sparse[int32](len(w.gaps))
	for i, least := len(w.spacing)-1, int32(math.MaxInt32); i >= 0; i-- {
		w.spacing[i] = least
		if i > 0 {
			least = min(least, w.gaps[i]-w.gaps[i-1])
		}
	}
	return w, cmp.Or(cmp.Or(errs[:]...), ctx.Err())
}

// visit returns the value of pile n, and moves on the values that wait there.
func (w *waitingValues) visit(n int32, mayLeave bool) (_ uint32, err error) {
	least := int32(len(w.newest))
	for v := w.piles[n].first; v != 0; v = w.next[v-1] {
		least = min(least, v-1)
	}
	switch {
	case !mayLeave:
	case int(least) < len(w.newest):
		w.piles[n].older, w.newest[least] = w.newest[least]+1, n
	default:
		var nextErr error
		w.newest, err = memory.Append(w.newest, n)
		w.next, nextErr = memory.Append(w.next, w.piles[n].first)
		if err := cmp.Or(err, nextErr); err != nil {
			return 0, err
		}
		w.piles[n].first = least + 1
	}
	for v := w.piles[n].first; v != 0; {
		value := v - 1
		v = w.next[value]
		w.wait(value, n)
	}
	return uint32(least), nil
}

// wait puts a value at the first pile above n that misses it, if there is one.
func (w *waitingValues) wait(value, n int32) {
	const waitSteps = 32
	newest, apart := w.newest[value], int32(math.MaxInt32)
	if older := w.piles[newest].older; older != 0 {
		apart = newest - (older - 1)
	}
	w.steps += waitSteps
	i, _ := slices.BinarySearch(w.gaps, n+1-newest)
	for ; i < len(w.gaps) && int(newest)+int(w.gaps[i]) < len(w.piles) && w.spacing[i] <= apart; i++ {
		pile, older := newest+w.gaps[i], w.piles[newest].older
		for older != 0 && w.isGap.Has(int(pile-older+1)) {
			older = w.piles[older-1].older
			w.steps++
		}
		w.steps++
		if older == 0 {
			w.next[value], w.piles[pile].first = w.piles[pile].first, value+1
			return
		}
	}
}
