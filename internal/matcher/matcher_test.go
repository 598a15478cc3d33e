package matcher_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/matcher"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/matching"
)

func drawForced(t *rapid.T) matcher.Forced {
	flag := func(name string) bool { return rapid.Bool().Draw(t, name) }
	return matcher.Forced{Spread: flag("spread"), Scattered: flag("scattered"), Leafy: flag("leafy"), Dense: flag("dense"), Odd: flag("odd")}
}

func prove(ctx context.Context, t rapid.TB, g *csr.Graph, m *matcher.Matching) {
	if err := matching.Check(ctx, (*matching.Graph)(g), m); err != nil {
		t.Fatal(err)
	}
}

// Whichever stages run, the checker must accept the result.
func TestEveryStageIsProved(t *testing.T) {
	ctx, absorbed := t.Context(), 0
	testkit.Check(t, 4000, func(t *rapid.T) {
		g, how := testkit.DrawGraph(t, rapid.Bool().Draw(t, "bipartite")), drawForced(t)
		solved, grown := testkit.Must(how.Solve(ctx, g)), testkit.Must(how.Grow(ctx, g))
		prove(ctx, t, g, solved)
		prove(ctx, t, g, grown)
		absorbed += min(solved.Absorbed(), 1)
	})
	if absorbed < testkit.Least(20) {
		t.Errorf("a blossom took ears in only %d graphs", absorbed)
	}
}

func TestPushRelabelAloneIsMaximum(t *testing.T) {
	ctx := t.Context()
	testkit.Check(t, 1000, func(t *rapid.T) {
		g, how := testkit.DrawGraph(t, true), drawForced(t)
		isRow := make([]bool, g.Order())
		for v := range isRow {
			isRow[v] = v%2 == 0
		}
		want := testkit.Must(how.Grow(ctx, g)).Size()
		if pushed := testkit.Must(how.Push(ctx, g.WithSides(isRow))); pushed != want {
			t.Fatalf("push-relabel stopped at %d edges of %d", pushed, want)
		}
		prove(ctx, t, g, testkit.Must(how.Solve(ctx, g.WithSides(isRow))))
	})
}

// An odd edge in the search's tree gives a wedge of a grid the wrong sides. Unless
// that is mended, push-relabel loses the edges all along the wedge.
func TestAFewOddEdgesCostPushRelabelLittle(t *testing.T) {
	const side = 60
	ctx := t.Context()
	testkit.Check(t, 100, func(t *rapid.T) {
		var edges []csr.Edge
		for v := range int32(side * side) {
			if v%side < side-1 {
				edges = append(edges, csr.Edge{U: v, V: v + 1})
			}
			if v/side < side-1 {
				edges = append(edges, csr.Edge{U: v, V: v + side})
			}
		}
		u := rapid.Int32Range(0, side*side-2*side).Draw(t, "from") / 2 * 2
		edges = append(edges, csr.Edge{U: u, V: u + side + 1})
		g := testkit.Must(csr.FromEdges[int32](side*side, edges))
		if wrong := matcher.Clashes(g); wrong > 3 {
			t.Fatalf("%d edges lie within a side", wrong)
		}
		prove(ctx, t, g, testkit.Must(matcher.Forced{}.Solve(ctx, g)))
	})
}

// These graphs are large enough for the workers to share their levels and batches.
func TestWorkersDoNotChangeTheMatching(t *testing.T) {
	const n = 60_000
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	for _, entries := range []int{n, 2 * n, 3 * n} {
		edges := make([]csr.Edge, entries)
		for i := range edges {
			edges[i] = csr.Edge{U: random.Int32N(n / 2), V: random.Int32N(n / 2)}
		}
		g := testkit.Must(csr.FromEntries[int32](n/2, n/2, edges))
		for _, leafy := range []bool{false, true} {
			how := matcher.Forced{Spread: true, Scattered: true, Leafy: leafy}
			alone := testkit.Must(how.Solve(ctx, g))
			how.Workers = 3
			shared := testkit.Must(how.Solve(ctx, g))
			prove(ctx, t, g, shared)
			for v := range n {
				if alone.Mate(v) != shared.Mate(v) {
					t.Fatalf("with %d entries, vertex %d has mates %d and %d", entries, v, alone.Mate(v), shared.Mate(v))
				}
			}
		}
	}
}
