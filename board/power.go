package board

import (
	"fmt"
	"math/bits"
)

// Power returns the board on which square (i, j) is a hole when s divides
// p^i + q^j, with rows i and columns j counted from 1. It needs p, q and s of
// at least 1.
//
// Powers modulo s repeat, so it computes one period of rows and columns and
// copies the rest: O(rows + cols + rows*cols/64) time.
func Power(rows, cols int, p, q, s int64) (*Board, error) {
	b, err := New(rows, cols)
	if err != nil {
		return nil, err
	}
	return b, b.SetPower(p, q, s)
}

// SetPower replaces the board's holes with those of [Power], in the same memory.
func (b *Board) SetPower(p, q, s int64) error {
	if min(p, q, s) < 1 {
		return fmt.Errorf("p = %d, q = %d, s = %d: each must be at least 1", p, q, s)
	}
	holes, rows, cols := b.holes(), b.Rows(), b.Cols()
	if b.Order() == 0 {
		return nil
	}
	clear(holes)
	mod := uint64(s)
	down, across := newPowers(uint64(p), mod, rows, cols), newPowers(uint64(q), mod, cols, 1)

	// Index the shorter side by residue, and look the longer one up in it.
	short, long := down, across
	if short.length > long.length {
		short, long = long, short
	}
	offsets := make(map[uint64][]int, short.length)
	for offset, x := range short.all {
		opposite := (mod - x) % mod
		offsets[opposite] = append(offsets[opposite], offset)
	}
	for offset, x := range long.all {
		for _, other := range offsets[x] {
			holes.Set(offset + other)
		}
	}

	for row := 0; row < down.length*cols; row += cols {
		holes.Repeat(row+across.cycle, row+across.length, row+cols)
	}
	holes.Repeat(down.cycle*cols, down.length*cols, rows*cols)
	return nil
}

// powers is base^1, base^2, ... modulo mod along one side of a board. After
// the first length of them the side ends, or they repeat from index cycle.
type powers struct {
	base, mod     uint64
	cycle, length int
	step          int // the distance between two squares along this side
}

func newPowers(base, mod uint64, side, step int) powers {
	// No prime divides a 63-bit modulus more than 62 times, so the powers have
	// entered their cycle by this index.
	const settled = 63
	p := powers{base: base % mod, mod: mod, cycle: settled, length: side, step: step}
	var first uint64
	for offset, x := range p.all {
		if i := offset / step; i == settled {
			first = x
		} else if i > settled && x == first {
			p.length = i
			break
		}
	}
	return p
}

// all yields each power with the offset of its square.
func (p powers) all(yield func(offset int, power uint64) bool) {
	x := p.base
	for i := 0; i < p.length && yield(i*p.step, x); i++ {
		hi, lo := bits.Mul64(x, p.base)
		_, x = bits.Div64(hi, lo, p.mod)
	}
}
