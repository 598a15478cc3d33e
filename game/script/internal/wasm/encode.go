// Package wasm turns a program into WebAssembly, and runs it on wazero.
//
// lower.go wraps the rules in a loop over positions, and turns their moves into stores, as
// tape.go or keys.go wants them. encode.go writes the bytes. machine.go runs them, and
// lister.go and kernel.go hand over what they wrote.
package wasm

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// The opcodes and codes in use, from the WebAssembly core specification, section 5.
const (
	opUnreachable = 0x00
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opEnd         = 0x0B
	opBr          = 0x0C
	opBrIf        = 0x0D
	opReturn      = 0x0F
	opCall        = 0x10
	opSelect      = 0x1B
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opGlobalGet   = 0x23
	opGlobalSet   = 0x24
	opLoad        = 0x29
	opStore       = 0x37
	opConst       = 0x42
	opPopcount    = 0x7B
	opFloatSqrt   = 0x9F
	opWrap        = 0xA7
	opExtend      = 0xAD
	opFromFloat   = 0xB0
	opToFloat     = 0xB9

	typeNone, typeFunc, typeI64 = 0x40, 0x60, 0x7E
	wordAlignment               = 3

	sectionTypes, sectionImports, sectionFuncs, sectionMemory, sectionGlobals, sectionExports, sectionCode = 1, 2, 3, 5, 6, 7, 10
	kindFunc, kindMemory                                                                                   = 0, 2
)

var (
	arithmeticOps = [...]byte{ir.Add: 0x7C, ir.Sub: 0x7D, ir.Mul: 0x7E, ir.Quo: 0x7F, ir.QuoUnsigned: 0x80, ir.RemUnsigned: 0x82,
		ir.And: 0x83, ir.Or: 0x84, ir.Xor: 0x85, ir.Shl: 0x86, ir.Shr: 0x87, ir.ShrUnsigned: 0x88}
	relationOps = [...]byte{ir.Equal: 0x51, ir.NotEqual: 0x52, ir.Less: 0x53, ir.Below: 0x54, ir.Greater: 0x55,
		ir.NotGreater: 0x57, ir.NotLess: 0x59, ir.NotBelow: 0x5A}
)

// The names of the one import and the two exports.
const hostModule, hostName, entryName, memoryName = "host", "call", "run", "memory"

// encode returns a module for a program that is lowered, and so never bails out. It reports
// whether that imports the host.
func encode(p *ir.Program) (module []byte, callsHost bool) {
	for _, f := range p.Funcs {
		f.Body.Walk(func(s *ir.Stmt) { callsHost = callsHost || s.Op == ir.Host })
	}
	var types, imports, funcs, globals, bodies [][]byte
	if callsHost {
		types = append(types, funcType(2, 1))
		imports = append(imports, slices.Concat(sized([]byte(hostModule)), sized([]byte(hostName)), []byte{kindFunc, 0}))
	}
	for _, f := range p.Funcs {
		funcs = append(funcs, unsigned(nil, len(types)))
		types = append(types, funcType(len(f.Params), f.Results))
		e := &encoder{program: p, firstFunc: len(imports), locals: make([]int, p.Vars+1)}
		bodies = append(bodies, e.function(f))
	}
	for range p.Shared {
		const mutable = 1
		globals = append(globals, []byte{typeI64, mutable, opConst, 0, opEnd})
	}
	exports := [][]byte{
		unsigned(append(sized([]byte(entryName)), kindFunc), len(imports)),
		append(sized([]byte(memoryName)), kindMemory, 0),
	}
	section := func(id byte, items ...[]byte) []byte {
		return append([]byte{id}, sized(append(unsigned(nil, len(items)), slices.Concat(items...)...))...)
	}
	const noMaximum, firstPages = 0, 0
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"), section(sectionTypes, types...), section(sectionImports, imports...),
		section(sectionFuncs, funcs...), section(sectionMemory, []byte{noMaximum, firstPages}), section(sectionGlobals, globals...),
		section(sectionExports, exports...), section(sectionCode, bodies...)), callsHost
}

