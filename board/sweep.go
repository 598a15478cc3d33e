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
	kept := 0 // free squares of the major colour in the rows done, less the others
	for row := range m.rows {
		if row%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		first, end := m.rowStart(row), m.rowStart(row+1)
		m.tileRow(first, end, row%4 < 2)
		majors := evenInRow(row + major)
		m.stuck = m.stuck[:0]
		for w := first; w < end; w++ {
			over := m.words[w].free & m.words[w].live
			if over == 0 {
				continue
			}
			for spare := over & majors; spare != 0 && kept < keep[row]; spare &= spare - 1 {
				over &^= spare & -spare
				kept++
			}
			m.pairDown(w, over&m.words[w+m.stride].free)
			for over &= m.words[w].free; over != 0; over &= over - 1 {
				m.stuck = append(m.stuck, w*64+bits.TrailingZeros64(over))
			}
		}
		for _, p := range m.stuck {
			if m.words[p>>6].free>>(p&63)&1 == 0 {
				continue // an earlier search ended here
			}
			if found, _ := m.search(p, m.effort.sweepSearch); found < 0 {
				kept += int(majors>>(p&63)&1)*2 - 1
			}
		}
	}
	return nil
}

// tileRow lays dominoes along the free runs in words [first, end).
func (g *grid) tileRow(first, end int, fromLeft bool) {
	words := g.words
	if fromLeft {
		for w := first; w < end; w++ {
			free := words[w].free
			fits := free & (free>>1 | words[w+1].free<<63)
			g.pairRight(w, hopRight(fits&^(free<<1), fits))
		}
		return
	}
	for w := end - 1; w >= first; w-- {
		free := words[w].free
		fits := free & (free<<1 | words[w-1].free>>63)
		g.pairLeft(w, hopLeft(fits&^(free>>1), fits))
	}
}

// planSurplus returns the colour with more live squares, and how many of them
// the sweep should have left free by the end of each row. A square is left as
// soon as no later row can use it; carrying it on would only choke the rows.
func (m *Matching) planSurplus() (major int, keep []int) {
	m.keep = zeroed(m.keep, m.rows)
	keep = m.keep
	surplus := 0
	for row := range keep {
		count := m.freeLive(row, row+1)
		surplus += count[0] - count[1]
		keep[row] = surplus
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
