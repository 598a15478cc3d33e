package board

import (
	"cmp"
	"fmt"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// Dilute returns a random board on which each even square is a hole with
// probability even, and each odd square with probability odd.
//
// The same arguments give the same board on every machine and in every
// release. With one size and seed, a higher rate only adds holes.
func Dilute(rows, cols int, even, odd float64, seed int64) (*Board, error) {
	b, err := New(rows, cols)
	if err != nil {
		return nil, err
	}
	return b, b.SetDiluted(even, odd, seed)
}

// SetDiluted replaces the board's holes with those of [Dilute], in the same memory.
func (b *Board) SetDiluted(even, odd float64, seed int64) error {
	if err := cmp.Or(checkRate(even), checkRate(odd)); err != nil {
		return err
	}
	key := mix(uint64(seed) + golden)
	evenLimit, oddLimit := uint64(even*(1<<digits)), uint64(odd*(1<<digits))
	n := b.Order()
	for v := 0; v < n; v += 64 {
		stream := key + uint64(v)*golden
		holes := drawBelow(stream, evenLimit)
		if oddLimit != evenLimit {
			mask := b.evenSquares(v)
			holes = holes&mask | drawBelow(stream, oddLimit)&^mask
		}
		b.holes()[v/64] = holes & bitmap.Low(n-v)
	}
	return nil
}

func checkRate(rate float64) error {
	if !(rate >= 0 && rate <= 1) {
		return fmt.Errorf("the rate of holes must lie between 0 and 1, not %v", rate)
	}
	return nil
}

const (
	digits = 53                 // binary digits in a square's random number
	golden = 0x9e3779b97f4a7c15 // the step of SplitMix64
)

// drawBelow draws 64 random numbers side by side, one binary digit of each
// from every output of the generator, and reports which are less than limit.
// About seven digits settle them all.
func drawBelow(state, limit uint64) (below uint64) {
	if limit == 1<<digits {
		return ^uint64(0)
	}
	tied := ^uint64(0)
	for digit := digits - 1; digit >= 0 && tied != 0; digit-- {
		state += golden
		drawn := mix(state)
		wanted := -(limit >> digit & 1) // the limit's digit, 64 times over
		below |= tied & wanted &^ drawn
		tied &^= drawn ^ wanted
	}
	return below
}

// mix is the output function of SplitMix64 (Steele, Lea and Flood, 2014).
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// evenSquares marks the even ones among squares v to v+63.
func (b *Board) evenSquares(v int) (mask uint64) {
	row, col := v/b.Cols(), v%b.Cols()
	for i := 0; i < 64; row, col = row+1, 0 {
		mask |= bitmap.Alternating(row+col) & bitmap.Low(b.Cols()-col) << i
		i += b.Cols() - col
	}
	return mask
}
