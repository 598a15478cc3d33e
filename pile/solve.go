package pile

import (
	"context"
	"slices"
)

// Unknown is the number of turns where they were not counted.
const Unknown = -1

// An Outcome is how a game ends when the winner plays for the shortest game
// and the loser for the longest.
type Outcome struct {
	Winner Player

	// Turns is the number of moves that are made. It is [Unknown] for what is
	// solved by Grundy values: several piles, and octal games. It is also
	// Unknown for a single pile whose turns would take far longer than its winner.
	Turns int64
}

// Before returns the outcome one move earlier: it takes a turn more, and the
// players' names are exchanged, since First is always the one to move.
func (o Outcome) Before() Outcome {
	if o.Winner = o.Winner.Other(); o.Turns != Unknown {
		o.Turns++
	}
	return o
}

func outcome(mover Player, wins bool, turns int64) Outcome {
	if !wins {
		mover = mover.Other()
	}
	return Outcome{mover, turns}
}

// A Result is the outcome of a position and the first player's best move.
type Result struct {
	Outcome
	// Move is nil if there is none. Of equally good moves it is the smallest
	// take, in the first pile that has it.
	Move *Move
}

// A Rating is a first move, and the outcome of the whole game if it is made.
type Rating struct {
	Move
	Outcome
}

// An oracle knows the positions that a question needs.
type oracle interface {
	judge(mover Player, piles []int64) Outcome
	bestMove(ctx context.Context, mover Player, piles []int64) (Move, bool)
}

func consult(ctx context.Context, rules Rules, piles []int64, want need) (*game, oracle, error) {
	if err := checkPiles(piles); err != nil {
		return nil, nil, err
	}
	g, err := newGame(ctx, rules, slices.Max(piles))
	if err != nil {
		return nil, nil, err
	}
	switch {
	case len(piles) == 1 && g.octal == nil:
		h, err := g.solveOne(ctx, piles[0], want)
		return g, h, err
	case rules.hasGrundy():
		v, err := g.solveNim(ctx, slices.Max(piles))
		return g, v, err
	}
	s, err := g.newSearch(piles)
	if err == nil {
		err = s.solve(ctx, First, piles)
	}
	return g, s, err
}

func rate(o oracle, piles []int64, m Move) Rating {
	after := o.judge(Second, m.Apply(piles))
	after.Winner = after.Winner.Other() // as seen by its mover
	return Rating{m, after.Before()}
}

// Solve tells who wins from the given piles, with the first player to move.
// It returns an error, before it starts, for work that does not fit in memory.
func Solve(ctx context.Context, rules Rules, piles ...int64) (Result, error) {
	g, o, err := consult(ctx, rules, piles, needBest)
	if err != nil {
		return Result{}, err
	}
	move, ok := o.bestMove(ctx, First, piles)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if !ok {
		return Result{Outcome: outcome(First, g.stuck.wins(), 0)}, nil
	}
	return Result{rate(o, piles, move).Outcome, &move}, nil
}

// Rate calls yield with every legal first move, pile by pile and the smallest
// take first, until it returns false.
func Rate(ctx context.Context, rules Rules, piles []int64, yield func(Rating) bool) error {
	g, o, err := consult(ctx, rules, piles, needMoves)
	if err != nil {
		return err
	}
	for i := range piles {
		for move := range g.moves(ctx, First, piles, i) {
			if ctx.Err() != nil || !yield(rate(o, piles, move)) {
				return ctx.Err()
			}
		}
	}
	return ctx.Err()
}

// Line calls yield with each move of the game in which both players make the
// move that [Solve] would, until it returns false. Where turns are not counted,
// the winner wins but may not hurry.
func Line(ctx context.Context, rules Rules, piles []int64, yield func(Move) bool) error {
	_, o, err := consult(ctx, rules, piles, needLine)
	if err != nil {
		return err
	}
	piles = slices.Clone(piles)
	for p := First; ; p = p.Other() {
		move, ok := o.bestMove(ctx, p, piles)
		if ctx.Err() != nil || !ok || !yield(move) {
			return ctx.Err()
		}
		piles = move.applyTo(piles)
	}
}
