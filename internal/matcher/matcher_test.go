package matcher_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/matcher"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/matching"
)

// Whichever stages run, the checker must accept the result.
func TestEveryStageIsProved(t *testing.T) {
	ctx, pushes := t.Context(), 0
	testkit.Check(t, 3000, func(t *rapid.T) {
		g := testkit.DrawGraph(t, rapid.Bool().Draw(t, "bipartite"))
		m, pushed, err := matcher.SolveBy(ctx, g, rapid.Bool().Draw(t, "scattered"), rapid.Bool().Draw(t, "start"), rapid.Bool().Draw(t, "push"))
		if err == nil {
			err = matching.Check(ctx, (*matching.Graph)(g), m)
		}
		if err != nil {
			t.Fatal(err)
		}
		if pushed >= 0 {
			pushes++
			if pushed != m.Size() {
				t.Fatalf("push-relabel stopped at %d edges of %d", pushed, m.Size())
			}
		}
	})
	if pushes == 0 {
		t.Error("push-relabel never ran")
	}
}
