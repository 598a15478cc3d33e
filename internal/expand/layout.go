package expand

import "math/bits"

// An Axis is the range of one of a position's numbers, and its place in the key.
type Axis struct {
	Low, High int64
	Stride    uint64
	Reversed  bool // the digit counts down from High, and not up from Low
}

// Size returns how many numbers the axis holds.
func (a Axis) Size() uint64 { return uint64(a.High-a.Low) + 1 }

func (a Axis) digit(n int64) uint64 {
	if a.Reversed {
		return uint64(a.High - n)
	}
	return uint64(n - a.Low)
}

func (a Axis) number(key uint64) int64 {
	var digit uint64
	if size := a.Size(); (size-1)&size|(a.Stride-1)&a.Stride == 0 {
		digit = key >> bits.TrailingZeros64(a.Stride) & (size - 1)
	} else {
		digit = key / a.Stride % size
	}
	if a.Reversed {
		return a.High - int64(digit)
	}
	return a.Low + int64(digit)
}

// A Layout numbers the positions in a box, with one digit for each axis. Keys are
// below 2^63. With piles of 0..9 and 0..99, and 7 and 42 stones in them:
//
//	key = 7 * 100 + 42
//
// A partisan game has a last digit for the mover, so the key would be 1484 or 1485.
type Layout struct {
	Axes []Axis
	// Length is the digit for how many numbers a position has. Those that it
	// lacks have digits of 0.
	Length   Axis
	Size     uint64 // every key is less
	Partisan bool
	// If Bounded, a position with a number above Bound has the key [Beyond].
	Bounded bool
	Bound   int64
}

// Ragged reports whether positions differ in length.
func (l *Layout) Ragged() bool { return l.Length.Size() > 1 }

// Pack returns a position's key. It reports false for one outside the box.
func (l *Layout) Pack(mover int64, numbers []int64) (uint64, bool) {
	length := l.Length.digit(int64(len(numbers)))
	if length >= l.Length.Size() {
		return 0, false
	}
	key := length * l.Length.Stride
	for i, n := range numbers {
		axis := &l.Axes[i]
		if n < axis.Low || n > axis.High {
			return 0, false
		}
		key += axis.digit(n) * axis.Stride
	}
	if l.Partisan {
		key += uint64(mover)
	}
	return key, true
}

// Unpack undoes [Layout.Pack], in the memory of into.
func (l *Layout) Unpack(key uint64, into []int64) (mover int64, numbers []int64) {
	numbers = into[:0]
	for _, axis := range l.Axes[:l.Length.number(key)] {
		numbers = append(numbers, axis.number(key))
	}
	if l.Partisan {
		mover = int64(key & 1)
	}
	return mover, numbers
}
