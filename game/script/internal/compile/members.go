package compile

import (
	"context"
	"iter"
	"math"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/intset"
)

// Numbers are a set in Zermelo's own language, as a Starlark value.
type Numbers interface {
	starlark.Iterable
	Set() intset.Set
}

// A memberTable is what has been put in memory for a set, a dict or a list whose members are sought or listed.
type memberTable struct {
	// Listing: the first members, whether those are all, and the host that has the rest.
	// Seeking: the members in order, or else a bitmap of those from low to high, and the host that knows the rest.
	members   starlark.Tuple
	complete  bool
	host      int
	bitmap    int64
	low, high int64
	isBitmap  bool
	isNumbers bool           // all the members are integers
	values    starlark.Tuple // of a dict, in the order of members
}

type membersKey struct {
	identity any
	purpose  purpose
}

type purpose uint8

const (
	listing purpose = iota
	seeking
	lookingUp
)

// keysOf returns the keys of a dict, or the members of a set.
func (c *compiler) keysOf(v starlark.Iterable) starlark.Tuple {
	key := membersKey{identity(v), listing}
	if _, ok := c.members[key]; !ok {
		c.members[key] = memberTable{members: slices.Collect(starlark.Elements(v))}
	}
	return c.members[key].members
}

func (c *compiler) addHost(f func(ctx context.Context, n int64) int64) int {
	c.hosts = append(c.hosts, f)
	return len(c.hosts) - 1
}

// tabled returns the numbers below which a set is put in memory. Sieving that far takes about as long as compiling.
func (c *compiler) tabled() (below int64, members int) {
	if c.target.Thorough {
		return 1 << 24, 1 << 16
	}
	return 1 << 14, 1 << 10
}

func (c *compiler) membersOf(numbers Numbers, p purpose) memberTable {
	set := numbers.Set()
	key := membersKey{set.String(), p}
	if t, ok := c.members[key]; ok {
		return t
	}
	var t memberTable
	below, most := c.tabled()
	bound, bounded := set.Bound()
	t.complete = bounded && bound < below
	if p == listing {
		for n := range set.Members(c.ctx, 0, below-1) {
			if len(t.members) == most {
				t.complete = false
				break
			}
			t.members = append(t.members, starlark.MakeInt64(n))
		}
		t.host = c.addHost((&memberList{set: set}).at)
	} else {
		t.isBitmap, t.high = true, below-1
		if t.complete {
			t.high = max(bound, 0)
		}
		t.bitmap = c.placeBitmap(0, t.high, set.Members(c.ctx, 0, t.high))
		t.host = c.addHost(func(_ context.Context, n int64) int64 {
			if n >= 0 && set.Contains(n) {
				return 1
			}
			return 0
		})
	}
	c.members[key] = t
	return t
}

// A memberList finds a set's members as they are asked for, and keeps them for every goroutine.
type memberList struct {
	sync.Mutex
	set     intset.Set
	members []int64
	ended   bool
}

// at returns the member with an index, or -1. Indexes are asked for in order.
func (l *memberList) at(ctx context.Context, index int64) int64 {
	l.Lock()
	defer l.Unlock()
	for index >= int64(len(l.members)) && !l.ended && ctx.Err() == nil {
		l.extend(ctx)
	}
	if index >= int64(len(l.members)) {
		return -1
	}
	return l.members[index]
}

// extend adds the next member, and all up to a quarter beyond it. Looking further might never end.
func (l *memberList) extend(ctx context.Context) {
	next := int64(0)
	if len(l.members) > 0 {
		next = l.members[len(l.members)-1] + 1
	}
	if next >= 0 {
		next = intset.Cursors(ctx, l.set)[0].First(next, intset.Max)
	}
	const most = 1 << 16
	if l.ended = next < 0 && ctx.Err() == nil; next < 0 {
		return
	}
	end := len(l.members) + most
	for n := range l.set.Members(ctx, next, next+min(next/4, intset.Max-next)) {
		l.members = append(l.members, n)
		if len(l.members) == end {
			break
		}
	}
}

func (c *compiler) placeBitmap(low, high int64, members iter.Seq[int64]) int64 {
	words := make([]int64, (high-low)/64+1)
	for n := range members {
		words[(n-low)/64] |= 1 << ((n - low) % 64)
	}
	return c.place(words...)
}

