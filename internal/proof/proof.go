// Package proof is matching.Check for a board without odd cycles, 64 squares at a
// time. Like it, it shares no search code with the solvers.
//
// Let D be the squares said to be inessential, and S their neighbours. If no square
// is in both, every matching leaves at least |D| - |S| of D uncovered (Hall). If the
// claim leaves just that many in all, it is maximum, and no maximum matching misses a
// square outside D. What remains is to reach each square of D from an uncovered one
// by an alternating path, which when flipped uncovers it.
package proof

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// Holds reports whether the dominoes are a maximum matching, and the labels right.
// No plane may have a bit outside the open squares.
func Holds(ctx context.Context, labels lattice.Labels, dominoes lattice.Dominoes) (bool, error) {
	labels.MakeArcs()
	c := checker{Labels: labels, Dominoes: dominoes}
	if !c.counts(ctx) {
		return false, ctx.Err()
	}
	return c.reaches(ctx)
}

type checker struct {
	lattice.Labels
	lattice.Dominoes

	words []word
	stack []int32
}

// A word is how far the walk has come among 64 squares.
type word struct {
	reached uint64 // in D by an even path, or in S by an odd one
	fresh   uint64 // and not yet walked on from
}

// facing returns the covered squares of word w whose mate is by a heading.
func (c *checker) facing(w int, heading uint8) uint64 {
	other := c.Free[w] | (c.Headings[0][w] ^ -uint64(heading&1)) | (c.Headings[1][w] ^ -uint64(heading>>1&1))
	if leap := c.Headings[2]; leap != nil {
		other |= leap[w] ^ -uint64(heading>>2)
	}
	return c.Open[w] &^ other
}

// counts checks the matching, and Hall's bound.
func (c *checker) counts(ctx context.Context) bool {
	var flaws uint64
	surplus, paired := 0, 0
	for row := 0; row < c.Rows && ctx.Err() == nil; row++ {
		for x := range c.Stride {
			w, arcs := c.RowStart(row)+x, c.Arcs(row, x)
			open, free, inD := c.Open[w], c.Free[w], c.Inessential[w]
			var inS uint64
			for i := range arcs {
				arc := &arcs[i]
				inS |= arc.Pull(c.Inessential, w) & open
				if arc.Heading&1 == 0 {
					pairs := c.facing(w, arc.Heading) & arc.Back(c.facing(w+arc.To, arc.Heading+1))
					paired += 2 * bits.OnesCount64(pairs)
				}
			}
			flaws |= free&^inD | inD&^open | inD&inS
			paired -= bits.OnesCount64(open &^ free)
			surplus += bits.OnesCount64(inD&^free) - bits.OnesCount64(inS)
		}
	}
	return flaws == 0 && surplus == 0 && paired == 0 && ctx.Err() == nil
}

// reaches checks that a walk from the uncovered squares comes to all of D. It goes
// over the board down and up, and then follows what is left wherever it leads.
func (c *checker) reaches(ctx context.Context) (bool, error) {
	words, wordsErr := memory.Make[word](c.Words)
	stack, stackErr := memory.Sparse[int32](c.Words + 1)
	if err := cmp.Or(wordsErr, stackErr); err != nil {
		return false, err
	}
	c.words, c.stack = words, stack
	for w := range words {
		words[w] = word{c.Free[w], c.Free[w]}
	}
	for i := range 2 * c.Rows {
		row := min(i, 2*c.Rows-1-i)
		for j := range 2 * c.Stride {
			if x := min(j, 2*c.Stride-1-j); words[c.RowStart(row)+x].fresh != 0 {
				c.step(row, x, 0)
			}
		}
		if i%64 == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
	}
	height := 0
	for w := range words {
		if words[w].fresh != 0 {
			stack[height] = int32(w)
			height++
		}
	}
	for steps := 1; height > 0; steps++ {
		row, x := c.Locate(int(stack[height-1]))
		height = c.step(row, x, height-1)
		if steps%4096 == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
	}
	for w := range words {
		if c.Inessential[w]&^words[w].reached != 0 {
			return false, nil
		}
	}
	return true, nil
}

// step walks on from the fresh squares of a word: from those of D to every neighbour,
// and from the others to their mates. It stacks each word that comes to have fresh
// squares, from a height on, and returns the new height.
func (c *checker) step(row, x, height int) int {
	w, words := c.RowStart(row)+x, c.words
	fresh, inD := words[w].fresh, c.Inessential[w]
	if c.Kind != lattice.Knight {
		// Along a row, a path may run through the whole word.
		right, left := c.facing(w, 0), c.facing(w, 1)
		runs := alongRow(fresh, c.Open[w], inD|right, 1) | alongRow(fresh, c.Open[w], inD|left, -1)
		fresh |= runs &^ words[w].reached
		words[w].reached |= fresh
	}
	words[w].fresh = 0
	arcs := c.Arcs(row, x)
	for i := range arcs {
		arc := &arcs[i]
		if fresh&arc.Mask == 0 {
			continue
		}
		to := &words[w+arc.To]
		found := arc.Push(fresh&(inD|c.facing(w, arc.Heading))) & c.Open[w+arc.To] &^ to.reached
		c.stack[height] = int32(w + arc.To)
		height += isAny(found) &^ isAny(to.fresh)
		to.reached |= found
		to.fresh |= found
	}
	return height
}

func isAny(squares uint64) int { return int((squares | -squares) >> 63) }

// alongRow returns the open squares that some reach by steps of one bit in a
// direction, each from a square that may leave.
func alongRow(from, open, leaves uint64, direction int) uint64 {
	if direction < 0 {
		return bits.Reverse64(alongRow(bits.Reverse64(from), bits.Reverse64(open), bits.Reverse64(leaves), 1))
	}
	// Adding a bit to a run of ones carries to the first zero after it.
	passes := leaves & open & (open >> 1)
	return from | ((from&passes + passes) ^ passes)
}
