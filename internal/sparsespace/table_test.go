package sparsespace

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/testkit"
)

// plainValue tries every move.
func plainValue(values []uint16, shape Shape) uint16 {
	n, seen := len(values), make([]bool, 1<<12)
	for _, take := range shape.Takes {
		if take <= n {
			seen[values[n-take]] = true
		}
	}
	for _, c := range shape.Cuts {
		for small := c.Least; n-c.Take-2*small >= c.Gap; small++ {
			seen[values[small]^values[n-c.Take-small]] = true
		}
	}
	return uint16(slices.Index(seen, false))
}

// Games with a sparse space are one in a few among random ones, so these are added.
var sparseShapes = []Shape{
	{Cuts: []Cut{{0, 1, 1}}},                                     // Grundy's game
	{Takes: []int{1}, Cuts: []Cut{{1, 1, 0}}},                    // Officers
	{Cuts: []Cut{{1, 1, 0}, {2, 1, 0}, {3, 1, 0}}},               // 0.444
	{Takes: []int{2, 3}, Cuts: []Cut{{2, 1, 0}, {3, 1, 0}}},      // 0.066
	{Takes: []int{2}, Cuts: []Cut{{1, 1, 0}, {2, 1, 0}}},         // 0.46
	{Cuts: []Cut{{-2, 3, 1}}},                                    // Grundy's game, counted from -2
	{Takes: []int{1, 9, 200}, Cuts: []Cut{{3, 2, 4}, {1, 1, 0}}}, // far takes
}

var shapes = rapid.OneOf(rapid.SampledFrom(sparseShapes), rapid.Custom(func(t *rapid.T) (s Shape) {
	s.Takes = rapid.SliceOfN(rapid.IntRange(1, 4), 0, 2).Draw(t, "takes")
	for range rapid.IntRange(1, 2).Draw(t, "cuts") {
		s.Cuts = append(s.Cuts, Cut{rapid.IntRange(0, 3).Draw(t, "take"), rapid.IntRange(1, 2).Draw(t, "least"), rapid.IntRange(0, 2).Draw(t, "gap")})
	}
	return s
}))

func TestEveryWayMatchesAPlainMex(t *testing.T) {
	var noting sync.Mutex
	ran := map[string]int{}
	note := func(name string) {
		noting.Lock()
		defer noting.Unlock()
		ran[name]++
	}
	testkit.Check(t, 400, func(t *rapid.T) {
		table := New()
		table.Expect(rapid.SampledFrom([]int{0, 5000, 1e9}).Draw(t, "expected"))
		table.effort = effort{
			calm: rapid.SampledFrom([]int{0, 20, tuned.calm}).Draw(t, "calm"), window: rapid.SampledFrom([]int{8, 64, tuned.window}).Draw(t, "window"),
			sharedTerms: rapid.SampledFrom([]int{0, 1e9}).Draw(t, "shared"), witnessWidth: rapid.SampledFrom([]int{0, 1e9}).Draw(t, "witnesses"),
			gather: rapid.SampledFrom([]func(*[lanes]uint64, []uint8, []term){nil, gatherGo, tuned.gather}).Draw(t, "gather"),
			finder: rapid.SampledFrom([]finder{{findGo, 1}, tuned.finder, {findGo, 100}}).Draw(t, "finder"), ran: note,
		}
		ctx := crew.With(context.Background(), rapid.IntRange(1, 3).Draw(t, "workers"))
		shape := shapes.Draw(t, "shape")
		var want []uint16
		// The first values stand for a game's exceptions among small piles.
		for _, value := range rapid.SliceOfN(rapid.IntRange(0, 1), 0, 2).Draw(t, "first values") {
			want = append(want, uint16(value))
		}
		for len(want) < 200 {
			want = append(want, plainValue(want, shape))
		}
		for _, value := range want {
			if err := table.Append(int(value)); err != nil {
				t.Fatal(err)
			}
		}
		for _, count := range []int{rapid.IntRange(1, 4000).Draw(t, "count"), 1500, 700} {
			for range count {
				want = append(want, plainValue(want, shape))
			}
			if err := table.Repeat(ctx, shape, count); err != nil || !slices.Equal(table.Values(), want) {
				t.Fatalf("the values differ within %d piles; %v", len(want), err)
			}
			if rapid.IntRange(0, 5).Draw(t, "change") == 0 {
				shape = shapes.Draw(t, "next shape")
			}
		}
	})
	for _, way := range []string{"block", "run", "narrow", "witnesses", "doubt", "wrong guess", "shared"} {
		if ran[way] < testkit.Least(100) {
			t.Errorf("%s ran only %d times", way, ran[way])
		}
	}
}

func TestTheQuickestFinderMatchesItsTwin(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		count := findStride * rapid.IntRange(1, 3).Draw(t, "strides")
		small, large := make([]uint16, count), make([]uint16, count)
		small[rapid.IntRange(0, count-1).Draw(t, "small")] = 0x8001
		large[rapid.IntRange(0, count-1).Draw(t, "large")] = 0x0102
		if rapid.Bool().Draw(t, "facing") {
			large[count-1-slices.Index(small, 0x8001)] = 0x0102
		}
		for _, value := range []uint16{0, 1, 0x8001, 0x0102, 0x8103} {
			if tuned.find(small, large, value) != findGo(small, large, value) {
				t.Fatalf("they differ on %#x", value)
			}
		}
	})
}

func TestAValueOver16BitsIsRefused(t *testing.T) {
	table := New()
	if table.Append(1<<16-1) != nil || !errors.Is(table.Append(1<<16), ErrTooGreat) || len(table.Values()) != 1 {
		t.Errorf("the values are %v", table.Values())
	}
}
