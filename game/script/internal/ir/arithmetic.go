package ir

import (
	"math"
	"math/bits"
)

// Arithmetic is Starlark's: exact, with // and % rounding down. An operation is checked for
// overflow unless its operands' ranges rule that out.

// exact returns x op y, and reports false, with the nearest number, if it does not fit.
func exact(op Op, x, y int64) (int64, bool) {
	var result int64
	var fits, negative bool
	switch op {
	case Add:
		result = x + y
		fits, negative = (x^result)&(y^result) >= 0, x < 0
	case Sub:
		result = x - y
		fits, negative = (x^y)&(x^result) >= 0, x < 0
	case Mul:
		result = x * y
		fits, negative = x == 0 || result/x == y && (x != -1 || y != math.MinInt64), x^y < 0
	case Shl:
		result = x << y
		fits, negative = result>>y == x, x < 0
	}
	switch {
	case fits:
		return result, true
	case negative:
		return math.MinInt64, false
	}
	return math.MaxInt64, false
}

// rangeOf returns the range of x op y, and reports whether all of it fits.
func rangeOf(op Op, x, y Value) (low, high int64, fits bool) {
	low, high, fits = math.MaxInt64, math.MinInt64, true
	for _, a := range [...]int64{x.Low, x.High} {
		for _, b := range [...]int64{y.Low, y.High} {
			corner, ok := exact(op, a, b)
			low, high, fits = min(low, corner), max(high, corner), fits && ok
		}
	}
	return low, high, fits
}

func (b *Builder) arithmetic(op Op, x, y Value, checked bool) Value {
	x, y = b.Narrow(x), b.Narrow(y)
	if x.IsConst() && (op == Add || op == Mul) {
		x, y = y, x
	}
	switch {
	case op != Mul && y.Is(0), op == Mul && y.Is(1):
		return x
	case op == Sub && x.Same(y):
		return Const(0)
	case op == Mul && y.Is(-1):
		return b.arithmetic(Sub, Const(0), x, checked)
	case op == Mul && y.IsConst() && y.Low > 0 && y.Low&(y.Low-1) == 0:
		op, y = Shl, Const(int64(bits.TrailingZeros64(uint64(y.Low))))
	}
	low, high, fits := rangeOf(op, x, y)
	if !fits && !checked {
		low, high = math.MinInt64, math.MaxInt64
	}
	return b.define(Stmt{Op: op, A: x, B: y, Checked: checked && !fits}, low, high)
}

// Add returns x + y.
func (b *Builder) Add(x, y Value) Value { return b.arithmetic(Add, x, y, true) }

// Sub returns x - y.
func (b *Builder) Sub(x, y Value) Value { return b.arithmetic(Sub, x, y, true) }

// Mul returns x * y.
func (b *Builder) Mul(x, y Value) Value { return b.arithmetic(Mul, x, y, true) }

// Wrap returns the low 64 bits of an [Add], a [Sub], a [Mul] or a [Shl].
func (b *Builder) Wrap(op Op, x, y Value) Value { return b.arithmetic(op, x, y, false) }

// Shl returns x << y.
func (b *Builder) Shl(x, y Value) Value {
	b.Require(If(y, Below, Const(64)))
	if b.Dead() {
		return x
	}
	return b.arithmetic(Shl, x, y.Within(0, 63), true)
}

// Shr returns x >> y.
func (b *Builder) Shr(x, y Value) Value {
	b.Require(If(y, Below, Const(math.MaxInt32)))
	if b.Dead() {
		return x
	}
	x, y = b.Narrow(x), b.Min(y.Within(0, math.MaxInt32), Const(63))
	if y.Is(0) {
		return x
	}
	return b.define(Stmt{Op: Shr, A: x, B: y}, min(x.Low>>y.Low, x.Low>>y.High), max(x.High>>y.Low, x.High>>y.High))
}

// Bitwise returns an [And], an [Or] or an [Xor].
func (b *Builder) Bitwise(op Op, x, y Value) Value {
	x, y = b.Narrow(x), b.Narrow(y)
	if x.IsConst() {
		x, y = y, x
	}
	// Both, and so the result, are from ^ones to ones.
	ones := int64(uint64(1)<<bits.Len64(uint64(max(x.High, ^x.Low, y.High, ^y.Low))) - 1)
	low, high := ^ones, ones
	switch {
	case x.IsConst():
		return Const([...]int64{x.Low & y.Low, x.Low | y.Low, x.Low ^ y.Low}[op-And])
	case y.Is(0) && op != And, y.Is(-1) && op == And:
		return x
	case op == And:
		for _, v := range [...]Value{x, y} {
			if v.Low >= 0 {
				low, high = 0, min(high, v.High)
			}
		}
	case x.Low >= 0 && y.Low >= 0:
		low = 0
	}
	return b.define(Stmt{Op: op, A: x, B: y}, low, high)
}

// Select returns x if a comparison holds, and otherwise y.
func (b *Builder) Select(c Cond, x, y Value) Value {
	c, x, y = b.narrowCond(c), b.Narrow(x), b.Narrow(y)
	holds, known := c.Known()
	switch {
	case known && holds, x.Same(y):
		return x
	case known:
		return y
	}
	return b.define(Stmt{Op: Select, Cond: c, A: x, B: y}, min(x.Low, y.Low), max(x.High, y.High))
}

// Truth returns 1 if a comparison holds, and otherwise 0.
func (b *Builder) Truth(c Cond) Value { return b.Select(c, Const(1), Const(0)) }

