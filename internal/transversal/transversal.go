// Package transversal matches the rows of a matrix to its columns, and reads nothing but
// the rows. That spares the columns' lists, which take longer to make than many
// matrices take to match. It serves where augmenting paths are short or few, and
// gives up early where they are not, so its time is linear.
//
//  1. greedy.go gives each row its diagonal entry, or else its first free column.
//  2. search.go finds an augmenting path for each row that is left, or shows that there is none.
//  3. sweep.go takes the place of that if free rows far outnumber free columns.
package transversal

import (
	"cmp"
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Transversal is some entries, of which no two share a row or a column.
type Transversal struct {
	ColOf, RowOf []int32 // of each row, up to the last there is, and of each column
	Parts        []Part  // of each column; a free one is Wide

	// Free rows whose paths have not been followed. The tall columns are those
	// that are marked so, and those that these rows lead to.
	Open []int32
}

// A row or a column may be Free. In ColOf, NoRow marks a number that stands for none.
const Free, NoRow = -1, -2

// A Part is what is known of a column's place in the Dulmage-Mendelsohn decomposition.
type Part = byte

// Each is one bit, so that those of a row's entries can be tested together.
const (
	Wide    Part = 1 << iota // it is free, or an alternating path leads from it to a free column
	Tall                     // such a path leads to it from a free row
	Unknown                  // it is covered, and no more is known
	Absent                   // its number stands for no column
)

// New returns a transversal without entries.
func New(rows, cols int) (*Transversal, error) {
	mates, matesErr := memory.Make[int32](rows + cols)
	parts, partsErr := memory.Make[Part](cols)
	if err := cmp.Or(matesErr, partsErr); err != nil {
		return nil, err
	}
	memory.Fill(mates, Free)
	memory.Fill(parts, Wide)
	return &Transversal{ColOf: mates[:rows], RowOf: mates[rows:], Parts: parts}, nil
}

// A finder makes a transversal larger. It marks only the free columns as Wide.
type finder[I csr.Index] struct {
	csr.Matrix[I]
	*Transversal
	spread bool
	large  bool // it does not fit in the cache
	stride int
	effort Effort
	tree   tree

	spent, credit int // by the searches so far, and for those to come
}

// An Effort is how much the searches may spend: about what package matcher would.
type Effort int

// It is less if the graph has been made already.
const BesideGraph, BeforeGraph Effort = 3, 5

// Maximize fills an empty transversal, and reports whether it has become maximum.
// If not, what it holds is of no use.
func Maximize[I csr.Index](ctx context.Context, m *csr.Matrix[I], t *Transversal, effort Effort) (maximum bool, err error) {
	f := finder[I]{Matrix: *m, Transversal: t, effort: effort, stride: warmRows}
	f.spread, f.large = m.IsSpread(), m.Rows()+m.Cols-m.Diagonal > csr.Cached
	maximum, err = f.run(ctx)
	return maximum, cmp.Or(err, ctx.Err())
}

func (f *finder[I]) isScattered() bool { return f.spread && f.large }

const (
	// Few rows are free if it is one in this many. In the cache, searches may do more.
	fewShare, fewShareCached = 32, 10
	// With more, searching pays below the low surplus, and sweeping above the high one. In between,
	// the last searches of a spread matrix are long, and Karp and Sipser's start does better.
	lowSurplus, highSurplus = 0.5, 8
)

func (f *finder[I]) run(ctx context.Context) (maximum bool, err error) {
	if f.HasMostOfDiagonal() && f.takeDiagonal() == f.Rows() {
		return true, nil
	}
	free, freeErr := memory.Sparse[int32](f.Rows())
	if err := cmp.Or(freeErr, f.tree.prepare(f.Rows())); err != nil {
		return false, err
	}
	free, finished := f.takeInOrder(ctx, free[:0])
	if !finished {
		return false, nil
	}
	if len(free) > f.Rows()/fewShare && f.surplus(free) > highSurplus {
		maximum, err = f.sweepAll(ctx)
		free = slices.DeleteFunc(free, func(row int32) bool { return f.ColOf[row] != Free })
		if maximum || err != nil {
			f.Open = free
			return maximum, err
		}
	}
	return f.isWorthSearching(free) && f.searchAll(ctx, free), nil
}

func (f *finder[I]) isWorthSearching(free []int32) bool {
	share := fewShareCached
	if f.large {
		share = fewShare
	}
	return !f.spread || len(free) <= f.Rows()/share || f.surplus(free) < lowSurplus
}

// surplus is the share of the rows that are free, over that of the entries that lie in
// free columns. A column without entries does not count, as no search would find it.
func (f *finder[I]) surplus(free []int32) float64 {
	const samples = 512
	entries, hits := f.Entries(), 1
	for i := range samples {
		hits += int(f.Parts[entries[len(entries)*i/samples]] & Wide)
	}
	return float64(len(free)) / float64(f.Rows()) * samples / float64(hits)
}
