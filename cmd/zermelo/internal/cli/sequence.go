package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/pile"
)

type sequenceFlags struct {
	of, plot string
	from, to number
	count    bool
}

func (a *app) sequenceCommand() *cobra.Command {
	var flags sequenceFlags
	command := &cobra.Command{
		Use:   "sequence --of WHAT --to N",
		Short: "List a pile game's values over a range of piles",
		Long: `Prints plain lines for the single piles in a range, with the first player to move.

  grundy    "pile value", as in an OEIS b-file
  turns     "pile turns"
  losing    each pile that loses
  records   "value pile" for the first pile with each Grundy value` + rulesHelp,
		Example: `  zermelo sequence --take prime --of grundy --to 1000
  zermelo sequence --take square --of losing --to 1e6 --count
  zermelo sequence --octal 0.6 --of grundy --to 1e5 --plot officers.png`,
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.of == "" && flags.count {
				flags.of = "losing"
			}
			switch {
			case flags.of == "":
				return errors.New("--of must say what to list: grundy, turns, losing or records")
			case !command.Flags().Changed("to"):
				return errors.New("--to must give the last pile")
			case flags.count && (flags.of != "losing" || flags.plot != ""):
				return errors.New("--count goes only with --of losing, and not with --plot")
			}
			rules, err := a.parseRules(command)
			if err != nil {
				return err
			}
			return a.sequence(command.Context(), rules, flags)
		},
	}
	a.addRuleFlags(command)
	addChoice(command, &flags.of, "of", "`WHAT` to list", "grundy", "turns", "losing", "records")
	command.Flags().Var(&flags.from, "from", "start at pile `N` (default 0)")
	command.Flags().Var(&flags.to, "to", "end at pile `N`")
	command.Flags().BoolVar(&flags.count, "count", false, "print only how many piles lose")
	command.Flags().StringVar(&flags.plot, "plot", "", "draw a plot in `FILE`, which ends in .png or .svg, in place of the lines")
	return command
}

func (a *app) sequence(ctx context.Context, rules pile.Rules, flags sequenceFlags) error {
	s := pile.Sequence{Rules: rules, From: flags.from.value, To: flags.to.value}
	a.out.Add(answer.Sequence{Of: flags.of, From: s.From, To: s.To})
	switch {
	case flags.count:
		n, err := s.CountLosing(ctx)
		a.out.Add(answer.Total{Count: answer.Number(n)})
		return err
	case flags.plot != "":
		return a.plotSequence(ctx, s, flags)
	case flags.of == "losing":
		return answer.List(&a.out, "piles", answer.Map(s.Losing(ctx), func(n int64) answer.Number { return answer.Number(n) }))
	case flags.of == "records":
		return answer.List(&a.out, "records", a.promptly(terms(ctx, s, flags.of)))
	}
	return answer.ListAs(&a.out, "values", terms(ctx, s, flags.of), func(t answer.Term) int64 { return t.Value })
}

// terms yields piles with their values. That of a losing pile counts them.
func terms(ctx context.Context, s pile.Sequence, of string) iter.Seq2[answer.Term, error] {
	same := func(t pile.Term[int64]) answer.Term { return answer.Term(t) }
	switch of {
	case "turns":
		return answer.Map(s.Outcomes(ctx), func(t pile.Term[game.Outcome]) answer.Term { return answer.Term{Pile: t.Pile, Value: t.Value.Turns} })
	case "losing":
		var seen int64
		return answer.Map(s.Losing(ctx), func(n int64) answer.Term {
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

var axes = map[string]string{"grundy": "Grundy value", "turns": "turns", "losing": "losing piles so far", "records": "new Grundy value"}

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
