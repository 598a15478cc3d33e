package pile

import (
	"context"
	"sort"
)

// A history holds the scores of a range of piles, and plays one pile by them.
type history struct {
	*game
	first   int64
	entries []entry
	hint    int // the entry that was asked for last

	// If length is not 0, the history goes on for ever. Its last length piles
	// repeat, and each time their games take shift more turns.
	length, shift int64
}

// An entry is the end of a stretch.
type entry struct {
	last   int64
	scores [2]score
}

// A filter decides what a history keeps of a stretch.
type filter func(h *history, s stretch)

func keepAll(h *history, s stretch) { h.entries = append(h.entries, entry{s.last, s.scores}) }

// record does a job and returns what the filter kept. It returns nil if that
// is more than limit entries.
func (g *game) record(ctx context.Context, j job, limit int, keep filter) (*history, error) {
	h := &history{game: g, first: max(j.start, j.keep)}
	var full error
	j.emit = func(s stretch) bool {
		if n := len(h.entries); n == cap(h.entries) {
			// The new array, and all the old ones, whose addresses it cannot reuse.
			if full = fits(j.end, 4*24*float64(n)); full != nil {
				return false
			}
			h.entries = append(make([]entry, 0, 2*n+2), h.entries...)
		}
		keep(h, s)
		return len(h.entries) <= limit
	}
	if err := g.solve(ctx, j); err != nil {
		return nil, err
	}
	if full != nil || len(h.entries) > limit {
		return nil, full
	}
	return h, nil
}

// end returns the last pile that the entries cover.
func (h *history) end() int64 {
	if len(h.entries) == 0 {
		return -1
	}
	return h.entries[len(h.entries)-1].last
}

// start returns the first pile of entry i.
func (h *history) start(i int) int64 {
	if i == 0 {
		return h.first
	}
	return h.entries[i-1].last + 1
}

// at returns a stretch that holds pile n.
func (h *history) at(n int64) stretch {
	var rounds int64
	if end := h.end(); n > end {
		rounds = (n-end-1)/h.length + 1
	}
	back := n - rounds*h.length
	// Games and sequences mostly ask for the entry next to the last one.
	i := h.hint
	if back > h.entries[i].last {
		i++
	} else if back < h.start(i) {
		i--
	}
	if back > h.entries[i].last || back < h.start(i) {
		i = sort.Search(len(h.entries), func(i int) bool { return h.entries[i].last >= back })
	}
	h.hint = i
	e := h.entries[i]
	s := stretch{first: n - (back - h.start(i)), last: n + min(e.last-back, int64(best)-n), scores: e.scores}
	for p, old := range s.scores {
		if rounds > 0 {
			s.scores[p] = newScore(old.wins(), min(old.turns()+rounds*h.shift, int64(best)-1))
		}
	}
	return s
}

// each yields the stretches from pile from to pile to.
func (h *history) each(from, to int64, yield func(stretch) bool) {
	for {
		s := h.at(from)
		s.first, s.last = from, min(s.last, to)
		if !yield(s) || s.last == to {
			return
		}
		from = s.last + 1
	}
}

func (h *history) judge(p Player, piles []int64) Outcome {
	s := h.at(piles[0]).scores[p]
	if h.tick == 0 {
		return outcome(p, s.wins(), Unknown)
	}
	return outcome(p, s.wins(), s.turns())
}

func (h *history) bestMove(ctx context.Context, p Player, piles []int64) (move Move, found bool) {
	n, lowest := piles[0], best
	top := n
	if h.length == 0 {
		top = h.end()
	}
	for {
		leave := h.sides[p].lastLeave(ctx, n, h.first, top)
		if leave < 0 {
			return move, found
		}
		s := h.at(leave)
		if score := s.scores[p.Other()]; !found || score < lowest {
			move, found, lowest = Move{Take: n - leave, Leave: leave}, true, score
		}
		if lowest == worst {
			return move, true
		}
		top = s.first - 1
	}
}
