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
// It looks for each missing value in turn, going on where the last search stopped.
func (t *Table) settle(seen *row, splits []Split) (value int) {
	tried := 0
	for {
		skipped := bytes.IndexByte(seen[value:t.width], 0)
		if skipped < 0 {
			value = t.width
			break
		}
		value += skipped
		if slices.ContainsFunc(splits, func(s Split) bool { return t.mayJoin(value, s.Sum) }) {
			tried = t.trySplits(seen, splits, tried, value)
		}
		if seen[value] == 0 {
			break
		}
	}
	t.Steps += int64(tried*len(splits)) + pileSteps
	return value
}

// pileSteps is what a pile costs besides its splits.
const pileSteps = 32

// stride is the splits between two looks at the value that is wanted.
const stride = 64

// trySplits marks the splits after the first so many of each kind, until it has seen
// the value wanted or tried them all. It returns how many of each have been tried.
func (t *Table) trySplits(seen *row, splits []Split, tried, wanted int) int {
	values := t.values
	for goesOn := true; goesOn && seen[wanted] == 0; tried += stride {
		goesOn = false
		for _, s := range splits {
			first := s.Least + tried
			if first+stride > s.Most {
				for small := first; small <= s.Most; small++ {
					seen[values[small]^values[s.Sum-small]] = 1
				}
				continue
			}
			goesOn = true
			markStride(seen, (*[stride]uint16)(values[first:]), (*[stride]uint16)(values[s.Sum-first-stride+1:]))
		}
	}
	return tried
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
