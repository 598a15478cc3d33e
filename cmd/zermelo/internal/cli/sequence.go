package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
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
	addRuleFlags(command)
	addChoice(command, &flags.of, "of", "`WHAT` to list", "grundy", "turns", "losing", "records")
	command.Flags().Var(&flags.from, "from", "start at pile `N` (default 0)")
	command.Flags().Var(&flags.to, "to", "end at pile `N`")
	command.Flags().BoolVar(&flags.count, "count", false, "print only how many piles lose")
	command.Flags().StringVar(&flags.plot, "plot", "", "draw a plot in `FILE`, which ends in .png or .svg, in place of the lines")
	return command
}

func (a *app) sequence(ctx context.Context, rules pile.Rules, flags sequenceFlags) error {
	from, to := flags.from.value, flags.to.value
	a.set("of", flags.of)
	a.set("from", from)
	a.set("to", to)
	if flags.count {
		n, err := pile.CountLosing(ctx, rules, from, to)
		a.say("%d", n)
		a.set("count", n)
		return err
	}
	// each yields piles with their values. That of a losing pile counts them.
	each := func(yield func(pile, value int64) bool) error {
		switch seen := int64(0); flags.of {
		case "turns":
			return pile.Turns(ctx, rules, from, to, func(n int64, o pile.Outcome) bool { return yield(n, o.Turns) })
		case "losing":
			return pile.Losing(ctx, rules, from, to, func(n int64) bool { seen++; return yield(n, seen) })
		case "records":
			return pile.Records(ctx, rules, from, to, func(value, n int64) bool { return yield(n, value) })
		}
		return pile.Grundy(ctx, rules, from, to, yield)
	}
	if flags.plot != "" {
		return a.plotSequence(ctx, describeRules(rules), flags, each)
	}
	key, put := "values", func(n, value int64) bool {
		item := a.item()
		if !a.json {
			item = append(strconv.AppendInt(item, n, 10), ' ')
		}
		return a.put(strconv.AppendInt(item, value, 10))
	}
	switch flags.of {
	case "losing":
		key, put = "piles", func(n, _ int64) bool { return a.put(strconv.AppendInt(a.item(), n, 10)) }
	case "records":
		key, put = "records", func(n, value int64) bool {
			more := a.add(map[string]int64{"value": value, "pile": n}, "%d %d", value, n)
			if a.items < 1000 {
				a.flush() // the next may be hours away
			}
			return more
		}
	}
	return a.list(key, func() error { return each(put) })
}

func (a *app) plotSequence(ctx context.Context, title string, flags sequenceFlags, each func(yield func(pile, value int64) bool) error) error {
	format, err := render.PlotFormat(flags.plot)
	if err != nil {
		return fmt.Errorf("--plot: %w", err)
	}
	axis := map[string]string{"grundy": "Grundy value", "turns": "turns", "losing": "losing piles so far", "records": "new Grundy value"}[flags.of]
	plot := render.NewSequence(title, "pile", axis, flags.from.value, max(flags.to.value, flags.from.value))
	out := output{"--plot", flags.plot, func(w io.Writer) error { return plot.Write(w, format) }}
	if err := a.checkOutputs(out); err != nil {
		return err
	}
	points := 0
	if err := each(func(n, value int64) bool { plot.Add(n, value); points++; return true }); err != nil {
		return err
	}
	a.say("Drew %s in %s.", count(points, "point"), printable(flags.plot))
	a.set("points", points)
	return a.writeOutputs(ctx, out)
}
