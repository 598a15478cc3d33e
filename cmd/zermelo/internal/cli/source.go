package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/intset"
)

// sourceFlags say which boards to solve.
type sourceFlags struct {
	size, s, seed, hole, lattice string
	p, q                         number
	dilute                       []string
	wrap                         bool
}

func (f *sourceFlags) add(command *cobra.Command) {
	flags := command.Flags()
	f.p.least, f.q.least, f.lattice = 1, 1, "square"
	flags.StringVar(&f.size, "size", "", "make boards of `N[xM]` squares, rows by columns")
	flags.VarP(&f.p, "row-base", "p", "the power rule's `P`: square (i, j) is a hole when s divides P^i + Q^j")
	flags.VarP(&f.q, "column-base", "q", "the power rule's `Q`")
	flags.StringVarP(&f.s, "divisors", "s", "", "the `SET` of values of s")
	flags.StringArrayVar(&f.dilute, "dilute", nil, "make random holes at `RATE`, or at EVEN:ODD for the two colours; may be repeated")
	flags.StringVar(&f.seed, "seed", "1", "the `SET` of seeds for --dilute")
	flags.StringVar(&f.hole, "hole", "", "the `CHAR` that marks a hole in the file; all others are then squares")
	addChoice(command, &f.lattice, "lattice", "the `KIND` of neighbours", "square", "honeycomb", "triangular", "king", "knight")
	flags.BoolVar(&f.wrap, "wrap", false, "join opposite sides, as on a torus")
}

// A source is the boards to solve. One from a file is a sweep of one.
type source struct {
	*sweep.Sweep
	board       *board.Board // from the file
	description string
}

func (a *app) parseSource(command *cobra.Command, args []string, f *boardFlags) (*source, error) {
	ctx, s := command.Context(), new(source)
	spec := sweep.Spec{Lattice: f.lattice, Wrap: f.wrap, Regions: f.regions, Values: [][2]int64{{0, 0}}}
	var err error
	var values string
	if len(args) == 0 {
		values, err = a.parseRecipe(command, f, &spec)
	} else if err = refuse(command, "cannot go with a file", "size", "row-base", "column-base", "divisors", "dilute", "seed"); err == nil {
		s.board, err = a.readBoard(ctx, args[0], f.hole)
	}
	if err == nil && values == "" {
		err = refuse(command, "needs a sweep: -p, -q and -s, or --dilute", "results", "shard", "each", "csv", "plot")
	}
	if err != nil {
		return nil, err
	}
	if s.board != nil {
		spec.Rows, spec.Cols = s.board.Rows(), s.board.Cols()
	}
	lattice, _ := board.ParseLattice(f.lattice) // the flag has checked it
	if err := (board.Geometry{Lattice: lattice, Wrap: f.wrap}).Check(spec.Rows, spec.Cols); err != nil {
		return nil, err
	}
	if s.Sweep, err = sweep.New(spec); err != nil {
		return nil, err
	}
	if s.description = describeSweep(s.Sweep, values); s.board != nil {
		s.description = fmt.Sprintf("%s, from %s", describeShape(s.Sweep), displayName(args[0]))
	}
	return s, nil
}

func (a *app) readBoard(ctx context.Context, name, hole string) (*board.Board, error) {
	file, err := a.open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	b, err := board.Read(file, board.ReadOptions{Hole: hole})
	if errors.Is(err, board.ErrUnknownMark) {
		err = fmt.Errorf("%w; name it with --hole CHAR", err)
	}
	return b, inFile(name, err)
}

// parseRecipe fills in how the boards are made. It returns the set of their
// values as text, or "" for a full board.
func (a *app) parseRecipe(command *cobra.Command, f *boardFlags, spec *sweep.Spec) (values string, err error) {
	if !command.Flags().Changed("size") {
		return "", errors.New("board takes a file, or --size; see 'zermelo board --help'")
	}
	if spec.Rows, spec.Cols, err = sweep.ParseSize(f.size); err != nil {
		return "", fmt.Errorf("--size: %w", err)
	}
	flag, text := "--seed", f.seed
	switch power := firstGiven(command, "row-base", "column-base", "divisors"); {
	case power != "" && (f.p.value == 0 || f.q.value == 0 || !command.Flags().Changed("divisors")):
		return "", errors.New("the power rule needs all of -p, -q and -s")
	case power != "":
		flag, text, spec.P, spec.Q = "-s", f.s, f.p.value, f.q.value
		err = refuse(command, "cannot go with "+power, "dilute", "seed")
	case f.dilute == nil:
		return "", cmp.Or(refuse(command, "needs --dilute", "seed"), refuse(command, "needs a file", "hole"))
	}
	if err := cmp.Or(err, refuse(command, "needs a file", "hole")); err != nil {
		return "", err
	}
	for _, text := range f.dilute {
		rate, err := sweep.ParseRate(text)
		if err != nil {
			return "", fmt.Errorf("--dilute: %w", err)
		}
		spec.Rates = append(spec.Rates, rate)
	}
	set, err := a.parseSet(command.Context(), flag, text)
	if err != nil {
		return "", err
	}
	if spec.Values, err = sweep.Runs(command.Context(), set); err == nil && spec.P != 0 && spec.Values[0][0] == 0 {
		err = errors.New("the set holds 0, and s must be at least 1")
	}
	if err != nil {
		return "", fmt.Errorf("%s %q: %w", flag, text, err)
	}
	return printable(set.String()), nil
}

func describeShape(s *sweep.Sweep) string {
	text := fmt.Sprintf("%d x %d", s.Rows, s.Cols)
	if s.Geometry.Lattice != board.Square {
		text += ", " + s.Lattice + " lattice"
	}
	if s.Wrap {
		text += ", wrapped into a torus"
	}
	return text
}

// describeSweep restates how the boards are made.
func describeSweep(s *sweep.Sweep, values string) string {
	if values == "" {
		values = describeRuns(s.Values)
	}
	switch {
	case s.P != 0:
		return fmt.Sprintf("%s; square (i, j) is a hole when s divides %d^i + %d^j, for s in %s", describeShape(s), s.P, s.Q, values)
	case len(s.Rates) > 0:
		rates := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Rates), "[]"), " ", ", ")
		return fmt.Sprintf("%s; random holes at rate %s, for seeds in %s", describeShape(s), rates, values)
	}
	return describeShape(s) + ", without holes"
}

// describeRuns writes the first few runs as a set.
func describeRuns(runs [][2]int64) string {
	const shown = 4
	var parts []string
	for _, run := range runs[:min(len(runs), shown)] {
		parts = append(parts, intset.Range(run[0], run[1]).String())
	}
	if len(runs) > shown {
		parts = append(parts, fmt.Sprintf("...,%d", runs[len(runs)-1][1]))
	}
	return strings.Join(parts, ",")
}
