package pile

import (
	"context"
	"errors"
	"math"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
)

// Every choice of how to solve a game is made in this file. Each table is read
// from the top, and the first row that fits is taken.

// methods solve a position.
var methods = []struct {
	name  string
	fits  func(g *solver, ctx context.Context, q question) bool
	solve func(g *solver, ctx context.Context, q question) (knowledge, error)
}{
	{"one pile", (*solver).isOnePile, (*solver).solveOne},
	{"Grundy values", func(g *solver, _ context.Context, q question) bool { return g.hasGrundy() && q.Ask != Turns }, (*solver).solveSum},
	{"Bouton's rule", (*solver).needsBouton, (*solver).solveSum},
	{"search", func(*solver, context.Context, question) bool { return true }, (*solver).solveBySearch},
}

func (g *solver) isOnePile(ctx context.Context, q question) (ok bool) {
	if g.octal == nil {
		_, ok = g.onlyPile(ctx, q.piles)
	}
	return ok
}

// needsBouton leaves small positions to the search, which counts their turns.
func (g *solver) needsBouton(_ context.Context, q question) bool {
	return g.followsBouton() && (q.Ask == Winner || q.Ask == Everything && !g.isQuickSearch(q.piles))
}

func (g *solver) followsBouton() bool {
	return g.players == 1 && g.octal == nil && g.stuck.wins() && g.sides[game.First].leavesAny
}

// An engine does one kind of job. Its answer is right whenever it can do the job,
// so whether it pays decides only the time.
type engine[Job any] struct {
	name      string
	can, pays func(g *solver, j Job) bool
	run       func(g *solver, ctx context.Context, j Job) error
}

// scoreEngines tell who wins each single pile, and in how many turns.
var scoreEngines = []engine[*job]{
	{"octal search", isOctal[*job], always[*job], (*solver).scoreBySearch}, // search.go
	{"ranges", takesOneRange, always[*job], (*solver).scoreByRanges},       // ranges.go
	{"bits", fitsBits, always[*job], (*solver).scoreByBits},                // bits.go
	{"tails", hasTailFromZero, tailPays[*job], (*solver).scoreByTails},     // tail.go
	{"classes", startsAtZero, hasFewScores, (*solver).scoreByClasses},      // classes.go
	{"table", always[*job], always[*job], (*solver).scoreByTable},          // table.go
}

// grundyEngines tell each single pile's Grundy value.
var grundyEngines = []engine[*valueStream]{
	{"sparse space", hasCodeThatEnds, always[*valueStream], (*solver).grundyBySparseSpace},     // octalvalues.go
	{"every split", isOctal[*valueStream], always[*valueStream], (*solver).grundyByEverySplit}, // octalvalues.go
	{"tails", hasTail, tailPays[*valueStream], (*solver).grundyByTail},                         // tail.go
	{"gaps", fitsGaps, hasFewGaps, (*solver).grundyByGaps},                                     // gaps.go
	{"classes", always[*valueStream], hasFewValues, (*solver).grundyByClasses},                 // classes.go
	{"masks", hasFewTakes, always[*valueStream], (*solver).grundyByMasks},                      // masks.go
	{"counts", always[*valueStream], always[*valueStream], (*solver).grundyByCounts},           // counter.go
}

// shortcuts find the scores of some large piles without those below, or return nil.
var shortcuts = []struct {
	name string
	pays func(g *solver, w wish) bool
	try  func(g *solver, ctx context.Context, w wish) (*history, error)
}{
	{"period", mayRepeat, (*solver).findCycle},
	{"period of winners", mayRepeatWithoutTurns, (*solver).findCycleOfWinners},
	{"table of winners", needsNoTurns, (*solver).tabulateWinners},
	{"window", func(g *solver, _ wish) bool { return g.octal == nil }, (*solver).recordNear},
}

// A wish is what a shortcut is asked for: the piles from keep to end, through a filter.
type wish struct {
	keep, end int64
	top       int64 // the greatest pile whose moves will be looked for
	filter    filter
	anyTurns  bool // they may be left uncounted
}

