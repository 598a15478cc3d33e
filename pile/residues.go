package pile

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/arith"
)

// A further take changes no Grundy value if it never joins two piles of one value, and no
// winner if it never leads from a loss to a loss. Where the game with only the small takes has a
// period, that depends only on the remainder that a large take leaves. So the powers of 4,
// which are all 1 or 4 more than a multiple of 5, give the same game as 1 and 4.

const (
	// The small takes are those up to a bound, which grows from the one to the other.
	leastSmallTakes, mostSmallTakes = 16, 1 << 12
	// Their period is sought among this many piles for each stone of that bound.
	pilesPerSmallTake = 64
	// The most pairs of a pile and a remainder that are tried.
	mostResiduePairs = 1 << 28
)

// periodByResidues returns the table of such a game, for the takes up to end, or nil.
func (g *solver) periodByResidues(ctx context.Context, kind valueKind, end, piles int64) (*valueTable, error) {
	// Under misère rules a take must not give a move to a player who has none.
	if g.stuck.wins() && !(g.sides[game.First].leavesAny && g.sides[game.Second].leavesAny) {
		return nil, nil
	}
	for bound := int64(leastSmallTakes); bound <= mostSmallTakes && bound < g.reach() && bound < piles; bound *= growth {
		small := g.withTakesTo(ctx, bound)
		if g.stuck.wins() && min(small.sides[game.First].reach, small.sides[game.Second].reach) == 0 {
			continue
		}
		t, err := small.tabulate(ctx, kind, budget{min(bound*pilesPerSmallTake, piles), g.defaultBudget().steps})
		if err != nil {
			return nil, err
		}
		if t.period.Length == 0 || t.period.Start > bound {
			continue
		}
		leaveStart, step, _ := small.rulePeriod()
		round := arith.LCM(t.period.Length, step)
		t.cycle = cycle{near: bound, length: round, last: max(t.period.Start, leaveStart) + round - 1}
		if t.cycle.last < mostResiduePairs/round && g.takesChangeNothing(t, kind, end) {
			g.ran("residues of takes")
			return t, ctx.Err()
		}
	}
	return nil, ctx.Err()
}

// takesChangeNothing tries each remainder of the takes beyond the table's own, from each
// pile that may be left, up to the end of the first round.
func (g *solver) takesChangeNothing(t *valueTable, kind valueKind, end int64) bool {
	c := t.cycle
	beyond := (t.period.Start/c.length + 1) * c.length // whole rounds that pass the preperiod
	for p := range g.sides[:g.players] {
		s := &g.sides[p]
		var takes []int64
		for r, may := range s.take.Residues(c.near+1, end, int(c.length)) {
			if may {
				takes = append(takes, beyond+int64(r))
			}
		}
		for left := range c.last + 1 {
			value := t.at(left)
			clashes := func(take int64) bool { return t.at(left+take) == value }
			if kind == winners {
				clashes = func(take int64) bool { return value>>(1-p)&1 == 0 && t.at(left+take)>>p&1 == 0 }
			}
			if s.mayLeave(left) && slices.ContainsFunc(takes, clashes) {
				return false
			}
		}
	}
	return true
}
