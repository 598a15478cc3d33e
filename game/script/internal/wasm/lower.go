package wasm

import (
	"math"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// A lowering rewrites a unit's statements as ones that WebAssembly has.
type lowering struct {
	*ir.Builder
	unit *ir.Unit
	writer
	calls          bool // there are functions besides the first
	tellsSites     bool
	results, burns bool // whether any statement gives a result, or uses fuel

	result ir.Var // of the position
	fuel   ir.Var // rounds of loops, and calls, until the host must be asked
	depth  ir.Var // of calls
	failed ir.Var // the site of a function that bailed out, plus 1

	labels  map[*ir.Label]*ir.Label
	bail    *ir.Label
	site    ir.Var // where it bailed out from
	trips   int64  // the most rounds that the loops at hand make without using fuel
	setters map[ir.Var]*ir.Stmt
}

// A writer is one form of output.
type writer interface {
	move(m *ir.Move)
	openSplit()
	closeSplit()
	openRun(count ir.Value)
	closeRun()
	// refuel is what happens when the fuel runs out.
	refuel()
}

const (
	// Loops that make at most this many rounds together use no fuel.
	freeTrips = 1 << 12
	// Deeper recursion is left to the interpreter.
	maxDepth = 4000
	// Addresses are below this.
	maxAddress = math.MaxInt32
	wordBytes  = 8

	// Sites below those of the rules.
	siteTired, siteAny = -2, -3
)

func newLowering(u *ir.Unit) *lowering {
	l := &lowering{unit: u, calls: len(u.Funcs) > 1, labels: map[*ir.Label]*ir.Label{}, setters: map[ir.Var]*ir.Stmt{}, trips: 1}
	l.Builder = ir.NewBuilder(&u.Program, nil)
	u.Shared = append(u.Shared, u.HeapEnd)
	if l.calls {
		u.Shared = append(u.Shared, u.Heap)
	}
	l.result, l.fuel, l.depth, l.failed = l.state(), l.state(), l.state(), l.state()
	for _, f := range u.Funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Add || s.Op == ir.Sub {
				l.setters[s.Dst] = s
			}
		})
	}
	return l
}

// state returns a variable that every function can use.
func (l *lowering) state() ir.Var {
	if l.calls {
		return l.shared()
	}
	return l.NewVar()
}

// shared returns a variable that is kept in memory, which spares a register.
func (l *lowering) shared() ir.Var {
	v := l.NewVar()
	l.Shared = append(l.Shared, v)
	return v
}

func (l *lowering) address(v ir.Var) ir.Value { return l.Get(v, 0, maxAddress) }

func (l *lowering) advance(v ir.Var, by ir.Value) { l.Set(v, l.Wrap(ir.Add, v.Any(), by)) }

// program makes the first function one with some parameters, which build writes. That calls
// position once, to put the rules' body in.
func (l *lowering) program(params int, build func(params []ir.Value, position func(heap ir.Value, failed func(site ir.Value)))) *ir.Program {
	for _, f := range l.Funcs[1:] {
		l.function(f)
	}
	entry := l.Funcs[0]
	body := entry.Body.Stmts
	entry.Body, entry.Results = ir.Block{}, 1
	var values []ir.Value
	for range params {
		entry.Params = append(entry.Params, l.NewVar())
		values = append(values, entry.Params[len(values)].Any())
	}
	l.In(entry, func() {
		build(values, func(heap ir.Value, failed func(ir.Value)) {
			l.Set(l.unit.Heap, heap)
			l.Set(l.result, ir.Const(int64(expand.Open)))
			l.Set(l.depth, ir.Const(0))
			l.Set(l.failed, ir.Const(0))
			l.guarded(body, failed)
		})
	})
	l.Prune()
	return l.Program
}

// guarded lowers some statements, and builds what happens if they bail out.
func (l *lowering) guarded(body []*ir.Stmt, failed func(site ir.Value)) {
	l.site = l.NewVar()
	l.Set(l.site, ir.Const(siteAny))
	l.Scope(func(end *ir.Label) {
		l.Scope(func(bail *ir.Label) {
			l.bail = bail
			l.lower(body)
			l.Jump(end)
		})
		if !l.Dead() {
			failed(l.Get(l.site, math.MinInt64, math.MaxInt64))
		}
	})
}

func (l *lowering) function(f *ir.Func) {
	body := f.Body.Stmts
	f.Body = ir.Block{}
	l.In(f, func() {
		l.guarded(body, func(site ir.Value) {
			l.Set(l.failed, l.Wrap(ir.Add, site, ir.Const(1)))
			l.Return(make([]ir.Value, f.Results)...)
		})
	})
}

