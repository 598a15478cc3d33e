package pile

import (
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// A row is the piles of a position, in order. It is a B-tree, so that a game
// among a million piles does not look at them all in each turn: a move changes
// one path from the root, and every other node remembers its best moves.
type row struct {
	count int     // of the piles under it
	piles []int64 // in a leaf
	parts []*row  // in any other node
	found []choice
}

// A choice is the least move under a node that some question asked for.
type choice struct {
	key  searchKey
	move Move
	ok   bool
}

// A searchKey stands for a question.
type searchKey struct {
	value        uint64
	bound, large uint8
}

// A node starts with this many piles or parts, and is halved at twice as many.
// Smaller nodes make a move cheaper, and larger ones take less memory.
const (
	leafPiles = 8
	nodeParts = 4
)

// newRow keeps piles as its own memory.
func newRow(piles []int64) row {
	if len(piles) <= leafPiles {
		return row{count: len(piles), piles: piles}
	}
	var level []*row
	for leaf := range slices.Chunk(piles, leafPiles) {
		level = append(level, &row{count: len(leaf), piles: leaf})
	}
	for len(level) > 1 {
		var above []*row
		for parts := range slices.Chunk(level, nodeParts) {
			above = append(above, join(parts...))
		}
		level = above
	}
	return *level[0]
}

func join(parts ...*row) *row {
	r := &row{parts: parts}
	for _, part := range parts {
		r.count += part.count
	}
	return r
}

func (r *row) appendTo(piles []int64) []int64 {
	for _, part := range r.parts {
		piles = part.appendTo(piles)
	}
	return append(piles, r.piles...)
}

// locate returns which part holds pile i, and its index there.
func (r *row) locate(i int) (part, inPart int) {
	for i >= r.parts[part].count {
		i -= r.parts[part].count
		part++
	}
	return part, i
}

// at returns pile i, or -1.
func (r *row) at(i int) int64 {
	if i < 0 || i >= r.count {
		return -1
	}
	for r.parts != nil {
		var part int
		part, i = r.locate(i)
		r = r.parts[part]
	}
	return r.piles[i]
}

// apply makes a move.
func (r *row) apply(m Move) {
	if half := r.change(m); half != nil {
		*r = *join(new(*r), half)
	}
}

// change makes a move under a node. If that fills the node, it returns its second half.
func (r *row) change(m Move) (half *row) {
	r.found = r.found[:0]
	r.count += int(min(m.Split, 1))
	if r.parts == nil {
		r.piles = m.applyTo(r.piles)
	} else {
		var part int
		part, m.Pile = r.locate(m.Pile)
		if next := r.parts[part].change(m); next != nil {
			r.parts = slices.Insert(r.parts, part+1, next)
		}
	}
	switch {
	case len(r.piles) == 2*leafPiles:
		half = &row{count: leafPiles, piles: slices.Clone(r.piles[leafPiles:])}
		r.piles = r.piles[:leafPiles]
	case len(r.parts) == 2*nodeParts:
		half = join(slices.Clone(r.parts[nodeParts:])...)
		r.parts = r.parts[:nodeParts]
	default:
		return nil
	}
	r.count -= half.count
	return half
}

// A rowSearch looks for the move with the smallest take, in the first pile that has it.
type rowSearch struct {
	// With one key, moveIn must always give the same answer for a pile.
	key    searchKey
	moveIn func(stones int64) (m Move, ok bool, err error)
	tab    memory.Tab
}

func (s *rowSearch) least(r *row) (least choice, err error) {
	if i := slices.IndexFunc(r.found, func(c choice) bool { return c.key == s.key }); i >= 0 {
		return r.found[i], nil
	}
	least.key = s.key
	offer := func(m Move, ok bool, before int) {
		if ok && (!least.ok || m.Take < least.move.Take) {
			least.move, least.ok = m, true
			least.move.Pile += before
		}
	}
	for i, stones := range r.piles {
		m, ok, err := s.moveIn(stones)
		if err != nil {
			return least, err
		}
		offer(m, ok, i)
	}
	before := 0
	for _, part := range r.parts {
		c, err := s.least(part)
		if err != nil {
			return least, err
		}
		offer(c.move, c.ok, before)
		before += part.count
	}
	if r.parts != nil {
		const choiceBytes = 2 * 56 // as the list doubles
		r.found = append(r.found, least)
		err = s.tab.Add(choiceBytes)
	}
	return least, err
}
