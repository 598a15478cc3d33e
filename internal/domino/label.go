package domino

import (
	"context"

	"github.com/zermelo/zermelo/internal/lattice"
)

// The labels come from a flood along alternating paths. A free square is outer, a
// neighbour of an outer square is inner, and the mate of an inner square is outer.
// The floods of the two colours share their planes, since a square's colour tells
// which of them reached it. Bits are only ever set, so the order does not matter,
// as long as every word that could still change is waiting for a visit.

// label floods the board from its free squares.
func (m *Matching) label(ctx context.Context) error {
	err := m.eachBand(ctx, (*worker).drain)
	if err == nil {
		err = m.settleAll(ctx, (*worker).startFlooding, (*worker).settleFlooding)
	}
	m.stale, m.leaks = err != nil, [2][]int{}
	if err != nil {
		copy(m.outer, m.open) // no labels, but a bound
	}
	return err
}

// drain leaves only the free squares outer.
func (b *worker) drain(context.Context) error {
	copy(b.outer[b.first:b.end], b.free[b.first:b.end])
	clear(b.inner[b.first:b.end])
	return nil
}

func (b *worker) startFlooding(ctx context.Context) error {
	if b.Kind == lattice.Knight {
		b.work.wakeAll(b.first, b.end)
		return b.settleFlooding(ctx)
	}
	b.rounds(ctx, b.effort.flood)
	for row := b.top; row < b.bottom && b.Wraps(); row++ {
		start, end := b.RowStart(row), b.RowStart(row+1)
		b.work.wakeAll(start, start+1)
		b.work.wakeAll(max(end-2, start), end)
		if row == 0 || row == b.Rows-1 {
			b.work.wakeAll(start, end)
		}
	}
	return b.settleFlooding(ctx)
}

func (b *worker) settleFlooding(ctx context.Context) error {
	if b.Wraps() || b.Kind == lattice.Knight {
		return b.settle(ctx, b.floodAnywhere)
	}
	return b.settle(ctx, b.flood)
}

// floodAnywhere is flood for any lattice, and for the words along a seam.
func (b *worker) floodAnywhere(w int) {
	row, x := b.Locate(w)
	if b.Kind != lattice.Knight && !b.isOnSeam(row, x) {
		b.flood(w)
		return
	}
	var facing [lattice.MaxSteps]uint64
	for h := range b.Steps() {
		facing[h] = b.facing(w, heading(h))
	}
	arcs, opens, outers, inners := b.Arcs(row, x), b.open, b.outer, b.inner
	for {
		var inner, outer uint64
		for i := range arcs {
			inner |= arcs[i].Pull(outers, w)
			outer |= arcs[i].Pull(inners, w) & facing[arcs[i].Heading&headingMask]
		}
		inner, outer = inner&opens[w]&^inners[w], outer&^outers[w]
		inners[w] |= inner
		outers[w] |= outer
		if inner|outer == 0 || b.Kind == lattice.Knight { // no knight's move stays in its word
			break
		}
	}
	for i := range arcs {
		arc := &arcs[i]
		to := w + arc.To
		neighbours := arc.Push(outers[w]) & opens[to] &^ inners[to]
		mates := arc.Push(inners[w]&facing[arc.Heading&headingMask]) &^ outers[to]
		b.work.wakeIf(to, neighbours|mates)
	}
}

// flood draws the flood into word w from the four words around it, and spreads
// it along the word.
func (b *worker) flood(w int) {
	size := len(b.open)
	opens, outers, inners := b.open, b.outer[:size], b.inner[:size]
	above, below := w-b.stride, w+b.stride
	open, vert, back := opens[w], b.vert[w], b.back[w]
	// A free square passes for one with its mate on the right, but is outer already.
	mateUp, mateDown, mateLeft, mateRight := vert&back, vert&^back, back&^vert, open&^(vert|back)

	fromAbove, fromBelow := b.walled(w, outers[above], outers[below])
	inner := fromAbove | fromBelow | outers[w-1]>>63 | outers[w+1]<<63
	outer := outers[w] | inners[above]&mateUp | inners[below]&mateDown |
		(inner<<1|inners[w-1]>>63)&mateLeft | (inner>>1|inners[w+1]<<63)&mateRight
	outer = hopRight(outer, mateLeft) | hopLeft(outer, mateRight)
	inner = (inner | outer<<1 | outer>>1) & open
	outers[w], inners[w] = outer, inner

	// Wake each word around this one that the flood can now enter.
	goesUp, goesDown := b.walled(w, outer, outer)
	if inner&mateUp&^outers[above] != 0 {
		b.work.wake(above)
	} else if stream := goesUp & opens[above] &^ inners[above]; stream != 0 {
		b.passOn(above, -b.stride, stream)
	}
	if inner&mateDown&^outers[below] != 0 {
		b.work.wake(below)
	} else if stream := goesDown & opens[below] &^ inners[below]; stream != 0 {
		b.passOn(below, b.stride, stream)
	}
	if outer<<63&opens[w-1]&^inners[w-1]|(inner&mateLeft)<<63&^outers[w-1] != 0 {
		b.work.wake(w - 1)
	}
	if outer>>63&opens[w+1]&^inners[w+1]|(inner&mateRight&^b.free[w])>>63&^outers[w+1] != 0 {
		b.work.wake(w + 1)
	}
}

// passOn passes the flood to word w, from the row before it in the direction of
// step. A thin stream that runs straight on is followed here, since a visit to
// each word on its way would cost four times as much.
func (b *worker) passOn(w, step int, stream uint64) {
	reverse := uint64(step >> 63) // all ones if it runs up
	// Taking 1 clears the lowest bit, so a lone bit leaves nothing: 0100 & 0011.
	for stream != 0 && stream&(stream-1) == 0 && stream&b.vert[w]&^(b.back[w]^reverse) != 0 && b.owns(w+2*step) {
		b.inner[w] |= stream
		w += step
		b.outer[w] |= stream
		if (stream<<1|stream>>1)&b.open[w]|stream&wordEnds != 0 {
			b.work.wake(w)
		}
		w += step
		if stream&b.open[w]&^b.inner[w] == 0 {
			return
		}
	}
	b.work.wake(w)
}
