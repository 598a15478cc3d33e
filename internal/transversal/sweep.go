package transversal

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// Among few free columns, a search from a row is long, while a tree from a column soon
// meets one of the many free rows. Such trees grow without the columns' lists: a sweep
// reads all the entries, and stops only at those whose column is in a tree. That is
// one bit to test, in a map that stays in the cache.
//
// A tree is spent once its root has a row, and its columns leave it as they are met.
// Each phase starts from the bare roots, and one that finds no path proves that there is none.

// A lead is the next column on the way to a tree's root, and that root.
type lead struct{ next, root int32 }

// This many sweeps take about as long as making the columns' lists.
const mostSweeps = 20

// sweepAll reports whether it has made the transversal maximum.
func (f *finder[I]) sweepAll(ctx context.Context) (maximum bool, err error) {
	inTree, bitsErr := bitmap.New(f.Cols)
	leads, leadsErr := memory.Make[lead](f.Cols)
	if err := cmp.Or(bitsErr, leadsErr); err != nil {
		return false, err
	}
	paths, grown := 0, 0
	for range mostSweeps {
		if grown == 0 {
			f.plant(inTree)
			paths = 0
		}
		var found int
		found, grown = f.sweep(inTree, leads)
		paths += found
		if paths+grown == 0 || ctx.Err() != nil {
			return true, ctx.Err()
		}
	}
	return false, nil
}

// plant leaves only the free columns in the trees.
func (f *finder[I]) plant(inTree bitmap.Bitmap) {
	for first := 0; first < f.Cols; first += 64 {
		var parts [64]Part
		copy(parts[:], f.Parts[first:])
		inTree[first/64] = bitmap.Pack(&parts) // Wide is the lowest bit
	}
}

// sweep returns how many paths it has found, and how many columns have joined a tree.
func (f *finder[I]) sweep(inTree bitmap.Bitmap, leads []lead) (paths, grown int) {
	entries, row := f.Entries(), 0
	for at := nextIn(inTree, entries, 0); at < len(entries); at = nextIn(inTree, entries, at+1) {
		col := int32(entries[at])
		root := col
		if f.RowOf[col] != Free {
			root = leads[col].root
		}
		if f.RowOf[root] != Free {
			inTree.Clear(int(col))
			continue
		}
		row = f.RowAt(at, row)
		switch own := f.ColOf[row]; {
		case own == Free:
			for taker := int32(row); taker != Free; col = leads[col].next {
				f.ColOf[taker] = col
				taker, f.RowOf[col] = f.RowOf[col], taker
			}
			f.Parts[root], leads[root].root = Unknown, root
			paths++
		case !inTree.Has(int(own)):
			inTree.Set(int(own))
			leads[own] = lead{col, root}
			grown++
		}
	}
	return paths, grown
}

// nextIn returns the first place from at on whose entry is in a set, or else their number.
//
//go:noinline
func nextIn[I csr.Index](set bitmap.Bitmap, entries []I, at int) int {
	for i, col := range entries[at:] {
		if set.Has(int(col)) {
			return at + i
		}
	}
	return len(entries)
}
