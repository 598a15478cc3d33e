package intset

import (
	"fmt"
	"math"
	"math/bits"
)

// names lists the sets that the language knows by one word.
var names = map[string]func() Set{
	"any": Any, "prime": Prime, "composite": Composite, "odd": Odd, "even": Even, "square": Square,
	"cube": Cube, "triangular": Triangular, "fibonacci": Fibonacci, "factorial": Factorial,
}

// Any returns every number.
func Any() Set { return Set{} }

// Prime returns the prime numbers. Its test is exact up to [Max].
func Prime() Set { return Set{root: primeSet{}, text: "prime"} }

// Composite returns the numbers above 1 that are not prime.
func Composite() Set { return Set{root: compositeSet{}, text: "composite"} }

// Odd returns 1, 3, 5, ...
func Odd() Set { return Set{root: residue{2, 1}, text: "odd"} }

// Even returns 0, 2, 4, ...
func Even() Set { return Set{root: residue{2, 0}, text: "even"} }

// Square returns 0, 1, 4, 9, ...
func Square() Set { return Set{root: &squares, text: "square"} }

// Cube returns 0, 1, 8, 27, ...
func Cube() Set { return Set{root: &cubes, text: "cube"} }

// Triangular returns 0, 1, 3, 6, 10, ...
func Triangular() Set { return Set{root: &triangles, text: "triangular"} }

// Fibonacci returns 0, 1, 2, 3, 5, 8, ...
func Fibonacci() Set {
	var list []int64
	for a, b := uint64(0), uint64(1); a <= Max; a, b = b, a+b {
		list = append(list, int64(a))
	}
	return Set{root: spans{listed(list).list, true}, text: "fibonacci"}
}

// Factorial returns 1, 2, 6, 24, ...
func Factorial() Set { return Set{root: products(func(i int64) int64 { return i }), text: "factorial"} }

// Power returns 1, base, base*base, ... For a base below 2 that is 1 alone.
func Power(base int64) Set {
	if base < 2 {
		return Of(1)
	}
	return Set{root: products(func(int64) int64 { return base }), text: fmt.Sprintf("power(%d)", base)}
}

// Mod returns the numbers that leave rest when divided by modulus. There are none
// unless 0 <= rest < modulus.
func Mod(modulus, rest int64) Set {
	if rest < 0 || rest >= modulus {
		return Of()
	}
	set := Set{root: residue{modulus, rest}, text: fmt.Sprintf("mod(%d,%d)", modulus, rest)}
	if modulus == 1 {
		set.root = Any().node()
	}
	return set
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
	ahead += r.modulus & (ahead >> 63) // the shift makes a mask of a negative sign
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
