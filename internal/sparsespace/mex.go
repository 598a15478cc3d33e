package sparsespace

import (
	"bytes"
	"slices"
)

// A Split is some moves that each leave two piles of Sum stones in all, of which the smaller
// has from Least to Most.
type Split struct{ Sum, Least, Most int }

// Moves are those from one pile.
type Moves struct {
	Values []uint16 // of what the other moves leave; each is 0, or an XOR of the table's
	Splits []Split
}

// Next adds the value of the next pile.
func (t *Table) Next(m Moves) error {
	if err := t.reviewMask(m.Splits); err != nil {
		return err
	}
	return t.Append(t.mex(m))
}

// mex returns the least value that no move leaves.
func (t *Table) mex(m Moves) int {
	seen, values := t.seen, t.values
	clear(seen[:t.width])
	for _, value := range m.Values {
		seen[value] = 1
	}
	for _, s := range m.Splits {
		for _, pile := range t.rareBetween(s.Least, s.Most) {
			seen[values[pile]^values[s.Sum-int(pile)]] = 1
		}
		for _, pile := range t.rareBetween(s.Sum-s.Most, s.Sum-s.Least) {
			seen[values[pile]^values[s.Sum-int(pile)]] = 1
		}
	}
	t.Steps += int64(len(t.rare) * len(m.Splits))
	return t.settle(seen, m.Splits)
}

func (t *Table) rareBetween(least, most int) []uint32 {
	from, _ := slices.BinarySearch(t.rare, uint32(least))
	to, _ := slices.BinarySearch(t.rare, uint32(most+1))
	return t.rare[from:max(from, to)]
}

// settle returns the mex, once every move is marked but the splits into two common piles.
func (t *Table) settle(seen *row, splits []Split) int {
	bound := t.width
	if t.isSparse() {
		bound = t.leastSure(seen, splits)
	}
	value, steps := t.leastMissing(seen, splits, bound)
	t.Steps += int64(steps)
	return value
}

// leastSure returns the least missing value that no two common piles could leave, or the width.
func (t *Table) leastSure(seen *row, splits []Split) int {
	for value := 0; ; value++ {
		value = nextMissing(seen, value, t.width)
		if value == t.width || !slices.ContainsFunc(splits, func(s Split) bool { return t.mayJoin(value, s.Sum) }) {
			return value
		}
	}
}

func nextMissing(seen *row, from, bound int) int {
	if skipped := bytes.IndexByte(seen[from:bound], 0); skipped >= 0 {
		return from + skipped
	}
	return bound
}

// pileSteps is what a pile costs besides its splits.
const pileSteps = 32

// stride is the splits that are marked at once.
const stride = 64

// leastMissing returns the least value below a bound that is not marked and that no split
// leaves, or the bound. It marks splits while that finds many, and then looks for each value
// that is left. Several goroutines may call it.
func (t *Table) leastMissing(seen *row, splits []Split, bound int) (value, steps int) {
	const growthPart, perValue = 2, 4
	tried := 0
	count := func() int { return bytes.Count(seen[:bound], []byte{0}) }
	for missing, found := count(), bound; missing > t.speed && found > t.speed/4; {
		more := max(tried/growthPart, missing*perValue/max(len(splits), 1))&^(stride-1) + stride
		for _, s := range splits {
			markSplit(seen, t.values, s.part(tried, more))
		}
		tried += more
		before := missing
		missing = count()
		found = before - missing
	}
	steps = tried*len(splits) + pileSteps
	for value = nextMissing(seen, 0, bound); value < bound; value = nextMissing(seen, value+1, bound) {
		steps += pileSteps + tried/t.speed
		if !t.isLeft(splits, tried, uint16(value)) {
			return value, steps + len(t.values)/2*len(splits)/t.speed
		}
	}
	return bound, steps
}

// part returns count of the moves, after the first skip. Small piles come first, because once
// the values repeat, only they may leave a value.
func (s Split) part(skip, count int) Split {
	return Split{s.Sum, s.Least + skip, min(s.Least+skip+count-1, s.Most)}
}

// isLeft takes turns among the splits, since one of them may never leave the value.
func (t *Table) isLeft(splits []Split, skip int, value uint16) bool {
	count := 8 * findStride
	if len(splits) == 1 {
		count = len(t.values)
	}
	for goesOn := true; goesOn; skip, count = skip+count, 2*count {
		goesOn = false
		for _, s := range splits {
			part := s.part(skip, count)
			if t.leaves(t.values, part, value) {
				return true
			}
			goesOn = goesOn || part.Most < s.Most
		}
	}
	return false
}

func markSplit(seen *row, values []uint16, s Split) {
	small := s.Least
	for ; small+stride-1 <= s.Most; small += stride {
		markStride(seen, (*[stride]uint16)(values[small:]), (*[stride]uint16)(values[s.Sum-small-stride+1:]))
	}
	for ; small <= s.Most; small++ {
		seen[values[small]^values[s.Sum-small]] = 1
	}
}

func markStride(seen *row, small, large *[stride]uint16) {
	_, _, _ = seen[0], small[0], large[0]
	for i := 0; i <= stride-8; i += 8 {
		s, l := (*[8]uint16)(small[i:]), (*[8]uint16)(large[stride-8-i:])
		seen[s[0]^l[7]] = 1
		seen[s[1]^l[6]] = 1
		seen[s[2]^l[5]] = 1
		seen[s[3]^l[4]] = 1
		seen[s[4]^l[3]] = 1
		seen[s[5]^l[2]] = 1
		seen[s[6]^l[1]] = 1
		seen[s[7]^l[0]] = 1
	}
}
