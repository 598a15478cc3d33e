package matching

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

func solve(n int, edges []Edge) *Matching {
	return testkit.Must(Maximum(ctx, testkit.Must(FromEdges(n, edges))))
}

// slowSize finds the size of a maximum matching by trying everything.
func slowSize(g testkit.Small, gone uint32) (size int) {
	for v := range g {
		if gone>>v&1 == 0 {
			size = slowSize(g, gone|1<<v)
			for w := range g {
				if g[v]&^gone>>w&1 != 0 {
					size = max(size, 1+slowSize(g, gone|1<<v|1<<w))
				}
			}
			break
		}
	}
	return size
}

func drawSmall(t *rapid.T) (testkit.Small, []Edge) {
	n := rapid.IntRange(1, 11).Draw(t, "vertices")
	small, vertex := make(testkit.Small, n), rapid.IntRange(0, n-1)
	edges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Edge { return Edge{vertex.Draw(t, "u"), vertex.Draw(t, "v")} }), n/2, 2*n).Draw(t, "edges")
	for _, e := range edges {
		small.Join(e.U, e.V)
	}
	return small, edges
}

func TestSmallGraphsMatchExhaustiveSearch(t *testing.T) {
	testkit.Check(t, 3000, func(t *rapid.T) {
		small, edges := drawSmall(t)
		m, size := solve(len(small), edges), slowSize(small, 0)
		if err := Check(ctx, m.graph(), m); err != nil || m.Size() != size {
			t.Fatalf("size %d, want %d; %v", m.Size(), size, err)
		}
		for v := range small {
			inessential := slowSize(small, 1<<v) == size
			barrier := !inessential && slices.ContainsFunc(m.graph().AppendNeighbors(nil, v), func(w int) bool { return slowSize(small, 1<<w) == size })
			if m.Inessential(v) != inessential || (m.Class(v) == Barrier) != barrier || testkit.Must(testkit.Must(m.Clone()).Uncover(ctx, v)) != inessential {
				t.Fatalf("vertex %d is %v", v, m.Class(v))
			}
		}
	})
}

func (m *Matching) graph() *Graph { return (*Graph)(m.kernel().Graph()) }

func TestLargeGraphsAreProved(t *testing.T) {
	testkit.Check(t, 600, func(t *rapid.T) {
		g := (*Graph)(testkit.DrawGraph(t, rapid.Bool().Draw(t, "bipartite")))
		if err := Check(ctx, g, testkit.Must(Maximum(ctx, g))); err != nil {
			t.Fatal(err)
		}
	})
}

func TestDeleteKeepsTheMatchingMaximum(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		small, edges := drawSmall(t)
		m, gone := solve(len(small), edges), uint32(0)
		for _, v := range rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).Perm(len(small)) {
			if err := m.Delete(ctx, v); err != nil {
				t.Fatal(err)
			}
			gone |= 1 << v
			want := slowSize(small, gone)
			if m.Size() != want {
				t.Fatalf("size %d after deleting %d, want %d", m.Size(), v, want)
			}
			if v%2 == 0 {
				continue // the next deletion finds the classes out of date
			}
			if err := Check(ctx, m.graph(), m); err != nil || m.Class(v) != Absent || m.Size() != want || !errors.Is(m.Delete(ctx, v), ErrAbsent) {
				t.Fatalf("vertex %d is %v, and the size %d; %v", v, m.Class(v), m.Size(), err)
			}
		}
	})
}

func TestACancelledDeleteChangesNothing(t *testing.T) {
	const n = 400_001
	var path []Edge
	for v := range n - 1 {
		path = append(path, Edge{v, v + 1})
	}
	m := solve(n, path)
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if err := m.Delete(ended, 0); err != context.Canceled || !m.Has(0) || Check(ctx, m.graph(), m) != nil {
		t.Errorf("error %v, or a changed matching", err)
	}
}

func TestWhatIsNotThereIsAbsent(t *testing.T) {
	for _, m := range []*Matching{new(Matching), testkit.Must(Maximum(ctx, new(Graph))), solve(3, []Edge{{0, 1}})} {
		g := m.graph()
		for _, v := range []int{-1, g.Order(), 1 << 32, math.MaxInt} {
			_, err := m.Uncover(ctx, v)
			if m.Class(v) != Absent || m.Mate(v) != -1 || m.Inessential(v) || g.AppendNeighbors(nil, v) != nil || g.Column(v) != -1 ||
				!errors.Is(err, ErrAbsent) || !strings.Contains(err.Error(), fmt.Sprint("vertex ", v)) {
				t.Errorf("vertex %d is %v; %v", v, m.Class(v), err)
			}
		}
		_, _, coverErr := m.Cover(ctx)
		if _, err := m.Decompose(); err != nil || coverErr != nil || Check(ctx, g, testkit.Must(m.Clone())) != nil {
			t.Errorf("errors %v and %v, or a flaw", err, coverErr)
		}
	}
}

