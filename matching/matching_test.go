package matching

import (
	"context"
	"errors"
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

// fromNothing skips the quick start, so that the searches do all the work.
func fromNothing(g *Graph, push bool) *Matching {
	m := &Matching{forest: forest{graph: g, scattered: g.Edges() > 0 && g.Order()%2 == 0, mate: slices.Repeat([]int32{-1}, g.Order()), labels: make([]label, g.Order())}}
	if push {
		m.searchEach(ctx, m.listFree(), 1+g.Edges()%7, g.Order()%3)
	}
	if sides := m.twoColour(nil); push && sides != nil {
		m.pushRelabel(ctx, sides)
		if size := m.Size(); size != fromNothing(g, false).Size() {
			panic("push-relabel left an augmenting path")
		}
	}
	m.grow()
	return m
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
	small, vertex := make(testkit.Small, n), rapid.Int32Range(0, int32(n-1))
	edges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Edge { return Edge{vertex.Draw(t, "u"), vertex.Draw(t, "v")} }), n/2, 2*n).Draw(t, "edges")
	for _, e := range edges {
		small.Join(int(e.U), int(e.V))
	}
	return small, edges
}

func TestSmallGraphsMatchExhaustiveSearch(t *testing.T) {
	testkit.Check(t, 3000, func(t *rapid.T) {
		small, edges := drawSmall(t)
		m := solve(len(small), edges)
		size := slowSize(small, 0)
		for _, m := range []*Matching{m, fromNothing(m.graph, false), fromNothing(m.graph, true)} {
			if err := Check(ctx, m.graph, m); err != nil || m.Size() != size {
				t.Fatalf("size %d, want %d; %v", m.Size(), size, err)
			}
			for v := range small {
				inessential := slowSize(small, 1<<v) == size
				barrier := !inessential && slices.ContainsFunc(m.graph.neighbors(int32(v)), func(w int32) bool { return slowSize(small, 1<<w) == size })
				if m.Inessential(v) != inessential || (m.Class(v) == Barrier) != barrier || m.Clone().Uncover(v) != inessential {
					t.Fatalf("vertex %d is %v", v, m.Class(v))
				}
			}
		}
	})
}

// drawLarge draws a sparse graph, with edges that are short or of any length.
func drawLarge(t *rapid.T, bipartite bool) *Graph {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	n, span := 2+random.Int32N(1500), []int32{4, 30, 1 << 20}[random.IntN(3)]
	edges := make([]Edge, int(float64(n)*(0.5+2.5*random.Float64())))
	for i := range edges {
		u := random.Int32N(n)
		if edges[i] = (Edge{u, (u + random.Int32N(span)) % n}); bipartite {
			edges[i] = Edge{u &^ 1, min(edges[i].V|1, n&^1-1)}
		}
	}
	return testkit.Must(FromEdges(int(n), edges))
}

