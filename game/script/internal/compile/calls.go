package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// arguments are those of a call.
type arguments struct {
	fixed tuple
	rest  value // after *, if its length is not fixed
	names []string
	named tuple
}

// A sequence after * is spelt out up to this length.
const spreadItems = 128

func (c *compiler) arguments(call *syntax.CallExpr) (args arguments) {
	for _, arg := range call.Args {
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			args.names = append(args.names, named.X.(*syntax.Ident).Name)
			args.named = append(args.named, c.expr(named.Y))
			continue
		}
		starred, ok := arg.(*syntax.UnaryExpr)
		switch {
		case ok && starred.Op == syntax.STARSTAR:
			c.at(starred.OpPos)
			c.unsupported("**")
		case ok && starred.Op == syntax.STAR:
			v := c.use(c.expr(starred.X))
			items, fixed := c.fixedItems(v, spreadItems)
			args.fixed = append(args.fixed, items...)
			if !fixed {
				args.rest = v
			}
		default:
			args.fixed = append(args.fixed, c.expr(arg))
		}
	}
	return args
}

// all returns the positional arguments as one tuple.
func (c *compiler) all(node syntax.Node, args arguments) value {
	if args.rest == nil {
		return args.fixed
	}
	if c.kindOf(args.rest) == "tuple" && len(args.fixed) == 0 {
		return args.rest
	}
	return c.freeze(c.prelude(node, "concatenated", args.fixed, args.rest))
}

func (c *compiler) define(f *resolve.Function) *closure {
	cl := &closure{Function: f, outer: c.frame}
	for _, param := range f.Params {
		switch param := param.(type) {
		case *syntax.BinaryExpr:
			cl.defaults = append(cl.defaults, c.expr(param.Y))
		case *syntax.Ident:
			cl.defaults = append(cl.defaults, nil)
		}
	}
	return cl
}

// closureOf returns a function that the top level made.
func (c *compiler) closureOf(f *starlark.Function) *closure {
	cl := &closure{Function: c.rules.Syntax[PlaceOf(f.Position())], captured: f}
	for i := range namedParams(cl.Function) {
		cl.defaults = append(cl.defaults, lift(f.ParamDefault(i)))
	}
	return cl
}

// namedParams counts those without a star. They are a function's first locals, and the one with a star is next.
func namedParams(f *resolve.Function) (count int) {
	for _, param := range f.Params {
		if _, starred := param.(*syntax.UnaryExpr); !starred {
			count++
		}
	}
	return count
}

func (c *compiler) call(node syntax.Node, f value, args arguments) value {
	switch f := c.use(f).(type) {
	case *closure:
		return c.enter(node, f, args)
	case method:
		return c.callMethod(node, f, args)
	case intrinsic:
		return c.callIntrinsic(node, f, args.fixed)
	case known:
		if function, ok := f.Value.(*starlark.Function); ok {
			return c.enter(node, c.closureOf(function), args)
		}
		if name := builtinName(f); name != "" {
			return c.callBuiltin(node, f.Value, name, args)
		}
	}
	c.unsupported("this call")
	return nil
}

// bind returns the values of a function's parameters.
func (c *compiler) bind(node syntax.Node, f *closure, args arguments) tuple {
	if f.HasKwargs {
		c.unsupported("**")
	}
	params := make(tuple, len(f.defaults))
	positional := len(params) - f.NumKwonlyParams
	var rest value = args.fixed[min(positional, len(args.fixed)):]
	switch {
	case args.rest == nil:
	case !f.HasVarargs:
		wanted := positional - len(args.fixed)
		for _, name := range args.names {
			if slices.ContainsFunc(f.Locals[:positional], func(b *resolve.Binding) bool { return b.First.Name == name }) {
				wanted--
			}
		}
		args.fixed = append(args.fixed, c.unpack(args.rest, max(wanted, 0))...)
	case len(args.fixed) >= positional:
		rest = c.all(node, arguments{fixed: rest.(tuple), rest: args.rest})
	default:
		c.unsupported("a * whose length varies, for named parameters")
	}
	if len(args.fixed) > positional && !f.HasVarargs {
		c.fails()
	}
	copy(params[:positional], args.fixed)
	for i, name := range args.names {
		j := slices.IndexFunc(f.Locals[:len(params)], func(b *resolve.Binding) bool { return b.First.Name == name })
		if j < 0 || params[j] != nil {
			c.fails()
		}
		params[j] = args.named[i]
	}
	for i := range params {
		if params[i] == nil {
			params[i] = f.defaults[i]
		}
		if params[i] == nil {
			c.fails()
		}
	}
	if f.HasVarargs {
		params = append(params, rest)
	}
	return params
}

// enter compiles a call of a def or a lambda: in place, unless it recurs.
func (c *compiler) enter(node syntax.Node, f *closure, args arguments) value {
	params := c.bind(node, f, args)
	if c.signatures[f.Function] != nil {
		return c.callOutlined(f, params)
	}
	depth := 0
	for caller := c.frame; caller != nil; caller = caller.caller {
		if caller.closure != nil && caller.Function == f.Function {
			depth++
		}
	}
	// The prelude recurs only into the items of a value, which nest a fixed number of times.
	if inPrelude := f.Pos.Filename() == preludeName; inPrelude && depth > maxNesting {
		c.unsupported("values nested this deep")
	} else if !inPrelude && depth > 0 {
		c.signatures[f.Function], c.changed = new(signature), true
		c.fails()
	}
	pos := c.pos
	result := c.runBody(&frame{context: c.nameIn(c.nameOf(node), f.Body[0]), closure: f, caller: c.frame}, params)
	c.alive()
	c.at(pos)
	return result
}

