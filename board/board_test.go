package board

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/matching"
)

var ctx = context.Background()

func (b *Board) String() string {
	var text strings.Builder
	for v := range b.Order() {
		text.WriteString(map[bool]string{true: "#", false: "."}[b.IsHole(v)])
		if (v+1)%b.Cols() == 0 {
			text.WriteString("\n")
		}
	}
	return text.String()
}

func drawBoard(t *rapid.T) *Board { return (*Board)(testkit.DrawHoles(t)) }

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
		down, across, holes := powers(p, b.Rows()), powers(q, b.Cols()), 0
		for v := range b.Order() {
			if want := (down[v/b.Cols()]+across[v%b.Cols()])%uint64(s) == 0; b.IsHole(v) != want {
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

// Studies quote their seeds, so these boards may never change.
func TestSeedsArePinned(t *testing.T) {
	if got := testkit.Must(Dilute(3, 8, 0.3, 0.3, 1)).String(); got != "#.......\n.####...\n.#.....#\n" {
		t.Errorf("%q", got)
	}
	if got := sha256.Sum256([]byte(testkit.Must(Dilute(301, 77, 0.1, 0.45, math.MaxInt64)).String())); fmt.Sprintf("%.8x", got) != "6df2e33bdeb1fcf7" {
		t.Errorf("%.8x", got)
	}
}

func TestBalancedSeedsArePinned(t *testing.T) {
	if got := testkit.Must(Balanced(3, 8, 0.3, 1)).String(); got != "...##...\n..####..\n.##.....\n" {
		t.Errorf("%q", got)
	}
	if got := sha256.Sum256([]byte(testkit.Must(Balanced(301, 77, 0.45, math.MaxInt64)).String())); fmt.Sprintf("%.8x", got) != "20fe0c99c86a8fce" {
		t.Errorf("%.8x", got)
	}
}

func TestBalancedBoardsAreBalancedAndNested(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		rows, cols, seed := rapid.IntRange(1, 20).Draw(t, "rows"), rapid.IntRange(1, 20).Draw(t, "cols"), rapid.Int64().Draw(t, "seed")
		rate := rapid.Float64Range(0, 1).Draw(t, "rate")
		b, fewer := testkit.Must(Balanced(rows, cols, rate, seed)), testkit.Must(Balanced(rows, cols, rate/2, seed))
		var open [2]int
		for v := range b.Order() {
			if !b.IsHole(v) {
				open[(v/cols+v%cols)%2]++
			}
			if fewer.IsHole(v) && !b.IsHole(v) {
				t.Fatalf("a higher rate fills hole %d", v)
			}
		}
		if open[0] != open[1] || math.Abs(float64(open[0])-(1-rate)*float64(rows*cols/2)) > 0.5001 {
			t.Fatalf("%v squares are open", open)
		}
	})
}

func TestDiluteHasItsRates(t *testing.T) {
	for _, cols := range []int{500, 33} {
		b, denser := testkit.Must(Dilute(1e6/cols, cols, 0.1, 0.4, 7)), testkit.Must(Dilute(1e6/cols, cols, 0.11, 1, 7))
		var holes [2]float64
		for v := range b.Order() {
			if colour := (v/cols + v%cols) % 2; b.IsHole(v) && !denser.IsHole(v) || colour == 1 && !denser.IsHole(v) {
				t.Fatalf("square %d is open at the higher rate", v)
			} else if b.IsHole(v) {
				holes[colour] += 2 / float64(b.Order())
			}
		}
		if math.Abs(holes[0]-0.1) > 0.003 || math.Abs(holes[1]-0.4) > 0.003 {
			t.Errorf("%d columns: rates %v", cols, holes)
		}
	}
}

func TestDeleteKeepsAMatchingThatChecks(t *testing.T) {
	testkit.Check(t, 50, func(t *rapid.T) {
		b, m := drawBoard(t), new(Matching)
		if err := m.Solve(ctx, b); err != nil {
			t.Fatal(err)
		}
		for range 5 {
			v := rapid.IntRange(-1, b.Order()).Draw(t, "square")
			had := m.Has(v)
			if err := m.Delete(ctx, v); (err == nil) != had || !had && !errors.Is(err, matching.ErrAbsent) || m.Has(v) {
				t.Fatalf("square %d: error %v", v, err)
			}
			size, pairs := m.Size(), 0
			for range m.Pairs() {
				pairs++
			}
			if err := matching.Check(ctx, b, m); err != nil || m.Size() != size || pairs != size {
				t.Fatalf("%d dominoes, then %d; %v", size, m.Size(), err)
			}
		}
	})
}

func TestWhatIsNotThereIsAHole(t *testing.T) {
	for _, b := range []*Board{new(Board), testkit.Must(New(3, 3))} {
		var zero, solved Matching
		if err := errors.Join(solved.Solve(ctx, b), b.SetPower(1, 1, 3), b.SetDiluted(0, 0, 1)); err != nil {
			t.Fatal(err)
		}
		for _, v := range []int{-1, b.Order(), 64, math.MaxInt} {
			if !b.IsHole(v) || b.AppendNeighbors(nil, v) != nil || !errors.Is(b.SetHole(v, true), matching.ErrAbsent) {
				t.Errorf("square %d is there", v)
			}
			for _, m := range []*Matching{&zero, &solved, testkit.Must(zero.Clone())} {
				if m.Has(v) || m.Mate(v) != -1 || m.Inessential(v) || m.Delete(ctx, v) == nil {
					t.Errorf("square %d is in the matching", v)
				}
			}
		}
		if g := testkit.Must(b.Graph(Geometry{Wrap: true})); g.Order() != b.Order() || zero.Size()+zero.CountInessential()+b.Holes() != 0 {
			t.Errorf("a graph of %d, or something in nothing", g.Order())
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for name, holes := range map[string]*Board{
		"bonus": testkit.Must(Power(1557, 1557, 419, 211, 23)), "diluted": testkit.Must(Dilute(1000, 1000, 0.1, 0.1, 1)),
	} {
		b.Run(name, func(b *testing.B) {
			var m Matching
			for b.Loop() {
				if err := m.Solve(ctx, holes); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	text := testkit.Must(Dilute(1000, 1000, 0.3, 0.3, 1)).String()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		testkit.Must(Read(strings.NewReader(text), ReadOptions{}))
	}
}
