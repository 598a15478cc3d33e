package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
)

type boardFlags struct {
	sourceFlags
	pathFlags
	tableFlags
	results, shard, png, svg string
	regionTable, colour      string
	showMap, prepare         bool
}

func (a *app) boardCommand() *cobra.Command {
	var f boardFlags
	command := &cobra.Command{
		Use:   "board [FILE]",
		Short: "Solve the path game on boards with holes",
		Long: pathHelp + `

The board is a file, with . for a square and # for a hole, or a PNG picture whose
dark pixels are holes. Or --size makes it: full, by the power rule, or at random.
A set for -s or --seed gives a board for each member, and the totals of them all.
Run 'zermelo help sets' for how to write one.`,
		Example: `  zermelo board --size 1557 -p 419 -q 211 -s 'prime and ..499'
  zermelo board maze.txt --start 2,3 --map --png maze.png --verify
  zermelo board --size 2000 --dilute 0.1 --dilute 0.2 --seed 1..100 --plot study.svg
  zermelo board --size 50,100,200 --wrap --balanced --dilute 0.05..0.35/0.05 --seed 1..99 --regions
  zermelo board --size 2000 --dilute 0.1 --seed 1..800 --results part0.jsonl --shard 0/8
  zermelo board --size 8 --lattice knight --start 1,1 --line`,
		Args: arguments(0, 1, "one file, or --size"),
		RunE: func(command *cobra.Command, args []string) error { return a.board(command, args, &f) },
	}
	flags := command.Flags()
	f.sourceFlags.add(command)
	f.pathFlags.add(command, "ROW,COL", "'2,3 2,4 3,4'")
	flags.BoolVar(&f.showMap, "map", false, "print the board in A, B and #")
	flags.StringVar(&f.png, "png", "", "draw the labels, and a small board's matching, in `FILE`")
	flags.StringVar(&f.svg, "svg", "", "draw the same in `FILE` as SVG")
	addChoice(command, &f.colour, "colour", "`WHAT` a picture's colours stand for", "labels", "regions")
	flags.StringVar(&f.regionTable, "region-table", "", "write each region's size, colour, radius and wrapping to `FILE` as CSV")
	f.tableFlags.add(command)
	flags.StringVar(&f.results, "results", "", "append each board's result to `FILE`, and skip those that it has")
	flags.StringVar(&f.shard, "shard", "0/1", "solve only share `I/N` of the boards, with I from 0")
	flags.BoolVar(&f.prepare, "prepare", false, "check the flags and start the results file, but solve nothing")
	a.addColumnsFlag(command)
	return command
}

func (a *app) board(command *cobra.Command, args []string, f *boardFlags) error {
	start := time.Now()
	shard, err := sweep.ParseShard(f.shard)
	if err != nil {
		return fmt.Errorf("--shard: %w", err)
	}
	if f.colour != "" && f.png == "" && f.svg == "" {
		return errors.New("--colour goes with --png or --svg")
	}
	source, err := a.parseSource(command, args, f)
	if err != nil {
		return err
	}
	one := &oneBoard{source: source, boardFlags: f, start: start}
	if source.sweep == nil {
		return a.solveOne(command, one)
	}
	tally, err := sweep.NewTally(source.sweep, shard, f.wantsTable(source.sweep))
	if err != nil {
		return err
	}
	tables, err := f.tableOutputs(tally)
	if err != nil {
		return err
	}
	flag := firstGiven(command, oneGameFlags...)
	switch isShared := firstGiven(command, "results", "shard", "prepare") != ""; {
	case flag != "" && source.sweep.Len() > 1:
		return fmt.Errorf("%s needs one board, and these are %d", flag, source.sweep.Len())
	case flag != "" && isShared:
		return refuse(command, "cannot go with "+flag, "results", "shard", "prepare")
	case flag == "" && (!f.showMap || source.sweep.Len() > 1 || isShared):
		return a.solveSweep(command.Context(), f, source.description, tally, tables)
	}
	one.tally, one.tables = tally, tables
	one.board, err = source.sweep.Board(0, nil)
	if err != nil {
		return err
	}
	return a.solveOne(command, one)
}

// oneBoard is a single board. If a sweep made it, it has that one's tally and tables too.
type oneBoard struct {
	source
	*boardFlags
	start  time.Time
	tally  *sweep.Tally
	tables []output
}

// solveOne answers everything that can be asked of a single board.
func (a *app) solveOne(command *cobra.Command, b *oneBoard) error {
	ctx := command.Context()
	seconds := sweep.Seconds{Read: time.Since(b.start).Seconds()}
	solved, names := render.Board{Rows: b.board.Rows(), Cols: b.board.Cols(), Lattice: b.geometry().Lattice}, squareNames{b.board}
	outputs := append(b.tables,
		output{"--matching", b.matching, func(w io.Writer) error { return writeMatching(w, solved.Solution, names) }},
		output{"--region-table", b.regionTable, func(w io.Writer) error { return solved.RegionsCSV(ctx, w) }},
		output{"--png", b.png, func(w io.Writer) error { return solved.PNG(w) }},
		output{"--svg", b.svg, func(w io.Writer) error { return solved.SVG(w) }})
	play, err := a.parsePlay(command, b.pathFlags, names)
	if err := cmp.Or(err, a.checkOutputs(outputs...)); err != nil {
		return err
	}

	start := time.Now()
	solved.Solution, err = geography.SolveBoard(ctx, b.board, b.geometry())
	if err != nil {
		return err
	}
	result := sweep.Result{Counts: solved.Counts()}
	seconds.Solve = time.Since(start).Seconds()
	verdict, err := judgePlay(ctx, solved.Solution, play, names)
	if err == nil {
		result.Regions, err = sweep.Examine(ctx, solved.Solution, b.verify, b.regions)
	}
	if err == nil && b.colour == "regions" {
		solved, err = solved.ByRegion(ctx)
	}
	if err == nil && b.tally != nil {
		err = b.tally.Add(result)
	}
	if err != nil {
		return err
	}
	a.writeOutputs(ctx, outputs...)

	if err := cmp.Or(a.tellOne(b, result, seconds), a.tellVerdict(ctx, verdict, b.line)); err != nil || !b.showMap {
		return err
	}
	if a.out.JSON {
		return answer.List(&a.out, "map", mapRows(solved))
	}
	return a.printMap(solved)
}

func (a *app) tellOne(b *oneBoard, result sweep.Result, seconds sweep.Seconds) (err error) {
	regions := answer.AllRegions{Regions: answer.NewRegions(result.Regions)}
	if b.tally != nil {
		regions = regionsOf(b.tally)
		err = a.tellSweep(b.description, b.tally, b.each)
	} else {
		a.out.Say("Board: %s", b.description)
		a.tellNotes()
		a.tellOddTorus(b.geometry(), [2]int{b.board.Rows(), b.board.Cols()})
		a.out.Add(answer.NewBoards(result.Counts, 1))
	}
	a.tellChecks(b.pathFlags, regions, seconds)
	return err
}

func (a *app) printMap(solved render.Board) error {
	a.out.Say("")
	return solved.Map(&a.out, isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "")
}

func mapRows(solved render.Board) iter.Seq2[answer.MapRow, error] {
	return func(yield func(answer.MapRow, error) bool) {
		for row := range solved.Rows {
			letters, err := solved.Row(row)
			if !yield(answer.MapRow(letters), err) {
				return
			}
		}
	}
}