func (c *compiler) runBody(f *frame, params tuple) value {
	caller := c.frame
	result := c.meet(func(returns *junction) value {
		c.frame, f.returns = f, returns
		for i, local := range f.Locals {
			var v value
			if i < len(params) {
				v = params[i]
			}
			c.state[slot{name: c.nameOf(local.First)}] = v
		}
		c.block(f.Body)
		c.alive()
		c.leave(none)
		return nil
	})
	c.frame = caller
	return result
}

// leave returns from the function at hand.
func (c *compiler) leave(result value) {
	if cl, ok := result.(*closure); ok && cl.outer == c.frame && len(cl.FreeVars) > 0 {
		c.unsupported("a function that outlives the variables that it uses")
	}
	for _, local := range c.frame.Locals {
		delete(c.state, slot{name: c.nameOf(local.First)})
	}
	c.jump(c.frame.returns, result)
}

// captures returns the variables that a function uses of those around it, and that the functions among them use.
func (c *compiler) captures(f *closure, slots []slot) []slot {
	for _, free := range f.FreeVars {
		owner := f.outer
		for owner != nil && owner.closure != nil && !owner.owns(free) {
			owner = owner.outer
		}
		if owner == nil || owner.closure == nil {
			continue // it is the top level's
		}
		s := slot{name: c.nameIn(owner.context, free.First)}
		if slices.Contains(slots, s) {
			continue
		}
		slots = append(slots, s)
		if inner, ok := c.state[s].(*closure); ok {
			slots = c.captures(inner, slots)
		}
	}
	return slots
}

// An outline is a function that recurs, and so is compiled by itself.
type outline struct {
	*ir.Func
	closure  *closure
	captured []slot
	params   []*shape
	result   *shape
	// The functions among its arguments, which must be the same in each call.
	functions tuple
}

// callOutlined compiles a real call. Starlark cannot assign to a variable of an outer function, so
// those that are used are passed as more arguments.
func (c *compiler) callOutlined(f *closure, params tuple) value {
	captured := c.captures(f, nil)
	args := slices.Clone(params)
	for _, s := range captured {
		args = append(args, c.state[s])
	}
	functions := make(tuple, len(args))
	hint := c.signatures[f.Function]
	hint.params = append(hint.params, make([]*shape, max(len(args)-len(hint.params), 0))...)
	for i, arg := range args {
		if _, ok := arg.(*closure); ok && i >= len(params) {
			functions[i] = arg
			arg = none
		}
		hint.params[i] = c.widen(hint.params[i], portable(c.shapeOf(arg)))
	}
	o := c.outlined[f.Function]
	if o == nil {
		o = &outline{Func: new(ir.Func), closure: f, captured: captured, params: slices.Clone(hint.params), result: hint.result, functions: functions}
		c.outlined[f.Function] = o
		c.compileOutline(o, len(params))
	}
	if o.closure.outer != f.outer || o.closure.captured != f.captured || !same(o.functions, functions) {
		c.unsupported("a function that recurs, and is made more than once")
	}
	c.mayChange(nil)
	if o.result == nil {
		c.unsupported("a function that never returns")
	}
	call := &ir.Stmt{Op: ir.Call, Func: o.Func, Site: c.newSite("recursion this deep")}
	for i, arg := range args {
		if functions[i] == nil && !c.changed {
			call.Args = c.flatten(call.Args, arg, o.params[i])
		}
	}
	var result value
	result, call.Results = c.fresh(o.result, nil)
	c.Append(call)
	return result
}

func (c *compiler) compileOutline(o *outline, named int) {
	c.unit.Funcs = append(c.unit.Funcs, o.Func)
	outerState, outerFrame, walking := c.state, c.frame, c.walking
	defer func() { c.state, c.frame, c.walking = outerState, outerFrame, walking }()
	c.state, c.walking = state{}, nil
	c.frame = &frame{context: c.root}
	values := make(tuple, named+len(o.captured))
	for i := range values {
		values[i], o.Params = c.fresh(o.params[i], o.Params)
		if o.functions[i] != nil {
			values[i] = o.functions[i]
		}
		if i >= named {
			c.state[o.captured[i-named]] = values[i]
		}
	}
	if o.result != nil {
		_, results := c.fresh(o.result, nil)
		o.Results = len(results)
	}
	c.In(o.Func, func() {
		result := c.runBody(&frame{context: c.nameIn(c.root, o.closure.Body[0]), closure: o.closure}, values[:named])
		if c.Dead() {
			return
		}
		hint := c.signatures[o.closure.Function]
		hint.result = c.widen(hint.result, portable(c.shapeOf(result)))
		if !c.changed {
			c.Return(c.flatten(nil, result, o.result)...)
		}
	})
}
