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
	Steps   [][2]int      `json:"steps"` // the rows down and columns to the right of each move
	// If Alice chose a start that loses: one that wins, or -1 if there is none.
	BetterStart *int   `json:"better_start,omitempty"`
	Command     string `json:"command"`
}

func answerPlay(ctx context.Context, w http.ResponseWriter, r *request) error {
	var path []int
	for square := range strings.SplitSeq(r.raw("path"), ".") {
		v, err := strconv.Atoi(square)
		if err != nil || len(path) == maxSquaresPlayed {
			return &fieldError{Field: "path", Message: fmt.Sprintf("a game is up to %d squares, as numbers", maxSquaresPlayed)}
		}
		path = append(path, v)
	}
	you := geography.Bob
	if r.text("you") == "alice" {
		you = geography.Alice
	}
	return withSolution(ctx, r, func(p *position, solved render.Board, _ *workspace) error {
		a, err := playPath(ctx, p, solved, path, game.Player(you))
		if illegal, ok := errors.AsType[*geography.VertexError](err); ok {
			return &fieldError{Field: "path", Message: fmt.Sprintf("%s %v", answer.Name(p.square(illegal.Vertex)), illegal.Err)}
		} else if err != nil {
			return err
		}
		return writeJSON(w, a)
	})
}

func playPath(ctx context.Context, p *position, s render.Board, path []int, you game.Player) (*playAnswer, error) {
	start, err := s.NewGame(path[0])
	if err != nil {
		return nil, err
	}
	report, err := replay(ctx, start, path[1:], you)
	if err != nil {
		return nil, err
	}
	a := &playAnswer{Path: []int{path[0]}, Mover: answer.PathPlayers[report.End.Mover()], Moves: []int{}, Steps: [][2]int{}}
	if s.Label(path[0]) == geography.B {
		a.BetterStart = new(nextWinningStart(s.Solution, path[0]))
	}
	var names []string
	for _, played := range report.Played {
		down, right := s.Between(a.Path[len(a.Path)-1], played.Move)
		a.Steps = append(a.Steps, [2]int{down, right})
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

// nextWinningStart returns the first A square after v, going round from the last to the first, or -1.
func nextWinningStart(s *geography.Solution, v int) int {
	order := s.Order()
	for i := range order {
		if next := (v + i) % order; s.Label(next) == geography.A {
			return next
		}
	}
	return -1
}
