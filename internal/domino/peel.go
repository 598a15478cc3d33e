package domino

import (
	"context"

	"github.com/zermelo/zermelo/internal/lattice"
)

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
	if m.Kind == lattice.Knight {
		return nil // with eight steps, a leaf is rare
	}
	if err := m.settleAll(ctx, (*worker).startPeeling, (*worker).settlePeeling); err != nil {
		return err
	}
	return m.eachBand(ctx, (*worker).markLive)
}

func (b *worker) startPeeling(ctx context.Context) error {
	top, bottom := b.around(spill - 2)
	if b.top > 0 || b.bottom < b.Rows {
		first, end := b.RowStart(top), b.RowStart(bottom)
		copy(b.live[first:end], b.free[first:end]) // the bands beside it may have been peeled
	}
	if b.rounds(ctx, b.effort.peel) {
		b.answer(top, bottom)
	}
	return b.settlePeeling(ctx)
}

func (b *worker) settlePeeling(ctx context.Context) error { return b.settle(ctx, b.peel) }

func (b *worker) markLive(ctx context.Context) error {
	free, live, stride := b.free, b.live, b.stride
	for w := b.first; w < b.end; w++ {
		l, r, u, d := around(free, w, stride)
		u, d = b.walled(w, u, d)
		live[w] = free[w] & (l | r | u | d)
	}
	return ctx.Err()
}

// peel lays the forced dominoes in word w.
func (b *worker) peel(w int) {
	free, stride := b.free, b.stride
	for {
		hasLeft, hasRight, above, below := around(free, w, stride)
		above, below = b.walled(w, above, below)
		// Level squares have no free neighbour above or below, and upright ones none beside.
		level, upright := free[w]&^(above|below), free[w]&^(hasLeft|hasRight)
		sideways := level & (hasLeft ^ hasRight)
		if sideways|upright&(above^below) == 0 {
			return
		}
		if sideways == 0 {
			ups, downs := upright&above&^below, upright&below&^above
			if ups != 0 {
				b.corridor(w, -stride, ups)
			}
			if downs != 0 {
				b.corridor(w, stride, downs)
			}
			continue
		}
		// Each domino in a corridor forces the next.
		rights := hopRight(sideways&hasRight, level&hasRight)
		b.pairRight(w, rights)
		fits := level & free[w] & (free[w]<<1 | free[w-1]>>63)
		lefts := hopLeft(sideways&fits, fits)
		b.pairLeft(w, lefts)
		taken := rights<<1 | lefts>>1
		b.work.wakeIf(w-stride, free[w-stride]&taken)
		b.work.wakeIf(w+stride, free[w+stride]&taken)
		if (rights|taken)>>63|(lefts|taken)&1 != 0 {
			b.crossed(w-1, lefts<<63, taken<<63)
			b.crossed(w+1, rights>>63, taken>>63)
		}
	}
}

// corridor matches leaves in word w to the squares a step up or down. A lone leaf is
// followed for as long as it forces a domino straight ahead, and touches nothing else.
func (b *worker) corridor(w, step int, leaves uint64) {
	free, sides := b.free, leaves<<1|leaves>>1
	follow := leaves&((leaves-1)|wordEnds) == 0 && b.walls == nil // one bit, and not at an end
	for {
		b.pairDown(min(w, w+step), leaves)
		w += 2 * step
		if !follow || !b.owns(w) || (free[w-step]|free[w])&sides != 0 || free[w]&leaves == 0 || free[w+step]&leaves == 0 {
			b.covered(w-step, step, leaves)
			return
		}
	}
}

// covered wakes the words with a free neighbour of squares, which are in word w
// and were reached by the given step.
func (b *worker) covered(w, step int, squares uint64) {
	b.work.wakeIf(w, b.free[w]&(squares<<1|squares>>1))
	b.work.wakeIf(w+step, b.free[w+step]&squares)
	if squares&wordEnds != 0 {
		b.work.wakeIf(w-1, b.free[w-1]>>63&squares)
		b.work.wakeIf(w+1, b.free[w+1]<<63&squares)
	}
}

// crossed wakes what a corridor disturbs in word w, beside its own: a square that
// it covered, or one next to such a square.
func (b *worker) crossed(w int, covered, touched uint64) {
	b.work.wakeIf(w, b.free[w]&touched)
	if covered != 0 {
		b.covered(w, b.stride, covered)
		b.covered(w, -b.stride, covered)
	}
}
