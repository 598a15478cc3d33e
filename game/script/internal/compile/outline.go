package compile

import (
	"slices"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A function that recurs cannot be compiled in place, so it becomes one of its own.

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
		if owner.returned {
			c.unsupported("a variable of a function that has returned")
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