// rollNumbers compiles a loop over a set that may have no end.
func (c *compiler) rollNumbers(at *name, set Numbers, end *junction, round func(ir.Value, value)) {
	if _, ends := set.Set().Bound(); !ends && c.frame.Pos.Filename() == preludeName {
		c.unsupported("this use of a set with no end")
	}
	t := c.membersOf(set, listing)
	table := c.use(c.table(t.members))
	counters := []ir.Value{c.counter(ir.Const(0), 0, math.MaxInt64)}
	c.repeat(at, 0, counters, func(now []ir.Value) []ir.Value {
		index := now[0]
		tabled := func(otherwise *junction) {
			c.jumpIf(ir.If(index, ir.NotLess, constant(len(t.members))), otherwise, nil)
		}
		member := c.choose(tabled, func() value { return c.item(table, index) }, func() value {
			next := c.Host(constant(t.host), index, -1, math.MaxInt64)
			c.jumpIf(ir.If(next, ir.Less, ir.Const(0)), end, nil)
			return integer(c.Narrow(next))
		})
		round(index, member)
		return []ir.Value{c.Wrap(ir.Add, index, ir.Const(1))}
	})
}

// integersOf returns the table for a known container, whose isNumbers says if it can be used.
func (c *compiler) integersOf(container starlark.Iterable, p purpose) memberTable {
	key := membersKey{identity(container), p}
	if t, ok := c.members[key]; ok {
		return t
	}
	t := memberTable{isNumbers: true, complete: true}
	var members []int64
	for v := range starlark.Elements(container) {
		n, ok := lift(v).(number)
		t.isNumbers = t.isNumbers && ok && !n.isBool
		members = append(members, n.Low)
	}
	if t.isNumbers && len(members) > 0 {
		slices.Sort(members)
		t.low, t.high = members[0], members[len(members)-1]
		const smallBitmap, bitsPerMember = 1 << 16, 256
		t.isBitmap = p == seeking && uint64(t.high-t.low) < uint64(max(smallBitmap, bitsPerMember*len(members)))
	}
	if t.isBitmap {
		t.bitmap = c.placeBitmap(t.low, t.high, slices.Values(members))
	} else if t.isNumbers {
		for _, n := range members {
			t.members = append(t.members, starlark.MakeInt64(n))
		}
	}
	if dict, ok := container.(*starlark.Dict); ok && p == lookingUp {
		for _, key := range t.members {
			v, _, _ := dict.Get(key)
			t.values = append(t.values, v)
		}
	}
	c.members[key] = t
	return t
}

// isMember returns whether a known container has an integer, and reports false if it must be searched item by item.
func (c *compiler) isMember(node syntax.Node, container starlark.Value, n ir.Value) (ir.Cond, bool) {
	var t memberTable
	switch container := container.(type) {
	case Numbers:
		t = c.membersOf(container, seeking)
	case *starlark.Dict, *starlark.Set, *starlark.List, starlark.Tuple:
		const fewMembers = 4
		t = c.integersOf(container.(starlark.Iterable), seeking)
		if !t.isNumbers || starlark.Len(container) <= fewMembers {
			return ir.Cond{}, false
		}
	default:
		return ir.Cond{}, false
	}
	if !t.isBitmap {
		return ir.If(c.integer(c.prelude(node, "place_of", known{t.members}, integer(n))), ir.NotLess, ir.Const(0)), true
	}
	offset := c.Wrap(ir.Sub, n, ir.Const(t.low))
	inside := func(otherwise *junction) {
		c.jumpIf(ir.If(offset, ir.NotBelow, ir.Const(t.high-t.low+1)), otherwise, nil)
	}
	found := c.choose(inside, func() value {
		word := c.Load(c.Mul(c.Shr(offset, ir.Const(6)), ir.Const(wordBytes)), t.bitmap, math.MinInt64, math.MaxInt64)
		return integer(c.Bitwise(ir.And, c.Shr(word, c.Bitwise(ir.And, offset, ir.Const(63))), ir.Const(1)))
	}, func() value {
		if t.complete {
			return integer(ir.Const(0))
		}
		return integer(c.Host(constant(t.host), n, 0, 1))
	})
	return c.truth(found), true
}

// lookUp returns a known dict's value for a key or, if it has none, otherwise. If that is nil, it bails out.
func (c *compiler) lookUp(node syntax.Node, dict *starlark.Dict, key, otherwise value) value {
	if frozen := c.lower(key); frozen != nil {
		v, found, err := dict.Get(frozen)
		if err != nil || !found && otherwise == nil {
			c.fails()
		}
		if !found {
			return otherwise
		}
		return lift(v)
	}
	t := c.integersOf(dict, lookingUp)
	if !t.isNumbers || len(t.members) == 0 {
		c.unsupported("a dict whose keys are not all integers")
	}
	var place ir.Value
	if t.high-t.low == int64(len(t.members)-1) {
		place = c.Wrap(ir.Sub, c.integer(key), ir.Const(t.low))
	} else {
		place = c.integer(c.prelude(node, "place_of", known{t.members}, integer(c.integer(key))))
	}
	found := func(missing *junction) { c.jumpIf(ir.If(place, ir.NotBelow, constant(len(t.members))), missing, nil) }
	return c.choose(found, func() value { return c.item(known{t.values}, place) }, func() value {
		if otherwise == nil {
			c.fails()
		}
		return otherwise
	})
}
