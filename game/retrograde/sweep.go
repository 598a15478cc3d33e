package retrograde

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/progress"
)

// A sweep solves every position of a box in the order of their keys, without asking
// whether play reaches it. One that it cannot solve is void: its rules fail, or a move
// leaves the box, or leads to a higher key or a void position. If no start is void, the
// voids did not matter. If one is, the reason is found and added to the survey.
//
// The moves do not depend on the values, so goroutines list them for stretches of the box
// side by side, and take turns only to work the values out.

const (
	// A stretch has about this many words of moves, which the second-level cache can hold.
	stretchWords = 1 << 15
	// More goroutines than this would wait for their turns.
	maxSweepers = 4
	// If this many positions at the start of a box are all void, it lacks a margin below 0.
	cornerKeys = 64
)

var (
	errVoidCorner = errors.New("the box starts with void positions")
	errNoKernel   = errors.New("the rules have no kernel")
)

// A filler works out the values of a batch, which starts at a key.
type filler interface {
	fill(first uint64, b expand.Batch) error
	voids() bool
}

func (s *solver) sweep(ctx context.Context, starts Starts) error {
	box := s.sweepBox()
	s.engine = searching // unless it is solved, or only needs another try
	if _, high := starts.corners(); box == nil || s.survey.isBeyond(high) {
		s.sweeps = maxSweeps
		return errReplan
	}
	if s.grundyMayGo(box) && rayCost*float64(box.Size) > s.grundyMoves {
		s.dropGrundy()
	}
	s.space, s.store, s.scale = &space{layout: box, tight: true, swept: true}, nil, s.scale.fitting(s.width, 8)
	s.solved.Store(0)
	s.ran("sweep")
	cells, voids, err := s.fillBox(ctx)
	switch {
	case errors.Is(err, errVoidCorner), errors.Is(err, errUnfoldable):
		s.engine, s.unfoldable = sweeping, s.unfoldable || errors.Is(err, errUnfoldable)
		return errReplan
	case errors.Is(err, errCostly):
		s.dropGrundy()
		s.engine = sweeping
		return errReplan
	case errors.Is(err, errNarrowRank), errors.Is(err, errNarrowGrundy):
		s.engine = sweeping
		return err
	case errors.Is(err, errTired), errors.Is(err, errNoKernel):
		s.sweeps = maxSweeps
		return errReplan
	case err != nil:
		return err
	}
	s.store = cells
	if voids {
		return s.checkStarts(ctx, starts)
	}
	s.engine = sweeping
	return nil
}

func (s *solver) dropGrundy() {
	s.ran("no Grundy values")
	s.scale.grundy = false
}

// fillBox returns the cells, and reports whether any is void.
func (s *solver) fillBox(ctx context.Context) (*array, bool, error) {
	folding, err := s.newFolding(ctx)
	if err != nil {
		return nil, false, err
	}
	if folding != nil {
		err = folding.run(ctx)
		return folding.cells, folding.Voids(), err
	}
	kernels, err := s.sweepKernels(ctx, s.space)
	if kernels == nil {
		return nil, false, cmp.Or(err, errNoKernel)
	}
	cells, err := newArray(s.space.layout.Size, s.scale.bits)
	if err != nil {
		return nil, false, err
	}
	f := s.newFiller(ctx, cells)
	err = s.sweepTogether(ctx, kernels, f, cells)
	return cells, f.voids(), err
}

// sweepKernels returns a kernel for each goroutine, or nil if the rules have none for a space.
func (s *solver) sweepKernels(ctx context.Context, sp *space) (kernels []expand.Kernel, err error) {
	workers := min(s.plan.Workers, maxSweepers)
	if float64(sp.layout.Size) < s.shareFrom/8 || s.splitsOnePile(sp.layout) {
		workers = 1
	}
	for worker := range workers {
		kernel, err := s.sweepKernel(ctx, sp, worker)
		if kernel == nil {
			return nil, err
		}
		kernels = append(kernels, kernel)
	}
	return kernels, nil
}

func (s *solver) sweepKernel(ctx context.Context, sp *space, worker int) (expand.Kernel, error) {
	if s.game.Compiled != nil {
		return sp.newKernel(ctx, s.game.Compiled)
	}
	e := s.newExpander(worker)
	e.space, e.asked, e.speculating = sp, true, true
	return &listKernel{ctx: ctx, expander: e}, nil
}

// A listKernel is a kernel for rules in Go.
type listKernel struct {
	ctx context.Context
	*expander
	keys []uint64
}

func (k *listKernel) Range(first uint64, count int) (expand.Batch, error) {
	k.keys = k.keys[:0]
	for i := range min(count, k.listSize) {
		k.keys = append(k.keys, first+uint64(i))
	}
	return k.Keys(k.keys)
}

func (k *listKernel) Keys(keys []uint64) (expand.Batch, error) {
	batch, err := k.list(k.ctx, keys)
	if err == nil {
		return batch, nil
	}
	k.listSize = 1
	if len(keys) > 1 {
		return k.Keys(keys[:1])
	}
	return expand.Batch{Heads: []expand.Head{expand.NewHead(0, 0, expand.Unsure)}}, nil
}

// sweepTogether fills the array. Each goroutine claims a stretch, lists its moves, and waits
// until all the keys below are done.
func (s *solver) sweepTogether(ctx context.Context, kernels []expand.Kernel, f filler, cells *array) error {
	var claimed, done atomic.Uint64
	group, ctx := errgroup.WithContext(ctx)
	for _, kernel := range kernels {
		group.Go(func() error {
			count := uint64(cornerKeys)
			for {
				end := claimed.Add(count)
				first := end - count
				end = min(end, cells.size)
				if first >= end {
					return nil
				}
				words := 0
				for at := first; at < end; {
					batch, err := kernel.Range(at, int(end-at))
					for err == nil && done.Load() != first {
						runtime.Gosched()
						err = ctx.Err()
					}
					if err == nil {
						err = f.fill(at, batch)
					}
					if err != nil {
						return err
					}
					last := batch.Heads[len(batch.Heads)-1]
					words += last.Keys() + last.Families() + len(batch.Heads)
					at += uint64(len(batch.Heads))
				}
				if first == 0 && s.padCorner(cells, end) {
					return errVoidCorner
				}
				done.Store(end)
				count = max(1, min(2*count, stretchWords*(end-first)/uint64(words)))
				if err := progress.Report(ctx, int64(end), int64(cells.size)); err != nil {
					return err
				}
			}
		})
	}
	return group.Wait()
}
