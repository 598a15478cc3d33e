package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

// Piles and turns travel as strings, since the page's numbers stop at 2^53.

const (
	maxPiles   = 50
	maxRatings = 200
	maxChart   = 2000
	// After this long, the earlier moves of a game are left unrated.
	reviewTime = 300 * time.Millisecond
)

func (r *request) rules() pile.Rules {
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
		r.fail(field, pile.CheckTake(rules.Of(pile.Player(p)).Take))
	}
	return rules
}

func (r *request) piles() (piles []int64) {
	fields := strings.Fields(r.text("piles"))
	if len(fields) == 0 || len(fields) > maxPiles {
		r.fail("piles", fmt.Errorf("type 1 to %d piles, with spaces between them", maxPiles))
		return []int64{0}
	}
	for _, field := range fields {
		n, err := intset.ParseNumber(strings.TrimSuffix(field, ","))
		r.fail("piles", err)
		piles = append(piles, n)
	}
	return piles
}

// pileCommand returns the command line for a position with the first player to move.
func pileCommand(rules pile.Rules, piles []int64) string {
	args := texts(piles)
	add := func(flag string, set intset.Set) {
		if set.String() != "any" {
			args = append(args, flag, set.String())
		}
	}
	switch {
	case rules.Octal != "":
		args = append(args, "--octal", rules.Octal)
	case rules.Second == nil:
		add("--take", rules.Take)
		add("--leave", rules.Leave)
	default:
		for p := range pile.Player(2) {
			add("--"+p.String()+"-take", rules.Of(p).Take)
			add("--"+p.String()+"-leave", rules.Of(p).Leave)
		}
	}
	if rules.Misere {
		args = append(args, "--misere")
	}
	return "zermelo pile " + shellescape.QuoteCommand(append(args, "--moves"))
}

func texts(numbers []int64) []string { return strings.Fields(strings.Trim(fmt.Sprint(numbers), "[]")) }

// A verdict is an outcome from one player's side.
type verdict struct {
	Wins  bool   `json:"wins"`
	Turns string `json:"turns"` // empty if they are not counted
}

func verdictOf(o pile.Outcome) *verdict {
	v := &verdict{Wins: o.Winner == pile.First}
	if o.Turns != pile.Unknown {
		v.Turns = fmt.Sprint(o.Turns)
	}
	return v
}

// A ratedMove has the outcome for the player who makes it, with this turn counted.
type ratedMove struct {
	Code    string   `json:"code"` // "pile:take:split", as in the address
	Pile    int      `json:"pile"` // from 1
	Take    string   `json:"take"`
	Leaves  []string `json:"leaves"`
	Verdict *verdict `json:"verdict"`
}

func newRatedMove(m pile.Move, v *verdict) ratedMove {
	leaves := []int64{m.Leave - m.Split, m.Split}[:1+min(m.Split, 1)]
	return ratedMove{fmt.Sprintf("%d:%d:%d", m.Pile+1, m.Take, m.Split), m.Pile + 1, fmt.Sprint(m.Take), texts(leaves), v}
}

// A pileGame is the positions of a game so far.
type pileGame struct {
	rules     pile.Rules
	positions [][]int64
	moves     []pile.Move
}

// at returns position i, and the rules that make its mover the first player.
func (g *pileGame) at(i int) (pile.Rules, []int64) {
	if i%2 == 1 {
		return g.rules.Swapped(), g.positions[i]
	}
	return g.rules, g.positions[i]
}

func (g *pileGame) now() (pile.Rules, []int64) { return g.at(len(g.moves)) }

func (g *pileGame) play(m pile.Move) {
	g.positions, g.moves = append(g.positions, m.Apply(g.positions[len(g.moves)])), append(g.moves, m)
}

