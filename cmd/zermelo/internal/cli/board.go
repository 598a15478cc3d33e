package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
)

type boardFlags struct {
	sourceFlags
	pathFlags
	tableFlags
	results, shard, png, svg string
	showMap                  bool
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
	f.tableFlags.add(command)
	flags.StringVar(&f.results, "results", "", "append each board's result to `FILE`, and skip those that it has")
	flags.StringVar(&f.shard, "shard", "0/1", "solve only share `I/N` of the boards, with I from 0")
	return command
}

func (a *app) board(command *cobra.Command, args []string, f *boardFlags) error {
	ctx, start := command.Context(), time.Now()
	shard, err := sweep.ParseShard(f.shard)
	if err != nil {
		return fmt.Errorf("--shard: %w", err)
	}
	source, err := a.parseSource(command, args, f)
	if err != nil {
		return err
	}
	tally, err := sweep.NewTally(source.Sweep, shard, f.wantsTable(source.Sweep))
	if err != nil {
		return err
	}
	tables, err := f.tableOutputs(tally)
	if err != nil {
		return err
	}
	if flag := firstGiven(command, oneGameFlags...); flag != "" || source.board != nil || f.showMap && source.Len() == 1 && f.results == "" && shard == sweep.Whole {
		if source.Len() > 1 {
			return fmt.Errorf("%s needs one board, and these are %d", flag, source.Len())
		}
		if err := refuse(command, "cannot go with "+flag, "results", "shard"); err != nil {
			return err
		}
		return a.oneBoard(command, f, source, tally, tables, start)
	}

	if err := a.checkOutputs(append(tables, output{flag: "--results", path: f.results})...); err != nil {
		return err
	}
	seconds, err := a.runSweep(ctx, tally, f)
	if err != nil {
		return err
	}
	if err := a.writeOutputs(ctx, tables...); err != nil {
		return err
	}
	if err := a.tellSweep(source.description, tally, f.each); err != nil {
		return err
	}
	if a.tellChecks(f.pathFlags, tally.Regions, seconds); !f.showMap {
		return nil
	}
	return a.list("maps", func() error { return a.tellMaps(ctx, tally) })
}

func (a *app) runSweep(ctx context.Context, tally *sweep.Tally, f *boardFlags) (seconds sweep.Seconds, err error) {
	options := sweep.Options{Jobs: a.workers(), Verify: f.verify}
	if f.results != "" {
		if options.Log, err = sweep.OpenLog(ctx, f.results, tally); err != nil {
			return seconds, fmt.Errorf("--results %w", inFile(f.results, err))
		}
		defer func() { err = cmp.Or(err, options.Log.Close()) }()
	}
	return sweep.Run(ctx, tally, options)
}

// oneBoard answers everything that can be asked of a single board.
func (a *app) oneBoard(command *cobra.Command, f *boardFlags, source *source, tally *sweep.Tally, tables []output, start time.Time) (err error) {
	ctx, b := command.Context(), source.board
	if b == nil {
		if b, err = source.Board(0, nil); err != nil {
			return err
		}
	}
	seconds := sweep.Seconds{Read: time.Since(start).Seconds()}
	solved, names := render.Board{Rows: b.Rows(), Cols: b.Cols()}, squareNames{b}
	outputs := append(tables,
		output{"--matching", f.matching, func(w io.Writer) error { return writeMatching(w, solved.Solution, names) }},
		output{"--png", f.png, func(w io.Writer) error { return solved.PNG(w) }},
		output{"--svg", f.svg, func(w io.Writer) error { return solved.SVG(w) }})
	play, err := a.parsePlay(command, f.pathFlags, names)
	if err := cmp.Or(err, a.checkOutputs(outputs...)); err != nil {
		return err
	}

	start = time.Now()
	if solved.Solution, err = geography.SolveBoard(ctx, b, source.Geometry); err != nil {
		return err
	}
	result := sweep.Result{Counts: solved.Counts()}
	seconds.Solve = time.Since(start).Seconds()
	verdict, err := judgePlay(ctx, solved.Solution, play, names)
	if err == nil {
		result.Regions, err = sweep.Examine(ctx, solved.Solution, f.verify, f.regions)
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(tally.Add(result), a.writeOutputs(ctx, outputs...)); err != nil {
		return err
	}

	if err := a.tellSweep(source.description, tally, f.each); err != nil {
		return err
	}
	a.tellChecks(f.pathFlags, tally.Regions, seconds)
	if err := a.tellVerdict(ctx, verdict, names, f.line); err != nil || !f.showMap {
		return err
	}
	rows, err := a.tellMap(solved)
	a.set("map", rows)
	return err
}

// tellMap prints a map or, for JSON, returns its rows.
func (a *app) tellMap(solved render.Board) ([]string, error) {
	if !a.json {
		a.say("")
		return nil, solved.Map(&a.report, isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "")
	}
	var text bytes.Buffer
	err := solved.Map(&text, false)
	return strings.Fields(text.String()), err
}

// tellMaps solves each board of a sweep again, which is quicker than printing it.
func (a *app) tellMaps(ctx context.Context, t *sweep.Tally) error {
	var workspace geography.Workspace
	for i := t.Shard.Index; i < t.Sweep.Len(); i += t.Shard.Count {
		b, err := t.Sweep.Board(i, nil)
		if err != nil {
			return err
		}
		solution, err := workspace.SolveBoard(ctx, b, t.Sweep.Geometry)
		if err != nil {
			return err
		}
		a.say("\nThe map for %s:", t.Sweep.Name(i))
		if rows, err := a.tellMap(render.Board{Rows: b.Rows(), Cols: b.Cols(), Solution: solution}); err != nil {
			return err
		} else if a.json {
			a.add(rows, "")
		}
	}
	return nil
}
