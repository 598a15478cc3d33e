package retrograde

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/progress"
)

// Where a box has no long lines, compiled rules work its values out themselves.
//
// The box is cut into slabs by its highest digit, and the goroutines take them in turn. Each
// keeps a little behind the one on the slab before, whose cells its moves mostly lead to. If it
// meets one that is not there yet, it waits for that slab to end.

var errUnfoldable = errors.New("the rules cannot work out the values themselves")

const (
	// A slab is done in about this many pieces, each with at most pieceMoves.
	slabPieces, pieceMoves = 8, 1 << 20
	// A smaller slab takes less time than passing it to another core.
	leastSlabMoves = 1 << 13
)

func (s *scale) fold() expand.Fold {
	fold := expand.Fold{CellBytes: int(s.bits / 8), RankBits: int(s.rankBits), Turns: s.turns, Grundy: s.grundy, Scores: s.scores}
	for result := range fold.Endings {
		fold.Endings[result] = s.sweptEnding(expand.Result(result))
	}
	return fold
}

// interior returns the ranges from which no move that has been seen leaves the box, where that is most of it.
func (s *survey) interior() (ranges [][2]int64) {
	const share = 4
	for _, e := range s.axes {
		low, high := e.low, e.high
		if max(e.drop, e.rise) <= uint64(high-low)/share {
			low, high = low+int64(e.drop), high-int64(e.rise)
		}
		ranges = append(ranges, [2]int64{low, high})
	}
	return ranges
}

// A folding is one such sweep.
type folding struct {
	*solver
	expand.Folder
	cells       *array
	slab, piece uint64
	// How far each worker has come, on a cache line of its own. All of its keys below that are done.
	reached []paddedKey
	tired   atomic.Uint64
}

type paddedKey struct {
	atomic.Uint64
	_ [56]byte
}

// newFolding returns nil if the rules cannot do it.
func (s *solver) newFolding(ctx context.Context) (*folding, error) {
	box, v := s.space.layout, s.survey
	longest := s.foldedLine
	if s.scale.grundy {
		longest *= foldedGrundyLine / tuned.foldedLine
	}
	if s.game.Compiled == nil || s.game.Splits || s.unfoldable || s.scale.bits == 64 || v.moves > longest*v.entries/2 {
		return nil, nil
	}
	f := &folding{solver: s, slab: 1}
	for _, axis := range box.Axes {
		if axis.Size() > 1 {
			f.slab = max(f.slab, axis.Stride)
		}
	}
	moves, workers := v.moves/v.positions+positionWork, s.plan.Workers
	if float64(f.slab)*moves < leastSlabMoves*s.shareFrom/tuned.shareFrom || float64(box.Size)*moves < s.shareFrom {
		workers = 1
	}
	workers = int(min(uint64(workers), slabPieces/2, f.slab))
	if workers == 1 {
		f.slab = box.Size
	}
	f.piece = max(min(f.slab/slabPieces, uint64(pieceMoves/moves)), 1)
	f.reached = make([]paddedKey, workers)
	fold := s.scale.fold()
	fold.Interior = v.interior()
	var err error
	f.Folder, err = s.game.Compiled.Folder(ctx, box, fold, workers)
	if f.Folder == nil {
		return nil, err
	}
	f.cells = arrayIn(f.Cells(), box.Size, s.scale.bits)
	return f, nil
}

func (f *folding) run(ctx context.Context) error {
	f.ran("fold")
	corner := min(cornerKeys, f.cells.size)
	if err := f.fill(ctx, 0, 0, corner, 0); err != nil {
		return err
	}
	if f.padCorner(f.cells, corner) {
		return errVoidCorner
	}
	group, ctx := errgroup.WithContext(ctx)
	workers := uint64(len(f.reached))
	for worker := range f.reached {
		group.Go(func() (err error) {
			for start := uint64(worker) * f.slab; start < f.cells.size && err == nil; start += workers * f.slab {
				err = f.fillSlab(ctx, worker, start, corner)
			}
			return err
		})
	}
	if workers > 1 {
		f.ran("shared fold")
	}
	return group.Wait()
}

// fillSlab leaves out the keys below from.
func (f *folding) fillSlab(ctx context.Context, worker int, start, from uint64) error {
	end := start + f.slab
	for at := start; at < end; at += f.piece {
		next := min(at+f.piece, end)
		if start > 0 {
			if err := f.await(ctx, worker, min(next+f.piece, end)-f.slab); err != nil {
				return err
			}
		}
		if err := f.fill(ctx, worker, max(at, from), next, start); err != nil {
			return err
		}
		f.reached[worker].Store(next)
	}
	return nil
}

// await waits until the worker on the slab before has come to a key. No worker ends its slab before
// that one does, so at the end of that slab, all the keys below are done.
func (f *folding) await(ctx context.Context, worker int, key uint64) error {
	before := &f.reached[(worker+len(f.reached)-1)%len(f.reached)]
	for before.Load() < key && ctx.Err() == nil {
		runtime.Gosched()
	}
	return ctx.Err()
}

// fill does some keys of the slab that starts at a key.
func (f *folding) fill(ctx context.Context, worker int, at, end, slab uint64) error {
	for final := slab == 0; at < end; {
		done, stop, err := f.Fill(worker, at, end-at, final)
		at += done
		switch {
		case err != nil:
		case stop == expand.Waiting:
			final, err = true, f.await(ctx, worker, slab)
		case stop == expand.TooNarrow:
			err = errNarrowRank
		case stop == expand.TooGreat:
			err = errUnfoldable
		case stop == expand.WasTired && tooTired(f.tired.Add(1), at):
			err = errTired
		default:
			err = progress.Report(ctx, int64(at), int64(f.cells.size))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
