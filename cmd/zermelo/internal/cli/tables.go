package cli

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
)

// tableFlags say what to show of a sweep, for the board and merge commands.
type tableFlags struct {
	each      bool
	csv, plot string
}

func (f *tableFlags) add(command *cobra.Command) {
	command.Flags().BoolVar(&f.each, "each", false, "print a row for each board")
	command.Flags().StringVar(&f.csv, "csv", "", "write those rows to `FILE` as CSV")
	command.Flags().StringVar(&f.plot, "plot", "", "draw a plot in `FILE`, which ends in .png or .svg")
}

func (f *tableFlags) wantsTable(s *sweep.Sweep) bool {
	return f.each || f.csv != "" || f.plot != "" && len(s.Rates) == 0
}

// tableOutputs returns --csv and --plot, to be written once the tally is complete.
func (f *tableFlags) tableOutputs(t *sweep.Tally) ([]output, error) {
	format, err := render.PlotFormat(f.plot)
	if err != nil && f.plot != "" {
		return nil, fmt.Errorf("--plot: %w", err)
	}
	return []output{
		{"--csv", f.csv, func(w io.Writer) error {
			columns := boardColumns(t.Sweep)
			return render.CSV(w, strings.Join(columns, ","), t.Table(), func(out []byte, i int, c geography.Counts) []byte {
				return appendRow(out, csvRow, columns, boardCells(t.Sweep, i, c))
			})
		}},
		{"--plot", f.plot, func(w io.Writer) error { return render.Sweep(w, format, describeSweep(t.Sweep, ""), t) }},
	}, nil
}

func boardColumns(s *sweep.Sweep) []string {
	if len(s.Rates) > 0 {
		return []string{"even_rate", "odd_rate", "seed", "holes", "a", "b", "matching"}
	}
	return []string{"s", "holes", "a", "b", "matching"}
}

func boardCells(s *sweep.Sweep, i int, c geography.Counts) (cells []string) {
	group, value := s.Key(i)
	if len(s.Rates) > 0 {
		for _, rate := range s.Rates[group] {
			cells = append(cells, strconv.FormatFloat(rate, 'g', -1, 64))
		}
	}
	return appendNumbers(cells, value, c.Holes, c.A, c.B, c.Matching)
}

func appendNumbers(cells []string, numbers ...int64) []string {
	for _, n := range numbers {
		cells = append(cells, strconv.FormatInt(n, 10))
	}
	return cells
}

// The ways to write a row of numbers.
type rowStyle int

const (
	textRow rowStyle = iota
	jsonRow
	csvRow
)

func appendRow(out []byte, style rowStyle, columns, cells []string) []byte {
	const padding = "          "
	for i, cell := range cells {
		switch {
		case style == textRow:
			out = append(out, padding[:max(len(padding)-len(cell), 1)]...)
		case style == jsonRow:
			out = append(append(append(out, "{,"[min(i, 1)], '"'), columns[i]...), '"', ':')
		case i > 0:
			out = append(out, ',')
		}
		out = append(out, cell...)
	}
	if style == jsonRow {
		out = append(out, '}')
	}
	return out
}

// tellEach reports --each. fill passes the cells of each row to put.
func (a *app) tellEach(columns []string, fill func(put func(cells []string) bool) error) error {
	a.say("%s", appendRow(nil, textRow, columns, columns))
	style := textRow
	if a.json {
		style = jsonRow
	}
	return a.list("each", func() error {
		return fill(func(cells []string) bool { return a.put(appendRow(a.item(), style, columns, cells)) })
	})
}

// tellSweep reports a complete tally.
func (a *app) tellSweep(description string, t *sweep.Tally, each bool) error {
	a.say("Board: %s", description)
	if each {
		err := a.tellEach(boardColumns(t.Sweep), func(put func([]string) bool) error {
			for i, counts := range t.Table() {
				if !put(boardCells(t.Sweep, i, counts)) {
					break
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if t.Shard != sweep.Whole {
		a.say("Boards: %d, which are shard %d/%d of %d", t.Boards, t.Shard.Index, t.Shard.Count, t.Sweep.Len())
	} else if t.Boards > 1 {
		a.say("Boards: %d", t.Boards)
	}
	a.say("Holes: %d", t.Total.Holes)
	a.tellCounts(t.Total, "squares")
	a.set("holes", t.Total.Holes)
	a.set("boards", t.Boards)
	if len(t.Sweep.Rates) == 0 {
		return nil
	}
	return a.list("rates", func() error {
		for i, g := range t.Groups {
			if aShare, uncovered := estimateOf(g.AShare), estimateOf(g.UncoveredShare); g.Boards > 0 {
				a.add(map[string]any{"dilute": t.Sweep.Rates[i], "boards": g.Boards, "a_share": aShare, "uncovered_share": uncovered},
					"At rate %v, over %s: A share %v, uncovered share %v", t.Sweep.Rates[i], count(g.Boards, "board"), aShare, uncovered)
			}
		}
		return nil
	})
}

// An estimate is a mean, and its standard error if there were two boards or more.
type estimate struct {
	Mean  float64  `json:"mean"`
	Error *float64 `json:"standard_error"`
}

func estimateOf(m sweep.Moments) estimate {
	mean, spread := m.Estimate()
	if math.IsNaN(spread) {
		return estimate{Mean: mean}
	}
	return estimate{mean, &spread}
}

func (e estimate) String() string {
	if e.Error == nil {
		return fmt.Sprintf("%.6g", e.Mean)
	}
	return fmt.Sprintf("%.6g ± %.2g", e.Mean, *e.Error)
}
