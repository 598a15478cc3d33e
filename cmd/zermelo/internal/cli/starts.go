package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/copies"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// manyFlags ask about many starts of a rule file's game.
type manyFlags struct {
	where, of, sum, plot string
	countFlags
}

func (f *manyFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.where, "where", "", "keep only the starts for which an `EXPRESSION` holds")
	addChoice(command, &f.of, "of", "list the starts with a result, or each with a value; `WHAT` is one of", "losing", "winning", "drawn", "unknown", "winner", "grundy", "turns", "score")
	f.countFlags.add(command)
	flags.StringVar(&f.sum, "sum", "", "print only the sum of an `EXPRESSION` over the starts that have the result")
	flags.StringVar(&f.plot, "plot", "", "draw one range as a chart, or two as a picture, in `FILE`, which ends in .png or .svg")
}

var verdicts = map[string]retrograde.Verdict{"losing": retrograde.Losing, "winning": retrograde.Winning, "drawn": retrograde.Drawn, "unknown": retrograde.Unproved}

// parseAxis reads a number or a set, and reports which. A number, and the ends of a range, may be negative.
func (a *app) parseAxis(ctx context.Context, name, text string) (spans []retrograde.Span, isSet bool, err error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	low, lowErr := question.Signed(first)
	high, highErr := question.Signed(last)
	if lowErr == nil && highErr == nil && low <= high && (low < 0 || !strings.Contains(text, ",")) {
		return []retrograde.Span{{First: low, Last: high}}, isRange, nil
	}
	if numbers, err := intset.ParseNumbers(text); err == nil && len(numbers) == 1 {
		return []retrograde.Span{{First: numbers[0], Last: numbers[0]}}, false, nil
	}
	set, err := a.parseSet(ctx, name, text)
	if err != nil {
		return nil, true, err
	}
	bound, ok := set.Bound()
	if !ok {
		return nil, true, fmt.Errorf("%s: the set %v has no end; add one, as in 'prime and ..100'", name, set)
	}
	for first, last := range set.Runs(ctx, 0, bound) {
		spans, err = memory.Append(spans, retrograde.Span{First: first, Last: last})
		if err != nil {
			return nil, true, memory.For(err, "the set %v", set)
		}
	}
	return spans, true, ctx.Err()
}

// manyStarts are such a question, and then its solution.
type manyStarts struct {
	rules    *script.Rules
	title    string
	starts   retrograde.Starts
	plan     retrograde.Plan
	of       string
	solution *retrograde.Solution
}

// settleQuestion checks the flags, and works out what they ask for.
func (m *manyStarts) settleQuestion(command *cobra.Command, f *gameFlags) error {
	reduced := firstGiven(command, "count", "sum", "plot")
	switch m.of = f.of; {
	case m.of != "":
	case reduced != "":
		m.of = "losing"
	case !f.census:
		m.of = "winner"
	}
	g, isValue := m.rules.Game(), verdicts[m.of] == 0
	switch {
	case m.of == "grundy" || f.hasCopies():
		m.plan.Ask = retrograde.Grundy
	case m.of == "turns" || f.verify:
		m.plan.Ask = retrograde.Turns
	default:
		m.plan.Ask = retrograde.Winner
	}
	switch _, isNumbers := m.rules.Numbers(question.Corner(m.starts)); {
	case !isNumbers:
		return errors.New("a list of starts needs positions that are only numbers")
	case f.count && firstGiven(command, "sum", "plot") != "", f.sum != "" && f.plot != "":
		return errors.New("choose one of --count, --sum and --plot")
	case isValue && reduced != "" && (reduced != "--plot" || m.of == "winner"):
		return fmt.Errorf("%s goes with --of losing, winning or drawn", reduced)
	case m.of == "score" && !g.Scores:
		return errors.New("--of score: no move in the rules has a score")
	case m.of == "turns" && (g.Scores || g.Splits && !g.Partisan && !f.misere):
		return errors.New("--of turns: turns are not counted in a game with scores or splits")
	case f.hasCopies() && (g.Scores || g.Partisan || f.misere):
		return errors.New("--copies counts by Grundy values, and a game has none if it has scores, or is partisan or misère")
	}
	return cmp.Or(f.check(command, m.of), refuse(command, "needs one start, and not a list", "moves", "line", "review"))
}

