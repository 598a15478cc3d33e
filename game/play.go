package game

import (
	"context"
	"fmt"
	"iter"
)

// A Rated move has the outcome of the game if it is made, with this turn counted.
type Rated[M any] struct {
	Move M
	Outcome
}

// Rate yields every legal move with its outcome. An error ends them.
func Rate[M any](ctx context.Context, p Position[M]) iter.Seq2[Rated[M], error] {
	return func(yield func(Rated[M], error) bool) {
		for move, err := range p.Moves(ctx) {
			var after Outcome
			if err == nil {
				after, err = p.After(ctx, move)
			}
			if !yield(Rated[M]{move, after.Before()}, err) || err != nil {
				return
			}
		}
	}
}

// Winning returns the moves that win for the mover.
func Winning[M any](ctx context.Context, p Position[M]) ([]M, error) {
	moves := []M{}
	if p.Outcome().Winner != p.Mover() {
		return moves, nil
	}
	for rated, err := range Rate(ctx, p) {
		if err != nil {
			return nil, err
		}
		if rated.Winner == p.Mover() {
			moves = append(moves, rated.Move)
		}
	}
	return moves, nil
}

// Line yields the game in which both players make the best move, and leaves p as
// it is. Where turns are not counted, the winner wins but may not hurry. A draw
// may go on for ever. An error ends the moves.
func Line[M any](ctx context.Context, p Position[M]) iter.Seq2[M, error] {
	return func(yield func(M, error) bool) {
		var move M
		now, err := p.Clone()
		for goesOn := true; err == nil; {
			move, goesOn, err = now.Best(ctx)
			if err != nil {
				break
			}
			if !goesOn || !yield(move, nil) {
				return
			}
			err = now.Play(ctx, move)
		}
		yield(move, err)
	}
}

// A Mistake is a move that threw a win or a draw away.
type Mistake[M any] struct {
	Turn           int // from 1
	Player         Player
	Played, Better M
	Drawn          bool // it was a draw, and not a win, that the player had
}

// A Report is what [Review] found.
type Report[M any] struct {
	Played   []Rated[M]
	Mistakes []Mistake[M]
	End      Position[M] // after the last move
}

// A TurnError tells which of several moves could not be made.
type TurnError struct {
	Turn int // from 1
	Err  error
}

func (e *TurnError) Error() string { return fmt.Sprintf("move %d: %v", e.Turn, e.Err) }
func (e *TurnError) Unwrap() error { return e.Err }

// Review rates the moves of a game that was played from p. It plays them on a
// copy, so p stays as it is, whatever happens. An illegal move is a [*TurnError].
func Review[M any](ctx context.Context, p Position[M], moves []M) (*Report[M], error) {
	now, err := p.Clone()
	if err != nil {
		return nil, err
	}
	report := &Report[M]{End: now}
	for i, move := range moves {
		err := report.add(ctx, move)
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			return nil, &TurnError{i + 1, err}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

func (r *Report[M]) add(ctx context.Context, move M) (err error) {
	mover := r.End.Mover()
	proved := r.End.Outcome().Winner != Unproved
	before := r.End.Outcome().worth(mover)
	var better M
	if before >= 0 { // a player who is losing has nothing to throw away
		better, _, err = r.End.Best(ctx)
	}
	if err == nil {
		err = r.End.Play(ctx, move)
	}
	if err != nil {
		return err
	}
	after := r.End.Outcome()
	r.Played = append(r.Played, Rated[M]{move, after.Before()})
	if proved && after.Winner != Unproved && after.worth(mover) < before {
		r.Mistakes = append(r.Mistakes, Mistake[M]{len(r.Played), mover, move, better, before == 0})
	}
	return nil
}
