package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

// Take 1, 2 or 3 stones from a pile of 6. Whoever takes the last one wins.
func Example() {
	ctx := context.Background()
	rules := pile.Rules{Rule: pile.Rule{Take: intset.Range(1, 3)}}
	position, err := pile.NewPosition(ctx, rules, []int64{6}, pile.Plan{Turns: 2})
	if err != nil {
		log.Fatal(err)
	}
	for rated, err := range game.Rate(ctx, position) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("take", rated.Move.Take, "and", rated.Winner, "wins in", rated.Turns)
	}
	report, err := game.Review(ctx, position, []pile.Move{{Take: 1, Leave: 5}, {Take: 1, Leave: 4}})
	if err != nil {
		log.Fatal(err)
	}
	for _, mistake := range report.Mistakes {
		fmt.Println("in turn", mistake.Turn, mistake.Player, "should take", mistake.Better.Take)
	}
	// Output:
	// take 1 and second wins in 4
	// take 2 and first wins in 3
	// take 3 and second wins in 2
	// in turn 1 first should take 2
}
