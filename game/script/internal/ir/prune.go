package ir

import "slices"

// isPure reports whether a statement only sets a variable. A check for overflow is more than
// that: comparisons may have been settled on the ground that its result has 64 bits.
func (s *Stmt) isPure() bool { return s.Op <= Load && !s.Checked }

// Prune drops the statements whose results are never used.
func (p *Program) Prune() {
	setters := make([][]*Stmt, p.Vars+1)
	used := make([]bool, p.Vars+1)
	var needed []*Stmt
	for _, f := range p.Funcs {
		f.Body.Walk(func(s *Stmt) {
			if s.isPure() {
				setters[s.Dst] = append(setters[s.Dst], s)
			} else {
				needed = append(needed, s)
			}
		})
	}
	use := func(v Value) {
		if !v.IsConst() && !used[v.Var] {
			used[v.Var] = true
			needed = append(needed, setters[v.Var]...)
		}
	}
	for _, v := range p.Shared {
		use(v.Any())
	}
	for len(needed) > 0 {
		s := needed[len(needed)-1]
		needed = needed[:len(needed)-1]
		s.uses(use)
	}
	unused := func(s *Stmt) bool { return s.isPure() && !used[s.Dst] }
	for _, f := range p.Funcs {
		f.Body.Stmts = slices.DeleteFunc(f.Body.Stmts, unused)
		f.Body.Walk(func(s *Stmt) {
			if s.Body != nil {
				s.Body.Stmts = slices.DeleteFunc(s.Body.Stmts, unused)
			}
		})
	}
}
