package domino

import (
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// The sweep tiles the live squares row by row. A run of odd length has one square
// over, which takes the square below it and so hands its colour's surplus to
// the next row. There it cancels a surplus of the other colour anywhere in the
// same run, so most long augmenting paths are never searched for.
//
// Two rows are tiled from the left, then two from the right. One direction
// alone would push every surplus against the far wall. A change in every row
// would keep step with the colours along the walls, and sort the two surpluses
// to opposite sides.

// A sweeper is the state of one sweep.
type sweeper struct {
	*Matching
	major  int // the colour with more live squares
	kept   int // free squares of that colour in the rows done, less the others
	wasted int // dominoes in the searches that gave up
}

// Once the searches that gave up have covered one square in this many,
// push-relabel is certain to run, and does their work for less. Later ones get
// that much less budget. The count starts this many rows ahead.
const wasteShare = 16

func (m *Matching) sweep(ctx context.Context) (err error) {
	m.keep, err = memory.Zeroed(m.keep, m.rows)
	if err != nil {
		return err
	}
	major, anyLive := m.planSurplus()
	s := sweeper{Matching: m, major: major}
	for row := 0; row < m.rows && anyLive; row++ {
		if row%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		m.tileRow(m.rowStart(row), m.rowStart(row+1), row%4 < 2)
		if err := s.handDown(row); err != nil {
			return err
		}
		s.searchStuck(row)
	}
	return nil
}

// handDown pairs each square that a row has over with the one below, unless the
// plan keeps it free. Those with nothing free below are stuck.
func (s *sweeper) handDown(row int) (err error) {
	m, majors := s.Matching, bitmap.Alternating(row+s.major)
	m.stuck = m.stuck[:0]
	for w, end := m.rowStart(row), m.rowStart(row+1); w < end; w++ {
		over := m.free[w] & m.live[w]
		if over == 0 {
			continue
		}
		// x & -x is the lowest bit of x, and x & (x-1) the rest: 0110 is 0010 and 0100.
		for spare := over & majors; spare != 0 && s.kept < m.keep[row]; spare &= spare - 1 {
			over &^= spare & -spare
			s.kept++
		}
		m.pairDown(w, over&m.free[w+m.stride])
		for over &= m.free[w]; over != 0; over &= over - 1 {
			m.stuck, err = memory.Append(m.stuck, w*64+bits.TrailingZeros64(over))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sweeper) searchStuck(row int) {
	majors := bitmap.Alternating(row + s.major)
	for _, p := range s.stuck {
		if !has(s.free, p) {
			continue // an earlier search ended here
		}
		budget := s.effort.sweepSearch
		if wasteShare*s.wasted > (row+wasteShare)*s.cols {
			budget /= wasteShare
		}
		found, gaveUp := s.search(p, budget)
		if gaveUp {
			s.wasted += budget
		}
		if found < 0 {
			s.kept += int(majors>>(p&63)&1)*2 - 1 // 1 for the major colour, and -1 for the other
		}
	}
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

// planSurplus returns the colour with more live squares, and sets keep to how many
// of them the sweep should have left free by the end of each row. A square is left
// as soon as no later row can use it; carrying it on would only choke the rows.
func (m *Matching) planSurplus() (major int, anyLive bool) {
	keep := m.keep
	surplus, live := 0, 0
	for row := range keep {
		count := m.freeLive(row, row+1)
		surplus += count[0] - count[1]
		live += count[0]
		keep[row] = surplus
	}
	if live == 0 {
		return 0, false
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
	return major, true
}
