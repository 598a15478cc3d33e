// Package notation writes and reads the positions and moves of any game, for both the command and the page.
package notation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// Places are how a game's positions are written and read.
type Places interface {
	// Place returns a position, or the parts that a split leaves.
	Place(ctx context.Context, mover game.Player, parts [][]int64) (answer.Place, error)
	// ParseMoves reads a line of moves.
	ParseMoves(ctx context.Context, line string) ([]Move, error)
	IsTitle(line string) bool
}

// A Move is one that a user says was played.
type Move struct {
	From []int64 // the part, if the user named it
	To   [][]int64
}

// Bare returns what writes a move without the rules' own picture, which may depend on who is to move.
func Bare(ctx context.Context, places Places) func(retrograde.Move) answer.Place {
	return func(m retrograde.Move) answer.Place {
		place, _ := places.Place(ctx, game.Nobody, m.To) // only a picture can fail
		return place
	}
}

// Result returns a position's value and its best move.
func Result(ctx context.Context, places Places, p *retrograde.Position, scores bool) (answer.GameResult, error) {
	result := answer.GameResult{GameValue: answer.NewGameValue(p.Value(), scores), Mover: answer.PilePlayers[p.Mover()]}
	best, found, err := p.Best(ctx)
	if !found {
		return result, err
	}
	to, err := places.Place(ctx, p.Mover().Other(), best.To)
	result.Move = &to
	return result, err
}

// Rate returns the value of the game if a move is made.
func Rate(ctx context.Context, places Places, p *retrograde.Position, move retrograde.Move, scores bool) (answer.RatedGameMove, error) {
	value, err := p.ValueAfter(ctx, move)
	if err != nil {
		return answer.RatedGameMove{}, err
	}
	outcome, err := p.After(ctx, move)
	if err != nil {
		return answer.RatedGameMove{}, err
	}
	value.Outcome, value.Score = outcome.Before(), move.Score-value.Score
	to, err := places.Place(ctx, p.Mover().Other(), move.To)
	return answer.RatedGameMove{Move: to, Show: to.Shown, GameValue: answer.NewGameValue(value, scores)}, err
}

// Identify returns the legal moves of a game that a user typed. The list may begin with the start.
func Identify(ctx context.Context, places Places, start *retrograde.Position, played []Move) (moves []retrograde.Move, _ error) {
	clone, _ := start.Clone() // it cannot fail
	p := clone.(*retrograde.Position)
	for i, typed := range played {
		move, err := identify(ctx, places, p, typed)
		if i == 0 && err != nil && slices.EqualFunc(typed.To, p.Parts(), slices.Equal) {
			continue
		}
		if err == nil {
			err = p.Play(ctx, move)
		}
		if err != nil {
			return nil, &game.TurnError{Turn: len(moves) + 1, Err: err}
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// identify returns the legal move that a user means. Of those that differ only in their score, it is the best.
func identify(ctx context.Context, places Places, p *retrograde.Position, typed Move) (found retrograde.Move, err error) {
	sorted := func(parts [][]int64) [][]int64 { return slices.SortedFunc(slices.Values(parts), slices.Compare) }
	wanted, parts := sorted(typed.To), p.Parts()
	matches := 0
	for move, err := range p.Moves(ctx) {
		if err != nil {
			return found, err
		}
		if typed.From != nil && !slices.Equal(typed.From, parts[move.Part]) || !slices.EqualFunc(sorted(move.To), wanted, slices.Equal) {
			continue
		}
		if matches > 0 && !slices.Equal(parts[move.Part], parts[found.Part]) {
			return found, errors.New("it could be made in more than one part; say which, as in 7>3+4")
		}
		if matches++; matches == 1 || move.Score > found.Score {
			found = move
		}
	}
	if matches == 0 {
		from, _ := places.Place(ctx, game.Nobody, parts)
		to, _ := places.Place(ctx, game.Nobody, typed.To)
		return found, fmt.Errorf("there is no move from %s to %s", from.Name, to.Name)
	}
	return found, nil
}
