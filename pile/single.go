package pile

import (
	"context"
	"iter"
	"math"

	"github.com/zermelo/zermelo/game"
)

// A single pile is played by the scores of the piles below it. They stream by from
// an engine, and the plan says how many are kept: the best move's, every first
// move's, or those of all the piles that the turns to come can reach.

// A singleHistory is a history, as it bears on the position of one pile.
type singleHistory struct {
	*history
	isStart bool // it is the position that was solved, whose every move is covered
	pile    int  // the index of the only one that has a move
}

// onlyPile returns the index of the only pile in which anyone can move. It reports false if there are several.
func (g *solver) onlyPile(ctx context.Context, piles []int64) (index int, ok bool) {
	if len(piles) == 1 {
		return 0, true
	}
	count := 0
	for i := 0; i < len(piles) && count < 2; i++ {
		n := piles[i]
		if g.sides[game.First].lastLeave(ctx, n, 0, n) >= 0 || g.players == 2 && g.sides[game.Second].lastLeave(ctx, n, 0, n) >= 0 {
			index, count = i, count+1
		}
	}
	return index, count < 2
}

func (g *solver) solveOne(ctx context.Context, q question) (knowledge, error) {
	index, _ := g.onlyPile(ctx, q.piles)
	h, err := q.batch.sharedScores(ctx)
	if h != nil || err != nil {
		return singleHistory{h, false, index}, err
	}
	own := *g
	h, err = own.historyBelow(ctx, q.piles[index], q)
	return singleHistory{h, true, index}, err
}

// historyBelow returns the scores that a question needs, of the piles below n.
func (g *solver) historyBelow(ctx context.Context, n int64, q question) (*history, error) {
	mover := g.sides[q.mover]
	end := mover.lastLeave(ctx, n, 0, n)
	if end < 0 {
		return &history{solver: g}, ctx.Err()
	}
	keep := max(n-mover.reach, 0)
	g.limitTo(ctx, end)

	w := wish{keep: keep, end: end, top: n, filter: firstMoves(ctx, &mover, n, q)}
	g, near, err := g.shortcutFor(ctx, w, q.Ask)
	goesOn := q.Line || q.Turns > 1
	switch {
	case err != nil || near != nil && (near.length > 0 || !goesOn):
		return near, err
	case goesOn:
		return g.record(ctx, g.jobForPlay(q, keep, end, near), math.MaxInt, keepAll)
	}
	j := job{keep: keep, end: end}
	if len(mover.runs) <= fewRuns {
		j.wanted = func(from int64) int64 { return n - max(mover.takes.Last(1, n-from), 0) }
	}
	return g.record(ctx, j, math.MaxInt, w.filter)
}

// firstMoves returns the filter that keeps only what the mover can leave, in a form
// that does not depend on the other piles' scores. Unless the moves will be rated,
// it keeps only the best.
func firstMoves(ctx context.Context, mover *side, n int64, q question) filter {
	opponent, bestOnly := q.mover.Other(), q.Turns < 1
	return func(h *history, s stretch) {
		h.startOnly, h.bestOnly = true, bestOnly
		last := len(h.entries) - 1
		if bestOnly && last >= 0 && s.scores[opponent] > h.entries[last].scores[opponent] {
			return
		}
		kept := entry{last: mover.lastLeave(ctx, n, s.first, s.last)}
		if kept.last < 0 {
			return
		}
		kept.scores[opponent] = s.scores[opponent]
		if last >= 0 && (bestOnly || h.entries[last].scores == kept.scores) {
			h.entries = h.entries[:last]
		}
		h.entries = append(h.entries, kept)
	}
}

// jobForPlay returns the job for a plan that goes past the first move. If near is
// not nil, it holds the first moves' scores. A game of so many turns cannot feel
// what lies further down than that many takes, so the job need not start at 0.
func (g *solver) jobForPlay(q question, keep, end int64, near *history) job {
	// below returns the pile that so many takes could reach from keep.
	below := func(takes int64) int64 {
		if takes >= keep/max(g.reach(), 1) {
			return 0
		}
		return keep - takes*g.reach()
	}
	j, ahead := job{end: end}, int64(min(max(q.Turns-1, 0), math.MaxInt32))
	if near != nil && g.turnCost != 0 {
		var turns int64
		for _, e := range near.entries {
			turns = max(turns, e.scores[q.mover.Other()].turns())
		}
		const spare = 2 // turns: the first move's, and one to see that the last has no reply
		j.open = below(min(turns, math.MaxInt64/2) + 2*ahead + spare)
	}
	if j.open > 0 {
		j.start, j.assumed = j.open-g.reach(), [2]score{best, best}
	}
	if !q.Line {
		j.keep = below(ahead)
	}
	return j
}

// isSure reports whether a game of so many turns from a pile stays above the piles
// whose scores were assumed. Such a score is the true one, and no other need be.
func (h *history) isSure(pile, turns int64) bool {
	return h.open == 0 || pile >= h.open && turns <= (pile-h.open)/max(h.reach(), 1)
}

func (h singleHistory) after(mover game.Player, m Move) (game.Outcome, error) {
	if h.startOnly && !h.isStart || m.Leave < h.first || h.bestOnly && m.Leave != h.end() {
		return game.Outcome{}, errPastPlan
	}
	s := h.at(m.Leave).scores[mover.Other()]
	if !h.isSure(m.Leave, s.turns()) {
		return game.Outcome{}, errPastPlan
	}
	return h.outcome(mover.Other(), s), nil
}

func (h singleHistory) best(ctx context.Context, mover game.Player, piles *row) (move Move, found bool, err error) {
	n, s := piles.at(h.pile), &h.sides[mover]
	if !h.isStart && (h.startOnly || h.first > max(n-s.reach, 0)) {
		return Move{}, false, errPastPlan
	}
	lowest, top := best, n
	if h.length == 0 {
		top = h.end()
	}
	isBest := func() bool { return found && n <= h.known && h.leaving(lowest) == h.at(n).scores[mover] }
	// Only the last pile of a stretch can be the best to leave.
	for lowest != worst && !isBest() {
		leave := s.lastLeave(ctx, n, h.first, top)
		if leave < 0 {
			break
		}
		if h.cycle.isMiddle(n, leave) {
			top = h.cycle.last // a near take does as well as any to the middle
			continue
		}
		stretch := h.at(leave)
		if score := stretch.scores[mover.Other()]; !found || score < lowest {
			move, found, lowest = Move{Pile: h.pile, Take: n - leave, Leave: leave}, true, score
		}
		top = stretch.first - 1
	}
	if found && !h.isStart && !h.isSure(n, lowest.turns()+1) {
		return Move{}, false, errPastPlan
	}
	return move, found, nil
}

func (h singleHistory) winning(ctx context.Context, mover game.Player, n int64) iter.Seq[Move] {
	next := func(pile int64) int64 {
		s := h.at(pile)
		if s.scores[mover.Other()].wins() {
			return s.first - 1
		}
		return pile
	}
	return movesTo(n, h.sides[mover].wantedLeaves(ctx, n, 0, h.cycle, next))
}

// holdsAllMoves reports whether it has the score after each move.
func (h singleHistory) holdsAllMoves() bool {
	return h.length > 0 || h.isStart && !h.bestOnly && h.open == 0
}

func (h singleHistory) play(Move) knowledge { return singleHistory{h.history, false, h.pile} }
