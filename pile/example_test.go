package pile_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

func Example() {
	result, err := pile.Solve(context.Background(), pile.PrimeComposite(58), 526)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner, "wins in", result.Turns, "turns, by leaving", result.Move.Leave)
	// Output: first wins in 19 turns, by leaving 499
}

func ExampleLosing() {
	square, err := intset.Parse("square")
	if err != nil {
		log.Fatal(err)
	}
	rules := pile.Rules{Rule: pile.Rule{Take: square}}
	err = pile.Losing(context.Background(), rules, 0, 20, func(n int64) bool {
		fmt.Print(n, " ")
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 0 2 5 7 10 12 15 17 20
}

func ExampleFindPeriod() {
	kayles, err := pile.FindPeriod(context.Background(), pile.Rules{Octal: "0.77"}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(kayles.Start, kayles.Length)
	// Output: 71 12
}

func ExampleSequence_Grundy() {
	s := pile.Sequence{Rules: pile.Rules{Rule: pile.Rule{Take: intset.Prime()}}, From: 0, To: 9}
	for term, err := range s.Grundy(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(term.Value, " ")
	}
	// Output: 0 0 1 1 2 2 3 3 4 0
}
