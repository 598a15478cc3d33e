package compile

import (
	_ "embed"
	"math"
	"slices"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/intset"
)

// Most built-ins are written in Starlark, in prelude.star, and compiled like the user's own helpers.

// FactorName is that of a built-in which stands for its argument in a product. No file can spell it.
const FactorName = "<factor>"

const preludeName = "<prelude>"

//go:embed prelude.star
var preludeText string

var preludeSyntax = sync.OnceValue(func() map[string]*resolve.Function {
	options := &syntax.FileOptions{While: true, Recursion: true}
	file, err := options.Parse(preludeName, preludeText, 0)
	if err == nil {
		err = resolve.File(file, func(string) bool { return true }, starlark.Universe.Has)
	}
	if err != nil {
		panic(err)
	}
	functions := map[string]*resolve.Function{}
	for _, s := range file.Stmts {
		def := s.(*syntax.DefStmt)
		functions[def.Name.Name] = def.Function.(*resolve.Function)
	}
	return functions
})

func (c *compiler) preludeName(name string) value {
	if f := preludeSyntax()[name]; f != nil {
		return c.define(f)
	}
	if name[0] == '_' {
		return intrinsic(name)
	}
	return lift(starlark.Universe[name])
}

// prelude compiles a call of one of the prelude's functions.
func (c *compiler) prelude(node syntax.Node, name string, args ...value) value {
	return c.call(node, c.preludeName(name), arguments{fixed: args})
}

func (c *compiler) callIntrinsic(node syntax.Node, name intrinsic, args tuple) value {
	switch name {
	case "_list":
		return c.newList(node, tuple{}, c.Min(c.Max(c.integer(args[0]), ir.Const(0)), ir.Const(maxLength)))
	case "_freeze":
		return c.freeze(args[0])
	case "_truncate":
		c.truncate(args[0], c.integer(args[1]))
	case "_at":
		return c.item(c.use(args[0]), c.integer(args[1]))
	case "_integer":
		return integer(c.integer(args[0]))
	case "_number":
		if n, ok := c.use(args[0]).(number); ok {
			return integer(n.Value)
		}
		return integer(c.integer(args[0]))
	case "_few_integers":
		const few = 12
		items, ok := c.fixedItems(args[0], few)
		return lift(starlark.Bool(ok && c.areIntegers(items)))
	case "_present":
		return c.use(args[0])
	case "_isqrt":
		return integer(c.Isqrt(c.integer(args[0])))
	case "_leave":
		c.unsupported("this use of a built-in")
	}
	return none
}

// builtinName returns "" for anything but a built-in function.
func builtinName(f value) string {
	k, _ := f.(known)
	if b, ok := k.Value.(*starlark.Builtin); ok && b.Receiver() == nil {
		return b.Name()
	}
	return ""
}

// primes are the set that is_prime asks.
type primes struct{ starlark.Iterable }

func (primes) Set() intset.Set { return intset.Prime() }

var results = map[string]expand.Result{"win": expand.Win, "lose": expand.Lose, "draw": expand.Draw}

// These have no effect, and return no list that the rules might change, so they are called now if their arguments are known.
var foldable = []string{"abs", "bool", "chr", "float", "gcd", "int", "is_prime", "isqrt", "len", "max", "min", "numbers", "ord",
	"popcount", "pow", "set", "str", "sum", "tuple", "type"}

func (c *compiler) callBuiltin(node syntax.Node, f starlark.Value, name string, args arguments) value {
	isPlain := args.rest == nil && args.names == nil
	if frozen := c.lower(args.fixed); frozen != nil && isPlain && slices.Contains(foldable, name) && !slices.ContainsFunc(args.fixed, isLong) {
		return c.folded(func() (starlark.Value, error) {
			return starlark.Call(c.rules.NewThread(), f, frozen.(starlark.Tuple), nil)
		})
	}
	switch result, isResult := results[name]; {
	case c.rules.Yields != Nothing && (isResult || name == "move" || name == "split"):
		c.fails()
	case name == "move":
		c.move(node, args)
		return none
	case name == "split":
		c.split(node, args)
		return none
	case name == "min" || name == "max":
		return c.extreme(node, name, args)
	case name == FactorName:
		return args.fixed[0]
	case name == "fail":
		c.fails()
	case !isPlain:
	case isResult && len(args.fixed) == 0:
		c.Append(&ir.Stmt{Op: ir.SetResult, A: constant(int(result))})
		return none
	case name == "first" && len(args.fixed) == 0 && c.rules.Partisan:
		return boolean(c.Sub(ir.Const(1), c.unit.Mover))
	case name == "range":
		return c.newSpan(args.fixed)
	case len(args.fixed) == 1:
		if v := c.callUnary(node, name, args.fixed[0]); v != nil {
			return v
		}
	}
	// The interpreter's built-ins take few of their arguments by name.
	if preludeSyntax()["builtin_"+name] == nil || args.names != nil && name != "sorted" {
		c.unsupported("%s", name)
	}
	return c.call(node, c.preludeName("builtin_"+name), args)
}

