package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
)

func (a *app) mergeCommand() *cobra.Command {
	var f tableFlags
	command := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up the results files of a sweep",
		Long: `Adds up files that 'zermelo board --results' wrote. A board that is in several
counts once. It refuses files of different sweeps, and fails with a list of what
is missing if the sweep is not complete.`,
		Example: `  zermelo merge part*.jsonl
  zermelo merge part*.jsonl --csv boards.csv --plot study.svg`,
		Args: arguments(1, math.MaxInt, "one results file or more"),
		RunE: func(command *cobra.Command, args []string) error { return a.merge(command.Context(), args, f) },
	}
	f.add(command)
	return command
}

func (a *app) merge(ctx context.Context, names []string, f tableFlags) error {
	var tally *sweep.Tally
	for _, name := range names {
		file, err := a.open(ctx, name)
		if err != nil {
			return err
		}
		if d := (destination{info: file.info}); d.isRegular() && d.isFileOf(os.Stdout) {
			return inFile(name, errAlsoStdout)
		}
		tally, err = sweep.Merge(ctx, tally, file)
		file.Close()
		if err != nil {
			return inFile(name, err)
		}
	}
	if tally == nil {
		return failure{errors.New("the sweep is incomplete: the files hold no results")}
	}
	tables, err := f.tableOutputs(tally)
	if err != nil {
		return err
	}
	if err := a.checkOutputs(tables...); err != nil {
		return err
	}
	if lacking := tally.Sweep.Len() - tally.Boards; lacking > 0 {
		return failure{fmt.Errorf("the sweep is incomplete: it lacks %d of its %s: %s", lacking, answer.Count(tally.Sweep.Len(), "board"), describeMissing(tally))}
	}
	a.writeOutputs(ctx, tables...)
	if err := a.tellSweep(describeSweep(tally.Sweep, ""), tally, f.each); err != nil {
		return err
	}
	a.tellChecks(pathFlags{regions: tally.Sweep.Regions}, regionsOf(tally), sweep.Seconds{})
	return nil
}

// describeMissing lists the first boards that a tally lacks.
func describeMissing(t *sweep.Tally) string {
	const shown = 50
	var names []string
	for i := range t.Missing() {
		if len(names) == shown {
			names = append(names, "and more")
			break
		}
		names = append(names, t.Sweep.Name(i))
	}
	return strings.Join(names, ", ")
}