// bailIf bails out at a site when a comparison holds.
func (l *lowering) bailIf(c ir.Cond, site ir.Value) {
	if edge := l.JumpIf(c, l.bail); edge != nil {
		l.On(edge, func() { l.setSite(site) })
	}
}

// setSite leaves the rules' own sites out where they are not told, which keeps their checks short.
func (l *lowering) setSite(site ir.Value) {
	if l.tellsSites || site.Low <= ir.SiteFull && !site.Is(siteAny) {
		l.Set(l.site, site)
	}
}

// burn uses a unit of fuel.
func (l *lowering) burn() {
	l.burns = true
	left := l.Wrap(ir.Sub, l.fuel.Any(), ir.Const(1))
	l.Set(l.fuel, left)
	l.When(ir.If(left, ir.Less, ir.Const(0)), l.refuel)
}

func (l *lowering) lower(stmts []*ir.Stmt) {
	for _, s := range stmts {
		if l.Dead() {
			return
		}
		switch s.Op {
		case ir.Scope:
			l.Scope(func(end *ir.Label) {
				l.labels[s.Label] = end
				l.lower(s.Body.Stmts)
			})
		case ir.Loop:
			l.lowerLoop(s)
		case ir.Jump:
			l.lowerJump(s)
		case ir.Call:
			l.lowerCall(s)
		case ir.Return:
			l.Return(s.Args...)
		case ir.Emit:
			l.move(s.Move)
		case ir.OpenSplit:
			l.openSplit()
		case ir.CloseSplit:
			l.closeSplit()
		case ir.OpenRun:
			l.openRun(s.A)
		case ir.CloseRun:
			l.closeRun()
		case ir.SetResult:
			l.Set(l.result, s.A)
			l.results = true
		default:
			l.lowerPlain(s)
		}
	}
}

func (l *lowering) lowerPlain(s *ir.Stmt) {
	switch {
	case !s.Checked:
		l.Append(s)
	case s.Label != nil:
		l.AppendChecked(s, l.labels[s.Label])
	default:
		l.setSite(ir.Const(int64(s.Site)))
		l.AppendChecked(s, l.bail)
	}
}

func (l *lowering) lowerLoop(s *ir.Stmt) {
	outer := l.trips
	free := s.Trips > 0 && s.Trips <= freeTrips/outer
	l.trips = 1
	if free {
		l.trips = outer * s.Trips
	}
	l.Loop(s.Trips, func() {
		if !free {
			l.burn()
		}
		body := s.Body.Stmts
		if last := body[len(body)-1]; last.Op == ir.Jump && last.Label == s.Label {
			body = body[:len(body)-1]
		}
		l.lower(body)
	})
	l.trips = outer
}

func (l *lowering) lowerJump(s *ir.Stmt) {
	if s.Label == nil {
		l.bailIf(s.Cond, ir.Const(int64(s.Site)))
		return
	}
	if edge := l.JumpIf(s.Cond, l.labels[s.Label]); edge != nil {
		l.On(edge, func() { l.lower(s.Body.Stmts) })
	}
}

func (l *lowering) lowerCall(s *ir.Stmt) {
	l.burn()
	l.advance(l.depth, ir.Const(1))
	l.bailIf(ir.If(l.address(l.depth), ir.Greater, ir.Const(maxDepth)), ir.Const(int64(s.Site)))
	l.Append(s)
	l.advance(l.depth, ir.Const(-1))
	failed := l.Get(l.failed, math.MinInt64, math.MaxInt64)
	l.When(ir.If(failed, ir.NotEqual, ir.Const(0)), func() { l.bailIf(ir.Cond{}, l.Wrap(ir.Sub, failed, ir.Const(1))) })
}

// repeat builds a loop over the numbers below a count.
func (l *lowering) repeat(count ir.Value, body func(i ir.Value, done *ir.Label)) {
	counter := l.NewVar()
	l.Set(counter, ir.Const(0))
	l.Scope(func(done *ir.Label) {
		l.Loop(0, func() {
			i := l.address(counter)
			l.JumpIf(ir.If(i, ir.NotLess, count), done)
			l.Set(counter, l.Add(i, ir.Const(1)))
			body(i, done)
		})
	})
}

func (l *lowering) bytes(words ir.Value) ir.Value { return l.Wrap(ir.Mul, words, ir.Const(wordBytes)) }

// write stores some words at a cursor, and moves it past them.
func (l *lowering) write(cursor ir.Var, words ...ir.Value) {
	at := l.address(cursor)
	// Starting from the last lets one check of the memory's bounds serve them all.
	for i := len(words) - 1; i >= 0; i-- {
		l.Store(at, int64(i)*wordBytes, words[i])
	}
	l.Set(cursor, l.Add(at, ir.Const(int64(len(words))*wordBytes)))
}
