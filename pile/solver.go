package pile

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/sparsespace"
	"github.com/zermelo/zermelo/intset"
)

// A solver is a set of rules made ready for piles up to a limit.
type solver struct {
	effort
	sides    [2]side
	players  int    // 1 if both sides are the same
	octal    *octal // nil unless it is an octal game
	stuck    score  // of a player who cannot move
	turnCost score  // 1, or 0 to find the winner alone

	space *sparsespace.Table // an octal game's values so far

	// The sides' cursors give up when this ends. It outlives the call that made it.
	searches *relay
}

// A relay stands for the context of the call that is under way.
type relay struct{ context.Context }

func (g *solver) searchWithin(ctx context.Context) { g.searches.Context = ctx }

// A side is one player's rule.
type side struct {
	take, leave   intset.Set
	takes, leaves intset.Cursor
	leavesAny     bool

	reach int64 // the greatest take up to the limit, or 0
	runs  []run // the first of the takes; all of them if len(runs) <= fewRuns
	tail  tail
}

// A run is the takes from lo to hi.
type run struct{ lo, hi int64 }

const (
	// This many runs of takes are listed, which shows their shape.
	fewRuns = 256
	// A run this long is cheaper as a sliding window than take by take.
	longRun = 8
)

func newSolver(ctx context.Context, rules Rules, limit int64) (*solver, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	g := &solver{effort: tuned, players: 2, stuck: newScore(rules.Misere, 0), turnCost: 1, searches: &relay{ctx}}
	if e, ok := ctx.Value(effortKey{}).(effort); ok {
		g.effort = e
	}
	if rules.Impartial(ctx) {
		g.players, rules.Second = 1, nil
	}
	if rules.Octal != "" {
		g.octal, _ = parseOctal(rules.Octal) // it is valid
		takes, ok := g.octal.asTakes()
		if !ok {
			return g, nil
		}
		g.octal, rules.Take = nil, takes
	}
	first, second := rules.Of(game.First), rules.Of(game.Second)
	for p, rule := range [2]Rule{first, second} {
		g.sides[p] = side{take: rule.Take, leave: rule.Leave}
		_, length, _ := rule.Leave.Period()
		g.sides[p].leavesAny = length == 1 && intset.Equal(ctx, rule.Leave, intset.Any())
		start, length, _ := rule.Take.Period()
		if _, ends := rule.Take.Bound(); !ends && max(start, length) < usablePeriod {
			g.sides[p].tail = tail{start: max(start, 1), length: length}
		}
	}
	g = g.withOwnCursors()
	g.limitTo(ctx, limit)
	return g, ctx.Err()
}

// withOwnCursors returns a copy that another goroutine can list moves with.
func (g *solver) withOwnCursors() *solver {
	own := *g
	if g.octal != nil {
		return &own
	}
	leaves := intset.Cursors(g.searches, g.sides[game.First].leave, g.sides[game.Second].leave)
	for p := range own.sides {
		// Takes and leaves move in opposite ways, so they do not share a sieve.
		own.sides[p].takes, own.sides[p].leaves = intset.Cursors(g.searches, g.sides[p].take)[0], leaves[p]
	}
	return &own
}

// hasGrundy reports whether the Sprague-Grundy theorem applies.
func (g *solver) hasGrundy() bool { return g.players == 1 && !g.stuck.wins() }

// limitTo makes the game ready for piles up to limit.
func (g *solver) limitTo(ctx context.Context, limit int64) {
	for p := range g.sides {
		g.sides[p].limitTo(ctx, limit)
	}
}

func (s *side) limitTo(ctx context.Context, limit int64) {
	s.reach, s.runs = max(s.takes.Last(1, limit), 0), nil
	for lo, hi := range s.take.Runs(ctx, 1, s.reach) {
		s.runs = append(s.runs, run{lo, hi})
		if len(s.runs) > fewRuns {
			break
		}
	}
}

// liftLimit makes it ready for all piles, without a search for the last of endless takes.
func (g *solver) liftLimit(ctx context.Context) {
	for p := 0; p < len(g.sides) && g.octal == nil; p++ {
		s := &g.sides[p]
		if bound, ends := s.take.Bound(); ends {
			s.limitTo(ctx, bound)
		} else {
			s.reach, s.runs = intset.Max, nil
		}
	}
}

// within returns a solver that lists no takes beyond a job's last pile.
func (g *solver) within(ctx context.Context, end int64) *solver {
	if g.reach() <= end {
		return g
	}
	limited := *g
	limited.limitTo(ctx, end)
	return &limited
}

