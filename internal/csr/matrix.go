package csr

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// An Index is a type in which users keep a compressed matrix.
type Index interface{ int | int32 | int64 }

// A Matrix is compressed rows, in its maker's memory. Row i has entries in the columns
// Indices[Starts[i]:Starts[i+1]], in any order and perhaps repeated.
type Matrix[I Index] struct {
	Starts, Indices []I
	Cols            int
	Diagonal        int // the column in which the diagonal starts
}

// Rows returns their number.
func (m *Matrix[I]) Rows() int { return max(len(m.Starts)-1, 0) }

// Row returns the columns of a row's entries.
func (m *Matrix[I]) Row(i int) []I { return m.Indices[m.Starts[i]:m.Starts[i+1]] }

// Entries returns those of all the rows, end to end.
func (m *Matrix[I]) Entries() []I {
	if m.Rows() == 0 {
		return nil
	}
	return m.Indices[m.Starts[0]:m.Starts[m.Rows()]]
}

// RowAt returns the row of a place in [Matrix.Entries], which is not before the row first.
func (m *Matrix[I]) RowAt(place, first int) int {
	const leap = 16
	starts, at, row := m.Starts, m.Starts[0]+I(place), first
	for row+leap < len(starts) && starts[row+leap] <= at {
		row += leap
	}
	for starts[row+1] <= at {
		row++
	}
	return row
}

// Check returns an error unless every start and index is in its range.
func (m *Matrix[I]) Check() error {
	if len(m.Starts) == 0 {
		return errors.New("compressed rows need one start more than there are rows")
	}
	if m.Cols < 0 || max(m.Cols, m.Rows()) > MaxVertices || len(m.Indices) > math.MaxInt32 {
		return fmt.Errorf("a matrix cannot have %d rows, %d columns and %d entries", m.Rows(), m.Cols, len(m.Indices))
	}
	from, last := m.Starts[0], I(len(m.Indices))
	for i, to := range m.Starts[1:] {
		if from < 0 || from > to || to > last {
			return fmt.Errorf("row %d runs from %d to %d, of %d indices", i, from, to, last)
		}
		from = to
	}
	cols := uint64(m.Cols)
	for at, j := range m.Entries() {
		if uint64(j) >= cols {
			return fmt.Errorf("row %d has index %d, outside 0..%d", m.RowAt(at, 0), j, m.Cols-1)
		}
	}
	return nil
}

// Cached is about how many vertices a second-level cache holds.
const Cached = 1 << 17

// Samples is how many rows tell what a matrix is like.
const Samples = 64

// IsSpread reports whether rows with nearby numbers have entries that are far apart.
// If not, finishing one place before the next keeps everything in the cache.
func (m *Matrix[I]) IsSpread() bool {
	count, far := min(Samples, m.Rows()/16), I(min(m.Cols/16, Cached/4))
	var filled, apart int
	for i := range count {
		row := (m.Rows() - 2) * i / count
		list, next := m.Row(row), m.Row(row+2)
		filled += min(len(list), 1)
		if len(list) == 0 || len(next) == 0 {
			continue
		}
		if distance := list[len(list)/2] - next[len(next)/2]; distance > far || distance < -far {
			apart++
		}
	}
	return apart > filled/4
}

// HasMostOfDiagonal reports whether over half of a sample of its places have entries.
func (m *Matrix[I]) HasMostOfDiagonal() bool {
	size := min(m.Rows(), m.Cols-m.Diagonal)
	count, hits := min(Samples, size), 0
	for i := range count {
		if row := size * i / count; slices.Contains(m.Row(row), I(m.Diagonal+row)) {
			hits++
		}
	}
	return hits > count/2
}

// Warm loads the start of some rows, in loops so short that dozens of cache misses
// overlap. Go has no prefetch, so the result exists only to keep the loads.
//
//go:noinline
func (m *Matrix[I]) Warm(rows []int32) (sum I) {
	starts, indices := m.Starts, m.Indices
	for _, row := range rows {
		sum += starts[row]
	}
	for _, row := range rows {
		// A row may straddle two cache lines.
		if first := int(starts[row]); first+Block <= len(indices) {
			sum += indices[first] + indices[first+Block-1]
		}
	}
	return sum
}
