package cli

import (
	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/pile"
)

func (a *app) periodCommand() *cobra.Command {
	limit := number{least: 1}
	command := &cobra.Command{
		Use:   "period",
		Short: "Prove that a pile game repeats",
		Long: `Finds the period of a game's Grundy values or, under misère or partisan rules, of
who wins. It reports one only when a theorem proves it: a repeated window for a
finite set of takes, and Guy and Smith's test for an octal game.` + rulesHelp,
		Example: `  zermelo period --octal 0.77
  zermelo period --take 2,3,7
  zermelo period --octal 0.6 --limit 1e6`,
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			rules, err := a.parseRules(command)
			if err != nil {
				return err
			}
			period, err := pile.FindPeriod(command.Context(), rules, limit.value)
			if err != nil {
				return err
			}
			a.out.Say("Rules: %s", answer.Rules(rules))
			a.tellNotes()
			a.out.Add(answer.NewPeriod(period, rules))
			return nil
		},
	}
	a.addRuleFlags(command)
	command.Flags().Var(&limit, "limit", "give up after `N` piles (default: up to 2^26, fewer where piles are slow)")
	return command
}
