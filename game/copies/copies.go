// Package copies counts the losing sums of several games, each from the same list of starts.
//
// A sum loses when the XOR of its Grundy values is 0. Give each start the sign +1 or -1, by
// whether its value has an even number of the bits in some mask, and a sum the product of its
// signs. Over all masks, the signs of a losing sum average 1, and those of any other 0. The
// Walsh-Hadamard transform adds up the starts' signs for every mask at once, and the total
// for the sums follows from that one number.
package copies

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
	"github.com/zermelo/zermelo/internal/walsh"
)

// Copies say which sums to count.
type Copies struct {
	Games     int64 // in a sum; a start may be used for several
	Unordered bool  // sums that differ only in their order count once
	Modulus   int64 // if not 0, the counts are its remainders
}

// The limits of a count.
const (
	MaxDigits    = 10_000_000
	MaxUnordered = 1_000_000_000 // games
)

// A Tally counts the starts with each Grundy value. The zero value is empty.
type Tally struct {
	Counts []int64
	Err    error // a value was too great for memory
}

// Add adds some starts with one value.
func (t *Tally) Add(value, starts int64) {
	if value >= int64(len(t.Counts)) && t.Err == nil {
		t.Counts, t.Err = memory.Grow(t.Counts, int(min(value, math.MaxInt64-1))+1-len(t.Counts))
		t.Counts = t.Counts[:min(int64(cap(t.Counts)-1), value)+1]
	}
	if t.Err == nil {
		t.Counts[value] += starts
	}
}

// Count returns how many sums lose for the player to move, and how many there are, if
// counts[v] starts have the Grundy value v. With misere, they lose as in misère Nim, which
// is right for some games only.
func (c Copies) Count(ctx context.Context, counts []int64, misere bool) (losing, all *big.Int, err error) {
	if err := c.check(counts); err != nil {
		return nil, nil, err
	}
	losing, all, err = c.countZeros(ctx, counts)
	if err == nil && misere {
		// Among the sums with no value over 1, winners and losers change places.
		var even, small *big.Int
		even, small, err = c.countZeros(ctx, counts[:min(len(counts), 2)])
		if err == nil {
			losing.Add(losing, small.Sub(small, even.Lsh(even, 1)))
		}
	}
	if err != nil {
		return nil, nil, memory.For(err, "the count of copies")
	}
	return c.Reduce(losing), c.Reduce(all), nil
}

// Reduce replaces n by its remainder, if there is a modulus, and returns it.
func (c Copies) Reduce(n *big.Int) *big.Int {
	if c.Modulus > 0 {
		n.Mod(n, big.NewInt(c.Modulus))
	}
	return n
}

func (c Copies) check(counts []int64) error {
	var starts int64
	for _, count := range counts {
		if count < 0 || count > math.MaxInt64-starts {
			return errors.New("the counts of the starts must be from 0, and add up to less than 2^63")
		}
		starts += count
	}
	switch {
	case c.Games < 0 || c.Modulus < 0:
		return errors.New("the copies and the modulus cannot be negative")
	case c.Unordered && c.Games > MaxUnordered:
		return fmt.Errorf("at most %d unordered copies are counted", MaxUnordered)
	case c.Modulus == 0 && c.digits(starts) > MaxDigits:
		return fmt.Errorf("the count has about %.3g digits: %w", c.digits(starts), ErrTooLong)
	}
	return nil
}

// ErrTooLong is wrapped by the refusal of a count that needs a modulus.
var ErrTooLong = fmt.Errorf("the limit is %d", MaxDigits)

// digits estimates those of the number of all sums.
func (c Copies) digits(starts int64) float64 {
	games, n := float64(c.Games), float64(max(starts, 1))
	if !c.Unordered {
		return games * math.Log10(n)
	}
	less := max(min(games, n-1), 1)
	return less * math.Log10(math.E*(games+n)/less)
}

// countZeros counts the sums whose XOR is 0, and all. Both may be off by a multiple of the modulus.
func (c Copies) countZeros(ctx context.Context, counts []int64) (zeros, all *big.Int, err error) {
	shift := bits.Len(uint(max(len(counts), 1) - 1))
	signs, err := memory.Make[int64](1 << shift)
	if err != nil {
		return nil, nil, err
	}
	copy(signs, counts)
	walsh.Transform(signs)
	starts := signs[0]
	slices.Sort(signs)

	// The average must be taken before the remainder, so that is of a multiple of the modulus.
	modulus := new(big.Int).Lsh(big.NewInt(c.Modulus), uint(shift))
	total := func(_ context.Context, sign int64) (*big.Int, error) {
		return new(big.Int).Exp(big.NewInt(sign), big.NewInt(c.Games), modulus), nil
	}
	divide := func(sum *big.Int) { sum.Rsh(sum, uint(shift)) }
	if c.Unordered {
		m := newMultisets(c, starts, shift)
		total = m.total
		if m.inverse != nil {
			divide = m.divide
		}
	}
	zeros = new(big.Int)
	for done := 0; done < len(signs); {
		alike, _ := slices.BinarySearchFunc(signs[done:], signs[done], func(s, sign int64) int { return cmp.Or(cmp.Compare(s, sign), -1) })
		part := progress.Part(ctx, float64(done)/float64(len(signs)), float64(alike)/float64(len(signs)))
		// The greatest sign is that of the empty mask, so the last total counts all.
		all, err = total(part, signs[done])
		if err := cmp.Or(err, progress.Report(part, 1, 1)); err != nil {
			return nil, nil, err
		}
		zeros.Add(zeros, new(big.Int).Mul(all, big.NewInt(int64(alike))))
		done += alike
	}
	divide(zeros)
	return zeros, all, nil
}
