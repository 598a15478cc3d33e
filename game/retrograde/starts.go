package retrograde

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/game"
)

// A Span is the numbers from First to Last, both included.
type Span struct{ First, Last int64 }

// Starts are the positions to solve a game from: each way to pick one number from
// each axis, with the last changing fastest.
type Starts struct {
	Axes  [][]Span // each in ascending order
	Mover game.Player
	// Where, if not nil, keeps only some of them. It is called from one goroutine.
	Where func(ctx context.Context, position []int64) (bool, error)
}

// At returns the one start at a position, with the first player to move.
func At(position ...int64) Starts {
	s := Starts{Axes: make([][]Span, len(position))}
	for i, n := range position {
		s.Axes[i] = []Span{{n, n}}
	}
	return s
}

func (s Starts) check() error {
	if s.Mover > game.Second {
		return errors.New("the mover must be the first player or the second")
	}
	for _, axis := range s.Axes {
		for i, span := range axis {
			if span.First > span.Last || i > 0 && axis[i-1].Last >= span.First {
				return errors.New("the spans of an axis must ascend, and not overlap")
			}
		}
	}
	return nil
}

// count returns how many there are before Where is asked.
func (s Starts) count() float64 {
	count := 1.0
	for _, axis := range s.Axes {
		size := 0.0
		for _, span := range axis {
			size += float64(uint64(span.Last-span.First)) + 1
		}
		count *= size
	}
	return count
}

// corners returns the least and the greatest number of each axis. There must be a start.
func (s Starts) corners() (low, high []int64) {
	for _, axis := range s.Axes {
		low = append(low, axis[0].First)
		high = append(high, axis[len(axis)-1].Last)
	}
	return low, high
}

// rows yields a start, and how many follow it that differ only by steps of 1 in the last
// number. The caller may change that number. Where is not asked.
func (s Starts) rows() iter.Seq2[[]int64, uint64] {
	return func(yield func([]int64, uint64) bool) {
		if s.count() == 0 {
			return
		}
		position, _ := s.corners()
		last := len(position) - 1
		if last < 0 {
			yield(position, 0)
			return
		}
		spans := make([]int, last) // the one that each number is in
		for more := true; more; more = s.advance(position, spans) {
			for _, span := range s.Axes[last] {
				position[last] = span.First
				if !yield(position, uint64(span.Last-span.First)) {
					return
				}
			}
		}
	}
}

// advance steps all but the last number like an odometer, and reports false at the end.
func (s Starts) advance(position []int64, spans []int) bool {
	for i := range slices.Backward(spans) {
		axis := s.Axes[i]
		if position[i] < axis[spans[i]].Last {
			position[i]++
			return true
		}
		spans[i] = (spans[i] + 1) % len(axis)
		position[i] = axis[spans[i]].First
		if spans[i] > 0 {
			return true
		}
	}
	return false
}

// Starts that are only skipped still look at the context this often.
const startsPerLook = 1 << 14

// all yields each start, which lasts until the next. An error ends them.
func (s Starts) all(ctx context.Context) iter.Seq2[[]int64, error] {
	return func(yield func([]int64, error) bool) {
		looked := 0
		for position, more := range s.rows() {
			for i := uint64(0); i <= more; i++ {
				if i > 0 {
					position[len(position)-1]++
				}
				kept, err := s.keeps(ctx, position)
				if looked++; looked%startsPerLook == 0 && err == nil {
					err = ctx.Err()
				}
				if (kept || err != nil) && !yield(position, err) || err != nil {
					return
				}
			}
		}
	}
}

func (s Starts) keeps(ctx context.Context, position []int64) (bool, error) {
	if s.Where == nil {
		return true, nil
	}
	return s.Where(ctx, position)
}
