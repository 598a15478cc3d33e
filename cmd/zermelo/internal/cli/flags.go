package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
)

// A number is a flag or an argument that holds a whole number.
type number struct{ value, least int64 }

func (n *number) Type() string   { return "number" }
func (n *number) String() string { return strconv.FormatInt(n.value, 10) }

func (n *number) Set(text string) (err error) {
	n.value, err = intset.ParseNumber(text)
	if err == nil && n.value < n.least {
		return fmt.Errorf("it must be at least %d, not %d", n.least, n.value)
	}
	return err
}

// parseArgument reads a number that is not behind a flag.
func parseArgument(name, text string, least int64) (int64, error) {
	n := number{least: least}
	if err := n.Set(text); err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return n.value, nil
}

// A choice is a flag that holds one of a few words.
type choice[T ~string] struct {
	value *T
	words []T
}

func (c choice[T]) Type() string   { return "word" }
func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Set(text string) error {
	*c.value = T(strings.ToLower(text))
	if !slices.Contains(c.words, *c.value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.list(), ", "))
	}
	return nil
}

func (c choice[T]) list() (words []string) {
	for _, word := range c.words {
		words = append(words, string(word))
	}
	return words
}

// addChoice adds such a flag, with its words in the help and the shell's completion.
func addChoice[T ~string](command *cobra.Command, value *T, name, usage string, words ...T) {
	c := choice[T]{value, words}
	command.Flags().Var(c, name, usage+": "+strings.Join(c.list(), ", "))
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.list(), cobra.ShellCompDirectiveNoFileComp))
}

// A mover is the value of --to-move.
type mover string

func (m *mover) add(command *cobra.Command) {
	addChoice(command, m, "to-move", "the `PLAYER` who is to move", "first", "second")
}

func (m mover) player() game.Player {
	if m == "second" {
		return game.Second
	}
	return game.First
}

// addColumnsFlag is for a command that reads sets.
func (a *app) addColumnsFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.columns, "columns", "", "the `COLUMN` of each @file that holds its numbers, by name or from 1; or all")
}

// parseSet reads the set that a flag holds.
func (a *app) parseSet(ctx context.Context, flag, text string) (intset.Set, error) {
	open := func(name string) (io.ReadCloser, error) { return a.open(ctx, name) }
	set, err := intset.ParseWithFiles(text, intset.Files{Open: open, Columns: a.columns, Read: a.note})
	if err != nil {
		return set, fmt.Errorf("%s: %w", flag, cmp.Or(ctx.Err(), err))
	}
	return set, nil
}

// firstGiven returns the first of the flags that is on the command line, as it
// is written there, or "".
func firstGiven(command *cobra.Command, names ...string) string {
	for _, name := range names {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed {
			if flag.Shorthand != "" {
				return "-" + flag.Shorthand
			}
			return "--" + name
		}
	}
	return ""
}

// refuse returns an error if any of the flags is given.
func refuse(command *cobra.Command, reason string, names ...string) error {
	if flag := firstGiven(command, names...); flag != "" {
		return fmt.Errorf("%s %s", flag, reason)
	}
	return nil
}

// arguments checks how many there are, and says what they should be.
func arguments(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) > most {
			return fmt.Errorf("%s takes %s, so %q is one too many", command.Name(), what, args[most])
		} else if len(args) < least {
			return fmt.Errorf("%s takes %s; see '%s --help'", command.Name(), what, command.CommandPath())
		}
		return nil
	}
}
