package script

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/compile"
	"github.com/zermelo/zermelo/internal/expand"
)

// An Expression is one about a position. It sees the parameters of moves, and the file's top level.
// It is not safe for concurrent use.
type Expression struct {
	lister
	name  string
	calls int
	one   expand.Positions
	tape  expand.Tape
}

// An expression is compiled once it has been interpreted for about as long as that takes.
const interpretedCalls = 4096

// Condition returns one whose truth is wanted. The name is for messages.
func (r *Rules) Condition(ctx context.Context, name, text string) (*Expression, error) {
	return r.expression(ctx, name, text, compile.Truth)
}

// Term returns one whose value is an integer.
func (r *Rules) Term(ctx context.Context, name, text string) (*Expression, error) {
	return r.expression(ctx, name, text, compile.Number)
}

func (r *Rules) expression(ctx context.Context, name, text string, yields compile.Yield) (*Expression, error) {
	start := syntax.MakePosition(&name, 0, 0)
	lambda := &syntax.LambdaExpr{Lambda: start}
	for _, param := range r.Names() {
		bare, starred := strings.CutPrefix(param, "*")
		var e syntax.Expr = &syntax.Ident{NamePos: start, Name: bare}
		if starred {
			e = &syntax.UnaryExpr{OpPos: start, Op: syntax.STAR, X: e}
		}
		lambda.Params = append(lambda.Params, e)
	}
	f, err := r.evaluate(ctx, name, text, lambda)
	if err != nil {
		return nil, err
	}
	code := r.code
	code.Function, code.Yields, code.Syntax = f.(*starlark.Function), yields, maps.Clone(code.Syntax)
	code.Partisan = false
	noteFunctions(code.Syntax, lambda)
	return &Expression{lister: lister{source: &source{Rules: r, code: &code}}, name: name}, nil
}

// evaluate returns the value of an expression or, if a lambda is given, that with the expression as its body.
func (r *Rules) evaluate(ctx context.Context, name, text string, lambda *syntax.LambdaExpr) (starlark.Value, error) {
	e, err := language.ParseExpr(name, strings.TrimSpace(text), 0)
	if err != nil {
		return nil, withHint(r.explain(err), text)
	}
	if lambda != nil {
		lambda.Body, e = e, lambda
	}
	guardRepeats(e)
	t := r.newThread(ctx)
	v, err := starlark.EvalExprOptions(language, t.Thread, e, r.code.Names)
	if err != nil || t.isStopped() {
		return nil, t.explain(err)
	}
	return v, nil
}

// quickly returns the value that compiled code gives, and reports false if the interpreter must be asked.
func (e *Expression) quickly(ctx context.Context, position []int64) (int64, bool, error) {
	if e.calls++; e.calls <= interpretedCalls {
		return 0, false, nil
	}
	e.one.Reset()
	e.one.Add(0, position)
	e.tape.Words = e.tape.Words[:0]
	left, _, err := e.listCompiled(ctx, e.one.Words, &e.tape)
	if len(left) > 0 || err != nil {
		return 0, false, err
	}
	var entry expand.Entry
	reader := expand.Reader{Words: e.tape.Words}
	reader.Next(&entry)
	return entry.Score, true, nil
}

func (e *Expression) slowly(ctx context.Context, position []int64) (starlark.Value, error) {
	if e.thread == nil {
		e.thread = e.newThread(ctx)
	}
	e.thread.begin(ctx)
	return e.thread.callOn(e.code.Function, position)
}

// Holds reports whether a condition is true of a position. It can be the Where of [retrograde.Starts].
func (e *Expression) Holds(ctx context.Context, position []int64) (bool, error) {
	truth, ok, err := e.quickly(ctx, position)
	if ok || err != nil {
		return truth != 0, err
	}
	v, err := e.slowly(ctx, position)
	return err == nil && bool(v.Truth()), err
}

// Value sets z to a term's value at a position.
func (e *Expression) Value(ctx context.Context, position []int64, z *big.Int) error {
	small, ok, err := e.quickly(ctx, position)
	if ok || err != nil {
		z.SetInt64(small)
		return err
	}
	v, err := e.slowly(ctx, position)
	if err != nil {
		return err
	}
	n, ok := v.(starlark.Int)
	if !ok {
		return e.atPosition(&Error{File: e.name, Message: fmt.Sprintf("got %s, want int", v.Type())}, position)
	}
	z.Set(n.BigInt())
	return nil
}
