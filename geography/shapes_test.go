package geography

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/testkit"
)

// unrolled walks a region in the plane that covers the torus, for some laps each way. It returns
// where it first met each square, and the laps at which it met the first square again.
func unrolled(s *Solution, places []int) (first map[int][2]int, returns [][2]int) {
	const laps = 6
	b, isMatched := s.board, s.Label(places[0]) == B
	start := [2]int{places[0] / b.Cols, places[0] % b.Cols}
	first = map[int][2]int{}
	seen, queue := map[[2]int]bool{start: true}, [][2]int{start}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		row, col, _ := b.Find(at[0], at[1])
		v := row*b.Cols + col
		if _, ok := first[v]; !ok {
			first[v] = at
		} else if v == places[0] {
			returns = append(returns, [2]int{(at[0] - start[0]) / b.Rows, (at[1] - start[1]) / b.Cols})
		}
		for _, step := range b.Steps() {
			r, c, ok := b.Take(row, col, step)
			w, next := r*b.Cols+c, [2]int{at[0] + step.Down, at[1] + step.Right}
			isNear := max(next[0], -next[0]) < laps*b.Rows && max(next[1], -next[1]) < laps*b.Cols
			if ok && isNear && !seen[next] && slices.Contains(places, w) && (isMatched || s.Label(v) == A || s.Label(w) == A) {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return first, returns
}

func plainRegion(s *Solution, places []int) (r Region) {
	at, returns := unrolled(s, places)
	var wraps [2]bool
	for _, lap := range returns {
		wraps = [2]bool{wraps[0] || lap[0] != 0, wraps[1] || lap[1] != 0}
	}
	r.Wraps = map[[2]bool]Wrapping{{true, false}: Down, {false, true}: Across, {true, true}: Diagonal}[wraps]
	if slices.ContainsFunc(returns, func(lap [2]int) bool { return lap[0]*returns[0][1] != lap[1]*returns[0][0] }) {
		r.Wraps = BothWays
	}
	for _, v := range places {
		if s.Mate(v) < 0 {
			r.Uncovered++
		}
		if s.Label(v) == A {
			r.Colour |= []Colour{Even, Odd}[(v/s.board.Cols+v%s.board.Cols)%2]
		}
		for _, w := range places {
			for axis, side := range []int{s.board.Rows, s.board.Cols} {
				d := max(at[v][axis]-at[w][axis], at[w][axis]-at[v][axis])
				if wraps[axis] {
					d = min(d%side, side-d%side)
				}
				r.Radius += float64(d * d)
			}
		}
	}
	r.Radius = math.Sqrt(r.Radius/2) / float64(len(places))
	return r
}

func TestEachRegionMatchesAWalkInThePlane(t *testing.T) {
	ways := map[Wrapping]int{}
	testkit.Check(t, 400, func(t *rapid.T) {
		rows, cols := rapid.IntRange(2, 8).Draw(t, "rows"), rapid.IntRange(2, 8).Draw(t, "cols")
		g := board.Geometry{Lattice: board.Lattice(rapid.IntRange(0, 4).Draw(t, "lattice")), Wrap: rapid.IntRange(0, 5).Draw(t, "wrap") > 0}
		if g.Lattice == board.Honeycomb {
			rows, cols = rows&^1, cols&^1
		}
		rate := rapid.SampledFrom([]float64{0.1, 0.3, 0.5}).Draw(t, "rate")
		s := testkit.Must(SolveBoard(ctx, testkit.Must(board.Dilute(rows, cols, rate, rate, rapid.Int64().Draw(t, "seed"))), g))
		counts, wrapping := testkit.Must(s.Regions(ctx)), int64(0)
		for got, err := range s.EachRegion(ctx) {
			want := plainRegion(s, got.Places)
			if err != nil || got.Wraps != want.Wraps || got.Colour != want.Colour || got.Uncovered != want.Uncovered || math.Abs(got.Radius-want.Radius) > 1e-6 {
				t.Fatalf("%+v, want %+v; %v", got, want, err)
			}
			ways[got.Wraps]++
			sizes := counts.Matched
			if got.Uncovered > 0 {
				sizes, wrapping = counts.Uncovered, max(wrapping, min(int64(got.Wraps), 1))
			}
			sizes[int64(len(got.Places))]--
		}
		if counts.Wrapping != wrapping || counts.Uncovered.Count() != 0 || counts.Matched.Count() != 0 {
			t.Fatalf("the counts differ by %v", counts)
		}
	})
	if len(ways) < testkit.Least(5) {
		t.Errorf("the regions wrapped only so: %v", ways)
	}
}
