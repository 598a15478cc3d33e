package compile

import (
	"slices"
	"unsafe"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A value is what the compiler knows of one of Starlark's. It is one of the types below. A
// variable that is not bound has nil.
type value any

type (
	// A number is an integer of 64 bits, or a boolean as 0 or 1.
	number struct {
		ir.Value
		isBool bool
	}
	// A known value is there now, and will not change: None, a string, a top-level table or function.
	known struct{ starlark.Value }
	// A tuple has a fixed length.
	tuple []value
	// A list has a fixed length at each point of the code. Its items are a tuple in the state.
	list struct{ slot }
	// A stored tuple or list is in memory; see memory.go.
	stored struct {
		address ir.Value
		*shape
	}
	// A span is a range.
	span struct{ start, stop, step ir.Value }
	// An optional is a value on some paths, and on the others None or not bound.
	optional struct {
		value   value
		present ir.Value
		isNone  bool // where it is absent
	}
	// A closure is a def or a lambda.
	closure struct {
		*resolve.Function
		defaults []value // by parameter; nil where there is none
		outer    *frame
		captured *starlark.Function // if it was made by the top level
	}
	// A method is bound to its receiver.
	method struct {
		receiver value
		name     string
	}
	// An intrinsic is a function of the prelude that is written in Go.
	intrinsic string
	// A clash is of different kinds on different paths. It can be compiled once these are in memory, if there are any.
	clash struct{ needs []*name }
)

var none = known{starlark.None}

func integer(v ir.Value) number { return number{Value: v} }

func boolean(v ir.Value) number { return number{v, true} }

func constant(n int) ir.Value { return ir.Const(int64(n)) }

// lift returns a frozen value as the compiler knows it.
func lift(v starlark.Value) value {
	switch v := v.(type) {
	case nil:
		return nil
	case starlark.Bool:
		if v {
			return boolean(ir.Const(1))
		}
		return boolean(ir.Const(0))
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return integer(ir.Const(n))
		}
	}
	return known{v}
}

// lower undoes lift, and returns nil for a value that is not all known, or may change.
func (c *compiler) lower(v value) starlark.Value {
	switch v := v.(type) {
	case known:
		return v.Value
	case number:
		n := c.Narrow(v.Value)
		if n.IsConst() && v.isBool {
			return starlark.Bool(n.Low != 0)
		} else if n.IsConst() {
			return starlark.MakeInt64(n.Low)
		}
	case tuple:
		items := make(starlark.Tuple, len(v))
		for i, item := range v {
			items[i] = c.lower(item)
			if items[i] == nil {
				return nil
			}
		}
		return items
	}
	return nil
}

// same reports whether two values are sure to be one, and known alike.
func same(a, b value) bool {
	switch a := a.(type) {
	case tuple:
		b, ok := b.(tuple)
		return ok && slices.EqualFunc(a, b, same)
	case known:
		b, ok := b.(known)
		return ok && identity(a.Value) == identity(b.Value)
	case optional:
		b, ok := b.(optional)
		return ok && a.present == b.present && a.isNone == b.isNone && same(a.value, b.value)
	case method:
		b, ok := b.(method)
		return ok && a.name == b.name && same(a.receiver, b.receiver)
	case clash:
		b, ok := b.(clash)
		return ok && slices.Equal(a.needs, b.needs)
	}
	return a == b
}

type tupleIdentity struct {
	first  *starlark.Value
	length int
}

// identity returns what can be compared, or be a key, in place of a value.
func identity(v starlark.Value) any {
	if t, ok := v.(starlark.Tuple); ok {
		return tupleIdentity{unsafe.SliceData(t), len(t)}
	}
	return v
}

// use returns a value that is about to be looked into. It bails out on the paths where that cannot be done.
func (c *compiler) use(v value) value {
	switch v := v.(type) {
	case nil:
		c.fails()
	case optional:
		c.require(v.present, ir.NotEqual, ir.Const(0))
		return c.use(v.value)
	case clash:
		c.resolve(v)
	}
	return v
}

// resolve abandons the path. The next pass may be able to go on.
func (c *compiler) resolve(v clash) {
	for _, n := range v.needs {
		c.learn(inMemory, n)
	}
	c.unsupported("a value whose type varies")
}

// integer returns an integer's value, and bails out for anything else.
func (c *compiler) integer(v value) ir.Value {
	v = c.use(v)
	n, ok := v.(number)
	if !ok || n.isBool {
		c.unsupported("%s", describe(v))
	}
	return c.Narrow(n.Value)
}

// describe names what cannot be compiled, for a user.
func describe(v value) string {
	k, ok := v.(known)
	switch {
	case !ok:
		return "this use of a value"
	case k.Type() == "int":
		return "a number over 64 bits"
	}
	return "a " + k.Type()
}
