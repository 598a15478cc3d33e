package intset

import (
	"sort"

	"github.com/zermelo/zermelo/internal/arith"
)

// Residues tells, for each remainder, whether a member in lo..hi may leave it when
// divided by modulus. False is proved, and true is not. It takes a byte for each.
func (s Set) Residues(lo, hi int64, modulus int) []bool {
	return residuesOf(s.node(), max(lo, 0), hi, int64(max(modulus, 1)))
}

func residuesOf(n node, lo, hi, modulus int64) []bool {
	found := make([]bool, modulus)
	if lo > min(hi, n.bound()) {
		return found
	}
	each := func(may func(r int64) bool) []bool {
		for r := range found {
			found[r] = may(int64(r))
		}
		return found
	}
	switch n := n.(type) {
	case spans:
		n.markResidues(found, lo, hi)
		return found
	case residue:
		common := arith.GCD(n.modulus, modulus)
		return each(func(r int64) bool { return r%common == n.rest%common })
	case outside:
		inside, ok := n.node.(residue)
		return each(func(r int64) bool { return !ok || modulus%inside.modulus != 0 || r%inside.modulus != inside.rest })
	case primeSet:
		// A prime that shares a factor with the modulus divides it.
		return each(func(r int64) bool { return arith.GCD(r, modulus) == 1 || lo <= modulus && (r >= lo || r == 0) })
	case *figurate:
		// Each is a polynomial that repeats within two rounds. Larger cubes would overflow.
		if modulus <= 1<<20 {
			for i := range 2 * uint64(modulus) {
				found[n.term(i)%uint64(modulus)] = true
			}
			return found
		}
	case union:
		for _, part := range n {
			more := residuesOf(part, lo, hi, modulus)
			each(func(r int64) bool { return found[r] || more[r] })
		}
		return found
	case intersection:
		each(func(int64) bool { return true })
		for _, part := range n {
			only := residuesOf(part, lo, hi, modulus)
			each(func(r int64) bool { return found[r] && only[r] })
		}
		return found
	}
	return each(func(int64) bool { return true })
}

func (s spans) markResidues(found []bool, lo, hi int64) {
	modulus, missing := int64(len(found)), len(found)
	first := sort.Search(len(s.list), func(i int) bool { return s.list[i].hi >= lo })
	for _, part := range s.list[first:] {
		from, to := max(part.lo, lo), min(part.hi, hi)
		for i := int64(0); i <= to-from && missing > 0; i++ {
			if r := (from + i) % modulus; !found[r] {
				found[r] = true
				missing--
			}
		}
	}
}