func (a *app) tellStarts(command *cobra.Command, f *gameFlags, m *manyStarts) error {
	ctx := command.Context()
	if err := m.settleQuestion(command, f); err != nil {
		return err
	}
	tell, err := a.prepareList(command, f, m)
	if err != nil {
		return err
	}
	if command.Flags().Changed("where") {
		condition, err := m.rules.Condition(ctx, "--where", f.where)
		if err != nil {
			return err
		}
		m.starts.Where = condition.Holds
	}
	m.solution, err = retrograde.Solve(ctx, m.rules.Game(), m.starts, m.plan)
	if err != nil {
		return err
	}
	checks, err := checkSolution(ctx, m.solution, f.census, f.verify)
	if err != nil {
		return err
	}
	if m.of == "" {
		a.out.Add(checks...)
		return nil
	}
	listing := answer.Listing{Of: m.of}
	if m.plan.Bounded {
		listing.Unproved, err = m.solution.Count(ctx, retrograde.Unproved)
	}
	if err != nil {
		return err
	}
	a.out.Add(listing)
	if listing.Unproved > 0 && verdicts[m.of]&^retrograde.Unproved != 0 {
		a.remark(fmt.Sprintf("zermelo: the bound leaves %s unknown, and out of this answer; --of unknown lists them", answer.Count(listing.Unproved, "start")))
	}
	// The words of a list are data, and have nothing else among them.
	for _, check := range checks {
		if a.out.JSON {
			a.out.Add(check)
		} else {
			a.remark(strings.TrimSpace(string(check.AppendWords(nil))))
		}
	}
	return tell(ctx)
}

// prepareList returns what tells the answer, once the game is solved. It finds what faults it can before.
func (a *app) prepareList(command *cobra.Command, f *gameFlags, m *manyStarts) (func(context.Context) error, error) {
	switch {
	case f.hasCopies():
		return func(ctx context.Context) error { return a.tellCopies(ctx, m, &f.countFlags) }, nil
	case f.count:
		return func(ctx context.Context) error {
			n, err := m.solution.Count(ctx, verdicts[m.of])
			a.out.Add(f.total(big.NewInt(n)))
			return err
		}, nil
	case command.Flags().Changed("sum"):
		term, err := m.rules.Term(command.Context(), "--sum", f.sum)
		return func(ctx context.Context) error { return a.tellSum(ctx, m, term, f.question()) }, err
	case command.Flags().Changed("plot"):
		return a.preparePlot(m, f.plot)
	case verdicts[m.of] != 0:
		return func(ctx context.Context) error {
			return answer.ListAs(&a.out, "starts", m.lines(ctx, a.out.JSON), func(l answer.StartLine) []int64 { return l.Position })
		}, nil
	}
	return func(ctx context.Context) error { return answer.List(&a.out, "values", m.lines(ctx, a.out.JSON)) }, nil
}

func (a *app) tellCopies(ctx context.Context, m *manyStarts, f *countFlags) error {
	var tally copies.Tally
	for start, err := range m.solution.Each(ctx, retrograde.AnyVerdict) {
		if err := cmp.Or(err, tally.Err); err != nil {
			return err
		}
		tally.Add(start.Grundy, 1)
	}
	losing, all, err := f.question().Count(ctx, tally.Counts, false)
	return a.tellCount(f, m.of, losing, all, cmp.Or(tally.Err, err))
}

func (a *app) tellSum(ctx context.Context, m *manyStarts, term *script.Expression, c copies.Copies) error {
	var sum, value big.Int
	for start, err := range m.solution.Each(ctx, verdicts[m.of]) {
		if err == nil {
			err = term.Value(ctx, start.Position, &value)
		}
		if err != nil {
			return err
		}
		sum.Add(&sum, &value)
	}
	a.out.Add(answer.Sum{Sum: c.Reduce(&sum)})
	return nil
}

