package script_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
)

// The piles up to 20 that lose when a move takes a square.
func Example() {
	ctx := context.Background()
	const text = "def moves(n):\n  for k in range(1, isqrt(n) + 1): move(n - k * k)"
	rules, err := script.Load(ctx, "squares", strings.NewReader(text), script.Options{})
	if err != nil {
		log.Fatal(err)
	}
	starts := retrograde.Starts{Axes: [][]retrograde.Span{{{First: 0, Last: 20}}}}
	solution, err := retrograde.Solve(ctx, rules.Game(), starts, retrograde.Plan{Ask: retrograde.Winner})
	if err != nil {
		log.Fatal(err)
	}
	for start, err := range solution.Each(ctx, retrograde.Losing) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(start.Position)
	}
	// Output: [0][2][5][7][10][12][15][17][20]
}
