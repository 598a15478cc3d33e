package compile

import (
	"math"

	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/ir"
)

// Reading a position's numbers as arguments, and writing a move's arguments as numbers; see form.go.

// readPosition returns the arguments of the function that is being compiled.
func (c *compiler) readPosition(numbers []ir.Value) (args arguments) {
	if !c.target.Fixed {
		return c.readVarying()
	}
	form := c.rules.Form
	if len(numbers) > 0 {
		c.requireTransparent(numbers[0])
	}
	for len(args.fixed) < len(form.Named) || form.Rest != nil && len(numbers) > 0 {
		var v value
		v, numbers = c.readFixed(form.At(len(args.fixed)), numbers, c.nameOf(marker(len(args.fixed))))
		args.fixed = append(args.fixed, v)
	}
	if len(numbers) > 0 {
		c.fails()
	}
	return args
}

// A marker stands in for the syntax that makes an argument, since there is none.
type marker int

func (marker) Span() (start, end syntax.Position) { return }
func (marker) Comments() *syntax.Comments         { return nil }
func (marker) AllocComments()                     {}

func (c *compiler) requireTransparent(first ir.Value) {
	site := c.Site
	c.Site = c.newSite("a position that is not like the start, or not made of integers,")
	c.require(first, ir.NotEqual, ir.Const(Opaque))
	c.Site = site
}

func (c *compiler) readNumber(f Form, n ir.Value) value {
	if f.Kind == "bool" {
		c.require(n, ir.Below, ir.Const(2))
	}
	return number{c.Narrow(n), f.Kind == "bool"}
}

func (c *compiler) readFixed(f Form, numbers []ir.Value, at *name) (value, []ir.Value) {
	if len(numbers) == 0 {
		c.fails()
	}
	n, numbers := numbers[0], numbers[1:]
	if f.Items == nil {
		return c.readNumber(f, n), numbers
	}
	if !n.IsConst() || n.Low >= 0 || ^n.Low > int64(len(numbers)) {
		c.fails()
	}
	items := make(tuple, ^n.Low)
	for i := range items {
		items[i], numbers = c.readFixed(*f.Items, numbers, c.nameIn(at, marker(0)))
	}
	if f.Kind == "tuple" {
		return items, numbers
	}
	return c.newListAt(at, items, ir.Const(firstRoom)), numbers
}

// readVarying reads positions of any length. They have been written by their forms, so only the opaque ones need a check.
func (c *compiler) readVarying() (args arguments) {
	u, form := c.unit, c.rules.Form
	u.Data, u.Count = ir.Value{Var: c.NewVar(), High: maxAddress}, ir.Value{Var: c.NewVar(), High: maxLength}
	c.When(nonzero(u.Count), func() { c.requireTransparent(c.Load(u.Data, 0, math.MinInt64, math.MaxInt64)) })
	cursor := c.NewVar()
	c.Set(cursor, u.Data)
	for i, f := range form.Named {
		args.fixed = append(args.fixed, c.readAt(f, cursor, c.nameOf(marker(i))))
	}
	if form.Rest == nil {
		return args
	}
	end, at := c.Add(u.Data, c.Mul(u.Count, ir.Const(wordBytes))), c.nameOf(marker(len(form.Named)))
	if form.Rest.Items == nil {
		args.rest = c.view(*form.Rest, cursor, c.Shr(c.Sub(end, c.Get(cursor, 0, maxAddress)), ir.Const(3)))
		return args
	}
	rest := c.newListAt(at, tuple{}, ir.Const(firstRoom))
	c.meet(func(done *junction) value {
		c.repeat(at, 0, nil, func([]ir.Value) []ir.Value {
			c.jumpIf(ir.If(c.Get(cursor, 0, maxAddress), ir.NotLess, end), done, nil)
			c.appendTo(rest, c.readAt(*form.Rest, cursor, c.nameIn(at, marker(0))))
			return nil
		})
		return nil
	})
	c.alive()
	args.rest = c.freeze(rest)
	return args
}

// view returns a tuple of the numbers at a cursor, and moves that past them.
func (c *compiler) view(f Form, cursor ir.Var, length ir.Value) value {
	items, data := anyInteger, c.Get(cursor, 0, maxAddress)
	if f.Kind == "bool" {
		items = &shape{isBool: true, high: 1}
	}
	address := c.allocate(ir.Const(headerBytes))
	c.Store(address, itemsAt, data)
	c.Store(address, lengthAt, length)
	c.Set(cursor, c.Wrap(ir.Add, data, c.Wrap(ir.Mul, length, ir.Const(wordBytes))))
	return stored{address, compound(shape{kind: storedKind, inner: items})}
}

func (c *compiler) readAt(f Form, cursor ir.Var, at *name) value {
	address := c.Get(cursor, 0, maxAddress)
	n := c.Load(address, 0, math.MinInt64, math.MaxInt64)
	c.Set(cursor, c.Add(address, ir.Const(wordBytes)))
	if f.Items == nil {
		return c.readNumber(f, n)
	}
	length := c.Sub(ir.Const(-1), n.Within(^maxLength, -1))
	if f.Kind == "tuple" && f.Items.Items == nil {
		return c.view(*f.Items, cursor, length)
	}
	items := c.newListAt(at, tuple{}, length)
	c.each(at, span{ir.Const(0), length, ir.Const(1)}, func(ir.Value, value) {
		c.appendTo(items, c.readAt(*f.Items, cursor, c.nameIn(at, marker(0))))
	})
	return c.like(f.Kind, items)
}

