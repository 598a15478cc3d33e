package domino

import "slices"

// While squares are deleted, the outer plane is kept as an upper bound on the
// inessential ones, so that a repair which must fail can know it without searching
// half the board. A square outside the bound is covered, and its mate has no
// neighbour inside. The exceptions are listed as leaks, and the bound spreads from
// them only when it is needed. Most are mended by the very next move.

// isLeak reports whether the square at p breaks that rule.
func (m *Matching) isLeak(p int) bool {
	if !has(m.open, p) || has(m.outer, p) {
		return false
	}
	if has(m.free, p) {
		return true
	}
	mate := m.across(p)
	steps := m.stepsAt(mate)
	return slices.ContainsFunc(m.order[m.colourOf(mate)], func(h heading) bool { return has(m.outer, mate+steps[h]) })
}

// watch lists the square at p if it is a leak. Any square whose mate changes may be.
func (m *Matching) watch(p int) {
	if !m.isLeak(p) {
		return
	}
	// The newest are the likeliest to have been mended since.
	leaks := m.leaks[m.colourOf(p)]
	for len(leaks) > 0 && !m.isLeak(leaks[len(leaks)-1]) {
		leaks = leaks[:len(leaks)-1]
	}
	m.leaks[m.colourOf(p)] = append(leaks, p)
}

// watchPath watches the path that the last search flipped, back from its last visit.
func (m *Matching) watchPath() {
	for i := len(m.tree) - 1; ; i = int(m.tree[i].parent) {
		m.watch(m.tree[i].place)
		m.watch(m.across(m.tree[i].place))
		if i == 0 {
			return
		}
	}
}

// spreadBound takes in the leaks of a colour and all that they lead to, and reports
// true. If that is more than budget squares, it leaves the bound as it was.
func (m *Matching) spreadBound(colour, budget int) bool {
	if len(m.leaks[colour]) > budget {
		return false
	}
	m.leaks[colour] = slices.DeleteFunc(m.leaks[colour], func(p int) bool { return !m.isLeak(p) })
	taken := m.stuck[:0]
	take := func(p int) {
		if !has(m.outer, p) {
			m.outer[p>>6] |= 1 << (p & 63)
			taken = append(taken, p)
		}
	}
	for _, p := range m.leaks[colour] {
		take(p)
	}
	next := 0
	for ; next < len(taken) && next < budget; next++ {
		steps := m.stepsAt(taken[next])
		for _, h := range m.order[colour] {
			if p := taken[next] + steps[h]; has(m.open, p) && !has(m.free, p) {
				take(m.across(p))
			}
		}
	}
	m.stuck = taken
	if next == len(taken) {
		m.leaks[colour] = m.leaks[colour][:0]
		return true
	}
	for _, p := range taken {
		m.outer[p>>6] &^= 1 << (p & 63)
	}
	return false
}

// narrowBound takes the tree of a search that failed out of the bound. The square
// that was to be uncovered is its root's mate again.
func (m *Matching) narrowBound() {
	for _, v := range m.tree {
		p := m.across(v.place)
		m.outer[p>>6] &^= 1 << (p & 63)
	}
}
