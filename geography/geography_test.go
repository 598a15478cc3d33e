package geography

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/matching"
)

var ctx = context.Background()

// slowGraph joins the squares that the lattice's description says it does.
func slowGraph(b *board.Board, g board.Geometry) testkit.Small {
	small := make(testkit.Small, b.Order())
	for v := range small {
		row, col := v/b.Cols(), v%b.Cols()
		for step := range 25 {
			dr, dc := step/5-2, step%5-2
			r, c, far := row+dr, col+dc, dr*dr+dc*dc
			if g.Wrap {
				r, c = (r+2*b.Rows())%b.Rows(), (c+2*b.Cols())%b.Cols()
			}
			joined := map[board.Lattice]bool{
				board.Square: far == 1, board.King: far <= 2, board.Knight: far == 5, board.Triangular: far == 1 || dr*dc == 1,
				board.Honeycomb: far == 1 && dr != 2*((row+col)%2)-1,
			}[g.Lattice]
			if joined && r >= 0 && r < b.Rows() && c >= 0 && c < b.Cols() && !b.IsHole(v) && !b.IsHole(r*b.Cols()+c) {
				small.Join(v, r*b.Cols()+c)
			}
		}
	}
	return small
}

func withHoles(rows, cols, holes int) *board.Board {
	b := testkit.Must(board.New(rows, cols))
	for v := range b.Order() {
		b.SetHole(v, holes>>v&1 != 0)
	}
	return b
}

func checkLabels(t rapid.TB, s *Solution, small testkit.Small) {
	var count [3]int64
	labels := make([]Label, len(small))
	s.Labels(labels, 0)
	for v, label := range labels {
		count[label]++
		if label != s.Label(v) || label != Hole && (label == B) != small.MoverWins(v, 0) {
			t.Fatalf("vertex %d of %v is %v", v, small, label)
		}
	}
	if c := s.Counts(); c.A != count[A] || c.B != count[B] || c.Holes != count[Hole] || s.Verify(ctx) != nil {
		t.Fatalf("%v: counts %+v, want %v; %v", small, c, count, s.Verify(ctx))
	}
}

func TestEveryBoardUpToFourByFour(t *testing.T) {
	var w Workspace
	for size := range 16 {
		rows, cols := size/4+1, size%4+1
		full := slowGraph(withHoles(rows, cols, 0), board.Geometry{})
		for holes := 0; holes < 1<<(rows*cols) && (holes < 5000 || !testing.Short()); holes++ {
			small := slices.Clone(full)
			for v := range small {
				small[v] &^= uint32(holes)
			}
			checkLabels(t, testkit.Must(w.SolveBoard(ctx, withHoles(rows, cols, holes), board.Geometry{})), small)
		}
	}
}

