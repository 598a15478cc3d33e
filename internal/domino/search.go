package domino

import (
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/lattice"
)

// A search grows a tree of alternating paths from one free square, breadth first,
// and flips the first path that ends in another. It marks the squares that it has
// stepped to by taking them out of the live plane. If it fails, no augmenting path
// will ever cross its tree, so the marks stay; otherwise it takes them back.

// A visit is a square of the root's colour in a search tree.
type visit struct {
	place  int // set when its turn comes
	mate   int
	parent int32   // index of the visit that led here
	step   heading // from the parent to this square's mate
}

// searchAll searches from each of the count free live squares of a colour, and
// reports whether that made the matching maximum. It stops at the first long
// search, and never works harder than push-relabel would just to start.
func (m *Matching) searchAll(colour, count int) bool {
	seats := m.Rows * m.Cols / 2
	budget := min(seats/count, m.effort.longSearch)
	for row := range m.Rows {
		for w := m.RowStart(row); w < m.RowStart(row+1); w++ {
			for x := m.free[w] & m.live[w] & bitmap.Alternating(row+colour); x != 0; x &= x - 1 {
				if _, gaveUp := m.search(w*64+bits.TrailingZeros64(x), colour, budget); gaveUp {
					return false
				}
			}
		}
	}
	return true
}

// search looks breadth first for an augmenting path from the free square at
// root, through live squares, and flips it. It returns the place where the path
// ends, or -1. It gives up when its tree outgrows budget dominoes, or the worker's rows.
func (b *worker) search(root, colour, budget int) (end int, gaveUp bool) {
	live, free, order := b.live, b.free, b.order[colour&1]
	top, bottom := b.around(spill - lattice.MaxReach*2)
	first, places := 64*b.RowStart(top), 64*b.stride*(bottom-top)
	tree, count := append(b.tree[:0], visit{place: root}), 1
	for next, from := 0, root; ; from = b.across(tree[next].mate) {
		tree[next].place = from
		if count > budget || uint(from-first) >= uint(places) {
			b.tree = tree[:count]
			b.reviveMates()
			return -1, true
		}
		if count+lattice.MaxSteps > len(tree) {
			tree = slices.Grow(tree[:count], lattice.MaxSteps)
			tree = tree[:cap(tree)]
		}
		// Each neighbour is written down, and counted only if it is live: a branch would be a guess.
		steps := b.stepsAt(from)
		for _, h := range order {
			p := from + steps[h&headingMask]
			w, bit := p>>6, uint64(1)<<(p&63)
			isLive := live[w] & bit
			if free[w]&isLive != 0 {
				b.tree = tree[:count]
				b.reviveMates()
				b.tree = tree[:next+1]
				b.flip(next, h)
				return p, false
			}
			live[w] ^= isLive
			v := &tree[count]
			v.mate, v.parent, v.step = p, int32(next), h
			count += int(isLive >> (p & 63))
		}
		next++
		if next == count {
			break
		}
	}
	tree = tree[:count]
	for _, v := range tree {
		live[v.place>>6] &^= 1 << (v.place & 63)
	}
	b.tree = tree
	return -1, false
}

// reviveMates clears the last search's marks.
func (b *worker) reviveMates() {
	live := b.live
	for _, v := range b.tree[1:] {
		live[v.mate>>6] |= 1 << (v.mate & 63)
	}
}

// revive makes the whole tree of the last search live again.
func (b *worker) revive() {
	b.reviveMates()
	for _, v := range b.tree {
		b.live[v.place>>6] |= 1 << (v.place & 63)
	}
}

// flip matches the square of visit i towards h, and so on back to the root.
func (b *worker) flip(i int, h heading) {
	for {
		v := b.tree[i]
		b.lay(v.place, h)
		if i == 0 {
			return
		}
		i, h = int(v.parent), v.step
	}
}

// lay puts a domino on place p and its neighbour towards h.
func (g *grid) lay(p int, h heading) {
	mate := p + g.stepsAt(p)[h&headingMask]
	g.cover(p, h)
	g.cover(mate, h^1)
}
