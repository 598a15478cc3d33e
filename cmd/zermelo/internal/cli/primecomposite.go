package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/pile"
)

func (a *app) primeCompositeCommand() *cobra.Command {
	var flags pileFlags
	command := &cobra.Command{
		Use:   "prime-composite [N K]",
		Short: "Solve the prime/composite game",
		Long: `A pile holds N stones, and each turn takes 1 to K of them. The first player must
leave a prime and the second a composite number; 0 and 1 are neither. Whoever
cannot move loses. The winner plays for the shortest game, and the loser for the
longest. The score is the number of turns, negated if the second player wins.

With no arguments, it reads lines "N K" and prints one score on each line. A
first line with one number says how many follow.`,
		Example: `  zermelo prime-composite 526 58
  zermelo prime-composite 10^18 200 --line
  printf '3 2\n30 3\n' | zermelo prime-composite`,
		Args:              arguments(0, 2, "N and K, or nothing"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if len(args) == 0 {
				if err := refuse(command, "needs N and K", "line", "moves"); err != nil {
					return err
				}
				return a.list("results", func() error { return a.judge(ctx) })
			}
			n, k, err := parseNK(args)
			if err != nil {
				return err
			}
			result, err := a.tellResult(ctx, pile.PrimeComposite(k), []int64{n})
			if err != nil {
				return err
			}
			a.say("Score: %d", score(result))
			a.set("score", score(result))
			return a.tellPlay(ctx, pile.PrimeComposite(k), []int64{n}, flags)
		},
	}
	flags.add(command)
	return command
}

func parseNK(fields []string) (n, k int64, err error) {
	if len(fields) != 2 {
		return 0, 0, fmt.Errorf("expected two numbers, N and K, not %s", text.Quote(strings.Join(fields, " ")))
	}
	if n, err = parseArgument("N", fields[0], 1); err == nil {
		k, err = parseArgument("K", fields[1], 1)
	}
	return n, k, err
}

func score(r pile.Result) int64 {
	if r.Winner == pile.Second {
		return -r.Turns
	}
	return r.Turns
}

// judge answers each line of standard input.
func (a *app) judge(ctx context.Context) error {
	in, err := a.open(ctx, "-")
	if err != nil {
		return err
	}
	if isTerminal(os.Stdin) {
		fmt.Fprintln(os.Stderr, `Type "N K" on each line, and Ctrl-D to end.`)
	}
	lines, announced := text.NewLines(in), int64(-1)
	for lines.Next() {
		fields := splitNK(string(lines.Bytes()))
		if len(fields) == 0 || a.items == 0 && text.IsTitle(fields) {
			continue
		}
		if len(fields) == 1 && a.items == 0 && announced < 0 {
			if announced, err = parseArgument("the number of games", fields[0], 0); err != nil {
				return inFile("-", lines.Errorf("%w", err))
			}
			continue
		}
		n, k, err := parseNK(fields)
		var r pile.Result
		if err == nil {
			r, err = pile.Solve(ctx, pile.PrimeComposite(k), n)
		}
		if err != nil {
			if !a.json {
				a.flush() // the scores so far are right
			}
			return inFile("-", lines.Errorf("%w", err))
		}
		if !a.json {
			a.put(strconv.AppendInt(a.item(), score(r), 10))
		} else {
			a.put(fmt.Appendf(a.item(), `{"n":%d,"k":%d,"winner":"%v","turns":%d,"move":%s,"score":%d}`, n, k, r.Winner, r.Turns, jsonMove(r.Move), score(r)))
		}
	}
	if lines.Err() == nil && announced >= 0 && announced != int64(a.items) {
		return inFile("-", fmt.Errorf("its first line announces %s, but %d follow", count(announced, "game"), a.items))
	}
	return errors.Join(lines.Err(), a.err)
}

// splitNK splits a line at white space and semicolons. A comma parts numbers
// only if nothing else does, as it may also group their digits.
func splitNK(line string) (fields []string) {
	line, _, _ = strings.Cut(line, "#")
	for _, separators := range []string{" \t;\"\u00a0\x1a", " \t;\"\u00a0\x1a,"} {
		fields = fields[:0]
		for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if field = strings.Trim(field, ","); field != "" {
				fields = append(fields, text.TrimZeroFraction(field))
			}
		}
		if len(fields) != 1 {
			break
		}
	}
	return fields
}
