package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

func (c *compiler) block(stmts []syntax.Stmt) {
	for _, s := range stmts {
		c.alive()
		c.at(syntax.Start(s))
		c.statement(s)
	}
}

func (c *compiler) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.discard(s.X)
	case *syntax.AssignStmt:
		if s.Op == syntax.EQ {
			c.assign(s.LHS, c.expr(s.RHS))
		} else {
			c.update(s)
		}
	case *syntax.DefStmt:
		c.assign(s.Name, c.define(s.Function.(*resolve.Function)))
	case *syntax.IfStmt:
		run := func(body []syntax.Stmt) func() value {
			return func() value {
				c.block(body)
				return nil
			}
		}
		c.choose(func(otherwise *junction) { c.branch(s.Cond, false, otherwise) }, run(s.True), run(s.False))
	case *syntax.ForStmt:
		c.forEach(s, s.X, func(item value) {
			c.assign(s.Vars, item)
			c.block(s.Body)
		})
	case *syntax.WhileStmt:
		c.while(s)
	case *syntax.ReturnStmt:
		var result value = none
		if s.Result != nil {
			result = c.expr(s.Result)
		}
		c.leave(result)
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			c.jump(c.frame.loop.end, nil)
		} else if s.Token == syntax.CONTINUE {
			c.jump(c.frame.loop.next, nil)
		}
	}
}

// discard evaluates an expression for its effects. A comprehension is then only a loop.
func (c *compiler) discard(e syntax.Expr) {
	if e, ok := e.(*syntax.Comprehension); ok && !e.Curly {
		c.comprehension(e, e.Clauses, func(value) {})
		return
	}
	c.expr(e)
}

func (c *compiler) assign(target syntax.Expr, v value) {
	var targets []syntax.Expr
	switch target := target.(type) {
	case *syntax.Ident:
		c.state[slot{name: c.nameOf(target.Binding.(*resolve.Binding).First)}] = v
		return
	case *syntax.ParenExpr:
		c.assign(target.X, v)
		return
	case *syntax.IndexExpr:
		c.setItem(c.expr(target.X), c.expr(target.Y), v)
		return
	case *syntax.TupleExpr:
		targets = target.List
	case *syntax.ListExpr:
		targets = target.List
	default:
		c.fails()
	}
	for i, item := range c.unpack(v, len(targets)) {
		c.assign(targets[i], item)
	}
}

// update compiles x += y and its like.
func (c *compiler) update(s *syntax.AssignStmt) {
	combine := func(old value) value {
		other := c.expr(s.RHS)
		c.at(s.OpPos)
		if s.Op == syntax.PLUS_EQ && c.kindOf(c.use(old)) == "list" {
			c.prelude(s, "list_extend", old, other)
			return old
		}
		if kind := c.kindOf(old); kind == "dict" || kind == "set" {
			c.unsupported("a change to a %s", kind)
		}
		return c.binary(s, s.Op-syntax.PLUS_EQ+syntax.PLUS, old, other)
	}
	switch target := unparen(s.LHS).(type) {
	case *syntax.Ident:
		c.assign(target, combine(c.expr(target)))
	case *syntax.IndexExpr:
		sequence, index := c.expr(target.X), c.expr(target.Y)
		c.setItem(sequence, index, combine(c.index(target, sequence, index)))
	default:
		c.fails()
	}
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		p, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = p.X
	}
}
