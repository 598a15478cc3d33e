package ir

import (
	"math"
	"slices"
)

// A loop's moves lie along lines if its variables each change by a fixed step, and it only
// adds them, scales them and compares them. How it is spelt does not matter, since helper
// functions, ranges and tuples are gone by now.
//
// Each number in such a loop has a slope: what it gains from one round to the next. From the
// slopes, each comparison tells for how many more rounds it will come out as it does now. For
// the least of those, the loop takes the same path, and so names the same moves but for their
// steps. Two copies of the body are put before it:
//
//	measure   finds that count of rounds, and goes on to the body itself if it is small
//	name      names each move as the first of a line, and moves the variables on
//
// So the body runs only where the loop ends, or keeps to a path for a round or two.

const (
	// Fewer rounds than this are not worth a line.
	leastRounds = 3
	// A number within maxValue, with a slope within maxSlope, cannot overflow in maxRounds.
	maxValue, maxSlope, maxRounds = 1 << 62, 1 << 31, 1 << 30
)

// FindLines gives each such loop those copies. The program must have been pruned.
func (p *Program) FindLines() {
	for _, f := range p.Funcs {
		f.Body.Walk(func(s *Stmt) {
			if s.Op == Loop {
				p.findLine(s)
			}
		})
	}
}

// A straightener makes the copies for one loop.
type straightener struct {
	*Builder
	setters map[Var][]*Stmt // in the loop
	carried []Var           // from one round to the next
	skip    *Label
	failed  bool

	// For the copy at hand:
	naming bool
	more   Var // the rounds that may follow this one
	names  map[Var]Var
	labels map[*Label]*Label
	slopes map[Var]Value
	// The slope of a variable that several paths set is in a variable too.
	slopeVars map[Var]Var
}

func (p *Program) findLine(loop *Stmt) {
	var copies Block
	st := &straightener{Builder: NewBuilder(p, &copies), setters: map[Var][]*Stmt{}, more: p.NewVar()}
	if !st.study(loop) {
		return
	}
	body := loop.Body.Stmts[:len(loop.Body.Stmts)-1] // without the jump back
	st.Scope(func(next *Label) {
		st.Scope(func(skip *Label) {
			st.skip, st.Overflow = skip, skip
			st.addCopies(body)
			st.Jump(next)
		})
		for _, s := range body {
			st.Append(s)
		}
	})
	if !st.failed {
		loop.Body.Stmts = append(copies.Stmts, loop.Body.Stmts[len(body)])
	}
}

func (st *straightener) addCopies(body []*Stmt) {
	steps := make([]Value, len(st.carried))
	for i, v := range st.carried {
		steps[i] = st.stepOf(v)
	}
	st.Set(st.more, Const(maxRounds-1))
	st.copyBody(body, steps)
	rounds := st.Add(st.Get(st.more, 0, maxRounds-1), Const(1))
	st.JumpIf(If(rounds, Less, Const(leastRounds)), st.skip)
	st.naming = true
	st.Append(&Stmt{Op: OpenRun, A: st.Narrow(rounds)})
	st.copyBody(body, steps)
	st.Append(&Stmt{Op: CloseRun})
	for i, v := range st.carried {
		st.Set(v, st.Wrap(Add, v.Any(), st.Wrap(Mul, steps[i], rounds)))
	}
}

func (st *straightener) copyBody(body []*Stmt, steps []Value) {
	st.names, st.labels, st.slopes, st.slopeVars = map[Var]Var{}, map[*Label]*Label{}, map[Var]Value{}, map[Var]Var{}
	for i, v := range st.carried {
		// The variable itself will change, so nothing must be learnt about it.
		st.names[v], st.slopes[v] = st.Get(v, math.MinInt64, math.MaxInt64).Var, steps[i]
	}
	st.copyAll(body)
}

func (st *straightener) copyAll(stmts []*Stmt) {
	for _, s := range stmts {
		if st.Dead() || st.failed {
			return
		}
		switch s.Op {
		case Scope:
			st.Scope(func(end *Label) {
				st.labels[s.Label] = end
				st.copyAll(s.Body.Stmts)
			})
		case Jump:
			st.copyJump(s)
		case Emit:
			st.copyMove(s.Move)
		case SetResult:
			st.Jump(st.skip)
		case Select:
			st.copySelect(s)
		default:
			st.copyArithmetic(s)
		}
	}
}

func (st *straightener) value(v Value) Value {
	if name, ok := st.names[v.Var]; ok {
		v.Var = name
	}
	return v
}

// slope returns 0 for a value that the path fixes, since it lasts only as long as the path does.
func (st *straightener) slope(v Value) Value {
	if v.IsConst() {
		return Const(0)
	}
	return st.slopes[v.Var]
}

func (st *straightener) cond(c Cond) Cond { return Cond{c.Relation, st.value(c.X), st.value(c.Y)} }

// name returns the copy's variable for one of the loop's.
func (st *straightener) name(v Var) Var {
	if _, ok := st.names[v]; !ok {
		st.names[v] = st.NewVar()
	}
	return st.names[v]
}

