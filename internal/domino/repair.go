package domino

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// Taking one square out of a maximum matching frees its mate, and any augmenting
// path then starts at that mate. So one search repairs the matching.

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() (*Matching, error) {
	slab, err := memory.Clone(m.slab)
	if err != nil {
		return nil, err
	}
	c := &Matching{worker: worker{grid: m.grid, bottom: m.Rows, effort: m.effort}, bands: m.bands, stale: m.stale}
	c.slab = slab
	c.layOut()
	return c, nil
}

// Uncover changes m to a maximum matching that leaves square v uncovered, and
// reports whether there is one. If not, or after an error, m is as it was.
func (m *Matching) Uncover(ctx context.Context, v int) (ok bool, err error) {
	if m.Mate(v) < 0 {
		return true, nil
	}
	if !m.allLive {
		copy(m.live, m.open)
		m.allLive = true
	}
	p := m.place(v)
	h, bit := m.heading(p), uint64(1)<<(p&63)
	mate := m.lift(p)
	m.live[p>>6] &^= bit
	if _, gaveUp := m.search(mate, m.colourOf(mate), m.effort.longSearch); gaveUp {
		err = m.pushAlone(ctx, mate)
	} else {
		m.revive()
	}
	m.live[p>>6] |= bit
	if has(m.free, mate) {
		m.lay(p, h)
		return false, err
	}
	return true, nil
}

// pushAlone looks for a long path from the free square at root, in a fifth of the
// memory that a search would take. With one seeker and exact heights, push-relabel
// goes straight to a free square, or changes nothing.
func (m *Matching) pushAlone(ctx context.Context, root int) error {
	colour := m.colourOf(root)
	for row := range m.Rows {
		for w := m.RowStart(row); w < m.RowStart(row+1); w++ {
			m.live[w] &^= m.free[w] & bitmap.Alternating(row+colour)
		}
	}
	m.live[root>>6] |= 1 << (root & 63)
	m.allLive = false
	return m.pusher.run(ctx, &m.grid, m.effort, colour, 0, m.Rows)
}

// Drop makes square v a hole and removes its domino, in constant time. The
// matching stays maximum only if v was uncovered or essential.
func (m *Matching) Drop(v int) {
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

// Restore undoes the last [Matching.Drop], of a square that shared a domino with mate.
func (m *Matching) Restore(v, mate int) {
	p := m.place(v)
	m.open[p>>6] |= 1 << (p & 63)
	m.allLive = false
	m.lay(p, heading(slices.Index(m.stepsAt(p)[:], m.place(mate)-p)))
}

// lift removes the domino on place p, and returns its other place.
func (g *grid) lift(p int) (mate int) {
	mate = g.across(p)
	g.uncover(p)
	g.uncover(mate)
	return mate
}
