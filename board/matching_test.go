package board

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

func (b *Board) String() string {
	var text strings.Builder
	for v := range b.Order() {
		text.WriteString(map[bool]string{true: "#", false: "."}[b.IsHole(v)])
		if (v+1)%b.cols == 0 {
			text.WriteString("\n")
		}
	}
	return text.String()
}

// slowMatch is Kuhn's algorithm, and a search for the inessential squares.
func slowMatch(b *Board) (size int, inessential []bool) {
	mate := slices.Repeat([]int{-1}, b.Order())
	seen := make([]bool, b.Order())
	var search func(v int) bool
	search = func(v int) bool {
		seen[v] = true
		neighbors := b.AppendNeighbors(nil, v)
		for _, free := range []bool{true, false} {
			for _, w := range neighbors {
				if free && mate[w] < 0 || !free && !seen[mate[w]] && search(mate[w]) {
					mate[v], mate[w] = int(w), v
					return true
				}
			}
		}
		return false
	}
	for v := range mate {
		if clear(seen); mate[v] < 0 && search(v) {
			size++
		}
	}
	clear(seen)
	for v := range mate {
		if mate[v] < 0 && !b.IsHole(v) {
			search(v)
		}
	}
	return size, seen
}

func checkMatching(t rapid.TB, b *Board, m *Matching) {
	size, inessential := slowMatch(b)
	count := 0
	for v, want := range inessential {
		mate := m.Mate(v)
		if m.Inessential(v) != want || mate >= 0 && (m.Mate(mate) != v || !slices.Contains(b.AppendNeighbors(nil, v), int32(mate))) {
			t.Fatalf("square %d has mate %d, and inessential should be %v:\n%v", v, mate, want, b)
		}
		if want {
			count++
		}
	}
	if m.Size() != size || m.CountInessential() != count {
		t.Fatalf("%d dominoes and %d inessential, want %d and %d:\n%v", m.Size(), m.CountInessential(), size, count, b)
	}
}

func drawBoard(t *rapid.T) *Board {
	side := rapid.OneOf(rapid.IntRange(1, 40), rapid.SampledFrom([]int{2, 3, 63, 64, 65, 127, 128, 129}))
	rows, cols := side.Draw(t, "rows"), side.Draw(t, "cols")
	if rows*cols > 5000 {
		rows = 38
	}
	if rapid.IntRange(0, 3).Draw(t, "kind") == 3 {
		number := rapid.Int64Range(1, 200)
		return testkit.Must(Power(rows, cols, number.Draw(t, "p"), number.Draw(t, "q"), number.Draw(t, "s")))
	}
	rate := rapid.SampledFrom([]float64{0.05, 0.1, 0.02, 0.2, 0.3, 0.45, 0, 1})
	even := rate.Draw(t, "even")
	odd := rapid.OneOf(rapid.Just(even), rate).Draw(t, "odd")
	return testkit.Must(Dilute(rows, cols, even, odd, rapid.Int64().Draw(t, "seed")))
}

// drawRule picks fast or portable loops, and how soon rounds give way to visits.
func drawRule(t *rapid.T, rules ...rule) rule {
	r := rules[rapid.IntRange(0, 1).Draw(t, "loops")]
	r.share = rapid.SampledFrom([]int{0, 2, 6, 1 << 20}).Draw(t, "share")
	return r
}

func TestFastRoundsMatchPortableOnes(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		var fast, portable grid
		b := drawBoard(t)
		fast.load(b)
		portable.load(b)
		for _, rules := range [][2]rule{{peelRule, portablePeel}, {floodRule, portableFlood}} {
			for range 3 {
				same := rules[0].find(&fast) == rules[1].find(&portable)
				rules[0].act(&fast)
				if rules[1].act(&portable); !same || !slices.Equal(fast.slab, portable.slab) {
					t.Fatal("the planes differ")
				}
			}
			copy(fast.outer, fast.free)
			copy(portable.outer, portable.free)
		}
	})
}

