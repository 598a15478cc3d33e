package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

var setFlags = []string{"take", "leave", "first-take", "first-leave", "second-take", "second-leave"}

// addRuleFlags adds the flags that define a pile game.
func (a *app) addRuleFlags(command *cobra.Command) {
	flags := command.Flags()
	for _, who := range [][2]string{{"", "either player"}, {"first-", "the first player"}, {"second-", "the second player"}} {
		flags.String(who[0]+"take", "", "the `SET` of numbers that "+who[1]+" may take")
		flags.String(who[0]+"leave", "", "the `SET` of piles that "+who[1]+" may leave")
	}
	flags.String("octal", "", "play the take-and-break game with this `CODE`, such as 0.77, 0.137... or kayles")
	flags.Bool("misere", false, "whoever cannot move wins")
	a.addColumnsFlag(command)
}

const rulesHelp = `

A set that is not given is 'any'. Run 'zermelo help sets' for how to write one.`

func (a *app) parseRules(command *cobra.Command) (rules pile.Rules, err error) {
	ctx, flags := command.Context(), command.Flags()
	rules.Misere, _ = flags.GetBool("misere")
	if flags.Changed("octal") {
		code, _ := flags.GetString("octal")
		rules.Octal = cmp.Or(code, " ")
		return rules, cmp.Or(refuse(command, "cannot go with --octal, which is the whole rule", setFlags...), rules.Validate())
	}
	sets := map[string]intset.Set{}
	for _, name := range setFlags {
		if !flags.Changed(name) {
			continue
		}
		text, _ := flags.GetString(name)
		sets[name], err = a.parseSet(ctx, "--"+name, text)
		if explained := question.ExplainRule(text, err); explained != err {
			return rules, fmt.Errorf("--%s: %w", name, explained)
		} else if err != nil {
			return rules, err
		}
		if err := question.CheckTake(sets[name]); strings.HasSuffix(name, "take") && err != nil {
			return rules, fmt.Errorf("--%s: %w", name, err)
		}
	}
	own := func(player, kind string) intset.Set {
		if set, ok := sets[player+"-"+kind]; ok {
			return set
		}
		return sets[kind]
	}
	rules.Rule = pile.Rule{Take: own("first", "take"), Leave: own("first", "leave")}
	rules.Second = &pile.Rule{Take: own("second", "take"), Leave: own("second", "leave")}
	if rules.Impartial(ctx) {
		rules.Second = nil
	}
	return rules, nil
}
