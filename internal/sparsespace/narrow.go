package sparsespace

import (
	"math/bits"
)

// One bit of a common value follows from the others. Without it, the common values below
// 128 are codes below 64, in the same order, and XOR still works on them. So the set that a
// pile leaves fits in a register, and its guess is the lowest bit that is clear. That is twice
// as quick as marking a row, where each mark is a store that the guess must wait for.

const (
	maxNarrowWidth = 128
	// The codes of this many piles are worked out before each run.
	maxNarrowBack = 1 << 15
)

// isNarrow reports whether each term leads from the next piles to a common one, with no exception.
func (t *Table) isNarrow() bool {
	r := &t.repeat
	if t.gather == nil || t.width > maxNarrowWidth || t.mask == 1 || len(r.terms) == 0 || len(t.rare) == 0 {
		return false
	}
	back := int(r.terms[len(r.terms)-1].back)
	return back <= maxNarrowBack && len(t.values)-back-r.span > int(t.rare[len(t.rare)-1])
}

// codeOf leaves out the mask's lowest bit.
func (t *Table) codeOf(value uint16) uint8 {
	below := uint16(1)<<bits.TrailingZeros32(t.mask>>1) - 1
	return uint8(value&below | value>>1&^below)
}

// guessNarrow is guess for such piles.
func (t *Table) guessNarrow(count int) {
	t.ran("narrow")
	r, first := &t.repeat, len(t.values)
	var valueOf [2][64]uint16
	for value := range uint16(t.width) {
		for parity := range valueOf {
			if !t.isRare(int(value), parity) {
				valueOf[parity][t.codeOf(value)] = value
			}
		}
	}
	r.coded = r.coded[:0]
	split := 0
	for _, term := range r.terms {
		if t.mayJoin(int(term.value), int(term.back)) { // or else it is a take that leaves only rare values
			term.value = uint16(t.codeOf(term.value))
			r.coded = append(r.coded, term)
		}
		if term.back < lanes {
			split = len(r.coded)
		}
	}
	back := int(r.terms[len(r.terms)-1].back)
	codes := r.codes[:0]
	for _, value := range t.values[first-back:] {
		codes = append(codes, t.codeOf(value))
	}
	near, far, values := r.coded[:split], r.coded[split:], t.values
	for end, limit := first+count, t.width/2; len(values) < end; {
		t.gather(&r.sets, codes, far)
		for _, seen := range r.sets[:min(lanes, end-len(values))] {
			for _, term := range near {
				seen |= 1 << ((codes[len(codes)-int(term.back)] ^ uint8(term.value)) & 63)
			}
			code := bits.TrailingZeros64(^seen)
			if code >= limit {
				end = 0
				break
			}
			codes, values = append(codes, uint8(code)), append(values, valueOf[len(values)&1][code&63])
		}
	}
	r.codes, t.values = codes, values
	t.Steps += int64(count * (len(r.terms) + pileSteps) / 2)
}

// gatherGo sets the codes that some terms leave from each of the next piles.
func gatherGo(sets *[lanes]uint64, codes []uint8, terms []term) {
	*sets = [lanes]uint64{}
	for _, term := range terms {
		for lane, code := range codes[len(codes)-int(term.back):][:lanes] {
			sets[lane] |= 1 << (code ^ uint8(term.value))
		}
	}
}
