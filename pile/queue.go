package pile

import "github.com/zermelo/zermelo/internal/memory"

// A queue grows at the back, and shrinks at both ends.
type queue[T any] struct {
	items []T
	head  int
}

func (q *queue[T]) len() int   { return len(q.items) - q.head }
func (q *queue[T]) at(i int) T { return q.items[q.head+i] }
func (q *queue[T]) front() T   { return q.items[q.head] }
func (q *queue[T]) back() T    { return q.items[len(q.items)-1] }
func (q *queue[T]) dropFront() { q.head++ }
func (q *queue[T]) dropBack()  { q.items = q.items[:len(q.items)-1] }
func (q *queue[T]) clear()     { q.items, q.head = q.items[:0], 0 }

// keepBack drops all but the last item.
func (q *queue[T]) keepBack() { q.head = len(q.items) - 1 }

func (q *queue[T]) push(item T) {
	// Sliding down only when most of the array is spent keeps pushes O(1).
	if q.head > 64 && q.head > q.len() {
		q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
	}
	q.items = append(q.items, item)
}

// makeRoom draws on the budget for the next pushes, so that push itself cannot
// fail. A short queue needs none.
func (q *queue[T]) makeRoom(pushes int) (err error) {
	const short = 1 << 10
	if len(q.items) > short || pushes > short*short {
		q.items, err = memory.Grow(q.items, pushes)
	}
	return err
}
