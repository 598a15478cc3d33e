package compile

import (
	"context"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// A tuple or a list in memory is the address of four words. Each item is one word: a number, or such an address.
//
//	length   items' address   room for items   locks
//
// A list may be changed only while it has no lock. A top-level one has one for ever, and a loop
// over a list holds one, as Starlark's does.
const (
	lengthAt, itemsAt, roomAt, locksAt, headerBytes = 0, 8, 16, 24, 32
	wordBytes                                       = 8

	maxAddress = math.MaxInt32
	// So many that no race between workers, which may share a table, can take them all away.
	frozenLocks = 1 << 30
	maxLength   = 1 << 26
	// Top-level tables may take this many words together.
	maxTableWords = 1 << 26
	// A table up to this long has a shape for each item.
	shortTable = 16
)

// tables are the top-level values that have been put in memory. They last from pass to pass.
type tables struct {
	words   []int64
	placed  map[any]value // by identity
	members map[membersKey]memberTable
	hosts   []func(ctx context.Context, n int64) int64
}

func newTables() tables {
	return tables{placed: map[any]value{}, members: map[membersKey]memberTable{}}
}

// place appends some words, and returns their address.
func (t *tables) place(words ...int64) int64 {
	t.words = append(t.words, words...)
	return int64(len(t.words)-len(words)) * wordBytes
}

// table returns a known tuple or list in memory.
func (c *compiler) table(sequence starlark.Indexable) value {
	id := identity(sequence)
	if v, ok := c.placed[id]; ok {
		return v
	}
	c.placed[id] = clash{} // for one that holds itself
	n := sequence.Len()
	if len(c.words)+n > maxTableWords {
		return clash{}
	}
	_, isList := sequence.(*starlark.List)
	s := shape{kind: storedKind, isList: isList, isFixed: n <= shortTable}
	words := make([]int64, headerBytes/wordBytes, headerBytes/wordBytes+n)
	for i := range n {
		word, item := c.tableItem(sequence.Index(i))
		words = append(words, word)
		if s.isFixed {
			s.fields = append(s.fields, item)
		} else if !covers(s.inner, item) {
			s.inner = join(s.inner, item)
		}
	}
	address := int64(len(c.words)) * wordBytes
	copy(words, []int64{int64(n), address + headerBytes, int64(n), frozenLocks})
	c.place(words...)
	c.placed[id] = c.build(compound(s), func(_, _ int64) ir.Value { return ir.Const(address) })
	return c.placed[id]
}

// covers is a quick test, which spares making a shape for each number of a large table.
func covers(a, b *shape) bool {
	return a != nil && a.kind == numberKind && b.kind == numberKind && a.isBool == b.isBool && a.low <= b.low && b.high <= a.high
}

func (c *compiler) tableItem(v starlark.Value) (int64, *shape) {
	item := lift(v)
	switch v := v.(type) {
	case starlark.Tuple:
		item = c.table(v)
	case *starlark.List:
		item = c.table(v)
	}
	switch item := item.(type) {
	case number:
		return item.Low, &shape{isBool: item.isBool, low: item.Low, high: item.Low}
	case stored:
		return item.address.Low, item.shape
	}
	return 0, &shape{kind: clashKind}
}

// header returns a word of a stored value's header.
func (c *compiler) header(v stored, offset, low, high int64) ir.Value {
	if address := c.Narrow(v.address); address.IsConst() && address.Low/wordBytes < int64(len(c.words)) {
		return ir.Const(c.words[(address.Low+offset)/wordBytes])
	}
	return c.Load(v.address, offset, low, high)
}

func (c *compiler) storedLength(v stored) ir.Value {
	if v.isFixed {
		return constant(len(v.fields))
	}
	return c.header(v, lengthAt, 0, maxLength)
}

// itemAddress returns where an item is, as an address and an offset.
func (c *compiler) itemAddress(v stored, index ir.Value) (ir.Value, int64) {
	items := v.address
	offset := int64(headerBytes)
	if !v.isFixed { // otherwise they follow the header
		items, offset = c.header(v, itemsAt, 0, maxAddress), 0
	}
	bytes := c.Wrap(ir.Mul, index, ir.Const(wordBytes))
	switch {
	case bytes.IsConst():
		return items, offset + bytes.Low
	case items.IsConst():
		return bytes, offset + items.Low
	}
	return c.Wrap(ir.Add, items, bytes), offset
}

// itemShape returns the shape of any item of a stored value, or nil if it can have none.
func (c *compiler) itemShape(v stored) *shape {
	items := v.items()
	for _, n := range v.names {
		items = join(items, c.elements[n])
	}
	return items
}

// loadItem returns the item at an index that is known to be in range.
func (c *compiler) loadItem(v stored, index ir.Value) value {
	index = c.Narrow(index).Within(0, maxLength)
	s := c.itemShape(v)
	if v.isFixed && index.IsConst() && uint64(index.Low) < uint64(len(v.fields)) {
		s = v.fields[index.Low]
	}
	if s == nil {
		c.fails() // nothing is ever put in it
	}
	return c.build(s, func(low, high int64) ir.Value {
		load := func() ir.Value {
			address, offset := c.itemAddress(v, index)
			return c.Load(address, offset, low, high)
		}
		if v.address.IsConst() && !index.IsConst() {
			return c.Once([2]int64{v.address.Low, int64(index.Var)}, load)
		}
		return load()
	})
}

// allocate returns the address of some bytes, which last until the next position.
func (c *compiler) allocate(bytes ir.Value) ir.Value {
	address := c.Get(c.unit.Heap, 0, maxAddress)
	end := c.Add(address, bytes)
	site := c.Site
	c.Site = ir.SiteFull
	c.Require(ir.If(end, ir.NotGreater, c.Get(c.unit.HeapEnd, 0, maxAddress)))
	c.Site = site
	c.Set(c.unit.Heap, end)
	return address
}

// newStored returns the address of a value with some words, and room for at least so many.
func (c *compiler) newStored(words []ir.Value, room ir.Value) ir.Value {
	room = c.Max(room, constant(len(words)))
	address := c.allocate(c.Add(c.Mul(room, ir.Const(wordBytes)), ir.Const(headerBytes)))
	header := []ir.Value{constant(len(words)), c.Add(address, ir.Const(headerBytes)), room, ir.Const(0)}
	for i, word := range slices.Backward(append(header, words...)) {
		c.Store(address, int64(i)*wordBytes, word)
	}
	return address
}

// box returns the word for a value in memory. One that has none has a shape that says so.
func (c *compiler) box(v value) ir.Value {
	if k, ok := v.(known); ok {
		word, _ := c.tableItem(k.Value)
		return ir.Const(word)
	}
	switch v := v.(type) {
	case number:
		return c.Narrow(v.Value)
	case stored:
		return v.address
	case tuple:
		words := make([]ir.Value, len(v))
		for i, item := range v {
			words[i] = c.box(item)
		}
		return c.newStored(words, ir.Const(0))
	}
	return ir.Const(0)
}
