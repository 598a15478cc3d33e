package intset

import "math/bits"

// isPrime is exact for every n: trial division, then the strong probable prime
// test to bases that no composite of that size passes. Jaeschke (1993) found
// the three for n < 4,759,123,141, and Sinclair (2011) the seven for n < 2^64.
func isPrime(n int64) bool {
	if n < 64 {
		const below64 = 0x28208a20a08a28ac
		return uint64(below64)>>uint(n)&1 != 0
	}
	u := uint64(n)
	if u%2 == 0 || u%3 == 0 || u%5 == 0 || u%7 == 0 || u%11 == 0 || u%13 == 0 || u%17 == 0 ||
		u%19 == 0 || u%23 == 0 || u%29 == 0 || u%31 == 0 || u%37 == 0 || u%41 == 0 || u%43 == 0 {
		return false
	}
	m := newMontgomery(u)
	if !m.passes(2) {
		return false
	}
	if u < 4_759_123_141 {
		return m.passes(7) && m.passes(61)
	}
	for _, base := range [...]uint64{325, 9375, 28178, 450775, 9780504, 1795265022} {
		if !m.passes(base) {
			return false
		}
	}
	return true
}

// montgomery multiplies modulo an odd n without dividing. It holds x as
// x * 2^64 mod n.
type montgomery struct {
	n, inverse uint64 // n * inverse = 1 modulo 2^64
	one        uint64
}

func newMontgomery(n uint64) montgomery {
	inverse := 3*n ^ 2 // right in its 5 lowest bits; each step doubles that
	for range 4 {
		inverse *= 2 - n*inverse
	}
	return montgomery{n, inverse, -n % n}
}

func (m montgomery) mul(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	sub, _ := bits.Mul64(lo*m.inverse, m.n)
	d, borrow := bits.Sub64(hi, sub, 0)
	return d + m.n&-borrow
}

// passes reports whether n is a strong probable prime to a base below n.
func (m montgomery) passes(base uint64) bool {
	_, square := bits.Div64(base, 0, m.n)
	twos := bits.TrailingZeros64(m.n - 1)
	x := m.one
	for e := (m.n - 1) >> twos; e != 0; e >>= 1 {
		// Both chains of products run at once, and neither branches.
		x = m.mul(x, m.one^(m.one^square)&-(e&1))
		square = m.mul(square, square)
	}
	if x == m.one {
		return true
	}
	for range twos {
		if x == m.n-m.one {
			return true
		}
		x = m.mul(x, x)
	}
	return false
}
