package compile

import (
	"cmp"
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A state holds the variables, and the items of the lists that are not in memory, at one point of the code.
type state map[slot]value

// A slot is a variable, or the items of one of the lists that are made at a place.
type slot struct {
	*name
	serial int // of a list, from 1
}

// slots returns a state's, in an order that is the same in every run.
func (s state) slots() []slot {
	return slices.SortedFunc(maps.Keys(s), func(a, b slot) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.serial, b.serial))
	})
}

// A frame is one call of a function.
type frame struct {
	context *name
	*closure
	caller   *frame
	returns  *junction
	loop     *loop
	returned bool // so its variables are gone, and their names may be another call's
}

// nameOf returns the name of a piece of the function at hand.
func (c *compiler) nameOf(node syntax.Node) *name { return c.nameIn(c.frame.context, node) }

func (f *frame) owns(b *resolve.Binding) bool {
	return f.closure != nil && slices.ContainsFunc(f.Locals, func(local *resolve.Binding) bool { return local.First == b.First })
}

// A junction is where some paths meet.
type junction struct {
	label   *ir.Label
	walking int // loops over lists that are under way there
	edges   []*ir.Edge
	states  []state
	values  []value
}

// jumpIf goes to a junction, with a value, when a comparison holds.
func (c *compiler) jumpIf(cond ir.Cond, j *junction, v value) {
	edge := c.JumpIf(cond, j.label)
	if edge == nil {
		return
	}
	c.On(edge, func() { c.unlock(c.walking[j.walking:]) })
	j.edges, j.states, j.values = append(j.edges, edge), append(j.states, maps.Clone(c.state)), append(j.values, v)
}

func (c *compiler) jump(j *junction, v value) { c.jumpIf(ir.Cond{}, j, v) }

// meet compiles a body whose paths meet after it, and returns the value that they bring. If
// none does, the builder is left dead.
func (c *compiler) meet(body func(j *junction) value) value {
	j := &junction{walking: len(c.walking)}
	c.Scope(func(end *ir.Label) {
		j.label = end
		c.path(func() { c.jump(j, body(j)) })
	})
	if len(j.edges) == 0 {
		return nil
	}
	c.state = j.states[0]
	if len(j.edges) == 1 {
		return j.values[0]
	}
	for _, other := range j.states[1:] {
		for s := range other {
			if _, ok := c.state[s]; !ok {
				c.state[s] = nil
			}
		}
	}
	values := make([]value, len(j.edges))
	for _, s := range c.state.slots() {
		for i, other := range j.states {
			values[i] = other[s]
		}
		c.state[s] = c.merge(j.edges, values, &s)
	}
	return c.merge(j.edges, j.values, nil)
}

// choose returns one of two values, each compiled only on its own path.
func (c *compiler) choose(test func(otherwise *junction), yes, no func() value) value {
	v := c.meet(func(end *junction) value {
		c.meet(func(otherwise *junction) value {
			test(otherwise)
			c.alive()
			c.jump(end, yes())
			return nil
		})
		c.alive()
		return no()
	})
	c.alive()
	return v
}

// merge returns what is values[i] after edges[i]. They are those of a slot, if that is not nil.
func (c *compiler) merge(edges []*ir.Edge, values []value, in *slot) value {
	if !slices.ContainsFunc(values[1:], func(v value) bool { return !same(v, values[0]) }) {
		return values[0]
	}
	var all *shape
	var shapes []*shape
	for i, v := range values {
		// A list that was made on another path cannot be reached from this one.
		if v != nil || in == nil || in.serial == 0 {
			c.On(edges[i], func() { shapes = append(shapes, c.shapeOf(v)) })
			all = join(all, shapes[len(shapes)-1])
		}
	}
	if len(shapes) == 1 {
		return values[slices.IndexFunc(values, func(v value) bool { return v != nil })]
	}
	if in != nil && in.serial > 0 && len(shapes) < len(values) {
		all = &shape{kind: clashKind, names: []*name{in.name}}
	}
	all = c.affordable(all, in, shapes...)
	words := make([][]ir.Value, len(values))
	for i, v := range values {
		c.On(edges[i], func() { words[i] = c.flatten(nil, v, all) })
	}
	return c.build(all, func(low, high int64) ir.Value {
		each := make([]ir.Value, len(words))
		for i := range words {
			each[i], words[i] = words[i][0], words[i][1:]
		}
		return c.Merge(edges, each).Within(low, high)
	})
}

