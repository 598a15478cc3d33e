package pile

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
)

// A tail is takes that repeat for ever, as the odd numbers do. A pile that such a take
// reaches from n is reached from n + length too. So all that matters of the piles far
// below is the best score, or the set of values, among those of each remainder. Each pile
// is taken in once, when it comes within the tail's reach, and never looked at again.
type tail struct {
	start, length int64 // 0 if there is none
	// For an engine: the takes of the first round, less start.
	offsets []int64
	inUse   bool
}

// A longer round would take too much memory.
const maxTailLength = 1 << 24

// hasTail reports whether the takes up to the limit hold a whole round of one.
func (s *side) hasTail() bool { return s.tail.length > 0 && s.reach-s.tail.start >= s.tail.length }

// tailPays weighs telling each remainder of every other against a window for each run.
func (s *side) tailPays() bool {
	const leastRounds = 4
	if !s.hasTail() || s.tail.length > maxTailLength || len(s.runs) <= leastRounds {
		return false
	}
	rounds, lastRun := float64(s.reach/s.tail.length), s.runs[len(s.runs)-2]
	return rounds >= leastRounds && rounds*rounds >= float64(lastRun.hi-lastRun.lo)
}

// recall returns how far back a pile's value looks at single piles.
func (g *solver) recall() int64 { return g.recallFor(0) }

// recallFor adds a round of the values, for a tail.
func (g *solver) recallFor(round int64) (recall int64) {
	for _, s := range g.sides {
		if s.hasTail() {
			recall = max(recall, s.tail.start+round)
		} else {
			recall = max(recall, min(s.reach, usablePeriod))
		}
	}
	return recall
}

func (g *solver) hasTail() bool {
	return g.sides[game.First].hasTail() || g.sides[game.Second].hasTail()
}

// withTails returns a solver whose sides reach only up to their tails, which are in use.
func (g *solver) withTails(ctx context.Context) (_ *solver, err error) {
	cut := *g
	for p := range cut.sides {
		s := &cut.sides[p]
		if !s.hasTail() || s.tail.length > maxTailLength {
			continue
		}
		for take := range s.take.Members(ctx, s.tail.start, s.tail.start+s.tail.length-1) {
			s.tail.offsets, err = memory.Append(s.tail.offsets, take-s.tail.start)
			if err != nil {
				return nil, err
			}
		}
		s.limitTo(ctx, s.tail.start-1)
		s.reach, s.tail.inUse = s.tail.start, true
	}
	return &cut, ctx.Err()
}

func (g *solver) scoreByTails(ctx context.Context, j *job) error {
	cut, err := g.withTails(ctx)
	if err != nil {
		return err
	}
	return cut.scoreByTable(ctx, j)
}

func (g *solver) grundyByTail(ctx context.Context, out *valueStream) error {
	cut, err := g.withTails(ctx)
	if err != nil {
		return err
	}
	return cut.grundyByCounts(ctx, out)
}

// A tailState has an item for each remainder: for the piles that have it, and for all that
// a pile which has it can leave.
type tailState[T any] struct {
	*tail
	own, reached []T
	at           int // the remainder of the pile that comes next
}

func newTailState[T any](t *tail) (tailState[T], error) {
	own, ownErr := memory.Sparse[T](int(t.length))
	reached, reachedErr := memory.Sparse[T](int(t.length))
	return tailState[T]{tail: t, own: own, reached: reached}, cmp.Or(ownErr, reachedErr)
}

// from returns the item of the piles that reach the next one by a take.
func (t *tailState[T]) from(offset int64) *T {
	i := t.at + int(offset)
	if i >= len(t.reached) {
		i -= len(t.reached)
	}
	return &t.reached[i]
}

// pass moves on, and returns the item of the pile whose take of start stones would leave the last one.
func (t *tailState[T]) pass() *T {
	item := t.from(0)
	t.at++
	if t.at == len(t.own) {
		t.at = 0
	}
	return item
}

// tailScores has the lowest score, or 0 for none.
type tailScores struct{ tailState[score] }

// next takes in the score of leaving a pile, and returns the lowest that the tail leaves
// from the pile start above it.
func (t *tailScores) next(s score) score {
	if own := &t.own[t.at]; lower(*own, s) != *own {
		*own = s
		for _, offset := range t.offsets {
			reached := t.from(offset)
			*reached = lower(*reached, s)
		}
	}
	return *t.pass()
}

// lower returns the lower of two scores, where 0 stands for none.
func lower(a, b score) score {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// tailValues has sets of values, each plus one as in a [counter].
type tailValues struct {
	tailState[valueSet]
	tab memory.Tab
	err error
}

type valueSet struct {
	words []uint64
	full  int // it has each value from 1 to this
}

func (s *valueSet) has(value int) bool {
	return value>>6 < len(s.words) && s.words[value>>6]>>(value&63)&1 != 0
}

func (t *tailValues) add(s *valueSet, value int) {
	if more := value>>6 + 1 - len(s.words); more > 0 {
		const wordBytes = 16 // in a list that doubles
		s.words = append(s.words, make([]uint64, more)...)
		t.err = cmp.Or(t.err, t.tab.Add(more*wordBytes))
	}
	s.words[value>>6] |= 1 << (value & 63)
	for s.has(s.full + 1) {
		s.full++
	}
}

// next is [tailScores.next] for values.
func (t *tailValues) next(value int) *valueSet {
	if own := &t.own[t.at]; value != 0 && !own.has(value) {
		t.add(own, value)
		for _, offset := range t.offsets {
			t.add(t.from(offset), value)
		}
	}
	return t.pass()
}
