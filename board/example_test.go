package board_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zermelo/zermelo/board"
)

// The holes leave a ring of eight squares, which four dominoes cover.
func Example() {
	b, err := board.Power(3, 3, 19, 2, 5)
	if err != nil {
		log.Fatal(err)
	}
	var m board.Matching
	if err := m.Solve(context.Background(), b); err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Holes(), "hole,", m.Size(), "dominoes,", m.CountInessential(), "inessential squares")
	// Output: 1 hole, 4 dominoes, 0 inessential squares
}