// isLong reports whether going through a value could take for ever.
func isLong(v value) bool {
	k, ok := v.(known)
	return ok && (k.Type() == "range" && starlark.Len(k.Value) > maxLength || k.Type() == "numbers")
}

// callUnary returns nil for a built-in that is not one of these.
func (c *compiler) callUnary(node syntax.Node, name string, v value) value {
	switch name {
	case "len":
		return integer(c.length(v))
	case "abs":
		return integer(c.Abs(c.integer(v)))
	case "bool":
		return boolean(c.Truth(c.truth(v)))
	case "int":
		if n, ok := c.use(v).(number); ok {
			return integer(n.Value)
		}
	case "tuple":
		if c.kindOf(v) == "tuple" {
			return v
		}
	case "popcount", "isqrt":
		n := c.integer(v)
		c.require(n, ir.NotLess, ir.Const(0))
		if name == "isqrt" {
			return integer(c.Isqrt(n.Within(0, math.MaxInt64)))
		}
		return integer(c.Popcount(n))
	case "is_prime":
		cond, _ := c.isMember(node, primes{}, c.integer(v))
		return boolean(c.Truth(cond))
	}
	return nil
}

func (c *compiler) areIntegers(items tuple) bool {
	return !slices.ContainsFunc(items, func(v value) bool { return c.kindOf(v) != "int" })
}

func (c *compiler) extreme(node syntax.Node, name string, args arguments) value {
	var key value = none
	if len(args.names) == 1 && args.names[0] == "key" && !same(args.named[0], none) {
		key = args.named[0]
	} else if args.names != nil {
		c.fails()
	}
	items := c.all(node, args)
	if args.rest != nil {
		// With one argument, that would be the sequence.
		c.require(c.length(items), ir.Greater, ir.Const(1))
	} else if len(args.fixed) == 1 {
		items = args.fixed[0]
	}
	numbers, ok := c.fixedItems(items, unrolledItems)
	if !ok || len(numbers) == 0 || !same(key, none) || !c.areIntegers(numbers) {
		return c.prelude(node, "extreme", items, key, lift(starlark.Bool(name == "max")))
	}
	best := c.integer(numbers[0])
	for _, v := range numbers[1:] {
		if name == "max" {
			best = c.Max(best, c.integer(v))
		} else {
			best = c.Min(best, c.integer(v))
		}
	}
	return integer(best)
}

func (c *compiler) callMethod(node syntax.Node, m method, args arguments) value {
	kind := c.kindOf(m.receiver)
	switch {
	case args.rest != nil || args.names != nil:
	case kind == "list" && m.name == "append" && len(args.fixed) == 1:
		c.appendTo(m.receiver, args.fixed[0])
		return none
	case kind == "list" && preludeSyntax()["list_"+m.name] != nil:
		return c.prelude(node, "list_"+m.name, append(tuple{m.receiver}, args.fixed...)...)
	case kind == "dict" && m.name == "get" && (len(args.fixed) == 1 || len(args.fixed) == 2):
		return c.lookUp(node, m.receiver.(known).Value.(*starlark.Dict), args.fixed[0], append(args.fixed, none)[1])
	case kind == "dict" && len(args.fixed) == 0 && slices.Contains([]string{"items", "keys", "values"}, m.name):
		f, _ := m.receiver.(known).Value.(*starlark.Dict).Attr(m.name)
		return c.folded(func() (starlark.Value, error) { return starlark.Call(c.rules.NewThread(), f, nil, nil) })
	}
	c.unsupported("the method %s of a %s", m.name, kind)
	return nil
}
