package pile

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/progress"
	"github.com/zermelo/zermelo/intset"
)

// scoreByRanges is the engine for rules in which each player takes from one
// range, lo..hi, and may leave any set.
//
// The score at pile n comes from the lowest of the opponent's scores in the
// window n-hi..n-lo, among the piles that may be left. As n grows, that minimum
// changes only when its pile drops out of the window or a lower score comes in.
// The engine jumps from one such event to the next, and asks a leave set only
// for its first or last member in a range. Its time follows the number of
// stretches, about two for each K piles in prime/composite, and its memory the
// number in one window.
func (g *solver) scoreByRanges(ctx context.Context, j *job) error {
	var windows [2]window
	out, first := newStretcher(j), j.start
	begin := func() {
		for p := range windows {
			w := &windows[p]
			*w = window{leave: g.sides[p].leaves, end: j.end, wake: j.open, seen: j.start - 1, entering: -1}
			w.lo, w.hi = g.sides[p].onlyRun()
			w.changes.push(change{j.start, j.assumed[1-p]})
		}
		out.now = stretch{first: j.start, scores: j.assumed}
	}
	begin()
	now := &out.now
	for events := 1; !out.stopped; events++ {
		n := min(windows[game.First].wake, windows[game.Second].wake)
		if n > j.end {
			break
		}
		scores := now.scores
		for p := range windows {
			if w := &windows[p]; w.wake == n {
				scores[p] = g.stuck
				if w.slide(n) {
					scores[p] = g.leaving(w.lowest)
				}
			}
		}
		if (events+steadyEvery/2)%steadyEvery < steadyTries && n < j.keep {
			moved, err := g.runSteady(ctx, j, &windows, first, n, now.scores, scores)
			if err != nil {
				return err
			} else if moved {
				begin()
				events += steadyTries
				continue
			}
		}
		if scores[game.First] != now.scores[game.First] {
			windows[game.Second].note(n, scores[game.First])
		}
		if scores[game.Second] != now.scores[game.Second] {
			windows[game.First].note(n, scores[game.Second])
		}
		out.add(n, scores)
		if events%eventsPerCheck == 0 {
			if err := cmp.Or(windows[0].makeRoom(), windows[1].makeRoom(), progress.Report(ctx, n-first, j.end-first)); err != nil {
				return err
			}
		}
	}
	return out.finish(ctx)
}

const (
	eventsPerCheck = 1 << 12
	// Of so many events, a few in a row are looked at for steady play.
	steadyEvery, steadyTries = 64, 4
)

// makeRoom prepares for the events up to the next check. Each adds at most one
// change, and each change makes at most one option.
func (w *window) makeRoom() error {
	return cmp.Or(w.changes.makeRoom(eventsPerCheck), w.options.makeRoom(w.changes.len()+2*eventsPerCheck))
}

// A change is a pile and a score.
type change struct {
	pile  int64
	score score
}

// A window is one player's view of the opponent's scores.
type window struct {
	lo, hi int64
	leave  intset.Cursor
	end    int64 // of the job, below intset.Max

	// The piles up to seen have been looked at. changes holds where the
	// opponent's score changes, from the one in force at seen+1.
	seen    int64
	changes queue[change]

	// The piles looked at that may be left, and that no later one equals or
	// beats. They rise in pile and in score, and lowest is the first one's score.
	options queue[change]
	lowest  score

	wake     int64 // the minimum stays as it is below this pile
	entering int64 // if not -1, a pile with a lower score that comes in at wake
}

// slide moves the window to pile n, and reports whether there is a move.
func (w *window) slide(n int64) bool {
	bottom, top := max(n-w.hi, 0), n-w.lo
	if w.entering == top && top >= 0 && w.changes.back().pile <= top {
		// The newcomer beats everything before it, which need not be looked at.
		w.changes.keepBack()
		w.options.clear()
		w.options.push(change{top, w.changes.back().score})
		w.seen = top
	}
	for w.seen < top {
		last, s := top, w.changes.front().score
		if w.changes.len() > 1 && w.changes.at(1).pile <= top+1 {
			w.changes.dropFront()
			last = w.changes.front().pile - 1
		}
		if pile := w.leave.Last(max(w.seen+1, bottom), last); pile >= 0 {
			addOption(&w.options, change{pile, s})
		}
		w.seen = last
	}
	for w.options.len() > 0 && w.options.front().pile < bottom {
		w.options.dropFront()
	}

	w.wake, w.entering = w.end+1, -1
	canMove := w.options.len() > 0
	if canMove {
		w.lowest = w.options.front().score
		w.wakeBy(w.options.front().pile+1, w.hi)
	}
	if w.changes.len() > 1 {
		w.wakeBy(w.changes.at(1).pile, w.lo)
	}
	w.watch(w.seen+1, w.changes.front().score)
	if w.changes.len() > 1 {
		w.entering = -1
	}
	return canMove
}

// addOption appends to a queue whose front is the minimum of a sliding window.
func addOption(options *queue[change], option change) {
	for options.len() > 0 && options.back().score >= option.score {
		options.dropBack()
	}
	options.push(option)
}

// wakeBy brings the next event forward to pile+take, if that is sooner.
func (w *window) wakeBy(pile, take int64) {
	if take < w.wake-pile {
		w.wake = pile + take
	}
}

// watch sets an event for the first pile from the given one that may be left,
// if its score would be a new minimum.
func (w *window) watch(from int64, s score) {
	if w.options.len() > 0 && s >= w.lowest {
		return
	}
	if pile := w.leave.First(from, w.wake-1-w.lo); pile >= 0 {
		w.wake, w.entering = pile+w.lo, pile
	}
}

// note records that the opponent's score is s from pile n on.
func (w *window) note(n int64, s score) {
	if w.entering >= n {
		w.entering = -1 // it was found under the score before
	}
	w.changes.push(change{n, s})
	w.watch(n, s)
}
