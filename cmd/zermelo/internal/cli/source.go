package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/intset"
)

// sourceFlags say which boards to solve.
type sourceFlags struct {
	s, seed, lattice string
	board.ReadOptions
	p, q           number
	sizes, dilute  []string
	wrap, balanced bool
}

func (f *sourceFlags) add(command *cobra.Command) {
	flags := command.Flags()
	f.p.least, f.q.least, f.lattice = 1, 1, "square"
	flags.StringArrayVar(&f.sizes, "size", nil, "make boards of `N[xM]` squares, rows by columns; --dilute takes several")
	flags.VarP(&f.p, "row-base", "p", "the power rule's `P`: square (i, j) is a hole when s divides P^i + Q^j")
	flags.VarP(&f.q, "column-base", "q", "the power rule's `Q`")
	flags.StringVarP(&f.s, "divisors", "s", "", "the `SET` of values of s")
	flags.StringArrayVar(&f.dilute, "dilute", nil, "make random holes at `RATE`, at EVEN:ODD for the two colours, or at each of FROM..TO/STEP; may be repeated")
	flags.BoolVar(&f.balanced, "balanced", false, "leave exactly as many open squares of each colour")
	flags.StringVar(&f.seed, "seed", "1", "the `SET` of seeds for --dilute")
	flags.StringVar(&f.Hole, "hole", "", "the `CHAR` that marks a hole in the file; all others are then squares")
	addChoice(command, &f.Header, "header", "the `ANSWER` to whether the file's first row is a header", text.WithHeader, text.NoHeader)
	addChoice(command, &f.Spaces, "spaces", "`WHAT` the spaces in the file's rows are", "squares", "padding")
	addChoice(command, &f.lattice, "lattice", "the `KIND` of neighbours", "square", "honeycomb", "triangular", "king", "knight")
	flags.BoolVar(&f.wrap, "wrap", false, "join opposite sides, as on a torus")
}

func (f *sourceFlags) geometry() board.Geometry {
	lattice, _ := board.ParseLattice(f.lattice) // the flag has checked it
	return board.Geometry{Lattice: lattice, Wrap: f.wrap}
}

// A source is what to solve: one board, or a sweep that makes them.
type source struct {
	board       *board.Board
	sweep       *sweep.Sweep
	description string
}

var (
	recipeFlags = []string{"row-base", "column-base", "divisors", "dilute"}
	sweepFlags  = []string{"results", "shard", "each", "csv", "plot", "prepare"}
)

func (a *app) parseSource(command *cobra.Command, args []string, f *boardFlags) (source, error) {
	isSweep := firstGiven(command, recipeFlags...) != ""
	var errs [3]error
	switch {
	case len(args) > 0:
		errs[0] = refuse(command, "cannot go with a file", append([]string{"size", "seed", "balanced"}, recipeFlags...)...)
	case !command.Flags().Changed("size"):
		errs[0] = errors.New("board takes a file, or --size; see 'zermelo board --help'")
	default:
		errs[0] = refuse(command, "needs a file", "hole", "header", "spaces")
	}
	if !isSweep {
		errs[1] = refuse(command, "needs --dilute", "seed", "balanced")
		errs[2] = refuse(command, "needs a sweep: -p, -q and -s, or --dilute", sweepFlags...)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return source{}, err
	}
	if len(args) > 0 {
		return a.readBoard(command.Context(), args[0], &f.sourceFlags)
	}
	sizes, err := f.parseSizes()
	switch {
	case err != nil:
		return source{}, err
	case len(sizes) > 1 && f.dilute == nil:
		return source{}, errors.New("several sizes need --dilute")
	case isSweep:
		return a.parseSweep(command, &f.sourceFlags, sweep.Spec{Sizes: sizes, Lattice: f.lattice, Wrap: f.wrap, Balanced: f.balanced, Regions: f.regions})
	}
	b, err := board.New(sizes[0][0], sizes[0][1])
	return source{board: b, description: describeShape(f.geometry(), sizes...) + ", without holes"}, err
}

