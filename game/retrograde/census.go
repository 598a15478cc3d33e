package retrograde

import (
	"context"
	"errors"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/expand"
)

// A Census counts positions, by their verdict for the player to move. In a partisan game, a
// position counts once for each player who can be to move in it.
type Census struct {
	Positions, Wins, Losses, Draws, Unproved int64
}

func (c *Census) add(v Verdict) {
	c.Positions++
	switch v {
	case Winning:
		c.Wins++
	case Losing:
		c.Losses++
	case Drawn:
		c.Draws++
	default:
		c.Unproved++
	}
}

// Census counts the positions that the starts reach, within the bound. It needs [Plan.Census].
func (s *Solution) Census(ctx context.Context) (c Census, err error) {
	solver := s.solver
	switch {
	case !solver.plan.Census:
		return c, errors.New("a census needs Plan.Census")
	case len(solver.starts) > 1:
		return c, errors.New("a census must come before a question about a position that the starts do not reach")
	case solver.store == nil:
		return c, nil
	case solver.space.swept:
		return solver.countReached(ctx)
	}
	for _, cell := range solver.store.all() {
		c.add(solver.scale.verdict(cell))
	}
	return c, ctx.Err()
}

// countReached counts the positions of a swept box that play reaches. Every move leads to a
// lower key, so one pass from the top finds them.
func (s *solver) countReached(ctx context.Context) (c Census, err error) {
	box, starts := s.space.layout, s.starts[0]
	r := reach{spans: map[uint64][]keySpan{}}
	r.reached, err = bitmap.New(int(box.Size))
	if err != nil {
		return c, err
	}
	for position, err := range starts.all(ctx) {
		if err != nil {
			return c, err
		}
		key, _ := box.Pack(s.moverOf(starts.Mover), position)
		r.reached.Set(int(key))
	}
	kernel, err := s.sweepKernel(ctx, s.space, 0)
	for end, count := box.Size, uint64(1); end > 0 && err == nil; {
		var b expand.Batch
		count = min(count, end)
		b, err = kernel.Range(end-count, int(count))
		if uint64(len(b.Heads)) < count {
			count = uint64(len(b.Heads))
			continue
		}
		end -= count
		for i := len(b.Heads) - 1; i >= 0; i-- {
			if key := end + uint64(i); r.reached.Has(int(key)) {
				c.add(s.scale.verdict(s.store.get(key)))
				eachRow(b, i, s.game.Scores, r.markLine)
			}
		}
		last := b.Heads[count-1]
		count = max(1, min(2*count, stretchWords*count/(count+uint64(last.Keys()+last.Families()))))
		err = ctx.Err()
	}
	return c, err
}

// A reach is the positions that play has been seen to reach.
type reach struct {
	reached bitmap.Bitmap
	// For each step and remainder, a stretch of keys that is marked already, so that a line is
	// not marked again from each of its points.
	spans map[uint64][]keySpan
	room  uint64 // spans in all
}

type keySpan struct{ low, end uint64 }

func (r *reach) markLine(low, step, count uint64) {
	if count == 1 {
		r.reached.Set(int(low))
		return
	}
	high := low + (count-1)*step
	if int64(step) < 0 {
		low, high, step = high, low, -step
	}
	step = max(step, 1)
	marked := new(keySpan)
	const shortLine = 16
	if count >= shortLine {
		// The spans may take about as much memory as the box has cells.
		if r.spans[step] == nil && r.room+step <= 4*uint64(len(r.reached)) {
			r.spans[step] = make([]keySpan, step)
			r.room += step
		}
		if spans := r.spans[step]; spans != nil {
			marked = &spans[low%step]
		}
	}
	if high+step < marked.low || low >= marked.end {
		*marked = keySpan{low, low}
	}
	for key := low; key < marked.low; key += step {
		r.reached.Set(int(key))
	}
	for key := marked.end; key <= high; key += step {
		r.reached.Set(int(key))
	}
	*marked = keySpan{min(low, marked.low), max(high+step, marked.end)}
}
