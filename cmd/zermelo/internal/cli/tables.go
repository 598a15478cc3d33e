package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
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
			return render.CSV(w, strings.Join(answer.BoardColumns(t.Sweep), ","), t.Table(), func(out []byte, i int, c geography.Counts) []byte {
				return append(out, strings.Join(answer.NewBoardRow(t.Sweep, i, c).Cells(), ",")...)
			})
		}},
		{"--plot", f.plot, func(w io.Writer) error { return render.Sweep(w, format, describeSweep(t.Sweep, ""), t) }},
	}, nil
}

// tellSweep reports a complete tally.
func (a *app) tellSweep(description string, t *sweep.Tally, each bool) error {
	a.out.Say("Board: %s", description)
	a.tellNotes()
	a.tellOddTorus(t.Sweep.Geometry, t.Sweep.Shapes()...)
	if each {
		err := answer.Each(&a.out, answer.BoardColumns(t.Sweep), func(yield func(answer.BoardRow, error) bool) {
			for i, counts := range t.Table() {
				if !yield(answer.NewBoardRow(t.Sweep, i, counts), nil) {
					return
				}
			}
		})
		if err != nil {
			return err
		}
	}
	if t.Shard != sweep.Whole {
		a.out.Say("Boards: %d, which are shard %d/%d of %d", t.Boards, t.Shard.Index, t.Shard.Count, t.Sweep.Len())
	} else if t.Boards > 1 {
		a.out.Say("Boards: %d", t.Boards)
	}
	a.out.Add(answer.NewBoards(t.Total, t.Boards))
	if len(t.Sweep.Rates) > 0 {
		a.out.Add(answer.NewRates(t))
	}
	if t.LacksWrapping() {
		a.remark("zermelo: these files are from before the wrapping share was kept; running their sweep's command again adds it")
	}
	return nil
}

func (a *app) tellOddTorus(g board.Geometry, sizes ...[2]int) {
	if slices.ContainsFunc(sizes, func(size [2]int) bool { return g.IsOddTorus(size[0], size[1]) }) {
		a.out.Add(answer.OddTorus{OddTorus: true})
	}
}

func regionsOf(t *sweep.Tally) answer.AllRegions {
	return answer.AllRegions{Regions: answer.NewRegions(t.Regions()), ByRate: len(t.Sweep.Rates) > 0}
}
