package intset

import "github.com/zermelo/zermelo/internal/arith"

// Complements are pushed down to the simple sets, and the written-out parts of
// a union or an intersection are merged into one. So no search steps through a
// long range one number at a time.

func complement(n node) node {
	switch n := n.(type) {
	case spans:
		return n.gaps()
	case compositeSet:
		return union{Range(0, 1).root, primeSet{}}
	case primeSet:
		return union{Range(0, 1).root, compositeSet{}}
	case outside:
		return n.node
	case union:
		return intersect(complements(n))
	case intersection:
		return unite(complements(n))
	}
	return outside{n}
}

func complements(nodes []node) []node {
	out := make([]node, len(nodes))
	for i, n := range nodes {
		out[i] = complement(n)
	}
	return out
}

// split parts the written-out sets from the others.
func split(nodes []node) (written []spans, others []node) {
	for _, n := range nodes {
		if s, ok := n.(spans); ok {
			written = append(written, s)
		} else {
			others = append(others, n)
		}
	}
	return written, others
}

func unite(nodes []node) node {
	written, others := split(nodes)
	if len(written) == 0 {
		return union(others)
	}
	var all spans
	for _, s := range written {
		all.list = append(all.list, s.list...)
		all.endless = all.endless || s.endless
	}
	all.list = merged(all.list)
	if len(others) == 0 {
		return all
	}
	return append(union{all}, others...)
}

func intersect(nodes []node) node {
	written, others := split(nodes)
	if len(written) == 0 {
		return intersection(others)
	}
	var missing []span
	endless, unbounded := false, true
	for _, s := range written {
		missing = append(missing, s.gaps().list...)
		endless = endless || s.endless
		unbounded = unbounded && s.bound() == Max
	}
	all := spans{list: merged(missing)}.gaps()
	all.endless = endless && unbounded
	if len(others) == 0 {
		return all
	}
	return append(intersection{all}, others...)
}

// commonPeriod returns a period of all the nodes, or 0.
func commonPeriod(nodes []node) (start, length int64) {
	length = 1
	for _, n := range nodes {
		s, l := periodOf(n)
		start, length = max(start, s), arith.LCM(length, l)
		if length == 0 {
			return 0, 0
		}
	}
	return start, length
}

func cursorsOf(nodes []node, s *scan) []Cursor {
	cursors := make([]Cursor, len(nodes))
	for i, n := range nodes {
		cursors[i] = n.cursor(s)
	}
	return cursors
}

type union []node

func (u union) period() (start, length int64) { return commonPeriod(u) }
func (u union) cursor(s *scan) Cursor         { return unionCursor(cursorsOf(u, s)) }

func (u union) bound() int64 {
	bound := int64(-1)
	for _, n := range u {
		bound = max(bound, n.bound())
	}
	return bound
}

type unionCursor []Cursor

// A union looks near before it looks far, so that a part with no member for a
// long way does not hold up one that has a member close by.
const nearby = 64

func (u unionCursor) First(lo, hi int64) int64 {
	for width := int64(nearby); lo <= hi; width = min(width, Max/4) * 4 {
		best, end := int64(-1), lo+min(width, hi-lo)
		for _, c := range u {
			if n := c.First(lo, end); n >= 0 {
				best, end = n, n-1
			}
		}
		if best >= 0 || end == hi {
			return best
		}
		lo = end + 1
	}
	return -1
}

func (u unionCursor) Last(lo, hi int64) int64 {
	for width := int64(nearby); lo <= hi; width = min(width, Max/4) * 4 {
		best, start := int64(-1), hi-min(width, hi-lo)
		for _, c := range u {
			best = max(best, c.Last(max(start, best), hi))
		}
		if best >= 0 {
			return best
		}
		hi = start - 1
	}
	return -1
}

type intersection []node

func (x intersection) period() (start, length int64) { return commonPeriod(x) }

func (x intersection) bound() int64 {
	bound := int64(Max)
	for _, n := range x {
		bound = min(bound, n.bound())
	}
	return bound
}

func (x intersection) cursor(s *scan) Cursor {
	c := &leapfrog{scan: s, parts: cursorsOf(x, s), bound: x.bound()}
	c.start, c.length = x.period()
	return c
}

// A leapfrog lets each part in turn jump to its next member, until all agree.
type leapfrog struct {
	*scan
	parts         []Cursor
	bound         int64
	start, length int64 // the period; one without a member ends the search
}

func (l *leapfrog) First(lo, hi int64) int64 {
	hi = min(hi, l.bound)
	if from := max(lo, l.start); l.length > 0 && hi > from && hi-from > l.length {
		hi = from + l.length
	}
	return l.agree(lo, func(c Cursor, n int64) int64 { return c.First(n, hi) })
}

func (l *leapfrog) Last(lo, hi int64) int64 {
	hi = min(hi, l.bound)
	if from := max(lo, l.start); l.length > 0 && hi > from && hi-from > l.length {
		if n := l.Last(hi-l.length, hi); n >= 0 {
			return n
		}
		hi = from
	}
	return l.agree(hi, func(c Cursor, n int64) int64 { return c.Last(lo, n) })
}

func (l *leapfrog) agree(n int64, jump func(c Cursor, n int64) int64) int64 {
	for i, agreed := 0, 0; agreed < len(l.parts); i, agreed = (i+1)%len(l.parts), agreed+1 {
		next := jump(l.parts[i], n)
		if next < 0 || l.cancelled() {
			return -1
		}
		if next != n {
			n, agreed = next, 0
		}
	}
	return n
}

// outside is the complement of a set that has no long runs.
type outside struct{ node }

func (outside) bound() int64 { return Max }

func (o outside) cursor(s *scan) Cursor {
	inside := o.node.cursor(s)
	return &trial{s, func(n int64) bool { return inside.First(n, n) < 0 }}
}

// A predicate is a set that only its function knows.
type predicate struct{ contains func(n int64) bool }

func (*predicate) bound() int64                  { return Max }
func (*predicate) period() (start, length int64) { return 0, 0 }
func (p *predicate) cursor(s *scan) Cursor       { return &trial{s, p.contains} }

// A trial finds members by trying each number.
type trial struct {
	*scan
	contains func(n int64) bool
}

func (t *trial) First(lo, hi int64) int64 {
	for n := lo; n <= hi && n >= 0 && !t.cancelled(); n++ {
		if t.contains(n) {
			return n
		}
	}
	return -1
}

func (t *trial) Last(lo, hi int64) int64 {
	for n := hi; n >= lo && !t.cancelled(); n-- {
		if t.contains(n) {
			return n
		}
	}
	return -1
}
