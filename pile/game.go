package pile

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// A game is a set of rules made ready for piles up to a limit.
type game struct {
	sides   [2]side
	players int   // 1 if both sides are the same
	octal   octal // nil unless it is an octal game
	stuck   score // of a player who cannot move
	tick    score // what a turn costs: 1, or 0 to find the winner alone
}

// A side is one player's rule.
type side struct {
	take, leave   intset.Set
	takes, leaves intset.Cursor
	leavesAny     bool

	reach int64 // the greatest take up to the limit, or 0
	runs  []run // the first of the takes; all of them if len(runs) <= fewRuns
}

// A run is the takes from lo to hi.
type run struct{ lo, hi int64 }

const (
	fewRuns = 256
	// A run this long is cheaper as a sliding window than take by take.
	longRun = 8
)

func newGame(ctx context.Context, rules Rules, limit int64) (*game, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	g := &game{players: 1, stuck: newScore(rules.Misere, 0), tick: 1}
	if rules.Second != nil {
		g.players = 2
	}
	if rules.Octal != "" {
		g.octal, _ = parseOctal(rules.Octal)
		return g, nil
	}
	first, second := rules.Of(First), rules.Of(Second)
	cursors := intset.Cursors(ctx, first.Leave, second.Leave)
	for p, rule := range [2]Rule{first, second} {
		// Takes and leaves move in opposite ways, so they do not share a sieve.
		takes := intset.Cursors(ctx, rule.Take)[0]
		g.sides[p] = side{take: rule.Take, leave: rule.Leave, takes: takes, leaves: cursors[p]}
		_, length, _ := rule.Leave.Period()
		g.sides[p].leavesAny = length == 1 && intset.Cursors(ctx, intset.Not(rule.Leave))[0].First(0, intset.Max) < 0
	}
	g.limitTo(ctx, limit)
	return g, ctx.Err()
}

// limitTo makes the game ready for piles up to limit.
func (g *game) limitTo(ctx context.Context, limit int64) {
	for p := range g.sides {
		s := &g.sides[p]
		s.reach, s.runs = max(s.takes.Last(1, limit), 0), nil
		for lo, hi := range s.take.Runs(ctx, 1, s.reach) {
			if s.runs = append(s.runs, run{lo, hi}); len(s.runs) > fewRuns {
				break
			}
		}
	}
}

// winnerOnly returns the game with its turns not counted.
func (g *game) winnerOnly() *game {
	coarse := *g
	coarse.tick = 0
	return &coarse
}

// leaving returns the score of a move that leaves the opponent the score s.
func (g *game) leaving(s score) score {
	if s.wins() {
		return g.tick - s
	}
	return -s - g.tick
}

func (g *game) reach() int64 { return max(g.sides[First].reach, g.sides[Second].reach) }

func (g *game) takesOneRange() bool {
	return len(g.sides[First].runs) <= 1 && len(g.sides[Second].runs) <= 1
}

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
	return len(s.runs) > fewRuns && s.runs[fewRuns].lo < 64*fewRuns && s.density() > 1.0/64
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

// split parts the takes into long runs and single ones, in ascending order.
func (s *side) split(ctx context.Context) (long []run, single []int64, err error) {
	for lo, hi := range s.take.Runs(ctx, 1, s.reach) {
		if hi-lo+1 >= longRun {
			long = append(long, run{lo, hi})
			continue
		}
		for t := range hi - lo + 1 {
			single = append(single, lo+t)
		}
	}
	return long, single, ctx.Err()
}

// lastLeave returns the greatest pile in lo..hi that the side can leave from
// pile n, or -1.
func (s *side) lastLeave(ctx context.Context, n, lo, hi int64) int64 {
	lo, hi = max(lo, 0), min(hi, n-1)
	for steps := 1; lo <= hi && (steps%1024 != 0 || ctx.Err() == nil); steps++ {
		take := s.takes.First(n-hi, n-lo)
		if take < 0 {
			break
		}
		if hi = s.leaves.Last(lo, n-take); hi == n-take {
			return hi
		}
	}
	return -1
}

// moves yields player p's moves in one pile, the smallest take first.
func (g *game) moves(ctx context.Context, p Player, piles []int64, i int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		n, s := piles[i], &g.sides[p]
		if g.octal != nil {
			g.octal.moves(i, n, n, yield)
			return
		}
		for m := s.lastLeave(ctx, n, 0, n); m >= 0 && yield(Move{Pile: i, Take: n - m, Leave: m}); {
			m = s.lastLeave(ctx, n, 0, m-1)
		}
	}
}

// fits refuses work on piles up to end that needs too much memory.
func fits(end int64, bytes float64) error {
	return memory.Check(bytes, "a pile of %d under these rules", end)
}

// ringSize returns the room for the last span of count items, and a mask that turns
// an item's number into its index.
func ringSize(span, count int64) (size, mask int64) {
	for size = 1; size < span && size < 1<<62; {
		size *= 2
	}
	if count <= size {
		return count, -1
	}
	return size, size - 1
}
