package domino

import "context"

// The labels come from a flood along alternating paths. A free square is outer, a
// neighbour of an outer square is inner, and the mate of an inner square is outer.
// The floods of the two colours share their planes, since a square's colour tells
// which of them reached it. Bits are only ever set, so the order does not matter,
// as long as every word that could still change is waiting for a visit.

// label floods the board from its free squares.
func (m *Matching) label(ctx context.Context) error {
	copy(m.outer, m.free)
	clear(m.inner)
	_, busy := m.rounds(ctx, m.effort.flood)
	err := ctx.Err()
	if busy > 0 {
		err = m.work.settle(ctx, &m.grid, m.flood)
	}
	m.stale = err != nil
	return err
}

// flood draws the flood into word w from the four words around it, and spreads
// it along the word.
func (m *Matching) flood(w int) {
	size := len(m.open)
	opens, outers, inners := m.open, m.outer[:size], m.inner[:size]
	above, below := w-m.stride, w+m.stride
	open, vert, back := opens[w], m.vert[w], m.back[w]
	// A free square passes for one with its mate on the right, but is outer already.
	mateUp, mateDown, mateLeft, mateRight := vert&back, vert&^back, back&^vert, open&^(vert|back)

	inner := outers[above] | outers[below] | outers[w-1]>>63 | outers[w+1]<<63
	outer := outers[w] | inners[above]&mateUp | inners[below]&mateDown |
		(inner<<1|inners[w-1]>>63)&mateLeft | (inner>>1|inners[w+1]<<63)&mateRight
	outer = hopRight(outer, mateLeft) | hopLeft(outer, mateRight)
	inner = (inner | outer<<1 | outer>>1) & open
	outers[w], inners[w] = outer, inner

	// Wake each word around this one that the flood can now enter.
	if inner&mateUp&^outers[above] != 0 {
		m.work.wake(above)
	} else if stream := outer & opens[above] &^ inners[above]; stream != 0 {
		m.passOn(above, -m.stride, stream)
	}
	if inner&mateDown&^outers[below] != 0 {
		m.work.wake(below)
	} else if stream := outer & opens[below] &^ inners[below]; stream != 0 {
		m.passOn(below, m.stride, stream)
	}
	if outer<<63&opens[w-1]&^inners[w-1]|(inner&mateLeft)<<63&^outers[w-1] != 0 {
		m.work.wake(w - 1)
	}
	if outer>>63&opens[w+1]&^inners[w+1]|(inner&mateRight&^m.free[w])>>63&^outers[w+1] != 0 {
		m.work.wake(w + 1)
	}
}

// passOn passes the flood to word w, from the row before it in the direction of
// step. A thin stream that runs straight on is followed here, since a visit to
// each word on its way would cost four times as much.
func (m *Matching) passOn(w, step int, stream uint64) {
	reverse := uint64(step >> 63) // all ones if it runs up
	// Taking 1 clears the lowest bit, so a lone bit leaves nothing: 0100 & 0011.
	for stream != 0 && stream&(stream-1) == 0 && stream&m.vert[w]&^(m.back[w]^reverse) != 0 {
		m.inner[w] |= stream
		w += step
		m.outer[w] |= stream
		if (stream<<1|stream>>1)&m.open[w]|stream&wordEnds != 0 {
			m.work.wake(w)
		}
		w += step
		if stream&m.open[w]&^m.inner[w] == 0 {
			return
		}
	}
	m.work.wake(w)
}
