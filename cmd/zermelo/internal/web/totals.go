package web

import (
	"context"
	"fmt"
	"net/http"
	"runtime"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/intset"
)

// Questions about a set of s.

const (
	maxTotalled = 5000 // boards
	maxSteps    = 1000 // through the set, in one request
)

// A totalsAnswer is for the power boards of each s, without any painting.
type totalsAnswer struct {
	answer.Boards
	Each    []answer.BoardRow `json:"each"`
	Command string            `json:"command"`
}

func answerTotals(ctx context.Context, w http.ResponseWriter, r *request) error {
	geometry, rows, cols := r.shape()
	spec := sweep.Spec{Rows: rows, Cols: cols, Lattice: geometry.Lattice.String(), Wrap: geometry.Wrap, P: r.number("p", 1), Q: r.number("q", 1)}
	steps := r.set("steps")
	if r.err != nil {
		return r.err
	}
	r.command = boardCommand(geometry, append(powerFlags(rows, cols, spec.P, spec.Q, steps.String()), "--each"))
	tally, err := newTally(ctx, spec, steps)
	if err == nil {
		_, err = sweep.Run(ctx, tally, sweep.Options{Jobs: runtime.GOMAXPROCS(0)})
	}
	if err != nil {
		return &fieldError{Field: "steps", Message: err.Error()}
	}
	a := totalsAnswer{Boards: answer.NewBoards(tally.Total, tally.Boards), Command: r.command}
	for i, counts := range tally.Table() {
		a.Each = append(a.Each, answer.NewBoardRow(tally.Sweep, i, counts))
	}
	return writeJSON(w, a)
}

func newTally(ctx context.Context, spec sweep.Spec, steps intset.Set) (_ *sweep.Tally, err error) {
	spec.Values, err = sweep.Runs(ctx, steps)
	if err != nil {
		return nil, err
	}
	s, err := sweep.New(spec)
	if err != nil {
		return nil, err
	}
	if s.Len() > maxTotalled {
		return nil, fmt.Errorf("the page totals at most %d boards; the command takes more", maxTotalled)
	}
	return sweep.NewTally(s, sweep.Whole, true)
}

// stepThrough returns the value that lies count places after s, or before it, or else the last on the way.
func stepThrough(values intset.Cursor, s, count int64) int64 {
	for ; count > 0 && s < intset.Max; count-- {
		next := values.First(s+1, intset.Max)
		if next < 0 {
			return s
		}
		s = next
	}
	for ; count < 0; count++ {
		previous := values.Last(1, s-1)
		if previous < 0 {
			return s
		}
		s = previous
	}
	return s
}

// answerStep needs no board, so the arrows beside s work while one is being solved.
func answerStep(ctx context.Context, w http.ResponseWriter, r *request) error {
	s, values := r.number("s", 1), intset.Cursors(ctx, r.set("steps"))[0]
	count := min(r.number("on", 0), maxSteps) - min(r.number("back", 0), maxSteps)
	if r.err != nil {
		return r.err
	}
	s = stepThrough(values, s, count)
	if err := ctx.Err(); err != nil {
		return err
	}
	return writeJSON(w, fmt.Sprint(s))
}
