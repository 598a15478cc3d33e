package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

var setFlags = []string{"take", "leave", "first-take", "first-leave", "second-take", "second-leave"}

// addRuleFlags adds the flags that define a pile game.
func addRuleFlags(command *cobra.Command) {
	flags := command.Flags()
	for _, who := range [][2]string{{"", "either player"}, {"first-", "the first player"}, {"second-", "the second player"}} {
		flags.String(who[0]+"take", "", "the `SET` of numbers that "+who[1]+" may take")
		flags.String(who[0]+"leave", "", "the `SET` of piles that "+who[1]+" may leave")
	}
	flags.String("octal", "", "play the take-and-break game with this `CODE`, such as 0.77 for Kayles")
	flags.Bool("misere", false, "whoever cannot move wins")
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
		if sets[name], err = a.parseSet(ctx, "--"+name, text); err != nil {
			return rules, err
		}
		if err := pile.CheckTake(sets[name]); strings.HasSuffix(name, "take") && err != nil {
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
	// Rules that are written alike are impartial, however they were given.
	if second := (pile.Rule{Take: own("second", "take"), Leave: own("second", "leave")}); fmt.Sprintf("%q", second) != fmt.Sprintf("%q", rules.Rule) {
		rules.Second = &second
	}
	return rules, nil
}

// describeRules restates the rules as they were understood.
func describeRules(rules pile.Rules) string {
	rule := func(r pile.Rule) string {
		if r.Leave.String() == "any" {
			return fmt.Sprintf("takes %v", r.Take)
		}
		return fmt.Sprintf("takes %v and leaves %v", r.Take, r.Leave)
	}
	text, ending := "Each player "+rule(rules.Rule), "loses"
	if rules.Octal != "" {
		text = "The octal game " + rules.Octal
	} else if rules.Second != nil {
		text = fmt.Sprintf("The first player %s; the second %s", rule(rules.Rule), rule(*rules.Second))
	}
	if rules.Misere {
		ending = "wins"
	}
	return printable(fmt.Sprintf("%s. Whoever cannot move %s.", text, ending))
}
