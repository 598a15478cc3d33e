package pile

import (
	"context"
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
}

func (g *solver) solveOne(ctx context.Context, q question) (knowledge, error) {
	n, mover := q.piles[0], &g.sides[q.mover]
	end := mover.lastLeave(ctx, n, 0, n)
	if end < 0 {
		return singleHistory{&history{solver: g}, true}, ctx.Err()
	}
	keep := max(n-mover.reach, 0)
	g.limitTo(ctx, end)

	w := wish{keep: keep, end: end, filter: firstMoves(ctx, mover, q), anyTurns: true}
	near, err := g.shortcut(ctx, w)
	goesOn := q.Line || q.Turns > 1
	if err != nil || near != nil && (near.length > 0 || !goesOn) {
		return singleHistory{near, true}, err
	}
	if near == nil && g.turnsAreCostly(end) {
		g = g.winnerOnly()
	}
	j, keeps := job{keep: keep, end: end}, w.filter
	if goesOn {
		j, keeps = g.jobForPlay(q, keep, end, near), keepAll
	}
	h, err := g.record(ctx, j, math.MaxInt, keeps)
	return singleHistory{h, true}, err
}

// firstMoves returns the filter that keeps only what the mover can leave, in a form
// that does not depend on the other piles' scores. Unless the moves will be rated,
// it keeps only the best.
func firstMoves(ctx context.Context, mover *side, q question) filter {
	opponent, bestOnly := q.mover.Other(), q.Turns < 1
	return func(h *history, s stretch) {
		h.startOnly, h.bestOnly = true, bestOnly
		last := len(h.entries) - 1
		if bestOnly && last >= 0 && s.scores[opponent] > h.entries[last].scores[opponent] {
			return
		}
		kept := entry{last: mover.lastLeave(ctx, q.piles[0], s.first, s.last)}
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
	if near != nil {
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
	n, s := piles.at(0), &h.sides[mover]
	if !h.isStart && (h.startOnly || h.first > max(n-s.reach, 0)) {
		return Move{}, false, errPastPlan
	}
	lowest, top := best, n
	if h.length == 0 {
		top = h.end()
	}
	// Only the last pile of a stretch can be the best to leave.
	for lowest != worst {
		leave := s.lastLeave(ctx, n, h.first, top)
		if leave < 0 {
			break
		}
		stretch := h.at(leave)
		if score := stretch.scores[mover.Other()]; !found || score < lowest {
			move, found, lowest = Move{Take: n - leave, Leave: leave}, true, score
		}
		top = stretch.first - 1
	}
	if found && !h.isStart && !h.isSure(n, lowest.turns()+1) {
		return Move{}, false, errPastPlan
	}
	return move, found, nil
}

func (h singleHistory) play(Move) knowledge { return singleHistory{h.history, false} }