func TestMatchesSimpleMatcher(t *testing.T) {
	var m Matching // shared, as in a sweep
	testkit.Check(t, 1500, func(t *rapid.T) {
		b := drawBoard(t)
		budget := rapid.SampledFrom([]int{0, 3, 1000})
		m.effort = &effort{budget.Draw(t, "sweep"), budget.Draw(t, "long"), rapid.SampledFrom([]int{1, 2, 5, 1000}).Draw(t, "window"), budget.Draw(t, "band"),
			drawRule(t, peelRule, portablePeel), drawRule(t, floodRule, portableFlood)}
		if err := m.Solve(ctx, b); err != nil {
			t.Fatal(err)
		}
		checkMatching(t, b, &m)
	})
}

func TestDeletingKeepsTheMatchingMaximum(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		b := drawBoard(t)
		var solved Matching
		if err := solved.Solve(ctx, b); err != nil {
			t.Fatal(err)
		}
		m := solved.Clone()
		m.effort.longSearch = rapid.SampledFrom([]int{0, 5, 1 << 20}).Draw(t, "budget")
		for range 6 {
			v := rapid.IntRange(0, b.Order()-1).Draw(t, "square")
			if want := b.IsHole(v) || m.Inessential(v); m.Uncover(v) != want || want && m.Mate(v) >= 0 {
				t.Fatalf("Uncover(%d) should be %v", v, want)
			}
			m.Delete(v)
			b.SetHole(v, true)
			checkMatching(t, b, m)
		}
	})
}

func TestHops(t *testing.T) {
	testkit.Check(t, 2000, func(t *rapid.T) {
		word := rapid.Uint64()
		seeds, pads := word.Draw(t, "a")&word.Draw(t, "b"), ^(word.Draw(t, "c") & word.Draw(t, "d"))
		right, left := seeds, seeds
		for range 32 {
			right, left = right|right<<2&pads, left|left>>2&pads
		}
		if hopRight(seeds, pads) != right || hopLeft(seeds, pads) != left {
			t.Fatal("wrong hops")
		}
	})
}

func TestPowerFollowsItsRule(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		number := rapid.OneOf(rapid.Int64Range(1, 300), rapid.Int64Min(1), rapid.SampledFrom([]int64{1 << 62, 1<<63 - 1, 1<<63 - 2, 3 << 40}))
		p, q, s := number.Draw(t, "p"), number.Draw(t, "q"), number.Draw(t, "s")
		side := rapid.SampledFrom([]int{1, 5, 64, 65, 70, 150})
		b := testkit.Must(Power(side.Draw(t, "rows"), side.Draw(t, "cols"), p, q, s))
		powers := func(base int64, count int) (list []uint64) {
			for i := range int64(count) {
				list = append(list, new(big.Int).Exp(big.NewInt(base), big.NewInt(i+1), big.NewInt(s)).Uint64())
			}
			return list
		}
		down, across, holes := powers(p, b.rows), powers(q, b.cols), 0
		for v := range b.Order() {
			if want := (down[v/b.cols]+across[v%b.cols])%uint64(s) == 0; b.IsHole(v) != want {
				t.Fatalf("square %d", v)
			} else if want {
				holes++
			}
		}
		if b.Holes() != holes {
			t.Fatalf("%d holes, want %d", b.Holes(), holes)
		}
	})
}

func TestBonusBoards(t *testing.T) {
	var m Matching
	for _, row := range testkit.Cases(t, "power-boards.txt", 95) {
		b := testkit.Must(Power(1557, 1557, 419, 211, testkit.Int(row[0])))
		if err := m.Solve(ctx, b); err != nil || int64(b.Holes()) != testkit.Int(row[1]) || int64(m.CountInessential()) != testkit.Int(row[2]) ||
			int64(b.Order()-b.Holes()-m.CountInessential()) != testkit.Int(row[3]) {
			t.Errorf("%v: %d holes, %d A, error %v", row, b.Holes(), m.CountInessential(), err)
		}
	}
}
