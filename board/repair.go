package board

import (
	"math"
	"slices"
)

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() *Matching {
	c := &Matching{grid: m.grid, stale: m.stale, effort: m.effort}
	c.slab = slices.Clone(m.slab)
	c.layOut()
	return c
}

// Uncover changes m to a maximum matching that leaves square v uncovered, and
// reports whether there is one. It costs at most one search of the board.
func (m *Matching) Uncover(v int) bool {
	p := m.place(v)
	if m.Mate(v) < 0 {
		return true
	}
	if !m.allLive {
		copy(m.live, m.open)
		m.allLive = true
	}
	h, bit := m.heading(p), uint64(1)<<(p&63)
	mate := m.lift(p)
	m.live[p>>6] &^= bit
	end, _ := m.search(mate, math.MaxInt)
	m.revive()
	m.live[p>>6] |= bit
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
	m.free[p>>6] &^= bit
	m.live[p>>6] &^= bit
	m.stale = true
}

// lift removes the domino on place p, and returns its other place.
func (g *grid) lift(p int) (mate int) {
	mate = p + g.steps()[g.heading(p)]
	g.uncover(p)
	g.uncover(mate)
	return mate
}
