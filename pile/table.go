package pile

import (
	"context"

	"github.com/zermelo/zermelo/internal/progress"
)

// solveTable is the engine for any rules. It scores one pile after another,
// and remembers only as far back as a take reaches.
//
// A pile that loses for the opponent tells each pile that can leave it, so a
// winning pile looks at nothing, and only a losing one looks at all its takes.
// Where losing piles are rare, that saves nearly all the work.
func (g *game) solveTable(ctx context.Context, j job) error {
	size, mask := ringSize(g.reach()+1, j.end-j.start+1)
	if err := fits(j.end, float64(size)*16*float64(g.players)); err != nil {
		return err
	}
	tables := make([]table, g.players)
	for p := range tables {
		long, single, err := g.sides[p].split(ctx)
		if err != nil {
			return err
		}
		tables[p] = table{
			single: single, long: long, windows: make([]queue[change], len(long)),
			left: make([]score, size), told: make([]score, size), mask: mask,
		}
	}
	out := newStretcher(j)
	for n := j.start; n <= j.end && !out.stopped; n++ {
		i, scores := n-j.start, j.assumed
		for p := range tables {
			if lowest := tables[p].lowest(i); n >= j.open {
				if scores[p] = g.stuck; lowest != 0 {
					scores[p] = g.leaving(lowest)
				}
			}
		}
		if g.players == 1 {
			scores[Second] = scores[First]
		}
		for p := range tables {
			s := scores[1-p]
			if g.sides[p].leaves.First(n, n) < 0 {
				s = 0
			}
			tables[p].record(i, s, j.end-n)
		}
		out.add(n, scores)
		if i%256 == 0 {
			if err := progress.Report(ctx, i, j.end-j.start); err != nil {
				return err
			}
		}
	}
	out.flush(j.end)
	return ctx.Err()
}

// A table is one player's view of the opponent's scores. Piles are counted from
// the job's start, and the score 0 stands for none.
type table struct {
	single  []int64
	long    []run
	windows []queue[change] // for each long run

	left []score // the opponent's score, if the pile may be left
	told []score // the lowest losing score that a single take leaves
	mask int64
}

// lowest returns the lowest score that can be left from pile i.
func (t *table) lowest(i int64) score {
	lowest := t.told[i&t.mask]
	t.told[i&t.mask] = 0
	if lowest == 0 {
		// No single take wins, so what they leave is positive. As unsigned
		// numbers less one, those come before the 0 that stands for none.
		least := ^uint64(0)
		for _, take := range t.single {
			if take > i {
				break
			}
			least = min(least, uint64(t.left[(i-take)&t.mask]-1))
		}
		lowest = score(least + 1)
	}
	for k, r := range t.long {
		options := &t.windows[k]
		if i >= r.lo && t.left[(i-r.lo)&t.mask] != 0 {
			addOption(options, change{i - r.lo, t.left[(i-r.lo)&t.mask]})
		}
		if options.len() > 0 && options.front().pile < i-r.hi {
			options.dropFront()
		}
		if options.len() > 0 && (lowest == 0 || options.front().score < lowest) {
			lowest = options.front().score
		}
	}
	return lowest
}

// record stores the score of leaving pile i, which has ahead piles after it.
func (t *table) record(i int64, s score, ahead int64) {
	t.left[i&t.mask] = s
	if s >= 0 {
		return
	}
	for _, take := range t.single {
		if take > ahead {
			break
		}
		told := &t.told[(i+take)&t.mask]
		*told = min(*told, s)
	}
}