// affordable returns a clash in place of a shape that would put a slot's tuple in memory, until it
// is known that the slot is read again. Most are not.
func (c *compiler) affordable(all *shape, in *slot, parts ...*shape) *shape {
	if in == nil {
		return all
	}
	inner := all
	if all.kind == optionalKind && all.inner != nil {
		inner = all.inner
	}
	boxes := inner.kind == storedKind && slices.ContainsFunc(parts, func(s *shape) bool {
		return s != nil && (s.kind == tupleKind || s.kind == optionalKind && s.inner != nil && s.inner.kind == tupleKind)
	})
	if in.serial > 0 && all.kind != tupleKind || boxes && !c.has(inMemory, in.name) {
		return &shape{kind: clashKind, names: union([]*name{in.name}, all.needs())}
	}
	return all
}

// repeat compiles a loop. Its body gets the values of some counters, and returns their next.
// A counter's first value must have the range of all its values.
func (c *compiler) repeat(at *name, trips int64, counters []ir.Value, body func(counters []ir.Value) []ir.Value) {
	var vars []ir.Var
	first := slices.Clone(counters)
	for i := range counters {
		counters[i].Var = c.NewVar()
		vars = append(vars, counters[i].Var)
	}
	shapes, slots := c.carry(at)
	for i, s := range slots {
		first = c.flatten(first, c.state[s], shapes[i])
		c.state[s], vars = c.fresh(shapes[i], vars)
	}
	for i, v := range vars {
		c.Set(v, first[i])
	}
	before := maps.Clone(c.state)
	c.Loop(trips, func() {
		c.path(func() {
			next := body(counters)
			c.alive()
			c.noteChanges(at, before, slots, shapes)
			for i, s := range slots {
				if !c.changed {
					next = c.flatten(next, c.state[s], shapes[i])
				}
			}
			c.SetAll(vars[:len(next)], next)
		})
	})
}

// carry returns the slots that a loop is known to change, and a shape for each that covers its value now too.
func (c *compiler) carry(at *name) (shapes []*shape, slots []slot) {
	for _, s := range c.state.slots() {
		if hint := c.carried[[2]*name{at, s.name}]; hint != nil {
			now := c.shapeOf(c.state[s])
			shapes, slots = append(shapes, c.affordable(join(hint, now), &s, hint, now)), append(slots, s)
		}
	}
	return shapes, slots
}

// noteChanges holds the state at the end of a round against what was assumed at its start.
func (c *compiler) noteChanges(at *name, before state, slots []slot, shapes []*shape) {
	for _, s := range before.slots() {
		v := c.state[s]
		i := slices.Index(slots, s)
		if i < 0 && same(v, before[s]) {
			continue
		}
		now := c.shapeOf(v)
		if i >= 0 && equal(c.affordable(join(shapes[i], now), &s, now), shapes[i]) {
			continue
		}
		key := [2]*name{at, s.name}
		c.carried[key] = c.widen(c.carried[key], portable(now))
	}
}

// portable returns a shape that means the same in the next pass, where lists and closures are made anew.
func portable(s *shape) *shape {
	if s == nil || s.kind == numberKind || s.kind == storedKind {
		return s
	}
	if _, isKnown := s.value.(known); s.kind == sameKind && !isKnown {
		return &shape{kind: clashKind, names: s.needs()}
	}
	copied := *s
	copied.inner, copied.fields = portable(s.inner), slices.Clone(s.fields)
	for i, field := range s.fields {
		copied.fields[i] = portable(field)
	}
	return &copied
}