func (f *sourceFlags) parseSizes() (sizes [][2]int, err error) {
	for _, typed := range f.sizes {
		more, err := question.Sizes(typed, f.dilute != nil)
		if err != nil {
			return nil, fmt.Errorf("--size: %w", err)
		}
		sizes = append(sizes, more...)
	}
	for _, size := range sizes {
		if err := f.geometry().Check(size[0], size[1]); err != nil {
			return nil, err
		}
	}
	return sizes, nil
}

func (a *app) readBoard(ctx context.Context, name string, f *sourceFlags) (source, error) {
	file, err := a.open(ctx, name)
	if err != nil {
		return source{}, err
	}
	defer file.Close()
	f.Notes = new(board.Notes)
	b, err := board.ReadContext(ctx, file, f.ReadOptions)
	if err != nil {
		return source{}, inFile(name, err)
	}
	a.note(name, *f.Notes)
	return source{board: b, description: describeShape(f.geometry(), [2]int{b.Rows(), b.Cols()}) + ", from " + displayName(name)}, nil
}

// parseSweep fills in how the boards are made.
func (a *app) parseSweep(command *cobra.Command, f *sourceFlags, spec sweep.Spec) (source, error) {
	flag, values := "--seed", f.seed
	if power := firstGiven(command, "row-base", "column-base", "divisors"); power != "" {
		if f.p.value == 0 || f.q.value == 0 || !command.Flags().Changed("divisors") {
			return source{}, errors.New("the power rule needs all of -p, -q and -s")
		}
		if err := refuse(command, "cannot go with "+power, "dilute", "seed", "balanced"); err != nil {
			return source{}, err
		}
		flag, values = "-s", f.s
		spec.P, spec.Q = f.p.value, f.q.value
	}
	for _, typed := range f.dilute {
		rates, err := question.Rates(typed)
		if err != nil {
			return source{}, fmt.Errorf("--dilute: %w", err)
		}
		spec.Rates = append(spec.Rates, rates...)
	}
	set, err := a.parseSet(command.Context(), flag, values)
	if err != nil {
		return source{}, err
	}
	spec.Values, err = sweep.Runs(command.Context(), set)
	if err == nil && spec.P != 0 && spec.Values[0][0] == 0 {
		err = errors.New("the set holds 0, and s must be at least 1")
	}
	if err != nil {
		return source{}, fmt.Errorf("%s %q: %w", flag, values, err)
	}
	s, err := sweep.New(spec)
	if err != nil {
		return source{}, err
	}
	return source{sweep: s, description: describeSweep(s, answer.Printable(set.String()))}, nil
}

func describeShape(g board.Geometry, sizes ...[2]int) string {
	var names []string
	for _, size := range sizes {
		names = append(names, fmt.Sprintf("%d x %d", size[0], size[1]))
	}
	shape := strings.Join(names, ", ")
	if g.Lattice != board.Square {
		shape += fmt.Sprintf(", %v lattice", g.Lattice)
	}
	if g.Wrap {
		shape += ", wrapped into a torus"
	}
	return shape
}

// describeSweep restates how the boards are made.
func describeSweep(s *sweep.Sweep, values string) string {
	shape := describeShape(s.Geometry, s.Shapes()...)
	values = cmp.Or(values, describeRuns(s.Values))
	if s.P != 0 {
		return fmt.Sprintf("%s; square (i, j) is a hole when s divides %d^i + %d^j, for s in %s", shape, s.P, s.Q, values)
	}
	rates := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Rates), "[]"), " ", ", ")
	const ratesShown = 6
	kind, at := "random", "rate "+rates
	if s.Balanced {
		kind = "balanced random"
	}
	if len(s.Rates) > ratesShown {
		at = fmt.Sprintf("%d rates from %v to %v", len(s.Rates), s.Rates[0], s.Rates[len(s.Rates)-1])
	}
	return fmt.Sprintf("%s; %s holes at %s, for seeds in %s", shape, kind, at, values)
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