// effort holds the bounds between one way and another.
type effort struct {
	// A search for a period gives up at this many steps of the table.
	periodSteps float64
	// Up to this many steps, turns are counted even if the winner alone would come
	// much sooner. Take-a-square gets there at about 2*10^7 stones.
	turnSteps float64
	// The same for dense takes, where take-a-prime needs some seconds at this pile.
	turnPiles int64

	// For tests: the engine to use wherever it can be, and who is told what ran.
	engine string
	ran    func(name string)
}

var tuned = effort{periodSteps: 4e9, turnSteps: 1e11, turnPiles: 10_000_000, ran: func(string) {}}

// effortKey is for the context of a test, which forces each way on small piles.
type effortKey struct{}

const (
	// A period is sought only if there are this many piles for each stone of the greatest take.
	pilesPerReach = 16
	// Bitmaps of all the piles pay if the takes reach back over one in this many.
	pilesPerBitmapReach = 256
	// With more separate runs of takes than this, bitmaps beat the table at finding winners.
	tableRuns = 2
)

func always[Job any](*solver, Job) bool { return true }

func isOctal[Job any](g *solver, _ Job) bool { return g.octal != nil }

func takesOneRange(g *solver, _ *job) bool {
	return len(g.sides[game.First].runs) <= 1 && len(g.sides[game.Second].runs) <= 1
}

func startsAtZero(_ *solver, j *job) bool { return j.open == 0 }

func hasCodeThatEnds(g *solver, _ *valueStream) bool { return g.octal != nil && !g.octal.endless }

func hasTail(g *solver, _ *valueStream) bool { return g.hasTail() }

func hasTailFromZero(g *solver, j *job) bool { return g.hasTail() && j.open == 0 }

// tailPays wants the other side to be cheap for the table too.
func tailPays[Job any](g *solver, _ Job) bool {
	first, second := &g.sides[game.First], &g.sides[game.Second]
	return first.tailPays() && (second.tailPays() || !second.dense()) || second.tailPays() && !first.dense()
}

func fitsBits(g *solver, j *job) bool {
	fits := func(s *side) bool { return s.leavesAny && s.listed() <= fewRuns }
	return g.turnCost == 0 && j.open == 0 && fits(&g.sides[game.First]) && fits(&g.sides[game.Second])
}

// hasFewScores holds for dense takes, whose games end soon, and when turns are not counted.
func hasFewScores(g *solver, j *job) bool {
	first, second := &g.sides[game.First], &g.sides[game.Second]
	manyRuns := min(len(first.runs), len(second.runs)) > tableRuns
	return j.end/pilesPerBitmapReach <= g.reach() && (g.turnCost == 0 && manyRuns || first.dense() || second.dense())
}

func hasFewValues(g *solver, out *valueStream) bool {
	return out.end/pilesPerBitmapReach <= g.reach() && g.sides[game.First].dense()
}

func hasFewTakes(g *solver, _ *valueStream) bool { return g.sides[game.First].listed() < noValue }

// mayRepeat leaves winners that change often to a table.
func mayRepeat(g *solver, w wish) bool {
	_, _, rulesRepeat := g.rulePeriod()
	tableIsBetter := fitsBits(g, new(job)) && !takesOneRange(g, nil)
	return g.octal == nil && rulesRepeat && g.recall() <= w.end/pilesPerReach && !tableIsBetter
}

// needsNoTurns also holds for piles that are too many to count.
func needsNoTurns(g *solver, w wish) bool {
	return g.octal == nil && (g.turnCost == 0 || w.anyTurns && float64(w.end)*g.stepsPerPile() > g.periodSteps)
}

// mayRepeatWithoutTurns is for piles that gain turns at different rates.
func mayRepeatWithoutTurns(g *solver, w wish) bool {
	return g.turnCost != 0 && needsNoTurns(g, w) && mayRepeat(g.winnerOnly(), w)
}

