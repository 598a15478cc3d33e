package board

import (
	"bytes"
	"context"
	"slices"
)

// A worklist runs a local rule over a grid's words until nothing changes.
type worklist struct {
	waiting []byte // 1 for a word that is to be visited
	stack   []int32
	height  int
}

// rounds runs a rule on the whole board while that pays. It returns the number
// of rounds, and of words that are still in the front.
func (g *grid) rounds(ctx context.Context, r rule) (rounds, busy int) {
	for ; ; rounds++ {
		if busy = r.find(g); busy*r.share <= g.end-g.stride || ctx.Err() != nil {
			return rounds, busy
		}
		r.act(g)
	}
}

// wake asks for a visit to word w.
func (l *worklist) wake(w int) { l.wakeIf(w, 1) }

// wakeIf wakes word w if there are any squares, without a branch.
func (l *worklist) wakeIf(w int, squares uint64) {
	fresh := oneIfAny(squares) &^ int(l.waiting[w])
	l.waiting[w] |= byte(fresh)
	l.stack[l.height] = int32(w)
	l.height += fresh
}

// settle visits the words of the front, and then each word that a visit wakes.
// A sweep down and a sweep up come first, because they carry a change across the
// whole board with memory read in order. A stack chases the changes that wind
// about.
func (l *worklist) settle(ctx context.Context, g *grid, visit func(w int)) error {
	l.waiting, l.height = zeroed(l.waiting, len(g.front)), 0
	l.stack = slices.Grow(l.stack[:0], len(g.front))[:len(g.front)] // only its foot is touched
	waiting := l.waiting
	for w, front := range g.front[:len(waiting)] {
		waiting[w] = byte(oneIfAny(front))
	}
	for i := range 2 * g.rows {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		start := g.rowStart(min(i, 2*g.rows-1-i))
		row := waiting[start : start+g.stride]
		for x := bytes.IndexByte(row, 1); x >= 0 && x < len(row); x++ {
			if row[x] != 0 {
				row[x], l.height = 0, 0 // a sweep needs no stack
				visit(start + x)
			}
		}
		for x, first := len(row)-1, bytes.IndexByte(row, 1); first >= 0 && x >= 0; x-- {
			if row[x] != 0 {
				row[x], l.height = 0, 0 // a sweep needs no stack
				visit(start + x)
			}
		}
	}
	for start, visits := 0, 1; ; {
		skip := bytes.IndexByte(waiting[start:], 1)
		if skip < 0 {
			return nil
		}
		start += skip
		for l.stack[0], l.height = int32(start), 1; l.height > 0; visits++ {
			l.height--
			w := int(l.stack[l.height])
			waiting[w] = 0
			if visit(w); visits%(1<<12) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
}
