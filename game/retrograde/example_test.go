package retrograde_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// Take one stone from a pile of 100, or half of them if they are even.
func Example() {
	ctx := context.Background()
	halving := retrograde.Game{Moves: func(pile []int64, _ game.Player, out *retrograde.Moves) error {
		if pile[0] > 0 {
			out.Move(pile[0] - 1)
		}
		if pile[0] > 0 && pile[0]%2 == 0 {
			out.Move(pile[0] / 2)
		}
		return nil
	}}
	solution, err := retrograde.Solve(ctx, halving, retrograde.At(100), retrograde.Plan{})
	if err != nil {
		log.Fatal(err)
	}
	position, err := solution.Position(ctx, game.First, 100)
	if err != nil {
		log.Fatal(err)
	}
	best, _, err := position.Best(ctx)
	fmt.Println(position.Outcome().Winner, "wins by moving to", best.To[0], err)
	// Output: first wins by moving to [99] <nil>
}
