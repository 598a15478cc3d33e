package pile

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/arith"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// A Period says that pile n + Length has the same value as pile n, for every n
// from Start on. Both numbers are the least for which that is true.
type Period struct {
	Start, Length int64 // Length is 0 if no period was proved
	Searched      int64 // how many piles were computed
}

// A budget bounds a search for a period.
type budget struct{ piles, steps int64 }

// defaultBudget lasts half a minute or so.
func (g *solver) defaultBudget() budget {
	if g.octal != nil {
		return budget{1 << 29, 1 << 36}
	}
	return budget{1 << 26, 1 << 35}
}

// FindPeriod returns the period of a game's Grundy values or, in a misère or
// partisan game, of who wins a pile with each player to move. It computes at
// most limit piles; with a limit of 0 it stops where the work gets long.
//
// It reports only what a theorem proves; docs/how-it-works.md has the four. They need
// leaves that repeat, or an octal code that ends and normal play. Sets end at 2^63-1,
// so for takes such as the powers of 4 the proof is for the piles up to there.
func FindPeriod(ctx context.Context, rules Rules, limit int64) (Period, error) {
	if limit < 0 {
		return Period{}, errors.New("the limit cannot be negative")
	}
	g, err := newSolver(ctx, rules, 0)
	if err != nil || g.octal != nil && rules.Misere {
		return Period{}, err
	}
	g.liftLimit(ctx)
	if v := g.rangeValues(); v != nil && g.hasGrundy() && v.hi <= intset.Max-v.lo {
		return Period{Length: v.lo + v.hi}, nil
	}
	within := budget{limit, math.MaxInt64}
	if limit == 0 {
		within = g.defaultBudget()
	}
	kind := winners
	if g.hasGrundy() {
		kind = grundyValues
	}
	table, err := g.findPeriod(ctx, kind, intset.Max, within)
	return table.period, memory.For(err, "the search for a period")
}

// A valueKind is what may repeat.
type valueKind int

const (
	grundyValues valueKind = iota
	winners                // a bit for each player who wins the pile as the mover
)

// findPeriod looks for a period that holds for the piles up to end. Without one, the
// table tells only how far it looked.
func (g *solver) findPeriod(ctx context.Context, kind valueKind, end int64, within budget) (*valueTable, error) {
	if !g.canRepeat(kind) {
		return new(valueTable), nil
	}
	table, err := g.periodByResidues(ctx, kind, end, within.piles)
	if table != nil || err != nil || g.recall() >= within.piles {
		return cmp.Or(table, new(valueTable)), err
	}
	return g.tabulate(ctx, kind, within)
}

// canRepeat reports false if no theorem here could prove a period.
func (g *solver) canRepeat(kind valueKind) bool {
	if g.octal != nil {
		return !g.octal.endless
	}
	// If every multiple of some number is a take, piles that far apart all differ.
	s := &g.sides[game.First]
	if kind == grundyValues && s.leavesAny && s.hasTail() && s.take.Contains((s.tail.start/s.tail.length+1)*s.tail.length) {
		return false
	}
	_, _, ok := g.rulePeriod()
	return ok
}

// rulePeriod returns a period of both leave sets, and of the takes that go on for ever.
func (g *solver) rulePeriod() (start, length int64, ok bool) {
	length = 1
	for _, s := range g.sides {
		from, own, _ := s.leave.Period()
		start, length = max(start, from), arith.LCM(length, own)
		if s.hasTail() {
			length = arith.LCM(length, s.tail.length)
		}
	}
	return start, length, 0 < length && max(start, length) < usablePeriod
}

// usablePeriod leaves room for the sums that are made of a period's numbers.
const usablePeriod = 1 << 60

// tabulate keeps the values of as many piles as the budget allows, but stops as soon
// as it proves a period.
func (g *solver) tabulate(ctx context.Context, kind valueKind, within budget) (*valueTable, error) {
	const reaches = 4 // a proof needs some times the reach
	t, out := new(valueTable), &valueStream{end: within.piles - 1}
	mayRepeat, nextCheck := g.canRepeat(kind), int64(0)
	var err error
	if g.octal == nil && (!mayRepeat || g.recall() > within.piles/reaches) {
		t.narrow, err = memory.Grow(t.narrow, int(within.piles)) // nearly all will be needed
	}
	if err != nil {
		return t, err
	}
	out.emit = func(_ int64, batch []uint32) bool {
		if out.kept != nil {
			t.narrow = out.kept
		} else {
			err = t.add(batch)
		}
		goesOn := out.steps < within.steps && int64(t.len()) < within.piles
		if err == nil && mayRepeat && (int64(t.len()) >= nextCheck || !goesOn) {
			nextCheck = g.provePeriod(t)
		}
		return t.period.Length == 0 && err == nil && goesOn
	}
	stream := g.grundy
	if kind == winners {
		stream = g.outcomes
	}
	streamErr := stream(ctx, out)
	if err := cmp.Or(streamErr, err); err != nil {
		return new(valueTable), err
	}
	t.period.Searched = int64(t.len())
	return t, nil
}

// outcomes streams the winners.
func (g *solver) outcomes(ctx context.Context, out *valueStream) error {
	batch, steps := make([]uint32, 0, batchSize), int64(g.within(ctx, out.end).stepsPerPile())
	return g.winnerOnly().score(ctx, job{end: out.end, longest: batchSize, emit: func(s stretch) bool {
		var value uint32
		for p, score := range s.scores {
			if score.wins() {
				value |= 1 << p
			}
		}
		for n := s.first; n <= s.last; n++ {
			batch = append(batch, value)
			if len(batch) == batchSize || n == out.end {
				out.steps += batchSize * steps
				if !out.emit(n+1-int64(len(batch)), batch) {
					return false
				}
				batch = batch[:0]
			}
		}
		return true
	}})
}

// provePeriod sets the table's period if its values prove one. If not, it returns how many
// there should be at the next try.
//
// Once the values have repeated for as long as the greatest take, in step with the leaves,
// each move has its like a round before. Takes that repeat for ever need one round more.
// An octal game must repeat up to twice the sum of start and length, plus its greatest
// take (Guy and Smith, 1956).
func (g *solver) provePeriod(t *valueTable) (next int64) {
	const growthPart = 4 // a try takes about as long as copying the values ten times
	n := int64(t.len())
	leaveStart, step, _ := g.rulePeriod()
	next = n + n/growthPart
	for shift, count := range t.repeats() {
		length, start := int64(shift), n-int64(shift+count)
		round := arith.LCM(length, step)
		if round == 0 || round > usablePeriod {
			continue
		}
		settled := max(start, leaveStart) + round
		need := settled + g.recallFor(round)
		if g.octal != nil {
			need = 2*max(start, 1) + 2*length + int64(len(g.octal.digits))
			next = min(need, 2*n) // a period shows when half of its proof is done
		}
		if need <= n {
			t.period = Period{Start: start, Length: length}
			t.cycle = g.cycleOf(round, settled-1)
			break
		}
	}
	return next
}
