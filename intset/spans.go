package intset

import (
	"cmp"
	"slices"
	"sort"
)

// A span is the numbers from lo to hi, both included.
type span struct{ lo, hi int64 }

// spans is a set that is written out: ascending spans with gaps between them.
type spans struct {
	list []span
	// The list stops only because numbers do, as with the powers of two.
	endless bool
}

// merged sorts list in place, and joins the spans that touch.
func merged(list []span) []span {
	slices.SortFunc(list, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	joined := list[:0]
	for _, s := range list {
		if last := len(joined) - 1; last >= 0 && s.lo-1 <= joined[last].hi {
			joined[last].hi = max(joined[last].hi, s.hi)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func listed(members []int64) spans {
	list := make([]span, 0, len(members))
	for _, n := range members {
		if n >= 0 {
			list = append(list, span{n, n})
		}
	}
	return spans{list: merged(list)}
}

// gaps returns the complement.
func (s spans) gaps() spans {
	var list []span
	next := int64(0)
	for _, in := range s.list {
		if in.lo > next {
			list = append(list, span{next, in.lo - 1})
		}
		if in.hi == Max {
			return spans{list: list}
		}
		next = in.hi + 1
	}
	return spans{list: append(list, span{next, Max})}
}

func (s spans) bound() int64 {
	switch {
	case s.endless:
		return Max
	case len(s.list) == 0:
		return -1
	}
	return s.list[len(s.list)-1].hi
}

func (s spans) period() (start, length int64) {
	switch {
	case s.endless:
		return 0, 0
	case len(s.list) == 0:
		return 0, 1
	}
	last := s.list[len(s.list)-1]
	if last.hi == Max {
		return last.lo, 1
	}
	return last.hi + 1, 1
}

func (s spans) cursor(*scan) Cursor {
	if len(s.list) == 1 {
		return &s.list[0]
	}
	return spanCursor(s.list)
}

func (s *span) First(lo, hi int64) int64 { return atMost(max(lo, s.lo), min(hi, s.hi)) }
func (s *span) Last(lo, hi int64) int64  { return atLeast(min(hi, s.hi), max(lo, s.lo)) }

type spanCursor []span

func (c spanCursor) First(lo, hi int64) int64 {
	i := sort.Search(len(c), func(i int) bool { return c[i].hi >= lo })
	if i == len(c) {
		return -1
	}
	return c[i].First(lo, hi)
}

func (c spanCursor) Last(lo, hi int64) int64 {
	i := sort.Search(len(c), func(i int) bool { return c[i].lo > hi })
	if i == 0 {
		return -1
	}
	return c[i-1].Last(lo, hi)
}

// atMost and atLeast return n, or -1 if it is past the limit.
func atMost(n, limit int64) int64 {
	if n > limit {
		return -1
	}
	return n
}

func atLeast(n, limit int64) int64 {
	if n < limit {
		return -1
	}
	return n
}