// part returns the numbers of the position with some arguments.
func (c *compiler) part(node syntax.Node, args arguments) ir.Part {
	form := c.rules.Form
	if args.rest != nil && form.Rest == nil {
		args = arguments{fixed: append(args.fixed, c.unpack(args.rest, max(len(form.Named)-len(args.fixed), 0))...)}
	}
	for i := len(args.fixed); i < len(form.Named); i++ {
		if args.rest != nil {
			c.unsupported("a * whose length varies, for named parameters")
		}
		args.fixed = append(args.fixed, c.use(lift(c.rules.Function.ParamDefault(i))))
	}
	if len(args.fixed) > len(form.Named) && form.Rest == nil {
		c.fails()
	}
	w := &partWriter{compiler: c, at: c.nameOf(node)}
	for i, v := range args.fixed {
		w.write(form.At(i), v, i == len(args.fixed)-1 && args.rest == nil)
	}
	if args.rest != nil {
		w.writeItems(*form.Rest, args.rest, true)
	}
	return w.finish()
}

// A partWriter gathers numbers: one by one for as long as their count is fixed, and then in a list.
type partWriter struct {
	*compiler
	at    *name
	part  ir.Part
	tail  value // the list, or a stored value that is the last to be written
	count int   // loops so far
}

func (w *partWriter) add(n ir.Value) {
	if w.tail == nil {
		w.part.Numbers = append(w.part.Numbers, w.Narrow(n))
	} else {
		w.appendTo(w.tail, integer(n))
	}
}

func (w *partWriter) write(f Form, v value, isLast bool) {
	v = w.use(v)
	if k, ok := v.(known); w.kindOf(v) != f.Kind || ok && f.Items == nil {
		w.unlike(k)
	}
	if f.Items == nil {
		w.add(v.(number).Value)
		return
	}
	w.add(w.Sub(ir.Const(-1), w.length(v)))
	w.writeItems(*f.Items, v, isLast)
}

func (w *partWriter) unlike(k known) {
	if k.Value != nil && !isSequence(k.Type()) {
		w.unsupported("%s in a position", describe(k))
	}
	w.unsupported("a position whose types are not those of the start")
}

func (w *partWriter) writeItems(f Form, v value, isLast bool) {
	if items, ok := w.fixedItems(v, spreadItems); ok {
		for i, item := range items {
			w.write(f, item, isLast && i == len(items)-1)
		}
		return
	}
	if s, ok := w.open(v).(stored); ok && isLast && w.tail == nil && f.Items == nil {
		if items := w.itemShape(s); items == nil || items.kind == numberKind && items.isBool == (f.Kind == "bool") {
			w.tail = s
			return
		}
	}
	if w.tail == nil {
		w.learn(inMemory, w.at)
		w.tail = w.newListAt(w.at, nil, ir.Const(firstRoom))
	}
	w.count++
	w.each(w.nameIn(w.at, marker(w.count)), v, func(_ ir.Value, item value) { w.write(f, item, false) })
}

func (w *partWriter) finish() ir.Part {
	if tail, ok := w.tail.(stored); ok {
		address, offset := w.itemAddress(tail, ir.Const(0))
		w.part.Data, w.part.Count = w.Add(address, ir.Const(offset)), w.storedLength(tail)
	}
	if len(w.part.Numbers) > 0 {
		w.requireTransparent(w.part.Numbers[0])
	} else if w.tail != nil {
		w.When(nonzero(w.part.Count), func() {
			w.Require(ir.If(w.Load(w.part.Data, 0, math.MinInt64, math.MaxInt64), ir.NotEqual, ir.Const(Opaque)))
		})
	}
	return w.part
}

func (c *compiler) move(node syntax.Node, args arguments) {
	m := new(ir.Move)
	if len(args.names) == 1 && args.names[0] == "score" && c.rules.Scores {
		m.Score = c.integer(args.named[0])
	} else if args.names != nil {
		c.fails()
	}
	m.Parts = []ir.Part{c.part(node, args)}
	c.Append(&ir.Stmt{Op: ir.Emit, Move: m})
}

func (c *compiler) split(node syntax.Node, args arguments) {
	if args.names != nil || !c.rules.Splits {
		c.fails()
	}
	partOf := func(v value) ir.Part {
		v = c.use(v)
		if !isSequence(c.kindOf(v)) {
			return c.part(node, arguments{fixed: tuple{v}})
		}
		if items, ok := c.fixedItems(v, spreadItems); ok {
			return c.part(node, arguments{fixed: items})
		}
		return c.part(node, arguments{rest: v})
	}
	if args.rest == nil {
		m := &ir.Move{Split: true}
		for _, v := range args.fixed {
			m.Parts = append(m.Parts, partOf(v))
		}
		c.Append(&ir.Stmt{Op: ir.Emit, Move: m})
		return
	}
	emit := func(_ ir.Value, v value) {
		c.Append(&ir.Stmt{Op: ir.Emit, Move: &ir.Move{Parts: []ir.Part{partOf(v)}, Inner: true}})
	}
	c.Append(&ir.Stmt{Op: ir.OpenSplit})
	for _, v := range args.fixed {
		emit(ir.Value{}, v)
	}
	c.each(c.nameIn(c.nameOf(node), marker(0)), args.rest, emit)
	c.Append(&ir.Stmt{Op: ir.CloseSplit})
}
