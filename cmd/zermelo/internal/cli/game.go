package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/notation"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
)

type gameFlags struct {
	playFlags
	manyFlags
	set                        []string
	start                      string
	toMove                     mover
	bound                      number
	source, winnerOnly, census bool
}

func (a *app) gameCommand() *cobra.Command {
	var f gameFlags
	command := &cobra.Command{
		Use:   "game [RULES [NUMBER...]]",
		Short: "Solve any game, from a few lines that give its moves",
		Long: `RULES is a rule file, or the name of a built-in game; without it, those are listed.
The numbers are the start. Any of them may be a set, such as 0..100, which asks
about many starts. A rule file is written in Starlark, a small Python:

  def moves(a, b):                    # a position is the arguments of moves
      for k in range(1, a + 1):
          move(a - k, b)              # a legal move, to that position

  move(..., score = n)   the mover also gains n points
  split(p, q, ...)       a move to several independent games
  win() lose() draw()    the game is over, with that result for the mover
  first()                whether the first player is to move
  param("N", 8)          a number that --set N=10 overrides
  start = (3, 4)         the position, if the command gives none
  def show(a, b)         the position as text for people

Whoever cannot move loses, and play that never ends is a draw. Also built in:
gcd, isqrt, popcount, is_prime, divisors, pow, sum and numbers("prime and ..499").`,
		Example: `  zermelo game wythoff 12 20 --moves
  zermelo game wythoff --source > mine.star
  zermelo game mine.star 0..500 0..500 --of losing --plot cold.png
  zermelo game wythoff 0..99 0..99 --where 'a <= b' --of losing --sum 'a + b'
  zermelo game connect-four --set WIDTH=5 --set HEIGHT=4 --census`,
		ValidArgsFunction: completeGames,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 && f.source:
				return errors.New("--source needs the name of a built-in game")
			case len(args) == 0:
				return a.listGames()
			case f.source:
				return a.tellSource(args[0])
			}
			return a.game(command, &f, args[0], args[1:])
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.set, "set", nil, "give a parameter of the rules a value, as `NAME=NUMBER`")
	flags.StringVar(&f.start, "start", "", "start from the position that an `EXPRESSION` gives, if it is not only numbers")
	f.toMove.add(command)
	f.playFlags.add(command, "'2,4 2,1' or '3+4 1+2'")
	flags.BoolVar(&f.winnerOnly, "winner-only", false, "find who wins, and a winning move, from as few positions as possible")
	flags.BoolVar(&f.census, "census", false, "count all the positions that the start reaches")
	flags.Var(&f.bound, "bound", "leave positions with a number above `N` unknown")
	f.manyFlags.add(command)
	a.addColumnsFlag(command)
	flags.BoolVar(&f.source, "source", false, "print a built-in game's rules, to start from")
	return command
}

func completeGames(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, b := range script.Builtins() {
		names = append(names, b.Name)
	}
	return names, cobra.ShellCompDirectiveDefault
}

func (a *app) listGames() error {
	a.out.Say("Built-in games; 'zermelo game NAME' solves one, and --source prints its rules:")
	return answer.List(&a.out, "games", func(yield func(answer.BuiltinGame, error) bool) {
		for _, b := range script.Builtins() {
			if !yield(answer.BuiltinGame{Name: b.Name, Summary: b.Summary}, nil) {
				return
			}
		}
	})
}

func (a *app) tellSource(name string) error {
	b, ok := question.Builtin(name)
	if !ok {
		return fmt.Errorf("no built-in game is named %s; 'zermelo game' lists them", answer.Printable(name))
	}
	a.out.Add(answer.Source{Source: b.Source})
	return nil
}

// loadRules loads a file or, if there is none of that name, a built-in game. It returns what to call them.
func (a *app) loadRules(ctx context.Context, name string, settings []string) (*script.Rules, string, error) {
	params, err := question.Params(settings)
	if err != nil {
		return nil, "", fmt.Errorf("--set: %w", err)
	}
	options := script.Options{Params: params, Print: a.remark, Slow: func(e *script.Error) { a.remark("zermelo: " + e.Error()) }}
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		if b, ok := question.Builtin(name); ok {
			rules, err := script.Load(ctx, b.Name, strings.NewReader(b.Source), options)
			return rules, "the built-in " + b.Name, err
		}
	}
	file, err := a.open(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is not a file, nor a built-in game; 'zermelo game' lists those", displayName(name))
	}
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	rules, err := script.Load(ctx, displayName(name), file, options)
	return rules, displayName(name), err
}

