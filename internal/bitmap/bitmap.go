// Package bitmap is a flat array of bits that is read and written 64 at a
// time, at any offset.
package bitmap

import (
	"encoding/binary"
	"math/bits"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Bitmap keeps bit i in bit i%64 of word i/64. It ends in a spare word, so
// that a 64-bit access may start at its last bit.
type Bitmap []uint64

// New returns a bitmap of n zeros.
func New(n int) (Bitmap, error) { return memory.Sparse[uint64](Words(n)) }

// Words is the length of a bitmap of n bits.
func Words(n int) int { return n/64 + 2 }

// Low returns a word whose lowest min(n, 64) bits are set.
func Low(n int) uint64 { return 1<<uint(n) - 1 }

// Has reports whether bit i is set.
func (b Bitmap) Has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Set sets bit i.
func (b Bitmap) Set(i int) { b[i>>6] |= 1 << (i & 63) }

// Clear clears bit i.
func (b Bitmap) Clear(i int) { b[i>>6] &^= 1 << (i & 63) }

// Word returns bits i to i+63.
func (b Bitmap) Word(i int) uint64 {
	w, s := i>>6, i&63
	return b[w]>>s | b[w+1]<<1<<(63-s) // two shifts, so that s = 0 takes nothing from the next word
}

// Or sets those of bits i to i+63 that are set in x.
func (b Bitmap) Or(i int, x uint64) {
	w, s := i>>6, i&63
	b[w] |= x << s
	b[w+1] |= x >> 1 >> (63 - s)
}

// Repeat continues the pattern in bits [start, from) over [from, to), which
// must hold zeros.
func (b Bitmap) Repeat(start, from, to int) {
	for from < to {
		n := min(from-start, to-from)
		for i := 0; i < n; i += 64 {
			b.Or(from+i, b.Word(start+i)&Low(n-i))
		}
		from += n
	}
}

// Count returns the number of set bits.
func (b Bitmap) Count() int {
	n := 0
	for _, w := range b {
		n += bits.OnesCount64(w)
	}
	return n
}

// Pack returns the word whose bit i is the lowest bit of flags[i].
func Pack(flags *[64]byte) (word uint64) {
	for i := 0; i < 64; i += 8 {
		// The product gathers the eight bytes' low bits in its top byte.
		eight := binary.LittleEndian.Uint64(flags[i:]) & 0x0101010101010101
		word |= eight * 0x0102040810204080 >> 56 << i
	}
	return word
}

// NextClear returns the first bit from i on that is not set. There must be one.
func (b Bitmap) NextClear(i int) int {
	for {
		if word := ^b[i>>6] >> (i & 63); word != 0 {
			return i + bits.TrailingZeros64(word)
		}
		i = i | 63 + 1
	}
}

// A Rect is a rectangle of bits, row by row. The zero value has none.
type Rect struct {
	rows, cols int
	bits       Bitmap
}

// NewRect returns the rectangle whose bit in row r and column c is r*cols + c.
func NewRect(rows, cols int, bits Bitmap) *Rect { return &Rect{rows, cols, bits} }

// Rows returns the number of rows.
func (r *Rect) Rows() int { return r.rows }

// Cols returns the number of columns.
func (r *Rect) Cols() int { return r.cols }

// Bits returns the bits themselves, and not a copy.
func (r *Rect) Bits() Bitmap { return r.bits }

// Alternating returns the word that has every other bit set, from bit first%2.
func Alternating(first int) uint64 { return 0x5555555555555555 << (first & 1) }
