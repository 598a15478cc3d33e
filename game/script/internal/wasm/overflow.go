package wasm

import (
	"math"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// fits writes the test of whether a statement's result is exact.
func (e *encoder) fits(s *ir.Stmt) {
	a, b, result := s.A, s.B, s.Dst.Any()
	if s.Op == ir.Add && b.Low < 0 && b.High > 0 {
		a, b = b, a
	}
	switch {
	case s.Op == ir.Shl:
		e.apply(ir.Shr, result, b)
		e.against(ir.Equal, a)
	case s.Op == ir.Mul:
		e.productFits(a, b, result)
	case s.Op == ir.Add && b.Low >= 0, s.Op == ir.Sub && b.High <= 0:
		e.compare(ir.If(result, ir.NotLess, a))
	case b.Low >= 0, b.High <= 0:
		e.compare(ir.If(result, ir.NotGreater, a))
	default:
		// It has wrapped if its sign is not a's, though b pulled the same way as a.
		e.apply(ir.Xor, a, result)
		if s.Op == ir.Add {
			e.apply(ir.Xor, b, result)
		} else {
			e.apply(ir.Xor, a, b)
		}
		e.op(arithmeticOps[ir.And])
		e.against(ir.NotLess, ir.Const(0))
	}
}

// against compares what has just been worked out with a value.
func (e *encoder) against(r ir.Relation, v ir.Value) {
	e.get(v)
	e.op(relationOps[r])
}

// productFits spares a division where a factor is constant, or both have 32 bits.
func (e *encoder) productFits(a, b, result ir.Value) {
	if b.IsConst() && b.Low > 0 {
		least, most := math.MinInt64/b.Low, math.MaxInt64/b.Low
		e.apply(ir.Sub, a, ir.Const(least))
		e.against(ir.Below, ir.Const(most-least+1))
		return
	}
	e.apply(ir.Add, a, ir.Const(1<<31))
	e.apply(ir.Add, b, ir.Const(1<<31))
	e.op(arithmeticOps[ir.Or])
	e.against(ir.Below, ir.Const(1<<32))
	e.op(opIf, typeI32, opSmallConst, 1, opElse)
	// A divisor of 0 or -1 could trap. With those, only the least number can overflow.
	e.apply(ir.Add, b, ir.Const(1))
	e.against(ir.Below, ir.Const(2))
	e.op(opIf, typeI32)
	e.compare(ir.If(result, ir.NotEqual, ir.Const(math.MinInt64)))
	e.op(opElse)
	e.apply(ir.Quo, result, b)
	e.against(ir.Equal, a)
	e.op(opEnd, opEnd)
}
