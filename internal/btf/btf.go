// Package btf finds the block triangular form of a matrix (Dulmage and Mendelsohn, 1958)
// from its rows and a maximum transversal, in close to linear time.
//
// A covered column leads to the entries of its own row. The tall block is what the free
// rows lead to, and the wide block is what leads to a free column. The square blocks are
// the strongly connected components of the rest. They are found so that each leads only to
// those before it, and form.go puts them in their places.
//
// The search in search.go could do it all. But each of its steps waits for the last, and
// in a large matrix for a cache miss. So while they pay, passes over the rows in order
// take work off it: pull.go finds wide columns and blocks of one, and with flood.go, which
// finds what some columns lead to, giant.go takes out a large block.
package btf

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/transversal"
)

// A state is a column's part, or one of these.
type state = transversal.Part

const (
	leading   = transversal.Wide // it leads to a free column or, while one is taken out, to a giant block
	tall      = transversal.Tall
	unreached = transversal.Unknown
	absent    = transversal.Absent

	placed   state = 0
	stacked  state = absent << 1
	setAside state = absent << 2
	flooded  state = absent << 3 // is added to any other
)

type finder[I csr.Index] struct {
	csr.Matrix[I]
	*transversal.Transversal
	layout
	searcher
	scattered bool // it is spread, and too large for the cache
	giantFrom int  // the height at which a search looks for a giant block, or 0
}

// Find returns the form of a matrix or, if turned, of its transpose. It uses up the
// transversal's parts.
func Find[I csr.Index](ctx context.Context, m *csr.Matrix[I], t *transversal.Transversal, turned bool) (*Form, error) {
	f := finder[I]{Matrix: *m, Transversal: t}
	if rows := len(t.ColOf); rows > csr.Cached {
		f.giantFrom, f.scattered = rows/giantShare, m.IsSpread()
	}
	return f.run(ctx, turned)
}

func (f *finder[I]) run(ctx context.Context, turned bool) (*Form, error) {
	rows, freeRows, err := f.listCovered()
	if err != nil {
		return nil, err
	}
	rank, cols := len(rows), f.Cols-f.count(absent)
	if err := f.layout.prepare(rank+freeRows, cols, f.count(unreached), turned); err != nil {
		return nil, err
	}
	if len(f.Open) > 0 {
		rows, err = f.markTall(ctx, rows)
	}
	if err != nil {
		return nil, err
	}
	f.placeAll(tall, freeRows, 0)
	if f.leadOnwards(rows) {
		slices.Reverse(rows)
	}
	if err := f.settle(ctx, rows, f.count(leading)); err != nil {
		return nil, err
	}
	f.placeAll(leading, 0, cols-rank)
	return f.form(rank)
}

func (f *finder[I]) count(s state) int { return bytes.Count(f.Parts, []byte{s}) }

// listCovered returns the covered rows, and counts the free ones.
func (f *finder[I]) listCovered() (rows []int32, freeRows int, err error) {
	rows, err = memory.Make[int32](len(f.ColOf))
	if err != nil {
		return nil, 0, err
	}
	n := 0
	for row, col := range f.ColOf {
		rows[n] = int32(row)
		n += oneIf(col >= 0)
		freeRows += oneIf(col == transversal.Free)
	}
	return rows[:n], freeRows, nil
}

// keep drops the rows whose columns are in another state.
func (f *finder[I]) keep(rows []int32, s state) []int32 {
	colOf, parts, n := f.ColOf, f.Parts, 0
	for _, row := range rows {
		rows[n] = row
		n += oneIf(parts[colOf[row]] == s)
	}
	return rows[:n]
}

// leadOnwards reports whether most of a sample lead to later rows. Taken from the
// last, the rows of a triangular matrix then find all that they lead to in place.
func (f *finder[I]) leadOnwards(rows []int32) bool {
	count, votes := min(csr.Samples, len(rows)/16), 0
	for i := range count {
		row, balance := rows[len(rows)*i/count], 0
		for _, col := range f.Row(int(row)) {
			balance += cmp.Compare(f.RowOf[col], row)
		}
		votes += oneIf(balance > 0)
	}
	return votes > count/2
}

// placeAll makes a block of the covered columns in a state, and then of the free rows or columns.
func (f *finder[I]) placeAll(s state, freeRows, freeCols int) {
	pairs := f.count(s) - freeCols
	if pairs+freeRows+freeCols == 0 {
		return
	}
	rows, cols := f.addBlock(pairs+freeRows, pairs+freeCols)
	colOf, rowOf, parts := f.ColOf, f.RowOf, f.Parts
	for col, n := 0, 0; n < pairs; col++ {
		rows[n], cols[n] = int(rowOf[col]), col
		n += oneIf(parts[col] == s) & oneIf(rowOf[col] != transversal.Free)
	}
	for row, n := 0, pairs; n < len(rows); row++ {
		rows[n] = row
		n += oneIf(colOf[row] == transversal.Free)
	}
	for col, n := 0, pairs; n < len(cols); col++ {
		cols[n] = col
		n += oneIf(parts[col] == s) & oneIf(rowOf[col] == transversal.Free)
	}
}

// settle makes each unreached column of some rows leading, or places it in its block. They
// lead to no other unreached column. It is told how many columns have just become leading.
func (f *finder[I]) settle(ctx context.Context, rows []int32, fresh int) error {
	// Pulls are tried whenever enough have become leading since the last, which is twice
	// as many each time.
	for enough := 0; len(rows) > 0; {
		if fresh > max(enough, len(rows)/pullShare) {
			rows = f.pullAll(ctx, rows)
			fresh, enough = 0, max(2*enough, len(rows)/pullShare)
			continue
		}
		if err := f.prepareSearch(); err != nil {
			return err
		}
		var end ending
		rows, end = f.search(ctx, rows)
		fresh += end.led
		if end.cycle != nil {
			rows, end.err = f.takeGiant(ctx, end.cycle, rows)
			fresh, enough = len(rows), 0
		}
		if end.err != nil {
			return end.err
		}
	}
	return ctx.Err()
}

// oneIf compiles to no branch, which would often be mispredicted.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
