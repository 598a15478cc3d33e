package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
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
	c.frame, f.returned = caller, true
	return result
}

// leave returns from the function at hand.
func (c *compiler) leave(result value) {
	for _, local := range c.frame.Locals {
		delete(c.state, slot{name: c.nameOf(local.First)})
	}
	c.jump(c.frame.returns, result)
}
