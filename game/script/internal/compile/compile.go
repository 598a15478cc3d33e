// Package compile turns a Starlark function into the statements of package ir.
//
// It runs the function on values that are partly known (value.go). What is known is worked out
// now: top-level tables, helper functions, short loops, and tuples and lists whose lengths are
// fixed all melt away. What is not known becomes statements.
//
// That takes guesses: that a list need not be in memory, that a loop leaves a variable alone,
// that a function does not recur. A wrong guess is noted (hints.go), and the whole function is
// compiled again. Notes only ever widen, so this ends, in a few passes.
//
// What cannot be compiled becomes a statement that bails out, so it costs nothing unless it is
// reached. So does every error. If compiled code finishes a position, the interpreter would
// have named the same moves.
package compile

import (
	"context"
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// Rules are a function to compile, and all that it may use. They are frozen.
type Rules struct {
	Function *starlark.Function
	// Names are the globals, the predeclared names and the universe.
	Names starlark.StringDict
	// Syntax has each def and lambda by where it is.
	Syntax map[Place]*resolve.Function
	Form   Signature
	// Yields, if set, says what is wanted of the function's result. It is named as the score of one move.
	Yields Yield
	// Partisan and Splits say whether first() and split() may be called, and Scores whether a move may have one.
	Partisan, Splits, Scores bool
	// NewThread returns a thread for calling built-ins that have no effect.
	NewThread func() *starlark.Thread
}

// A Yield is what is wanted of a function's result.
type Yield uint8

// The choices.
const (
	Nothing Yield = iota
	Truth
	Number
)

// A Place is a position in a file, in a form that can be compared.
type Place struct {
	File      string
	Line, Col int32
}

// PlaceOf returns one.
func PlaceOf(p syntax.Position) Place { return Place{p.Filename(), p.Line, p.Col} }

// A Target says what is known of the positions that the code will get.
type Target struct {
	// If Fixed, each has one number for each of these ranges.
	Fixed  bool
	Ranges [][2]int64
	// Interior, if not nil, has narrower ranges, which get code of their own.
	Interior [][2]int64
	// Thorough code is for long use: it takes longer to compile, and runs quicker.
	Thorough bool
	// Lines lets a loop name its moves as lines.
	Lines bool
}

// A Site is a place where code bails out, and why.
type Site struct {
	Pos    syntax.Position
	Reason string // empty if it is an error, or a number that outgrows 64 bits
}

// A compiler makes one pass.
type compiler struct {
	*ir.Builder
	*hints
	ctx    context.Context
	rules  *Rules
	target Target
	unit   *ir.Unit
	sites  []Site
	tables

	state    state
	frame    *frame
	pos      syntax.Position // in the user's file
	lists    int             // made so far
	steps    int             // of this pass's own work
	walking  []*walk         // loops over lists, from the outermost
	outlined map[*resolve.Function]*outline
}

const (
	// A pass gives up after this many statements, or steps of its own, and so do this many passes.
	maxSteps, maxPasses = 200_000, 200
)

// Compile returns some rules' statements, and the sites where they bail out.
func Compile(ctx context.Context, rules *Rules, target Target) (*ir.Unit, []Site, error) {
	h, cache := newHints(), newTables()
	for pass := 0; ; pass++ {
		c := &compiler{hints: h, ctx: ctx, rules: rules, target: target, tables: cache, outlined: map[*resolve.Function]*outline{}}
		h.changed = false
		c.run(pass < maxPasses)
		if c.steps+c.Count > maxSteps && !h.changed {
			pass = maxPasses
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if !h.changed {
			c.unit.Tables, c.unit.Hosts = c.words, c.hosts
			c.unit.Prune()
			if target.Lines && !rules.Scores {
				c.unit.FindLines()
			}
			return c.unit, c.sites, nil
		}
		cache = c.tables
	}
}

func (c *compiler) run(tries bool) {
	entry := new(ir.Func)
	c.unit = &ir.Unit{Program: ir.Program{Funcs: []*ir.Func{entry}}}
	c.unit.Heap, c.unit.HeapEnd = c.unit.NewVar(), c.unit.NewVar()
	c.Builder = ir.NewBuilder(&c.unit.Program, &entry.Body)
	c.sites = make([]Site, ir.SiteFull+1)
	c.state, c.frame = state{}, &frame{context: c.root}
	c.at(c.rules.Function.Position())
	if c.rules.Partisan {
		c.unit.Mover = ir.Value{Var: c.NewVar(), High: 1}
	}
	for _, r := range c.target.Ranges {
		c.unit.Numbers = append(c.unit.Numbers, ir.Value{Var: c.NewVar(), Low: r[0], High: r[1]})
	}
	c.meet(func(end *junction) value {
		if !tries {
			c.unsupported("a function this large")
		}
		if c.target.Interior != nil && !slices.Equal(c.target.Interior, c.target.Ranges) {
			c.runInterior(end)
		}
		c.runOn(marker(-1), c.unit.Numbers)
		return nil
	})
}

// runInterior compiles a copy of the function for the positions in the interior.
func (c *compiler) runInterior(end *junction) {
	c.meet(func(outside *junction) value {
		numbers := slices.Clone(c.unit.Numbers)
		for i, r := range c.target.Interior {
			c.jumpIf(ir.If(numbers[i], ir.Less, ir.Const(r[0])), outside, nil)
			c.jumpIf(ir.If(numbers[i], ir.Greater, ir.Const(r[1])), outside, nil)
			numbers[i] = numbers[i].Within(r[0], r[1])
		}
		c.runOn(marker(-2), numbers)
		c.jump(end, nil)
		return nil
	})
	c.alive()
}

func (c *compiler) runOn(copy marker, numbers []ir.Value) {
	result := c.call(copy, known{c.rules.Function}, c.readPosition(numbers))
	switch o, isOptional := result.(optional); {
	case c.rules.Yields == Truth:
		c.yield(c.Truth(c.truth(result)))
	case c.rules.Yields == Number:
		c.yield(c.integer(result))
	case isOptional:
		c.require(o.present, ir.Equal, ir.Const(0))
	case !same(result, none):
		c.fails()
	}
}

func (c *compiler) yield(v ir.Value) {
	c.Append(&ir.Stmt{Op: ir.Emit, Move: &ir.Move{Parts: []ir.Part{{}}, Score: v}})
}

// at says where the statements that follow come from. Those of the prelude count as their caller's.
func (c *compiler) at(pos syntax.Position) {
	if pos.Filename() != preludeName && pos != c.pos {
		c.pos = pos
		c.Site = c.newSite("")
	}
}

func (c *compiler) newSite(reason string) int {
	c.sites = append(c.sites, Site{c.pos, reason})
	return len(c.sites) - 1
}

// A deadEnd is the panic that abandons a path which goes no further, in the middle of an expression.
type deadEnd struct{}

// path compiles one path, which may come to a dead end.
func (c *compiler) path(body func()) {
	frame, walking, loop := c.frame, c.walking, c.frame.loop
	defer func() {
		if r := recover(); r != nil && r != (deadEnd{}) {
			panic(r)
		}
		c.frame, c.walking, frame.loop = frame, walking, loop
	}()
	if !c.Dead() {
		body()
	}
}

// alive abandons the path if nothing leads on from here.
func (c *compiler) alive() {
	if c.steps++; c.steps+c.Count > maxSteps || c.steps%1024 == 0 && c.ctx.Err() != nil {
		c.Jump(nil)
	}
	if c.Dead() {
		panic(deadEnd{})
	}
}

// require bails out unless a comparison holds.
func (c *compiler) require(x ir.Value, r ir.Relation, y ir.Value) {
	c.Require(ir.If(x, r, y))
	c.alive()
}

// unsupported bails out, and abandons the path.
func (c *compiler) unsupported(format string, args ...any) {
	site := c.Site
	c.Site = c.newSite(fmt.Sprintf(format, args...))
	c.Jump(nil)
	c.Site = site
	panic(deadEnd{})
}

// fails is unsupported for what the interpreter will find to be an error.
func (c *compiler) fails() { c.unsupported("") }
