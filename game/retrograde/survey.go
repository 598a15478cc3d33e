package retrograde

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/zermelo/zermelo/internal/expand"
)

// A survey is what has been seen of a game's shape: the range of each number, and
// which way the moves go. It is only a guide. A layout that it makes too small, or an
// order that it gets wrong, shows itself and costs time, and changes no answer.
type survey struct {
	sync.Mutex // held by widenFor, which any goroutine may call
	partisan   bool
	bounded    bool
	bound      int64

	axes              []extent
	shortest, longest int // positions, by their count of numbers
	widenings         int

	// Each kind of move, by whether it lowers, keeps or raises each number.
	signs map[string]struct{}
	// The positions whose moves were looked at, their lines and plain moves, and all their moves.
	positions, entries, moves float64
}

// An extent is the range of one number.
type extent struct {
	low, high  int64
	drop, rise uint64 // the most that a move has changed it by
}

func newSurvey(g Game, plan Plan) *survey {
	return &survey{partisan: g.Partisan, bounded: plan.Bounded, bound: plan.Bound, shortest: math.MaxInt, signs: map[string]struct{}{}}
}

func (s *survey) isBeyond(numbers []int64) bool {
	return s.bounded && slices.ContainsFunc(numbers, func(n int64) bool { return n > s.bound })
}

// note takes in a position, and reports whether it is outside all that came before.
func (s *survey) note(numbers []int64) (grew bool) {
	grew = len(numbers) < s.shortest || len(numbers) > s.longest
	s.shortest, s.longest = min(s.shortest, len(numbers)), max(s.longest, len(numbers))
	for i, n := range numbers {
		if s.bounded {
			n = min(n, s.bound)
		}
		if i == len(s.axes) {
			s.axes = append(s.axes, extent{low: n, high: n})
		}
		axis := &s.axes[i]
		grew = grew || n < axis.low || n > axis.high
		axis.low, axis.high = min(axis.low, n), max(axis.high, n)
	}
	return grew
}

// ends yields the positions that a position's moves leave, but of a line only the two ends.
// It also yields how many moves each stands for.
func (s *survey) ends(moves expand.Reader, yield func(numbers []int64, weight float64)) {
	parts := func(item expand.Item, weight float64) {
		for numbers := range item.Positions {
			yield(numbers, weight)
		}
	}
	var last expand.Item
	for entry := (expand.Entry{}); moves.Next(&entry); {
		if entry.Item != nil {
			parts(entry.Item, 1)
		}
		for pairs := entry.Pairs; len(pairs) > 0; {
			var first, step expand.Item
			first, step, pairs = expand.NextPair(pairs)
			last = first.After(step, entry.Count-1, last)
			parts(first, float64(entry.Count)/2)
			parts(last, float64(entry.Count)/2)
		}
	}
}

// More kinds of move than this would only slow the choice of an order.
const maxSigns = 1024

// noteMoves takes in the moves from a position.
func (s *survey) noteMoves(from []int64, moves expand.Reader) {
	s.note(from)
	s.positions++
	signs := make([]byte, len(from))
	s.ends(moves, func(to []int64, weight float64) {
		s.entries++
		s.moves += weight
		s.note(to)
		if len(to) != len(from) {
			return
		}
		for i := range to {
			signs[i] = byte(cmp.Compare(to[i], from[i]))
			if to[i] < from[i] {
				s.axes[i].drop = max(s.axes[i].drop, uint64(from[i]-to[i]))
			} else {
				s.axes[i].rise = max(s.axes[i].rise, uint64(to[i]-from[i]))
			}
		}
		if _, seen := s.signs[string(signs)]; !seen && len(s.signs) < maxSigns {
			s.signs[string(signs)] = struct{}{}
		}
	})
}

// widenFor takes in some moves that left a layout. If that was tight, the next gets a
// margin, which is larger each time, so that there are few.
func (s *survey) widenFor(moves expand.Reader, tight bool) {
	s.Lock()
	defer s.Unlock()
	before := slices.Clone(s.axes)
	s.ends(moves, func(to []int64, _ float64) { s.note(to) })
	if !tight {
		return
	}
	const firstShare = 5 // the first margin is the range over 2 to this power
	for i, old := range before {
		axis := &s.axes[i]
		margin := int64(uint64(axis.high-axis.low) / 2 >> max(firstShare-1-s.widenings, 0))
		if axis.high > old.high && axis.high <= math.MaxInt64-margin {
			axis.high += margin
		}
		if s.bounded {
			axis.high = min(axis.high, s.bound)
		}
		if axis.low < old.low && axis.low >= 0 {
			axis.low = max(axis.low-margin, 0)
		} else if axis.low < old.low && old.low < 0 && axis.low >= math.MinInt64+margin {
			axis.low -= margin
		}
	}
	s.widenings++
}

