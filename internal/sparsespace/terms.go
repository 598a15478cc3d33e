package sparsespace

import (
	"slices"
	"sort"

	"github.com/zermelo/zermelo/internal/memory"
)

// A term is a move that every pile n has: it leaves values[n-back] ^ value. It is a
// plain take, or a split with a rare pile.
type term struct {
	back  uint32
	value uint16
	cut   uint16 // its index, if it is a split
}

// maxCuts is the most that a term can tell apart.
const maxCuts = 1 << 16

// updateTerms takes in the rare piles that are new, and keeps the terms in order of back.
func (r *repeater) updateTerms(t *Table) (err error) {
	if r.terms == nil {
		r.terms = []term{}
		for _, take := range slices.Sorted(slices.Values(r.shape.Takes)) {
			r.terms = append(r.terms, term{back: uint32(take)})
		}
	}
	for ; r.rare < len(t.rare); r.rare++ {
		r.terms, err = memory.Grow(r.terms, len(r.shape.Cuts))
		if err != nil {
			return err
		}
		pile := int(t.rare[r.rare])
		for i, c := range r.shape.Cuts {
			if pile >= c.Least {
				back := pile + c.Take
				r.terms = slices.Insert(r.terms, r.below(back+1), term{uint32(back), t.values[pile], uint16(i)})
			}
		}
	}
	return nil
}

// below returns how many terms reach less far back than that.
func (r *repeater) below(back int) int {
	return sort.Search(len(r.terms), func(i int) bool { return int(r.terms[i].back) >= back })
}

// lanes is the number of piles that are marked at once.
const lanes = 8

// parts are the terms, sorted by how a block of piles can use them.
//
//	back   1 ... lanes ... block ...... n/2 ...... n ...
//	       near  close     far      middle  far    last
type parts struct {
	near   []term    // lead to piles in the same lanes
	close  []term    // lead to piles in the block
	far    [2][]term // lead to piles before it
	middle []term    // may make two piles too nearly equal
	last   int       // those from here on may leave too little
}

func (r *repeater) partition(first, count int) {
	p := &r.parts
	near, close := r.below(lanes), r.below(block)
	p.last = r.below(first - r.span)
	from, to := p.last, p.last
	if slices.ContainsFunc(r.shape.Cuts, func(c Cut) bool { return c.Gap > 0 }) {
		from, to = r.below(first/2-r.span), r.below((first+count)/2+r.span+1)
	}
	p.near, p.close, p.middle = r.terms[:near], r.terms[near:close], r.terms[from:to]
	p.far = [2][]term{r.terms[close:from], r.terms[to:p.last]}
}

// markLanes marks some terms for the piles from n on, each in its own row. Most of the
// time is spent here, so it has the registers to itself.
//
//go:noinline
func markLanes(rows *[lanes]row, values []uint16, n int, terms []term) {
	_ = rows[0][0]
	for _, term := range terms {
		at := n - int(term.back)
		left := (*[lanes]uint16)(values[at : at+lanes])
		rows[0][left[0]^term.value] = 1
		rows[1][left[1]^term.value] = 1
		rows[2][left[2]^term.value] = 1
		rows[3][left[3]^term.value] = 1
		rows[4][left[4]^term.value] = 1
		rows[5][left[5]^term.value] = 1
		rows[6][left[6]^term.value] = 1
		rows[7][left[7]^term.value] = 1
	}
}

// markIfAllowed marks those of some splits that the next pile really has.
func (r *repeater) markIfAllowed(seen *row, values []uint16, terms []term) {
	n := len(values)
	for _, term := range terms {
		c := r.shape.Cuts[term.cut]
		if c.allows(n, int(term.back)-c.Take) {
			seen[values[n-int(term.back)]^term.value] = 1
		}
	}
}
