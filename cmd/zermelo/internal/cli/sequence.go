package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/pile"
)

type sequenceFlags struct {
	of, plot string
	from, to number
	countFlags
}

func (a *app) sequenceCommand() *cobra.Command {
	var flags sequenceFlags
	command := &cobra.Command{
		Use:   "sequence --of WHAT --to N",
		Short: "List a pile game's values over a range of piles",
		Long: `Prints plain lines for the single piles in a range, with the first player to move.

  grundy    "pile value", as in an OEIS b-file
  turns     "pile turns"
  move      "pile take" for the best move, with 0 for none
  losing    each pile that loses
  winning   each pile that wins
  records   "value pile" for the first pile with each Grundy value` + rulesHelp,
		Example: `  zermelo sequence --take prime --of grundy --to 1000
  zermelo sequence --take square --of losing --to 1e6 --count
  zermelo sequence --take 2,3,5,7 --of losing --to 1e7 --count --copies 200 --mod 1e9
  zermelo sequence --octal 0.6 --of grundy --to 1e5 --plot officers.png`,
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.of == "" && flags.count {
				flags.of = "losing"
			}
			switch {
			case flags.of == "":
				return errors.New("--of must say what to list: grundy, turns, move, losing, winning or records")
			case !command.Flags().Changed("to"):
				return errors.New("--to must give the last pile")
			case flags.count && (flags.of != "losing" && flags.of != "winning" || flags.plot != ""):
				return errors.New("--count goes only with --of losing or winning, and not with --plot")
			}
			if err := flags.check(command, flags.of); err != nil {
				return err
			}
			rules, err := a.parseRules(command)
			if err != nil {
				return err
			}
			return a.sequence(command.Context(), rules, flags)
		},
	}
	a.addRuleFlags(command)
	addChoice(command, &flags.of, "of", "`WHAT` to list", "grundy", "turns", "move", "losing", "winning", "records")
	command.Flags().Var(&flags.from, "from", "start at pile `N` (default 0)")
	command.Flags().Var(&flags.to, "to", "end at pile `N`")
	flags.add(command)
	command.Flags().StringVar(&flags.plot, "plot", "", "draw a plot in `FILE`, which ends in .png or .svg, in place of the lines")
	return command
}

func (a *app) sequence(ctx context.Context, rules pile.Rules, flags sequenceFlags) error {
	s := pile.Sequence{Rules: rules, From: flags.from.value, To: flags.to.value}
	a.out.Add(answer.Sequence{Of: flags.of, From: s.From, To: s.To})
	switch {
	case flags.hasCopies():
		losing, all, err := s.CountLosingCopies(ctx, flags.question())
		return a.tellCount(&flags.countFlags, flags.of, losing, all, err)
	case flags.count:
		losing, err := s.CountLosing(ctx)
		return a.tellCount(&flags.countFlags, flags.of, big.NewInt(losing), big.NewInt(s.To-s.From+1), err)
	case flags.plot != "":
		return a.plotSequence(ctx, s, flags)
	case flags.of == "losing", flags.of == "winning":
		return answer.List(&a.out, "piles", answer.Map(pilesThat(ctx, s, flags.of), func(n int64) answer.Number { return answer.Number(n) }))
	case flags.of == "move":
		return answer.ListAs(&a.out, "values", bestMoves(ctx, s), func(p answer.PileWithMove) *answer.PileMove { return p.Move })
	case flags.of == "records":
		return answer.List(&a.out, "records", a.promptly(terms(ctx, s, flags.of)))
	}
	return answer.ListAs(&a.out, "values", terms(ctx, s, flags.of), func(t answer.Term) int64 { return t.Value })
}

func pilesThat(ctx context.Context, s pile.Sequence, of string) iter.Seq2[int64, error] {
	if of == "winning" {
		return s.Winning(ctx)
	}
	return s.Losing(ctx)
}

func bestMoves(ctx context.Context, s pile.Sequence) iter.Seq2[answer.PileWithMove, error] {
	show := answer.PileMoves(false)
	return answer.Map(s.Results(ctx), func(t pile.Term[pile.Result]) answer.PileWithMove {
		if t.Value.Move == nil {
			return answer.PileWithMove{Pile: t.Pile}
		}
		return answer.PileWithMove{Pile: t.Pile, Move: new(show(*t.Value.Move))}
	})
}

// terms yields piles with their values. That of a losing or a winning pile counts them, and that of a move is its take.
func terms(ctx context.Context, s pile.Sequence, of string) iter.Seq2[answer.Term, error] {
	same := func(t pile.Term[int64]) answer.Term { return answer.Term(t) }
	switch of {
	case "turns":
		return answer.Map(s.Outcomes(ctx), func(t pile.Term[game.Outcome]) answer.Term { return answer.Term{Pile: t.Pile, Value: t.Value.Turns} })
	case "move":
		return answer.Map(bestMoves(ctx, s), func(p answer.PileWithMove) answer.Term {
			return answer.Term{Pile: p.Pile, Value: cmp.Or(p.Move, new(answer.PileMove)).Take}
		})
	case "losing", "winning":
		var seen int64
		return answer.Map(pilesThat(ctx, s, of), func(n int64) answer.Term {
			seen++
			return answer.Term{Pile: n, Value: seen}
		})
	case "records":
		return answer.Map(s.Records(ctx), same)
	}
	return answer.Map(s.Grundy(ctx), same)
}

// promptly shows each of the first records at once, since the next may be hours away.
func (a *app) promptly(records iter.Seq2[answer.Term, error]) iter.Seq2[answer.Record, error] {
	const few = 1000
	return func(yield func(answer.Record, error) bool) {
		count := 0
		for record, err := range records {
			count++
			if !yield(answer.Record(record), err) || count < few && a.out.Flush() != nil {
				return
			}
		}
	}
}

var axes = map[string]string{
	"grundy": "Grundy value", "turns": "turns", "move": "best take", "records": "new Grundy value",
	"losing": "losing piles so far", "winning": "winning piles so far",
}

func (a *app) plotSequence(ctx context.Context, s pile.Sequence, flags sequenceFlags) error {
	format, err := render.PlotFormat(flags.plot)
	if err != nil {
		return fmt.Errorf("--plot: %w", err)
	}
	plot := render.NewSequence(answer.Rules(s.Rules), "pile", axes[flags.of], s.From, max(s.To, s.From))
	out := output{"--plot", flags.plot, func(w io.Writer) error { return plot.Write(w, format) }}
	if err := a.checkOutputs(out); err != nil {
		return err
	}
	drawn := answer.Plot{File: flags.plot}
	for term, err := range terms(ctx, s, flags.of) {
		if err != nil {
			return err
		}
		plot.Add(term.Pile, term.Value)
		drawn.Points++
	}
	if a.writeOutputs(ctx, out) {
		a.out.Add(drawn)
	}
	return nil
}
