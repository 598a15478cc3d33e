// Package wasm turns a program into WebAssembly, and runs it on wazero.
//
// lower.go wraps the rules in a loop over positions, and turns their moves into stores, as
// tape.go or keys.go wants them. encode.go writes the bytes. machine.go runs them, and
// lister.go and kernel.go hand over what they wrote.
package wasm

import (
	"encoding/binary"
	"slices"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// The opcodes and codes in use, from the WebAssembly core specification, section 5.
const (
	opUnreachable = 0x00
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opElse        = 0x05
	opEnd         = 0x0B
	opBr          = 0x0C
	opReturn      = 0x0F
	opCall        = 0x10
	opSelect      = 0x1B
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opGlobalGet   = 0x23
	opGlobalSet   = 0x24
	opSmallConst  = 0x41
	opConst       = 0x42
	opPopcount    = 0x7B
	opFloatSqrt   = 0x9F
	opWrap        = 0xA7
	opExtend      = 0xAD
	opFromFloat   = 0xB0
	opToFloat     = 0xB9

	typeNone, typeFunc, typeI32, typeI64 = 0x40, 0x60, 0x7F, 0x7E

	sectionTypes, sectionImports, sectionFuncs, sectionMemory, sectionGlobals, sectionExports, sectionCode = 1, 2, 3, 5, 6, 7, 10
	kindFunc, kindMemory                                                                                   = 0, 2
)

var (
	arithmeticOps = [...]byte{ir.Add: 0x7C, ir.Sub: 0x7D, ir.Mul: 0x7E, ir.Quo: 0x7F, ir.QuoUnsigned: 0x80, ir.RemUnsigned: 0x82,
		ir.And: 0x83, ir.Or: 0x84, ir.Xor: 0x85, ir.Shl: 0x86, ir.Shr: 0x87, ir.ShrUnsigned: 0x88}
	// By their bytes, with 0 for a word.
	loadOps, storeOps = [...]byte{0x29, 1: 0x31, 2: 0x33, 4: 0x35}, [...]byte{0x37, 1: 0x3C, 2: 0x3D, 4: 0x3E}
	relationOps       = [...]byte{ir.Equal: 0x51, ir.NotEqual: 0x52, ir.Less: 0x53, ir.Below: 0x54, ir.Greater: 0x55,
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
		e := &encoder{program: p, firstFunc: len(imports), locals: make([]int, p.Vars+1), ands: findAnds(f)}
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
	ands      map[ir.Var]bool
	labels    []*ir.Label // from the outermost; nil for an if
}

func (e *encoder) function(f *ir.Func) []byte {
	for _, v := range f.Params {
		e.local(v)
	}
	for _, v := range e.program.Addresses {
		e.local(v)
	}
	narrowEnd := e.count
	e.block(f.Body.Stmts)
	e.op(opUnreachable, opEnd)
	const groups = 2 // of locals
	locals := append(unsigned([]byte{groups}, narrowEnd-len(f.Params)), typeI32)
	locals = append(unsigned(locals, e.count-narrowEnd), typeI64)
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

func (e *encoder) address(v ir.Value) {
	e.get(v)
	if v.IsConst() || !slices.Contains(e.program.Addresses, v.Var) {
		e.op(opWrap)
	}
}

func (e *encoder) access(code byte, offset int64) {
	const alignment = 0 // only a hint
	e.op(code)
	e.opWith(alignment, int(offset))
}

func (e *encoder) set(v ir.Var) {
	if slices.Contains(e.program.Addresses, v) {
		e.op(opWrap)
	}
	if global := slices.Index(e.program.Shared, v); global >= 0 {
		e.opWith(opGlobalSet, global)
	} else {
		e.opWith(opLocalSet, e.local(v))
	}
}

func (e *encoder) compare(c ir.Cond) {
	for _, v := range [...]ir.Value{c.X, c.Y} {
		e.get(v)
		if e.ands[v.Var] && c.Relation > ir.NotEqual {
			e.constant(0)
			e.op(arithmeticOps[ir.Add])
		}
	}
	e.op(relationOps[c.Relation])
}

// findAnds returns the variables that wazero may see as the result of an and. Version 1.12 turns
// a branch on 0 < (a & b) into one on (a & b) < 0. Adding 0 to such a variable keeps it from that.
func findAnds(f *ir.Func) map[ir.Var]bool {
	ands := map[ir.Var]bool{}
	for count := -1; count < len(ands); {
		count = len(ands)
		f.Body.Walk(func(s *ir.Stmt) {
			mayPassOn := s.Op == ir.Copy || s.Op == ir.Shl || s.Op == ir.Shr || s.Op == ir.ShrUnsigned
			if s.Op == ir.And || mayPassOn && ands[s.A.Var] {
				ands[s.Dst] = true
			}
		})
	}
	return ands
}

func (e *encoder) branch(l *ir.Label) {
	e.opWith(opBr, len(e.labels)-1-slices.Index(e.labels, l))
}

// block writes some statements. All that follows a jump that may not be taken goes into the first
// arm of an if, and the jump into the second. wazero then lets the usual path fall through, and
// makes the test and the branch one pair of instructions, which it does not for a br_if.
func (e *encoder) block(stmts []*ir.Stmt) {
	for i, s := range stmts {
		switch {
		case s.Op == ir.Jump && s.Cond != ir.Cond{}:
			e.compare(s.Cond.Not())
			e.unless(func() { e.jump(s) }, stmts[i+1:])
			return
		case s.Checked:
			e.stmt(s)
			e.fits(s)
			e.unless(func() { e.branch(s.Label) }, stmts[i+1:])
			return
		}
		e.stmt(s)
	}
}

// unless goes on with the rest if the test that has been written holds.
func (e *encoder) unless(otherwise func(), rest []*ir.Stmt) {
	e.nest(opIf, nil, func() {
		e.block(rest)
		e.op(opElse)
		otherwise()
	})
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
		e.address(s.A)
		e.get(s.B)
		e.access(storeOps[s.Bytes], s.Offset)
	case ir.Call:
		e.get(s.Args...)
		e.opWith(opCall, e.firstFunc+slices.Index(e.program.Funcs, s.Func))
		for _, v := range slices.Backward(s.Results) {
			e.set(v)
		}
	case ir.Scope:
		e.nest(opBlock, s.Label, func() { e.block(s.Body.Stmts) })
	case ir.Loop:
		e.nest(opLoop, s.Label, func() { e.block(s.Body.Stmts) })
	case ir.Jump:
		e.jump(s)
	case ir.Return:
		e.get(s.Args...)
		e.op(opReturn)
	default:
		e.expression(s)
		e.set(s.Dst)
	}
}

func (e *encoder) jump(s *ir.Stmt) {
	e.block(s.Body.Stmts)
	e.branch(s.Label)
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
		e.address(s.A)
		e.access(loadOps[s.Bytes], s.Offset)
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
