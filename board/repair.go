package board

import (
	"math"
	"slices"
)

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() *Matching {
	c := &Matching{grid: m.grid, stale: true}
	c.open, c.words = slices.Clone(m.open), slices.Clone(m.words)
	return c
}

// Uncover changes m to a maximum matching that leaves square v uncovered, and
// reports whether there is one. It costs at most one search of the board.
func (m *Matching) Uncover(v int) bool {
	p := m.place(v)
	w := &m.words[p>>6]
	if m.Mate(v) < 0 {
		return true
	}
	if !m.allLive {
		for i, open := range m.open {
			m.words[i].live = open
		}
		m.allLive = true
	}
	h, bit := w.heading(p), uint64(1)<<(p&63)
	mate := m.lift(p)
	w.live &^= bit
	end, _ := m.search(mate, math.MaxInt)
	m.revive()
	w.live |= bit
	if end < 0 {
		m.lay(p, h)
	}
	return end >= 0
}

// Delete makes square v a hole, and removes its domino. The matching stays
// maximum if v was uncovered or essential; call [Matching.Uncover] first when
// that is not known. The board that was solved does not change.
func (m *Matching) Delete(v int) {
	p := m.place(v)
	if m.Mate(v) >= 0 {
		m.lift(p)
	}
	bit := uint64(1) << (p & 63)
	m.open[p>>6] &^= bit
	m.words[p>>6].free &^= bit
	m.words[p>>6].live &^= bit
	m.stale = true
}

// lift removes the domino on place p, and returns its other place.
func (g *grid) lift(p int) (mate int) {
	mate = p + g.steps()[g.words[p>>6].heading(p)]
	g.words[p>>6].uncover(p)
	g.words[mate>>6].uncover(mate)
	return mate
}
