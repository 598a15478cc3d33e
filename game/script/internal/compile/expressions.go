package compile

import (
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A list that is made empty has room for this many items, if it is in memory.
const firstRoom = 8

func (c *compiler) expr(e syntax.Expr) value {
	v := c.evaluate(e)
	c.alive()
	return v
}

func (c *compiler) exprs(list []syntax.Expr) tuple {
	values := make(tuple, len(list))
	for i, e := range list {
		values[i] = c.expr(e)
	}
	return values
}

func (c *compiler) evaluate(e syntax.Expr) value {
	switch e := e.(type) {
	case *syntax.Ident:
		return c.variable(e)
	case *syntax.Literal:
		return literal(e)
	case *syntax.ParenExpr:
		return c.expr(e.X)
	case *syntax.TupleExpr:
		return c.exprs(e.List)
	case *syntax.ListExpr:
		return c.newList(e, c.exprs(e.List), ir.Const(firstRoom))
	case *syntax.DictExpr:
		return c.dict(e)
	case *syntax.Comprehension:
		if e.Curly {
			c.at(e.Lbrack)
			c.unsupported("a dict")
		}
		items := c.newList(e, tuple{}, ir.Const(firstRoom))
		c.comprehension(e, e.Clauses, func(item value) { c.appendTo(items, item) })
		return items
	case *syntax.CondExpr:
		test := func(otherwise *junction) { c.branch(e.Cond, false, otherwise) }
		return c.choose(test, func() value { return c.expr(e.True) }, func() value { return c.expr(e.False) })
	case *syntax.LambdaExpr:
		return c.define(e.Function.(*resolve.Function))
	case *syntax.DotExpr:
		return method{c.use(c.expr(e.X)), e.Name.Name}
	case *syntax.IndexExpr:
		sequence, index := c.expr(e.X), c.expr(e.Y)
		c.at(e.Lbrack)
		return c.index(e, sequence, index)
	case *syntax.SliceExpr:
		return c.slice(e)
	case *syntax.CallExpr:
		f, args := c.expr(e.Fn), c.arguments(e)
		c.at(e.Lparen)
		return c.call(e, f, args)
	case *syntax.UnaryExpr:
		return c.unary(e)
	}
	return c.operate(e.(*syntax.BinaryExpr))
}

func literal(e *syntax.Literal) value {
	switch v := e.Value.(type) {
	case int64:
		return integer(ir.Const(v))
	case *big.Int:
		return lift(starlark.MakeBigInt(v))
	case float64:
		return known{starlark.Float(v)}
	}
	if e.Token == syntax.BYTES {
		return known{starlark.Bytes(e.Value.(string))}
	}
	return known{starlark.String(e.Value.(string))}
}

// dict compiles one whose entries are all known. Any change to it is left to the interpreter.
func (c *compiler) dict(e *syntax.DictExpr) value {
	dict := starlark.NewDict(len(e.List))
	for i, entry := range e.List {
		key, v := c.lower(c.expr(entry.(*syntax.DictEntry).Key)), c.lower(c.expr(entry.(*syntax.DictEntry).Value))
		c.at(e.Lbrace)
		if key == nil || v == nil || dict.SetKey(key, v) != nil || dict.Len() != i+1 {
			c.unsupported("a dict")
		}
	}
	dict.Freeze()
	return known{dict}
}

func (c *compiler) variable(id *syntax.Ident) value {
	b := id.Binding.(*resolve.Binding)
	var v value
	switch {
	case b.Scope < resolve.Global:
		v = c.local(c.frame, b)
	case id.NamePos.Filename() == preludeName:
		v = c.preludeName(id.Name)
	default:
		v = lift(c.rules.Names[id.Name])
	}
	switch o := v.(type) {
	case nil:
		c.at(id.NamePos)
		c.unsupported("a variable of a function that has returned")
	case clash:
		c.at(id.NamePos)
		c.resolve(o)
	case optional:
		if !o.isNone {
			c.at(id.NamePos)
			return c.use(o)
		}
	}
	return v
}

// local returns a variable of a frame, or of one that it was defined in.
func (c *compiler) local(f *frame, b *resolve.Binding) value {
	for ; f != nil && f.closure != nil && !f.returned; f = f.outer {
		if f.owns(b) {
			return c.state[slot{name: c.nameIn(f.context, b.First)}]
		}
		for i, free := range f.FreeVars {
			if free.First == b.First && f.captured != nil {
				_, v := f.captured.FreeVar(i)
				return lift(v)
			}
		}
	}
	return nil
}

func (c *compiler) slice(e *syntax.SliceExpr) value {
	v := c.use(c.expr(e.X))
	parts := tuple{none, none, none}
	for i, part := range []syntax.Expr{e.Lo, e.Hi, e.Step} {
		if part != nil {
			parts[i] = c.expr(part)
		}
	}
	c.at(e.Lbrack)
	kind := c.kindOf(v)
	if !isSequence(kind) && kind != "range" {
		c.unsupported("a slice of %s", describe(v))
	}
	indexes := c.sliceSpan(c.length(v), parts[0], parts[1], parts[2])
	if kind == "range" {
		s, ok := c.open(v).(span)
		if !ok {
			c.unsupported("a range this large")
		}
		return c.sliceOfSpan(s, indexes)
	}
	return c.like(kind, c.prelude(e, "items_at", v, indexes))
}

// like returns a list that nothing else refers to, or a tuple of its items.
func (c *compiler) like(kind string, items value) value {
	if kind == "tuple" {
		return c.freeze(items)
	}
	return items
}

func (c *compiler) unary(e *syntax.UnaryExpr) value {
	if e.Op == syntax.NOT {
		return boolean(c.Truth(c.truth(c.expr(e.X)).Not()))
	}
	v := c.expr(e.X)
	c.at(e.OpPos)
	if k, ok := v.(known); ok {
		return c.folded(func() (starlark.Value, error) { return starlark.Unary(e.Op, k.Value) })
	}
	n := c.integer(v)
	switch e.Op {
	case syntax.MINUS:
		n = c.Sub(ir.Const(0), n)
	case syntax.TILDE:
		n = c.Sub(ir.Const(-1), n)
	}
	return integer(n)
}

func (c *compiler) operate(e *syntax.BinaryExpr) value {
	x := c.expr(e.X)
	if e.Op == syntax.AND || e.Op == syntax.OR {
		settled := c.truth(x)
		if e.Op == syntax.AND {
			settled = settled.Not()
		}
		test := func(otherwise *junction) { c.jumpIf(settled.Not(), otherwise, nil) }
		return c.choose(test, func() value { return x }, func() value { return c.expr(e.Y) })
	}
	y := c.expr(e.Y)
	c.at(e.OpPos)
	if isComparison(e.Op) {
		return boolean(c.Truth(c.compare(e, e.Op, x, y)))
	}
	return c.binary(e, e.Op, x, y)
}

var bitwiseOps = map[syntax.Token]ir.Op{syntax.AMP: ir.And, syntax.PIPE: ir.Or, syntax.CIRCUMFLEX: ir.Xor}

func (c *compiler) binary(node syntax.Node, op syntax.Token, x, y value) value {
	x, y = c.use(x), c.use(y)
	xKind, yKind := c.kindOf(x), c.kindOf(y)
	switch {
	case op == syntax.PLUS && isSequence(xKind) && xKind == yKind:
		return c.like(xKind, c.prelude(node, "concatenated", x, y))
	case op == syntax.STAR && isSequence(xKind) && yKind == "int":
		return c.like(xKind, c.prelude(node, "repeated", x, y))
	case op == syntax.STAR && isSequence(yKind) && xKind == "int":
		return c.binary(node, op, y, x)
	}
	if knownX, knownY := c.lower(x), c.lower(y); knownX != nil && knownY != nil && (op != syntax.STAR || xKind == yKind) {
		return c.folded(func() (starlark.Value, error) { return starlark.Binary(op, knownX, knownY) })
	}
	a, b := c.integer(x), c.integer(y)
	var result ir.Value
	switch op {
	case syntax.PLUS:
		result = c.Add(a, b)
	case syntax.MINUS:
		result = c.Sub(a, b)
	case syntax.STAR:
		result = c.Mul(a, b)
	case syntax.SLASHSLASH:
		result, _ = c.DivMod(a, b)
	case syntax.PERCENT:
		_, result = c.DivMod(a, b)
	case syntax.LTLT:
		result = c.Shl(a, b)
	case syntax.GTGT:
		result = c.Shr(a, b)
	case syntax.SLASH:
		c.unsupported("/, which makes a float where // would not,")
	default:
		result = c.Bitwise(bitwiseOps[op], a, b)
	}
	return integer(result)
}

// folded returns what the interpreter works out now. Any change to it is left to the interpreter too.
func (c *compiler) folded(compute func() (starlark.Value, error)) value {
	v, err := compute()
	if err != nil {
		c.fails()
	}
	v.Freeze()
	return lift(v)
}
