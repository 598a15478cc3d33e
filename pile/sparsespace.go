package pile

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/memory"
)

// A sparseSpace computes an octal game's Grundy values without trying every
// split (Berlekamp, Conway and Guy; Gangolli and Plambeck, 1989).
//
// Call a value rare if it has an even number of the bits in some mask, and
// common if odd. Two common piles XOR to a rare value, so only a split with a
// rare pile leaves a common one. If rare piles are few, those splits soon give
// the least common value that is missing. The rare values below it nearly
// always show among the first other splits, and the rest are skipped.
//
// The method is exact with any mask, which affects only its speed.
type sparseSpace struct {
	code   octal
	splits []int
	values []uint32
	seen   []bool // of a length that is a power of two above every value

	// The mask applies to value<<1 | (pile+splits[0])&1. Its lowest bit is used
	// only if all splitting takes have one parity, which keeps the rule true.
	mask uint32
	rare []rarePile // from 1 up

	steps int64 // splits tried
}

type rarePile struct {
	size  int
	value uint32
}

func (g *solver) grundyBySparseSpace(ctx context.Context, out *valueStream) error {
	s := sparseSpace{code: g.octal, splits: g.octal.splits(), seen: make([]bool, 2)}
	return out.fill(ctx, func(first int64, values []uint32) error {
		if err := s.prepare(len(values)); err != nil {
			return err
		}
		for i := range values {
			values[i] = s.next()
		}
		out.steps = s.steps
		return nil
	})
}

// prepare makes room for more piles, and chooses the mask anew each time that they have doubled.
func (s *sparseSpace) prepare(more int) (err error) {
	if n := len(s.values); n&(n-1) == 0 {
		err = s.chooseMask()
	}
	var valuesErr, rareErr error
	s.values, valuesErr = memory.Grow(s.values, more)
	s.rare, rareErr = memory.Grow(s.rare, more)
	return cmp.Or(err, valuesErr, rareErr)
}

// isRare reports whether a value is rare for pile n.
func (s *sparseSpace) isRare(value uint32, n int) bool {
	return bits.OnesCount32(s.key(value, n)&s.mask)%2 == 0
}

func (s *sparseSpace) key(value uint32, n int) uint32 {
	if len(s.splits) > 0 {
		n += s.splits[0]
	}
	return value<<1 | uint32(n&1)
}

// chooseMask finds the mask with the fewest rare piles so far. The
// Walsh-Hadamard transform of the keys' counts rates all masks at once.
func (s *sparseSpace) chooseMask() (err error) {
	if len(s.splits) == 0 {
		return nil
	}
	excess := make([]int, 2*len(s.seen))
	for n, value := range s.values {
		excess[s.key(value, n)]++
	}
	for bit := 1; bit < len(excess); bit *= 2 {
		for i := range excess {
			if i&bit == 0 {
				excess[i], excess[i|bit] = excess[i]+excess[i|bit], excess[i]-excess[i|bit]
			}
		}
	}
	step := 1
	for _, take := range s.splits {
		if (take-s.splits[0])%2 != 0 {
			step = 2
		}
	}
	s.mask, s.rare = 0, s.rare[:0]
	for mask := 0; mask < len(excess); mask += step {
		if excess[mask] < excess[s.mask] {
			s.mask = uint32(mask)
		}
	}
	for n := 1; n < len(s.values) && err == nil; n++ {
		if s.isRare(s.values[n], n) {
			s.rare, err = memory.Append(s.rare, rarePile{n, s.values[n]})
		}
	}
	return err
}

// With more than one rare pile in this many, they would only be tried twice.
const sparseFrom = 4

// markSure marks what pile n can leave in one pile or none and, if rare piles are
// few, in two of which one is rare.
func (s *sparseSpace) markSure(n int, sparse bool) {
	values, seen := s.values, s.seen
	clear(seen)
	for take, digit := range s.code[:min(len(s.code)-1, n)+1] {
		if take == n && digit&leavesNone != 0 {
			seen[0] = true
		} else if take < n && digit&leavesOne != 0 {
			seen[values[n-take]] = true
		}
	}
	if !sparse {
		return
	}
	for _, take := range s.splits {
		rest, parts := n-take, s.rare
		for len(parts) > 0 && parts[len(parts)-1].size >= rest {
			parts = parts[:len(parts)-1]
		}
		for _, part := range parts {
			seen[part.value^values[rest-part.size]] = true
		}
		s.steps += int64(len(s.rare))
	}
}

// next returns the value of the next pile.
func (s *sparseSpace) next() uint32 {
	n, values, seen := len(s.values), s.values, s.seen
	sparse := len(s.rare) < n/sparseFrom
	s.markSure(n, sparse)

	// Look for each missing value in turn, going on where the last search stopped.
	value, part := 0, 1
	for ; value < len(seen); value++ {
		if seen[value] {
			continue
		}
		if sparse && !s.isRare(uint32(value), n) {
			break
		}
		part = s.trySplits(n, part, value)
		if !seen[value] {
			break
		}
	}
	s.steps += int64(part*len(s.splits) + len(seen)/8) // eight are cleared in a step

	if value == len(seen) {
		s.seen = make([]bool, 2*len(seen))
	}
	if n > 0 && len(s.splits) > 0 && s.isRare(uint32(value), n) {
		s.rare = append(s.rare, rarePile{n, uint32(value)})
	}
	s.values = append(values, uint32(value))
	return uint32(value)
}

// trySplits marks the splits of pile n whose smaller pile is part or more, until
// it has seen the value wanted or tried them all. It returns where to go on.
func (s *sparseSpace) trySplits(n, part, wanted int) int {
	const stride = 32 // splits between two looks at the value wanted
	values, seen := s.values, s.seen
	for ; !seen[wanted] && len(s.splits) > 0 && 2*part <= n; part += stride {
		for _, take := range s.splits {
			rest := n - take
			if rest-part < stride {
				for p := part; p < rest; p++ {
					seen[values[p]^values[rest-p]] = true
				}
				continue
			}
			small, large := (*[stride]uint32)(values[part:]), (*[stride]uint32)(values[rest-part-stride+1:])
			for i := 0; i < stride; i += 4 {
				seen[small[i]^large[stride-1-i]] = true
				seen[small[i+1]^large[stride-2-i]] = true
				seen[small[i+2]^large[stride-3-i]] = true
				seen[small[i+3]^large[stride-4-i]] = true
			}
		}
	}
	return part
}