func TestLargeGraphsAreProved(t *testing.T) {
	testkit.Check(t, 600, func(t *rapid.T) {
		g := drawLarge(t, rapid.Bool().Draw(t, "bipartite"))
		batched := &Matching{forest: forest{graph: g, scattered: g.Edges() > 0, mate: make([]int32, g.Order()), labels: make([]label, g.Order())}}
		batched.solve(ctx)
		for _, m := range []*Matching{testkit.Must(Maximum(ctx, g)), batched, fromNothing(g, false), fromNothing(g, true)} {
			if err := Check(ctx, g, m); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestDeletingKeepsTheMatchingMaximum(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		small, edges := drawSmall(t)
		m, gone := solve(len(small), edges), uint32(0)
		for _, v := range rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).Perm(len(small)) {
			want := slowSize(small, gone|1<<v) == m.Size()
			if v%2 == 0 && m.Inessential(v) != want || m.Uncover(v) != want {
				t.Fatalf("vertex %d: inessential should be %v", v, want)
			}
			m.Delete(v)
			if gone |= 1 << v; m.Size() != slowSize(small, gone) {
				t.Fatalf("size %d after deleting %d", m.Size(), v)
			}
		}
	})
}

type forged struct {
	mates []int32
	d     []bool
}

func (f forged) Mate(v int) int         { return int(f.mates[v]) }
func (f forged) Inessential(v int) bool { return f.d[v] }

// Any labels but the right ones must fail, and all labels with a small matching.
func TestCheckRejectsForgeries(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		small, edges := drawSmall(t)
		m := solve(len(small), edges)
		claim := forged{slices.Clone(m.mate), make([]bool, len(small))}
		spoiled := false
		if v := rapid.IntRange(0, 2*len(small)).Draw(t, "unmatch"); v < len(small) && m.mate[v] >= 0 {
			claim.mates[v], claim.mates[m.mate[v]], spoiled = -1, -1, true
		}
		for labels := range 1 << len(small) {
			right := !spoiled
			for v := range claim.d {
				claim.d[v] = labels>>v&1 != 0
				right = right && claim.d[v] == m.Inessential(v)
			}
			if _, flawed := errors.AsType[*Flaw](Check(ctx, m.graph, claim)); flawed == right {
				t.Fatalf("%v: flawed is %v", claim, flawed)
			}
		}
	})
}

func TestCheckRejectsWhatIsNoMatching(t *testing.T) {
	path := testkit.Must(FromEdges(4, []Edge{{0, 1}, {1, 2}, {2, 3}}))
	for want, mates := range map[string][]int32{"mate's mate": {1, 2, 1, 2}, "along an edge": {3, 2, 1, 0}, "does not exist": {1, 0, 4, 2}} {
		if err := Check(ctx, path, forged{mates, make([]bool, 4)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: error %v, want %q", mates, err, want)
		}
	}
}

func TestCoverAndDecomposition(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		g := drawLarge(t, true)
		m := testkit.Must(Maximum(ctx, g))
		cover, d := testkit.Must(m.Cover()), testkit.Must(m.Decompose())
		blocks := slices.Concat([]Block{d.Wide}, d.Square, []Block{d.Tall})
		index, placed := make([]int, g.Order()), 0
		for i, b := range blocks {
			for k, v := range slices.Concat(b.Rows, b.Cols) {
				index[v], placed = i, placed+1
				if k < min(len(b.Rows), len(b.Cols)) && m.mate[v] != b.Cols[k] {
					t.Fatalf("row %d is not opposite its mate", v)
				}
			}
		}
		if len(cover) != m.Size() || placed != g.Order() {
			t.Fatalf("a cover of %d for %d edges; %d of %d vertices in blocks", len(cover), m.Size(), placed, g.Order())
		}
		for i, b := range blocks {
			for _, row := range b.Rows {
				for _, col := range g.neighbors(row) {
					if index[col] < i || !slices.Contains(cover, row) && !slices.Contains(cover, col) {
						t.Fatalf("entry %d, %d is below the diagonal or not covered", row, col)
					}
				}
			}
		}
		// A block cannot be split if any row and column leave a perfect matching.
		for _, b := range d.Square[:min(len(d.Square), 20)] {
			for _, col := range b.Cols {
				rest := m.Clone()
				if rest.Delete(int(b.Rows[0])); !rest.Uncover(int(col)) {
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
	if err != nil || !slices.Equal(ids, []int64{-5, 9, 70}) || !slices.Equal(g.AppendNeighbors(nil, 0), []int32{2}) {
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
		second(FromEdges(2, []Edge{{0, 2}})), second(FromEdges(2, []Edge{{-1, 0}})), second(FromEdges(-1, nil)), second(FromEdges(1<<40, nil)),
		second(FromEntries(1, 2, []Edge{{1, 1}})), second(FromRows(2, []int{0, 2}, []int{0})), second(FromRows(2, []int64{0, 1}, []int64{1 << 32})),
		second(FromRows[int](0, nil, nil)),
	} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}