// Min returns the lesser.
func (b *Builder) Min(x, y Value) Value {
	x, y = b.Narrow(x), b.Narrow(y)
	return b.Select(If(x, NotGreater, y), x, y).Within(math.MinInt64, min(x.High, y.High))
}

// Max returns the greater.
func (b *Builder) Max(x, y Value) Value {
	x, y = b.Narrow(x), b.Narrow(y)
	return b.Select(If(x, NotLess, y), x, y).Within(max(x.Low, y.Low), math.MaxInt64)
}

// Abs returns the size of x.
func (b *Builder) Abs(x Value) Value {
	if b.Narrow(x).Low >= 0 {
		return x
	}
	return b.Max(x, b.Sub(Const(0), x)).Within(0, math.MaxInt64)
}

// Popcount returns how many bits of x are set.
func (b *Builder) Popcount(x Value) Value {
	x = b.Narrow(x)
	if x.IsConst() {
		return Const(int64(bits.OnesCount64(uint64(x.Low))))
	}
	return b.define(Stmt{Op: Popcount, A: x}, 0, 64)
}

// Isqrt returns the square root of x, rounded down. x must not be negative.
func (b *Builder) Isqrt(x Value) Value {
	const exactBelow = 1 << 52 // a float has every such number, and rounds no root up to a whole one
	x = b.Narrow(x)
	root := b.define(Stmt{Op: Sqrt, A: x}, 0, int64(math.Sqrt(float64(max(x.High, 0))))+1)
	if x.High < exactBelow {
		return root
	}
	// The squares may pass 2^63, so they are compared without a sign.
	root = b.Sub(root, b.Truth(If(x, Below, b.Wrap(Mul, root, root))))
	next := b.Add(root, Const(1))
	return b.Select(If(x, Below, b.Wrap(Mul, next, next)), root, next).Within(0, math.MaxInt64)
}

// QuoUnsigned returns x / y, for an x without a sign and a y above 0.
func (b *Builder) QuoUnsigned(x, y Value) Value {
	x, y = b.Narrow(x), b.Narrow(y).Within(1, math.MaxInt64)
	low, high := int64(math.MinInt64), int64(math.MaxInt64)
	if x.Low >= 0 && y.Low > 0 {
		low, high = x.Low/y.High, x.High/y.Low
	}
	width := bits.Len64(uint64(y.Low - 1))
	switch {
	case y.Is(1):
		return x
	case y.IsConst() && y.Low == 1<<width:
		return b.define(Stmt{Op: ShrUnsigned, A: x, B: Const(int64(width))}, low, high)
	case y.IsConst() && x.Low >= 0 && x.High < 1<<31 && width <= 31:
		// Multiplying by a reciprocal that is rounded up is exact for an x of 31 bits.
		reciprocal := int64(1)<<(31+width)/y.Low + 1
		return b.define(Stmt{Op: ShrUnsigned, A: b.Wrap(Mul, x, Const(reciprocal)), B: Const(int64(31 + width))}, low, high)
	}
	return b.define(Stmt{Op: QuoUnsigned, A: x, B: y}, low, high)
}

// DivMod returns x // y and x % y.
func (b *Builder) DivMod(x, y Value) (quotient, remainder Value) {
	b.Require(If(y, NotEqual, Const(0)))
	if b.Dead() {
		return x, x
	}
	x, y = b.Narrow(x), b.Narrow(y)
	switch {
	case y.Is(-1):
		return b.Sub(Const(0), x), Const(0)
	case y.IsConst() && y.Low < 0 && x.IsConst():
		quotient, remainder := x.Low/y.Low, x.Low%y.Low
		if remainder > 0 {
			return Const(quotient - 1), Const(remainder + y.Low)
		}
		return Const(quotient), Const(remainder)
	case y.IsConst() && y.Low > 0 && y.Low&(y.Low-1) == 0:
		remainder = b.Bitwise(And, x, Const(y.Low-1))
		return b.Shr(x, Const(int64(bits.TrailingZeros64(uint64(y.Low))))), remainder
	case x.Low >= 0 && y.Low > 0:
		quotient = b.QuoUnsigned(x, y)
		if y.IsConst() {
			return quotient, b.Wrap(Sub, x, b.Wrap(Mul, quotient, y)).Within(0, min(x.High, y.High-1))
		}
		return quotient, b.define(Stmt{Op: RemUnsigned, A: x, B: y}, 0, min(x.High, y.High-1))
	}
	// The one quotient that overflows has this x, and the machine would trap on it.
	b.Require(If(x, NotEqual, Const(math.MinInt64)))
	size := max(x.High, -max(x.Low, -math.MaxInt64), 1)
	quotient = b.define(Stmt{Op: Quo, A: x, B: y}, -size, size)
	remainder = b.Wrap(Sub, x, b.Wrap(Mul, quotient, y))
	// The machine rounds towards zero, which is one too high if the remainder has the wrong sign.
	wrong := b.Truth(If(remainder, Less, Const(0)))
	if y.Low <= 0 {
		opposite := b.Truth(If(b.Bitwise(Xor, remainder, y), Less, Const(0)))
		wrong = b.Select(If(remainder, Equal, Const(0)), Const(0), opposite)
	}
	remainder = b.Wrap(Add, remainder, b.Wrap(Mul, wrong, y))
	return b.Wrap(Sub, quotient, wrong), remainder.Within(min(y.Low+1, 0), max(y.High-1, 0))
}
