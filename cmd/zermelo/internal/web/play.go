package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/geography"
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

// maxSquaresPlayed bounds a game in an address.
const maxSquaresPlayed = 10_000

// A playAnswer is a path game after the solver has replied. Its own squares are
// numbers, as in the address.
type playAnswer struct {
	answer.Review
	Path    []int         `json:"path"` // the start, and each move
	Mover   answer.Player `json:"mover"`
	Moves   []int         `json:"moves"`
	Winning []int         `json:"winning"`
	Command string        `json:"command"`
}

func answerPlay(ctx context.Context, w http.ResponseWriter, r *request) error {
	var path []int
	for square := range strings.SplitSeq(r.raw("path"), ".") {
		v, err := strconv.Atoi(square)
		if err != nil || len(path) == maxSquaresPlayed {
			return &fieldError{"path", fmt.Sprintf("a game is up to %d squares, as numbers", maxSquaresPlayed)}
		}
		path = append(path, v)
	}
	you := geography.Bob
	if r.text("you") == "alice" {
		you = geography.Alice
	}
	return withSolution(ctx, r, func(p *position, solved render.Board, _ *workspace) error {
		a, err := playPath(ctx, p, solved.Solution, path, game.Player(you))
		if illegal, ok := errors.AsType[*geography.VertexError](err); ok {
			return &fieldError{"path", fmt.Sprintf("%s %v", answer.Name(p.square(illegal.Vertex)), illegal.Err)}
		} else if err != nil {
			return err
		}
		return writeJSON(w, a)
	})
}

func playPath(ctx context.Context, p *position, s *geography.Solution, path []int, you game.Player) (*playAnswer, error) {
	start, err := s.NewGame(path[0])
	if err != nil {
		return nil, err
	}
	report, err := replay(ctx, start, path[1:], you)
	if err != nil {
		return nil, err
	}
	a := &playAnswer{Path: []int{path[0]}, Mover: answer.PathPlayers[report.End.Mover()], Moves: []int{}}
	var names []string
	for _, played := range report.Played {
		a.Path = append(a.Path, played.Move)
		names = append(names, answer.Name(p.square(played.Move)))
	}
	flags := []string{"--start", answer.Name(p.square(path[0]))}
	if len(names) > 0 {
		flags = append(flags, "--review", strings.Join(names, " "))
	}
	a.Command = p.command(flags...)
	for v, err := range report.End.Moves(ctx) {
		if err != nil {
			return nil, err
		}
		a.Moves = append(a.Moves, v)
	}
	a.Winning, err = game.Winning(ctx, report.End)
	if err == nil {
		a.Review, err = answer.NewReview(ctx, report, answer.PathPlayers, p.square)
	}
	return a, err
}