func unsigned(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func sized(content []byte) []byte { return append(unsigned(nil, len(content)), content...) }

func funcType(params, results int) []byte {
	words := func(n int) []byte { return sized(slices.Repeat([]byte{typeI64}, n)) }
	return slices.Concat([]byte{typeFunc}, words(params), words(results))
}

// An encoder writes one function.
type encoder struct {
	program   *ir.Program
	firstFunc int
	code      []byte
	locals    []int // each variable's, plus 1
	count     int
	labels    []*ir.Label // from the outermost; nil for an if
}

func (e *encoder) function(f *ir.Func) []byte {
	for _, v := range f.Params {
		e.local(v)
	}
	e.block(f.Body.Stmts, nil)
	e.op(opUnreachable, opEnd)
	const groups = 1 // of locals
	locals := append(unsigned([]byte{groups}, e.count-len(f.Params)), typeI64)
	return sized(append(locals, e.code...))
}

func (e *encoder) op(codes ...byte) { e.code = append(e.code, codes...) }

func (e *encoder) opWith(code byte, n int) { e.code = unsigned(append(e.code, code), n) }

func (e *encoder) local(v ir.Var) int {
	if e.locals[v] == 0 {
		e.count++
		e.locals[v] = e.count
	}
	return e.locals[v] - 1
}

func (e *encoder) constant(n int64) {
	e.op(opConst)
	for ; n < -64 || n >= 64; n >>= 7 {
		e.op(byte(n) | 0x80)
	}
	e.op(byte(n) & 0x7F)
}

func (e *encoder) get(values ...ir.Value) {
	for _, v := range values {
		if v.IsConst() {
			e.constant(v.Low)
		} else if global := slices.Index(e.program.Shared, v.Var); global >= 0 {
			e.opWith(opGlobalGet, global)
		} else {
			e.opWith(opLocalGet, e.local(v.Var))
		}
	}
}

func (e *encoder) set(v ir.Var) {
	if global := slices.Index(e.program.Shared, v); global >= 0 {
		e.opWith(opGlobalSet, global)
	} else {
		e.opWith(opLocalSet, e.local(v))
	}
}

func (e *encoder) compare(c ir.Cond) {
	e.get(c.X, c.Y)
	e.op(relationOps[c.Relation])
}

func (e *encoder) branch(code byte, l *ir.Label) {
	e.opWith(code, len(e.labels)-1-slices.Index(e.labels, l))
}

// block writes some statements. A last jump to their end needs no instruction.
func (e *encoder) block(stmts []*ir.Stmt, end *ir.Label) {
	for i, s := range stmts {
		if i == len(stmts)-1 && s.Op == ir.Jump && s.Label == end && s.Cond == (ir.Cond{}) {
			e.block(s.Body.Stmts, nil)
		} else {
			e.stmt(s)
		}
	}
}

func (e *encoder) nest(code byte, l *ir.Label, body func()) {
	e.op(code, typeNone)
	e.labels = append(e.labels, l)
	body()
	e.labels = e.labels[:len(e.labels)-1]
	e.op(opEnd)
}

func (e *encoder) stmt(s *ir.Stmt) {
	switch s.Op {
	case ir.Store:
		e.get(s.A)
		e.op(opWrap)
		e.get(s.B)
		e.op(opStore)
		e.opWith(wordAlignment, int(s.Offset))
	case ir.Call:
		e.get(s.Args...)
		e.opWith(opCall, e.firstFunc+slices.Index(e.program.Funcs, s.Func))
		for _, v := range slices.Backward(s.Results) {
			e.set(v)
		}
	case ir.Scope:
		e.nest(opBlock, s.Label, func() { e.block(s.Body.Stmts, s.Label) })
	case ir.Loop:
		e.nest(opLoop, s.Label, func() { e.block(s.Body.Stmts, nil) })
	case ir.Jump:
		e.jump(s)
	case ir.Return:
		e.get(s.Args...)
		e.op(opReturn)
	default:
		e.expression(s)
		e.set(s.Dst)
		if s.Checked {
			e.checkOverflow(s)
		}
	}
}

func (e *encoder) jump(s *ir.Stmt) {
	taken := func() {
		e.block(s.Body.Stmts, nil)
		e.branch(opBr, s.Label)
	}
	switch {
	case s.Cond == ir.Cond{}:
		taken()
	case len(s.Body.Stmts) == 0:
		e.compare(s.Cond)
		e.branch(opBrIf, s.Label)
	default:
		e.compare(s.Cond)
		e.nest(opIf, nil, taken)
	}
}

func (e *encoder) expression(s *ir.Stmt) {
	switch s.Op {
	case ir.Copy:
		e.get(s.A)
	case ir.Popcount:
		e.get(s.A)
		e.op(opPopcount)
	case ir.Sqrt:
		e.get(s.A)
		e.op(opToFloat, opFloatSqrt, opFromFloat)
	case ir.Select:
		if s.A.Is(1) && s.B.Is(0) {
			e.compare(s.Cond)
			e.op(opExtend)
			return
		}
		e.get(s.A, s.B)
		e.compare(s.Cond)
		e.op(opSelect)
	case ir.Load:
		e.get(s.A)
		e.op(opWrap, opLoad)
		e.opWith(wordAlignment, int(s.Offset))
	case ir.Host:
		e.get(s.Args...)
		e.opWith(opCall, 0)
	default:
		e.apply(s.Op, s.A, s.B)
	}
}

func (e *encoder) apply(op ir.Op, x, y ir.Value) {
	e.get(x, y)
	e.op(arithmeticOps[op])
}

// checkOverflow jumps to a statement's label if its result has wrapped.
func (e *encoder) checkOverflow(s *ir.Stmt) {
	a, b, result := s.A, s.B, s.Dst.Any()
	if s.Op == ir.Add && b.Low < 0 && b.High > 0 {
		a, b = b, a
	}
	against := func(r ir.Relation, v ir.Value) {
		e.get(v)
		e.op(relationOps[r])
		e.branch(opBrIf, s.Label)
	}
	switch {
	case s.Op == ir.Shl:
		e.apply(ir.Shr, result, b)
		against(ir.NotEqual, a)
	case s.Op == ir.Mul:
		e.checkProduct(a, b, result, against)
	case s.Op == ir.Add && b.Low >= 0, s.Op == ir.Sub && b.High <= 0:
		e.get(result)
		against(ir.Less, a)
	case b.Low >= 0, b.High <= 0:
		e.get(result)
		against(ir.Greater, a)
	default:
		// The result's sign is not a's, though b pulled the same way as a.
		e.apply(ir.Xor, a, result)
		if s.Op == ir.Add {
			e.apply(ir.Xor, b, result)
		} else {
			e.apply(ir.Xor, a, b)
		}
		e.op(arithmeticOps[ir.And])
		against(ir.Less, ir.Const(0))
	}
}

// checkProduct spares a division where both factors have 32 bits.
func (e *encoder) checkProduct(a, b, result ir.Value, against func(ir.Relation, ir.Value)) {
	if b.IsConst() && b.Low > 0 {
		e.get(a)
		against(ir.Greater, ir.Const(math.MaxInt64/b.Low))
		e.get(a)
		against(ir.Less, ir.Const(math.MinInt64/b.Low))
		return
	}
	e.apply(ir.Add, a, ir.Const(1<<31))
	e.apply(ir.Add, b, ir.Const(1<<31))
	e.op(arithmeticOps[ir.Or])
	e.constant(1 << 32)
	e.op(relationOps[ir.NotBelow])
	e.nest(opIf, nil, func() {
		e.get(result)
		against(ir.Equal, ir.Const(math.MinInt64)) // dividing it could trap
		e.compare(ir.If(b, ir.NotEqual, ir.Const(0)))
		e.nest(opIf, nil, func() {
			e.apply(ir.Quo, result, b)
			against(ir.NotEqual, a)
		})
	})
}
