package game

import (
	"context"
	"errors"
	"iter"
	"slices"
	"testing"
)

// A walk is a small game with a draw, solved by hand. A move names the next place.
//
//	0 -> 1 <-> 2      0 wins by moving to 3, draws by moving to 1,
//	0 -> 3            and loses by moving to 4.
//	0 -> 4 -> 3
//	     1 -> 4
type walk struct {
	place  int
	mover  Player
	onPlay func()
}

var (
	exits = [][]int{{1, 3, 4}, {2, 4}, {1}, {}, {3}}
	bests = []int{3, 2, 1, -1, 3}
)

func (w *walk) Mover() Player { return w.mover }

func (w *walk) Outcome() Outcome {
	return []Outcome{Decided(w.mover, true, 1), Draw(), Draw(), Decided(w.mover, false, 0), Decided(w.mover, true, 1)}[w.place]
}

func (w *walk) Moves(context.Context) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for _, next := range exits[w.place] {
			if !yield(next, nil) {
				return
			}
		}
	}
}

func (w *walk) After(_ context.Context, next int) (Outcome, error) {
	return (&walk{place: next, mover: w.mover.Other()}).Outcome(), nil
}

func (w *walk) Best(ctx context.Context) (int, bool, error) {
	return bests[w.place], bests[w.place] >= 0, ctx.Err()
}

var errIllegal = errors.New("illegal")

func (w *walk) Play(_ context.Context, next int) error {
	if !slices.Contains(exits[w.place], next) {
		return errIllegal
	}
	if w.onPlay != nil {
		w.onPlay()
	}
	w.place, w.mover = next, w.mover.Other()
	return nil
}

func (w *walk) Clone() (Position[int], error) { return new(*w), nil }

func TestRateCountsTheTurn(t *testing.T) {
	var got []Rated[int]
	for rated := range Rate(t.Context(), new(walk)) {
		got = append(got, rated)
	}
	if want := []Rated[int]{{1, Draw()}, {3, Outcome{First, 1}}, {4, Outcome{Second, 2}}}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
	if winning, err := Winning(t.Context(), new(walk)); err != nil || !slices.Equal(winning, []int{3}) {
		t.Errorf("winning moves %v, error %v", winning, err)
	}
}

func TestReviewKnowsDraws(t *testing.T) {
	report, err := Review(t.Context(), new(walk), []int{1, 2, 1, 4, 3})
	want := []Mistake[int]{{1, First, 1, 3, false}, {4, Second, 4, 2, true}}
	if err != nil || !slices.Equal(report.Mistakes, want) || report.End.Outcome() != (Outcome{First, 0}) {
		t.Errorf("%+v, error %v", report, err)
	}
	_, err = Review(t.Context(), new(walk), []int{1, 3})
	if turn, ok := errors.AsType[*TurnError](err); !ok || turn.Turn != 2 || !errors.Is(err, errIllegal) {
		t.Errorf("an illegal move: error %v", err)
	}
}

func TestACancelledReviewPlaysNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	plays := 0
	start := &walk{onPlay: func() { plays++; cancel() }}
	if report, err := Review(ctx, start, []int{1, 2, 1}); report != nil || err != context.Canceled || plays != 1 || start.place != 0 {
		t.Errorf("%+v, error %v, after %d moves at place %d", report, err, plays, start.place)
	}
}

func TestADrawnLineEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	start, moves := &walk{place: 1}, 0
	var last error
	for _, last = range Line(ctx, start) {
		moves++
		if moves == 101 {
			cancel()
		}
	}
	if last != context.Canceled || moves != 102 || start.place != 1 {
		t.Errorf("%d moves, error %v, at place %d", moves, last, start.place)
	}
}
