package domino

import (
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/lattice"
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
	*worker
	keep     []int // see planSurplus
	major    int   // the colour with more live squares
	kept     int   // free squares of that colour in the rows done, less the others
	wasted   int   // dominoes in the searches that gave up
	searches int
}

// Once the searches that gave up have covered one square in this many,
// push-relabel is certain to run, and does their work for less. Later ones get
// that much less budget. The count starts this many rows ahead.
const wasteShare = 16

// A board is rough if its first rows need a search for this many squares.
const roughShare = 1000

// Random holes leave a surplus whose square is less than the board's area. A board
// is lopsided if it is this many times that.
const lopsidedShare = 16

func (m *Matching) sweep(ctx context.Context) (err error) {
	m.keep, err = memory.Zeroed(m.keep, m.Rows)
	if err != nil {
		return err
	}
	major, carried, anyLive := m.planSurplus()
	if !anyLive {
		return nil
	}
	s := sweeper{worker: &m.worker, keep: m.keep, major: major}
	sample := min(m.effort.bandRows/4&^3, m.Rows)
	if err := s.sweepRows(ctx, 0, sample); err != nil {
		return err
	}
	// On a smooth or a lopsided board a surplus travels far, and bands would stop it.
	smooth, lopsided := s.searches*roughShare < sample*m.Cols, carried*carried > lopsidedShare*m.Rows*m.Cols
	if m.bands == 1 || smooth || lopsided {
		return s.sweepRows(ctx, sample, m.Rows)
	}
	return m.eachBand(ctx, func(b *worker, ctx context.Context) error {
		top := max(b.top, sample)
		s := sweeper{worker: b, keep: m.keep, major: major, kept: m.keep[max(top-1, 0)]}
		return s.sweepRows(ctx, top, b.bottom)
	})
}

func (s *sweeper) sweepRows(ctx context.Context, top, bottom int) error {
	for row := top; row < bottom; row++ {
		if row%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if s.Kind != lattice.Knight {
			s.tileRow(s.RowStart(row), s.RowStart(row+1), row%4 < 2)
		}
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
	b, majors := s.worker, bitmap.Alternating(row+s.major)
	b.stuck = b.stuck[:0]
	for w, end := b.RowStart(row), b.RowStart(row+1); w < end; w++ {
		over := b.free[w] & b.live[w]
		if over == 0 {
			continue
		}
		// x & -x is the lowest bit of x, and x & (x-1) the rest: 0110 is 0010 and 0100.
		for spare := over & majors; spare != 0 && s.kept < s.keep[row]; spare &= spare - 1 {
			over &^= spare & -spare
			s.kept++
		}
		if b.Kind == lattice.Knight {
			b.leapDown(row, w, over)
		} else {
			_, below := b.walled(w, 0, b.free[w+b.stride])
			b.pairDown(w, over&below)
		}
		for over &= b.free[w]; over != 0; over &= over - 1 {
			b.stuck, err = memory.Append(b.stuck, w*64+bits.TrailingZeros64(over))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// leapDown pairs some free squares of word w with free ones in later rows.
func (g *grid) leapDown(row, w int, squares uint64) {
	for i := range 4 {
		h := heading(2 * (i ^ row/2&1))
		step := g.steps[h]
		from := 64*w + step
		starts := squares & g.free[w] & bitmap.Bitmap(g.free).Word(from)
		g.turn(w, starts, h)
		g.turn(from>>6, starts<<(from&63), h^1)
		g.turn(from>>6+1, starts>>1>>(63-from&63), h^1)
	}
}

func (s *sweeper) searchStuck(row int) {
	majors := bitmap.Alternating(row + s.major)
	for _, p := range s.stuck {
		if !has(s.free, p) {
			continue // an earlier search ended here
		}
		budget := s.effort.sweepSearch
		if wasteShare*s.wasted > (row-s.top+wasteShare)*s.Cols {
			budget /= wasteShare
		}
		s.searches++
		found, gaveUp := s.search(p, row+p, budget)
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
// carried is the most that one row should hand down.
func (m *Matching) planSurplus() (major, carried int, anyLive bool) {
	keep := m.keep
	surplus, live := 0, 0
	for row := range keep {
		count := m.freeLive(row, row+1)
		surplus += count[0] - count[1]
		live += count[0]
		keep[row] = surplus
	}
	if live == 0 {
		return 0, 0, false
	}
	sign := 1
	if surplus < 0 {
		major, sign = 1, -1
	}
	least := surplus * sign
	for row := m.Rows - 1; row >= 0; row-- {
		least = min(least, keep[row]*sign)
		carried = max(carried, keep[row]*sign-least, -least)
		keep[row] = least
	}
	return major, carried, true
}
