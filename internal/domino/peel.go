package domino

import "context"

// A leaf, a free square with one free neighbour, may always be matched to it (Karp
// and Sipser, 1981). Laying that domino makes new leaves, and the rule alone solves
// every board without a cycle. No augmenting path needs a forced domino.
//
// Every word that holds a leaf is waiting for a visit, or is being visited.

// wordEnds are the squares that have a neighbour in the next word along.
const wordEnds = 1 | 1<<63

// peelAll lays the forced dominoes, and leaves live only the free squares that
// have a free neighbour.
func (m *Matching) peelAll(ctx context.Context) error {
	rounds, busy := m.rounds(ctx, m.effort.peel)
	if rounds > 0 {
		m.answer(0, m.rows)
	}
	if busy > 0 {
		if err := m.work.settle(ctx, &m.grid, m.peel); err != nil {
			return err
		}
	}
	free, live, stride := m.free, m.live, m.stride
	for w := m.rowStart(0); w < m.end; w++ {
		l, r, u, d := around(free, w, stride)
		live[w] = free[w] & (l | r | u | d)
	}
	return ctx.Err()
}

// peel lays the forced dominoes in word w.
func (m *Matching) peel(w int) {
	free, stride := m.free, m.stride
	for {
		hasLeft, hasRight, above, below := around(free, w, stride)
		// Level squares have no free neighbour above or below, and upright ones none beside.
		level, upright := free[w]&^(above|below), free[w]&^(hasLeft|hasRight)
		sideways := level & (hasLeft ^ hasRight)
		if sideways|upright&(above^below) == 0 {
			return
		}
		if sideways == 0 {
			ups, downs := upright&above&^below, upright&below&^above
			if ups != 0 {
				m.corridor(w, -stride, ups)
			}
			if downs != 0 {
				m.corridor(w, stride, downs)
			}
			continue
		}
		// Each domino in a corridor forces the next.
		rights := hopRight(sideways&hasRight, level&hasRight)
		m.pairRight(w, rights)
		fits := level & free[w] & (free[w]<<1 | free[w-1]>>63)
		lefts := hopLeft(sideways&fits, fits)
		m.pairLeft(w, lefts)
		taken := rights<<1 | lefts>>1
		m.work.wakeIf(w-stride, free[w-stride]&taken)
		m.work.wakeIf(w+stride, free[w+stride]&taken)
		if (rights|taken)>>63|(lefts|taken)&1 != 0 {
			m.crossed(w-1, lefts<<63, taken<<63)
			m.crossed(w+1, rights>>63, taken>>63)
		}
	}
}

// corridor matches leaves in word w to the squares a step up or down. A lone leaf is
// followed for as long as it forces a domino straight ahead, and touches nothing else.
func (m *Matching) corridor(w, step int, leaves uint64) {
	free, sides := m.free, leaves<<1|leaves>>1
	follow := leaves&((leaves-1)|wordEnds) == 0 // one bit, and not at an end
	for {
		m.pairDown(min(w, w+step), leaves)
		w += 2 * step
		if !follow || (free[w-step]|free[w])&sides != 0 || free[w]&leaves == 0 || free[w+step]&leaves == 0 {
			m.covered(w-step, step, leaves)
			return
		}
	}
}

// covered wakes the words with a free neighbour of squares, which are in word w
// and were reached by the given step.
func (m *Matching) covered(w, step int, squares uint64) {
	m.work.wakeIf(w, m.free[w]&(squares<<1|squares>>1))
	m.work.wakeIf(w+step, m.free[w+step]&squares)
	if squares&wordEnds != 0 {
		m.work.wakeIf(w-1, m.free[w-1]>>63&squares)
		m.work.wakeIf(w+1, m.free[w+1]<<63&squares)
	}
}

// crossed wakes what a corridor disturbs in word w, beside its own: a square that
// it covered, or one next to such a square.
func (m *Matching) crossed(w int, covered, touched uint64) {
	m.work.wakeIf(w, m.free[w]&touched)
	if covered != 0 {
		m.covered(w, m.stride, covered)
		m.covered(w, -m.stride, covered)
	}
}
