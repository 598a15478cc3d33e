package compile

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A range whose numbers pass this is left to the interpreter, so that no sum of two of them overflows.
const maxRange = 1 << 61

// kindOf returns the name of a value's type.
func (c *compiler) kindOf(v value) string {
	switch v := v.(type) {
	case tuple:
		return "tuple"
	case list:
		return "list"
	case span:
		return "range"
	case stored:
		if v.isList {
			return "list"
		}
		return "tuple"
	case known:
		return v.Type()
	case number:
		if v.isBool {
			return "bool"
		}
		return "int"
	}
	return "function"
}

func isSequence(kind string) bool { return kind == "tuple" || kind == "list" }

func (c *compiler) length(v value) ir.Value {
	switch v := c.use(v).(type) {
	case tuple:
		return constant(len(v))
	case list:
		return constant(len(c.itemsOf(v)))
	case stored:
		return c.storedLength(v)
	case span:
		return c.spanLength(v)
	case known:
		if n := starlark.Len(v.Value); n >= 0 {
			return constant(n)
		}
	}
	c.fails()
	return ir.Value{}
}

func (c *compiler) spanLength(s span) ir.Value {
	towards := c.Select(ir.If(s.step, ir.Greater, ir.Const(0)), ir.Const(-1), ir.Const(1))
	length, _ := c.DivMod(c.Add(c.Add(c.Sub(s.stop, s.start), s.step), towards), s.step)
	return c.Max(length, ir.Const(0))
}

// fixedItems returns the items of a sequence if there are sure to be at most so many.
func (c *compiler) fixedItems(v value, most int) (tuple, bool) {
	v = c.use(v)
	if kind := c.kindOf(v); !isSequence(kind) && kind != "range" {
		return nil, false
	}
	length := c.Narrow(c.length(v))
	if !length.IsConst() || length.Low > int64(most) {
		return nil, false
	}
	items := make(tuple, length.Low)
	for i := range items {
		items[i] = c.item(v, constant(i))
	}
	return items, true
}

// unpack returns the items of a sequence, and bails out unless it has so many.
func (c *compiler) unpack(v value, count int) tuple {
	v = c.use(v)
	if kind := c.kindOf(v); !isSequence(kind) && kind != "range" {
		c.unsupported("%s", describe(v))
	}
	c.require(c.length(v), ir.Equal, constant(count))
	items := make(tuple, count)
	for i := range items {
		items[i] = c.item(v, constant(i))
	}
	return items
}

// checkIndex returns an index from the start, and bails out if it is out of range.
func (c *compiler) checkIndex(v, index value) ir.Value {
	i, length := c.integer(index), c.length(v)
	if c.kindOf(v) == "range" {
		c.require32(i)
	}
	inRange := func(i ir.Value) value {
		c.require(i, ir.Below, length)
		return integer(c.Narrow(i))
	}
	if i.Low >= 0 {
		return c.integer(inRange(i))
	}
	// An index that might be negative seldom is, and then one comparison does.
	isPlain := func(otherwise *junction) { c.jumpIf(ir.If(i, ir.NotBelow, length), otherwise, nil) }
	return c.integer(c.choose(isPlain, func() value { return integer(c.Narrow(i)) }, func() value {
		c.require(i, ir.Less, ir.Const(0))
		return inRange(c.Wrap(ir.Add, i, length))
	}))
}

// require32 bails out for a number that Starlark would not take as an index.
func (c *compiler) require32(n ir.Value) {
	c.require(n, ir.NotLess, ir.Const(math.MinInt32))
	c.require(n, ir.NotGreater, ir.Const(math.MaxInt32))
}

func (c *compiler) index(node syntax.Node, v, index value) value {
	v = c.use(v)
	if k, ok := v.(known); ok {
		if dict, ok := k.Value.(*starlark.Dict); ok {
			return c.lookUp(node, dict, index, nil)
		}
	}
	return c.item(v, c.checkIndex(v, index))
}

