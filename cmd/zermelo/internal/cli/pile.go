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
	moves, winningMoves, line bool
	review                    string
	score                     bool

	winnerOnly, countTurns, each bool
	counts                       string
	toMove                       mover
}

func (f *pileFlags) add(command *cobra.Command) {
	command.Flags().BoolVar(&f.moves, "moves", false, "rate every legal first move")
	command.Flags().BoolVar(&f.winningMoves, "winning-moves", false, "list only the first moves that win")
	command.Flags().BoolVar(&f.line, "line", false, "play a whole game out")
	command.Flags().StringVar(&f.review, "review", "", "name the `MOVES` that threw a win away: takes such as '3 1 2', PILE:TAKE[:SPLIT] for each, or @file")
}

func (f *pileFlags) ask() pile.Ask {
	switch {
	case f.winnerOnly:
		return pile.Winner
	case f.countTurns:
		return pile.Turns
	}
	return pile.Everything
}

func (a *app) pileCommand() *cobra.Command {
	var flags pileFlags
	command := &cobra.Command{
		Use:   "pile N... | - | @file",
		Short: "Solve a pile game with your own rules",
		Long: `Two players take turns. A move takes stones from one of the piles, and whoever
cannot move loses. The winner plays for the shortest game, and the loser for the
longest.

The piles may come from standard input, as -, or from @file. With --each, every
line is a position, and its winner is printed: first or second.` + rulesHelp,
		Example: `  zermelo pile 526 --take 1..58 --first-leave prime --second-leave composite
  zermelo pile 7 13 29 --take square
  zermelo pile 10^18 --take 2,3,7 --misere
  zermelo pile 20 --octal kayles --winning-moves
  printf '3 5 7\n1 2 3\n' | zermelo pile --each
  zermelo pile 3 5 7 --review '3:1 1:2 2:1'`,
		Args:              arguments(0, pile.MaxPiles, "the size of each pile"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			return a.pile(command, args, flags)
		},
	}
	a.addRuleFlags(command)
	flags.add(command)
	flags.toMove.add(command)
	command.Flags().BoolVar(&flags.winnerOnly, "winner-only", false, "do not count the turns, which may be far quicker")
	command.Flags().BoolVar(&flags.countTurns, "count-turns", false, "count the turns however long that takes")
	command.Flags().BoolVar(&flags.each, "each", false, "answer each line of standard input, or of @file, as a position")
	addChoice(command, &flags.counts, "counts", "the `ANSWER` to whether a file counts its piles or positions before it gives them", "yes", "no")
	command.MarkFlagsMutuallyExclusive("winner-only", "count-turns")
	return command
}

func (a *app) pile(command *cobra.Command, args []string, flags pileFlags) error {
	if flags.each && len(args) == 0 {
		args = []string{"-"}
	}
	if len(args) == 0 {
		return arguments(1, 1, "the size of each pile, or - or @file")(command, args)
	}
	rules, err := a.parseRules(command)
	if err != nil {
		return err
	}
	name, isFile := strings.CutPrefix(args[0], "@")
	isFile = isFile || name == "-"
	switch {
	case isFile && len(args) > 1:
		return fmt.Errorf("%s gives all the piles, so %q is one too many", text.Quote(args[0]), args[1])
	case !isFile:
		piles, err := intset.ParseNumbers(strings.Join(args, " "))
		if err != nil {
			return fmt.Errorf("the pile: %w", err)
		}
		if err := refuse(command, "needs the piles from - or @file", "each", "counts"); err != nil {
			return err
		}
		return a.tellPiles(command, rules, piles, flags)
	case flags.each:
		if err := refuse(command, "needs one position, and not --each", "moves", "winning-moves", "line", "review"); err != nil {
			return err
		}
	}
	positions, err := a.readPiles(command.Context(), name, flags.each, flags.counts)
	if err != nil {
		return err
	} else if flags.each {
		return a.tellEach(command.Context(), rules, positions, pile.Plan{Ask: flags.ask(), Mover: flags.toMove.player()})
	}
	return a.tellPiles(command, rules, positions[0], flags)
}

// tellEach answers many positions. The words are the winners alone, and need no more.
func (a *app) tellEach(ctx context.Context, rules pile.Rules, positions [][]int64, plan pile.Plan) error {
	if !a.out.JSON {
		plan.Ask = pile.Winner
	}
	return answer.List(&a.out, "results", func(yield func(answer.JudgedPosition, error) bool) {
		for position, err := range pile.NewPositions(ctx, rules, positions, plan) {
			var j answer.JudgedPosition
			if err == nil {
				j.Piles.Piles = position.Piles()
				j.PileResult, err = answer.NewPileResult(ctx, position, answer.PileMoves(true))
			}
			if err == nil {
				j.Grundy, err = answer.NewGrundy(ctx, position)
			}
			if !yield(j, err) {
				return
			}
		}
	})
}

// tellPiles solves a position once, and answers all that the flags ask of it.
func (a *app) tellPiles(command *cobra.Command, rules pile.Rules, piles []int64, flags pileFlags) error {
	ctx := command.Context()
	played, err := a.parsePileMoves(command, piles, flags.review)
	if err != nil {
		return fmt.Errorf("--review: %w", err)
	}
	plan := pile.Plan{Line: flags.line, Ask: flags.ask(), Mover: flags.toMove.player()}
	if flags.moves || flags.winningMoves || played != nil {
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
	grundy, err := answer.NewGrundy(ctx, position)
	if err != nil {
		return err
	}
	review, err := reviewMoves(ctx, position, played, answer.PilePlayers, showLater)
	if err != nil {
		return fmt.Errorf("--review: %w", err)
	}

	a.out.Say("Rules: %s", answer.Rules(rules))
	a.tellNotes()
	if flags.score {
		a.out.Say("Pile: %d", piles[0])
		a.out.Add(result, result.Score())
	} else {
		a.out.Add(answer.Piles{Piles: piles}, grundy, result)
	}
	if flags.winningMoves {
		a.out.Say("\nWinning moves:")
		err = answer.List(&a.out, "moves", answer.Map(position.Winning(ctx), answer.RatedPileMoves(showFirst)))
	} else if flags.moves {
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
