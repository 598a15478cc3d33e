package matching

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/zermelo/zermelo/internal/matcher"
)

// A Matching is a maximum matching of a graph, with the class of each vertex.
// Its methods that only read are safe for concurrent use, unless it has changed
// since the last [Matching.Classify].
type Matching matcher.Matching

func (m *Matching) kernel() *matcher.Matching { return (*matcher.Matching)(m) }

// A Class is a vertex's part in the Gallai-Edmonds decomposition, which is the
// same for every maximum matching.
type Class uint8

// The literature calls the first three C, D and A.
const (
	Perfect     Class = iota // always matched, to another such vertex
	Inessential              // left uncovered by some maximum matching
	Barrier                  // always matched, to an inessential vertex
	Absent                   // deleted, or out of range
)

// String returns the class's name in lower case.
func (c Class) String() string {
	return [...]string{"perfect", "inessential", "barrier", "absent"}[min(c, Absent)]
}

// ErrAbsent is wrapped by the error for changing a vertex that is deleted or out of range.
var ErrAbsent = errors.New("does not exist")

// Maximum returns a maximum matching of g. The same graph always gives the same
// one. The time is close to linear on every family of graphs in the benchmarks.
func Maximum(ctx context.Context, g *Graph) (*Matching, error) {
	m := new(Matching)
	if err := m.kernel().Solve(ctx, g.lists()); err != nil {
		return nil, err
	}
	return m, nil
}

// MaximumFrom is [Maximum] with a warm start: some edges of g that share no vertex,
// numbered as [Matching.Pairs] yields them. From the matching of a graph that has
// changed a little, it has little to do but find the classes. The start's edges
// need not stay in the matching.
func MaximumFrom(ctx context.Context, g *Graph, start iter.Seq2[int, int]) (*Matching, error) {
	m := new(Matching)
	err := m.kernel().Extend(ctx, g.lists(), func(mates []int32) error {
		for u, v := range start {
			w := g.Column(v)
			switch {
			case u < 0 || u >= g.Order() || w < 0 || !g.lists().Joins(int32(u), int32(w)):
				return fmt.Errorf("the start pairs %d and %d, which share no edge", u, v)
			case int(mates[u]) != w && max(mates[u], mates[w]) >= 0:
				return fmt.Errorf("the start pairs %d and %d, of which one has another mate", u, v)
			}
			mates[u], mates[w] = int32(w), int32(u)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Size returns the number of edges in the matching.
func (m *Matching) Size() int { return m.kernel().Size() }

// Mate returns the vertex matched to v, or -1.
func (m *Matching) Mate(v int) int { return m.kernel().Mate(v) }

// Pairs yields the edges of the matching, in ascending order. If the graph has
// sides, each is a row and a column in their own numbering. Otherwise the lower
// vertex comes first.
func (m *Matching) Pairs() iter.Seq2[int, int] {
	g := m.kernel().Graph()
	return func(yield func(int, int) bool) {
		for v := range g.Order() {
			mate := m.Mate(v)
			first := v < mate
			if g.HasSides() {
				first = mate >= 0 && g.IsRow(v)
			}
			if first && !yield(v, mate-g.FirstColumn()) {
				return
			}
		}
	}
}

// Classify finds the classes again after a change, in one search of the graph.
// The methods that tell classes do so by themselves, but cannot be cancelled,
// and panic with a [*MemoryError] where Classify would return it.
func (m *Matching) Classify(ctx context.Context) error { return m.kernel().Label(ctx) }

func (m *Matching) classified() *matcher.Matching {
	if err := m.Classify(context.Background()); err != nil {
		panic(err)
	}
	return m.kernel()
}

// Class returns the class of v.
func (m *Matching) Class(v int) Class {
	switch k := m.classified(); {
	case k.Inessential(v):
		return Inessential
	case k.Barrier(v):
		return Barrier
	case k.Has(v):
		return Perfect
	}
	return Absent
}

// Has reports whether v is a vertex, and has not been deleted.
func (m *Matching) Has(v int) bool { return m.kernel().Has(v) }

// Inessential reports whether some maximum matching leaves v uncovered.
func (m *Matching) Inessential(v int) bool { return m.classified().Inessential(v) }

// CountInessential returns the number of inessential vertices.
func (m *Matching) CountInessential() int { return m.classified().CountInessential() }

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() (*Matching, error) {
	c, err := m.kernel().Clone()
	return (*Matching)(c), err
}

// Uncover changes m to a maximum matching that leaves v uncovered, and reports
// whether there is one. It costs at most one search of the graph. After an
// error, m is as it was.
func (m *Matching) Uncover(ctx context.Context, v int) (bool, error) {
	if !m.Has(v) {
		return false, fmt.Errorf("vertex %d %w", v, ErrAbsent)
	}
	return m.kernel().Uncover(ctx, v)
}

// Delete makes m a maximum matching of the graph without v. The Graph does not
// change. It costs at most one search. After an error, m is as it was.
func (m *Matching) Delete(ctx context.Context, v int) error {
	if _, err := m.Uncover(ctx, v); err != nil {
		return err
	}
	m.kernel().Drop(v)
	return nil
}
