package pile

import (
	"context"
	"math"
	"sort"

	"github.com/zermelo/zermelo/internal/memory"
)

// A history holds the scores of a range of piles.
type history struct {
	*solver
	first   int64
	entries []entry
	open    int64 // the job's: below it, scores were assumed

	// A filter may have kept only the first moves from some pile, or only the best.
	startOnly, bestOnly bool

	hint int // the entry that was asked for last

	// If length is not 0, the history goes on for ever. Its last length piles
	// repeat, and each time their games take shift more turns.
	length, shift int64
	cycle         cycle
	winners       *valueTable // if not nil, it has a period, and stands in for the entries

	known int64 // if not 0, it holds every score up to this pile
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
func (g *solver) record(ctx context.Context, j job, limit int, keep filter) (*history, error) {
	h := &history{solver: g, first: max(j.start, j.keep), open: j.open}
	var full error
	j.emit = func(s stretch) bool {
		if len(h.entries) == cap(h.entries) {
			h.entries, full = memory.Grow(h.entries, 1)
		}
		if full != nil {
			return false
		}
		keep(h, s)
		return len(h.entries) <= limit
	}
	if err := g.score(ctx, j); err != nil {
		return nil, err
	}
	if full != nil || len(h.entries) > limit {
		return nil, full
	}
	return h, nil
}

// end returns the last pile that the entries cover.
func (h *history) end() int64 {
	if h.winners != nil {
		return h.winners.period.Start + h.length - 1
	}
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
	if h.winners != nil {
		value := h.winners.at(n)
		return stretch{n, n, [2]score{newScore(value&1 != 0, 0), newScore(value&2 != 0, 0)}}
	}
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
	behind, ahead := back-h.start(i), min(e.last-back, math.MaxInt64-n)
	s := stretch{first: n - behind, last: n + ahead, scores: e.scores}
	for p := 0; p < len(s.scores) && rounds > 0; p++ {
		turns := min(e.scores[p].turns()+rounds*h.shift, maxTurns)
		s.scores[p] = newScore(e.scores[p].wins(), turns)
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
