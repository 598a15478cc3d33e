package wasm

import (
	"math"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// A foldWriter makes rules work out values in place of naming moves; see [expand.Fold]. It is
// the twin of retrograde's fill.go, without lines and splits.
type foldWriter struct {
	*keyer
	expand.Fold
	cellsStart  int64
	top, middle int64

	// The present cell's place in the array. A short move by a constant is a load at a constant offset from that.
	near ir.Var

	least, seen, best ir.Var    // rank; Grundy values, as bits; lead
	won               *ir.Label // if the rules may stop at a winning move
}

const (
	// least starts above every rank.
	noMove = math.MaxInt64
	// The result has the count of cells above the stop.
	stopBits = 3
)

// lowerToFold makes a program that takes a first key, a count, whether it is final, and the start
// and the end of its heap.
func lowerToFold(u *ir.Unit, layout *expand.Layout, fold expand.Fold, cellsStart int64) *ir.Program {
	stopsEarly := !fold.Turns && !fold.Grundy && !fold.Scores && len(u.Funcs) == 1 && !resultFollowsMove(&u.Funcs[0].Body)
	l := newLowering(u)
	w := &foldWriter{keyer: newKeyer(l, layout), Fold: fold, cellsStart: cellsStart, top: 1<<fold.RankBits - 1, middle: 1 << (fold.RankBits - 1)}
	w.near, w.least, w.seen, w.best = l.state(), l.state(), l.state(), l.state()
	if !l.calls {
		l.Addresses = append(l.Addresses, w.near)
	}
	l.writer = w
	first, end, final, heap := l.shared(), l.shared(), l.shared(), l.shared()
	return l.program(5, func(params []ir.Value, position func(ir.Value, func(ir.Value))) {
		l.Set(first, params[0])
		l.Set(end, l.Wrap(ir.Add, params[0], params[1]))
		l.Set(final, params[2])
		l.Set(heap, params[3])
		l.Set(u.HeapEnd, params[4])
		l.Set(l.fuel, ir.Const(2*fuelPerPosition))
		at, rowStart, rowEnd := l.NewVar(), l.shared(), l.shared()
		stop := func(why expand.Stop, more int64) {
			done := l.Wrap(ir.Sub, l.Wrap(ir.Add, at.Any(), ir.Const(more)), first.Any())
			l.Return(l.Wrap(ir.Add, l.Wrap(ir.Shl, done, ir.Const(stopBits)), ir.Const(int64(why))))
		}
		l.Set(at, params[0])
		l.Loop(0, func() {
			lowest, row := w.lowestAxis()
			key := w.keyAt(at)
			w.unpack(key, lowest)
			_, within := l.DivMod(key, ir.Const(row))
			l.Set(rowStart, l.Sub(key, within))
			l.Set(rowEnd, l.Min(l.Add(l.Sub(key, within), ir.Const(row)), l.Get(end, 0, math.MaxInt64)))
			l.Scope(func(rowDone *ir.Label) {
				l.Loop(0, func() {
					key := w.keyAt(at)
					w.setKey(key)
					w.setNumber(lowest, w.digitOf(l.Wrap(ir.Sub, key, rowStart.Any()).Within(0, row-1), lowest))
					w.solve(key, stopsEarly, final, stop, func(failed func(ir.Value)) { position(l.address(heap), failed) })
					next := l.Add(key, ir.Const(1))
					l.Set(at, next)
					if l.burns {
						l.When(ir.If(l.Get(l.fuel, -1, math.MaxInt64), ir.Less, ir.Const(fuelPerPosition)), func() { stop(expand.Paused, 0) })
					}
					l.JumpIf(ir.If(next, ir.NotLess, l.Get(rowEnd, 0, math.MaxInt64)), rowDone)
				})
			})
			l.When(ir.If(l.Get(at, 0, math.MaxInt64), ir.NotLess, l.Get(end, 0, math.MaxInt64)), func() { stop(expand.Paused, 0) })
		})
	})
}

// resultFollowsMove reports whether the rules might give a result after they have named a move.
func resultFollowsMove(body *ir.Block) (follows bool) {
	moved := false
	body.Walk(func(s *ir.Stmt) {
		if s.Op == ir.Loop {
			s.Body.Walk(func(inner *ir.Stmt) { moved = moved || inner.Op == ir.Emit })
		}
		moved = moved || s.Op == ir.Emit
		follows = follows || moved && s.Op == ir.SetResult
	})
	return follows
}

// lowestAxis returns the one whose number changes fastest, and how many keys it takes to run through it.
func (w *foldWriter) lowestAxis() (lowest int, row int64) {
	for i, axis := range w.layout.Axes {
		if best := w.layout.Axes[lowest]; best.Size() == 1 || axis.Size() > 1 && axis.Stride < best.Stride {
			lowest = i
		}
	}
	axis := w.layout.Axes[lowest]
	return lowest, int64(axis.Size() * axis.Stride)
}

// solve builds what gives the position at hand its cell.
func (w *foldWriter) solve(key ir.Value, stopsEarly bool, final ir.Var, stop func(expand.Stop, int64), position func(func(ir.Value))) {
	w.Set(w.near, w.cellBytes(key))
	w.Set(w.least, ir.Const(noMove))
	w.Set(w.seen, ir.Const(0))
	w.Set(w.best, ir.Const(math.MinInt64))
	// This checks the memory's bounds once, for every move by a constant.
	w.Append(&ir.Stmt{Op: ir.Store, A: w.near.Any(), Offset: w.cellsStart, Bytes: w.CellBytes})
	w.Scope(func(done *ir.Label) {
		finish := func(cell ir.Value) {
			w.Append(&ir.Stmt{Op: ir.Store, A: w.near.Any(), B: cell, Offset: w.cellsStart, Bytes: w.CellBytes})
			w.Jump(done)
		}
		w.Scope(func(void *ir.Label) {
			w.Scope(func(won *ir.Label) {
				if stopsEarly {
					w.won = won
				}
				position(func(site ir.Value) {
					w.JumpIf(ir.If(site, ir.NotEqual, ir.Const(siteTired)), void)
					w.markVoid()
					stop(expand.WasTired, 1)
				})
				w.conclude(final, void, finish, stop)
			})
			finish(ir.Const(w.top))
		})
		w.markVoid()
	})
}

func (w *foldWriter) markVoid() {
	w.Append(&ir.Stmt{Op: ir.Store, A: w.near.Any(), B: ir.Const(expand.Void), Offset: w.cellsStart, Bytes: w.CellBytes})
	w.Store(ir.Const(siteAt(w.unit)), 0, ir.Const(1))
}

// conclude builds the end of a position whose moves have all been named.
func (w *foldWriter) conclude(final ir.Var, void *ir.Label, finish func(ir.Value), stop func(expand.Stop, int64)) {
	least, result := w.Get(w.least, 0, noMove), ir.Const(int64(expand.Open))
	if w.results {
		result = w.Get(w.result, 0, int64(expand.Draw))
	}
	if w.Scores {
		least = w.Select(ir.If(w.Get(w.seen, math.MinInt64, math.MaxInt64), ir.Less, ir.Const(0)), ir.Const(expand.Unsolved), ir.Const(expand.Lost))
		least = w.Select(ir.If(w.Get(w.best, math.MinInt64, math.MaxInt64), ir.Equal, ir.Const(math.MinInt64)), ir.Const(noMove), least)
	}
	end := func(r expand.Result) {
		if w.Endings[r] == expand.Void {
			w.Jump(void)
		}
		finish(ir.Const(int64(w.Endings[r])))
	}
	for r := expand.Win; r <= expand.Draw; r++ {
		w.When(ir.If(result, ir.Equal, ir.Const(int64(r))), func() { end(r) })
	}
	w.When(ir.If(least, ir.Greater, ir.Const(w.top)), func() { end(expand.Open) })
	w.When(ir.If(least, ir.Less, ir.Const(expand.Lost)), func() {
		w.JumpIf(ir.If(w.Bitwise(ir.Or, least, w.Get(final, 0, 1)), ir.NotEqual, ir.Const(expand.Unsolved)), void)
		stop(expand.Waiting, 0)
	})
	tooNarrow := func(c ir.Cond) { w.When(c, func() { stop(expand.TooNarrow, 0) }) }
	if w.Scores {
		cell := w.Wrap(ir.Add, w.Get(w.best, math.MinInt64, math.MaxInt64), ir.Const(w.middle))
		tooNarrow(ir.If(w.Wrap(ir.Sub, cell, ir.Const(expand.Lost)), ir.NotBelow, ir.Const(w.top-1)))
		finish(cell)
		return
	}
	least = least.Within(expand.Lost, w.top)
	rank := w.Sub(ir.Const(w.top+expand.Lost), least)
	if w.Turns {
		rank = w.Add(rank, w.Select(ir.If(least, ir.Less, ir.Const(w.middle)), ir.Const(-1), ir.Const(1)))
	}
	if w.Turns && w.results && !w.Grundy {
		w.When(ir.If(least, ir.Equal, ir.Const(w.middle)), func() { finish(least) })
	} else if w.results && !w.Grundy {
		rank = w.Select(ir.If(least, ir.Equal, ir.Const(w.middle)), least, rank)
	}
	if w.Turns {
		const margin = 2 // of ranks on each side of the middle, which turns must not reach
		tooNarrow(ir.If(w.Sub(rank, ir.Const(w.middle-margin)), ir.Below, ir.Const(2*margin+1)))
	}
	if !w.Grundy {
		finish(rank)
		return
	}
	seen := w.Get(w.seen, math.MinInt64, math.MaxInt64)
	grundy := w.Popcount(w.Bitwise(ir.And, seen, w.Wrap(ir.Sub, ir.Const(-2), seen))) // the run of low bits
	const greatest = 62
	w.When(ir.If(grundy, ir.Greater, ir.Const(greatest)), func() { stop(expand.TooGreat, 0) })
	if !w.Turns {
		rank = w.Add(ir.Const(expand.Lost), w.Min(grundy, ir.Const(1)))
	}
	finish(w.Add(w.Shl(grundy, ir.Const(int64(w.RankBits))), rank))
}

func (w *foldWriter) cellBytes(keys ir.Value) ir.Value {
	return w.Wrap(ir.Mul, keys, ir.Const(int64(w.CellBytes)))
}

func (w *foldWriter) move(m *ir.Move) {
	numbers := w.numbersOf(m.Parts[0])
	key, offset, moved := w.packApart(numbers)
	address, at := w.near.Any(), w.cellsStart+offset*int64(w.CellBytes)
	if moved || w.layout.Partisan || offset >= 0 || offset < -w.cellsStart/int64(w.CellBytes) {
		address, at = w.cellBytes(w.Wrap(ir.Add, key, ir.Const(offset))), w.cellsStart
	}
	cell := w.LoadBytes(address, at, w.CellBytes)
	rank := cell
	switch {
	case w.won != nil:
		w.JumpIf(ir.If(cell, ir.Equal, ir.Const(expand.Lost)), w.won)
	case w.Scores:
		lead := w.Wrap(ir.Sub, w.Wrap(ir.Add, m.Score, ir.Const(w.middle)), cell)
		w.bailIf(ir.If(m.Score, ir.Greater, ir.Const(1<<62)), ir.Const(siteAny))
		w.bailIf(ir.If(m.Score, ir.Less, ir.Const(-1<<62)), ir.Const(siteAny))
		w.Set(w.best, w.Max(w.Get(w.best, math.MinInt64, math.MaxInt64), lead))
		// This turns negative at a cell that has no value.
		w.Set(w.seen, w.Bitwise(ir.Or, w.Get(w.seen, math.MinInt64, math.MaxInt64), w.Sub(cell, ir.Const(expand.Lost))))
		return
	case w.Grundy:
		rank = w.Bitwise(ir.And, cell, ir.Const(w.top))
		grundy := w.Shr(cell, ir.Const(int64(w.RankBits))).Within(0, 62)
		w.Set(w.seen, w.Bitwise(ir.Or, w.Get(w.seen, math.MinInt64, math.MaxInt64), w.Shl(ir.Const(1), grundy)))
	}
	// An and is quicker, and comes to the same among wins, draws and unsolved positions.
	least := w.Get(w.least, 0, noMove)
	if w.won != nil || w.Grundy && !w.Turns {
		w.Set(w.least, w.Bitwise(ir.And, least, rank))
	} else {
		w.Set(w.least, w.Min(least, rank))
	}
}

// Rules with lines or splits are not folded.
func (w *foldWriter) openSplit()       {}
func (w *foldWriter) closeSplit()      {}
func (w *foldWriter) openRun(ir.Value) {}
func (w *foldWriter) closeRun()        {}
