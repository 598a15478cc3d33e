package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/pile"
)

func (a *app) primeCompositeCommand() *cobra.Command {
	flags := pileFlags{score: true}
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
			if len(args) == 0 {
				if err := refuse(command, "needs N and K", "line", "moves", "winning-moves", "review"); err != nil {
					return err
				}
				return a.judge(command.Context())
			}
			n, k, err := parseNK(args)
			if err != nil {
				return err
			}
			return a.tellPiles(command, pile.PrimeComposite(k), []int64{n}, flags)
		},
	}
	flags.add(command)
	return command
}

func parseNK(fields []string) (n, k int64, err error) {
	if len(fields) != 2 {
		return 0, 0, fmt.Errorf("expected two numbers, N and K, not %s", text.Quote(strings.Join(fields, " ")))
	}
	n, err = parseArgument("N", fields[0], 1)
	if err == nil {
		k, err = parseArgument("K", fields[1], 1)
	}
	return n, k, err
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
	games := &gameList{lines: text.NewLines(in), announced: -1}
	err = answer.List(&a.out, "results", func(yield func(answer.Judged, error) bool) {
		for games.lines.Next() {
			judged, isGame, err := games.judgeLine(ctx)
			if (isGame || err != nil) && !yield(judged, text.AtLine(games.lines.Number(), err)) {
				return
			}
			in.converses = games.count > 0
		}
	})
	err = cmp.Or(err, games.lines.Err())
	if err == nil && games.announced >= 0 && games.announced != games.count {
		err = fmt.Errorf("its first line announces %s, but %d follow", answer.Count(games.announced, "game"), games.count)
	}
	if err != nil && !a.out.JSON {
		_ = a.out.Flush() // the scores so far are right
	}
	a.note("-", games.notes)
	return inFile("-", err)
}

// A gameList is lines "N K" that are being read.
type gameList struct {
	lines            *text.Lines
	notes            text.Notes
	announced, count int64
}

func (g *gameList) judgeLine(ctx context.Context) (_ answer.Judged, isGame bool, err error) {
	line := string(g.lines.Bytes())
	switch fields := splitNK(line); {
	case len(fields) == 0 && strings.Contains(line, "#"):
		g.notes.Skip(g.lines.Number(), "comment")
	case len(fields) == 0:
	case g.count == 0 && text.IsTitle(fields):
		g.notes.Skip(g.lines.Number(), "title")
	case g.count == 0 && len(fields) == 1 && g.announced < 0:
		g.announced, err = parseArgument("the number of games", fields[0], 0)
	default:
		g.count++
		judged, err := judgeGame(ctx, fields)
		return judged, true, err
	}
	return answer.Judged{}, false, err
}

func judgeGame(ctx context.Context, fields []string) (answer.Judged, error) {
	n, k, err := parseNK(fields)
	if err != nil {
		return answer.Judged{}, err
	}
	position, err := pile.NewPosition(ctx, pile.PrimeComposite(k), []int64{n}, pile.Plan{})
	if err != nil {
		return answer.Judged{}, err
	}
	result, err := answer.NewPileResult(ctx, position, answer.PileMoves(false))
	return answer.Judged{N: n, K: k, PileResult: result, Score: result.Score()}, err
}

// splitNK splits a line at white space and semicolons. A comma parts numbers
// only if nothing else does, as it may also group their digits.
func splitNK(line string) (fields []string) {
	line, _, _ = strings.Cut(line, "#")
	for _, separators := range []string{" \t;\"\u00a0\x1a", " \t;\"\u00a0\x1a,"} {
		fields = fields[:0]
		for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			field = strings.Trim(field, ",")
			if field != "" {
				fields = append(fields, text.TrimZeroFraction(field))
			}
		}
		if len(fields) != 1 {
			break
		}
	}
	return fields
}