// item returns the one at an index that is known to be in range.
func (c *compiler) item(v value, index ir.Value) value {
	index = c.Narrow(index)
	switch v := v.(type) {
	case list:
		return c.item(c.itemsOf(v), index)
	case tuple:
		return c.pick(v, index)
	case stored:
		return c.loadItem(v, index)
	case span:
		return integer(c.Add(v.start, c.Mul(v.step, index)))
	case known:
		sequence, ok := v.Value.(starlark.Indexable)
		if ok && index.IsConst() {
			return lift(sequence.Index(int(index.Low)))
		}
		if opened := c.open(v); !same(opened, v) {
			return c.item(c.use(opened), index)
		}
	}
	c.unsupported("%s", describe(v))
	return nil
}

// A tuple of up to this many numbers is indexed by a row of comparisons, and not in memory.
const pickedItems = 8

// pick returns an item of a tuple.
func (c *compiler) pick(items tuple, index ir.Value) value {
	if len(items) == 0 {
		c.fails()
	}
	if index.IsConst() {
		return items[index.Low]
	}
	s := c.shapeOf(items).boxed()
	if s.kind == clashKind {
		c.resolve(clash{})
	}
	if all := s.items(); all.kind != numberKind || len(items) > pickedItems {
		if frozen := c.lower(items); frozen != nil {
			return c.item(c.use(c.table(frozen.(starlark.Tuple))), index)
		}
		return c.loadItem(stored{c.box(items), s}, index)
	}
	picked := items[0].(number)
	for i, item := range items[1:] {
		picked.Value = c.Select(ir.If(index, ir.Equal, constant(i+1)), item.(number).Value, picked.Value)
	}
	return picked
}

func (c *compiler) setItem(target, index, item value) {
	v := c.changeable(target)
	i := c.checkIndex(v, index)
	switch v := v.(type) {
	case list:
		if !i.IsConst() {
			c.needsMemory(v)
		}
		items := slices.Clone(c.itemsOf(v))
		items[i.Low] = item
		c.state[v.slot] = items
	case stored:
		word := c.wordFor(v, item)
		address, offset := c.itemAddress(v, i)
		c.Store(address, offset, word)
	}
}

// sliceSpan returns the indexes that a slice takes from so many items. A part that is left out is None.
func (c *compiler) sliceSpan(length ir.Value, low, high, stride value) span {
	step := ir.Const(1)
	if !same(stride, none) {
		step = c.integer(stride)
		c.require32(step)
		c.require(step, ir.NotEqual, ir.Const(0))
	}
	// Going down, the indexes run from length - 1 to -1, in place of 0 to length.
	shift := c.Select(ir.If(step, ir.Less, ir.Const(0)), ir.Const(-1), ir.Const(0))
	first, last := shift, c.Add(length, shift)
	bound := func(v value, up, down ir.Value) ir.Value {
		if same(v, none) {
			return c.Select(ir.If(step, ir.Less, ir.Const(0)), down, up)
		}
		i := c.integer(v)
		c.require32(i)
		i = c.Select(ir.If(i, ir.Less, ir.Const(0)), c.Add(i, length), i)
		return c.Min(c.Max(i, first), last)
	}
	return span{bound(low, first, last), bound(high, last, first), c.Narrow(step)}
}

func (c *compiler) newSpan(args []value) span {
	s := span{ir.Const(0), ir.Const(0), ir.Const(1)}
	parts := [][]*ir.Value{1: {&s.stop}, 2: {&s.start, &s.stop}, 3: {&s.start, &s.stop, &s.step}}
	if len(args) == 0 || len(args) >= len(parts) {
		c.fails()
	}
	for i, part := range parts[len(args)] {
		n := c.integer(args[i])
		c.require(n, ir.Less, ir.Const(maxRange))
		c.require(n, ir.Greater, ir.Const(-maxRange))
		*part = c.Narrow(n)
	}
	c.require(s.step, ir.NotEqual, ir.Const(0))
	return s
}

// sliceOfSpan returns the numbers of a range at some indexes.
func (c *compiler) sliceOfSpan(s, indexes span) span {
	at := func(i ir.Value) value { return integer(c.Add(s.start, c.Mul(s.step, i))) }
	return c.newSpan([]value{at(indexes.start), at(indexes.stop), integer(c.Mul(s.step, indexes.step))})
}

func (c *compiler) reversedSpan(s span) span {
	return c.sliceOfSpan(s, c.sliceSpan(c.spanLength(s), none, none, integer(ir.Const(-1))))
}
