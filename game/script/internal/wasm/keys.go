package wasm

import (
	"math"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// A keyWriter makes rules write an [expand.Batch].
type keyWriter struct {
	*keyer
	scores bool

	keys, families ir.Var // cursors
	keysStart      ir.Var // which is where the families must end
	header         ir.Var // of the split that is open
	count          ir.Value
}

// lowerToKeys makes a program that takes a first key, a count, the end of the heap, where the keys
// start, and where they should stop soon after. The families follow the heap. It writes a head
// for each position, and returns how many it did. If the first key is negative, the keys are at
// [inputStart], and it stops after one that bails out.
func lowerToKeys(u *ir.Unit, layout *expand.Layout, scores bool) *ir.Program {
	l := newLowering(u)
	w := &keyWriter{keyer: newKeyer(l, layout), scores: scores, keys: l.state(), families: l.state(), keysStart: l.shared(), header: l.state()}
	l.writer = w
	first, count, enough, done := l.shared(), l.shared(), l.shared(), l.shared()
	keysBefore, familiesBefore := l.shared(), l.shared()
	return l.program(5, func(params []ir.Value, position func(ir.Value, func(ir.Value))) {
		for i, v := range []ir.Var{first, count, u.HeapEnd, w.keysStart, enough} {
			l.Set(v, params[i])
		}
		l.Set(w.families, params[2])
		l.Set(w.keys, params[3])
		l.Set(done, ir.Const(0))
		l.Set(l.fuel, ir.Const(2*fuelPerPosition))
		l.Loop(0, func() {
			w.read(l.Get(first, math.MinInt64, math.MaxInt64), l.address(done))
			l.Set(keysBefore, l.address(w.keys))
			l.Set(familiesBefore, l.address(w.families))
			position(ir.Const(heapStart(u)), func(site ir.Value) {
				l.When(ir.If(site, ir.Equal, ir.Const(ir.SiteFull)), func() { l.Return(l.address(done)) })
				tired := ir.If(site, ir.Equal, ir.Const(siteTired))
				l.Set(l.result, l.Select(tired, ir.Const(int64(expand.Tired)), ir.Const(int64(expand.Unsure))))
				l.When(ir.If(l.Get(first, math.MinInt64, math.MaxInt64), ir.Less, ir.Const(0)), func() { l.Set(count, ir.Const(0)) })
			})
			result := l.Get(l.result, 0, int64(expand.Tired))
			l.When(ir.If(result, ir.NotEqual, ir.Const(int64(expand.Open))), func() {
				l.Set(w.keys, l.address(keysBefore))
				l.Set(w.families, l.address(familiesBefore))
			})
			i := l.address(done)
			l.Store(l.bytes(i), headsStart(u), w.head(result))
			i = l.Add(i, ir.Const(1))
			l.Set(done, i)
			l.When(ir.If(i, ir.NotLess, l.address(count)), func() { l.Return(i) })
			l.When(ir.If(l.address(w.keys), ir.Greater, l.address(enough)), func() { l.Return(i) })
			if l.burns {
				l.When(ir.If(l.Get(l.fuel, -1, math.MaxInt64), ir.Less, ir.Const(fuelPerPosition)), func() { l.Return(i) })
			}
		})
	})
}

// read gives the rules the numbers of the next position.
func (w *keyWriter) read(first, i ir.Value) {
	variable := w.NewVar()
	w.Set(variable, w.Wrap(ir.Add, first, i))
	w.When(ir.If(first, ir.Less, ir.Const(0)), func() {
		w.Set(variable, w.Load(w.bytes(i), inputStart(w.unit), math.MinInt64, math.MaxInt64))
	})
	key := w.keyAt(variable)
	w.setKey(key)
	w.unpack(key, -1)
}

func (w *keyWriter) head(result ir.Value) ir.Value {
	keyBytes := w.Sub(w.address(w.keys), w.address(w.keysStart))
	familyBytes := w.Sub(w.address(w.families), w.address(w.unit.HeapEnd))
	head := w.Wrap(ir.Add, w.Shr(keyBytes, ir.Const(3)), w.Wrap(ir.Shl, familyBytes, ir.Const(expand.FamiliesShift-3)))
	return w.Wrap(ir.Add, head, w.Wrap(ir.Shl, result, ir.Const(expand.ResultShift)))
}

func (w *keyWriter) move(m *ir.Move) {
	if !m.Split && !m.Inner && !m.InRun {
		key := w.keyOf(m.Parts[0], w.layout.Bounded)
		if w.scores {
			w.write(w.keys, key, m.Score)
		} else {
			w.write(w.keys, key)
		}
		return
	}
	var words []ir.Value
	switch {
	case m.InRun:
		words = []ir.Value{ir.Const(int64(len(m.Parts))), w.count}
	case m.Split:
		words = []ir.Value{ir.Const(int64(len(m.Parts))), ir.Const(1)}
	}
	for _, part := range m.Parts {
		words = append(words, w.keyOf(part, false), w.stepOf(part))
	}
	w.writeFamily(words...)
}

func (w *keyWriter) writeFamily(words ...ir.Value) {
	end := w.Add(w.address(w.families), ir.Const(int64(len(words))*wordBytes))
	w.bailIf(ir.If(end, ir.Greater, w.address(w.keysStart)), ir.Const(ir.SiteFull))
	w.write(w.families, words...)
}

func (w *keyWriter) openSplit() {
	w.Set(w.header, w.address(w.families))
	w.writeFamily(ir.Const(0), ir.Const(1))
}

func (w *keyWriter) closeSplit() {
	const pairShift = 4 // the header has two words, and so has each part
	header := w.address(w.header)
	pairs := w.Shr(w.Sub(w.address(w.families), header), ir.Const(pairShift))
	w.Store(header, 0, w.Sub(pairs, ir.Const(1)))
}

func (w *keyWriter) openRun(count ir.Value) { w.count = count }

func (w *keyWriter) closeRun() {}

// keyOf returns a part's key. It bails out if that is outside the layout, unless it may be beyond the bound.
func (w *keyWriter) keyOf(part ir.Part, mayBeBeyond bool) ir.Value {
	numbers := w.numbersOf(part)
	if !mayBeBeyond {
		return w.pack(numbers)
	}
	key := w.NewVar()
	w.Set(key, ir.Const(-1)) // as [expand.Beyond]
	w.Scope(func(beyond *ir.Label) {
		for _, n := range numbers {
			w.JumpIf(ir.If(n, ir.Greater, ir.Const(w.layout.Bound)), beyond)
		}
		w.Set(key, w.pack(numbers))
	})
	return w.Get(key, math.MinInt64, math.MaxInt64)
}

// stepOf returns the step of a part's key along a run, and bails out unless its last position is inside the layout.
func (w *keyWriter) stepOf(part ir.Part) ir.Value {
	step := ir.Const(0)
	for i, change := range part.Steps {
		if change.Is(0) || w.Dead() {
			continue
		}
		axis, first := w.layout.Axes[i], part.Numbers[i]
		last := w.Wrap(ir.Add, first, w.Wrap(ir.Mul, change, w.Sub(w.count, ir.Const(1))))
		if change.Low > 0 {
			last = last.Within(axis.Low, math.MaxInt64)
		} else if change.High < 0 {
			last = last.Within(math.MinInt64, axis.High)
		}
		w.requireInside(last.Within(first.Low, first.High), axis)
		step = w.Wrap(ir.Add, step, w.Wrap(ir.Mul, change, stride(axis)))
	}
	return step
}
