package domino

import (
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// A search grows a tree of alternating paths from one free square, breadth first,
// and flips the first path that ends in another. It marks the squares that it has
// stepped to by taking them out of the live plane. If it fails, no augmenting path
// will ever cross its tree, so the marks stay; otherwise it takes them back.

// A visit is a square of the root's colour in a search tree.
type visit struct {
	place  int
	parent int32   // index of the visit that led here
	step   heading // from the parent to this square's mate
}

// searchAll searches from each of the count free live squares of a colour, and
// reports whether that made the matching maximum. It stops at the first long
// search, and never works harder than push-relabel would just to start.
func (m *Matching) searchAll(colour, count int) bool {
	seats := m.rows * m.cols / 2
	budget := min(seats/count, m.effort.longSearch)
	for row := range m.rows {
		for w := m.rowStart(row); w < m.rowStart(row+1); w++ {
			for x := m.free[w] & m.live[w] & bitmap.Alternating(row+colour); x != 0; x &= x - 1 {
				if _, gaveUp := m.search(w*64+bits.TrailingZeros64(x), budget); gaveUp {
					return false
				}
			}
		}
	}
	return true
}

// search looks breadth first for an augmenting path from the free square at
// root, through live squares, and flips it. It returns the place where the path
// ends, or -1. It gives up when its tree outgrows budget dominoes.
func (m *Matching) search(root, budget int) (end int, gaveUp bool) {
	live, free, steps := m.live, m.free, m.steps()
	tree := append(m.tree[:0], visit{place: root})
	for next := 0; next < len(tree); next++ {
		from := tree[next].place
		for _, h := range [4]heading{down, right, left, up} {
			p := from + steps[h&3]
			w, bit := p>>6, uint64(1)<<(p&63)
			if live[w]&bit == 0 {
				continue
			}
			if free[w]&bit != 0 || len(tree) > budget {
				m.tree = tree
				m.reviveMates()
				if free[w]&bit == 0 {
					return -1, true
				}
				m.flip(next, h)
				return p, false
			}
			live[w] &^= bit
			tree = append(tree, visit{p + steps[m.heading(p)], int32(next), h})
		}
	}
	for _, v := range tree {
		live[v.place>>6] &^= 1 << (v.place & 63)
	}
	m.tree = tree
	return -1, false
}

// reviveMates clears the last search's marks.
func (m *Matching) reviveMates() {
	live, tree, steps := m.live, m.tree, m.steps()
	for _, v := range tree[1:] {
		p := tree[v.parent].place + steps[v.step&3]
		live[p>>6] |= 1 << (p & 63)
	}
}

// revive makes the whole tree of the last search live again.
func (m *Matching) revive() {
	m.reviveMates()
	for _, v := range m.tree {
		m.live[v.place>>6] |= 1 << (v.place & 63)
	}
}

// flip matches the square of visit i towards h, and so on back to the root.
func (m *Matching) flip(i int, h heading) {
	for {
		v := m.tree[i]
		m.lay(v.place, h)
		if i == 0 {
			return
		}
		i, h = int(v.parent), v.step
	}
}

// lay puts a domino on place p and its neighbour towards h.
func (g *grid) lay(p int, h heading) {
	mate := p + g.steps()[h&3]
	g.cover(p, h)
	g.cover(mate, h^1)
}
