package copies_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game/copies"
	"github.com/zermelo/zermelo/internal/testkit"
)

// Nim with four piles, each of a prime number of stones up to 13.
func Example() {
	var tally copies.Tally
	for _, pile := range []int64{2, 3, 5, 7, 11, 13} {
		tally.Add(pile, 1) // in Nim, a pile is its own Grundy value
	}
	losing, all, err := copies.Copies{Games: 4}.Count(context.Background(), tally.Counts, false)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(losing, "of", all, "starts lose")
	// Output: 120 of 1296 starts lose
}

func TestCountsMatchAListOfEverySum(t *testing.T) {
	testkit.Check(t, 1000, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Int64Range(0, 9), 0, 7).Draw(t, "values")
		c := copies.Copies{
			Games: rapid.Int64Range(0, 5).Draw(t, "games"), Unordered: rapid.Bool().Draw(t, "unordered"),
			Modulus: rapid.SampledFrom([]int64{0, 1, 2, 3, 7, 9, 16, 35, 100, 101, 1<<63 - 25, 1<<63 - 1}).Draw(t, "modulus"),
		}
		misere := rapid.Bool().Draw(t, "misere")
		var losing, all int64
		var list func(games int64, from int, xor, greatest int64)
		list = func(games int64, from int, xor, greatest int64) {
			for i := from; i < len(values) && games > 0; i++ {
				next := 0
				if c.Unordered {
					next = i
				}
				list(games-1, next, xor^values[i], max(greatest, values[i]))
			}
			if games == 0 {
				all++
			}
			if games == 0 && (xor == 0) != (misere && greatest <= 1) {
				losing++
			}
		}
		list(c.Games, 0, 0, 0)
		var tally copies.Tally
		for _, value := range values {
			tally.Add(value, 1)
		}
		gotLosing, gotAll, err := c.Count(context.Background(), tally.Counts, misere)
		if err != nil || gotLosing.Cmp(c.Reduce(big.NewInt(losing))) != 0 || gotAll.Cmp(c.Reduce(big.NewInt(all))) != 0 {
			t.Fatalf("%v of %v, want %d of %d; %v", gotLosing, gotAll, losing, all, err)
		}
	})
}

func TestRemaindersMatchWholeCounts(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		counts := rapid.SliceOfN(rapid.Int64Range(0, 1e18), 1, 9).Draw(t, "counts")
		c := copies.Copies{Games: rapid.Int64Range(1, 200).Draw(t, "games"), Unordered: rapid.Bool().Draw(t, "unordered")}
		whole, _, err := c.Count(context.Background(), counts, false)
		c.Modulus = rapid.SampledFrom([]int64{1e9, 1e9 + 7, 211 * 223, 1<<63 - 25}).Draw(t, "modulus")
		rest, _, restErr := c.Count(context.Background(), counts, false)
		if errors.Join(err, restErr) != nil || c.Reduce(whole).Cmp(rest) != 0 {
			t.Fatalf("%v, want %v; %v %v", rest, whole, err, restErr)
		}
	})
}

func TestLimits(t *testing.T) {
	if _, _, err := (copies.Copies{Games: 1e18}).Count(context.Background(), []int64{1, 1}, false); !errors.Is(err, copies.ErrTooLong) {
		t.Errorf("error %v", err)
	}
	var tally copies.Tally
	tally.Add(1<<63-1, 1)
	if tally.Err == nil {
		t.Error("every value was given room")
	}
}
