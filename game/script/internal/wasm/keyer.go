package wasm

import (
	"math"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// A keyer turns keys into numbers for the rules, and their moves back into keys.
type keyer struct {
	*lowering
	layout *expand.Layout
	key    ir.Var // of the position at hand
}

// A position is tired if it needs more fuel than this. A call has twice as much, and ends when half is gone.
const fuelPerPosition = 1 << 20

func newKeyer(l *lowering, layout *expand.Layout) *keyer { return &keyer{l, layout, l.state()} }

func (w *keyer) refuel() { w.bailIf(ir.Cond{}, ir.Const(siteTired)) }

func (w *keyer) keyAt(v ir.Var) ir.Value { return w.Get(v, 0, int64(w.layout.Size-1)) }

// setKey also gives the rules the mover. The key that it keeps has the other one.
func (w *keyer) setKey(key ir.Value) {
	if w.layout.Partisan {
		w.Set(w.unit.Mover.Var, w.Bitwise(ir.And, key, ir.Const(1)))
		key = w.Bitwise(ir.Xor, key, ir.Const(1))
	}
	w.Set(w.key, key)
}

// unpack gives the rules each number of a key but one.
func (w *keyer) unpack(key ir.Value, except int) {
	for i := range w.layout.Axes {
		if i != except {
			w.setNumber(i, w.digitOf(key, i))
		}
	}
}

func (w *keyer) digitOf(key ir.Value, i int) ir.Value {
	axis := w.layout.Axes[i]
	digit := w.QuoUnsigned(key, ir.Const(int64(axis.Stride)))
	if uint64(digit.High) >= axis.Size() {
		_, digit = w.DivMod(digit, ir.Const(int64(axis.Size())))
	}
	return digit
}

func (w *keyer) setNumber(i int, digit ir.Value) {
	if axis := w.layout.Axes[i]; axis.Reversed {
		w.Set(w.unit.Numbers[i].Var, w.Wrap(ir.Sub, ir.Const(axis.High), digit))
	} else {
		w.Set(w.unit.Numbers[i].Var, w.Wrap(ir.Add, digit, ir.Const(axis.Low)))
	}
}

func stride(axis expand.Axis) ir.Value {
	if axis.Reversed {
		return ir.Const(-int64(axis.Stride))
	}
	return ir.Const(int64(axis.Stride))
}

// numbersOf returns a part's numbers, and bails out unless there is one for each axis.
func (w *keyer) numbersOf(part ir.Part) []ir.Value {
	numbers := part.Numbers
	missing := int64(len(w.layout.Axes) - len(numbers))
	w.bailIf(ir.If(part.Count, ir.NotEqual, ir.Const(missing)), ir.Const(siteAny))
	if w.Dead() || missing < 0 {
		return nil
	}
	for i := range missing {
		numbers = append(numbers[:len(numbers):len(numbers)], w.Load(part.Data, i*wordBytes, math.MinInt64, math.MaxInt64))
	}
	return numbers
}

func (w *keyer) requireInside(n ir.Value, axis expand.Axis) {
	n = w.Narrow(n)
	outside := ir.Const(siteAny)
	if n.Low < axis.Low && n.High > axis.High && int64(axis.Size()) > 0 {
		w.bailIf(ir.If(w.Wrap(ir.Sub, n, ir.Const(axis.Low)), ir.NotBelow, ir.Const(int64(axis.Size()))), outside)
		return
	}
	w.bailIf(ir.If(n, ir.Less, ir.Const(axis.Low)), outside)
	w.bailIf(ir.If(n, ir.Greater, ir.Const(axis.High)), outside)
}

// pack works a key out from the present one, since most moves change few numbers, and those by a constant.
func (w *keyer) pack(numbers []ir.Value) ir.Value {
	key, offset, _ := w.packApart(numbers)
	return w.Wrap(ir.Add, key, ir.Const(offset))
}

// packApart returns the key as a variable and a constant, and reports whether the variable is not the present key.
func (w *keyer) packApart(numbers []ir.Value) (key ir.Value, offset int64, moved bool) {
	key = w.Get(w.key, math.MinInt64, math.MaxInt64)
	present := key
	for i, n := range numbers {
		axis, own := w.layout.Axes[i], w.unit.Numbers[i]
		w.requireInside(n, axis)
		op, change := ir.Add, w.Wrap(ir.Sub, n, own)
		if s := w.setters[n.Var]; s != nil && !n.IsConst() && !own.IsConst() && s.A.Var == own.Var {
			op, change = s.Op, s.B
		}
		if op == ir.Add && change.IsConst() {
			offset += change.Low * stride(axis).Low
		} else if change.IsConst() {
			offset -= change.Low * stride(axis).Low
		} else {
			key = w.Wrap(op, key, w.Wrap(ir.Mul, change, stride(axis)))
		}
	}
	return key, offset, key != present
}
