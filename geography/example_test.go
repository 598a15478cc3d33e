package geography_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/geography"
)

func Example() {
	b, err := board.Read(strings.NewReader(".##\n...\n#.#\n"), board.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := geography.SolveBoard(context.Background(), b, board.Geometry{})
	if err != nil {
		log.Fatal(err)
	}
	for v := 0; v < 9; v += 3 {
		fmt.Println(solution.Label(v), solution.Label(v+1), solution.Label(v+2))
	}
	game, err := solution.NewGame(4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("From the centre,", game.Winner(), "wins by moving to", game.WinningMoves())
	// Output:
	// B # #
	// B B A
	// # A #
	// From the centre, Bob wins by moving to [5 7]
}
