package board

import "context"

// A worklist runs a local rule over a grid's words until nothing changes.
type worklist struct {
	waiting []bool
	stack   []int32
}

// wake asks for a visit to word w.
func (l *worklist) wake(w int) {
	if !l.waiting[w] {
		l.waiting[w] = true
		l.stack = append(l.stack, int32(w))
	}
}

// settle visits every word of the board, and then each word that a visit
// wakes. A sweep down and a sweep up come first, because they carry a change
// across the whole board with memory read in order. A stack chases the changes
// that wind about.
func (l *worklist) settle(ctx context.Context, g *grid, visit func(w int)) error {
	l.waiting = zeroed(l.waiting, len(g.words))
	waiting := l.waiting
	first, end := g.rowStart(0), g.rowStart(g.rows)
	for w := first; w < end; w++ {
		waiting[w] = true
	}
	for i := range 2 * g.rows {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		start := g.rowStart(min(i, 2*g.rows-1-i))
		row := waiting[start : start+g.stride]
		for x := range row {
			if row[x] {
				row[x] = false
				visit(start + x)
			}
		}
		for x := len(row) - 1; x >= 0; x-- {
			if row[x] {
				row[x] = false
				visit(start + x)
			}
		}
		l.stack = l.stack[:0]
	}
	for start := first; start < end; start++ {
		if !waiting[start] {
			continue
		}
		l.stack = append(l.stack, int32(start))
		for visits := 1; len(l.stack) > 0; visits++ {
			w := int(l.stack[len(l.stack)-1])
			l.stack = l.stack[:len(l.stack)-1]
			waiting[w] = false
			visit(w)
			if visits%(1<<12) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	return nil
}