// withTakesTo returns another game, which lacks the takes above a bound.
func (g *solver) withTakesTo(ctx context.Context, bound int64) *solver {
	small := *g
	small.limitTo(ctx, bound)
	small.sides[game.First].tail, small.sides[game.Second].tail = tail{}, tail{}
	return &small
}

// winnerOnly returns the game with its turns not counted.
func (g *solver) winnerOnly() *solver {
	coarse := *g
	coarse.turnCost = 0
	return &coarse
}

// leaving returns the score of a move that leaves the opponent the score s.
func (g *solver) leaving(s score) score {
	if s.wins() {
		return g.turnCost - s
	}
	return -s - g.turnCost
}

// outcome returns what a score means for the player to move.
func (g *solver) outcome(mover game.Player, s score) game.Outcome {
	if g.turnCost == 0 {
		return game.Decided(mover, s.wins(), game.Unknown)
	}
	return game.Decided(mover, s.wins(), s.turns())
}

func (g *solver) reach() int64 { return max(g.sides[game.First].reach, g.sides[game.Second].reach) }

// onlyRun returns the range of a side that has at most one.
func (s *side) onlyRun() (lo, hi int64) {
	if len(s.runs) == 0 {
		return intset.Max, intset.Max
	}
	return s.runs[0].lo, s.runs[0].hi
}

// dense reports whether the takes are many, and so close together that a word
// of 64 usually holds one.
func (s *side) dense() bool {
	return len(s.runs) > fewRuns && s.runs[fewRuns].lo/64 < s.listed() && s.density() > 1.0/64
}

// listed returns the number of takes in the runs.
func (s *side) listed() (takes int64) {
	for _, r := range s.runs {
		takes += r.hi - r.lo + 1
	}
	return takes
}

// density returns the share of the numbers just below the reach that are takes.
func (s *side) density() float64 {
	sample := min(64*fewRuns, s.reach)
	return float64(s.count(s.reach-sample, s.reach)) / float64(sample)
}

// count returns the number of takes in lo..hi, one by one.
func (s *side) count(lo, hi int64) (count int64) {
	for t := s.takes.Last(max(lo, 1), hi); t > 0; t = s.takes.Last(max(lo, 1), t-1) {
		count++
	}
	return count
}

// split parts the takes before any tail into long runs and single ones, in ascending order.
func (s *side) split(ctx context.Context) (long []run, single []int64, err error) {
	last := s.reach
	if s.tail.inUse {
		last = s.tail.start - 1
	}
	for lo, hi := range s.take.Runs(ctx, 1, last) {
		if hi-lo+1 >= longRun {
			long, err = memory.Append(long, run{lo, hi})
		} else {
			for t := int64(0); t <= hi-lo && err == nil; t++ {
				single, err = memory.Append(single, lo+t)
			}
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return long, single, ctx.Err()
}

// moves yields player p's moves in a pile of n, the smallest take first.
func (g *solver) moves(ctx context.Context, p game.Player, n int64) iter.Seq[Move] {
	if g.octal != nil {
		return g.octal.moves(n, anySplit)
	}
	return func(yield func(Move) bool) {
		s := &g.sides[p]
		for m := s.lastLeave(ctx, n, 0, n); m >= 0 && yield(Move{Take: n - m, Leave: m}); {
			m = s.lastLeave(ctx, n, 0, m-1)
		}
	}
}

// movesTo yields the moves from a pile of n to some others.
func movesTo(n int64, leaves iter.Seq[int64]) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for leave := range leaves {
			if !yield(Move{Take: n - leave, Leave: leave}) {
				return
			}
		}
	}
}

// allows reports whether player p may make a move, none of whose numbers is negative.
func (g *solver) allows(p game.Player, m Move) bool {
	if g.octal != nil {
		return g.octal.allows(m)
	}
	s := &g.sides[p]
	return m.Take > 0 && m.Split == 0 && s.takes.First(m.Take, m.Take) >= 0 && s.leaves.First(m.Leave, m.Leave) >= 0
}

// maxRing is far more than fits in memory, and leaves room to add to it.
const maxRing = 1 << 61

// ringSize returns the room for the last span of count items, and a mask that turns
// an item's number into its index.
func ringSize(span, count int64) (size, mask int64) {
	for size = 1; size < span && size <= maxRing; {
		size *= 2
	}
	if count <= size {
		return count, -1
	}
	return size, size - 1
}