func TestRowsAndColumnsKeepTheirNumbers(t *testing.T) {
	// Row 0 and row 1 have only column 2, and row 2 has columns 0 and 1.
	matrix := testkit.Must(FromEntries(3, 3, []Edge{{0, 2}, {1, 2}, {2, 0}, {2, 1}}))
	// The same, with the columns as vertices 0 to 2 and the rows as 3 to 5.
	graph := testkit.Must(FromEdges(6, []Edge{{3, 2}, {4, 2}, {5, 0}, {5, 1}}))
	named := testkit.Must(graph.WithSides([]bool{false, false, false, true, true, true}))
	for g, want := range map[*Graph]string{
		matrix: "map[0:2 2:0] [2] [2] {[2] [0 1]} {[0 1] [2]} barrier",
		named:  "map[3:2 5:0] [5] [2] {[5] [0 1]} {[3 4] [2]} barrier",
	} {
		m := testkit.Must(Maximum(ctx, g))
		d := testkit.Must(m.Decompose())
		rows, cols, err := m.Cover(ctx)
		if got := fmt.Sprint(maps.Collect(m.Pairs()), rows, cols, d.Wide, d.Tall, " ", m.Class(g.Column(2))); err != nil || got != want {
			t.Errorf("%s, want %s; %v", got, want, err)
		}
	}
	if _, err := graph.WithSides(make([]bool, 6)); err == nil || !strings.Contains(err.Error(), "vertices 0 and 5") {
		t.Errorf("one side: error %v", err)
	}
}

type forged struct {
	mates []int
	d     []bool
}

func (forged) Has(int) bool             { return true }
func (f forged) Mate(v int) int         { return f.mates[v] }
func (f forged) Inessential(v int) bool { return f.d[v] }

// Any labels but the right ones must fail, and all labels with a small matching.
func TestCheckRejectsForgeries(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		small, edges := drawSmall(t)
		m := solve(len(small), edges)
		claim := forged{nil, make([]bool, len(small))}
		for v := range small {
			claim.mates = append(claim.mates, m.Mate(v))
		}
		spoiled := false
		if v := rapid.IntRange(0, 2*len(small)).Draw(t, "unmatch"); v < len(small) && m.Mate(v) >= 0 {
			claim.mates[v], claim.mates[m.Mate(v)], spoiled = -1, -1, true
		}
		for labels := range 1 << len(small) {
			right := !spoiled
			for v := range claim.d {
				claim.d[v] = labels>>v&1 != 0
				right = right && claim.d[v] == m.Inessential(v)
			}
			if _, flawed := errors.AsType[*Flaw](Check(ctx, m.graph(), claim)); flawed == right {
				t.Fatalf("%v: flawed is %v", claim, flawed)
			}
		}
	})
}

func TestCheckRejectsWhatIsNoMatching(t *testing.T) {
	path := testkit.Must(FromEdges(4, []Edge{{0, 1}, {1, 2}, {2, 3}}))
	for want, mates := range map[string][]int{"mate's mate": {1, 2, 1, 2}, "along an edge": {3, 2, 1, 0}, "does not exist": {1, 0, 4, 2}} {
		if err := Check(ctx, path, forged{mates, make([]bool, 4)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: error %v, want %q", mates, err, want)
		}
	}
}

func TestCoverAndDecomposition(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		g := (*Graph)(testkit.DrawGraph(t, true))
		m := testkit.Must(Maximum(ctx, g))
		rows, cols, err := m.Cover(ctx)
		cover, d := testkit.Must(slices.Concat(rows, cols), err), testkit.Must(m.Decompose())
		blocks := slices.Concat([]Block{d.Wide}, d.Square, []Block{d.Tall})
		index, placed := make([]int, g.Order()), 0
		for i, b := range blocks {
			for k, v := range slices.Concat(b.Rows, b.Cols) {
				index[v], placed = i, placed+1
				if k < min(len(b.Rows), len(b.Cols)) && m.Mate(v) != b.Cols[k] {
					t.Fatalf("row %d is not opposite its mate", v)
				}
			}
		}
		if len(cover) != m.Size() || placed != g.Order() {
			t.Fatalf("a cover of %d for %d edges; %d of %d vertices in blocks", len(cover), m.Size(), placed, g.Order())
		}
		for i, b := range blocks {
			for _, row := range b.Rows {
				for _, col := range g.AppendNeighbors(nil, row) {
					if index[col] < i || !slices.Contains(cover, row) && !slices.Contains(cover, col) {
						t.Fatalf("entry %d, %d is below the diagonal or not covered", row, col)
					}
				}
			}
		}
		// A block cannot be split if any row and column leave a perfect matching.
		for _, b := range d.Square[:min(len(d.Square), 20)] {
			for _, col := range b.Cols {
				rest := testkit.Must(m.Clone())
				if rest.Delete(ctx, b.Rows[0]) != nil || !testkit.Must(rest.Uncover(ctx, col)) {
					t.Fatalf("block %v can be split", b)
				}
			}
		}
	})
	if _, err := solve(3, []Edge{{0, 1}, {1, 2}, {2, 0}}).Decompose(); !errors.Is(err, ErrOddCycle) {
		t.Errorf("a triangle: error %v", err)
	}
}

