package geography

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// A Name is what the puzzle calls a [game.Player]: Name(game.First) is [Bob].
type Name game.Player

// Alice sets the pawn, and Bob makes the first move.
const (
	Bob   = Name(game.First)
	Alice = Name(game.Second)
)

// String returns "Bob" or "Alice".
func (n Name) String() string {
	return [...]string{"Bob", "Alice", "nobody"}[min(n, Name(game.Nobody))]
}

// Why a start or a move is illegal. Each reads on from the vertex's name.
var (
	ErrOutside      = matching.ErrAbsent
	ErrHole         = errors.New("is a hole")
	ErrVisited      = errors.New("has been visited already")
	ErrNotNeighbour = errors.New("is not next to the pawn")
)

// A VertexError is an illegal start or move.
type VertexError struct {
	Vertex int
	Err    error // one of the four above
}

func (e *VertexError) Error() string { return fmt.Sprintf("vertex %d %v", e.Vertex, e.Err) }
func (e *VertexError) Unwrap() error { return e.Err }

// A Game is a [game.Position] of the path game. A move is the vertex that the
// pawn goes to, and turns are not counted. The zero Game is over, and Bob has lost.
//
// It keeps a maximum matching of what is left, in which the pawn is uncovered if
// any such matching allows it. So the mover wins exactly when the pawn has a
// mate, and moving to the mate is a winning move. That move, and any by a player
// who is losing, cost O(1). Any other, and the first from an A, costs one search
// to repair the matching.
type Game struct {
	solution Solution
	pawn     int
	mate     int // of the pawn, if the mover wins
	wins     bool
	mover    game.Player

	matching engine // nil until the first move: a question alone needs no copy
	without  engine // labelled, with the pawn's vertex deleted too; nil until needed
	list     []int
}

// NewGame sets the pawn on vertex start, with Bob to move. Playing leaves the
// solution as it is.
func (s *Solution) NewGame(start int) (*Game, error) {
	if err := s.checkVertex(start); err != nil {
		return nil, err
	}
	return &Game{solution: *s, pawn: start, mate: s.Mate(start), wins: s.Label(start) == B}, nil
}

func (s *Solution) checkVertex(v int) error {
	if v < 0 || v >= s.Order() {
		return &VertexError{v, ErrOutside}
	}
	if s.Label(v) == Hole {
		return &VertexError{v, ErrHole}
	}
	return nil
}

// Pawn returns the vertex that the pawn is on.
func (g *Game) Pawn() int { return g.pawn }

// Mover returns the player whose turn it is.
func (g *Game) Mover() game.Player { return g.mover }

// Outcome returns who wins from here with best play.
func (g *Game) Outcome() game.Outcome { return game.Decided(g.mover, g.wins, game.Unknown) }

// Winner returns that player's name.
func (g *Game) Winner() Name { return Name(g.Outcome().Winner) }

func (g *Game) current() engine {
	if g.matching == nil {
		return g.solution.engine()
	}
	return g.matching
}

// legal returns the moves, until the next call.
func (g *Game) legal() []int {
	left := g.current()
	g.list = g.solution.adjacency().AppendNeighbors(g.list[:0], g.pawn)
	return slices.DeleteFunc(g.list, func(v int) bool { return !left.Has(v) })
}

// Moves yields the vertices that the pawn can go to, in ascending order.
func (g *Game) Moves(context.Context) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for _, v := range slices.Sorted(slices.Values(g.legal())) {
			if !yield(v, nil) {
				return
			}
		}
	}
}

func (g *Game) checkMove(v int) error {
	if g.wins && v == g.mate {
		return nil
	}
	if err := g.solution.checkVertex(v); err != nil {
		return err
	}
	if v == g.pawn || !g.current().Has(v) {
		return &VertexError{v, ErrVisited}
	}
	// Looking from v keeps rating all the moves from a hub linear.
	g.list = g.solution.adjacency().AppendNeighbors(g.list[:0], v)
	if !slices.Contains(g.list, g.pawn) {
		return &VertexError{v, ErrNotNeighbour}
	}
	return nil
}

// After returns the outcome once the pawn has moved to v. It takes one search
// for all the moves of a position.
func (g *Game) After(ctx context.Context, v int) (game.Outcome, error) {
	if err := g.checkMove(v); err != nil {
		return game.Outcome{}, err
	}
	if !g.wins || v == g.mate {
		return g.Outcome(), nil
	}
	if g.without == nil {
		without, err := g.current().clone()
		if err == nil {
			without.Drop(g.pawn)
			err = without.Label(ctx)
		}
		if err != nil {
			return game.Outcome{}, memory.For(err, "rating the moves")
		}
		g.without = without
	}
	return game.Decided(g.mover, g.without.Inessential(v), game.Unknown), nil
}

// WinningMoves is [game.Winning] for a caller that will not cancel it. It panics
// with a [*game.MemoryError] where that would return it.
func (g *Game) WinningMoves() []int {
	moves, err := game.Winning(context.Background(), g)
	if err != nil {
		panic(err)
	}
	return moves
}

// Best returns a winning move or, if there is none, the least legal one. It
// reports false when the game is over.
func (g *Game) Best(ctx context.Context) (v int, ok bool, err error) {
	if g.wins {
		return g.mate, true, ctx.Err()
	}
	if moves := g.legal(); len(moves) > 0 {
		return slices.Min(moves), true, ctx.Err()
	}
	return 0, false, nil
}

// Play moves the pawn to v. After an error the game is as it was.
func (g *Game) Play(ctx context.Context, v int) error {
	if err := g.checkMove(v); err != nil {
		return err
	}
	if err := g.advance(ctx, v); err != nil {
		return memory.For(err, "the game")
	}
	g.pawn, g.mover, g.without = v, g.mover.Other(), nil
	g.mate = g.matching.Mate(v)
	g.wins = g.mate >= 0
	return nil
}

// advance deletes the pawn's vertex, and uncovers v if that can be done.
func (g *Game) advance(ctx context.Context, v int) error {
	if g.matching == nil {
		own, err := g.solution.engine().clone()
		if err != nil {
			return err
		}
		g.matching = own
	}
	if !g.wins {
		// Only at an A start is there anything to uncover. With the pawn's vertex
		// gone, every neighbour of it is essential.
		if _, err := g.matching.Uncover(ctx, g.pawn); err != nil {
			return err
		}
		g.matching.Drop(g.pawn)
		return nil
	}
	g.matching.Drop(g.pawn)
	_, err := g.matching.Uncover(ctx, v)
	if err != nil {
		g.matching.Restore(g.pawn, g.mate)
	}
	return err
}

// Clone returns a copy of the game. Before the first move it costs nothing.
func (g *Game) Clone() (_ game.Position[int], err error) {
	c := *g
	c.list = nil
	if g.matching != nil {
		c.matching, err = g.matching.clone()
	}
	if err != nil {
		return nil, memory.For(err, "the game")
	}
	return &c, nil
}
