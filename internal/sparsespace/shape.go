package sparsespace

import "slices"

// A Shape is moves that are the same from each pile.
type Shape struct {
	Takes []int // that leave one pile
	Cuts  []Cut
}

// A Cut takes some stones, and splits the rest in every way that leaves Least or more in the
// smaller pile, and Gap or more between the two. Grundy's game is Cut{0, 1, 1}.
type Cut struct{ Take, Least, Gap int }

// At returns the cut's moves from pile n.
func (c Cut) At(n int) Split { return Split{n - c.Take, c.Least, (n - c.Take - c.Gap) >> 1} }

// allows reports whether the cut may leave a pile of that size from one of n.
func (c Cut) allows(n, size int) bool {
	other := n - c.Take - size
	return min(size, other) >= c.Least && max(size-other, other-size) >= c.Gap
}

// span bounds every number in the shape, and so the piles at either end or in the
// middle of a split that are exceptions.
func (s *Shape) span() (span int) {
	for _, take := range s.Takes {
		span = max(span, take)
	}
	for _, c := range s.Cuts {
		span = max(span, max(c.Take, -c.Take)+c.Least+c.Gap)
	}
	return span
}

func (s *Shape) equal(other *Shape) bool {
	return slices.Equal(s.Takes, other.Takes) && slices.Equal(s.Cuts, other.Cuts)
}

// splitsAt returns the splits of pile n, in the memory of into.
func (s *Shape) splitsAt(n int, into []Split) []Split {
	into = into[:0]
	for _, c := range s.Cuts {
		into = append(into, c.At(n))
	}
	return into
}

// movesAt sets m to the moves of pile n.
func (s *Shape) movesAt(n int, values []uint16, m *Moves) {
	m.Values, m.Splits = m.Values[:0], s.splitsAt(n, m.Splits)
	for _, take := range s.Takes {
		m.Values = append(m.Values, values[n-take])
	}
}
