package ir

import (
	"math"
	"slices"
)

// A Builder adds statements to a program. Where no path leads, it adds nothing.
type Builder struct {
	*Program
	Site int // where the statements at hand bail out
	// Overflow is where checked arithmetic jumps. If it is nil, that bails out.
	Overflow *Label
	Count    int // statements so far

	block *Block // nil where no path leads
	facts *fact
	open  []*Block // those around it
	memos map[any]memo
}

// A memo is a value that can be used again while its block is open.
type memo struct {
	Value
	block *Block
}

// A fact is a range that a variable is in on the present path. Those on the way there follow it.
type fact struct {
	Value
	before *fact
	depth  int
}

// NewBuilder returns a builder that adds to a block.
func NewBuilder(p *Program, block *Block) *Builder { return &Builder{Program: p, block: block} }

// Dead reports whether no path leads to the next statement.
func (b *Builder) Dead() bool { return b.block == nil }

// NewVar returns a variable that is not in use.
func (p *Program) NewVar() Var {
	p.Vars++
	return p.Vars
}

// Append adds a statement as it is.
func (b *Builder) Append(s *Stmt) {
	if b.block != nil {
		b.block.Stmts = append(b.block.Stmts, s)
		b.Count++
	}
}

// define adds a statement that sets a new variable, which is in a range.
func (b *Builder) define(s Stmt, low, high int64) Value {
	if low == high && !s.Checked {
		return Const(low)
	}
	s.Dst = b.NewVar()
	if s.Checked {
		s.Site, s.Label = b.Site, b.Overflow
		b.addEdge(s.Label, new(Block))
	}
	b.Append(&s)
	if low == high {
		return s.Dst.Any() // the check must stay
	}
	return Value{s.Dst, low, high}
}

// Set gives a variable a value. A variable that is set more than once on a path must be read by [Builder.Get].
func (b *Builder) Set(dst Var, v Value) { b.Append(&Stmt{Op: Copy, Dst: dst, A: b.Narrow(v)}) }

// Get returns what a variable holds now, which the caller knows to be in a range.
func (b *Builder) Get(v Var, low, high int64) Value {
	return b.define(Stmt{Op: Copy, A: v.Any()}, low, high)
}

// Narrow returns v with what the present path shows of its range.
func (b *Builder) Narrow(v Value) Value {
	const mostFacts = 48 // older ones seldom matter
	f := b.facts
	for i := 0; f != nil && i < mostFacts && !v.IsConst(); i++ {
		if f.Var == v.Var {
			return v.Within(f.Low, f.High)
		}
		f = f.before
	}
	return v
}

func (b *Builder) learn(v Value, low, high int64) {
	if narrowed := v.Within(low, high); narrowed != v && v.Var != 0 {
		f := &fact{Value: narrowed, before: b.facts, depth: 1}
		if b.facts != nil {
			f.depth += b.facts.depth
		}
		b.facts = f
	}
}

// assume notes that a comparison holds, whose outcome the ranges did not tell.
func (b *Builder) assume(c Cond) {
	x, y := c.X, c.Y
	switch c.Relation {
	case Equal:
		b.learn(x, y.Low, y.High)
		b.learn(y, x.Low, x.High)
	case NotEqual:
		if x.IsConst() {
			x, y = y, x
		}
		if y.Is(x.Low) {
			b.learn(x, x.Low+1, x.High)
		} else if y.Is(x.High) {
			b.learn(x, x.Low, x.High-1)
		}
	case Less:
		b.learn(x, math.MinInt64, y.High-1)
		b.learn(y, x.Low+1, math.MaxInt64)
	case NotGreater:
		b.learn(x, math.MinInt64, y.High)
		b.learn(y, x.Low, math.MaxInt64)
	case Greater:
		b.assume(Cond{Less, y, x})
	case NotLess:
		b.assume(Cond{NotGreater, y, x})
	case Below:
		if y.Low >= 0 {
			b.learn(x, 0, y.High-1)
		}
	}
}

func (b *Builder) narrowCond(c Cond) Cond { return Cond{c.Relation, b.Narrow(c.X), b.Narrow(c.Y)} }

func (b *Builder) addEdge(l *Label, block *Block) *Edge {
	if b.Dead() {
		return nil
	}
	edge := &Edge{block, b.facts}
	if l != nil {
		l.Edges = append(l.Edges, edge)
	}
	return edge
}

// JumpIf goes to a label, or bails out if that is nil, when a comparison holds. It returns nil if that never happens.
func (b *Builder) JumpIf(c Cond, l *Label) *Edge {
	c = b.narrowCond(c)
	holds, known := c.Known()
	if b.Dead() || known && !holds {
		return nil
	}
	s := &Stmt{Op: Jump, Label: l, Site: b.Site, Body: new(Block)}
	b.Append(s)
	if known {
		edge := b.addEdge(l, s.Body)
		b.block = nil
		return edge
	}
	s.Cond = c
	before := b.facts
	b.assume(c)
	edge := b.addEdge(l, s.Body)
	b.facts = before
	b.assume(c.Not())
	return edge
}

// Jump goes to a label, or bails out if that is nil.
func (b *Builder) Jump(l *Label) *Edge { return b.JumpIf(Cond{}, l) }

