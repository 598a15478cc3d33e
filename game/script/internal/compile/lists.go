package compile

import (
	"math"
	"slices"

	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// Lists, whether their items are in the state or in memory.

// wordFor returns the word for an item of a list, and notes that the list may hold it.
func (c *compiler) wordFor(into stored, v value) ir.Value {
	if o, ok := v.(optional); ok {
		site := c.Site
		c.Site = c.newSite("None in a list")
		v = c.use(o)
		c.Site = site
	}
	s := c.shapeOf(v).boxed()
	for _, n := range into.names {
		c.elements[n] = c.widen(c.elements[n], s)
	}
	return c.box(v)
}

// newList returns a list that is made by a piece of syntax. If it is in memory, it has room for so many items.
func (c *compiler) newList(node syntax.Node, items tuple, room ir.Value) value {
	return c.newListAt(c.nameOf(node), items, room)
}

func (c *compiler) newListAt(at *name, items tuple, room ir.Value) value {
	if !c.has(inMemory, at) {
		c.lists++
		l := list{slot{at, c.lists}}
		c.state[l.slot] = items
		return l
	}
	v := stored{shape: &shape{kind: storedKind, isList: true, names: []*name{at}}}
	var words []ir.Value
	for _, item := range items {
		words = append(words, c.wordFor(v, item))
	}
	v.address = c.newStored(words, room)
	return v
}

// itemsOf returns the items of a list that is not in memory.
func (c *compiler) itemsOf(l list) tuple {
	items, ok := c.state[l.slot].(tuple)
	if !ok {
		c.needsMemory(l)
	}
	return items
}

// needsMemory abandons the path. The next pass will have the list in memory.
func (c *compiler) needsMemory(l list) { c.resolve(clash{[]*name{l.name}}) }

// A walk is a loop over a list that is under way.
type walk struct {
	at     *name
	list   value
	locked bool
}

// lock adds to the locks of a list.
func (c *compiler) lock(w *walk, by int64) {
	if v, ok := w.list.(stored); ok && w.locked {
		c.Store(v.address, locksAt, c.Wrap(ir.Add, c.Load(v.address, locksAt, 0, maxAddress), ir.Const(by)))
	}
}

func (c *compiler) unlock(walks []*walk) {
	for _, w := range walks {
		c.lock(w, -1)
	}
}

// mayChange notes that a list from some places may be changed now. With nil, any may.
func (c *compiler) mayChange(names []*name) {
	for _, w := range c.walking {
		v, ok := w.list.(stored)
		if ok && (names == nil || len(union(names, v.names)) < len(names)+len(v.names)) {
			c.learn(locked, w.at)
		}
	}
}

// changeable returns a list that is about to be changed: as a [list] or a [stored].
func (c *compiler) changeable(v value) value {
	switch v := c.use(v).(type) {
	case list:
		if slices.ContainsFunc(c.walking, func(w *walk) bool { return same(w.list, v) }) {
			c.unsupported("a change to a list during a loop over it")
		}
		return v
	case stored:
		if !v.isList || v.names == nil {
			break
		}
		c.mayChange(v.names)
		c.require(c.Load(v.address, locksAt, 0, maxAddress), ir.Equal, ir.Const(0))
		return v
	}
	c.unsupported("a change to %s", describe(v))
	return nil
}

func (c *compiler) appendTo(target, item value) {
	switch v := c.changeable(target).(type) {
	case list:
		c.state[v.slot] = append(slices.Clip(c.itemsOf(v)), item)
	case stored:
		word, length := c.wordFor(v, item), c.storedLength(v)
		c.When(ir.If(length, ir.Equal, c.Load(v.address, roomAt, 0, maxLength)), func() { c.growList(v, length) })
		address, offset := c.itemAddress(v, length)
		c.Store(address, offset, word)
		c.Store(v.address, lengthAt, c.Add(length, ir.Const(1)))
	}
}

// growList moves a full list's items to twice the room.
func (c *compiler) growList(v stored, length ir.Value) {
	const leastRoom = 4
	room := c.Add(c.Add(length, length), ir.Const(leastRoom))
	from, to := c.Load(v.address, itemsAt, 0, maxAddress), c.allocate(c.Mul(room, ir.Const(wordBytes)))
	c.Store(v.address, roomAt, room)
	c.Store(v.address, itemsAt, to)
	done := c.NewVar()
	c.Set(done, ir.Const(0))
	c.Scope(func(end *ir.Label) {
		c.Loop(0, func() {
			bytes := c.Get(done, 0, maxAddress)
			c.JumpIf(ir.If(bytes, ir.Equal, c.Mul(length, ir.Const(wordBytes))), end)
			c.Store(c.Add(to, bytes), 0, c.Load(c.Add(from, bytes), 0, math.MinInt64, math.MaxInt64))
			c.Set(done, c.Add(bytes, ir.Const(wordBytes)))
		})
	})
}

// truncate keeps the first items of a list, of which there must be so many.
func (c *compiler) truncate(target value, length ir.Value) {
	switch v := c.changeable(target).(type) {
	case list:
		if !length.IsConst() {
			c.needsMemory(v)
		}
		c.state[v.slot] = c.itemsOf(v)[:length.Low]
	case stored:
		c.Store(v.address, lengthAt, length)
	}
}

// freeze returns a tuple of the items of a list that nothing else refers to.
func (c *compiler) freeze(v value) value {
	if l, ok := v.(list); ok {
		items := c.itemsOf(l)
		delete(c.state, l.slot)
		return items
	}
	s := c.use(v).(stored)
	return c.build(compound(shape{kind: storedKind, inner: c.itemShape(s)}), func(_, _ int64) ir.Value { return s.address })
}
