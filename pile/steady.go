package pile

import (
	"context"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/progress"
)

// Where each player takes one range, one of them often wins every pile for a long way, as
// the first does in prime/composite between two wide gaps. The winner then leaves the least
// pile that is allowed, and the loser the greatest. So the turns grow by two at one pile
// after another, and each such pile gives the next:
//
//	the loser's turns grow at x
//	the winner's grow once the last pile below x that the winner may leave is out of reach
//	the loser's grow again once a pile from there on may be left
//
// That holds while both always have a move. It takes two questions to the leave sets, and no queues.

// A chain follows one player's leaves, to show that no pile is without a move.
type chain struct {
	*window
	last int64 // this may be left, and each pile up to last + hi has a move
}

// covers reports whether each pile up to n has one. The pile likely may be left.
func (c *chain) covers(n, likely int64) bool {
	if likely-c.last <= c.hi-c.lo+1 {
		c.last = max(c.last, likely)
	}
	for c.last < n-c.hi {
		c.last = c.leave.Last(c.last+1, c.last+c.hi-c.lo+1)
		if c.last < 0 {
			return false
		}
	}
	return true
}

// runSteady is for an event that changes the scores at pile n. If play is steady from there,
// it follows it up to the piles that the job keeps, and starts the job again from there.
// Progress counts from the pile first.
func (g *solver) runSteady(ctx context.Context, j *job, windows *[2]window, first, n int64, before, now [2]score) (moved bool, err error) {
	winner := game.First
	if !now[winner].wins() {
		winner = game.Second
	}
	loser := winner.Other()
	w, l := &windows[winner], &windows[loser]
	isStep := now[winner] == before[winner] && now[loser] == before[loser]+2 && now[loser] == g.leaving(now[winner]) && now[winner] == g.leaving(before[loser])
	if !isStep || !now[winner].wins() || max(w.hi, l.hi) > usablePeriod || j.keep > usablePeriod*4 || n < g.reach() {
		return false, nil
	}
	// Each must see only the other's latest score.
	oldest := w.leave.First(max(n-w.hi, 0), n-w.lo)
	if oldest < w.changes.back().pile || n-l.lo < l.changes.back().pile {
		return false, nil
	}
	winners, losers := chain{w, oldest}, chain{l, n - l.lo}
	left, rounds := w.leave.Last(oldest, n-1), int64(0)
	for {
		entering := l.leave.First(left+w.hi+1, j.keep-1-l.lo)
		if entering < 0 {
			break
		}
		next := entering + l.lo
		left = w.leave.Last(n, next-1)
		if left < 0 || !winners.covers(next, left) || !losers.covers(next, entering) {
			break
		}
		n = next
		rounds++
		if rounds%eventsPerCheck == 0 && progress.Report(ctx, n-first, j.end-first) != nil {
			break
		}
	}
	if rounds == 0 {
		return false, ctx.Err()
	}
	g.ran("steady")
	j.start, j.open = n-g.reach(), n
	j.assumed[winner], j.assumed[loser] = now[winner]-score(2*rounds), before[loser]+score(2*rounds)
	return true, ctx.Err()
}
