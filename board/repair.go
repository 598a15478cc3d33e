package board

import (
	"context"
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
	if _, gaveUp := m.search(mate, m.effort.longSearch); gaveUp {
		m.pushAlone(mate)
	} else {
		m.revive()
	}
	m.live[p>>6] |= bit
	if has(m.free, mate) {
		m.lay(p, h)
		return false
	}
	return true
}

// pushAlone looks for a long path from the free square at root, in a fifth of the
// memory that a search would take. With one seeker and exact heights, push-relabel
// goes straight to a free square, or changes nothing.
func (m *Matching) pushAlone(root int) {
	colour := (root>>6/m.stride - 1 + root) & 1
	for row := range m.rows {
		for w := m.rowStart(row); w < m.rowStart(row+1); w++ {
			m.live[w] &^= m.free[w] & evenInRow(row+colour)
		}
	}
	m.live[root>>6] |= 1 << (root & 63)
	_ = m.pusher.run(context.Background(), &m.grid, colour, 0, m.rows) // only a context can make it fail
	m.allLive = false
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
