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

// rounds runs a rule on the worker's rows while that pays, and wakes the words that
// are still in the front. It reports whether it ran any.
func (b *worker) rounds(ctx context.Context, r rule) (ran bool) {
	top, bottom := b.around(5)
	clear(b.front[b.RowStart(top):b.first])
	clear(b.front[b.end:b.RowStart(bottom)])
	busy := r.find(&b.grid)
	for ; busy*r.share > b.end-b.first && ctx.Err() == nil; ran = true {
		b.actAround(r)
		busy = r.find(&b.grid)
	}
	if busy > 0 {
		waiting := b.work.waiting[b.first:b.end]
		for i, front := range b.front[b.first:b.end] {
			waiting[i] |= byte(oneIfAny(front))
		}
	}
	return ran
}

// actAround reaches into the next bands, since the squares next to the front may be
// there. Their own front is stale.
func (b *worker) actAround(r rule) {
	top, bottom := b.top, b.bottom
	b.setRows(b.around(4))
	r.act(&b.grid)
	b.setRows(top, bottom)
}

// clear makes a list for planes of that many words, in which none waits.
func (l *worklist) clear(words int) (err error) {
	l.waiting, err = memory.Zeroed(l.waiting, words)
	return err
}

// wakeAll marks words [first, end) for the next call of settle.
func (l *worklist) wakeAll(first, end int) {
	for w := first; w < end; w++ {
		l.waiting[w] = 1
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

// settle visits the worker's words that wait, and then each word that a visit wakes.
// A sweep down and a sweep up come first, because they carry a change across the
// whole board with memory read in order. A stack chases the changes that wind
// about.
func (b *worker) settle(ctx context.Context, visit func(w int)) (err error) {
	l := &b.work
	if bytes.IndexByte(l.waiting[b.first:b.end], 1) < 0 {
		return ctx.Err()
	}
	if words := b.end - b.first + 2*spill*b.stride; len(l.stack) < words {
		l.stack, err = memory.Sparse[int32](words) // only its foot is touched
	}
	if err != nil {
		return err
	}
	rows := b.bottom - b.top
	for i := range 2 * rows {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		l.sweepRow(b.RowStart(b.top+min(i, 2*rows-1-i)), b.stride, visit)
	}
	return b.chase(ctx, visit)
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
func (b *worker) chase(ctx context.Context, visit func(w int)) error {
	l := &b.work
	waiting := l.waiting[:b.end]
	for start, visits := b.first, 1; ; {
		skip := bytes.IndexByte(waiting[start:], 1)
		if skip < 0 {
			return nil
		}
		start += skip
		l.stack[0], l.height = int32(start), 1
		for ; l.height > 0; visits++ {
			l.height--
			w := int(l.stack[l.height])
			if !b.owns(w) {
				continue
			}
			waiting[w] = 0
			visit(w)
			if visits%(1<<12) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
}
