package pile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/intset"
)

func checkScore(t *testing.T, n, k, want int64) {
	t.Helper()
	r := testkit.Must(Solve(ctx, PrimeComposite(k), n))
	if got := r.Turns * (1 - 2*int64(r.Winner)); got != want {
		t.Errorf("N = %d, K = %d: score %d, want %d", n, k, got, want)
	}
}

func TestJudge(t *testing.T) {
	for _, row := range testkit.Cases(t, "prime-composite.txt", 105) {
		checkScore(t, testkit.Int(row[0]), testkit.Int(row[1]), testkit.Int(row[2]))
	}
}

func TestLargePrimeComposite(t *testing.T) {
	for _, c := range [][3]int64{
		{1e8, 100, -200}, {1e9, 200, -27102}, {1e9, 300, 7029531}, {1e9, 1e6, 2001}, {1e12, 150, -78},
		{1e18, 100, -14}, {1e18, 200, -56}, {1e18, 1e14, 20001},
		{intset.Max, intset.Max, 1}, // leave 2 or 3
		{intset.Max, 23, 0},         // the prime below is 2^63 - 25
	} {
		if c[1] != 300 || !testing.Short() {
			checkScore(t, c[0], c[1], c[2])
		}
	}
}

func TestLosingCounts(t *testing.T) {
	for _, row := range testkit.Cases(t, "losing-counts.txt", 99) {
		if got := testkit.Must(Sequence{taking(row[1]), 1, testkit.Int(row[0])}.CountLosing(ctx)); got != testkit.Int(row[2]) {
			t.Errorf("%v: %d", row, got)
		}
	}
}

func TestOctalPeriods(t *testing.T) {
	for _, row := range testkit.Cases(t, "octal-periods.txt", 92) {
		if testing.Short() && testkit.Int(row[1]) > 10_000 {
			continue
		}
		if got := testkit.Must(FindPeriod(ctx, Rules{Octal: row[0]}, 0)); got.Start != testkit.Int(row[1]) || got.Length != testkit.Int(row[2]) {
			t.Errorf("%v: %+v", row, got)
		}
	}
}

func TestPublishedSequences(t *testing.T) {
	check := func(source string, got any, want string) {
		t.Helper()
		if text := strings.Trim(fmt.Sprint(got), "[]"); text != want {
			t.Errorf("%s: %s", source, text)
		}
	}
	var turns, values, records []int64
	counts := make([]int64, 12)
	for _, term := range collect(Sequence{taking("square"), 0, 17}.Outcomes(ctx)) {
		turns = append(turns, term.Value.Turns)
	}
	for _, term := range collect(Sequence{taking("prime"), 0, 999_999}.Grundy(ctx)) {
		values = append(values, term.Value)
		counts[term.Value]++
	}
	for _, term := range collect(Sequence{taking("factorial"), 0, 1e6}.Records(ctx)) {
		records = append(records, term.Pile)
	}
	check("OEIS A030193", collect(Sequence{taking("square"), 0, 52}.Losing(ctx)), "0 2 5 7 10 12 15 17 20 22 34 39 44 52")
	check("OEIS A338027", turns, "0 1 2 3 1 2 3 4 5 1 4 3 6 7 3 4 1 8")
	check("OEIS A014589", values[:20], "0 0 1 1 2 2 3 3 4 0 0 1 1 2 2 3 3 4 4 5")
	check("OEIS A355556", records, "0 1 2 6 5050 5056 5064 40520 40696 630373")
	check("CGSuite", collect(Sequence{Rules{Rule: taking("2,3,7").Rule, Misere: true}, 0, 20}.Losing(ctx)), "2 3 7 8 12 13 17 18")
	check("nim-take-a-prime", counts, "163912 163912 99938 35148 227423 227418 40905 24786 11703 1845 463 2547")
	check("Project Euler 306", 1e6-testkit.Must(Sequence{Rules{Octal: "0.07"}, 1, 1e6}.CountLosing(ctx)), "852938")
	check("AtCoder ABC297 G", testkit.Must(Solve(ctx, taking("3..14"), 10, 20, 30, 40, 50, 60, 70)).Winner, "first")
	if !testing.Short() {
		check("Eppstein", testkit.Must(Sequence{taking("square"), 0, 104857942}.CountLosing(ctx)), "358248")
	}
}

func TestPeriodNeedsProof(t *testing.T) {
	if p := testkit.Must(FindPeriod(ctx, taking("2,3,7"), 0)); p.Start != 0 || p.Length != 5 {
		t.Errorf("take 2, 3 or 7: %+v", p)
	}
	// It repeats with period 25 up to pile 5049, and then stops.
	if p := testkit.Must(FindPeriod(ctx, taking("factorial"), 5000)); p.Length != 0 {
		t.Errorf("take a factorial: %+v", p)
	}
	// Guy and Smith's test needs 2*71 + 2*12 + 2 piles.
	if p := testkit.Must(FindPeriod(ctx, Rules{Octal: "0.77"}, 160)); p.Length != 0 {
		t.Errorf("Kayles: %+v", p)
	}
}

func TestHugePilesWithPeriods(t *testing.T) {
	for _, c := range []struct {
		rules Rules
		piles []int64
		want  game.Outcome
	}{
		{taking("1"), []int64{intset.Max}, game.Outcome{Winner: game.First, Turns: intset.Max}},
		{taking("1..3"), []int64{1e18}, game.Outcome{Winner: game.Second, Turns: 5e17}},
		{taking("1..999999999"), []int64{1e18}, game.Outcome{Winner: game.Second, Turns: 2e9}},
		{taking("1,3"), []int64{1e18}, game.Outcome{Winner: game.Second, Turns: 5e17}},
		{taking("any"), []int64{intset.Max, intset.Max}, game.Outcome{Winner: game.Second, Turns: game.Unknown}},
		{Rules{Octal: "0.77"}, []int64{1e18}, game.Outcome{Winner: game.First, Turns: game.Unknown}},
	} {
		if got := testkit.Must(Solve(ctx, c.rules, c.piles...)); got.Outcome != c.want {
			t.Errorf("take %v from %v: %v, want %v", c.rules.Take, c.piles, got.Outcome, c.want)
		}
	}
}
