package retrograde

import (
	"bytes"
	"context"
	"iter"
	"math/bits"
)

// A rankSet is the ranks that are wanted: one or two ranges, each a first rank and a count.
type rankSet struct {
	top           uint64
	firsts, sizes [2]uint64
}

func (s *scale) voidRanks() rankSet { return rankSet{s.top, [2]uint64{void}, [2]uint64{1}} }

func (v Verdict) ranks(s *scale) rankSet {
	// Where the ranks of each verdict start, from the lowest, and where they end.
	starts := [...]uint64{lost, s.unproved(), s.middle, s.middle + 1, s.top + 1}
	switch {
	case s.winnerBit():
		starts[1], starts[2], starts[3] = s.top, s.top, s.top
	case s.scores:
		starts[1] = s.middle
	}
	set, last := rankSet{top: s.top}, 0
	for i, verdict := range []Verdict{Losing, Unproved, Drawn, Winning} {
		if v&verdict == 0 {
			continue
		}
		if set.sizes[0] > 0 && set.firsts[last]+set.sizes[last] != starts[i] {
			last = 1
		}
		if set.sizes[last] == 0 {
			set.firsts[last] = starts[i]
		}
		set.sizes[last] += starts[i+1] - starts[i]
	}
	return set
}

// has returns 1 or 0.
func (r *rankSet) has(cell uint64) uint64 {
	_, first := bits.Sub64(cell&r.top-r.firsts[0], r.sizes[0], 0)
	_, second := bits.Sub64(cell&r.top-r.firsts[1], r.sizes[1], 0)
	return first | second
}

// A row is some starts that differ only by steps of 1 in their last number.
type row struct {
	mover    int64
	position []int64 // of the first
	length   int
	// If they are in a box, their keys go by an even step.
	inBox     bool
	array     *array // if the store is one
	key, step uint64
}

// rows yields the starts in rows, until ctx ends. The caller may change a position's last number.
func (s *solver) rows(ctx context.Context, starts Starts) iter.Seq[*row] {
	return func(yield func(*row) bool) {
		const longest = 1 << 12
		r := &row{mover: s.moverOf(starts.Mover)}
		last := len(starts.Axes) - 1
		if starts.count() == 0 {
			return
		}
		if _, high := starts.corners(); s.space.layout != nil && last >= 0 && !s.survey.isBeyond(high) {
			axis := s.space.layout.Axes[last]
			r.inBox, r.step = true, axis.Stride
			r.array, _ = s.store.(*array)
			if axis.Reversed {
				r.step = -r.step
			}
		}
		for position, more := range starts.rows() {
			first := lastOf(position)
			for done := uint64(0); done <= more && ctx.Err() == nil; done += longest {
				setLast(position, first+int64(done))
				r.position, r.length = position, int(min(more-done, longest-1))+1
				if r.inBox {
					r.key, _ = s.space.known(r.mover, position) // the layout holds every start
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

func lastOf(position []int64) int64 {
	if len(position) == 0 {
		return 0
	}
	return position[len(position)-1]
}

func setLast(position []int64, n int64) {
	if len(position) > 0 {
		position[len(position)-1] = n
	}
}

// cells yields those of a row that are wanted, each with the position set. It reports false if it is stopped.
func (s *solver) cells(r *row, wanted *rankSet, yield func(cell uint64) bool) bool {
	first := lastOf(r.position)
	for i := range r.length {
		var cell uint64
		switch key := r.key + uint64(i)*r.step; {
		case r.array != nil:
			cell = r.array.get(key)
		case r.inBox:
			cell = s.store.get(key)
		default:
			setLast(r.position, first+int64(i))
			cell = s.knownCell(r.mover, r.position)
		}
		if wanted.has(cell) == 0 {
			continue
		}
		setLast(r.position, first+int64(i))
		if !yield(cell) {
			return false
		}
	}
	return true
}

// countQuickly counts the wanted cells in a row of bytes, and reports false for any other row.
func (s *solver) countQuickly(r *row, wanted *rankSet) (count int, ok bool) {
	if r.array == nil || r.array.cellBits != 8 || s.scale.turns || s.scale.grundy || s.scale.scores || r.step != 1 && -r.step != 1 {
		return 0, false
	}
	low := min(r.key, r.key+uint64(r.length-1)*r.step)
	cells := cellsOf[uint8](r.array)[low:][:r.length]
	for _, rank := range [...]uint64{void, lost, s.scale.middle, s.scale.top} {
		if wanted.has(rank) != 0 {
			count += bytes.Count(cells, []byte{byte(rank)})
		}
	}
	return count, true
}

type foundStart struct {
	position []int64
	cell     uint64
}

// lookUp yields the starts whose ranks are wanted. Where is asked only about those. An error ends them.
func (s *solver) lookUp(ctx context.Context, starts Starts, wanted rankSet) iter.Seq2[foundStart, error] {
	return func(yield func(foundStart, error) bool) {
		for r := range s.rows(ctx, starts) {
			if count, ok := s.countQuickly(r, &wanted); ok && count == 0 {
				continue
			}
			goesOn := s.cells(r, &wanted, func(cell uint64) bool {
				kept, err := starts.keeps(ctx, r.position)
				return !kept && err == nil || yield(foundStart{r.position, cell}, err) && err == nil
			})
			if !goesOn {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(foundStart{}, err)
		}
	}
}

// countUp counts what lookUp would yield.
func (s *solver) countUp(ctx context.Context, starts Starts, wanted rankSet) (total int64, err error) {
	if starts.Where != nil {
		for _, err = range s.lookUp(ctx, starts, wanted) {
			total++
		}
		return total, err
	}
	for r := range s.rows(ctx, starts) {
		count, ok := s.countQuickly(r, &wanted)
		if !ok {
			s.cells(r, &wanted, func(uint64) bool {
				count++
				return true
			})
		}
		total += int64(count)
	}
	return total, ctx.Err()
}
