package intset

import (
	"context"
	"reflect"
	"slices"
)

// Two sets are equal when no number is in just one of them. A search settles that
// if it finds such a number, or if both sets end or repeat. Otherwise the parts
// that do neither, such as the primes, are taken as unknowns: if the sets agree
// whether or not a number is in each of those, they agree.

const (
	searchEffort = 1 << 16 // steps
	maxUnknowns  = 6
	// From here on, a number is composite just when it is not prime, and no prime is even.
	settled = 4
)

// Equal reports whether two sets are proved to have the same members, however they
// are written. It is false if that would take a theorem, or a long search.
func Equal(ctx context.Context, a, b Set) bool {
	x, y := a.node(), b.node()
	if reflect.DeepEqual(x, y) {
		return true
	}
	// Most sets that differ do so early.
	const early = 64
	cursors := Cursors(ctx, a, b)
	for n := range int64(early) {
		if cursors[0].First(n, n) != cursors[1].First(n, n) {
			return false
		}
	}
	unknowns := appendUnknowns(appendUnknowns(nil, x), y)
	if len(unknowns) > 0 && len(unknowns) <= maxUnknowns && agreeAlways(ctx, x, y, unknowns) {
		return true
	}
	return agreeOn(ctx, x, y, Any().node())
}

// agreeOn reports whether a search has shown that x and y agree on a set.
func agreeOn(ctx context.Context, x, y, within node) bool {
	for _, only := range []node{conjoin(x, complement(y), within), conjoin(y, complement(x), within)} {
		s := &scan{ctx: ctx, effort: searchEffort}
		if only.cursor(s).First(0, only.bound()) >= 0 || s.steps >= searchEffort-1 || ctx.Err() != nil {
			return false
		}
	}
	return true
}

// conjoin is intersect with nested intersections opened, so that their bounds meet.
func conjoin(nodes ...node) node {
	var flat []node
	for _, n := range nodes {
		if parts, ok := n.(intersection); ok {
			flat = append(flat, parts...)
		} else {
			flat = append(flat, n)
		}
	}
	return intersect(flat)
}

func agreeAlways(ctx context.Context, x, y node, unknowns []node) bool {
	for holds := range 1 << len(unknowns) {
		isIn := func(n node) bool { return holds>>slices.Index(unknowns, n)&1 != 0 }
		within := Range(settled, Max).node()
		if slices.Contains(unknowns, node(primeSet{})) && isIn(primeSet{}) {
			within = conjoin(within, Odd().node())
		}
		if !agreeOn(ctx, substitute(x, isIn), substitute(y, isIn), within) {
			return false
		}
	}
	return true
}

// partsOf returns what a set is made from.
func partsOf(n node) []node {
	switch n := n.(type) {
	case union:
		return n
	case intersection:
		return n
	case outside:
		return []node{n.node}
	case compositeSet:
		return []node{primeSet{}}
	}
	return nil
}

func isUnknown(n node) bool {
	switch n.(type) {
	case primeSet, *figurate, *predicate:
		return true
	}
	return false
}

func appendUnknowns(unknowns []node, n node) []node {
	if isUnknown(n) && !slices.Contains(unknowns, n) {
		return append(unknowns, n)
	}
	for _, part := range partsOf(n) {
		unknowns = appendUnknowns(unknowns, part)
	}
	return unknowns
}

// substitute replaces each unknown by all the numbers, or by none.
func substitute(n node, isIn func(node) bool) node {
	var parts []node
	for _, part := range partsOf(n) {
		parts = append(parts, substitute(part, isIn))
	}
	switch n.(type) {
	case union:
		return unite(parts)
	case intersection:
		return conjoin(parts...)
	case outside, compositeSet:
		return complement(parts[0])
	}
	switch {
	case !isUnknown(n):
		return n
	case isIn(n):
		return Any().node()
	}
	return spans{}
}
