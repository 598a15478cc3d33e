package sweep

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// Options say how to run a sweep.
type Options struct {
	Jobs   int  // at most this many boards at once, and fewer if memory is short
	Verify bool // prove each result
	Log    *Log // if not nil, where each result goes before it is counted
	// Stored, if not nil, is what the log holds already, with its table. Those boards
	// are solved again like any other, and the results must be the same.
	Stored *Tally
}

// A MismatchError is a stored result that solving the board again does not give.
type MismatchError struct{ Board string }

func (e MismatchError) Error() string {
	return fmt.Sprintf("the results file is wrong for %s; delete that line, and run the same command again", e.Board)
}

// Seconds is the time spent making boards and solving them, over all workers.
type Seconds struct {
	Read  float64 `json:"read"`
	Solve float64 `json:"solve"`
}

// Workers take boards in batches of about this many squares, counting
// batchOverhead for each board. That is under a millisecond's work, so little is
// lost in a crash, and tiny boards do not cost a lock and a write each.
const (
	batchSquares  = 1 << 15
	batchOverhead = 256
)

// A run is the state that the workers share.
type run struct {
	Options
	sync.Mutex
	tally   *Tally
	next    int // the first slot of the shard that no worker has taken
	seconds Seconds
}

// A Workspace keeps its memory from one board of a sweep to the next. The zero
// value is ready for use.
type Workspace struct {
	solver geography.Workspace
	board  *board.Board
}

// Solve makes board i and solves it, and adds the time of each to spent. The
// solution is valid until the next call.
func (w *Workspace) Solve(ctx context.Context, s *Sweep, i int, spent *Seconds) (_ *geography.Solution, err error) {
	start := time.Now()
	w.board, err = s.Board(i, w.board)
	if err != nil {
		return nil, err
	}
	made := time.Since(start)
	solution, err := w.solver.SolveBoard(ctx, w.board, s.Geometry)
	spent.Read += made.Seconds()
	spent.Solve += (time.Since(start) - made).Seconds()
	return solution, err
}

// Run solves the boards that the tally lacks.
func Run(ctx context.Context, t *Tally, options Options) (Seconds, error) {
	r := &run{Options: options, tally: t}
	// How much a board needs shows only on the way. If the workers do not fit side
	// by side, half as many go on with the boards that are left.
	left := t.Shard.Size(t.Sweep) - t.Boards
	if t.LacksWrapping() {
		left += t.Boards - t.wrapCount
	}
	for count := min(r.Jobs, left); ; count /= 2 {
		r.next = 0
		workers, ctx := errgroup.WithContext(ctx)
		for range max(count, 1) {
			workers.Go(func() error { return r.work(ctx, r.Jobs/max(count, 1)) })
		}
		if err := workers.Wait(); !memory.IsRefusal(err) || count <= 1 {
			return r.seconds, err
		}
	}
}

// work solves boards, each on that many cores. The progress is that of the sweep, and not of one board.
func (r *run) work(ctx context.Context, cores int) error {
	solving := crew.With(progress.With(ctx, nil), cores)
	var workspace Workspace
	var batch []Result
	var lines []byte
	var spent Seconds
	for {
		var err error
		batch, err = r.exchange(ctx, batch, lines, spent)
		if err != nil || len(batch) == 0 {
			return err
		}
		lines, spent = lines[:0], Seconds{}
		for i := range batch {
			result := &batch[i]
			if err := r.solve(solving, &workspace, result, &spent); err != nil {
				return fmt.Errorf("%s: %w", r.tally.Sweep.Name(result.Index), err)
			}
			stored := r.Stored.has(result.Index)
			if stored && !r.Stored.agrees(*result) {
				return MismatchError{r.tally.Sweep.Name(result.Index)}
			}
			if r.Log != nil && !r.Stored.isWhole(result.Index) {
				lines = r.tally.Sweep.appendLine(lines, *result)
			}
		}
	}
}

// exchange records a finished batch, and returns the next in its memory.
func (r *run) exchange(ctx context.Context, batch []Result, lines []byte, spent Seconds) ([]Result, error) {
	r.Lock()
	defer r.Unlock()
	t := r.tally
	if len(lines) > 0 {
		if err := r.Log.append(lines); err != nil {
			return nil, err
		}
	}
	for _, result := range batch {
		if err := t.Add(result); err != nil {
			return nil, err
		}
	}
	r.seconds = Seconds{r.seconds.Read + spent.Read, r.seconds.Solve + spent.Solve}
	size := t.Shard.Size(t.Sweep)
	batch = batch[:0]
	for squares := 0; squares < batchSquares && r.next < size; r.next++ {
		if index := r.next*t.Shard.Count + t.Shard.Index; !t.isWhole(index) {
			batch = append(batch, Result{Index: index})
			squares += t.Sweep.squares(index) + batchOverhead
		}
	}
	return batch, progress.Report(ctx, t.Sweep.workBefore(min(r.next*t.Shard.Count, t.Sweep.Len())), t.Sweep.workBefore(t.Sweep.Len()))
}

// workBefore weighs the boards below one by their size.
func (s *Sweep) workBefore(index int) (work int64) {
	perSize := s.perSize() * s.perGroup()
	for i, size := range s.shapes {
		work += int64(min(max(index-i*perSize, 0), perSize)) * int64(size[0]*size[1]+batchOverhead)
	}
	return work
}

func (r *run) solve(ctx context.Context, w *Workspace, result *Result, spent *Seconds) error {
	s := r.tally.Sweep
	solution, err := w.Solve(ctx, s, result.Index, spent)
	if err != nil {
		return err
	}
	result.Counts = solution.Counts()
	result.Regions, err = Examine(ctx, solution, r.Verify, s.Regions)
	return err
}

// Examine proves a solution and finds its regions, each if asked to.
func Examine(ctx context.Context, s *geography.Solution, verify, regions bool) (found geography.Regions, err error) {
	if verify {
		if err := s.Verify(ctx); err != nil {
			return found, fmt.Errorf("the proof failed: %w", err)
		}
	}
	if regions {
		return s.Regions(ctx)
	}
	return found, nil
}
