// Package domino finds maximum matchings of plain square boards, 64 squares at a
// time. board.Matching is its public face.
//
// A matching is maximum when no augmenting path is left (Berge, 1957), and the
// inessential squares are then those that an alternating path of even length
// joins to a free square (Dulmage and Mendelsohn, 1958). [Matching.Solve] gets
// there in five passes over the bit planes that grid.go draws:
//
//  1. peel.go lays the forced dominoes, a word or four at a time.
//  2. sweep.go tiles the rest row by row, a word at a time.
//  3. search.go finds the short augmenting paths, one by one.
//  4. push.go moves all the long ones along together.
//  5. label.go floods the board from its free squares, a word or four at a time.
//
// Throughout, the planes hold a matching, and some maximum matching differs from
// it only on the live squares.
package domino

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Matching is a maximum matching of a board, with each square labelled
// essential (every maximum matching covers it) or inessential.
//
// The zero value is ready for use. A Matching keeps its memory from one board
// to the next, and is not safe for concurrent use.
type Matching struct {
	grid
	stale   bool // squares were deleted since the last flood
	allLive bool // every open square is live

	// Workspace.
	work   worklist
	keep   []int
	stuck  []int
	tree   []visit
	pusher pusher

	effort *effort // nil but in tests, which force each pass on small boards
}

// effort says how long each pass tries before it hands over to the next.
type effort struct {
	// A search during the sweep gives up at this many dominoes. Fewer are
	// quicker with 20% holes and more with 25%; 4M-square boards were timed.
	sweepSearch int
	// Later searches give up at this many. A tree of this size fits in cache.
	longSearch int
	// Push-relabel is first tried on this many rows at the bottom.
	window int
	// On a board of several bands of this many squares, it then does each band by
	// itself, in the cache, before the whole. That halves the time for 8000 x 8000
	// with 10% holes, and adds a seventh with 2%.
	band int

	peel, flood rule
}

func tuned() *effort {
	return &effort{sweepSearch: 128, longSearch: 1 << 15, window: 16, band: 8 << 20, peel: peelRule, flood: floodRule}
}

// Solve replaces m with a maximum matching of the board with these holes. After
// an error, m is the zero value.
func (m *Matching) Solve(ctx context.Context, holes *bitmap.Rect) error {
	if m.effort == nil {
		m.effort = tuned()
	}
	m.allLive = false
	err := m.load(holes)
	for _, pass := range []func(*Matching, context.Context) error{(*Matching).peelAll, (*Matching).sweep, (*Matching).finish, (*Matching).label} {
		if err == nil {
			err = pass(m, ctx)
		}
	}
	if err != nil {
		*m = Matching{}
		return memory.For(err, "a %d x %d board", holes.Rows(), holes.Cols())
	}
	return nil
}

// finish flips the augmenting paths that the sweep left. It works from the
// colour with fewer free squares: once those are covered the matching is
// maximum, and no search has to fail to prove it.
func (m *Matching) finish(ctx context.Context) error {
	colour, left := m.scarcer(0, m.rows)
	// What the sweep carried to the last rows can mostly be settled there, in a
	// window that grows threefold while it holds at least half of what is left.
	for rows := m.effort.window; left > 0 && rows <= m.rows/4; rows *= 3 {
		top := m.rows - rows
		c, near := m.scarcer(top, m.rows)
		if 2*near < left {
			continue
		}
		if err := m.pusher.run(ctx, &m.grid, c, top, m.rows); err != nil {
			return err
		}
		_, after := m.scarcer(top, m.rows)
		left -= near - after
	}
	if left == 0 || m.searchAll(colour, left) {
		return nil
	}
	return m.finishLong(ctx)
}

// finishLong flips the paths that are too long to search for one by one.
func (m *Matching) finishLong(ctx context.Context) error {
	band := max(m.effort.band/m.cols, 4*m.effort.window)
	for pass := 0; ; pass++ {
		// Only a square that the floods of both colours reach can be on a path.
		if err := m.label(ctx); err != nil {
			return err
		}
		for w := range m.live {
			m.live[w] &= m.outer[w] & m.inner[w]
		}
		colour, left := m.scarcer(0, m.rows)
		if left == 0 || m.searchAll(colour, left) {
			return nil
		}
		if pass == 2 || m.rows < 3*band {
			return m.pusher.run(ctx, &m.grid, colour, 0, m.rows)
		}
		// The second pass straddles the borders of the first.
		for top := -pass * band / 2; top < m.rows; top += band {
			from, to := max(top, 0), min(top+band, m.rows)
			if c, left := m.scarcer(from, to); left > 0 {
				if err := m.pusher.run(ctx, &m.grid, c, from, to); err != nil {
					return err
				}
			}
		}
	}
}

// scarcer returns the colour with fewer free live squares in rows [top, bottom),
// and their number.
func (g *grid) scarcer(top, bottom int) (colour, count int) {
	free := g.freeLive(top, bottom)
	if free[1] < free[0] {
		colour = 1
	}
	return colour, free[colour]
}

// Size returns the number of dominoes.
func (m *Matching) Size() int { return bitmap.Bitmap(m.back).Count() }

// Has reports whether v is an open square, and has not been deleted.
func (m *Matching) Has(v int) bool { return m.inRange(v) && has(m.open, m.place(v)) }

func (m *Matching) inRange(v int) bool { return uint(v) < uint(m.rows*m.cols) }

// Mate returns the square that shares a domino with v, or -1.
func (m *Matching) Mate(v int) int {
	if !m.inRange(v) {
		return -1
	}
	p := m.place(v)
	steps := [4]int{1, -1, m.cols, -m.cols}
	if m.turned {
		steps = [4]int{m.rows, -m.rows, 1, -1}
	}
	covered := int((m.open[p>>6] &^ m.free[p>>6]) >> (p & 63) & 1)
	return (v + steps[m.heading(p)]) | (covered - 1) // 0 - 1 is all ones, which is -1
}

// Label brings the labels up to date after a deletion. The methods below need it.
func (m *Matching) Label(ctx context.Context) error {
	if !m.stale {
		return nil
	}
	return m.label(ctx)
}

// Inessential reports whether some maximum matching leaves square v uncovered.
func (m *Matching) Inessential(v int) bool { return m.inRange(v) && has(m.outer, m.place(v)) }

// CountInessential returns the number of inessential squares.
func (m *Matching) CountInessential() int { return bitmap.Bitmap(m.outer).Count() }

// Masks tells which of the count squares from v on are open, and which are
// inessential, with v in the lowest bit. It chooses the count, from 1 to 64.
func (m *Matching) Masks(v int) (open, inessential uint64, count int) {
	p := m.place(v)
	count = 1
	if !m.turned {
		count = min(64-p&63, m.cols-v%m.cols)
	}
	return m.open[p>>6] >> (p & 63), m.outer[p>>6] >> (p & 63), count
}

// Pairs yields the dominoes in ascending order, the lower square first.
func (m *Matching) Pairs() iter.Seq2[int, int] {
	return func(yield func(v, mate int) bool) {
		for v := range m.rows * m.cols {
			if mate := m.Mate(v); mate > v && !yield(v, mate) {
				return
			}
		}
	}
}
