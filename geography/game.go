package geography

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Player is [Alice] or [Bob].
type Player uint8

// The two players.
const (
	Bob Player = iota // moves first
	Alice
)

// String returns "Alice" or "Bob".
func (p Player) String() string { return [2]string{"Bob", "Alice"}[p&1] }

// Other returns the opponent.
func (p Player) Other() Player { return 1 - p }

// The errors of a start or a move. Each reads on from the vertex's name.
var (
	ErrOutside      = errors.New("does not exist")
	ErrHole         = errors.New("is a hole")
	ErrVisited      = errors.New("has been visited already")
	ErrNotNeighbour = errors.New("is not next to the pawn")
)

// A Game is one play of the path game. It is not safe for concurrent use.
//
// It keeps a maximum matching of what is left, in which the pawn is uncovered if
// any such matching allows it. So the mover wins exactly when the pawn has a
// mate, and moving to the mate is a winning move. That move, and any by a player
// who is losing, cost O(1). Any other, and the first from an A, costs one search
// to repair the matching.
type Game struct {
	solution *Solution
	matching engine
	gone     bitmap.Bitmap
	pawn     int
	mover    Player
	list     []int32

	toUncover bool // the start; put off, since only playing needs it
}

// NewGame sets the pawn on vertex start, with Bob to move. It copies the
// matching, and leaves the solution as it is.
func (s *Solution) NewGame(start int) (*Game, error) {
	if err := s.checkVertex(start); err != nil {
		return nil, err
	}
	if s.board != nil && !s.holesAreVertices {
		need := 1.5 * float64(board.Geometry{}.SolveBytes(s.board.Rows(), s.board.Cols()))
		if err := memory.Check(need, "a game on this board"); err != nil {
			return nil, fmt.Errorf("cannot be played from: %w", err)
		}
	}
	g := &Game{solution: s, matching: s.matching.clone(), gone: bitmap.New(s.Order()), pawn: start}
	g.toUncover = s.Label(start) == A
	return g, nil
}

func (s *Solution) checkVertex(v int) error {
	if v < 0 || v >= s.Order() {
		return ErrOutside
	}
	if s.isHole(v) {
		return ErrHole
	}
	return nil
}

func (g *Game) mate() int {
	if g.toUncover {
		return -1
	}
	return g.matching.Mate(g.pawn)
}

// Pawn returns the vertex that the pawn is on.
func (g *Game) Pawn() int { return g.pawn }

// Mover returns the player whose turn it is.
func (g *Game) Mover() Player { return g.mover }

// Winner returns who wins from here with best play.
func (g *Game) Winner() Player {
	if g.mate() >= 0 {
		return g.mover
	}
	return g.mover.Other()
}

// legal returns the moves, until the next call.
func (g *Game) legal() []int32 {
	g.list = g.solution.graph.AppendNeighbors(g.list[:0], g.pawn)
	return slices.DeleteFunc(g.list, func(v int32) bool { return g.gone.Has(int(v)) })
}

// Moves returns the vertices that the pawn can go to, in ascending order.
func (g *Game) Moves() []int {
	moves := []int{}
	for _, v := range g.legal() {
		moves = append(moves, int(v))
	}
	slices.Sort(moves)
	return moves
}

// WinningMoves returns those of [Game.Moves] after which the mover wins. It takes
// one search, however many there are.
func (g *Game) WinningMoves() []int {
	if g.Winner() != g.mover {
		return []int{}
	}
	after := g.matching.clone()
	after.Delete(g.pawn)
	return slices.DeleteFunc(g.Moves(), func(v int) bool { return !after.Inessential(v) })
}

// BestMove returns a winning move or, if there is none, the least legal one. It
// reports false when the game is over.
func (g *Game) BestMove() (int, bool) {
	if mate := g.mate(); mate >= 0 {
		return mate, true
	}
	if moves := g.legal(); len(moves) > 0 {
		return int(slices.Min(moves)), true
	}
	return 0, false
}

// Play moves the pawn to v. After an error the game is as it was.
func (g *Game) Play(v int) error {
	if err := g.solution.checkVertex(v); err != nil {
		return err
	}
	mate := g.mate()
	if g.gone.Has(v) || v == g.pawn {
		return ErrVisited
	} else if v != mate && !slices.Contains(g.legal(), int32(v)) {
		return ErrNotNeighbour
	}
	if g.toUncover {
		g.matching.Uncover(g.pawn)
		g.toUncover = false
	}
	g.matching.Delete(g.pawn)
	g.gone.Set(g.pawn)
	if mate >= 0 {
		g.matching.Uncover(v)
	}
	g.pawn, g.mover = v, g.mover.Other()
	return nil
}

// A Mistake is a move that threw a win away.
type Mistake struct {
	Turn           int // from 1
	Player         Player
	Played, Better int
}

// Review plays the moves, and returns those that threw a win away. It stops at
// an illegal move; played is then its index, and otherwise len(moves).
func (g *Game) Review(ctx context.Context, moves []int) (mistakes []Mistake, played int, err error) {
	for i, v := range moves {
		winner := g.Winner()
		better, _ := g.BestMove()
		if err := errors.Join(ctx.Err(), g.Play(v)); err != nil {
			return mistakes, i, err
		}
		if g.Winner() != winner {
			mistakes = append(mistakes, Mistake{i + 1, winner, v, better})
		}
	}
	return mistakes, len(moves), nil
}
