package retrograde_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
	"github.com/zermelo/zermelo/internal/testkit"
)

// A splitRule is some lines of a rule file, and the same moves in Go.
type splitRule struct {
	source string
	moves  func(n int, leave func(parts ...int))
}

func splitsWhere(take int, condition string, holds func(n, a, b int) bool) splitRule {
	source := fmt.Sprintf("for a in range(1, n - %d):\n        b = n - %[1]d - a\n        if %s:\n            split(a, b)", take, condition)
	return splitRule{source, func(n int, leave func(...int)) {
		for a := 1; a < n-take; a++ {
			if holds(n, a, n-take-a) {
				leave(a, n-take-a)
			}
		}
	}}
}

func takesWhere(take int, condition string, holds func(n int) bool) splitRule {
	return splitRule{fmt.Sprintf("if n >= %d and %s:\n        move(n - %[1]d)", take, condition), func(n int, leave func(...int)) {
		if n >= take && holds(n) {
			leave(n - take)
		}
	}}
}

var splitRules = rapid.Custom(func(t *rapid.T) splitRule {
	take := rapid.IntRange(0, 3).Draw(t, "take")
	return rapid.SampledFrom([]splitRule{
		splitsWhere(take, "True", func(n, a, b int) bool { return true }),
		splitsWhere(take, "a != b", func(n, a, b int) bool { return a != b }),
		splitsWhere(take, "a > b + 2", func(n, a, b int) bool { return a > b+2 }),
		splitsWhere(take, "3 <= a and a <= b", func(n, a, b int) bool { return 3 <= a && a <= b }),
		splitsWhere(take, "n % 2 == 0", func(n, a, b int) bool { return n%2 == 0 }),
		splitsWhere(take, "2 * a < b", func(n, a, b int) bool { return 2*a < b }),
		splitsWhere(take, "n < 700 or n > 900", func(n, a, b int) bool { return n < 700 || n > 900 }),
		takesWhere(take+1, "True", func(int) bool { return true }),
		takesWhere(take+1, "n % 500 == 7", func(n int) bool { return n%500 == 7 }),
		{"if n > 6:\n        split(1, 2, n - 4)", func(n int, leave func(...int)) {
			if n > 6 {
				leave(1, 2, n-4)
			}
		}},
	}).Draw(t, "rule")
})

func TestOnePileThatSplitsMatchesAPlainMex(t *testing.T) {
	const end = 1500
	ran := map[string]int{}
	ctx := retrograde.Watch(t.Context(), func(way string) { ran[way]++ })
	testkit.Check(t, 60, func(t *rapid.T) {
		parts := rapid.SliceOfN(splitRules, 1, 3).Draw(t, "rules")
		source := "def moves(n):\n    if n < 0:\n        split(n, n)\n"
		for _, part := range parts {
			source += "    " + part.source + "\n"
		}
		var want []int64
		for n := range end + 1 {
			seen := make([]bool, 1<<12)
			for _, part := range parts {
				part.moves(n, func(piles ...int) {
					var sum int64
					for _, pile := range piles {
						sum ^= want[pile]
					}
					seen[sum] = true
				})
			}
			want = append(want, int64(slices.Index(seen, false)))
		}
		rules := testkit.Must(script.Load(ctx, "split.star", strings.NewReader(source), script.Options{}))
		starts := testkit.Must(rules.Starts([]retrograde.Span{{Last: end}}))
		solution := testkit.Must(retrograde.Solve(ctx, rules.Game(), starts, retrograde.Plan{Ask: retrograde.Grundy, Workers: 1}))
		for start, err := range solution.Each(ctx, retrograde.AnyVerdict) {
			if n := start.Position[0]; err != nil || start.Grundy != want[n] {
				t.Fatalf("%s\npile %d has %d, want %d; %v", source, n, start.Grundy, want[n], err)
			}
		}
	})
	if min(ran["sparse space"], ran["one shape"]) < testkit.Least(20) {
		t.Errorf("these ran: %v", ran)
	}
}
