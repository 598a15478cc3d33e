package board

// peel lays the forced dominoes in word w: a free square with one free
// neighbour may always be matched to it (Karp and Sipser, 1981). Run to the
// end, this solves every board without a cycle.
func (m *Matching) peel(w int) {
	words, stride := m.words, m.stride
	for {
		free := words[w].free
		above, below := words[w-stride].free, words[w+stride].free
		hasLeft, hasRight := free<<1|words[w-1].free>>63, free>>1|words[w+1].free<<63
		level := free &^ (above | below)
		upright := free &^ (hasLeft | hasRight)
		if level&(hasLeft^hasRight)|upright&(above^below) == 0 {
			return
		}
		if ends := upright & above &^ below; ends != 0 {
			m.pairDown(w-stride, ends)
			m.covered(w-stride, ends)
		} else if ends := upright & below &^ above; ends != 0 {
			m.pairDown(w, ends)
			m.covered(w+stride, ends)
		} else if ends := level & hasRight &^ hasLeft; ends != 0 {
			// Each domino in a corridor forces the next.
			starts := hopRight(ends, level&hasRight)
			m.pairRight(w, starts)
			m.coveredAcross(w, starts<<1)
			if starts>>63 != 0 {
				m.covered(w+1, 1)
			}
		} else {
			starts := hopLeft(level&hasLeft&^hasRight, level&hasLeft)
			m.pairLeft(w, starts)
			m.coveredAcross(w, starts>>1)
			if starts&1 != 0 {
				m.covered(w-1, 1<<63)
			}
		}
	}
}

// covered wakes the words with a free neighbour of squares, which are in word w.
func (m *Matching) covered(w int, squares uint64) {
	if m.words[w].free&(squares<<1|squares>>1) != 0 {
		m.work.wake(w)
	}
	m.coveredAcross(w, squares)
}

// coveredAcross is covered for the neighbours outside word w.
func (m *Matching) coveredAcross(w int, squares uint64) {
	words, stride := m.words, m.stride
	if words[w-stride].free&squares != 0 {
		m.work.wake(w - stride)
	}
	if words[w+stride].free&squares != 0 {
		m.work.wake(w + stride)
	}
	if words[w-1].free>>63&squares != 0 {
		m.work.wake(w - 1)
	}
	if words[w+1].free<<63&squares != 0 {
		m.work.wake(w + 1)
	}
}

// markLive keeps in play the free squares that have a free neighbour. No
// augmenting path needs a forced domino.
func (m *Matching) markLive() {
	words, stride := m.words, m.stride
	for w := m.rowStart(0); w < m.rowStart(m.rows); w++ {
		free := words[w].free
		words[w].live = free & (free<<1 | free>>1 | words[w-1].free>>63 | words[w+1].free<<63 |
			words[w-stride].free | words[w+stride].free)
	}
}