func TestGamesMatchMinimax(t *testing.T) {
	testkit.Check(t, 1500, func(t *rapid.T) {
		geometry := board.Geometry{}
		rows, cols := rapid.IntRange(1, 5).Draw(t, "rows"), rapid.IntRange(1, 4).Draw(t, "cols")
		if rapid.Bool().Draw(t, "lattice") {
			geometry, rows = board.Geometry{Lattice: board.Lattice(rapid.IntRange(0, 4).Draw(t, "which")), Wrap: rapid.Bool().Draw(t, "wrap")}, min(rows, 3)
		}
		b := testkit.Must(board.Dilute(rows, cols, 0.15, 0.15, rapid.Int64().Draw(t, "seed")))
		s, err := SolveBoard(ctx, b, geometry)
		if err != nil && geometry == (board.Geometry{Lattice: board.Honeycomb, Wrap: true}) && (rows|cols)&1 != 0 {
			return
		}
		small := slowGraph(b, geometry)
		checkLabels(t, s, small)

		start := rapid.IntRange(0, b.Order()-1).Draw(t, "start")
		g, err := s.NewGame(start)
		if b.IsHole(start) != errors.Is(err, ErrHole) {
			t.Fatalf("error %v", err)
		} else if err != nil {
			return
		}
		var played []int
		var mistakes []game.Mistake[int]
		for gone := uint32(0); ; {
			legal, winning := []int{}, []int{}
			for v := range small {
				if small[g.Pawn()]&^gone>>v&1 == 0 {
					if g.Play(ctx, v) == nil {
						t.Fatalf("%d was allowed", v)
					}
				} else if legal = append(legal, v); !small.MoverWins(v, gone|1<<g.Pawn()) {
					winning = append(winning, v)
				}
			}
			best, ok, _ := g.Best(ctx)
			moves := []int{}
			for rated, err := range game.Rate(ctx, g) {
				moves = append(moves, rated.Move)
				if err != nil || (rated.Winner == g.Mover()) != slices.Contains(winning, rated.Move) {
					t.Fatalf("after %v: %v, error %v", played, rated, err)
				}
			}
			wins := len(winning) > 0
			if !slices.Equal(moves, legal) || !slices.Equal(g.WinningMoves(), winning) || (g.Winner() == Name(g.Mover())) != wins ||
				ok != (len(legal) > 0) || wins && !slices.Contains(winning, best) {
				t.Fatalf("after %v: moves %v, winning %v, best %d; want %v, %v", played, moves, g.WinningMoves(), best, legal, winning)
			}
			if !ok {
				break
			}
			v := rapid.SampledFrom(legal).Draw(t, "move")
			played = append(played, v)
			gone |= 1 << g.Pawn()
			if wins && !slices.Contains(winning, v) {
				mistakes = append(mistakes, game.Mistake[int]{Turn: len(played), Player: g.Mover(), Played: v, Better: best})
			}
			if err := g.Play(ctx, v); err != nil {
				t.Fatal(err)
			}
		}
		first := testkit.Must(s.NewGame(start))
		if report := testkit.Must(game.Review(ctx, first, played)); !slices.Equal(report.Mistakes, mistakes) {
			t.Fatalf("review: %v, want %v", report.Mistakes, mistakes)
		}
		_, err = game.Review(ctx, first, append(played, start))
		if !errors.Is(err, ErrVisited) || !strings.HasPrefix(err.Error(), fmt.Sprintf("move %d: vertex %d ", len(played)+1, start)) || first.Pawn() != start {
			t.Fatalf("review: error %v, with the pawn on %d", err, first.Pawn())
		}
		turns := 0
		for range game.Line(ctx, first) {
			turns++
		}
		if (turns%2 == 1) != (first.Winner() == Bob) {
			t.Fatalf("%v wins, but the line has %d turns", first.Winner(), turns)
		}
		checkLabels(t, s, small) // playing left the solution alone
	})
}

func TestRegionsMatchTheirDefinition(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		b := testkit.Must(board.Dilute(12, 15, 0.3, 0.3, rapid.Int64().Draw(t, "seed")))
		s := testkit.Must(SolveBoard(ctx, b, board.Geometry{Lattice: board.Lattice(rapid.IntRange(0, 4).Draw(t, "lattice"))}))
		nearA := func(v int) bool {
			return s.Label(v) == A || slices.ContainsFunc(s.graph.AppendNeighbors(nil, v), func(w int) bool { return s.Label(w) == A })
		}
		seen := map[int]bool{}
		var size func(v int) int64
		size = func(v int) (count int64) {
			seen[v] = true
			for _, w := range s.graph.AppendNeighbors(nil, v) {
				if !seen[w] && (s.Label(v) == A || s.Label(w) == A || !nearA(v) && !nearA(w)) {
					count += size(w)
				}
			}
			return count + 1
		}
		want := map[bool]Sizes{true: {}, false: {}}
		for v := range s.Order() {
			if !seen[v] && !b.IsHole(v) {
				want[nearA(v)][size(v)]++
			}
		}
		if got := testkit.Must(s.Regions(ctx)); !maps.Equal(got.Uncovered, want[true]) || !maps.Equal(got.Matched, want[false]) {
			t.Fatalf("%v, want %v", got, want)
		}
	})
}

// Every graph on 8 vertices is one on 7, in some numbering, with a vertex added.
// The graphs on 7 are built the same way, keeping one of each kind.
func TestEveryGraphUpToEightVertices(t *testing.T) {
	kinds := []int{1, 2, 4, 11, 34, 156, 1044} // OEIS A000088
	graphs := []testkit.Small{{}}
	for n := 1; n <= 8 && (n < 7 || !testing.Short()); n++ {
		next := map[uint64]testkit.Small{}
		for _, smaller := range graphs {
			for neighbors := range 1 << (n - 1) {
				small := append(slices.Clone(smaller), 0)
				var edges []matching.Edge
				for u := range n - 1 {
					if neighbors>>u&1 != 0 {
						small.Join(u, n-1)
					}
					for v := u; v < n; v++ {
						if small[u]>>v&1 != 0 {
							edges = append(edges, matching.Edge{U: u, V: v})
						}
					}
				}
				checkLabels(t, testkit.Must(SolveGraph(ctx, testkit.Must(matching.FromEdges(n, edges)))), small)
				if n < 8 {
					next[greatestCode(small, nil, 0)] = small
				}
			}
		}
		if graphs = slices.Collect(maps.Values(next)); n < 8 && len(graphs) != kinds[n-1] {
			t.Fatalf("%d graphs on %d vertices", len(graphs), n)
		}
	}
}

