package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A loop is where break and continue go.
type loop struct{ end, next *junction }

const (
	// A range up to this long is unrolled, and so is a sequence up to unrolledItems. A longer
	// range may be a line of moves, which is better still.
	unrolledRange, unrolledItems = 24, 64
	// But an unrolled loop may have only this many statements. Each takes a few microseconds to compile.
	quickStatements, thoroughStatements = 300, 4000
)

// forEach compiles a loop over an expression's items.
func (c *compiler) forEach(node syntax.Node, over syntax.Expr, body func(item value)) {
	v, numbered := c.iterable(over)
	c.each(c.nameOf(node), v, func(index ir.Value, item value) {
		if numbered != nil {
			item = tuple{integer(c.Add(*numbered, index)), item}
		}
		body(item)
	})
}

// iterable evaluates what a loop goes over, without making the list that some built-ins would.
// For enumerate, it also returns the first number.
func (c *compiler) iterable(e syntax.Expr) (value, *ir.Value) {
	call, ok := e.(*syntax.CallExpr)
	if !ok {
		return c.expr(e), nil
	}
	f, args := c.expr(call.Fn), c.arguments(call)
	plain := len(args.fixed) > 0 && args.rest == nil && args.names == nil
	switch name := builtinName(f); {
	case !plain:
	case name == "enumerate" && len(args.fixed) <= 2:
		first := ir.Const(0)
		if len(args.fixed) == 2 {
			first = c.integer(args.fixed[1])
			c.require32(first)
		}
		return c.snapshot(call, args.fixed[0]), &first
	case (name == "reversed" || name == "list" || name == "tuple") && len(args.fixed) == 1:
		if c.kindOf(args.fixed[0]) != "range" {
			break
		}
		if s, ok := c.open(args.fixed[0]).(span); ok && name == "reversed" {
			return c.reversedSpan(s), nil
		} else if ok {
			return s, nil
		}
	}
	c.at(call.Lparen)
	return c.call(call, f, args), nil
}

// snapshot returns a sequence's items as they are now.
func (c *compiler) snapshot(node syntax.Node, v value) value {
	switch v := c.use(v).(type) {
	case list:
		return c.itemsOf(v)
	case stored:
		if v.names != nil {
			return c.prelude(node, "builtin_tuple", v)
		}
	}
	return v
}

// each compiles a loop over a value's items.
func (c *compiler) each(at *name, v value, body func(index ir.Value, item value)) {
	v = c.use(v)
	if k, ok := v.(known); ok {
		v = c.iterableOf(k)
	}
	c.meet(func(end *junction) value {
		w := &walk{at, v, c.has(locked, at)}
		c.lock(w, 1)
		c.walking = append(c.walking, w)
		round := func(index ir.Value, item value) { c.round(end, func() { body(index, item) }) }
		if !c.unroll(at, v, end, round) {
			c.roll(at, v, end, round)
		}
		return nil
	})
	c.alive()
}

// iterableOf returns the keys of a dict, or the members of a set, as a tuple.
func (c *compiler) iterableOf(k known) value {
	switch v := k.Value.(type) {
	case *starlark.Dict, *starlark.Set:
		return known{c.keysOf(v.(starlark.Iterable))}
	case Numbers:
		if t := c.membersOf(v, listing); t.complete {
			return known{t.members}
		}
	}
	return k
}

// round compiles one run of a loop's body.
func (c *compiler) round(end *junction, body func()) {
	outer := c.frame.loop
	c.meet(func(next *junction) value {
		c.frame.loop = &loop{end, next}
		body()
		return nil
	})
	c.frame.loop = outer
	c.alive()
}

// unroll compiles a short loop round by round, and reports false if it is not one.
func (c *compiler) unroll(at *name, v value, end *junction, round func(ir.Value, value)) bool {
	most, budget := unrolledItems, quickStatements
	if c.kindOf(v) == "range" {
		most = unrolledRange
	}
	if c.target.Thorough {
		budget = thoroughStatements
	}
	if kind := c.kindOf(v); c.has(rolled, at) || !isSequence(kind) && kind != "range" {
		return false
	}
	length := c.Narrow(c.length(v))
	// A range whose end varies may still be sure to be short.
	s, isSpan := v.(span)
	if !length.IsConst() && !(isSpan && s.start.IsConst() && s.step.Is(1) && c.target.Thorough) || length.High > int64(most) {
		return false
	}
	statements, steps := c.Count, c.steps
	for i := range length.High {
		if !length.IsConst() {
			c.jumpIf(ir.If(ir.Const(s.start.Low+i), ir.NotLess, s.stop), end, nil)
			c.alive()
		}
		round(ir.Const(i), c.item(v, ir.Const(i)))
		// Code that melts away costs little, but must not go on for ever.
		const stepsPerStatement = 16
		used := int64(c.Count - statements + (c.steps-steps)/stepsPerStatement)
		if i+1 < length.High && used*length.High > int64(budget)*(i+1) && c.canRoll(v) {
			c.learn(rolled, at)
			c.fails()
		}
	}
	return true
}

