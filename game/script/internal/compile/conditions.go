package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

var relations = map[syntax.Token]ir.Relation{
	syntax.EQL: ir.Equal, syntax.NEQ: ir.NotEqual, syntax.LT: ir.Less, syntax.GE: ir.NotLess, syntax.GT: ir.Greater, syntax.LE: ir.NotGreater,
}

func isComparison(op syntax.Token) bool {
	_, ok := relations[op]
	return ok || op == syntax.IN || op == syntax.NOT_IN
}

// always returns a comparison that holds, or one that does not.
func always(holds bool) ir.Cond {
	if holds {
		return ir.Cond{}
	}
	return ir.Cond{}.Not()
}

func nonzero(v ir.Value) ir.Cond { return ir.If(v, ir.NotEqual, ir.Const(0)) }

// branch goes to a junction if an expression's truth is as given.
func (c *compiler) branch(e syntax.Expr, when bool, to *junction) {
	var cond ir.Cond
	switch e := unparen(e).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			c.branch(e.X, !when, to)
			return
		}
		cond = c.truth(c.expr(e))
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			c.branchOnBoth(e, when, to)
			return
		}
		if !isComparison(e.Op) {
			cond = c.truth(c.expr(e))
			break
		}
		x, y := c.expr(e.X), c.expr(e.Y)
		c.at(e.OpPos)
		cond = c.compare(e, e.Op, x, y)
	default:
		cond = c.truth(c.expr(e))
	}
	if !when {
		cond = cond.Not()
	}
	c.jumpIf(cond, to, nil)
}

func (c *compiler) branchOnBoth(e *syntax.BinaryExpr, when bool, to *junction) {
	settles := e.Op == syntax.OR // the truth of the first that spares the second
	c.meet(func(past *junction) value {
		if when == settles {
			past = to
		}
		c.branch(e.X, settles, past)
		c.alive()
		c.branch(e.Y, when, to)
		return nil
	})
}

func (c *compiler) truth(v value) ir.Cond {
	switch v := v.(type) {
	case number:
		return nonzero(v.Value)
	case known:
		return always(bool(v.Truth()))
	case *closure, intrinsic:
		return always(true)
	case method:
		c.unsupported("a method as a value")
	case optional:
		return c.ifPresent(v, false, c.truth)
	}
	return nonzero(c.length(v))
}

// ifPresent returns a test of an optional's value, or a fixed answer where it is None.
func (c *compiler) ifPresent(o optional, ifNone bool, test func(value) ir.Cond) ir.Cond {
	isNone := func(otherwise *junction) { c.jumpIf(ir.If(o.present, ir.Equal, ir.Const(0)), otherwise, nil) }
	answer := c.choose(isNone,
		func() value { return boolean(c.Truth(test(o.value))) },
		func() value { return boolean(c.Truth(always(ifNone))) })
	return c.truth(answer)
}

func (c *compiler) compare(node syntax.Node, op syntax.Token, x, y value) ir.Cond {
	switch op {
	case syntax.IN:
		return c.contains(node, c.use(y), x)
	case syntax.NOT_IN:
		return c.contains(node, c.use(y), x).Not()
	case syntax.EQL:
		return c.equal(node, x, y)
	case syntax.NEQ:
		return c.equal(node, x, y).Not()
	}
	x, y = c.use(x), c.use(y)
	a, aIsNumber := x.(number)
	b, bIsNumber := y.(number)
	switch kind := c.kindOf(x); {
	case aIsNumber && bIsNumber && a.isBool == b.isBool:
		return ir.If(a.Value, relations[op], b.Value)
	case isSequence(kind) && kind == c.kindOf(y):
		return ir.If(c.integer(c.prelude(node, "ordering", x, y)), relations[op], ir.Const(0))
	}
	return c.compareKnown(op, x, y)
}

func (c *compiler) compareKnown(op syntax.Token, x, y value) ir.Cond {
	a, b := c.lower(x), c.lower(y)
	if _, ok := x.(known); !ok {
		x = y
	}
	if a == nil || b == nil {
		c.unsupported("%s", describe(x))
	}
	holds, err := starlark.Compare(op, a, b)
	if err != nil {
		c.fails()
	}
	return always(holds)
}

func (c *compiler) equal(node syntax.Node, x, y value) ir.Cond {
	if _, ok := y.(optional); ok {
		x, y = y, x
	}
	if o, ok := x.(optional); ok {
		if _, ok := y.(optional); ok {
			y = c.use(y)
		}
		return c.ifPresent(o, same(y, none), func(x value) ir.Cond { return c.equal(node, x, y) })
	}
	x, y = c.use(x), c.use(y)
	a, aIsNumber := x.(number)
	b, bIsNumber := y.(number)
	switch xKind, yKind := c.kindOf(x), c.kindOf(y); {
	case xKind != yKind && isPlain(xKind) && isPlain(yKind):
		return always(false)
	case aIsNumber && bIsNumber:
		return ir.If(a.Value, ir.Equal, b.Value)
	case isSequence(xKind) && xKind == yKind:
		return c.truth(c.prelude(node, "equal", x, y))
	}
	return c.compareKnown(syntax.EQL, x, y)
}

// isPlain reports whether values of a type differ from those of any other such type.
func isPlain(kind string) bool {
	return isSequence(kind) || kind == "int" || kind == "bool" || kind == "NoneType" || kind == "string" || kind == "function"
}

func (c *compiler) contains(node syntax.Node, container, item value) ir.Cond {
	k, isKnown := container.(known)
	if frozen := c.lower(item); isKnown && frozen != nil {
		return c.truth(c.folded(func() (starlark.Value, error) { return starlark.Binary(syntax.IN, frozen, k.Value) }))
	}
	if c.kindOf(container) == "range" {
		if s, ok := c.open(container).(span); ok {
			n := c.integer(item)
			return c.truth(c.prelude(node, "in_range", integer(n), integer(s.start), integer(s.step), integer(c.spanLength(s))))
		}
	}
	if n, ok := item.(number); ok && isKnown && !n.isBool {
		if cond, ok := c.isMember(node, k.Value, n.Value); ok {
			return cond
		}
	}
	if isKnown && (k.Type() == "set" || k.Type() == "dict") {
		if !c.isHashable(item) {
			c.unsupported("a %s of these", k.Type())
		}
		container = c.iterableOf(k)
	}
	if !isSequence(c.kindOf(container)) {
		c.unsupported("%s", describe(container))
	}
	return c.truth(c.prelude(node, "contains", container, item))
}

// isHashable reports whether a value is sure to be, and is short enough to be sought by comparing.
func (c *compiler) isHashable(v value) bool {
	if items, ok := v.(tuple); ok {
		return !slices.ContainsFunc(items, func(item value) bool { return !c.isHashable(item) })
	}
	_, ok := v.(number)
	return ok
}
