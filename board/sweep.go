package board

import (
	"context"
	"math/bits"
)

// sweep tiles the live squares row by row. A run of odd length has one square
// over, which takes the square below it and so hands its colour's surplus to
// the next row. There it cancels a surplus of the other colour anywhere in the
// same run, so most long augmenting paths are never searched for.
//
// Two rows are tiled from the left, then two from the right. One direction
// alone would push every surplus against the far wall. A change in every row
// would keep step with the colours along the walls, and sort the two surpluses
// to opposite sides.
func (m *Matching) sweep(ctx context.Context) error {
	major, keep := m.planSurplus()
	if keep == nil {
		return nil
	}
	wasted := 0 // dominoes in the searches that gave up
	kept := 0   // free squares of the major colour in the rows done, less the others
	for row := range m.rows {
		if row%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		first, end := m.rowStart(row), m.rowStart(row+1)
		m.tileRow(first, end, row%4 < 2)
		majors := evenInRow(row + major)
		m.stuck = m.stuck[:0]
		for w := first; w < end; w++ {
			over := m.free[w] & m.live[w]
			if over == 0 {
				continue
			}
			for spare := over & majors; spare != 0 && kept < keep[row]; spare &= spare - 1 {
				over &^= spare & -spare
				kept++
			}
			m.pairDown(w, over&m.free[w+m.stride])
			for over &= m.free[w]; over != 0; over &= over - 1 {
				m.stuck = append(m.stuck, w*64+bits.TrailingZeros64(over))
			}
		}
		for _, p := range m.stuck {
			if !has(m.free, p) {
				continue // an earlier search ended here
			}
			// Once many give up, push-relabel is certain to run, and does it for less.
			budget := m.effort.sweepSearch
			if 16*wasted > (row+16)*m.cols {
				budget /= 16
			}
			found, gaveUp := m.search(p, budget)
			if gaveUp {
				wasted += budget
			}
			if found < 0 {
				kept += int(majors>>(p&63)&1)*2 - 1
			}
		}
	}
	return nil
}

// tileRow lays dominoes along the free runs in words [first, end).
func (g *grid) tileRow(first, end int, fromLeft bool) {
	frees := g.free
	if fromLeft {
		for w := first; w < end; w++ {
			free := frees[w]
			fits := free & (free>>1 | frees[w+1]<<63)
			g.pairRight(w, hopRight(fits&^(free<<1), fits))
		}
		return
	}
	for w := end - 1; w >= first; w-- {
		free := frees[w]
		fits := free & (free<<1 | frees[w-1]>>63)
		g.pairLeft(w, hopLeft(fits&^(free>>1), fits))
	}
}

// planSurplus returns the colour with more live squares, and how many of them
// the sweep should have left free by the end of each row. A square is left as
// soon as no later row can use it; carrying it on would only choke the rows.
// The plan is nil if nothing is live.
func (m *Matching) planSurplus() (major int, keep []int) {
	m.keep = zeroed(m.keep, m.rows)
	keep = m.keep
	surplus, live := 0, 0
	for row := range keep {
		count := m.freeLive(row, row+1)
		surplus, live = surplus+count[0]-count[1], live+count[0]
		keep[row] = surplus
	}
	if live == 0 {
		return 0, nil
	}
	sign := 1
	if surplus < 0 {
		major, sign = 1, -1
	}
	least := surplus * sign
	for row := m.rows - 1; row >= 0; row-- {
		least = min(least, keep[row]*sign)
		keep[row] = least
	}
	return major, keep
}
