package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/notation"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// A gameAnswer is the game of a rule file, after the solver has replied.
type gameAnswer struct {
	Name string `json:"name"` // of the position
	Show string `json:"show"`
	answer.GameValue
	Lead     *int64           `json:"lead,omitempty"` // the first player's so far, if there are scores
	Moves    []gameMove       `json:"moves"`
	More     bool             `json:"more"` // there are other moves than those
	Played   []gameMove       `json:"played"`
	Mistakes []gameMistake    `json:"mistakes"`
	Start    string           `json:"start"`
	Params   map[string]int64 `json:"params"`
	Pair     []int64          `json:"pair,omitempty"` // the position, if it is two numbers
	HasPairs bool             `json:"has_pairs"`      // the start is
	Printed  []string         `json:"printed"`
	Command  string           `json:"command"`
}

// A gameMove has the value of the game if it is made.
type gameMove struct {
	Code string `json:"code"` // as --review and the address take it
	Show string `json:"show,omitempty"`
	Best bool   `json:"best,omitempty"`
	answer.GameValue
}

type gameMistake struct {
	Turn   int    `json:"turn"`
	Better string `json:"better"`
	Drawn  bool   `json:"drawn"`
}

func (s *server) answerGame(ctx context.Context, w http.ResponseWriter, r *request) error {
	q := r.gameQuestion()
	if r.err != nil {
		return r.err
	}
	r.command = q.command([]string{"--moves"}, q.startFlags())
	return s.games.relay(ctx, w, r)
}

// A gameSolver keeps the last game that it solved.
type gameSolver struct {
	*loadedGame
	solution *retrograde.Solution
}

func (s *gameSolver) answer(ctx context.Context, r *request) (any, error) {
	q := r.gameQuestion()
	if s.solution == nil || q != s.gameQuestion {
		if err := s.solve(ctx, q); err != nil {
			return nil, err
		}
	}
	start, err := s.solution.Position(ctx, game.First, s.position...)
	if err != nil {
		return nil, q.blame("", err)
	}
	moves, err := s.identify(ctx, start, r.raw("moves"))
	if turn, ok := errors.AsType[*game.TurnError](err); ok {
		err = turn.Err
	}
	if err != nil {
		return nil, q.blame("move", err)
	}
	a, err := s.play(ctx, start, moves, r.side())
	if err != nil {
		return nil, q.blame("", err)
	}
	return a, nil
}

func (s *gameSolver) solve(ctx context.Context, q gameQuestion) (err error) {
	*s = gameSolver{}
	s.loadedGame, err = q.load(ctx)
	if err != nil {
		return err
	}
	s.solution, err = retrograde.Solve(ctx, s.Game(), retrograde.At(s.position...), q.plan)
	if err != nil {
		return q.blame("", err)
	}
	return nil
}

func (s *gameSolver) places() notation.Rules { return notation.Rules{Rules: s.Rules} }

func (s *gameSolver) identify(ctx context.Context, start *retrograde.Position, line string) ([]retrograde.Move, error) {
	typed, err := s.places().ParseMoves(ctx, line)
	if err != nil {
		return nil, err
	}
	if len(typed) > maxPlayed {
		return nil, fmt.Errorf("a game is up to %d moves", maxPlayed)
	}
	return notation.Identify(ctx, s.places(), start, typed)
}

// code writes a move from some parts.
func (s *gameSolver) code(ctx context.Context, parts [][]int64, m retrograde.Move) string {
	to := notation.Bare(ctx, s.places())(m).Name
	if len(parts) > 1 {
		return s.Name(parts[m.Part]) + " > " + to
	}
	return to
}

func (s *gameSolver) play(ctx context.Context, start *retrograde.Position, moves []retrograde.Move, you game.Player) (*gameAnswer, error) {
	report, err := replay(ctx, start, moves, you)
	if err != nil {
		return nil, err
	}
	now := report.End.(*retrograde.Position)
	place, err := s.places().Place(ctx, now.Mover(), now.Parts())
	if err != nil {
		return nil, err
	}
	a := &gameAnswer{Name: place.Name, Show: shorten(place.Shown), Start: s.Name(s.position), Params: s.Params()}
	a.GameValue = answer.NewGameValue(now.Value(), s.Game().Scores)
	a.Outcome = answer.PilePlayers.Outcome(now.Outcome())
	a.HasPairs = s.pair(s.position) != nil
	if len(now.Parts()) == 1 {
		a.Pair = s.pair(now.Parts()[0])
	}
	s.addPlayed(ctx, a, report)
	a.Command = s.commandFor(now, a.Played)
	err = s.addMoves(ctx, a, now)
	a.Printed = append([]string{}, s.printed...)
	return a, err
}

func (s *gameSolver) addPlayed(ctx context.Context, a *gameAnswer, report *game.Report[retrograde.Move]) {
	a.Played, a.Mistakes = []gameMove{}, []gameMistake{}
	parts, mistakes, lead := [][]int64{s.position}, report.Mistakes, int64(0)
	for i, played := range report.Played {
		m := played.Move
		value := answer.GameValue{Outcome: answer.PilePlayers.Outcome(played.Outcome)}
		a.Played = append(a.Played, gameMove{Code: s.code(ctx, parts, m), GameValue: value})
		if len(mistakes) > 0 && mistakes[0].Turn == i+1 {
			a.Mistakes = append(a.Mistakes, gameMistake{i + 1, s.code(ctx, parts, mistakes[0].Better), mistakes[0].Drawn})
			mistakes = mistakes[1:]
		}
		if i%2 == 0 {
			lead += m.Score
		} else {
			lead -= m.Score
		}
		parts = slices.Concat(parts[:m.Part], m.To, parts[m.Part+1:])
	}
	if s.Game().Scores {
		a.Lead = &lead
	}
}

func (s *gameSolver) addMoves(ctx context.Context, a *gameAnswer, now *retrograde.Position) error {
	key := func(m retrograde.Move) string { return fmt.Sprint(m) }
	list, more, err := shortlist(ctx, now, winningMoves(ctx, now), key)
	if err != nil {
		return err
	}
	best, _, err := now.Best(ctx)
	if err != nil {
		return err
	}
	a.Moves, a.More = []gameMove{}, more
	for _, listed := range list {
		rated, err := notation.Rate(ctx, s.places(), now, listed.Move, s.Game().Scores)
		if err != nil {
			return err
		}
		a.Moves = append(a.Moves, gameMove{s.code(ctx, now.Parts(), listed.Move), shorten(rated.Show), key(listed.Move) == key(best), rated.GameValue})
	}
	return nil
}

// commandFor asks about the position itself where it can. A sum, or a lead, needs the moves that led to it.
func (s *gameSolver) commandFor(now *retrograde.Position, played []gameMove) string {
	if len(played) == 0 {
		return s.command([]string{"--moves"}, s.startFlags())
	}
	if len(now.Parts()) == 1 && !s.Game().Scores {
		return s.command([]string{"--start", s.Name(now.Parts()[0])}, moverFlags(now.Mover()), []string{"--moves"})
	}
	var codes []string
	for _, move := range played {
		codes = append(codes, move.Code)
	}
	return s.command([]string{"--review", strings.Join(codes, "; ")}, s.startFlags())
}