func (g *pileGame) playCode(code string) error {
	rules, piles := g.now()
	parts := strings.Split(code, ":")
	if len(parts) != 3 || len(g.moves) >= maxMoves/10 {
		return fmt.Errorf("a game is up to %d moves, each pile:take:split", maxMoves/10)
	}
	index, indexErr := intset.ParseNumber(parts[0])
	take, takeErr := intset.ParseNumber(parts[1])
	split, splitErr := intset.ParseNumber(parts[2])
	if err := cmp.Or(indexErr, takeErr, splitErr); err != nil {
		return err
	}
	if index < 1 || index > int64(len(piles)) {
		return fmt.Errorf("there is no pile %d", index)
	}
	m := pile.Move{Pile: int(index - 1), Take: take, Leave: piles[index-1] - take, Split: split}
	if !rules.Allows(piles, m) {
		return errors.New("the rules do not allow that move")
	}
	g.play(m)
	return nil
}

// review rates the moves that were played, the latest first, while time lasts.
func (g *pileGame) review(ctx context.Context) []ratedMove {
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	rated := make([]ratedMove, len(g.moves))
	for i, m := range slices.Backward(g.moves) {
		rated[i] = newRatedMove(m, nil)
		rules, piles := g.at(i + 1)
		if after, err := pile.Solve(ctx, rules, piles...); err == nil {
			rated[i].Verdict = verdictOf(after.Before())
		}
	}
	return rated
}

// answerPile replays the moves, replies for the solver if it is its turn, and
// rates the moves from there.
func answerPile(ctx context.Context, w http.ResponseWriter, r *request) error {
	g := &pileGame{rules: r.rules(), positions: [][]int64{r.piles()}}
	for code := range strings.FieldsSeq(r.raw("moves")) {
		if r.err == nil {
			r.fail("move", g.playCode(code))
		}
	}
	if r.err != nil {
		return r.err
	}
	rules, piles := g.now()
	result, err := pile.Solve(ctx, rules, piles...)
	if yourTurn := (len(g.moves)%2 == 1) == (r.text("you") == "second"); err == nil && !yourTurn && result.Move != nil {
		g.play(*result.Move)
		rules, piles = g.now()
		result, err = pile.Solve(ctx, rules, piles...)
	}
	ratings, more := []ratedMove{}, false
	if err == nil {
		err = pile.Rate(ctx, rules, piles, func(rating pile.Rating) bool {
			if more = len(ratings) == maxRatings; !more {
				ratings = append(ratings, newRatedMove(rating.Move, verdictOf(rating.Outcome)))
			}
			return !more
		})
	}
	if err != nil {
		return &fieldError{"piles", err.Error()}
	}
	var best *ratedMove
	if result.Move != nil {
		best = new(newRatedMove(*result.Move, verdictOf(result.Outcome)))
	}
	return writeJSON(w, map[string]any{
		"piles": texts(piles), "verdict": verdictOf(result.Outcome), "best": best, "ratings": ratings, "more": more,
		"played": g.review(ctx), "command": pileCommand(rules, piles),
	})
}

// answerChart gives a bar for each single pile in a range, which by default
// ends at the largest pile.
func answerChart(ctx context.Context, w http.ResponseWriter, r *request) (err error) {
	rules, to := r.rules(), min(max(slices.Max(r.piles()), 30), intset.Max-1)
	if r.text("to") != "" {
		to = r.number("to", 0)
	}
	from := max(to-599, 0)
	if r.text("from") != "" {
		if from = r.number("from", 0); r.text("to") == "" && (from > to || to-from >= maxChart) {
			to = from + min(599, intset.Max-from)
		}
	}
	if to-from >= maxChart {
		r.fail("to", fmt.Errorf("the chart shows at most %d piles", maxChart))
	}
	if r.err != nil {
		return r.err
	}
	var wins []bool
	var heights []int64
	measure := "turns"
	if rules.Octal != "" && !rules.Misere {
		measure = "Grundy value"
		err = pile.Grundy(ctx, rules, from, to, func(_, value int64) bool {
			wins, heights = append(wins, value != 0), append(heights, value)
			return true
		})
	} else {
		err = pile.Turns(ctx, rules, from, to, func(_ int64, o pile.Outcome) bool {
			wins, heights = append(wins, o.Winner == pile.First), append(heights, o.Turns)
			return true
		})
	}
	if err != nil {
		return &fieldError{"to", err.Error()}
	}
	return writeJSON(w, map[string]any{"from": fmt.Sprint(from), "measure": measure, "wins": wins, "heights": texts(heights)})
}
