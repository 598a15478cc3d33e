// Package geography solves the path game, known as undirected vertex geography,
// on boards and graphs.
//
// Alice sets a pawn on a vertex, and Bob moves first. A move takes the pawn to a
// neighbour and deletes the vertex that it left. Whoever cannot move loses.
//
// Alice wins from exactly the starts that some maximum matching leaves uncovered
// (Fraenkel, Scheinerman and Ullman, 1993). She keeps such a matching, and
// answers each move by following its edge. From any other start, Bob does the
// same with any maximum matching.
//
// A vertex that is out of range reads as a [Hole], and playing it is an error. The
// zero Solution has no vertices.
package geography

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/internal/domino"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/matcher"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// A Label tells who wins if the game starts at a vertex.
type Label uint8

// The labels.
const (
	Hole Label = iota // not a place to start
	A                 // Alice wins
	B                 // Bob wins
)

// String returns "#", "A" or "B".
func (l Label) String() string { return [...]string{"#", "A", "B", "?"}[min(l, B+1)] }

// An engine is a kernel's maximum matching, which can be kept so as vertices go.
type engine interface {
	matching.Claim
	Size() int
	Label(ctx context.Context) error
	CountInessential() int
	Uncover(ctx context.Context, v int) (bool, error)
	Drop(v int)
	Restore(v, mate int)
	clone() (engine, error)
}

type boardEngine struct{ *domino.Matching }
type graphEngine struct{ *matcher.Matching }

func (e boardEngine) clone() (engine, error) {
	c, err := e.Clone()
	return boardEngine{c}, err
}

func (e graphEngine) clone() (engine, error) {
	c, err := e.Clone()
	return graphEngine{c}, err
}

// A Solution knows the winner from every start. A board's vertices are its
// squares, numbered as in package board. It is safe for concurrent use.
type Solution struct {
	graph    matching.Adjacency
	board    *lattice.Board // nil for a graph
	matching engine
}

func (s *Solution) engine() engine {
	if s.matching == nil {
		return graphEngine{new(matcher.Matching)}
	}
	return s.matching
}

func (s *Solution) adjacency() matching.Adjacency {
	if s.graph == nil {
		return new(matching.Graph)
	}
	return s.graph
}

// SolveGraph solves the game on a graph.
func SolveGraph(ctx context.Context, g *matching.Graph) (*Solution, error) {
	m, err := matching.Maximum(ctx, g)
	if err != nil {
		return nil, err
	}
	return &Solution{graph: g, matching: graphEngine{(*matcher.Matching)(m)}}, nil
}

// Order returns the number of vertices, holes included.
func (s *Solution) Order() int { return s.adjacency().Order() }

// Label returns the label of vertex v.
func (s *Solution) Label(v int) Label {
	switch e := s.engine(); {
	case e.Inessential(v):
		return A
	case e.Has(v):
		return B
	}
	return Hole
}

// Labels fills labels with those of the vertices from first on. On a board it
// is several times faster than [Solution.Label].
func (s *Solution) Labels(labels []Label, first int) {
	e, isBoard := s.matching.(boardEngine)
	order := s.Order()
	for len(labels) > 0 {
		count := 1
		if isBoard && first >= 0 && first < order {
			count = fillLabels(labels, e.Matching, first)
		} else {
			labels[0] = s.Label(first)
		}
		labels = labels[count:]
		first += count
	}
}

// fillLabels does up to a word of squares, and returns how many.
func fillLabels(labels []Label, m *domino.Matching, first int) int {
	open, inessential, count := m.Masks(first)
	count = min(count, len(labels))
	for i := range labels[:count] {
		// An open square is B, and one less if it is inessential.
		labels[i] = B*Label(open&1) - Label(inessential&1)
		open >>= 1
		inessential >>= 1
	}
	return count
}

// Mate returns the vertex that the maximum matching pairs with v, or -1.
func (s *Solution) Mate(v int) int { return s.engine().Mate(v) }

// Pairs yields the edges of the maximum matching, the lower vertex first.
func (s *Solution) Pairs() iter.Seq2[int, int] {
	return func(yield func(v, mate int) bool) {
		for v := range s.Order() {
			if mate := s.Mate(v); mate > v && !yield(v, mate) {
				return
			}
		}
	}
}

// Matching returns the matching of a solved graph, for its decompositions, or
// nil for a board. It must not be changed.
func (s *Solution) Matching() *matching.Matching {
	if s.board != nil {
		return nil
	}
	return (*matching.Matching)(s.engine().(graphEngine).Matching)
}

// Counts sums up one solution or several.
type Counts struct {
	A, B, Holes int64
	Matching    int64 // its number of edges
}

// Uncovered returns how many vertices the matching misses.
func (c Counts) Uncovered() int64 { return c.A + c.B - 2*c.Matching }

// Add returns the sum of two counts.
func (c Counts) Add(d Counts) Counts {
	return Counts{c.A + d.A, c.B + d.B, c.Holes + d.Holes, c.Matching + d.Matching}
}

// Counts returns the totals.
func (s *Solution) Counts() Counts {
	c := Counts{A: int64(s.engine().CountInessential()), Matching: int64(s.engine().Size())}
	if s.board != nil {
		c.Holes = int64(s.board.Holes.Count())
	}
	c.B = int64(s.Order()) - c.A - c.Holes
	return c
}

// Verify proves the matching and every label as [matching.Check] does.
func (s *Solution) Verify(ctx context.Context) error {
	// The quicker checker only says yes or no. The other one names the flaw.
	if proved, err := s.provedByWords(ctx); proved || err != nil {
		return memory.For(err, "the proof")
	}
	labels, err := s.allLabels()
	if err != nil {
		return memory.For(err, "the proof")
	}
	return matching.Check(ctx, s.adjacency(), &claim{s.engine(), labels})
}

func (s *Solution) allLabels() ([]Label, error) {
	labels, err := memory.Make[Label](s.Order())
	s.Labels(labels, 0)
	return labels, err
}

// A claim shows the checker the very labels that users are given.
type claim struct {
	matching engine
	labels   []Label
}

func (c *claim) Has(v int) bool         { return c.labels[v] != Hole }
func (c *claim) Mate(v int) int         { return c.matching.Mate(v) }
func (c *claim) Inessential(v int) bool { return c.labels[v] == A }
