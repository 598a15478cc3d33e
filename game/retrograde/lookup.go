package retrograde

import (
	"context"
	"iter"
)

// A rankSet tells quickly whether a cell's rank is wanted. Ranks fall into classes that lie in
// this order, and it has a bit for each: unsolved, void, losing, unproved, drawn and winning.
type rankSet struct {
	top     uint64
	starts  [3]uint64 // the least rank that is unproved, drawn and winning
	classes uint64
}

const (
	voidClass   = 1 << void
	losingClass = 1 << lost
)

func (s *scale) rankSet(classes uint64) rankSet {
	set := rankSet{s.top, [3]uint64{s.unproved(), s.middle, s.middle + 1}, classes}
	switch {
	case s.winnerBit():
		set.starts = [3]uint64{s.top, s.top, s.top}
	case s.scores:
		set.starts[0] = s.middle
	}
	return set
}

func (v Verdict) ranks(s *scale) rankSet {
	var classes uint64
	for i, verdict := range []Verdict{Losing, Unproved, Drawn, Winning} {
		if v&verdict != 0 {
			classes |= losingClass << i
		}
	}
	return s.rankSet(classes)
}

// has returns 1 or 0.
func (r *rankSet) has(cell uint64) uint64 {
	rank := cell & r.top
	class := min(rank, lost) + atLeast(rank, r.starts[0]) + atLeast(rank, r.starts[1]) + atLeast(rank, r.starts[2])
	return r.classes >> (class % 64) & 1
}

func atLeast(a, b uint64) uint64 {
	if a >= b {
		return 1
	}
	return 0
}

type foundStart struct {
	position []int64
	cell     uint64
}

// rowCells yields each row of starts with their cells, a piece at a time. The position is
// that of the first cell, and the caller may change its last number.
func (s *solver) rowCells(ctx context.Context, starts Starts) iter.Seq2[[]int64, []uint64] {
	return func(yield func([]int64, []uint64) bool) {
		const piece = 1024
		cells := make([]uint64, piece)
		mover := s.moverOf(starts.Mover)
		for position, more := range starts.rows() {
			last := len(position) - 1
			for done := uint64(0); done <= more; done += piece {
				first := int64(0)
				if last >= 0 {
					first = position[last]
				}
				some := cells[:min(more-done, piece-1)+1]
				s.readRow(mover, position, some)
				if ctx.Err() != nil || !yield(position, some) {
					return
				}
				if last >= 0 {
					position[last] = first + piece
				}
			}
		}
	}
}

// readRow finds the cells of a position and those that follow it in its last number.
func (s *solver) readRow(mover int64, position []int64, cells []uint64) {
	last := len(position) - 1
	if last < 0 {
		cells[0] = s.knownCell(mover, position)
		return
	}
	first := position[last]
	defer func() { position[last] = first }()
	if t, ok := s.store.(table); ok && s.space.layout != nil && !s.plan.Bounded && len(cells) > 1 {
		// The layout holds every start, so their keys go by an even step.
		key, _ := s.space.known(mover, position)
		position[last]++
		next, _ := s.space.known(mover, position)
		s.rowKeys = s.rowKeys[:0]
		for i := range uint64(len(cells)) {
			s.rowKeys = append(s.rowKeys, key+i*(next-key))
		}
		t.lookup(s.rowKeys, cells)
		return
	}
	for i := range cells {
		position[last] = first + int64(i)
		cells[i] = s.knownCell(mover, position)
	}
}

// lookUp yields the starts whose ranks are wanted. Where is asked only about those. An error ends them.
func (s *solver) lookUp(ctx context.Context, starts Starts, wanted rankSet) iter.Seq2[foundStart, error] {
	return func(yield func(foundStart, error) bool) {
		for position, cells := range s.rowCells(ctx, starts) {
			last, previous := len(position)-1, 0
			for i, cell := range cells {
				if wanted.has(cell) == 0 {
					continue
				}
				if i > 0 {
					position[last] += int64(i - previous)
					previous = i
				}
				kept, err := starts.keeps(ctx, position)
				if (kept || err != nil) && !yield(foundStart{position, cell}, err) || err != nil {
					return
				}
			}
		}
		if err := ctx.Err(); err != nil {
			yield(foundStart{}, err)
		}
	}
}

// countUp counts what lookUp would yield.
func (s *solver) countUp(ctx context.Context, starts Starts, wanted rankSet) (count int64, err error) {
	if starts.Where != nil {
		for _, err = range s.lookUp(ctx, starts, wanted) {
			count++
		}
		return count, err
	}
	for _, cells := range s.rowCells(ctx, starts) {
		for _, cell := range cells {
			count += int64(wanted.has(cell))
		}
	}
	return count, ctx.Err()
}
