package compile

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A shape is what several values have in common, and says how any of them is held in words.
// Nil is the shape of no value at all.
type shape struct {
	kind      kind
	isBool    bool     // of a number
	low, high int64    // of a number
	fields    []*shape // of a tuple or a span, and of a stored value whose length is fixed
	inner     *shape   // of an optional, and the items of any other stored value
	isList    bool     // of a stored value
	isFixed   bool     // its length
	isNone    bool     // of an optional
	value     value    // of one that is always the same
	// Of a stored list: the places that may have made it, whose hints say what it holds. Of a clash: its needs.
	names []*name
	depth int
}

type kind uint8

const (
	numberKind kind = iota
	tupleKind
	spanKind
	storedKind
	optionalKind // with a nil inner, it is always absent
	sameKind
	clashKind
)

// Shapes that nest deeper than this come from values that nest without end.
const maxNesting = 8

var anyInteger = &shape{low: math.MinInt64, high: math.MaxInt64}

func compound(s shape) *shape {
	for _, part := range append([]*shape{s.inner}, s.fields...) {
		if part != nil {
			s.depth = max(s.depth, part.depth+1)
		}
	}
	if s.depth > maxNesting {
		return &shape{kind: clashKind}
	}
	return &s
}

func union(a, b []*name) []*name {
	if len(b) == 0 || slices.Equal(a, b) {
		return a
	}
	names := slices.Concat(a, b)
	slices.SortFunc(names, func(x, y *name) int { return cmp.Compare(x.order, y.order) })
	return slices.Compact(names)
}

// needs returns what would have to be in memory for a shape to join with others.
func (s *shape) needs() []*name {
	if l, ok := s.value.(list); ok {
		return []*name{l.name}
	}
	if s.kind == clashKind {
		return s.names
	}
	return nil
}

// join returns the shape that covers two.
func join(a, b *shape) *shape {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	case a.kind == optionalKind && b.kind == optionalKind && a.isNone != b.isNone:
	case a.kind == optionalKind && b.kind == optionalKind:
		return compound(shape{kind: optionalKind, isNone: a.isNone, inner: join(a.inner, b.inner)})
	case a.kind == optionalKind:
		return compound(shape{kind: optionalKind, isNone: a.isNone, inner: join(a.inner, b)})
	case b.kind == optionalKind:
		return join(b, a)
	case a.kind == numberKind && b.kind == numberKind && a.isBool == b.isBool:
		return &shape{isBool: a.isBool, low: min(a.low, b.low), high: max(a.high, b.high)}
	case a.kind == sameKind && b.kind == sameKind && same(a.value, b.value):
		return a
	case a.kind == b.kind && (a.kind == tupleKind || a.kind == spanKind) && len(a.fields) == len(b.fields):
		return compound(shape{kind: a.kind, fields: joinEach(a.fields, b.fields)})
	case a.kind == storedKind && b.kind == tupleKind:
		return join(a, b.boxed())
	case a.kind == tupleKind && (b.kind == tupleKind || b.kind == storedKind):
		return join(a.boxed(), b.boxed())
	case a.kind == storedKind && b.kind == storedKind && a.isList == b.isList:
		s := shape{kind: storedKind, isList: a.isList, names: union(a.names, b.names)}
		if a.isFixed && b.isFixed && len(a.fields) == len(b.fields) {
			s.isFixed, s.fields = true, joinEach(a.fields, b.fields)
		} else {
			s.inner = join(a.items(), b.items())
		}
		return compound(s)
	}
	return &shape{kind: clashKind, names: union(a.needs(), b.needs())}
}

func joinEach(a, b []*shape) []*shape {
	joined := make([]*shape, len(a))
	for i := range a {
		joined[i] = join(a[i], b[i])
	}
	return joined
}

// items returns the shape of any item of a stored value, but for what has been put in a list.
func (s *shape) items() *shape {
	items := s.inner
	for _, field := range s.fields {
		items = join(items, field)
	}
	return items
}

// boxed returns the shape that a value has once it is in memory, where it is one word.
func (s *shape) boxed() *shape {
	switch s.kind {
	case numberKind, storedKind:
		return s
	case tupleKind:
		fields := make([]*shape, len(s.fields))
		for i, field := range s.fields {
			fields[i] = field.boxed()
		}
		return compound(shape{kind: storedKind, isFixed: true, fields: fields})
	}
	return &shape{kind: clashKind, names: s.needs()}
}

func equal(a, b *shape) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	return a.kind == b.kind && a.isBool == b.isBool && a.low == b.low && a.high == b.high &&
		a.isList == b.isList && a.isFixed == b.isFixed && a.isNone == b.isNone && same(a.value, b.value) &&
		slices.Equal(a.names, b.names) && equal(a.inner, b.inner) && slices.EqualFunc(a.fields, b.fields, equal)
}

// widened returns a shape whose ranges have jumped ahead wherever they have grown since an
// earlier one, so that a counter does not take a pass for each number. A mask keeps its width.
func (s *shape) widened(before *shape) *shape {
	if s == nil || equal(s, before) {
		return s
	}
	wide := *s
	if before == nil || before.kind != s.kind || len(before.fields) != len(s.fields) {
		before = &shape{kind: clashKind, fields: make([]*shape, len(s.fields))}
	}
	wide.inner, wide.fields = s.inner.widened(before.inner), slices.Clone(s.fields)
	for i, field := range s.fields {
		wide.fields[i] = field.widened(before.fields[i])
	}
	if s.kind != numberKind {
		return &wide
	}
	const narrowestMask = 1 << 7
	switch {
	case s.isBool:
		wide.high = 1
	case before.kind == numberKind && s.high == before.high:
	case before.kind != numberKind && s.high >= narrowestMask:
		wide.high = int64(uint64(1)<<bits.Len64(uint64(s.high)) - 1)
	default:
		wide.high = math.MaxInt64
	}
	wide.low = 0
	if s.low < 0 {
		wide.low = math.MinInt64
	}
	return &wide
}
