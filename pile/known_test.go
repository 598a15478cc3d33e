package pile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/intset"
)

func checkScore(t *testing.T, n, k, want int64) {
	t.Helper()
	r := testkit.Must(Solve(ctx, PrimeComposite(k), n))
	if got := r.Turns * int64(1-2*r.Winner); got != want {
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
		if got := testkit.Must(CountLosing(ctx, taking(row[1]), 1, testkit.Int(row[0]))); got != testkit.Int(row[2]) {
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
	var got []int64
	one := func(n int64) bool { got = append(got, n); return true }
	second := func(_, n int64) bool { return one(n) }
	check := func(source string, err error, want string) {
		t.Helper()
		if text := strings.Trim(fmt.Sprint(got), "[]"); err != nil || text != want {
			t.Errorf("%s: error %v, got %s", source, err, text)
		}
		got = nil
	}
	check("OEIS A030193", Losing(ctx, taking("square"), 0, 52, one), "0 2 5 7 10 12 15 17 20 22 34 39 44 52")
	check("OEIS A338027", Turns(ctx, taking("square"), 0, 17, func(_ int64, o Outcome) bool { return one(o.Turns) }), "0 1 2 3 1 2 3 4 5 1 4 3 6 7 3 4 1 8")
	check("OEIS A014589", Grundy(ctx, taking("prime"), 0, 19, second), "0 0 1 1 2 2 3 3 4 0 0 1 1 2 2 3 3 4 4 5")
	check("OEIS A355556", Records(ctx, taking("factorial"), 0, 1e6, second), "0 1 2 6 5050 5056 5064 40520 40696 630373")
	check("CGSuite", Losing(ctx, Rules{Rule: taking("2,3,7").Rule, Misere: true}, 0, 20, one), "2 3 7 8 12 13 17 18")
	got = make([]int64, 12)
	check("nim-take-a-prime", Grundy(ctx, taking("prime"), 0, 999_999, func(_, v int64) bool { got[v]++; return true }),
		"163912 163912 99938 35148 227423 227418 40905 24786 11703 1845 463 2547")
	one(1e6 - testkit.Must(CountLosing(ctx, Rules{Octal: "0.07"}, 1, 1e6)))
	check("Project Euler 306", nil, "852938")
	one(int64(testkit.Must(Solve(ctx, taking("3..14"), 10, 20, 30, 40, 50, 60, 70)).Winner))
	check("AtCoder ABC297 G", nil, "0")
	if !testing.Short() {
		one(testkit.Must(CountLosing(ctx, taking("square"), 0, 104857942)))
		check("Eppstein", nil, "358248")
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
		want  Outcome
	}{
		{taking("1"), []int64{intset.Max}, Outcome{First, intset.Max}},
		{taking("1..3"), []int64{1e18}, Outcome{Second, 5e17}},
		{taking("1..999999999"), []int64{1e18}, Outcome{Second, 2e9}},
		{taking("1,3"), []int64{1e18}, Outcome{Second, 5e17}},
		{taking("any"), []int64{intset.Max, intset.Max}, Outcome{Second, Unknown}},
		{Rules{Octal: "0.77"}, []int64{1e18}, Outcome{First, Unknown}},
	} {
		if got := testkit.Must(Solve(ctx, c.rules, c.piles...)); got.Outcome != c.want {
			t.Errorf("take %v from %v: %v, want %v", c.rules.Take, c.piles, got.Outcome, c.want)
		}
	}
}
