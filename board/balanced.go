package board

import (
	"math"
	"math/bits"
)

// Balanced returns a random board that has exactly as many open squares of each colour:
// the share 1 - rate of half the board, rounded. Each such board is equally likely. It is the
// ensemble of Bhola, Biswas, Islam and Damle's Dulmage-Mendelsohn percolation.
//
// The same arguments give the same board on every machine and in every
// release. With one size and seed, a higher rate only adds holes.
func Balanced(rows, cols int, rate float64, seed int64) (*Board, error) {
	b, err := New(rows, cols)
	if err != nil {
		return nil, err
	}
	return b, b.SetBalanced(rate, seed)
}

// SetBalanced replaces the board's holes with those of [Balanced], in the same memory.
func (b *Board) SetBalanced(rate float64, seed int64) error {
	if err := checkRate(rate); err != nil {
		return err
	}
	half := b.Order() / 2
	open := half - int(math.Round(rate*float64(half)))
	if open == 0 {
		return b.SetDiluted(1, 1, seed) // drawing the last few would take long
	}
	holes := b.holes()
	clear(holes)
	for colour := range 2 {
		squares := (b.Order() + 1 - colour) / 2
		state := mix(mix(uint64(seed)+golden) + uint64(colour))
		for left := squares - open; left > 0; {
			state += golden
			index, _ := bits.Mul64(mix(state), uint64(squares))
			if v := b.squareOf(colour, int(index)); !holes.Has(v) {
				holes.Set(v)
				left--
			}
		}
	}
	return nil
}

// squareOf returns one of the squares of a colour, by its index in reading order.
func (b *Board) squareOf(colour, index int) int {
	if b.Cols()%2 == 1 {
		return 2*index + colour
	}
	row := int(uint32(2*index) / uint32(b.Cols()))
	return 2*index + (row+colour)&1
}
