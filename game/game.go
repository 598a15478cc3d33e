// Package game says what a game is: two players who move in turn, with nothing
// hidden and no chance.
//
// A solver makes a [Position]. What can be asked of any game is written here
// once, on top of that: [Rate] rates the moves, [Line] plays the game out, and
// [Review] finds the mistakes in a game that was played.
package game

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Player is [First] or [Second]. The names go by who moves first in the game,
// and do not change as it is played.
type Player uint8

// The two players, the winner of a draw, and that of a game which was not solved
// far enough to tell.
const (
	First Player = iota
	Second
	Nobody
	Unproved
)

// String returns "first", "second", "nobody" or "unproved".
func (p Player) String() string {
	return [...]string{"first", "second", "nobody", "unproved"}[min(p, Unproved)]
}

// Other returns the opponent. [Nobody] and [Unproved] are their own.
func (p Player) Other() Player { return [...]Player{Second, First, Nobody, Unproved}[min(p, Unproved)] }

// Unknown is the number of turns in a draw, and where they were not counted.
const Unknown = -1

// An Outcome is how a game ends when the winner plays for the shortest game and
// the loser for the longest.
type Outcome struct {
	Winner Player // [Nobody] in a draw
	Turns  int64  // the moves that are still to be made, or [Unknown]
}

// Draw returns the outcome of a game that neither player can win.
func Draw() Outcome { return Outcome{Nobody, Unknown} }

// Decided returns the outcome in which mover wins, or else loses.
func Decided(mover Player, wins bool, turns int64) Outcome {
	if wins {
		return Outcome{mover, turns}
	}
	return Outcome{mover.Other(), turns}
}

// Before returns the outcome with the move that led to it counted.
func (o Outcome) Before() Outcome {
	if o.Turns != Unknown {
		o.Turns++
	}
	return o
}

// worth is what the outcome means to a player: 1 for a win, -1 for a loss, and otherwise 0.
func (o Outcome) worth(p Player) int {
	switch o.Winner {
	case p:
		return 1
	case Nobody, Unproved:
		return 0
	}
	return -1
}

// A Position is a point in a game whose moves have type M. It is solved once, and
// then answers every question. It is not safe for concurrent use.
type Position[M any] interface {
	// Mover returns the player whose turn it is.
	Mover() Player
	// Outcome returns how the game ends from here.
	Outcome() Outcome
	// Moves yields the legal moves, in a fixed order. An error ends them.
	Moves(ctx context.Context) iter.Seq2[M, error]
	// After returns the outcome of the position that a legal move leaves.
	After(ctx context.Context, move M) (Outcome, error)
	// Best returns a move that keeps the outcome. It reports false when the game is over.
	Best(ctx context.Context) (move M, ok bool, err error)
	// Play makes a move. After an error, the position is as it was.
	Play(ctx context.Context, move M) error
	// Clone returns a position that can be played without affecting this one.
	Clone() (Position[M], error)
}

// A MemoryError is the refusal of work that does not fit in memory. Every
// package of this module refuses with this one type.
type MemoryError = memory.Error