// greatestCode returns the greatest adjacency matrix among the numberings that
// start with order, which is the same for isomorphic graphs and no others.
func greatestCode(g testkit.Small, order []int, code uint64) uint64 {
	if len(order) == len(g) {
		return code
	}
	var codes [8]uint64
	for v := range g {
		if !slices.Contains(order, v) {
			codes[v] = code<<1 | 1
			for _, u := range order {
				codes[v] = codes[v]<<1 | uint64(g[v]>>u&1)
			}
		}
	}
	top, greatest := slices.Max(codes[:]), uint64(0)
	for v := range g {
		if codes[v] == top {
			greatest = max(greatest, greatestCode(g, append(order, v), top))
		}
	}
	return greatest
}

func TestWhatIsNotThereIsAHole(t *testing.T) {
	full := testkit.Must(board.New(3, 3))
	for _, s := range []*Solution{
		new(Solution), testkit.Must(SolveBoard(ctx, new(board.Board), board.Geometry{})), testkit.Must(SolveGraph(ctx, new(matching.Graph))),
		testkit.Must(SolveBoard(ctx, full, board.Geometry{})), testkit.Must(SolveBoard(ctx, full, board.Geometry{Lattice: board.King})),
	} {
		for _, v := range []int{-2, s.Order(), 1 << 32} {
			labels := []Label{A, A}
			s.Labels(labels, v)
			if _, err := s.NewGame(v); s.Label(v) != Hole || labels[0] != Hole || labels[1] != Hole || s.Mate(v) != -1 || !errors.Is(err, ErrOutside) {
				t.Errorf("vertex %d of %d is %v; %v", v, s.Order(), s.Label(v), err)
			}
		}
		if _, err := s.Regions(ctx); err != nil || s.Verify(ctx) != nil || s.Counts().A+s.Counts().B != int64(s.Order()) {
			t.Errorf("error %v, a flaw, or the counts %v", err, s.Counts())
		}
	}
	var over Game
	if _, ok, err := over.Best(ctx); ok || err != nil || over.Winner() != Alice || len(over.WinningMoves()) != 0 || over.Play(ctx, 0) == nil {
		t.Error("the zero Game goes on")
	}
}

func TestACancelledMoveIsNotMade(t *testing.T) {
	// The matching pairs 0 with 1, and so on. After 1 to 2, the repair runs to the far end.
	const n = 400_001
	var edges []matching.Edge
	for v := range n - 1 {
		edges = append(edges, matching.Edge{U: v, V: v + 1})
	}
	g := testkit.Must(testkit.Must(SolveGraph(ctx, testkit.Must(matching.FromEdges(n, edges)))).NewGame(1))
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if err := g.Play(ended, 2); err != context.Canceled || g.Pawn() != 1 || !slices.Equal(g.WinningMoves(), []int{0, 2}) {
		t.Errorf("error %v, with the pawn on %d and the winning moves %v", err, g.Pawn(), g.WinningMoves())
	}
}

func BenchmarkSolution(b *testing.B) {
	holes := testkit.Must(board.Dilute(1000, 1000, 0.05, 0.05, 1))
	s := testkit.Must(SolveBoard(ctx, holes, board.Geometry{}))
	for name, call := range map[string]func(){
		"SolveBoard": func() { testkit.Must(SolveBoard(ctx, holes, board.Geometry{})) },
		"Verify":     func() { testkit.Must(0, s.Verify(ctx)) },
		"Regions":    func() { testkit.Must(s.Regions(ctx)) },
		"Line": func() {
			for _, err := range game.Line(ctx, testkit.Must(s.NewGame(500_500))) {
				testkit.Must(0, err)
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
		})
	}
}
