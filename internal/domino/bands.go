package domino

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/crew"
)

// A large board is cut into bands of rows, which fit in the cache, and which the
// workers share. The even bands go first and then the odd ones, so work may spill
// a little way into the next. What crosses further is left to a last pass over the
// whole. The bands depend on the board alone, and so does the result.

// A worker runs the passes on some rows of a grid: a band, or all.
type worker struct {
	grid
	top, bottom int
	effort      *effort // nil but in tests, which force each pass on small boards

	work  worklist
	stuck []int
	tree  []visit
}

// spill is the most rows beyond its own that a worker reads or writes.
const spill = 8

// setRows confines a worker to rows [top, bottom).
func (b *worker) setRows(top, bottom int) {
	b.top, b.bottom = top, bottom
	b.first, b.end = b.RowStart(top), b.RowStart(bottom)
}

// owns reports whether word w is in the worker's rows.
func (b *worker) owns(w int) bool { return uint(w-b.first) < uint(b.end-b.first) }

// around returns the worker's rows, with some more on either side.
func (b *worker) around(more int) (top, bottom int) {
	return max(b.top-more, 0), min(b.bottom+more, b.Rows)
}

// countBands returns 1, or a multiple of 4: two workers then have the same share of each half.
func (m *Matching) countBands() int {
	most := min(m.Rows*m.Cols/m.effort.band, m.Rows/m.effort.bandRows)
	return max(most&^3, 1)
}

// bandTop returns the first row of a band. It is a multiple of 4, like the words of a round.
func (m *Matching) bandTop(band int) int {
	if band == m.bands {
		return m.Rows
	}
	return m.Rows * band / m.bands &^ 3
}

// eachBand runs a pass on every band.
func (m *Matching) eachBand(ctx context.Context, pass func(*worker, context.Context) error) error {
	if m.bands == 1 {
		return pass(&m.worker, ctx)
	}
	team := crew.Of(ctx)
	for len(m.helpers) < min(team.Size(), m.bands) {
		m.helpers = append(m.helpers, new(worker))
	}
	errs := make([]error, m.bands)
	team.Alternate(m.bands, func(i, band int) {
		b := m.helpers[i]
		b.grid, b.effort, b.work.waiting = m.grid, m.effort, m.work.waiting
		b.setRows(m.bandTop(band), m.bandTop(band+1))
		errs[band] = pass(b, ctx)
	})
	return cmp.Or(errs...)
}

// settleAll runs a local rule until nothing changes. On each band, start begins it,
// and settle visits the words that wait.
func (m *Matching) settleAll(ctx context.Context, start, settle func(*worker, context.Context) error) error {
	if err := m.work.clear(len(m.front)); err != nil {
		return err
	}
	if err := m.eachBand(ctx, start); err != nil || m.bands == 1 {
		return err
	}
	for band := 1; band < m.bands; band++ {
		border := m.bandTop(band)
		m.work.wakeAll(m.RowStart(border-spill), m.RowStart(border+spill))
	}
	if err := m.eachBand(ctx, settle); err != nil {
		return err
	}
	return settle(&m.worker, ctx)
}
