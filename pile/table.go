package pile

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// scoreByTable is the engine for any rules. It scores one pile after another,
// and remembers only as far back as a take reaches.
//
// A pile that loses for the opponent tells each pile that can leave it, so a
// winning pile looks at nothing, and only a losing one looks at all its takes.
// Where losing piles are rare, that saves nearly all the work.
func (g *solver) scoreByTable(ctx context.Context, j *job) error {
	const pilesPerCheck = 256
	tables := make([]table, g.players)
	for p := range tables {
		if err := tables[p].prepare(ctx, &g.sides[p], g.reach(), j.end-j.start+1); err != nil {
			return err
		}
	}
	out := newStretcher(j)
	for n := j.start; n <= j.end && !out.stopped; n++ {
		i, scores := n-j.start, j.assumed
		for p := range tables {
			switch lowest := tables[p].lowest(i); {
			case n < j.open:
			case lowest == 0:
				scores[p] = g.stuck
			default:
				scores[p] = g.leaving(lowest)
			}
		}
		if g.players == 1 {
			scores[game.Second] = scores[game.First]
		}
		for p := range tables {
			s := scores[1-p]
			if !g.sides[p].mayLeave(n) {
				s = 0
			}
			tables[p].record(i, s, j.end-n)
		}
		out.add(n, scores)
		if i%pilesPerCheck == 0 {
			if err := cmp.Or(makeRoom(tables, pilesPerCheck), progress.Report(ctx, i, j.end-j.start)); err != nil {
				return err
			}
		}
	}
	return out.finish(ctx)
}

func makeRoom(tables []table, piles int) error {
	for p := range tables {
		for k := range tables[p].windows {
			if err := tables[p].windows[k].makeRoom(piles); err != nil {
				return err
			}
		}
	}
	return nil
}

// A table is one player's view of the opponent's scores. Piles are counted from
// the job's start, and the score 0 stands for none.
type table struct {
	single  []int64
	long    []run
	windows []queue[change] // for each long run
	tail    tailScores      // if the side has one in use

	left    []score // the opponent's score, if the pile may be left
	winning []score // the lowest losing score that a single take leaves
	mask    int64
}

// tableBytes is what a table holds for each pile in its ring.
const tableBytes = 16

func (t *table) prepare(ctx context.Context, s *side, reach, piles int64) (err error) {
	size, mask := ringSize(min(reach, maxRing)+1, piles)
	left, leftErr := memory.Sparse[score](int(size))
	winning, winningErr := memory.Sparse[score](int(size))
	if err := cmp.Or(leftErr, winningErr); err != nil {
		return err
	}
	t.left, t.winning, t.mask = left, winning, mask
	t.long, t.single, err = s.split(ctx)
	if err == nil && s.tail.inUse {
		t.tail.tailState, err = newTailState[score](&s.tail)
	}
	if err == nil {
		t.windows, err = memory.Sparse[queue[change]](len(t.long))
	}
	return err
}

// lowest returns the lowest score that can be left from pile i.
func (t *table) lowest(i int64) score {
	lowest := t.winning[i&t.mask]
	t.winning[i&t.mask] = 0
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
		if options.len() > 0 {
			lowest = lower(lowest, options.front().score)
		}
	}
	if t.tail.tail != nil && i >= t.tail.start {
		lowest = lower(lowest, t.tail.next(t.left[(i-t.tail.start)&t.mask]))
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
		lowest := &t.winning[(i+take)&t.mask]
		*lowest = min(*lowest, s)
	}
}
