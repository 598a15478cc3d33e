// Package retrograde solves any finite game from its moves: wins, losses and draws
// with their turns, Grundy values, and scores.
//
// A position is a list of whole numbers. Describe the moves in a [Game], or load a
// rule file with package script, and call [Solve].
//
// There are three engines, and the solver moves from one to another as it learns
// what the game is like (choose.go):
//
//   - A search goes depth first from the starts, through a batch of positions at a
//     time (search.go). Every game begins there.
//   - A sweep takes a box of positions in an order in which each move leads back, and
//     looks along a whole line of moves in constant time (sweep.go, fold.go, lines.go).
//     One pile that splits gets the sparse-space method (onepile.go).
//   - Once a cycle shows, or the bound is reached, the solver lists each position's
//     predecessors, and works back from the ends (cycles.go).
//
// Time is linear in the moves that are looked at, and memory in the positions. No
// recursion follows the length of a game.
package retrograde

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Game is the rules of one.
type Game struct {
	// Moves names the moves from a position. It is called from several goroutines at
	// once, must give the same answer each time, and must not keep or change position.
	Moves func(position []int64, mover game.Player, out *Moves) error

	Partisan bool // the moves depend on the mover, who is otherwise always [game.First]
	Scores   bool // it calls [Moves.Score]
	Splits   bool // it calls [Moves.Split]
	Results  bool // it calls [Moves.Win] or [Moves.Draw], so Grundy values need not be tried

	// Anywhere lets Moves be asked about positions that no play reaches, which makes a
	// game that fills a box several times quicker. An error there is ignored.
	Anywhere bool

	// Name, if not nil, writes a position for a message.
	Name func(position []int64) string

	// Compiled is set by package script, and then stands in for Moves. Leave it nil.
	Compiled expand.Source
}

func (g *Game) name(position []int64) string {
	if g.Name != nil {
		return g.Name(position)
	}
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(position), "[]"), " ", ", ") + ")"
}

// An Ask says what to find out about each position. A game with scores always gets those.
type Ask uint8

const (
	// Everything is the winner, the turns and the Grundy value, where they are defined.
	// In a game with millions of positions and long lines of moves, Grundy values would take
	// far longer than the rest, and are left out.
	Everything Ask = iota
	// Winner is who wins, from as few positions as it can.
	Winner
	// Turns is who wins, and in how many turns.
	Turns
	// Grundy is the Grundy value, and so who wins. It is an error if the game has none.
	Grundy
)

// A Plan says how to solve a game. The zero value asks for everything under normal play.
type Plan struct {
	Ask    Ask
	Misere bool // a player with no move, and no result, wins
	Census bool // [Solution.Census] will be called

	// If Bounded, a position with a number above Bound is left unsolved. What depends
	// on one is [game.Unproved], and once one is met, turns are not counted.
	Bounded bool
	Bound   int64

	Workers int // goroutines; 0 for one on each core
}

// A Value is what is known of a position.
type Value struct {
	game.Outcome
	Grundy int64 // or [game.Unknown]
	Score  int64 // the lead that the mover gains from here on
}

// A CycleError shows a cycle in a game whose scores or Grundy values need there to be none.
type CycleError struct {
	Positions [][]int64 // each has a move to the next, and the last to the first
	message   string
}

func (e *CycleError) Error() string { return e.message }

// ErrEndless is wrapped, with a [*game.MemoryError], by the refusal of a game whose
// numbers had grown far past the start's. [Plan.Bounded] may solve it.
var ErrEndless = errors.New("its numbers keep growing, so it may have no end")

// Solve solves a game from some starts. The result does not depend on [Plan.Workers].
func Solve(ctx context.Context, g Game, starts Starts, plan Plan) (*Solution, error) {
	if err := cmp.Or(check(g, plan), starts.check()); err != nil {
		return nil, err
	}
	s := &Solution{rules: g, starts: starts}
	if g.Splits && (g.Partisan || plan.Misere) {
		g, starts, s.joined = joinParts(g), starts.joined(), true
	}
	s.solver = newSolver(ctx, g, plan)
	err := s.solver.solve(ctx, starts)
	if err != nil && s.solver.shared && ctx.Err() == nil && !memory.IsRefusal(err) {
		// Which fault is met first must not depend on a race.
		plan.Workers = 1
		s.solver = newSolver(ctx, g, plan)
		err = s.solver.solve(ctx, starts)
	}
	if err != nil {
		return nil, memory.For(err, "the game")
	}
	s.lister = s.solver.listers[0]
	if s.joined {
		s.lister = newLister(s.rules)
	}
	return s, nil
}

func check(g Game, plan Plan) error {
	switch {
	case g.Moves == nil && g.Compiled == nil:
		return errors.New("the game has no Moves")
	case g.Scores && g.Splits:
		return errors.New("a game cannot have both scores and splits")
	case g.Scores && plan.Misere:
		return errors.New("a game with scores has no misère form; negate the scores")
	case plan.Ask != Grundy:
		return nil
	case g.Scores:
		return errors.New("a game with scores has no Grundy values")
	case g.Partisan:
		return errors.New("a partisan game has no Grundy values")
	case plan.Misere:
		return errors.New("a misère game has no Grundy values")
	}
	return nil
}
