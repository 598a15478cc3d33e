package board

import "context"

// A reach holds the flood along alternating paths from all free squares.
type reach struct {
	outer uint64 // at an even distance: some maximum matching leaves it free
	inner uint64 // at an odd distance: next to an outer square
}

// label floods the board from its free squares. The matching is maximum, so
// the floods of the two colours never meet and can share their words.
func (m *Matching) label(ctx context.Context) error {
	m.reach, m.stale = zeroed(m.reach, len(m.words)), false
	return m.work.settle(ctx, &m.grid, m.flood)
}

// flood draws the flood into word w from the four words around it, and spreads
// it along the word.
func (m *Matching) flood(w int) {
	stride := m.stride
	open, word, here := m.open[w], &m.words[w], &m.reach[w]
	above, below, before, after := &m.reach[w-stride], &m.reach[w+stride], &m.reach[w-1], &m.reach[w+1]
	mateUp, mateDown := word.vert&word.back, word.vert&^word.back
	mateLeft, mateRight := word.back&^word.vert, open&^(word.free|word.vert|word.back)

	inner := above.outer | below.outer | before.outer>>63 | after.outer<<63
	outer := word.free | above.inner&mateUp | below.inner&mateDown |
		(inner<<1|before.inner>>63)&mateLeft | (inner>>1|after.inner<<63)&mateRight
	if outer&^here.outer|inner&open&^here.inner == 0 {
		return
	}
	outer = hopRight(outer, mateLeft) | hopLeft(outer, mateRight)
	inner = (inner | outer<<1 | outer>>1) & open
	newOuter, newInner := outer&^here.outer, inner&^here.inner
	here.outer, here.inner = outer, inner

	if newOuter&m.open[w-stride]&^above.inner|newInner&mateUp&^above.outer != 0 {
		m.work.wake(w - stride)
	}
	if newOuter&m.open[w+stride]&^below.inner|newInner&mateDown&^below.outer != 0 {
		m.work.wake(w + stride)
	}
	if newOuter<<63&m.open[w-1]&^before.inner|(newInner&mateLeft)<<63&^before.outer != 0 {
		m.work.wake(w - 1)
	}
	if newOuter>>63&m.open[w+1]&^after.inner|(newInner&mateRight)>>63&^after.outer != 0 {
		m.work.wake(w + 1)
	}
}