// extents returns the range of each number, and last that of the length. Where long positions
// differ in length, a number may move to any place, so all share one range.
func (s *survey) extents() []extent {
	extents := slices.Clone(s.axes)
	const shortPosition = 6
	if s.shortest != s.longest && s.longest > shortPosition {
		all := extents[0]
		for _, axis := range extents {
			all.low, all.high = min(all.low, axis.low), max(all.high, axis.high)
		}
		extents = slices.Repeat([]extent{all}, len(extents))
	}
	return append(extents, extent{low: int64(s.shortest), high: int64(s.longest)})
}

// roomy returns a layout that shares a key's spare bits among the numbers, or nil if there are too few.
func (s *survey) roomy() *expand.Layout {
	extents := s.extents()
	widths := make([]int, len(extents))
	var growing []int
	spare := 63
	if s.partisan {
		spare--
	}
	for i := range extents {
		e := &extents[i]
		// Rule files write a tuple's length as a negative number, and it seldom changes.
		if e.low == e.high && e.low < 0 {
			continue
		}
		isLength := i == len(extents)-1
		if !isLength && (uint64(e.high-e.low) >= uint64(e.low)/4 || len(extents) == 2 && !s.partisan) {
			e.low = min(e.low, 0)
		}
		widths[i] = bits.Len64(uint64(e.high - e.low))
		spare -= widths[i]
		if !isLength {
			growing = append(growing, i)
		}
	}
	if spare < 0 {
		return nil
	}
	for _, i := range growing {
		widths[i] += spare / len(growing)
	}
	for _, i := range growing {
		extents[i].centre(widths[i])
	}
	return s.layoutOf(extents, nil)
}

// centre gives an extent so many bits. One that does not start at 0 gets room on both sides.
func (e *extent) centre(width int) {
	room := int64(uint64(1)<<width - 1 - uint64(e.high-e.low))
	below := min(room/2, max(e.low, 0))
	if e.low < 0 {
		below = min(room/2, e.low-math.MinInt64)
	}
	above := room - below
	if e.high > math.MaxInt64-above {
		above = math.MaxInt64 - e.high
	}
	e.low, e.high = e.low-below, e.high+above
}

// box returns a layout with no room to spare, or nil if its keys would not fit. If an
// order is given, it lists the axes from the highest digit to the lowest.
func (s *survey) box(order []rankedAxis) *expand.Layout { return s.layoutOf(s.extents(), order) }

// A rankedAxis is one in an order. It is reversed if moves raise its number.
type rankedAxis struct {
	index    int
	reversed bool
}

func (s *survey) layoutOf(extents []extent, order []rankedAxis) *expand.Layout {
	axes := make([]expand.Axis, len(extents))
	for i := len(order); i < len(axes); i++ {
		order = append(order, rankedAxis{index: i})
	}
	l := &expand.Layout{Size: 1, Partisan: s.partisan, Bounded: s.bounded, Bound: s.bound}
	if s.partisan {
		l.Size = 2
	}
	for _, ranked := range slices.Backward(order) {
		e := extents[ranked.index]
		axis := expand.Axis{Low: e.low, High: e.high, Stride: l.Size, Reversed: ranked.reversed}
		over, size := bits.Mul64(l.Size, axis.Size())
		if over != 0 || size == 0 || size > 1<<63 {
			return nil
		}
		axes[ranked.index], l.Size = axis, size
	}
	l.Axes, l.Length = axes[:len(axes)-1], axes[len(axes)-1]
	return l
}

// order returns one of the axes in which each kind of move seen so far leads to a lower
// key, and reports false if there is none. The highest digit must be one that no move
// raises, or none lowers. The moves that change it are then settled, and so on down.
func (s *survey) order() (order []rankedAxis, ok bool) {
	if s.shortest != s.longest {
		return nil, false
	}
	var moves []string
	for signs := range s.signs {
		moves = append(moves, signs)
	}
	has := func(axis int, sign int8) bool {
		return slices.ContainsFunc(moves, func(signs string) bool { return int8(signs[axis]) == sign })
	}
	placed := make([]bool, len(s.axes))
	for len(order) < len(s.axes) {
		axis := 0
		for axis < len(placed) && (placed[axis] || has(axis, 1) && has(axis, -1)) {
			axis++
		}
		if axis == len(placed) {
			return nil, false
		}
		placed[axis] = true
		order = append(order, rankedAxis{axis, has(axis, 1)})
		moves = slices.DeleteFunc(moves, func(signs string) bool { return signs[axis] != 0 })
	}
	return order, len(moves) == 0
}
