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
	c.slab, c.leaks = slab, [2][]int{slices.Clone(m.leaks[0]), slices.Clone(m.leaks[1])}
	c.layOut()
	return c, nil
}

// Uncover changes m to a maximum matching that leaves square v uncovered, and
// reports whether there is one. If not, or after an error, m is as it was.
//
// It searches from v's mate and spreads the bound towards v by turns, each time four
// times as far, so it costs about as much as the one that ends first.
func (m *Matching) Uncover(ctx context.Context, v int) (bool, error) {
	if m.Mate(v) < 0 {
		return true, nil
	}
	p := m.place(v)
	longest := min(m.effort.longSearch, m.Rows*m.Cols/floodShare+firstBudget)
	for budget := firstBudget; ; budget *= 4 {
		if ok, gaveUp := m.searchPast(p, min(budget, longest)); !gaveUp {
			return ok, nil
		}
		if m.spreadBound(m.colourOf(p), budget) && !has(m.outer, p) {
			return false, nil
		}
		if budget >= longest {
			break
		}
	}
	if err := m.Label(ctx); err != nil || !has(m.outer, p) {
		return false, err
	}
	h := m.heading(p)
	mate := m.setAside(p)
	err := m.pushAlone(ctx, mate)
	if err != nil {
		m.lay(p, h)
	}
	return err == nil, err
}

const (
	firstBudget = 32
	// A flood of the board costs as much as a search of one domino for this many squares.
	floodShare = 32
)

// setAside lifts the domino on place p, keeps searches from p, and returns its other place.
func (m *Matching) setAside(p int) (mate int) {
	if !m.allLive {
		copy(m.live, m.open)
		m.allLive = true
	}
	m.live[p>>6] &^= 1 << (p & 63)
	return m.lift(p)
}

// searchPast uncovers the square at p, if a search within the budget finds its mate another.
func (m *Matching) searchPast(p, budget int) (ok, gaveUp bool) {
	h := m.heading(p)
	mate := m.setAside(p)
	end, gaveUp := m.search(mate, m.colourOf(mate), budget)
	if end < 0 {
		m.lay(p, h)
	} else {
		m.watchPath()
		m.watch(p)
	}
	if end < 0 && !gaveUp {
		m.revive()
		m.narrowBound()
	}
	m.live[p>>6] |= 1 << (p & 63)
	return end >= 0, gaveUp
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
		m.watch(m.lift(p))
	}
	bit := uint64(1) << (p & 63)
	m.open[p>>6] &^= bit
	m.free[p>>6] &^= bit
	m.live[p>>6] &^= bit
	m.outer[p>>6] &^= bit
	m.stale = true
}

// Restore undoes the last [Matching.Drop], of a square that shared a domino with mate.
func (m *Matching) Restore(v, mate int) {
	p := m.place(v)
	m.open[p>>6] |= 1 << (p & 63)
	m.allLive = false
	m.lay(p, heading(slices.Index(m.stepsAt(p)[:], m.place(mate)-p)))
	m.watch(p)
	m.watch(m.place(mate))
}

// lift removes the domino on place p, and returns its other place.
func (g *grid) lift(p int) (mate int) {
	mate = g.across(p)
	g.uncover(p)
	g.uncover(mate)
	return mate
}
