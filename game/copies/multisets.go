package copies

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/zermelo/zermelo/internal/progress"
)

// With a starts of sign +1 and b of sign -1, the signs of the unordered sums of k games add
// up to the coefficient c[k] of x^k in (1-x)^-a * (1+x)^-b. Its derivative gives
//
//	(k+1) * c[k+1] = (a-b) * c[k] + (a+b+k-1) * c[k-1]
//
// If the modulus has no factor up to the number of games, the divisions can wait until the
// end, and the work is done in words. If it has, the numbers are kept whole.
type multisets struct {
	Copies
	starts int64
	// These are nil if the numbers are kept whole.
	inverse *big.Int // of the games' factorial
	halves  *big.Int // the inverse of the number of masks
}

const gamesPerCheck = 1 << 10

func newMultisets(c Copies, starts int64, shift int) *multisets {
	m := &multisets{Copies: c, starts: starts}
	if c.Modulus%2 == 0 || c.Modulus <= c.Games || c.Modulus == 1 {
		return m
	}
	factorial, modulus := uint64(1), big.NewInt(c.Modulus)
	for k := range uint64(c.Games) {
		factorial = m.times(factorial, k+1)
	}
	m.inverse = new(big.Int).ModInverse(new(big.Int).SetUint64(factorial), modulus)
	m.halves = new(big.Int).ModInverse(new(big.Int).Lsh(big.NewInt(1), uint(shift)), modulus)
	return m
}

// times needs a to be below the modulus.
func (m *multisets) times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	_, rest := bits.Div64(high, low, uint64(m.Modulus))
	return rest
}

func (m *multisets) divide(sum *big.Int) { sum.Mul(sum, m.halves) }

// total returns c[Games], where a-b is sign.
func (m *multisets) total(ctx context.Context, sign int64) (*big.Int, error) {
	if m.inverse != nil {
		return m.totalInWords(ctx, sign)
	}
	before, now, factor := new(big.Int), big.NewInt(1), new(big.Int)
	term, starts := new(big.Int), big.NewInt(m.starts)
	for k := range m.Games {
		before.Mul(before, factor.Add(starts, factor.SetInt64(k-1)))
		before.Add(before, term.Mul(now, factor.SetInt64(sign)))
		before, now = now, before.Quo(before, factor.SetInt64(k+1))
		if k%gamesPerCheck == 0 && progress.Report(ctx, k, m.Games) != nil {
			break
		}
	}
	return now, ctx.Err()
}

// totalInWords works with k! * c[k], which needs no division.
func (m *multisets) totalInWords(ctx context.Context, sign int64) (*big.Int, error) {
	modulus := uint64(m.Modulus)
	signRest := (uint64(sign%m.Modulus) + modulus) % modulus
	before, now := uint64(0), uint64(1)
	for k := range m.Games {
		next := m.times(now, signRest) + m.times(m.times(before, uint64(k)), uint64(m.starts)+uint64(k)-1)
		before, now = now, min(next, next-modulus) // the second wraps if next is small
		if k%gamesPerCheck == 0 && progress.Report(ctx, k, m.Games) != nil {
			break
		}
	}
	total := new(big.Int).SetUint64(now)
	return total.Mul(total, m.inverse), ctx.Err()
}