// setSlope records a variable's slope on one of the paths that set it.
func (st *straightener) setSlope(v Var, slope Value) {
	merged := slope
	if _, ok := st.slopeVars[v]; !ok {
		st.slopeVars[v] = st.NewVar()
	} else {
		before := st.slopes[v]
		merged.Low, merged.High = min(before.Low, slope.Low), max(before.High, slope.High)
		if before.Var != slope.Var || slope.Var == 0 {
			merged.Var = st.slopeVars[v]
		}
	}
	st.slopes[v] = merged
	st.Set(st.slopeVars[v], slope)
}

func (st *straightener) copyArithmetic(s *Stmt) {
	if slices.Contains(st.carried, s.Dst) {
		return
	}
	a, b, slopeA, slopeB := st.value(s.A), st.value(s.B), st.slope(s.A), st.slope(s.B)
	// Once the first copy has passed, nothing overflows.
	linear := func(x, y Value) Value { return st.arithmetic(s.Op, x, y, !st.naming) }
	slope := Const(0)
	switch {
	case slopeA.Is(0) && slopeB.Is(0):
	case s.Op == Copy:
		slope = slopeA
	case s.Op == Add, s.Op == Sub:
		slope = linear(slopeA, slopeB)
	case (s.Op == Mul || s.Op == Shl) && slopeB.Is(0):
		slope = linear(slopeA, b)
	case s.Op == Mul && slopeA.Is(0):
		slope = linear(a, slopeB)
	default:
		st.failed = true
	}
	checked := s.Checked && !st.naming
	copied := &Stmt{Op: s.Op, Dst: st.name(s.Dst), A: a, B: b, Offset: s.Offset, Checked: checked, Label: st.skip}
	if checked {
		st.addEdge(st.skip, new(Block))
	}
	st.Append(copied)
	st.setSlope(s.Dst, slope)
	if checked && !slope.Is(0) {
		st.skipUnlessWithin(copied.Dst.Any(), maxValue)
		st.skipUnlessWithin(slope, maxSlope)
	}
}

func (st *straightener) skipUnlessWithin(v Value, size int64) {
	st.JumpIf(If(v, Greater, Const(size)), st.skip)
	st.JumpIf(If(v, Less, Const(-size)), st.skip)
}

func (st *straightener) copySelect(s *Stmt) {
	choose := func(holds Cond, v Value) {
		st.limit(holds)
		st.Set(st.name(s.Dst), st.value(v))
		st.setSlope(s.Dst, st.slope(v))
	}
	st.Scope(func(end *Label) {
		st.When(st.cond(s.Cond), func() {
			choose(s.Cond, s.A)
			st.Jump(end)
		})
		if !st.Dead() {
			choose(s.Cond.Not(), s.B)
		}
	})
}

func (st *straightener) copyJump(s *Stmt) {
	label, inside := st.labels[s.Label]
	switch {
	case inside:
		st.When(st.cond(s.Cond), func() {
			st.limit(s.Cond)
			st.copyAll(s.Body.Stmts)
			st.Jump(label)
		})
	case st.naming && s.Cond != Cond{}:
		return // the first copy found that it is not taken
	default:
		st.JumpIf(st.cond(s.Cond), st.skip)
	}
	st.limit(s.Cond.Not())
}

// limit cuts the rounds down to those for which a comparison, which holds now, will go on holding.
func (st *straightener) limit(c Cond) {
	if st.naming || st.Dead() || st.slope(c.X).Same(st.slope(c.Y)) {
		return
	}
	switch c.Relation {
	case Equal:
		st.JumpIf(If(st.slope(c.X), NotEqual, st.slope(c.Y)), st.skip)
	case NotEqual:
		for _, r := range [...]Relation{Less, Greater} {
			st.When(st.cond(Cond{r, c.X, c.Y}), func() { st.limit(Cond{r, c.X, c.Y}) })
		}
	case Greater:
		st.limit(Cond{Less, c.Y, c.X})
	case NotLess:
		st.limit(Cond{NotGreater, c.Y, c.X})
	case Less, NotGreater:
		closing := st.Sub(st.slope(c.X), st.slope(c.Y))
		st.When(If(closing, Greater, Const(0)), func() {
			gap := st.Wrap(Sub, st.value(c.Y), st.value(c.X)) // exact, without a sign
			if c.Relation == Less {
				gap = st.Wrap(Sub, gap, Const(1))
			}
			rounds, more := st.QuoUnsigned(gap, closing), st.Get(st.more, 0, maxRounds-1)
			st.When(If(rounds, Below, more), func() { st.Set(st.more, rounds) })
		})
	default:
		st.failed = true
	}
}

func (st *straightener) copyMove(m *Move) {
	if !st.naming {
		return
	}
	line := &Move{Split: m.Split, InRun: true}
	for _, part := range m.Parts {
		var copied Part
		for _, v := range part.Numbers {
			copied.Numbers = append(copied.Numbers, st.value(v))
			copied.Steps = append(copied.Steps, st.slope(v))
		}
		line.Parts = append(line.Parts, copied)
	}
	st.Append(&Stmt{Op: Emit, Move: line})
}
