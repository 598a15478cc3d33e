package retrograde

import (
	"errors"
	"math"
	"math/bits"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Grundy value needs all the values along a line, and not just its losing positions. But a line
// that runs to the edge of the box is the last one on its way with one more position. So for each
// step and remainder, as in lines.go, the values on the last line are kept as a set of bits. The
// least value that is in none of a position's sets is then found 64 at a time.

var errCostly = errors.New("the Grundy values would take far longer than the rest")

// Following a ray takes as long as looking at this many moves.
const rayCost = 16

// rays hold those sets, in a sweep.
type rays[C cell] struct {
	scale
	cells  []C
	short  uint64
	sheafs [64]sheaf // by the hash of a step
	words  int       // in each set
	used   []usedRay // by the position at hand
	// The moves that have been looked at one by one, and how many the whole box may need.
	looked, allowance float64
	ran               func(string)
	err               error
}

// A sheaf has the rays of one step or, until those would repay their making, what it has cost without them.
type sheaf struct {
	step, spent uint64
	rays        []ray // by remainder
	// Word i of every set, and then word i + 1. Positions in a row use rays in a row, with like values.
	values []uint64
}

// A ray is the positions from low up to end.
type ray struct {
	low, end    uint64
	least       uint64 // rank
	full, words int32  // at the start of its set that have every bit, and that may have any
	usedBy      uint64 // the last key that it served, plus 1
}

// A usedRay is a set whose words are a step apart.
type usedRay struct {
	values            []uint64
	step, full, words int
}

// start begins a position. No value that it will see is above greatest.
func (r *rays[C]) start(greatest uint64) {
	r.used, r.words = r.used[:0], int(greatest/64+1)
}

// follow returns a ray that is a family's positions, or nil if they must be looked at one by one.
func (r *rays[C]) follow(key uint64, f expand.Family) *ray {
	if f.Parts() != 1 || f.Count() < r.short {
		return nil
	}
	low, step := f.Part(0)
	high := low + (f.Count()-1)*step
	if int64(step) < 0 {
		low, high, step = high, low, -step
	}
	s := &r.sheafs[mix(step)%uint64(len(r.sheafs))]
	if step == 0 || high >= key || s.step != step || s.rays == nil {
		r.doWithout(s, key, step, f.Count())
		return nil
	}
	remainder := low % step
	y := &s.rays[remainder]
	if y.usedBy == key+1 || len(s.values) < r.words*int(step) && !r.widen(s) {
		r.look(key, f.Count())
		return nil
	}
	r.look(key, rayCost)
	values := s.values[remainder:]
	if y.low != low || y.end > high+step || y.end == 0 {
		// Starting again at the edge is cheap. If the line's low end moves along, it is not.
		r.look(key, f.Count())
		for i := range uint64(y.words) {
			values[i*step] = 0
		}
		*y = ray{low: low, end: low, least: r.top}
	}
	for ; y.end <= high; y.end += step {
		cell := uint64(r.cells[y.end])
		value := cell >> (r.rankBits % 64)
		values[value/64*step] |= 1 << (value % 64)
		y.least, y.words = min(y.least, cell&r.top), max(y.words, int32(value/64+1))
	}
	for y.full < y.words && values[uint64(y.full)*step] == math.MaxUint64 {
		y.full++
	}
	y.usedBy, r.used = key+1, append(r.used, usedRay{values, int(step), int(y.full), int(y.words)})
	return y
}

func (r *rays[C]) widen(s *sheaf) bool {
	if r.err == nil {
		s.values, r.err = memory.Grow(s.values, r.words*int(s.step)-len(s.values))
		s.values = s.values[:cap(s.values)]
	}
	return r.err == nil
}

func (r *rays[C]) doWithout(s *sheaf, key, step, count uint64) {
	r.look(key, count)
	if s.rays != nil || step == 0 || r.err != nil {
		return
	}
	if s.step != step {
		s.step, s.spent = step, 0
	}
	if s.spent += count; s.spent >= step {
		r.ran("rays")
		s.rays, r.err = memory.Make[ray](int(step))
	}
}

// look counts moves that are looked at one by one, and gives up if the box will need too many.
func (r *rays[C]) look(key, count uint64) {
	const sample = 32 // it is judged once this share of the allowance is gone
	r.looked += float64(count)
	if r.looked > r.allowance/sample && r.looked/float64(key+1)*float64(len(r.cells)) > r.allowance && r.err == nil {
		r.err = errCostly
	}
}

// mex returns the least value that is on none of the position's rays, and is not marked.
func (r *rays[C]) mex(m *mexer) uint64 {
	if len(r.used) == 0 {
		return m.mex()
	}
	first := 0
	for _, y := range r.used {
		first = max(first, y.full)
	}
	for i := first; ; i++ {
		var seen uint64
		for _, y := range r.used {
			if i < y.words {
				seen |= y.values[i*y.step]
			}
		}
		for ; seen != math.MaxUint64; seen |= seen + 1 {
			value := uint64(i*64 + bits.TrailingZeros64(^seen))
			if value >= uint64(len(m.marks)) || m.marks[value] != m.mark {
				return value
			}
		}
	}
}
