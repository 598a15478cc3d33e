package web

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/geography"
)

// maxMoves bounds a game in an address.
const maxMoves = 10_000

// A playState is a path game after the solver has replied. Squares are numbers.
type playState struct {
	Path     []int     `json:"path"` // the start, and each move
	Mover    string    `json:"mover"`
	Winner   string    `json:"winner"` // with best play from here
	Moves    []int     `json:"moves"`
	Winning  []int     `json:"winning"`
	Mistakes []mistake `json:"mistakes"`
	Command  string    `json:"command"`
}

type mistake struct {
	Turn   int    `json:"turn"`
	Player string `json:"player"`
	Played int    `json:"played"`
	Better int    `json:"better"`
}

// answerPlay replays the path, and moves for the solver if it is its turn.
func answerPlay(ctx context.Context, w http.ResponseWriter, r *request) error {
	state := playState{Mistakes: []mistake{}}
	for square := range strings.SplitSeq(r.raw("path"), ".") {
		v, err := strconv.Atoi(square)
		if state.Path = append(state.Path, v); err != nil || len(state.Path) > maxMoves {
			return &fieldError{"path", fmt.Sprintf("a game is up to %d squares, as numbers", maxMoves)}
		}
	}
	return withSolution(ctx, r, func(p *position, solved render.Board, _ *desk) error {
		name := func(v int) string { return fmt.Sprintf("%d,%d", v/p.Cols()+1, v%p.Cols()+1) }
		game, err := solved.NewGame(state.Path[0])
		if err != nil {
			return &fieldError{"path", fmt.Sprintf("%s %v", name(state.Path[0]), err)}
		}
		mistakes, played, err := game.Review(ctx, state.Path[1:])
		if err != nil {
			return &fieldError{"path", fmt.Sprintf("%s %v", name(state.Path[played+1]), err)}
		}
		you := geography.Bob
		if r.text("you") == "alice" {
			you = geography.Alice
		}
		if move, ok := game.BestMove(); ok && game.Mover() != you {
			if err := game.Play(move); err != nil {
				return err
			}
			state.Path = append(state.Path, move)
		}
		for _, m := range mistakes {
			state.Mistakes = append(state.Mistakes, mistake{m.Turn, m.Player.String(), m.Played, m.Better})
		}
		var names []string
		for _, v := range state.Path {
			names = append(names, name(v))
		}
		flags := []string{"--start", names[0]}
		if len(names) > 1 {
			flags = append(flags, "--review", strings.Join(names[1:], " "))
		}
		state.Mover, state.Winner, state.Command = game.Mover().String(), game.Winner().String(), p.command(flags...)
		state.Moves, state.Winning = game.Moves(), game.WinningMoves()
		return writeJSON(w, state)
	})
}
