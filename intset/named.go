package intset

import (
	"fmt"
	"math"
	"math/bits"
)

// names lists the sets that the language knows by one word.
var names = map[string]func() node{
	"any":        func() node { return Set{}.node() },
	"prime":      func() node { return primeSet{} },
	"composite":  func() node { return compositeSet{} },
	"odd":        func() node { return residue{2, 1} },
	"even":       func() node { return residue{2, 0} },
	"square":     func() node { return &squares },
	"cube":       func() node { return &cubes },
	"triangular": func() node { return &triangles },
	"fibonacci":  fibonacci,
	"factorial":  func() node { return products(func(i int64) int64 { return i }) },
}

func fibonacci() node {
	var list []int64
	for a, b := uint64(0), uint64(1); a <= Max; a, b = b, a+b {
		list = append(list, int64(a))
	}
	return spans{listed(list).list, true}
}

// products returns 1, factor(2), factor(2)*factor(3), ... while they fit.
func products(factor func(i int64) int64) node {
	list := []int64{1}
	for i, n := int64(2), int64(1); n <= Max/factor(i); i++ {
		n *= factor(i)
		list = append(list, n)
	}
	return spans{listed(list).list, true}
}

func power(base int64) Set {
	return Set{root: products(func(int64) int64 { return base }), text: fmt.Sprintf("power(%d)", base)}
}

func mod(modulus, rest int64) Set {
	set := Set{root: residue{modulus, rest}, text: fmt.Sprintf("mod(%d,%d)", modulus, rest)}
	if modulus == 1 {
		set.root = Set{}.node()
	}
	return set
}

// irregular is embedded by the sets that neither end nor repeat.
type irregular struct{}

func (irregular) bound() int64                  { return Max }
func (irregular) period() (start, length int64) { return 0, 0 }

// A residue is the numbers that leave rest when divided by modulus.
type residue struct{ modulus, rest int64 }

func (r residue) cursor(*scan) Cursor           { return &r }
func (r residue) bound() int64                  { return Max }
func (r residue) period() (start, length int64) { return 0, r.modulus }

func (r *residue) First(lo, hi int64) int64 {
	ahead := r.rest - lo%r.modulus
	ahead += r.modulus & (ahead >> 63)
	if ahead > hi-lo {
		return -1
	}
	return lo + ahead
}

func (r *residue) Last(lo, hi int64) int64 {
	if hi < r.rest {
		return -1
	}
	return atLeast(hi-(hi-r.rest)%r.modulus, lo)
}

// A figurate set is term(0) < term(1) < ..., where root roughly inverts term.
type figurate struct {
	irregular
	term func(i uint64) uint64
	root func(n float64) float64
}

var (
	squares   = figurate{term: func(i uint64) uint64 { return i * i }, root: math.Sqrt}
	cubes     = figurate{term: func(i uint64) uint64 { return i * i * i }, root: math.Cbrt}
	triangles = figurate{
		term: func(i uint64) uint64 { hi, lo := bits.Mul64(i, i+1); return hi<<63 | lo>>1 },
		root: func(n float64) float64 { return math.Sqrt(2 * n) },
	}
)

func (f *figurate) cursor(*scan) Cursor { return f }

// index returns the last i with term(i) <= n.
func (f *figurate) index(n int64) uint64 {
	i := uint64(f.root(float64(n))) + 1
	for f.term(i) > uint64(n) {
		i--
	}
	return i
}

func (f *figurate) First(lo, hi int64) int64 {
	if lo > hi {
		return -1
	}
	i := f.index(lo)
	if f.term(i) < uint64(lo) {
		i++
	}
	if f.term(i) > uint64(hi) {
		return -1
	}
	return int64(f.term(i))
}

func (f *figurate) Last(lo, hi int64) int64 {
	if lo > hi {
		return -1
	}
	return atLeast(int64(f.term(f.index(hi))), lo)
}
