package pile

import (
	"context"
	"math"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// Both shortcuts need takes that are small beside the pile, and both are proofs:
// they change the time, never the answer.

const (
	// A search for a period gives up at this many stretches.
	periodStretches = 1 << 20
	// Each try is this many times as long as the last, so the tries that fail cost
	// a third of the last one.
	growth = 4
	// A period is sought in the first half of the piles, and a window in the last 64th.
	periodShare = 2
	windowShare = 64
)

// findCycle looks for a period in the scores that is proved well before the last
// pile. It returns a history that goes on for ever, or nil.
func (g *solver) findCycle(ctx context.Context, w wish) (*history, error) {
	const firstPiles = 16 // more than the takes and the leaves need
	start, length, _ := g.rulePeriod()
	for piles := g.recall() + start + length + firstPiles; piles <= w.end/periodShare/growth; {
		piles *= growth
		if !takesOneRange(g, nil) && float64(piles)*g.within(ctx, piles).stepsPerPile() > g.periodSteps {
			break
		}
		h, err := g.record(ctx, job{end: piles}, periodStretches, keepAll)
		if h == nil {
			return nil, err
		}
		closed, err := h.closeCycle(start, length)
		if err != nil {
			return nil, err
		} else if closed {
			return h, nil
		}
	}
	return nil, nil
}

func (g *solver) findCycleOfWinners(ctx context.Context, w wish) (*history, error) {
	return g.winnerOnly().findCycle(ctx, w)
}

// tabulateWinners is for winners that change too often to be kept as stretches.
func (g *solver) tabulateWinners(ctx context.Context, w wish) (*history, error) {
	const share = 16 // of the piles: a table is that much slower than the bits
	within := g.defaultBudget()
	within.piles = min(within.piles, w.end/share)
	t, err := g.findPeriod(ctx, winners, w.top, within)
	if t.period.Length == 0 {
		return nil, err
	}
	return &history{solver: g.winnerOnly(), winners: t, length: t.period.Length, cycle: t.cycle}, err
}

// closeCycle makes the history endless if its last piles repeat earlier ones,
// with the same winners and the same number of turns more. By induction, all
// later piles then do so too, provided that
//
//   - the repeat is as long as the greatest take, so every move stays inside it;
//   - the leave sets repeat with it;
//   - it also spans one period of the leave sets. If a player is ever stuck
//     again, it happens in there, and shows that no turns are added.
//
// A tail counts as a take of its start plus one round, and then no turns may be added.
func (h *history) closeCycle(leaveStart, leaveLength int64) (bool, error) {
	span := func(round int64) int64 { return h.recallFor(round) + leaveLength }
	last, settled := len(h.entries)-1, leaveStart+h.recall()
	if h.end()-span(leaveLength) >= max(h.start(last), settled) {
		h.entries[last].last, h.length = math.MaxInt64, 1
		return true, nil
	}

	// A token is what must match; the last stretch may be cut short, and has none.
	type token struct {
		piles, phase, gain, lead int64
		wins                     [2]bool
	}
	tokens, err := memory.Sparse[token](last)
	if err != nil {
		return false, err
	}
	for i := 1; i < last; i++ {
		now, before := h.entries[i], h.entries[i-1]
		tokens[i] = token{
			piles: now.last - before.last, phase: now.last % leaveLength,
			gain: now.scores[game.First].turns() - before.scores[game.First].turns(),
			lead: now.scores[game.Second].turns() - now.scores[game.First].turns(),
			wins: [2]bool{now.scores[game.First].wins(), now.scores[game.Second].wins()},
		}
	}
	for p, count := range repeats(tokens) {
		now, then := h.entries[last-1], h.entries[last-1-p]
		length, shift := now.last-then.last, now.scores[game.First].turns()-then.scores[game.First].turns()
		from := max(h.start(last-count), settled+length)
		if now.last+1-from >= span(length) && (shift == 0 || !h.hasTail()) {
			h.entries, h.length, h.shift = h.entries[:last], length, shift
			h.cycle = h.cycleOf(length, now.last)
			return true, nil
		}
	}
	return false, nil
}

// recordNear tries to find the scores from pile keep to pile end without
// starting at 0. It solves a window below them twice: once as if the first
// player had won all the piles under the window, and once as if the second had.
// The truth lies between, so where the two agree, it is known. If they differ
// it takes a larger window, and it returns nil before it has wasted a tenth of
// the time of a full solution.
func (g *solver) recordNear(ctx context.Context, w wish) (*history, error) {
	const firstTakes = 8 // that the first window spans
	partisan := *g
	partisan.players = 2 // the two guesses treat the players differently
	widest := w.keep / windowShare
	var spent float64 // piles, as a share of those that the long way needs
	for width := min(g.reach(), w.keep/firstTakes)*firstTakes + 1; width < widest && w.end-w.keep < widest; width *= growth {
		var guesses [2]*history
		for winner := range guesses {
			j := job{start: w.keep - width - g.reach(), open: w.keep - width, keep: w.keep, end: w.end, assumed: [2]score{worst, worst}}
			j.assumed[winner] = best
			share := float64(j.end-j.start) / float64(w.end)
			spent += share
			h, err := partisan.record(progress.Part(ctx, spent-share, share), j, math.MaxInt, w.filter)
			if err != nil {
				return nil, err
			}
			guesses[winner] = h
		}
		if h := guesses[game.First]; slices.Equal(h.entries, guesses[game.Second].entries) {
			h.open = 0 // nothing in it rests on a guess
			return h, nil
		}
	}
	return nil, nil
}
