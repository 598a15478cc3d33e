package domino

import (
	"bytes"
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// A worklist runs a local rule over a grid's words until nothing changes. A word is
// on the stack at most once, because it is pushed only as it starts to wait.
type worklist struct {
	waiting []byte // 1 for a word that is to be visited
	stack   []int32
	height  int
}

// rounds runs a rule on the whole board while that pays. It returns the number
// of rounds, and of words that are still in the front.
func (g *grid) rounds(ctx context.Context, r rule) (rounds, busy int) {
	for ; ; rounds++ {
		busy = r.find(g)
		if busy*r.share <= g.end-g.stride || ctx.Err() != nil {
			return rounds, busy
		}
		r.act(g)
	}
}

// wake asks for a visit to word w.
func (l *worklist) wake(w int) { l.wakeIf(w, 1) }

// wakeIf wakes word w if there are any squares. To spare a branch it always writes
// the word, and raises the stack over it only if it is fresh.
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
func (l *worklist) settle(ctx context.Context, g *grid, visit func(w int)) (err error) {
	l.waiting, err = memory.Zeroed(l.waiting, len(g.front))
	if err == nil && len(l.stack) < len(g.front) {
		l.stack, err = memory.Sparse[int32](len(g.front)) // only its foot is touched
	}
	if err != nil {
		return err
	}
	waiting := l.waiting
	for w, front := range g.front[:len(waiting)] {
		waiting[w] = byte(oneIfAny(front))
	}
	for i := range 2 * g.rows {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		row := min(i, 2*g.rows-1-i)
		l.sweepRow(g.rowStart(row), g.stride, visit)
	}
	return l.chase(ctx, visit)
}

// sweepRow visits the waiting words of a row, there and back. It needs no stack.
func (l *worklist) sweepRow(start, stride int, visit func(w int)) {
	row := l.waiting[start : start+stride]
	first := bytes.IndexByte(row, 1)
	if first < 0 {
		return
	}
	for x := first; x < len(row); x++ {
		if row[x] != 0 {
			row[x], l.height = 0, 0
			visit(start + x)
		}
	}
	if bytes.IndexByte(row, 1) < 0 {
		return
	}
	for x := len(row) - 1; x >= 0; x-- {
		if row[x] != 0 {
			row[x], l.height = 0, 0
			visit(start + x)
		}
	}
}

// chase visits each word that still waits, and at once those that it wakes.
func (l *worklist) chase(ctx context.Context, visit func(w int)) error {
	waiting := l.waiting
	for start, visits := 0, 1; ; {
		skip := bytes.IndexByte(waiting[start:], 1)
		if skip < 0 {
			return nil
		}
		start += skip
		l.stack[0], l.height = int32(start), 1
		for ; l.height > 0; visits++ {
			l.height--
			w := int(l.stack[l.height])
			waiting[w] = 0
			visit(w)
			if visits%(1<<12) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
}
