package csr

import (
	"cmp"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// Graph is [FromEntries] for a matrix that has been checked.
func (m *Matrix[I]) Graph() (*Graph, error) {
	rows, cols, entries, rowStarts, indices := m.Rows(), m.Cols, len(m.Entries()), m.Starts, m.Indices
	if err := CheckSize(rows+cols, entries); err != nil {
		return nil, err
	}
	starts, startsErr := memory.Make[int32](rows + cols + 2)
	ends, endsErr := memory.Make[int32](2*entries + Block)
	seen, seenErr := bitmap.New(rows + cols)
	if err := cmp.Or(startsErr, endsErr, seenErr); err != nil {
		return nil, memory.For(err, "the matrix")
	}
	kept := 0
	for i := range rows {
		row, ascends := ends[kept:][:rowStarts[i+1]-rowStarts[i]], true
		for k, j := range indices[rowStarts[i]:rowStarts[i+1]] {
			row[k] = int32(rows) + int32(j)
			ascends = ascends && (k == 0 || row[k-1] < row[k])
		}
		if !ascends {
			row = dropRepeats(row[:0], row, seen)
		}
		kept += len(row)
		starts[i+1] = int32(kept)
	}
	addColumns(starts, ends[:2*kept], rows)
	return &Graph{starts: starts[:rows+cols+1], ends: ends[:2*kept], isMatrix: true, rows: rows}, nil
}

// dropRepeats appends the first of each vertex that is not in seen, whose words it then clears.
func dropRepeats(kept, list []int32, seen bitmap.Bitmap) []int32 {
	first := len(kept)
	for _, w := range list {
		if !seen.Has(int(w)) {
			seen.Set(int(w))
			kept = append(kept, w)
		}
	}
	for _, w := range kept[first:] {
		seen[w>>6] = 0
	}
	return kept
}

// addColumns fills the second half of ends from the first.
func addColumns(starts, ends []int32, rows int) {
	entries := ends[:len(ends)/2]
	// starts[v+2] counts v's neighbours, and then starts[v+1] is where the next goes.
	for _, v := range entries {
		starts[v+2]++
	}
	starts[rows+1] = int32(len(entries))
	for v := rows + 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	// Finding a batch's places before filling them lets the cache misses overlap.
	var places, owners [128]int32
	for first, row := 0, int32(0); first < len(entries); first += len(places) {
		batch := entries[first:min(first+len(places), len(entries))]
		for i, v := range batch {
			for int(starts[row+1]) <= first+i {
				row++
			}
			places[i], owners[i] = starts[v+1], row
			starts[v+1]++
		}
		for i := range batch {
			ends[places[i]] = owners[i]
		}
	}
}