var remarking sync.Mutex

// remark puts a line on standard error.
func (a *app) remark(line string) {
	remarking.Lock()
	defer remarking.Unlock()
	a.progress.stop()
	defer a.progress.resume()
	for part := range strings.SplitSeq(line, "\n") {
		fmt.Fprintln(os.Stderr, answer.Printable(part))
	}
}

func (a *app) game(command *cobra.Command, f *gameFlags, name string, numbers []string) error {
	ctx := command.Context()
	rules, title, err := a.loadRules(ctx, name, f.set)
	if err != nil {
		return err
	}
	params := rules.Params()
	for _, name := range slices.Sorted(maps.Keys(params)) {
		title += fmt.Sprintf(", %s=%d", name, params[name])
	}
	if f.misere {
		title += ", misère"
	}
	starts, many, err := a.parseStarts(command, f, rules, numbers)
	if err != nil {
		return err
	}
	starts.Mover = f.toMove.player()
	plan := retrograde.Plan{Misere: f.misere, Census: f.census, Bounded: command.Flags().Changed("bound"), Bound: f.bound.value, Workers: a.workers()}
	if many || firstGiven(command, "of", "where", "count", "sum", "plot", "copies", "unordered", "mod") != "" {
		err = a.tellStarts(command, f, &manyStarts{rules: rules, title: title, starts: starts, plan: plan})
	} else {
		err = a.tellStart(command, f, rules, title, starts, plan)
	}
	if errors.Is(err, retrograde.ErrEndless) {
		return fmt.Errorf("%w; --bound N leaves out the positions with a number above N", err)
	}
	return err
}

func (a *app) tellStart(command *cobra.Command, f *gameFlags, rules *script.Rules, title string, starts retrograde.Starts, plan retrograde.Plan) error {
	ctx := command.Context()
	// Without turns, a line of winning moves might go round for ever, and a check could not tell.
	if f.winnerOnly && firstGiven(command, "line", "review", "verify") == "" {
		plan.Ask = retrograde.Winner
	} else if f.winnerOnly {
		plan.Ask = retrograde.Turns
	}
	t := &teller{app: a, flags: f.playFlags, places: notation.Rules{Rules: rules}, scores: rules.Game().Scores}
	if err := t.readReview(command); err != nil {
		return err
	}
	solution, err := retrograde.Solve(ctx, rules.Game(), starts, plan)
	if err != nil {
		return err
	}
	checks, err := checkSolution(ctx, solution, f.census, f.verify)
	if err != nil {
		return err
	}
	a.out.Say("Rules: %s", answer.Printable(title))
	return t.tell(ctx, solution, starts.Mover, question.Corner(starts), checks)
}

// checkSolution returns the census and the check, as they are asked for.
func checkSolution(ctx context.Context, solution *retrograde.Solution, census, verify bool) (parts []answer.Part, err error) {
	if census {
		counts, err := solution.Census(ctx)
		if err != nil {
			return nil, err
		}
		parts = append(parts, answer.NewCensus(counts))
	}
	if verify {
		parts, err = append(parts, answer.Checked{Verified: true}), solution.Verify(ctx)
	}
	return parts, err
}

// parseStarts reports whether any of the numbers is a set.
func (a *app) parseStarts(command *cobra.Command, f *gameFlags, rules *script.Rules, numbers []string) (starts retrograde.Starts, many bool, err error) {
	ctx := command.Context()
	switch given := command.Flags().Changed("start"); {
	case given && len(numbers) > 0:
		return starts, false, errors.New("--start takes the place of the numbers")
	case given:
		position, err := rules.Parse(ctx, "--start", f.start)
		return retrograde.At(position...), false, err
	}
	axes := make([][]retrograde.Span, len(numbers))
	for i, text := range numbers {
		var isSet bool
		axes[i], isSet, err = a.parseAxis(ctx, fmt.Sprint("number ", i+1), text)
		if err != nil {
			return starts, false, err
		}
		many = many || isSet
	}
	starts, err = question.Starts(rules, axes)
	if errors.Is(err, question.ErrNoStart) {
		err = fmt.Errorf("%w; give its numbers after their name, or write start = (...) in them", err)
	}
	return starts, many, err
}
