package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/internal/memory"
)

func (a *app) solveSweep(ctx context.Context, f *boardFlags, description string, tally *sweep.Tally, tables []output) error {
	if err := a.checkOutputs(append(tables, output{flag: resultsFlag, path: f.results})...); err != nil {
		return err
	}
	seconds, err := a.runSweep(ctx, tally, f)
	if err != nil {
		return err
	}
	if f.prepare {
		a.out.Add(answer.Prepared{Boards: tally.Shard.Size(tally.Sweep), Done: tally.Boards})
		return nil
	}
	a.writeOutputs(ctx, tables...)
	if err := a.tellSweep(description, tally, f.each); err != nil {
		return err
	}
	a.tellChecks(f.pathFlags, regionsOf(tally), seconds)
	if f.showMap {
		return a.tellMaps(ctx, tally)
	}
	return nil
}

func (a *app) runSweep(ctx context.Context, tally *sweep.Tally, f *boardFlags) (seconds sweep.Seconds, err error) {
	options := sweep.Options{Jobs: a.workers(), Verify: f.verify}
	if f.results != "" {
		stored := tally
		// A proof must cover every board in the totals, so a stored result does not count.
		if f.verify && !f.prepare {
			stored, err = sweep.NewTally(tally.Sweep, tally.Shard, true)
			options.Stored = stored
		}
		if err == nil {
			options.Log, err = sweep.OpenLog(ctx, f.results, stored)
		}
		if err != nil {
			return seconds, fmt.Errorf("%s %w", resultsFlag, inFile(f.results, err))
		}
		defer func() { a.failedWrites = errors.Join(a.failedWrites, options.Log.Close()) }()
	}
	if f.prepare {
		return seconds, nil
	}
	return sweep.Run(ctx, tally, options)
}

// tellMaps solves each board of a sweep again, which is quicker than printing it.
func (a *app) tellMaps(ctx context.Context, t *sweep.Tally) error {
	return answer.List(&a.out, "maps", func(yield func(answer.MapRows, error) bool) {
		var workspace sweep.Workspace
		for i := t.Shard.Index; i < t.Sweep.Len(); i += t.Shard.Count {
			solution, err := workspace.Solve(ctx, t.Sweep, i, new(sweep.Seconds))
			group, _ := t.Sweep.Key(i)
			solved := render.Board{Solution: solution}
			solved.Rows, solved.Cols = t.Sweep.Size(group)
			var rows answer.MapRows
			if err == nil && a.out.JSON {
				rows, err = collectRows(solved)
			} else if err == nil {
				a.out.Say("\nThe map for %s:", t.Sweep.Name(i))
				err = a.printMap(solved)
			}
			if !yield(rows, err) {
				return
			}
			if solved.Order() > smallMap {
				_ = a.out.Flush() // the list keeps its error
			}
		}
	})
}

// Maps of more squares than this are written one by one, and not in batches.
const smallMap = 1 << 10

func collectRows(solved render.Board) (rows answer.MapRows, err error) {
	const copies, rowBytes = 6, 20 // as strings, and as JSON in buffers that double
	if err := memory.Reserve(copies * float64(solved.Order()+rowBytes*solved.Rows)); err != nil {
		return nil, memory.For(err, "the map")
	}
	for row, err := range mapRows(solved) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
