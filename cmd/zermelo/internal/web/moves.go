package web

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/game"
)

// What play is like in every tab.

const (
	maxPlayed  = 1000 // moves in a game of piles or rules
	maxRatings = 200
)

// replay reviews the moves of any game, and then replies for the solver if it is its turn.
func replay[M any](ctx context.Context, start game.Position[M], moves []M, you game.Player) (*game.Report[M], error) {
	report, err := game.Review(ctx, start, moves)
	if err != nil || report.End.Mover() == you {
		return report, err
	}
	reply, found, err := report.End.Best(ctx)
	if err != nil || !found {
		return report, err
	}
	report.Played = append(report.Played, game.Rated[M]{Move: reply, Outcome: report.End.Outcome()})
	return report, report.End.Play(ctx, reply)
}

// shortlist rates the moves. If there are too many, it keeps the best, then those that win, and then the
// first. Only moves that are the same have one key.
func shortlist[M any, K comparable](ctx context.Context, p game.Position[M], winning iter.Seq2[game.Rated[M], error], key func(M) K) (list []game.Rated[M], more bool, err error) {
	first, err := take(game.Rate(ctx, p), maxRatings+1)
	if err != nil || len(first) <= maxRatings {
		return first, false, err
	}
	best, _, err := p.Best(ctx)
	if err != nil {
		return nil, false, err
	}
	wins, err := take(winning, maxRatings)
	listed := map[K]bool{}
	for _, group := range [][]game.Rated[M]{{{Move: best, Outcome: p.Outcome()}}, wins, first} {
		for _, rated := range group {
			if k := key(rated.Move); !listed[k] && len(list) < maxRatings {
				listed[k] = true
				list = append(list, rated)
			}
		}
	}
	return list, true, err
}

// winningMoves tries every move.
func winningMoves[M any](ctx context.Context, p game.Position[M]) iter.Seq2[game.Rated[M], error] {
	return func(yield func(game.Rated[M], error) bool) {
		if p.Outcome().Winner != p.Mover() {
			return
		}
		for rated, err := range game.Rate(ctx, p) {
			if (err != nil || rated.Winner == p.Mover()) && !yield(rated, err) {
				return
			}
		}
	}
}

func moverFlags(mover game.Player) []string {
	if mover == game.Second {
		return []string{"--to-move", "second"}
	}
	return nil
}

// take returns the first items.
func take[T any](items iter.Seq2[T, error], most int) (taken []T, _ error) {
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		taken = append(taken, item)
		if len(taken) == most {
			break
		}
	}
	return taken, nil
}
