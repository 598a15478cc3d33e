// Package intset describes sets of whole numbers from 0 to 2^63 - 1, and finds
// their members without listing them.
//
// Sets are built with functions such as [Range] and [And], or read by [Parse]
// from a small language:
//
//	7  1..58  5..  ..99       a number, or a range with both ends included
//	any prime composite odd even square cube triangular fibonacci factorial
//	power(4)                  1, 4, 16, ...
//	mod(3,1)                  the numbers that leave 1 when divided by 3
//	@file                     the numbers in a file; see ParseWithFiles
//	a,b   a and b   not a     union, intersection, complement
//	(a)                       not binds tightest, and the comma loosest
package intset

import (
	"context"
	"iter"
	"math"
	"strconv"
	"strings"
)

// Max is the largest number that a set can hold.
const Max = math.MaxInt64

// A Set is an immutable set of numbers, safe for concurrent use. The zero Set
// is "any": it holds every number.
type Set struct {
	root node
	text string
	rank rank
}

// A rank is how tightly a set's text binds.
type rank int

const (
	atomRank rank = iota
	andRank
	orRank
)

// A node is one form of set.
type node interface {
	cursor(*scan) Cursor
	// bound returns a number that no member exceeds, or Max if none is known.
	bound() int64
	// period returns a length with which membership repeats from start on, or 0.
	period() (start, length int64)
}

// A Cursor finds the members of a set. It keeps what it has sieved, so it is
// fastest when its questions move upwards. It is not safe for concurrent use.
type Cursor interface {
	// First returns the least member in lo..hi, or -1. It needs lo >= 0.
	First(lo, hi int64) int64
	// Last returns the greatest member in lo..hi, or -1. It needs lo >= 0.
	Last(lo, hi int64) int64
}

// A scan is what the cursors of one job share.
type scan struct {
	ctx    context.Context
	steps  int
	effort int // if not 0, searches give up after this many steps
	primes primes
}

// cancelled is cheap enough to call at each step of a search.
func (s *scan) cancelled() bool {
	s.steps++
	if s.steps%1024 != 0 {
		return false
	}
	if s.ctx.Err() == nil && (s.effort == 0 || s.steps < s.effort) {
		return false
	}
	s.steps-- // so that the next step asks again
	return true
}

// Cursors returns a cursor for each set. They share one sieve, so they must be
// used from one goroutine. Once ctx ends, a long search gives up with -1:
// check ctx before trusting the result.
func Cursors(ctx context.Context, sets ...Set) []Cursor {
	shared := &scan{ctx: ctx}
	cursors := make([]Cursor, len(sets))
	for i, s := range sets {
		cursors[i] = s.node().cursor(shared)
	}
	return cursors
}

func (s Set) node() node {
	if s.root == nil {
		return spans{list: []span{{0, Max}}}
	}
	return s.root
}

// String returns the set in the language that [Parse] reads.
func (s Set) String() string {
	if s.root == nil {
		return "any"
	}
	return s.text
}

// Contains reports whether n is a member. For many questions, use [Cursors].
func (s Set) Contains(n int64) bool {
	return n >= 0 && Cursors(context.Background(), s)[0].First(n, n) == n
}

// Bound returns a number that no member exceeds. It reports false for a set
// that is endless, or whose form does not show that it ends.
func (s Set) Bound() (int64, bool) {
	bound := s.node().bound()
	if list, ok := s.root.(spans); ok && bound == Max && !list.endless {
		return bound, list.list[len(list.list)-1].lo > Max/2 // a few numbers at the very top
	}
	return bound, bound < Max
}

// Period returns a length such that n and n + length are both members or both
// not, for every n >= start. It reports false if the set's form shows none.
func (s Set) Period() (start, length int64, ok bool) {
	start, length = periodOf(s.node())
	return start, length, length > 0
}

func periodOf(n node) (start, length int64) {
	start, length = n.period()
	if bound := n.bound(); length == 0 && bound < Max {
		return bound + 1, 1
	}
	return start, length
}

// Members yields the members in lo..hi in ascending order, until ctx ends.
func (s Set) Members(ctx context.Context, lo, hi int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		shared := &scan{ctx: ctx}
		c, hi := s.node().cursor(shared), min(hi, s.node().bound())
		for n := c.First(max(lo, 0), hi); n >= 0 && !shared.cancelled() && yield(n) && n < hi; {
			n = c.First(n+1, hi)
		}
	}
}

// Runs yields the first and last member of each run of consecutive members in
// lo..hi, in ascending order, until ctx ends.
func (s Set) Runs(ctx context.Context, lo, hi int64) iter.Seq2[int64, int64] {
	return func(yield func(first, last int64) bool) {
		shared := &scan{ctx: ctx}
		in, out := s.node().cursor(shared), complement(s.node()).cursor(shared)
		hi := min(hi, s.node().bound())
		for first := in.First(max(lo, 0), hi); first >= 0 && !shared.cancelled(); {
			end := out.First(first, hi)
			if end < 0 {
				yield(first, hi)
				return
			}
			if !yield(first, end-1) {
				return
			}
			first = in.First(end, hi)
		}
	}
}

// Range returns the numbers from lo to hi, both included.
func Range(lo, hi int64) Set {
	lo = max(lo, 0)
	if lo > hi {
		return Of()
	}
	text := strconv.FormatInt(lo, 10)
	if hi == Max && lo < hi {
		text += ".."
	} else if hi > lo {
		text += ".." + strconv.FormatInt(hi, 10)
	}
	return Set{root: spans{list: []span{{lo, hi}}}, text: text}
}

// Of returns the set of the numbers given, without any that are negative.
func Of(members ...int64) Set {
	root := listed(members)
	if len(root.list) == 0 {
		return Set{root: root, text: "not any"}
	}
	texts := make([]string, len(root.list))
	for i, s := range root.list {
		texts[i] = Range(s.lo, s.hi).text
	}
	set := Set{root: root, text: strings.Join(texts, ",")}
	if len(texts) > 1 {
		set.rank = orRank
	}
	return set
}

// Func returns the set of numbers for which contains is true, with name as its
// text. The function must give the same answer every time, from any goroutine.
// Members are found by trying each number in turn.
func Func(name string, contains func(n int64) bool) Set {
	return Set{root: &predicate{contains}, text: name}
}

// Not returns the numbers that are not in s.
func Not(s Set) Set { return Set{root: complement(s.node()), text: "not " + s.within(atomRank)} }

// And returns the numbers that are in every set.
func And(first Set, more ...Set) Set { return combine(first, more, intersect, " and ", andRank) }

// Or returns the numbers that are in at least one set.
func Or(first Set, more ...Set) Set { return combine(first, more, unite, ",", orRank) }

func combine(first Set, more []Set, op func([]node) node, word string, r rank) Set {
	if len(more) == 0 {
		return first
	}
	nodes, texts := []node{first.node()}, []string{first.within(r)}
	for _, s := range more {
		nodes, texts = append(nodes, s.node()), append(texts, s.within(r))
	}
	return Set{op(nodes), strings.Join(texts, word), r}
}

// within returns the set's text as an operand of an operator of rank r.
func (s Set) within(r rank) string {
	if s.rank > r {
		return "(" + s.text + ")"
	}
	return s.String()
}