func TestPublishedGraphs(t *testing.T) {
	for source, c := range map[string]struct {
		edges      []Edge
		n, wantInD int
	}{
		"CodeChef HAMILG": {[]Edge{{2, 1}, {0, 1}, {3, 1}, {4, 0}, {5, 2}, {6, 0}, {7, 2}}, 8, 4},
		"Library Checker": {[]Edge{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}, {10, 11}, {1, 3}, {7, 9}, {0, 13}, {6, 12}, {1, 2}, {3, 4}, {0, 6}, {7, 8}, {9, 10}, {5, 13}, {11, 12}}, 14, 0},
	} {
		if got := solve(c.n, c.edges).CountInessential(); got != c.wantInD {
			t.Errorf("%s: %d inessential, want %d", source, got, c.wantInD)
		}
	}
}

func TestConstructors(t *testing.T) {
	source := simple.NewUndirectedGraph()
	source.SetEdge(simple.Edge{F: simple.Node(70), T: simple.Node(-5)})
	source.AddNode(simple.Node(9))
	g, ids, err := FromGonum(source)
	if err != nil || !slices.Equal(ids, []int64{-5, 9, 70}) || !slices.Equal(g.AppendNeighbors(nil, 0), []int{2}) {
		t.Errorf("gonum: ids %v, error %v", ids, err)
	}
	if g := testkit.Must(FromNeighbors([]int{0, 3, 4}, []int{0, 1, 1, 0})); g.Edges() != 1 {
		t.Errorf("%d edges", g.Edges())
	}
	if m := testkit.Must(Maximum(ctx, testkit.Must(FromEntries(0, 0, nil)))); m.Size() != 0 {
		t.Error("the empty graph has a matching")
	}
	second := func(_ *Graph, err error) error { return err }
	for i, err := range []error{
		second(FromEdges(2, []Edge{{0, 2}})), second(FromEdges(2, []Edge{{-1, 0}})), second(FromEdges(2, []Edge{{1 << 32, 1}})), second(FromEdges(-1, nil)), second(FromEdges(1<<40, nil)),
		second(FromEntries(1, 2, []Edge{{1, 1}})), second(FromRows(2, []int{0, 2}, []int{0})), second(FromRows(2, []int64{0, 1}, []int64{1 << 32})),
		second(FromRows[int](0, nil, nil)),
	} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}

func randomEdges(vertices, count int) []Edge {
	random, edges := rand.New(rand.NewPCG(1, 2)), make([]Edge, count)
	for i := range edges {
		edges[i] = Edge{random.IntN(vertices), random.IntN(vertices)}
	}
	return edges
}

func BenchmarkMatching(b *testing.B) {
	const n = 100_000
	edges := randomEdges(n, 2*n)
	g, matrix := testkit.Must(FromEdges(n, edges)), testkit.Must(FromEntries(n, n, edges))
	m, rank := testkit.Must(Maximum(ctx, g)), testkit.Must(Maximum(ctx, matrix))
	rows := matrix.lists().Matrix()
	for name, call := range map[string]func(){
		"PermuteRows":       func() { testkit.Must(PermuteRows(ctx, rows.Cols, rows.Starts[:n+1], rows.Indices)) },
		"FromEdges":         func() { testkit.Must(FromEdges(n, edges)) },
		"Maximum":           func() { testkit.Must(Maximum(ctx, g)) },
		"Maximum of matrix": func() { testkit.Must(Maximum(ctx, matrix)) },
		"Check":             func() { testkit.Must(0, Check(ctx, g, m)) },
		"Decompose":         func() { testkit.Must(rank.Decompose()) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
		})
	}
}

func TestAWarmStartGivesTheSameClasses(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		g := (*Graph)(testkit.DrawGraph(t, rapid.Bool().Draw(t, "bipartite")))
		cold, step := testkit.Must(Maximum(ctx, g)), rapid.IntRange(1, 50).Draw(t, "step")
		start := maps.Collect(cold.Pairs())
		maps.DeleteFunc(start, func(v, _ int) bool { return v%step == 1 })
		warm := testkit.Must(MaximumFrom(ctx, g, maps.All(start)))
		if err := Check(ctx, g, warm); err != nil || warm.Size() != cold.Size() {
			t.Fatalf("%d edges, want %d; %v", warm.Size(), cold.Size(), err)
		}
	})
}

func TestAWarmStartMustBeAMatching(t *testing.T) {
	g := testkit.Must(FromEntries(2, 2, []Edge{{0, 0}, {0, 1}, {1, 1}}))
	for _, start := range []map[int]int{{1: 0}, {0: 1, 1: 1}, {-1: 0}, {0: 2}, {2: 0}, {4: 0}} {
		if _, err := MaximumFrom(ctx, g, maps.All(start)); err == nil {
			t.Errorf("%v was accepted", start)
		}
	}
	if m := testkit.Must(MaximumFrom(ctx, g, maps.All(map[int]int{0: 1}))); m.Size() != 2 {
		t.Errorf("%d edges", m.Size())
	}
}
