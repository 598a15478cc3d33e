package sparsespace

import (
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/walsh"
)

// With more than one rare pile in this many, they would only be tried twice.
const sparseFrom = 3

// isSparse reports whether the mask is of use. If not, no rare piles are listed.
func (t *Table) isSparse() bool { return t.mask != 0 }

// isRare reports whether a value is rare for pile n.
func (t *Table) isRare(value, n int) bool { return t.mayJoin(value, n+t.phase) }

// mayJoin reports whether two common piles that add up to sum can XOR to a value.
func (t *Table) mayJoin(value, sum int) bool {
	return bits.OnesCount32(uint32(value<<1|sum&1)&t.mask)%2 == 0
}

// reviewMask chooses the mask anew for the splits of the next pile, if the piles have grown
// enough. Once rare piles are very few, no other mask will be better.
func (t *Table) reviewMask(splits []Split) error {
	const veryFew = 256
	n := len(t.values)
	if n < t.nextMask || len(splits) == 0 {
		return nil
	}
	t.nextMask = n + n/2
	if t.isSparse() && len(t.rare) < n/veryFew {
		return nil
	}
	t.phase = (n - splits[0].Sum) & 1
	mixed := slices.ContainsFunc(splits, func(s Split) bool { return (s.Sum-splits[0].Sum)&1 != 0 })
	return t.chooseMask(!mixed)
}

// chooseMask finds the mask with the fewest rare piles so far. The transform of the
// counts rates all masks at once.
func (t *Table) chooseMask(withParity bool) (err error) {
	excess := make([]int64, 2*t.width) // of the rare piles over the common ones
	for n, value := range t.values {
		excess[int(value)<<1|(n+t.phase)&1]++
	}
	walsh.Transform(excess)
	t.mask, t.rare = 0, t.rare[:0]
	for mask := range excess {
		if excess[mask] < excess[t.mask] && (withParity || mask&1 == 0) {
			t.mask = uint32(mask)
		}
	}
	t.repeat.forget()
	if rare := (excess[0] + excess[t.mask]) / 2; rare*sparseFrom >= excess[0] {
		t.mask = 0
	}
	for n := 0; n < len(t.values) && t.isSparse() && err == nil; n++ {
		if t.isRare(int(t.values[n]), n) {
			t.rare, err = memory.Append(t.rare, uint32(n))
		}
	}
	return err
}
