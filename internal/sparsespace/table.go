// Package sparsespace computes the Grundy values of a game whose moves may split a pile
// in two, without trying every split (Berlekamp, Conway and Guy; Gangolli and
// Plambeck, 1989).
//
// Call a value rare if it has an even number of the bits in some mask, and common
// if odd. Two common piles XOR to a rare value, so only a split with a rare pile
// leaves a common one. If rare piles are few, those splits soon give the least common
// value that is missing. That is the pile's value, once each rare value below it has
// been seen, and they nearly always show among the first other splits.
//
// The method is exact with any mask, which affects only its speed.
//
//   - mask.go chooses the mask, and mex.go does one pile with any moves. The last few
//     values that it lacks are looked for one by one, in find.go.
//   - Where many piles in a row have moves of one [Shape], terms.go marks the splits
//     with a rare pile for eight at a time. If no pile has been rare for a while,
//     repeat.go guesses that none will be, and confirm.go then checks many piles side by side.
package sparsespace

import (
	"errors"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Table holds the values of the piles from 0 up, in two bytes each.
type Table struct {
	values   []uint16
	expected int // piles in all
	width    int // a power of two above every value
	effort

	// The mask applies to value<<1 | (pile+phase)&1. Its lowest bit is used only if
	// the parts of every split add up to the parity of pile+phase.
	mask     uint32
	phase    int
	rare     []uint32 // the piles, ascending
	nextMask int      // the pile at which it is chosen anew

	seen   *row
	repeat repeater

	// Steps counts the work so far, in splits that were tried or their like.
	Steps int64
}

// effort holds the bounds between one way and another.
type effort struct {
	// Values are guessed once no pile has been rare for this long.
	calm int
	// A witness is a pile below this. The planes of a larger window miss the cache.
	window int
	// With fewer terms than this, a block is not worth sharing among the cores.
	sharedTerms int
	// With wider rows, values are too evenly spread for witnesses to pay.
	witnessWidth int
	// If not nil, narrow.go is used. With gatherGo it would be slower than rows.
	gather func(sets *[lanes]uint64, codes []uint8, terms []term)
	finder

	ran func(name string) // for tests
}

var tuned = effort{calm: 2 * chunk, window: 1 << 13, sharedTerms: 128, witnessWidth: 128, finder: finder{findGo, 1}, ran: func(string) {}}

// A row has a mark for each value. No uint16 can be out of its range, and the
// padding keeps several rows from competing for the same sets of the cache.
type row [1<<16 + 9*64]byte

// MaxPiles is the most that a table holds.
const MaxPiles = 1 << 32

// ErrTooGreat is the error for a value of more than 16 bits.
var ErrTooGreat = errors.New("a Grundy value is over 65535")

// New returns an empty table.
func New() *Table { return &Table{width: 2, effort: tuned, seen: new(row)} }

// Expect says how many piles the table may grow to.
func (t *Table) Expect(piles int) { t.expected = piles }

// Values returns the values so far. They last until the table next grows.
func (t *Table) Values() []uint16 { return t.values }

// makeRoom grows the table by a factor of 16, in steps that end at the expected size.
// So its copies add little to its memory, and a search that ends early takes little.
func (t *Table) makeRoom(more int) error {
	const factor = 16
	need := len(t.values) + more
	if need <= cap(t.values) {
		return nil
	}
	if need > MaxPiles {
		return errors.New("a game that splits is computed for at most 2^32 piles")
	}
	size := min(t.expected, MaxPiles)
	for size/factor >= need {
		size /= factor
	}
	grown, err := memory.Sparse[uint16](size)
	if err != nil || size < need {
		t.values, err = memory.Grow(t.values, more)
		return err
	}
	t.values = grown[:copy(grown, t.values)]
	return nil
}

// Append adds a pile whose value is known.
func (t *Table) Append(value int) error {
	if err := t.makeRoom(1); err != nil {
		return err
	}
	return t.push(value)
}

// push is Append with the room made.
func (t *Table) push(value int) (err error) {
	if value >= 1<<16 {
		return ErrTooGreat
	}
	for value >= t.width {
		t.width *= 2
	}
	n := len(t.values)
	t.values = append(t.values, uint16(value))
	if t.isRare(value, n) && t.isSparse() {
		t.rare, err = memory.Append(t.rare, uint32(n))
	}
	return err
}
