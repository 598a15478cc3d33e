package pile

import (
	"context"
	"math"
	"slices"
)

// Both shortcuts need takes that are small beside the pile, and both are proofs:
// they change the time, never the answer.

const (
	// A search for a period gives up at this many stretches, or table steps.
	periodStretches = 1 << 20
	periodSteps     = 4e9
	// Up to this many table steps, turns are counted even if the winner alone
	// would come much sooner. Take-a-square gets there at about 2*10^7 stones.
	turnSteps = 1e11
	// The same for dense takes, where take-a-prime needs some seconds at this pile.
	turnPiles = 10_000_000
)

// findCycle looks for a period in the scores that is proved well before pile
// end. It returns a history that goes on for ever, or nil.
func (g *game) findCycle(ctx context.Context, end int64) (*history, error) {
	start, length, ok := g.leavePeriod()
	if !ok || g.reach() > end/16 {
		return nil, nil
	}
	for piles := g.reach() + start + length + 16; piles <= end/8; {
		piles *= 4
		if !g.takesOneRange() && float64(piles)*g.stepsPerPile() > periodSteps {
			break
		}
		h, err := g.record(ctx, job{end: piles}, periodStretches, keepAll)
		if h == nil || h.closeCycle(start, length) {
			return h, err
		}
	}
	return nil, nil
}

// closeCycle makes the history endless if its last piles repeat earlier ones,
// with the same winners and the same number of turns more. By induction, all
// later piles then do so too, provided that
//
//   - the repeat is as long as the greatest take, so every move stays inside it;
//   - the leave sets repeat with it;
//   - it also spans one period of the leave sets. If a player is ever stuck
//     again, it happens in there, and shows that no turns are added.
func (h *history) closeCycle(leaveStart, leaveLength int64) bool {
	span, settled := h.reach()+leaveLength, leaveStart+h.reach()
	last := len(h.entries) - 1
	if h.end()-span >= max(h.start(last), settled) {
		h.entries[last].last, h.length = math.MaxInt64, 1
		return true
	}

	// A token is what must match; the last stretch may be cut short, and has none.
	type token struct {
		piles, phase, gain, lead int64
		wins                     [2]bool
	}
	tokens := make([]token, last)
	for i := 1; i < last; i++ {
		now, before := h.entries[i], h.entries[i-1]
		tokens[i] = token{
			piles: now.last - before.last, phase: now.last % leaveLength,
			gain: now.scores[First].turns() - before.scores[First].turns(),
			lead: now.scores[Second].turns() - now.scores[First].turns(),
			wins: [2]bool{now.scores[First].wins(), now.scores[Second].wins()},
		}
	}
	needed := 1
	for needed < last && h.start(last)-h.start(last-needed) < span {
		needed++
	}
	for p, repeat := range repeatLengths(tokens) {
		if int(repeat) >= needed && h.start(last-needed-p) >= settled {
			now, then := h.entries[last-1], h.entries[last-1-p]
			h.entries = h.entries[:last]
			h.length, h.shift = now.last-then.last, now.scores[First].turns()-then.scores[First].turns()
			return true
		}
	}
	return false
}

// recordNear tries to find the scores from pile keep to pile end without
// starting at 0. It solves a window below them twice: once as if the first
// player had won all the piles under the window, and once as if the second had.
// The truth lies between, so where the two agree, it is known. If they differ
// it takes a larger window, and it returns nil before it has wasted a tenth of
// the time of a full solution.
func (g *game) recordNear(ctx context.Context, keep, end int64, f filter) (*history, error) {
	partisan := *g
	partisan.players = 2 // the two guesses treat the players differently
	for width := min(g.reach(), keep/8)*8 + 1; width < keep/64 && end-keep < keep/64; width *= 4 {
		var guesses [2]*history
		for winner := range guesses {
			j := job{start: keep - width - g.reach(), open: keep - width, keep: keep, end: end, assumed: [2]score{worst, worst}}
			j.assumed[winner] = best
			var err error
			if guesses[winner], err = partisan.record(ctx, j, math.MaxInt, f); err != nil {
				return nil, err
			}
		}
		if slices.Equal(guesses[First].entries, guesses[Second].entries) {
			return guesses[First], nil
		}
	}
	return nil, nil
}

// shortcut returns the scores from pile keep to pile end if a shortcut finds
// them, and otherwise nil. With anyTurns, it may leave the turns uncounted.
func (g *game) shortcut(ctx context.Context, keep, end int64, f filter, anyTurns bool) (*history, error) {
	h, err := g.findCycle(ctx, end)
	if h == nil && err == nil && anyTurns && g.tick != 0 && float64(end)*g.stepsPerPile() > periodSteps {
		h, err = g.winnerOnly().findCycle(ctx, end)
	}
	if h == nil && err == nil {
		h, err = g.recordNear(ctx, keep, end, f)
	}
	return h, err
}

// turnsAreCostly reports whether the winner of the piles up to end would come
// so much sooner than the turns that it should come alone.
func (g *game) turnsAreCostly(end int64) bool {
	j := job{end: end}
	if g.takesOneRange() || !g.winnerOnly().suitsClasses(j) {
		return false
	} else if g.suitsClasses(j) {
		return end > turnPiles
	}
	return float64(end)*g.stepsPerPile() > turnSteps || fits(end, 32*float64(g.reach())) != nil
}

// A need is how much of a game an answer depends on.
type need int

const (
	needBest  need = iota // the best first move
	needMoves             // every first move
	needLine              // the whole game
)

// solveOne returns a history that answers for a single pile.
func (g *game) solveOne(ctx context.Context, n int64, want need) (*history, error) {
	first := &g.sides[First]
	end := first.lastLeave(ctx, n, 0, n)
	if end < 0 {
		return &history{game: g}, ctx.Err()
	}
	keep := max(n-first.reach, 0)
	g.limitTo(ctx, end)

	// Keep only what the first player can leave, in a form that does not depend
	// on the other piles' scores.
	f := func(h *history, s stretch) {
		kept, last := entry{scores: [2]score{Second: s.scores[Second]}}, len(h.entries)-1
		if want != needMoves && last >= 0 && s.scores[Second] > h.entries[last].scores[Second] {
			return
		}
		if kept.last = first.lastLeave(ctx, n, s.first, s.last); kept.last < 0 {
			return
		}
		if last >= 0 && (want != needMoves || h.entries[last].scores == kept.scores) {
			h.entries = h.entries[:last]
		}
		h.entries = append(h.entries, kept)
	}
	h, err := g.shortcut(ctx, keep, end, f, true)
	if err != nil || h != nil && (h.length > 0 || want != needLine) {
		return h, err
	}

	j := job{keep: keep, end: end}
	if h == nil && g.turnsAreCostly(end) {
		g = g.winnerOnly()
	}
	if want == needLine {
		j.keep, f = 0, keepAll
	}
	if h != nil {
		// A move is best if the game then lasts so many turns, and nothing further
		// down than that many takes can bear on it.
		if depth := h.entries[0].scores[Second].turns() + 3; depth < keep/max(g.reach(), 1) {
			j.open = keep - (depth-1)*g.reach()
			j.start, j.assumed = j.open-g.reach(), [2]score{best, best}
		}
	}
	return g.record(ctx, j, math.MaxInt, f)
}
