package board

import (
	"context"
	"fmt"
	"iter"

	"github.com/zermelo/zermelo/internal/domino"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/matching"
)

// A Matching is a maximum matching of a plain square board, with each square
// labelled essential (every maximum matching covers it) or inessential.
//
// The zero value is ready for use. A Matching keeps its memory from one board
// to the next, and is not safe for concurrent use.
type Matching domino.Matching

func (m *Matching) kernel() *domino.Matching { return (*domino.Matching)(m) }

// Solve replaces m with a maximum matching of b, in 1 to 5 bytes a square. Its
// time is close to linear on every family of boards in the benchmarks. After an
// error, m is the zero value.
func (m *Matching) Solve(ctx context.Context, b *Board) error {
	return m.kernel().Solve(ctx, b.rect(), lattice.Shape{Rows: b.Rows(), Cols: b.Cols()})
}

// Size returns the number of dominoes.
func (m *Matching) Size() int { return m.kernel().Size() }

// Has reports whether v is an open square, and has not been deleted.
func (m *Matching) Has(v int) bool { return m.kernel().Has(v) }

// Mate returns the square that shares a domino with v, or -1.
func (m *Matching) Mate(v int) int { return m.kernel().Mate(v) }

// Pairs yields the dominoes in ascending order, the lower square first.
func (m *Matching) Pairs() iter.Seq2[int, int] { return m.kernel().Pairs() }

// Classify finds the inessential squares again after a deletion. The two methods
// that tell them do so by themselves, but cannot be cancelled, and panic with a
// [*matching.MemoryError] where Classify would return it.
func (m *Matching) Classify(ctx context.Context) error { return m.kernel().Label(ctx) }

func (m *Matching) classified() *domino.Matching {
	if err := m.Classify(context.Background()); err != nil {
		panic(err)
	}
	return m.kernel()
}

// Inessential reports whether some maximum matching leaves square v uncovered.
// It is false for a hole.
func (m *Matching) Inessential(v int) bool { return m.classified().Inessential(v) }

// CountInessential returns the number of inessential squares.
func (m *Matching) CountInessential() int { return m.classified().CountInessential() }

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() (*Matching, error) {
	c, err := m.kernel().Clone()
	return (*Matching)(c), err
}

// Uncover changes m to a maximum matching that leaves square v uncovered, and
// reports whether there is one. It costs at most one search of the board. After
// an error, m is as it was.
func (m *Matching) Uncover(ctx context.Context, v int) (bool, error) {
	if !m.Has(v) {
		return false, fmt.Errorf("square %d %w", v, matching.ErrAbsent)
	}
	return m.kernel().Uncover(ctx, v)
}

// Delete makes m a maximum matching of the board with a hole at v. The Board does
// not change. It costs at most one search. After an error, m is as it was.
func (m *Matching) Delete(ctx context.Context, v int) error {
	if _, err := m.Uncover(ctx, v); err != nil {
		return err
	}
	m.kernel().Drop(v)
	return nil
}
