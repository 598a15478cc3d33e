package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

// pileFlags say how much to tell of a position.
type pileFlags struct {
	moves, line bool
	review      string
	score       bool
}

func (f *pileFlags) add(command *cobra.Command) {
	command.Flags().BoolVar(&f.moves, "moves", false, "rate every legal first move")
	command.Flags().BoolVar(&f.line, "line", false, "play a whole game out")
	command.Flags().StringVar(&f.review, "review", "", "name the `MOVES` that threw a win away: takes such as '3 1 2', PILE:TAKE[:SPLIT] for each, or @file")
}

func (a *app) pileCommand() *cobra.Command {
	var flags pileFlags
	command := &cobra.Command{
		Use:   "pile N...",
		Short: "Solve a pile game with your own rules",
		Long: `Two players take turns. A move takes stones from one of the piles, and whoever
cannot move loses. The winner plays for the shortest game, and the loser for the
longest.` + rulesHelp,
		Example: `  zermelo pile 526 --take 1..58 --first-leave prime --second-leave composite
  zermelo pile 7 13 29 --take square
  zermelo pile 10^18 --take 2,3,7 --misere
  zermelo pile 20 --octal 0.77 --moves
  zermelo pile 3 5 7 --review '3:1 1:2 2:1'`,
		Args:              arguments(1, pile.MaxPiles, "the size of each pile"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			rules, err := a.parseRules(command)
			if err != nil {
				return err
			}
			piles, err := intset.ParseNumbers(strings.Join(args, " "))
			if err != nil {
				return fmt.Errorf("the pile: %w", err)
			}
			return a.tellPiles(command, rules, piles, flags)
		},
	}
	a.addRuleFlags(command)
	flags.add(command)
	return command
}

// tellPiles solves a position once, and answers all that the flags ask of it.
func (a *app) tellPiles(command *cobra.Command, rules pile.Rules, piles []int64, flags pileFlags) error {
	ctx := command.Context()
	played, err := a.parsePileMoves(command, piles, flags.review)
	if err != nil {
		return fmt.Errorf("--review: %w", err)
	}
	plan := pile.Plan{Line: flags.line}
	if flags.moves || played != nil {
		plan.Turns = len(played) + 1
	}
	position, err := pile.NewPosition(ctx, rules, piles, plan)
	if err != nil {
		return err
	}
	showFirst, showLater := answer.PileMoves(len(piles) > 1), answer.PileMoves(len(piles) > 1 || rules.Octal != "")
	result, err := answer.NewPileResult(ctx, position, showFirst)
	if err != nil {
		return err
	}
	review, err := reviewMoves(ctx, position, played, answer.PilePlayers, showLater)
	if err != nil {
		return fmt.Errorf("--review: %w", err)
	}

	a.out.Say("Rules: %s", answer.Rules(rules))
	a.tellNotes()
	heading := "Piles"
	if len(piles) == 1 {
		heading = "Pile"
	}
	a.out.Say("%s: %s", heading, strings.Trim(fmt.Sprint(piles), "[]"))
	a.out.Add(result)
	if flags.score {
		a.out.Add(result.Score())
	}
	if flags.moves {
		a.out.Say("\nFirst moves:")
		err = answer.List(&a.out, "moves", answer.Map(game.Rate(ctx, position), answer.RatedPileMoves(showFirst)))
	}
	a.out.Add(review...)
	if flags.line && err == nil {
		_, err = answer.Line(ctx, &a.out, position, answer.PilePlayers, showLater)
	}
	return err
}

// reviewMoves returns the review of some moves, or nothing if they are nil.
func reviewMoves[M any, A answer.Move](ctx context.Context, p game.Position[M], moves []M, players *answer.Players, show func(M) A) ([]answer.Part, error) {
	if moves == nil {
		return nil, nil
	}
	report, err := game.Review(ctx, p, moves)
	if err != nil {
		return nil, err
	}
	review, err := answer.NewReview(ctx, report, players, show)
	return []answer.Part{review}, err
}

var errNoMoves = errors.New("there are no moves")

func (a *app) parsePileMoves(command *cobra.Command, piles []int64, list string) ([]pile.Move, error) {
	if !command.Flags().Changed("review") {
		return nil, nil
	}
	played := question.NewPileMoves(piles)
	add := func(line string) error {
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n,;\"", r) }) {
			if err := played.Add(text.TrimZeroFraction(word)); err != nil {
				return &game.TurnError{Turn: len(played.Moves) + 1, Err: err}
			}
		}
		return nil
	}
	err := a.readList(command.Context(), list, add, func(line string) bool { return text.IsTitle(strings.Fields(line)) })
	if err == nil && played.Moves == nil {
		err = errNoMoves
	}
	return played.Moves, err
}
