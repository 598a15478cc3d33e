// Package ir is the form that rules take between Starlark and WebAssembly: statements on
// 64-bit numbers, in nested scopes and loops.
//
// The runtime that it ends up on does almost no optimising, so that is done here. The
// [Builder] folds constants and knows a range for every number, which removes most checks
// for overflow. [Program.Prune] drops what is never used, and [Program.FindLines] gives a
// loop whose moves go by even steps a way to name them all at once.
//
// Whatever compiled code cannot do exactly, from a division by zero to a number over 64
// bits, it gives up on: it bails out, and the interpreter takes that position.
package ir

import (
	"context"
	"math"
)

// A Var is a variable. Most are set by one statement. One that takes a value from each of
// several paths is set by a [Copy] on each.
type Var int32

// A Value is a variable and the range that it is known to be in, or a constant if that has one number.
type Value struct {
	Var       Var
	Low, High int64
}

// Const returns a constant.
func Const(n int64) Value { return Value{0, n, n} }

// IsConst reports whether v can be only v.Low.
func (v Value) IsConst() bool { return v.Low == v.High }

// Is reports whether v is the constant n.
func (v Value) Is(n int64) bool { return v.Low == n && v.High == n }

// Same reports whether two values are sure to be equal.
func (v Value) Same(w Value) bool { return v.Var != 0 && v.Var == w.Var || v.IsConst() && w.Is(v.Low) }

// Within returns v, which the caller knows to be in a range.
func (v Value) Within(low, high int64) Value {
	if max(v.Low, low) > min(v.High, high) {
		return v // the code is never reached
	}
	return Value{v.Var, max(v.Low, low), min(v.High, high)}
}

// Any returns a variable of which nothing is known.
func (v Var) Any() Value { return Value{v, math.MinInt64, math.MaxInt64} }

// An Op is a kind of statement.
type Op uint8

// Up to Load, they set Dst from A and B, and do nothing else.
const (
	Copy Op = iota
	Add
	Sub
	Mul
	Quo // rounds towards zero
	QuoUnsigned
	RemUnsigned
	And
	Or
	Xor
	Shl
	Shr
	ShrUnsigned
	Popcount
	Sqrt   // of a float, so it may be one off
	Select // A if Cond holds, and otherwise B
	Load   // the word at the address A + Offset

	Store  // B there
	Host   // calls the host with Args
	Call   // calls Func with Args, and sets Results
	Scope  // runs Body; a jump to its Label leaves it
	Loop   // runs Body; a jump to its Label starts it again
	Jump   // if Cond holds, runs Body and goes to Label; without one, it bails out at Site
	Return // Args

	Emit       // names Move
	OpenSplit  // the moves up to CloseSplit are the parts of one
	CloseSplit //
	OpenRun    // the moves up to CloseRun are each the first of A, and have steps
	CloseRun   //
	SetResult  // to A
)

// A Stmt is a statement.
type Stmt struct {
	Op   Op
	Dst  Var
	A, B Value
	Cond Cond
	// Checked arithmetic jumps as a Jump does if it overflows, and otherwise wraps.
	Checked bool
	Offset  int64
	Bytes   int // that a load or a store takes, if not a word's
	Site    int

	Label   *Label
	Body    *Block
	Func    *Func
	Args    []Value
	Results []Var
	Move    *Move
	Trips   int64 // the most that a loop can make, or 0 if that is not known
}

// A Block is some statements.
type Block struct{ Stmts []*Stmt }

// A Label is where a jump goes.
type Label struct{ Edges []*Edge }

// An Edge is one jump to a label. Statements can be added to it later, with [Builder.On].
type Edge struct {
	block *Block
	facts *fact
}

// A Move is one that the rules name.
type Move struct {
	Parts []Part
	Split bool
	Inner bool // it is one part of the split that is open
	InRun bool // it is the first of the run that is open, and its parts have steps
	Score Value
}

// A Part is a position: some numbers, and then Count more that are in memory at Data.
type Part struct {
	Numbers     []Value
	Steps       []Value // in a run
	Data, Count Value
}

// A Func is a function. All but the first of a program are there because they recur.
type Func struct {
	Params  []Var
	Results int
	Body    Block
}

// A Program is some functions. It starts at the first.
type Program struct {
	Funcs []*Func
	Vars  Var // the last in use
	// Shared variables belong to no one function.
	Shared []Var
	// Addresses are variables that only loads and stores read, and so can have 32 bits.
	Addresses []Var
}

// A Relation is how two numbers compare.
type Relation uint8

// The relations. Each is next to its opposite. Below and NotBelow take the numbers as unsigned.
const (
	Equal Relation = iota
	NotEqual
	Less
	NotLess
	Greater
	NotGreater
	Below
	NotBelow
)

// A Cond is a comparison. The zero Cond always holds.
type Cond struct {
	Relation Relation
	X, Y     Value
}

// Not returns the opposite.
func (c Cond) Not() Cond { return Cond{c.Relation ^ 1, c.X, c.Y} }

// If returns the comparison of x with y.
func If(x Value, r Relation, y Value) Cond { return Cond{r, x, y} }

// Known returns whether a comparison holds, and reports false if the ranges do not tell.
func (c Cond) Known() (holds, known bool) {
	x, y := c.X, c.Y
	switch c.Relation {
	case Equal:
		return x.Same(y), x.Same(y) || x.High < y.Low || y.High < x.Low
	case Greater:
		return Cond{Less, y, x}.Known()
	case Below:
		if x.High < 0 && y.Low >= 0 {
			return false, true
		}
		if x.Low < 0 || y.Low < 0 {
			return false, false
		}
		fallthrough
	case Less:
		return x.High < y.Low, x.High < y.Low || x.Low >= y.High || x.Same(y)
	}
	holds, known = c.Not().Known()
	return !holds, known
}

// Walk calls visit with each statement of a block, those inside others too.
func (b *Block) Walk(visit func(*Stmt)) {
	for _, s := range b.Stmts {
		visit(s)
		if s.Body != nil {
			s.Body.Walk(visit)
		}
	}
}

// uses calls visit with each value that a statement reads.
func (s *Stmt) uses(visit func(Value)) {
	visit(s.A)
	visit(s.B)
	visit(s.Cond.X)
	visit(s.Cond.Y)
	for _, v := range s.Args {
		visit(v)
	}
	if s.Move == nil {
		return
	}
	visit(s.Move.Score)
	for _, part := range s.Move.Parts {
		visit(part.Data)
		visit(part.Count)
		for i, v := range part.Numbers {
			visit(v)
			if part.Steps != nil {
				visit(part.Steps[i])
			}
		}
	}
}

// A Unit is rules that have been compiled, before a loop over positions is put around them.
// Its first function is their body, which names the moves of one position.
type Unit struct {
	Program
	// The body reads the position from these, or else from memory: Count numbers at Data.
	Numbers     []Value
	Data, Count Value
	Mover       Value

	// Tables are the words that memory starts with. Lists that the rules make go from
	// Heap up, and must stay below HeapEnd.
	Tables        []int64
	Heap, HeapEnd Var
	// Hosts are what a [Host] statement's first argument picks from.
	Hosts []func(ctx context.Context, n int64) int64
}

// SiteFull is the site of bailing out for want of memory. The rules' own sites are above it.
const SiteFull = 0
