package ir

import (
	"slices"
)

// What a loop carries from one round to the next, and by how much that changes.

// study finds the variables that a loop carries, and reports whether it names moves and does nothing else.
func (st *straightener) study(loop *Stmt) bool {
	names, plain := false, true
	read := map[Var]bool{} // so far; one that is read before it is set is carried
	loop.Body.Walk(func(s *Stmt) {
		s.uses(func(v Value) {
			if !v.IsConst() {
				read[v.Var] = true
			}
		})
		switch {
		case s.Op <= Load:
			if read[s.Dst] && st.setters[s.Dst] == nil {
				st.carried = append(st.carried, s.Dst)
			}
			st.setters[s.Dst] = append(st.setters[s.Dst], s)
		case s.Op == Emit:
			names = true
			plain = plain && !s.Move.Inner && s.Move.Score.Is(0)
			plain = plain && !slices.ContainsFunc(s.Move.Parts, func(p Part) bool { return !p.Count.Is(0) })
		case s.Op != Scope && s.Op != Jump && s.Op != SetResult:
			plain = false
		}
	})
	last := len(loop.Body.Stmts) - 1
	repeats := last >= 0 && loop.Body.Stmts[last].Op == Jump && loop.Body.Stmts[last].Label == loop.Label
	// A variable that is carried but only read after the loop would miss the rounds that are skipped.
	unread := slices.ContainsFunc(loop.Body.Stmts, func(s *Stmt) bool { return s.Op == Copy && !read[s.Dst] })
	return names && plain && repeats && !unread
}

// A term is added to a variable in each round, or taken from it.
type term struct {
	op Op
	by Value
}

// stepOf returns what a carried variable gains in each round.
func (st *straightener) stepOf(v Var) Value {
	step := Const(0)
	for _, t := range st.termsOf(st.setters[v], v) {
		step = st.arithmetic(t.op, step, st.hoist(t.by), true)
	}
	return step
}

// termsOf returns what some statements add to a carried variable, which must be the same for each.
func (st *straightener) termsOf(setters []*Stmt, carried Var) (terms []term) {
	st.failed = st.failed || len(setters) == 0
	for i, s := range setters {
		from, by := s.A, s.B
		if s.Op == Add && st.isFixed(from) {
			from, by = by, from
		}
		st.failed = st.failed || s.Op > Sub || from.IsConst() || !st.isFixed(by) || from.Var != carried && slices.Contains(st.carried, from.Var)
		if st.failed {
			return nil
		}
		var these []term
		if from.Var != carried {
			these = st.termsOf(st.setters[from.Var], carried)
		}
		if s.Op != Copy {
			these = append(these, term{s.Op, by})
		}
		same := func(a, b term) bool { return a.op == b.op && a.by.Same(b.by) }
		st.failed = st.failed || i > 0 && !slices.EqualFunc(terms, these, same)
		terms = these
	}
	return terms
}

// isFixed reports whether a value is the same in every round, and can be worked out before the first.
func (st *straightener) isFixed(v Value) bool {
	setters := st.setters[v.Var]
	if v.IsConst() || setters == nil {
		return true
	}
	s := setters[0]
	scales := s.Op == Shl && s.B.IsConst()
	return len(setters) == 1 && !slices.Contains(st.carried, v.Var) && (s.Op <= Mul || scales) && st.isFixed(s.A) && st.isFixed(s.B)
}

// hoist works such a value out. What the loop knew of its range may not hold yet.
func (st *straightener) hoist(v Value) Value {
	switch setters := st.setters[v.Var]; {
	case v.IsConst():
		return Const(v.Low)
	case setters == nil:
		return v.Var.Any()
	case setters[0].Op == Copy:
		return st.hoist(setters[0].A)
	default:
		return st.arithmetic(setters[0].Op, st.hoist(setters[0].A), st.hoist(setters[0].B), true)
	}
}
