package domino

import (
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/matcher"
)

// Across a seam that joins squares of one colour, the flood may come to a square with
// both parities. The two ways there then make a walk between free squares, and the
// flood follows that to its end: the free square is inner too. So the tree of a free
// square that is not inner has neither a blossom nor a path, and is exhausted. The
// other free squares need a search with blossoms.

// KeepExhausted leaves only the labels of the exhausted trees, for [Matching.HandOver].
func (m *Matching) KeepExhausted(ctx context.Context) error {
	doubtful := m.live
	for w := range doubtful {
		doubtful[w] = m.free[w] & m.inner[w]
	}
	toggle := func() {
		for w, squares := range doubtful {
			m.open[w] ^= squares
			m.free[w] ^= squares
		}
	}
	toggle()
	defer toggle()
	return m.label(ctx)
}

// HandOver gives the matching, and those labels to the matcher of any graph.
func (m *Matching) HandOver(start matcher.Start) {
	var steps [lattice.MaxSteps]int
	for h := range m.Steps() {
		steps[h] = m.squareStep(heading(h))
	}
	along, down := 1, m.Cols
	if m.turned {
		along, down = m.Rows, 1
	}
	for row := range m.Rows {
		for x := range m.stride {
			w, first := m.RowStart(row)+x, row*down+64*x*along
			free, back, vert, leap := m.free[w], m.back[w], m.vert[w], m.leaps(w)
			outer, inner := m.outer[w], m.inner[w]
			onSeam := m.Shape.EvenPart().Wraps() && m.isOnSeam(row, x)
			for open := m.open[w]; open != 0; open &= open - 1 {
				i := bits.TrailingZeros64(open) & 63
				v := first + i*along
				mate := v + steps[back>>i&1|vert>>i&1<<1|leap>>i&1<<2] | -int(free>>i&1)
				if onSeam {
					mate = m.Mate(v)
				}
				start.Set(v, mate, outer>>i&1, inner>>i&1)
			}
		}
	}
}
