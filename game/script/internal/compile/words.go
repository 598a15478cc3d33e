package compile

import (
	"go.starlark.net/starlark"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// Values that meet, at the end of an if or the start of a loop, are each taken apart into the
// words of the shape that covers them all, and one value is put together from those.

// A known tuple up to this long is held as its items.
const shortTuple = 8

func (c *compiler) rangeShape(v ir.Value) *shape {
	v = c.Narrow(v)
	return &shape{low: v.Low, high: v.High}
}

func (c *compiler) shapeOf(v value) *shape {
	switch v := v.(type) {
	case nil:
		return &shape{kind: optionalKind}
	case number:
		s := c.rangeShape(v.Value)
		s.isBool = v.isBool
		return s
	case tuple:
		fields := make([]*shape, len(v))
		for i, item := range v {
			fields[i] = c.shapeOf(item)
		}
		return compound(shape{kind: tupleKind, fields: fields})
	case span:
		return compound(shape{kind: spanKind, fields: []*shape{c.rangeShape(v.start), c.rangeShape(v.stop), c.rangeShape(v.step)}})
	case stored:
		return v.shape
	case optional:
		return join(&shape{kind: optionalKind, isNone: v.isNone}, c.shapeOf(v.value))
	case clash:
		return &shape{kind: clashKind, names: v.needs}
	case known:
		if v.Value == starlark.None {
			return &shape{kind: optionalKind, isNone: true}
		}
		if opened := c.open(v); !same(opened, v) {
			return c.shapeOf(opened)
		}
	}
	return &shape{kind: sameKind, value: v}
}

// open returns a known sequence as a tuple, a stored value or a span, and any other value as it is.
func (c *compiler) open(v value) value {
	k, _ := v.(known)
	switch sequence := k.Value.(type) {
	case starlark.Tuple:
		if len(sequence) <= shortTuple {
			return liftItems(sequence)
		}
		return c.table(sequence)
	case *starlark.List:
		return c.table(sequence)
	case starlark.Indexable:
		if s, ok := spanOf(sequence); ok {
			return s
		}
	}
	return v
}

func liftItems(sequence starlark.Indexable) tuple {
	items := make(tuple, sequence.Len())
	for i := range items {
		items[i] = lift(sequence.Index(i))
	}
	return items
}

// spanOf returns a range that has the same numbers as a known one.
func spanOf(r starlark.Indexable) (span, bool) {
	if r.Type() != "range" {
		return span{}, false
	}
	at := func(i int) int64 { return lift(r.Index(i)).(number).Low }
	start, last, step := int64(0), int64(-1), int64(1)
	if r.Len() > 0 {
		start, last = at(0), at(r.Len()-1)
	}
	if r.Len() > 1 {
		step = at(1) - start
	}
	fits := max(start, last) < maxRange && min(start, last) > -maxRange
	return span{ir.Const(start), ir.Const(last + step), ir.Const(step)}, fits
}

// flatten appends a value's words, in a shape that covers it.
func (c *compiler) flatten(words []ir.Value, v value, s *shape) []ir.Value {
	if s == nil || s.kind == sameKind || s.kind == clashKind {
		return words
	}
	if s.kind == optionalKind {
		return c.flattenOptional(words, v, s)
	}
	if s.kind == storedKind {
		return append(words, c.box(v))
	}
	switch v := c.open(v).(type) {
	case number:
		return append(words, c.Narrow(v.Value))
	case span:
		return append(words, v.start, v.stop, v.step)
	case tuple:
		for i, item := range v {
			words = c.flatten(words, item, s.fields[i])
		}
	}
	return words
}

func (c *compiler) flattenOptional(words []ir.Value, v value, s *shape) []ir.Value {
	if s.inner == nil {
		return words
	}
	if o, ok := v.(optional); ok {
		return c.flatten(append(words, o.present), o.value, s.inner)
	}
	if v != nil && !same(v, none) {
		return c.flatten(append(words, ir.Const(1)), v, s.inner)
	}
	// An absent value's words are never used, but must be within their ranges.
	words = append(words, ir.Const(0))
	c.build(s.inner, func(low, _ int64) ir.Value {
		words = append(words, ir.Const(low))
		return ir.Const(low)
	})
	return words
}

// build puts a value together from words that next gives, each within a range.
func (c *compiler) build(s *shape, next func(low, high int64) ir.Value) value {
	switch s.kind {
	case numberKind:
		return number{next(s.low, s.high), s.isBool}
	case tupleKind:
		items := make(tuple, len(s.fields))
		for i, field := range s.fields {
			items[i] = c.build(field, next)
		}
		return items
	case spanKind:
		f := s.fields
		return span{next(f[0].low, f[0].high), next(f[1].low, f[1].high), next(f[2].low, f[2].high)}
	case storedKind:
		return stored{next(0, maxAddress), s}
	case sameKind:
		return s.value
	case clashKind:
		return clash{s.names}
	}
	switch {
	case s.inner != nil:
		present := next(0, 1)
		return optional{c.build(s.inner, next), present, s.isNone}
	case s.isNone:
		return none
	}
	return nil
}

// fresh returns a value of a shape whose words are new variables, and appends those.
func (c *compiler) fresh(s *shape, vars []ir.Var) (value, []ir.Var) {
	v := c.build(s, func(low, high int64) ir.Value {
		vars = append(vars, c.NewVar())
		return ir.Value{Var: vars[len(vars)-1], Low: low, High: high}
	})
	return v, vars
}
