package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

const maxPiles = 50

func (r *request) rules(ctx context.Context) pile.Rules {
	rules := pile.Rules{Misere: r.isSet("misere")}
	switch r.text("rules") {
	case "octal":
		rules.Octal = cmp.Or(r.text("octal"), " ")
		r.fail("octal", rules.Validate())
		return rules
	case "partisan":
		rules.Second = &pile.Rule{Take: r.set("take2"), Leave: r.set("leave2")}
	}
	rules.Rule = pile.Rule{Take: r.set("take"), Leave: r.set("leave")}
	for p, field := range []string{"take", "take2"} {
		r.fail(field, question.CheckTake(rules.Of(game.Player(p)).Take))
	}
	if rules.Impartial(ctx) {
		rules.Second = nil
	}
	return rules
}

func (r *request) piles() []int64 {
	piles, err := intset.ParseNumbers(r.text("piles"))
	if err == nil && (len(piles) == 0 || len(piles) > maxPiles) {
		err = fmt.Errorf("type 1 to %d piles, with spaces between them", maxPiles)
	}
	if err != nil {
		r.fail("piles", err)
		return []int64{0}
	}
	return piles
}

func (r *request) pileMoves(piles []int64) []pile.Move {
	played := question.NewPileMoves(piles)
	for code := range strings.FieldsSeq(r.raw("moves")) {
		if len(played.Moves) == maxPlayed {
			r.fail("move", fmt.Errorf("a game is up to %d moves", maxPlayed))
		}
		if r.err != nil {
			break
		}
		r.fail("move", played.Add(code))
	}
	return played.Moves
}

// pileCommand returns the command line for a position.
func pileCommand(rules pile.Rules, piles []int64, mover game.Player) string {
	args := strings.Fields(strings.Trim(fmt.Sprint(piles), "[]"))
	add := func(prefix string, rule pile.Rule) {
		for i, set := range []intset.Set{rule.Take, rule.Leave} {
			if set.String() != "any" {
				args = append(args, prefix+[]string{"take", "leave"}[i], set.String())
			}
		}
	}
	switch {
	case rules.Octal != "":
		args = append(args, "--octal", rules.Octal)
	case rules.Second == nil:
		add("--", rules.Rule)
	default:
		add("--first-", rules.Of(game.First))
		add("--second-", rules.Of(game.Second))
	}
	if rules.Misere {
		args = append(args, "--misere")
	}
	args = append(args, moverFlags(mover)...)
	return "zermelo pile " + shellescape.QuoteCommand(append(args, "--moves"))
}

// A pileAnswer is a pile game after the solver has replied.
type pileAnswer struct {
	Piles []int64 `json:"piles"`
	answer.PileResult
	Moves   []answer.RatedPileMove `json:"moves"`
	More    bool                   `json:"more"` // there are other moves than those
	Played  []answer.RatedPileMove `json:"played"`
	Command string                 `json:"command"`
}

// answerPile replays the moves, replies for the solver if it is its turn, and
// rates the moves from there.
func answerPile(ctx context.Context, w http.ResponseWriter, r *request) error {
	rules, piles := r.rules(ctx), r.piles()
	moves := r.pileMoves(piles)
	if r.err != nil {
		return r.err
	}
	r.command = pileCommand(rules, piles, game.First)
	a, err := playPiles(ctx, rules, piles, moves, r.side())
	if errors.Is(err, pile.ErrIllegal) {
		return &fieldError{Field: "move", Message: "the rules do not allow that move"}
	} else if err != nil {
		return &fieldError{Field: "piles", Message: err.Error()}
	}
	return writeJSON(w, a)
}

func playPiles(ctx context.Context, rules pile.Rules, piles []int64, moves []pile.Move, you game.Player) (*pileAnswer, error) {
	plan := pile.Plan{Turns: len(moves) + 1}
	if game.Player(len(moves)%2) != you {
		plan.Turns++
	}
	start, err := pile.NewPosition(ctx, rules, piles, plan)
	if err != nil {
		return nil, err
	}
	report, err := replay(ctx, start, moves, you)
	if err != nil {
		return nil, err
	}
	now, show := report.End.(*pile.Position), answer.PileMoves(true)
	showRated := answer.RatedPileMoves(show)
	a := &pileAnswer{Piles: now.Piles(), Moves: []answer.RatedPileMove{}, Played: []answer.RatedPileMove{}, Command: pileCommand(rules, now.Piles(), now.Mover())}
	for _, played := range report.Played {
		a.Played = append(a.Played, showRated(played))
	}
	list, more, err := shortlist(ctx, now, now.Winning(ctx), func(m pile.Move) pile.Move { return m })
	if err != nil {
		return nil, err
	}
	for _, rated := range list {
		a.Moves = append(a.Moves, showRated(rated))
	}
	a.More = more
	a.PileResult, err = answer.NewPileResult(ctx, now, show)
	return a, err
}