// turnsAreCostly reports whether the winners of the piles up to end would come
// so much sooner than the turns that they should come alone.
func (g *solver) turnsAreCostly(end int64) bool {
	j := &job{end: end}
	switch {
	case takesOneRange(g, j) || tailPays(g, j) || !hasFewScores(g.winnerOnly(), j) && !fitsBits(g.winnerOnly(), j):
		return false
	case hasFewScores(g, j):
		return end > g.turnPiles
	}
	const ringBytes = 2 * tableBytes // its size is rounded up to a power of two
	return float64(end)*g.stepsPerPile() > g.turnSteps || memory.Reserve(ringBytes*float64(g.reach())) != nil
}

// stepsPerPile estimates the table engine's work for a pile.
func (g *solver) stepsPerPile() float64 {
	steps := 1.0
	for _, s := range g.sides[:g.players] {
		runs := float64(len(s.runs))
		if s.tailPays() {
			runs = 1
		} else if len(s.runs) > fewRuns {
			// Suppose that the rest thin out as the squares do.
			runs *= math.Sqrt(float64(s.reach) / float64(s.runs[fewRuns].lo))
		}
		steps += runs
	}
	return steps
}

// answer solves a position by the first method that fits.
func (g *solver) answer(ctx context.Context, q question) (knowledge, error) {
	i := 0
	for !methods[i].fits(g, ctx, q) {
		i++
	}
	g.ran(methods[i].name)
	return methods[i].solve(g, ctx, q)
}

// errNextEngine is how an engine gives a job up.
var errNextEngine = errors.New("the job is for another engine")

// runFirst gives a job to the first engine that can do it and pays. Whether the
// classes or the values are few enough shows only on the way. If not, the next engine starts
// again, and the job holds its output back until that has caught up.
func runFirst[Job any](ctx context.Context, g *solver, engines []engine[Job], j Job) (err error) {
	for i, e := range engines {
		isLast := i == len(engines)-1
		chosen := e.name == g.engine || g.engine == "" && e.pays(g, j) || isLast || g.octal != nil && g.engine != "every split"
		if !chosen || !e.can(g, j) {
			continue
		}
		err = e.run(g, ctx, j)
		if !errors.Is(err, errNextEngine) {
			g.ran(e.name)
			break
		}
	}
	return err
}

// score streams the scores that a job asks for.
func (g *solver) score(ctx context.Context, j job) error {
	return runFirst(ctx, g.within(ctx, j.end), scoreEngines, &j)
}

// grundy streams the Grundy values.
func (g *solver) grundy(ctx context.Context, out *valueStream) error {
	return runFirst(ctx, g.within(ctx, out.end), grundyEngines, out)
}

// shortcut returns the scores that are wished for if a shortcut finds them, and otherwise nil.
func (g *solver) shortcut(ctx context.Context, w wish) (*history, error) {
	for _, s := range shortcuts {
		if !s.pays(g, w) {
			continue
		}
		h, err := s.try(g, ctx, w)
		if h != nil {
			g.ran(s.name)
		}
		// What a shortcut needs may not fit where the long way does.
		if h != nil || err != nil && !memory.IsRefusal(err) {
			return h, err
		}
	}
	return nil, nil
}

// shortcutFor also decides whether turns are counted, and returns the solver for the long way.
func (g *solver) shortcutFor(ctx context.Context, w wish, ask Ask) (*solver, *history, error) {
	if ask == Winner {
		g = g.winnerOnly()
	}
	w.anyTurns = ask != Turns
	h, err := g.shortcut(ctx, w)
	if h != nil || err != nil || ask != Everything || !g.turnsAreCostly(w.end) {
		return g, h, err
	}
	if !needsNoTurns(g, w) {
		h, err = g.tabulateWinners(ctx, w)
	}
	if memory.IsRefusal(err) {
		err = nil
	}
	return g.winnerOnly(), h, err
}