// canRoll reports whether one body can serve for all of a sequence's items.
func (c *compiler) canRoll(v value) bool {
	if l, ok := v.(list); ok {
		v = c.itemsOf(l)
	}
	s := c.shapeOf(v)
	return s.kind == spanKind || isSound(s.boxed().items())
}

func isSound(s *shape) bool {
	if s == nil {
		return true
	}
	for _, field := range s.fields {
		if !isSound(field) {
			return false
		}
	}
	return (s.kind != clashKind || s.names != nil) && isSound(s.inner)
}

// roll compiles a loop's body once.
func (c *compiler) roll(at *name, v value, end *junction, round func(ir.Value, value)) {
	if k, ok := v.(known); ok {
		if set, ok := k.Value.(Numbers); ok {
			c.rollNumbers(at, set, end, round)
			return
		}
	}
	if l, ok := v.(list); ok {
		v = c.itemsOf(l)
	}
	v = c.use(c.open(v))
	if s, ok := v.(span); ok {
		c.rollSpan(at, s, end, round)
		return
	}
	if !isSequence(c.kindOf(v)) {
		c.unsupported("a loop over %s", describe(v))
	}
	if items, ok := v.(tuple); ok {
		v = c.use(c.build(c.shapeOf(items).boxed(), func(_, _ int64) ir.Value { return c.box(items) }))
	}
	length := c.length(v)
	c.rollSpan(at, span{ir.Const(0), length, ir.Const(1)}, end, func(_ ir.Value, index value) {
		round(index.(number).Value, c.item(v, index.(number).Value))
	})
}

// counter returns a first value that has the range of all that a counter will take.
func (c *compiler) counter(first ir.Value, low, high int64) ir.Value {
	v := c.NewVar()
	c.Set(v, first)
	return ir.Value{Var: v, Low: min(first.Low, low), High: max(first.High, high)}
}

func (c *compiler) rollSpan(at *name, s span, end *junction, round func(ir.Value, value)) {
	start, stop, step := c.Narrow(s.start), c.Narrow(s.stop), c.Narrow(s.step)
	limit := func(v ir.Value) ir.Value { return v.Within(-2*maxRange, 2*maxRange) }
	start, stop, step = limit(start), limit(stop), step.Within(-maxRange, maxRange)
	low, high := start.Low, start.High
	if step.High > 0 {
		high = stop.High + step.High - 1
	}
	if step.Low < 0 {
		low = stop.Low + step.Low + 1
	}
	trips := max(int64(min(uint64(max(high, start.High)-min(low, start.Low)), maxRange)), 1)
	counters := []ir.Value{c.counter(start, low, high), c.counter(ir.Const(0), 0, math.MaxInt64)}
	c.repeat(at, trips, counters, func(now []ir.Value) []ir.Value {
		k, index := now[0], now[1]
		switch {
		case step.Low >= 0:
			c.jumpIf(ir.If(k, ir.NotLess, stop), end, nil)
		case step.High <= 0:
			c.jumpIf(ir.If(k, ir.NotGreater, stop), end, nil)
		default:
			ahead := c.Select(ir.If(step, ir.Greater, ir.Const(0)), c.Sub(stop, k), c.Sub(k, stop))
			c.jumpIf(ir.If(ahead, ir.NotGreater, ir.Const(0)), end, nil)
		}
		c.alive()
		round(index.Within(0, trips), integer(c.Narrow(k)))
		return []ir.Value{c.Wrap(ir.Add, k, step), c.Wrap(ir.Add, index, ir.Const(1))}
	})
}

// while unrolls a loop if the ranges show that it soon ends, as one that doubles a number does.
func (c *compiler) while(s *syntax.WhileStmt) {
	at := c.nameOf(s)
	c.meet(func(end *junction) value {
		round := func() {
			c.branch(s.Cond, false, end)
			c.alive()
			c.round(end, func() { c.block(s.Body) })
		}
		if c.target.Thorough && !c.has(rolled, at) {
			for start, rounds := c.Count, 0; rounds < unrolledRange && c.Count-start < thoroughStatements; rounds++ {
				round()
			}
			c.learn(rolled, at)
			c.fails()
		}
		c.repeat(at, 0, nil, func([]ir.Value) []ir.Value {
			round()
			return nil
		})
		return nil
	})
}

// comprehension calls add with the body's value for each round of some clauses.
func (c *compiler) comprehension(e *syntax.Comprehension, clauses []syntax.Node, add func(value)) {
	if len(clauses) == 0 {
		add(c.expr(e.Body))
		return
	}
	switch clause := clauses[0].(type) {
	case *syntax.ForClause:
		c.forEach(clause, clause.X, func(item value) {
			c.assign(clause.Vars, item)
			c.comprehension(e, clauses[1:], add)
		})
	case *syntax.IfClause:
		c.branch(clause.Cond, false, c.frame.loop.next)
		c.alive()
		c.comprehension(e, clauses[1:], add)
	}
}