// lines yields the starts that are asked for. Unless they are kept, each lasts until the next.
func (m *manyStarts) lines(ctx context.Context, kept bool) iter.Seq2[answer.StartLine, error] {
	return answer.Map(m.solution.Each(ctx, cmp.Or(verdicts[m.of], retrograde.AnyVerdict)), func(s retrograde.Start) (line answer.StartLine) {
		line.Position, _ = m.rules.Numbers(s.Position)
		if kept {
			line.Position = append([]int64{}, line.Position...)
		}
		switch {
		case m.of == "grundy":
			line.Value = s.Grundy
		case m.of == "score":
			line.Value = s.Score
		case m.of == "winner":
			line.Value = answer.PilePlayers[s.Winner]
		case m.of != "turns":
		case s.Turns != game.Unknown:
			line.Value = s.Turns
		case s.Winner == game.Nobody:
			line.Word = "draw"
		default:
			line.Word = "unknown"
		}
		return line
	})
}

var valueNames = map[string]string{"grundy": "Grundy value", "turns": "turns", "score": "score"}

func (a *app) preparePlot(m *manyStarts, file string) (func(context.Context) error, error) {
	format, err := render.PlotFormat(file)
	if err != nil {
		return nil, fmt.Errorf("--plot: %w", err)
	}
	var drawing interface{ Write(io.Writer, string) error }
	out := output{"--plot", file, func(w io.Writer) error { return drawing.Write(w, format) }}
	ranges := m.ranges()
	if len(ranges) != 1 && len(ranges) != 2 {
		return nil, fmt.Errorf("--plot needs one or two of the numbers to be ranges, not %d", len(ranges))
	}
	return func(ctx context.Context) (err error) {
		drawn := answer.Plot{File: file}
		if len(ranges) == 1 {
			drawing, drawn.Points, err = m.chart(ctx, ranges[0])
		} else {
			drawing, drawn.Points, err = m.picture(ctx, ranges[0], ranges[1])
		}
		if err == nil && a.writeOutputs(ctx, out) {
			a.out.Add(drawn)
		}
		return err
	}, a.checkOutputs(out)
}

// A plotRange is a number of the starts that varies.
type plotRange struct {
	index    int
	name     string
	from, to int64
}

func (m *manyStarts) ranges() (ranges []plotRange) {
	numbers, _ := m.rules.Numbers(make([]int64, len(m.starts.Axes)))
	names := m.rules.Names()
	for i, axis := range m.starts.Axes[len(m.starts.Axes)-len(numbers):] {
		if len(axis) == 0 || axis[0].First == axis[len(axis)-1].Last {
			continue
		}
		name := fmt.Sprint("number ", i+1)
		if len(numbers) == len(names) && !slices.ContainsFunc(names, func(n string) bool { return n[0] == '*' }) {
			name = names[i]
		}
		ranges = append(ranges, plotRange{i, name, axis[0].First, axis[len(axis)-1].Last})
	}
	return ranges
}

// points calls add with each start that has a point. In a list of starts, its value counts them.
func (m *manyStarts) points(ctx context.Context, add func(position []int64, value int64)) (count int, err error) {
	for line, err := range m.lines(ctx, false) {
		if err != nil {
			return 0, err
		}
		value, ok := line.Value.(int64)
		if verdicts[m.of] != 0 {
			value, ok = int64(count+1), true
		}
		if ok {
			add(line.Position, value)
			count++
		}
	}
	return count, nil
}

func (m *manyStarts) chart(ctx context.Context, r plotRange) (*render.Sequence, int, error) {
	chart := render.NewSequence(m.title, r.name, cmp.Or(valueNames[m.of], m.of+" starts so far"), r.from, r.to)
	if m.of == "score" {
		if _, err := m.points(ctx, func(_ []int64, value int64) { chart.Floor = min(chart.Floor, value) }); err != nil {
			return nil, 0, err
		}
	}
	count, err := m.points(ctx, func(position []int64, value int64) { chart.Add(position[r.index], value) })
	return chart, count, err
}

func (m *manyStarts) picture(ctx context.Context, x, y plotRange) (*render.Picture, int, error) {
	title := m.title
	if verdicts[m.of] != 0 {
		title += ": " + m.of + " starts"
	}
	picture := render.NewPicture(title, valueNames[m.of], [2]string{x.name, y.name}, [2]int64{x.from, y.from}, [2]int64{x.to, y.to})
	count, err := m.points(ctx, func(position []int64, value int64) { picture.Add(position[x.index], position[y.index], value) })
	return picture, count, err
}