// Require bails out unless a comparison holds.
func (b *Builder) Require(c Cond) { b.JumpIf(c.Not(), nil) }

// Return ends the function.
func (b *Builder) Return(values ...Value) {
	b.Append(&Stmt{Op: Return, Args: values})
	b.block = nil
}

// Scope builds a body whose label is just after it.
func (b *Builder) Scope(body func(end *Label)) {
	outer, end := b.block, new(Label)
	if outer == nil {
		return
	}
	s := &Stmt{Op: Scope, Label: end, Body: new(Block)}
	outer.Stmts = append(outer.Stmts, s)
	b.inside(s.Body, func() {
		body(end)
		b.Jump(end)
	})
	if len(end.Edges) == 0 {
		return
	}
	b.block, b.facts = outer, end.Edges[0].facts
	for _, edge := range end.Edges[1:] {
		b.facts = commonFacts(b.facts, edge.facts)
	}
}

func commonFacts(a, b *fact) *fact {
	for a != b && a != nil && b != nil {
		if a.depth >= b.depth {
			a = a.before
		} else {
			b = b.before
		}
	}
	if a != b {
		return nil
	}
	return a
}

// Loop builds a body that repeats until it jumps out, at most trips times if that is not 0.
func (b *Builder) Loop(trips int64, body func()) {
	if b.Dead() {
		return
	}
	s := &Stmt{Op: Loop, Label: new(Label), Body: new(Block), Trips: trips}
	b.Append(s)
	b.inside(s.Body, func() {
		body()
		b.Jump(s.Label)
	})
}

func (b *Builder) inside(block *Block, body func()) {
	b.open, b.block = append(b.open, block), block
	body()
	b.open = b.open[:len(b.open)-1]
}

// Once returns what compute gave for a key, if that is sure to have run, and otherwise calls it.
func (b *Builder) Once(key any, compute func() Value) Value {
	if m, ok := b.memos[key]; ok && slices.Contains(b.open, m.block) {
		return m.Value
	}
	v := compute()
	if b.memos == nil {
		b.memos = map[any]memo{}
	}
	b.memos[key] = memo{v, b.block}
	return v
}

// When builds a body that runs if a comparison holds.
func (b *Builder) When(c Cond, body func()) {
	b.Scope(func(end *Label) {
		b.JumpIf(c.Not(), end)
		if !b.Dead() {
			body()
		}
	})
}

// On builds statements that run when a jump is taken.
func (b *Builder) On(edge *Edge, body func()) {
	block, facts, open := b.block, b.facts, b.open
	b.block, b.facts, b.open = edge.block, edge.facts, nil
	body()
	b.block, b.facts, b.open = block, facts, open
}

// In builds the body of another function.
func (b *Builder) In(f *Func, body func()) { b.On(&Edge{block: &f.Body}, body) }

// Merge returns what is values[i] after edges[i].
func (b *Builder) Merge(edges []*Edge, values []Value) Value {
	merged := values[0]
	for _, v := range values[1:] {
		merged.Low, merged.High = min(merged.Low, v.Low), max(merged.High, v.High)
	}
	if merged.IsConst() {
		return Const(merged.Low) // a variable that has it on one path may not on another
	}
	if merged.Var != 0 && !slices.ContainsFunc(values, func(v Value) bool { return v.Var != merged.Var }) {
		return merged
	}
	merged.Var = b.NewVar()
	for i, edge := range edges {
		b.On(edge, func() { b.Set(merged.Var, values[i]) })
	}
	return merged
}

// SetAll gives several variables their values at once, as the end of a loop must.
func (b *Builder) SetAll(vars []Var, values []Value) {
	copies := make([]Value, len(values))
	for i, v := range values {
		copies[i] = b.define(Stmt{Op: Copy, A: v}, v.Low, v.High)
	}
	for i, v := range vars {
		b.Set(v, copies[i])
	}
}

// Load returns the word at an address plus an offset, which the caller knows to be in a range.
func (b *Builder) Load(address Value, offset, low, high int64) Value {
	return b.define(Stmt{Op: Load, A: b.Narrow(address), Offset: offset}, low, high)
}

// LoadBytes returns a number without a sign that is narrower than a word.
func (b *Builder) LoadBytes(address Value, offset int64, bytes int) Value {
	return b.define(Stmt{Op: Load, A: address, Offset: offset, Bytes: bytes}, 0, 1<<(8*bytes)-1)
}

// Store writes a word at an address plus an offset.
func (b *Builder) Store(address Value, offset int64, v Value) {
	b.Append(&Stmt{Op: Store, A: b.Narrow(address), B: b.Narrow(v), Offset: offset})
}

// Host calls the host with two numbers.
func (b *Builder) Host(x, y Value, low, high int64) Value {
	return b.define(Stmt{Op: Host, Args: []Value{x, y}}, low, high)
}

// AppendChecked adds checked arithmetic that jumps to a label if it overflows.
func (b *Builder) AppendChecked(s *Stmt, l *Label) {
	checked := *s
	checked.Label = l
	b.addEdge(l, new(Block))
	b.Append(&checked)
}
