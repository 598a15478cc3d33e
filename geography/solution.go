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
package geography

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/board"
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
func (l Label) String() string { return "#AB"[l : l+1] }

// An engine is a maximum matching that can be kept so as vertices go.
type engine interface {
	matching.Claim
	Size() int
	CountInessential() int
	Uncover(v int) bool
	Delete(v int)
	clone() engine
}

type boardEngine struct{ *board.Matching }
type graphEngine struct{ *matching.Matching }

func (e boardEngine) clone() engine { return boardEngine{e.Clone()} }
func (e graphEngine) clone() engine { return graphEngine{e.Clone()} }

// A Solution knows the winner from every start. A board's vertices are its
// squares, numbered as in package board. It is safe for concurrent use.
type Solution struct {
	graph    matching.Adjacency
	board    *board.Board // nil for a graph
	matching engine

	// The engine sees each hole as a vertex without edges, which is inessential.
	holesAreVertices bool
}

// SolveGraph solves the game on a graph.
func SolveGraph(ctx context.Context, g *matching.Graph) (*Solution, error) {
	m, err := matching.Maximum(ctx, g)
	if err != nil {
		return nil, err
	}
	return &Solution{graph: g, matching: graphEngine{m}}, nil
}

// SolveBoard solves the game on a board, which must not change while the
// solution is in use. The zero Geometry is the usual board.
func SolveBoard(ctx context.Context, b *board.Board, geometry board.Geometry) (*Solution, error) {
	return new(Workspace).SolveBoard(ctx, b, geometry)
}

// A Workspace keeps its memory from one board to the next. The zero value is
// ready for use.
type Workspace struct{ matching board.Matching }

// SolveBoard is like the function [SolveBoard], but the solution is valid only
// until the next call.
func (w *Workspace) SolveBoard(ctx context.Context, b *board.Board, geometry board.Geometry) (*Solution, error) {
	if geometry == (board.Geometry{}) {
		m := &w.matching
		if err := m.Solve(ctx, b); err != nil {
			return nil, err
		}
		return &Solution{graph: b, board: b, matching: boardEngine{m}}, nil
	}
	g, err := b.Graph(geometry)
	if err != nil {
		return nil, err
	}
	s, err := SolveGraph(ctx, g)
	if err != nil {
		return nil, err
	}
	s.board, s.holesAreVertices = b, true
	return s, nil
}

// Order returns the number of vertices, holes included.
func (s *Solution) Order() int { return s.graph.Order() }

func (s *Solution) isHole(v int) bool { return s.board != nil && s.board.IsHole(v) }

// Label returns the label of vertex v.
func (s *Solution) Label(v int) Label {
	switch {
	case s.isHole(v):
		return Hole
	case s.matching.Inessential(v):
		return A
	}
	return B
}

// Labels fills labels with those of the vertices from first on. On a board it
// is several times faster than [Solution.Label].
func (s *Solution) Labels(labels []Label, first int) {
	e, isBoard := s.matching.(boardEngine)
	for i := 0; i < len(labels); {
		if !isBoard {
			labels[i] = s.Label(first + i)
			i++
			continue
		}
		open, inessential, count := e.Masks(first + i)
		for end := min(i+count, len(labels)); i < end; i, open, inessential = i+1, open>>1, inessential>>1 {
			labels[i] = B*Label(open&1) - (B-A)*Label(inessential&1)
		}
	}
}

// Mate returns the vertex that the maximum matching pairs with v, or -1.
func (s *Solution) Mate(v int) int { return s.matching.Mate(v) }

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
	return s.matching.(graphEngine).Matching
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
	c := Counts{A: int64(s.matching.CountInessential()), Matching: int64(s.matching.Size())}
	if s.board != nil {
		c.Holes = int64(s.board.Holes())
	}
	if s.holesAreVertices {
		c.A -= c.Holes
	}
	c.B = int64(s.Order()) - c.A - c.Holes
	return c
}

// Verify proves the matching and every label with [matching.Check].
func (s *Solution) Verify(ctx context.Context) error {
	if err := memory.Check(11*float64(s.Order()), "the proof"); err != nil {
		return err
	}
	labels := memory.Make[Label](s.Order())
	s.Labels(labels, 0)
	return matching.Check(ctx, s.graph, claim{s.matching, labels})
}

// A claim shows holes to the checker as vertices without edges.
type claim struct {
	matching engine
	labels   []Label
}

func (c claim) Mate(v int) int { return c.matching.Mate(v) }

func (c claim) Inessential(v int) bool { return c.labels[v] != B }
