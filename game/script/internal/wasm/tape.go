package wasm

import (
	"math"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// A tapeWriter makes rules write an [expand.Tape].
type tapeWriter struct {
	*lowering
	cursor ir.Var
	// The record that is open, and how many parts or pairs it has so far.
	header, size ir.Var
}

// The host is asked whether to go on after this much fuel, which takes about a millisecond.
const fuelPerLook = 1 << 18

// lowerToTape makes a program that takes a count of positions at [inputStart], the end of the
// heap, and nothing more. The tape follows the heap. It stops at a position that bails out, and
// returns how many it did before that.
func lowerToTape(u *ir.Unit) *ir.Program {
	l := newLowering(u)
	w := &tapeWriter{lowering: l, cursor: l.state(), header: l.state(), size: l.state()}
	l.writer, l.tellsSites = w, true
	return l.program(2, func(params []ir.Value, position func(ir.Value, func(ir.Value))) {
		count, input := params[0], l.NewVar()
		l.Set(u.HeapEnd, params[1])
		l.Set(w.cursor, params[1])
		l.Set(l.fuel, ir.Const(fuelPerLook))
		l.Set(input, ir.Const(inputStart(u)))
		l.repeat(count, func(i ir.Value, _ *ir.Label) {
			start := l.address(w.cursor)
			w.read(input)
			position(ir.Const(heapStart(u)), func(site ir.Value) {
				l.Store(ir.Const(outputEndAt(u)), 0, start)
				l.Store(ir.Const(siteAt(u)), 0, site)
				l.Return(i)
			})
			result := l.Get(l.result, 0, int64(expand.Draw))
			l.Set(w.cursor, l.Select(ir.If(result, ir.Equal, ir.Const(int64(expand.Open))), l.address(w.cursor), start))
			l.write(w.cursor, w.word(expand.End, result))
		})
		l.Store(ir.Const(outputEndAt(u)), 0, l.address(w.cursor))
		l.Return(count)
	})
}

// read gives the rules the next of some [expand.Positions].
func (w *tapeWriter) read(input ir.Var) {
	const headerBytes = 2 * wordBytes
	u, at := w.unit, w.address(input)
	give := func(v ir.Value, offset int64) {
		if !v.IsConst() {
			w.Set(v.Var, w.Load(at, offset, math.MinInt64, math.MaxInt64))
		}
	}
	give(u.Mover, 0)
	give(u.Count, wordBytes)
	for i, v := range u.Numbers {
		give(v, headerBytes+int64(i)*wordBytes)
	}
	data := w.Add(at, ir.Const(headerBytes))
	if !u.Data.IsConst() {
		w.Set(u.Data.Var, data)
	}
	w.Set(input, w.Wrap(ir.Add, data, w.bytes(w.Load(at, wordBytes, 0, maxAddress))))
}

func (w *tapeWriter) word(kind expand.Kind, size ir.Value) ir.Value {
	return w.Wrap(ir.Add, w.Wrap(ir.Shl, size, ir.Const(expand.SizeShift)), ir.Const(kind.Word(0)))
}

func (w *tapeWriter) refuel() {
	w.Set(w.fuel, ir.Const(fuelPerLook))
	stop := w.Host(ir.Const(askToGoOn), ir.Const(0), 0, 1)
	w.bailIf(ir.If(stop, ir.NotEqual, ir.Const(0)), ir.Const(siteTired))
}

func (w *tapeWriter) move(m *ir.Move) {
	if !m.Score.Is(0) {
		w.write(w.cursor, w.word(expand.Score, ir.Const(0)), m.Score)
	}
	w.item(m, func(p ir.Part) []ir.Value { return p.Numbers })
	inRun := m.InRun
	if inRun {
		w.item(m, func(p ir.Part) []ir.Value { return p.Steps })
	}
	if inRun || m.Inner {
		w.advance(w.size, ir.Const(1))
	}
}

func (w *tapeWriter) item(m *ir.Move, numbers func(ir.Part) []ir.Value) {
	if m.Split {
		w.write(w.cursor, w.word(expand.Split, ir.Const(int64(len(m.Parts)))))
	}
	for _, part := range m.Parts {
		length := w.Wrap(ir.Add, part.Count, ir.Const(int64(len(part.Numbers))))
		w.write(w.cursor, append([]ir.Value{w.word(expand.Move, length)}, numbers(part)...)...)
		if part.Count.Is(0) {
			continue
		}
		w.repeat(part.Count, func(i ir.Value, _ *ir.Label) {
			w.write(w.cursor, w.Load(w.Wrap(ir.Add, part.Data, w.bytes(i)), 0, math.MinInt64, math.MaxInt64))
		})
	}
}

func (w *tapeWriter) open(words ...ir.Value) {
	w.Set(w.header, w.address(w.cursor))
	w.Set(w.size, ir.Const(0))
	w.write(w.cursor, words...)
}

func (w *tapeWriter) close(kind expand.Kind) {
	w.Store(w.address(w.header), 0, w.word(kind, w.address(w.size)))
}

func (w *tapeWriter) openSplit() { w.open(ir.Const(0)) }

func (w *tapeWriter) closeSplit() { w.close(expand.Split) }

func (w *tapeWriter) openRun(count ir.Value) {
	w.open(ir.Const(0), count)
}

func (w *tapeWriter) closeRun() {
	w.close(expand.Run)
	w.When(ir.If(w.address(w.size), ir.Equal, ir.Const(0)), func() { w.Set(w.cursor, w.address(w.header)) })
}
