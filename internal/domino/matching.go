// Package domino finds maximum matchings of boards on the square, honeycomb and
// knight's lattices, 64 squares at a time. board.Matching is its public face.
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
// The first two ignore the seams of a torus. bands.go shares a large board among the cores.
//
// Throughout, the planes hold a matching, and some maximum matching differs from
// it only on the live squares.
package domino

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Matching is a maximum matching of a board, with each square labelled
// essential (every maximum matching covers it) or inessential.
//
// The zero value is ready for use. A Matching keeps its memory from one board
// to the next, and is not safe for concurrent use.
type Matching struct {
	worker  // of the whole board
	bands   int
	stale   bool     // the dominoes or the holes have changed since the last flood
	allLive bool     // every open square is live
	leaks   [2][]int // of each colour: see bound.go

	// Workspace.
	helpers []*worker
	keep    []int
	pusher  pusher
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
	// A band has at least this many squares, and this many rows.
	band, bandRows int
	// The side of a tile, and the levels in a stride of a relabelling.
	tile, stride int
	// Fewer steps of work than this are not worth waking another core.
	shared int

	peel, flood rule
}

func tuned() *effort {
	return &effort{sweepSearch: 128, longSearch: 1 << 15, window: 16, band: 1 << 20, bandRows: 128, tile: 256, stride: 32, shared: 1 << 14, peel: peelRule, flood: floodRule}
}

// Fits reports whether a shape is one that [Matching.Solve] takes.
func Fits(s lattice.Shape) bool { return s.IsBipartite() && !s.IsTight() }

// Solve replaces m with a maximum matching of a board. After an error, m is the
// zero value.
//
// A seam that joins squares of one colour makes odd cycles. No domino is laid
// across it, but the flood does cross, and [Matching.HandOver] passes on what is left to do.
func (m *Matching) Solve(ctx context.Context, holes *bitmap.Rect, s lattice.Shape) error {
	if m.effort == nil {
		m.effort = tuned()
	}
	m.allLive, m.stale = false, true
	err := m.shape(s)
	m.setRows(0, m.Rows)
	m.bands = m.countBands()
	if err == nil {
		err = m.eachBand(ctx, func(b *worker, _ context.Context) error {
			b.load(holes, b.top, b.bottom)
			return nil
		})
	}
	for _, pass := range []func(*Matching, context.Context) error{(*Matching).peelAll, (*Matching).sweep, (*Matching).finish, (*Matching).Label} {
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
	colour, left := m.scarcer(0, m.Rows)
	// What the sweep carried to the last rows can mostly be settled there, in a
	// window that grows threefold while it holds at least half of what is left.
	for rows := m.effort.window; left > 0 && rows <= m.Rows/4; rows *= 3 {
		top := m.Rows - rows
		c, near := m.scarcer(top, m.Rows)
		if 2*near < left {
			continue
		}
		if err := m.pusher.run(ctx, &m.grid, m.effort, c, top, m.Rows); err != nil {
			return err
		}
		_, after := m.scarcer(top, m.Rows)
		left -= near - after
	}
	if m.Wraps() {
		// What was forced or hopeless without the seams need not be so with them.
		m.joined = true
		copy(m.live, m.open)
	} else if left == 0 || m.searchAll(colour, left) {
		return nil
	}
	return m.finishLong(ctx)
}

// finishLong flips the paths that are too long to search for one by one.
func (m *Matching) finishLong(ctx context.Context) error {
	// Only a square that the floods of both colours reach can be on a path.
	if err := m.label(ctx); err != nil {
		return err
	}
	for w := range m.live {
		m.live[w] &= m.outer[w] & m.inner[w]
	}
	colour, left := m.scarcer(0, m.Rows)
	if left == 0 {
		return nil
	}
	m.stale = true
	if m.searchAll(colour, left) {
		return nil
	}
	return m.pusher.run(ctx, &m.grid, m.effort, colour, 0, m.Rows)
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

func (m *Matching) inRange(v int) bool { return uint(v) < uint(m.Rows*m.Cols) }

// Mate returns the square that shares a domino with v, or -1.
func (m *Matching) Mate(v int) int {
	if !m.inRange(v) {
		return -1
	}
	p := m.place(v)
	if !has(m.open, p) || has(m.free, p) {
		return -1
	}
	if m.joined {
		return m.square(m.across(p))
	}
	return v + m.squareStep(m.heading(p))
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
		count = min(64-p&63, m.Cols-v%m.Cols)
	}
	return m.open[p>>6] >> (p & 63), m.outer[p>>6] >> (p & 63), count
}

// Planes returns the planes themselves. They are those of the board turned on its side, if it is narrow.
func (m *Matching) Planes() (lattice.Labels, lattice.Dominoes) {
	return lattice.Labels{Layout: m.Layout, Open: m.open, Inessential: m.outer},
		lattice.Dominoes{Free: m.free, Headings: [3][]uint64{m.back, m.vert, m.leap}}
}

// IsOpenBut reports whether the open squares are all but these holes.
func (m *Matching) IsOpenBut(holes bitmap.Bitmap) bool {
	if bitmap.Bitmap(m.open).Count()+holes.Count() != m.Rows*m.Cols {
		return false
	}
	for v := 0; v < m.Rows*m.Cols; {
		open, _, count := m.Masks(v)
		if (open^holes.Word(v))&bitmap.Low(count) != bitmap.Low(count) {
			return false
		}
		v += count
	}
	return true
}

// Pairs yields the dominoes in ascending order, the lower square first.
func (m *Matching) Pairs() iter.Seq2[int, int] {
	return func(yield func(v, mate int) bool) {
		for v := range m.Rows * m.Cols {
			if mate := m.Mate(v); mate > v && !yield(v, mate) {
				return
			}
		}
	}
}
