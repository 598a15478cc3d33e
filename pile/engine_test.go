package pile

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

// allScores returns each pile's scores.
func allScores(t rapid.TB, ctx context.Context, g *solver, end int64) (scores [][2]score) {
	err := g.score(ctx, job{end: end, emit: func(s stretch) bool {
		if s.first != int64(len(scores)) {
			t.Fatalf("a stretch starts at %d after %d piles", s.first, len(scores))
		}
		for range s.last - s.first + 1 {
			scores = append(scores, s.scores)
		}
		return true
	}})
	if err != nil || int64(len(scores)) != end+1 {
		t.Fatalf("%d piles, error %v", len(scores), err)
	}
	return scores
}

// An engineTally counts the jobs that each forced engine finished, and those that it handed on.
type engineTally struct{ finished, handedOn map[string]int }

func newEngineTally() engineTally { return engineTally{map[string]int{}, map[string]int{}} }

func (e engineTally) add(forced string, ran map[string]int) {
	if ran[forced] > 0 {
		e.finished[forced]++
	} else {
		e.handedOn[forced]++
	}
}

// check wants each engine to have finished many jobs, and the classes to have handed some on.
func (e engineTally) check(t *testing.T, least int, engines ...string) {
	t.Helper()
	for _, name := range engines {
		if e.finished[name] < testkit.Least(least) {
			t.Errorf("%s finished only %d jobs", name, e.finished[name])
		}
	}
	if e.handedOn["classes"] == 0 {
		t.Error("the classes were never too many")
	}
}

func TestEnginesMatchMinimax(t *testing.T) {
	tally := newEngineTally()
	check := func(t *rapid.T, rules Rules, end int64) {
		want := newTwin(rules, end).table(end)
		for _, name := range []string{"", "ranges", "bits", "tails", "classes", "table"} {
			ctx, ran := forcing(name)
			exact := testkit.Must(newSolver(ctx, rules, end))
			for _, g := range []*solver{exact, exact.winnerOnly()} {
				clear(ran)
				for n, scores := range allScores(t, ctx, g, end) {
					for p := range game.Player(2) {
						o := want[p][n].Outcome
						if got := scores[p]; got != newScore(o.Winner == p, o.Turns*int64(g.turnCost)) {
							t.Fatalf("%v, turn cost %d: pile %d with %v to move is %v, want %v", ran, g.turnCost, n, p, g.outcome(p, got), o)
						}
					}
				}
				if name == "classes" && g.turnCost == 0 && ran[name] == 0 {
					t.Fatal("two classes were too many")
				}
				tally.add(name, ran)
			}
		}
	}
	testkit.Check(t, 600, func(t *rapid.T) {
		check(t, drawRules(t, anyTakes, anyLeaves), rapid.Int64Range(0, 600).Draw(t, "end"))
	})
	testkit.Check(t, 600, func(t *rapid.T) { check(t, drawRules(t, rangeTakes, anyLeaves), 400) })
	testkit.Check(t, 40, func(t *rapid.T) { check(t, drawRules(t, denseTakes, anyLeaves), 4200) })
	testkit.Check(t, 200, func(t *rapid.T) {
		check(t, drawRules(t, rapid.OneOf(finiteTakes, rapid.Just("1,63,64,65,128,300")), rapid.Just("any")), 700)
	})
	tally.check(t, 1200, "ranges", "classes", "table")
	tally.check(t, 200, "bits", "tails")
}

// Steady play is followed only below the piles that a job keeps.
func TestSteadyPlayMatchesTheEvents(t *testing.T) {
	ctx, ran := forcing("")
	leaves := rapid.SampledFrom([]string{"prime", "composite", "any", "odd", "not mod(7,2)", "mod(5,1),prime", "square,mod(6,0)", "not 5000..5020", "prime,20000.."})
	takes := rapid.Custom(func(t *rapid.T) string {
		lo := rapid.SampledFrom([]int{1, 1, 1, 2, 5, 30}).Draw(t, "lo")
		return fmt.Sprintf("%d..%d", lo, lo+rapid.IntRange(0, 70).Draw(t, "more"))
	})
	testkit.Check(t, 600, func(t *rapid.T) {
		rules, end := drawRules(t, takes, leaves), rapid.Int64Range(1000, 40_000).Draw(t, "end")
		rules.Second = new(drawRule(t, takes, leaves))
		g := testkit.Must(newSolver(ctx, rules, end))
		keep := end - rapid.Int64Range(0, 100).Draw(t, "kept")
		h, want := testkit.Must(g.record(ctx, job{keep: keep, end: end}, 1000, keepAll)), allScores(t, ctx, g, end)
		for n := keep; n <= end; n++ {
			if got := h.at(n).scores; got != want[n] {
				t.Fatalf("pile %d: %v, want %v", n, got, want[n])
			}
		}
	})
	if ran["steady"] < testkit.Least(200) {
		t.Errorf("play was steady only %d times", ran["steady"])
	}
}

// Only piles this large are marked in blocks.
func TestMarkingMatchesTable(t *testing.T) {
	for _, rules := range []Rules{
		{Rule: Rule{Take: set("1..70,square")}},
		{Rule: Rule{Take: set("1..70,triangular"), Leave: set("not mod(9,0)")}, Misere: true},
		{Rule: Rule{Take: set("square,2"), Leave: set("square,70000..99000")}, Second: &Rule{Take: set("cube,1..200")}},
	} {
		const end = 5 * blockSize
		byClasses, classesRan := forcing("classes")
		byTable, tableRan := forcing("table")
		got := allScores(t, byClasses, testkit.Must(newSolver(byClasses, rules, end)).winnerOnly(), end)
		want := allScores(t, byTable, testkit.Must(newSolver(byTable, rules, end)).winnerOnly(), end)
		if !slices.Equal(got, want) || classesRan["marking"] == 0 || classesRan["classes"] != 1 || tableRan["table"] != 1 {
			t.Errorf("take %v: the engines differ, or these ran: %v and %v", rules.Take, classesRan, tableRan)
		}
	}
}

func TestGrundyEnginesMatchMex(t *testing.T) {
	tally := newEngineTally()
	check := func(t *rapid.T, rules Rules, end int64) {
		want := newTwin(rules, end).grundy(end)
		for _, name := range []string{"", "sparse space", "every split", "tails", "gaps", "classes", "masks", "counts"} {
			ctx, ran := forcing(name)
			var got []int64
			err := testkit.Must(newSolver(ctx, rules, end)).grundy(ctx, &valueStream{end: end, emit: func(_ int64, values []uint32) bool {
				for _, v := range values {
					got = append(got, int64(v))
				}
				return true
			}})
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%v: error %v, values\n%v, want\n%v", ran, err, got, want)
			}
			if rules.Octal == "" || name == "sparse space" || name == "every split" {
				tally.add(name, ran)
			}
		}
	}
	testkit.Check(t, 200, func(t *rapid.T) {
		check(t, Rules{Rule: drawRule(t, anyTakes, anyLeaves)}, rapid.Int64Range(0, 2500).Draw(t, "end"))
	})
	testkit.Check(t, 30, func(t *rapid.T) { check(t, Rules{Rule: drawRule(t, denseTakes, anyLeaves)}, 4200) })
	testkit.Check(t, 20, func(t *rapid.T) {
		check(t, Rules{Rule: Rule{set(rapid.SampledFrom([]string{"1,5,260,517", "1,2,700,4000,4900"}).Draw(t, "take")), set(anyLeaves.Draw(t, "leave"))}}, 5000)
	})
	testkit.Check(t, 100, func(t *rapid.T) { check(t, drawOctal(t), 1200) })
	testkit.Check(t, 60, func(t *rapid.T) { check(t, drawEndlessOctal(t), 90) })
	testkit.Check(t, 100, func(t *rapid.T) { check(t, Rules{Rule: drawRule(t, endlessTakes, anyLeaves)}, 800) })
	tally.check(t, 80, "sparse space", "every split", "tails", "gaps", "classes", "masks", "counts")
}

// The tables must send each kind of game where the docs say.
func TestTheWayFollowsTheRules(t *testing.T) {
	alike := Rules{Rule: Rule{Take: set("1..3")}, Second: &Rule{Take: set("0,1,2,3")}}
	for _, c := range []struct {
		rules Rules
		piles []int64
		want  string
	}{
		{PrimeComposite(58), []int64{526}, "[one pile ranges]"},
		{PrimeComposite(200), []int64{1e18}, "[one pile ranges steady window]"},
		{taking("2,3,7"), []int64{1e18}, "[one pile period table]"},
		{taking("prime"), []int64{1e4}, "[classes one pile]"},
		{taking("square"), []int64{1e3, 5}, "[Grundy values masks]"},
		{taking("square"), []int64{1e5, 5}, "[Grundy values counts masks]"},
		{taking("odd"), []int64{1e18, 0}, "[one pile period tails]"},
		{taking("power(4)"), []int64{1e9}, "[bits one pile residues of takes table of winners]"},
		{taking("not square"), []int64{2e5}, "[classes one pile]"},
		{Rules{Misere: true}, []int64{1000, 2000, 3000}, "[Bouton's rule]"},
		{Rules{Misere: true}, []int64{10, 20, 30}, "[search]"},
		{alike, []int64{1e18, 1e18}, "[Grundy values]"},
		{Rules{Octal: "0.77"}, []int64{1e18}, "[Grundy values sparse space]"},
		{Rules{Octal: "0.77", Misere: true}, []int64{9}, "[search]"},
	} {
		ctx, ran := forcing("")
		_, err := Solve(ctx, c.rules, c.piles...)
		if got := fmt.Sprint(slices.Sorted(maps.Keys(ran))); err != nil || got != c.want {
			t.Errorf("take %v from %v: %s, want %s; %v", c.rules.Take, c.piles, got, c.want, err)
		}
	}
}

func TestRepeatsMatchAPlainSearch(t *testing.T) {
	// Repeats of repeats are the hard case.
	piece := rapid.Custom(func(t *rapid.T) []bool {
		return slices.Repeat(rapid.SliceOfN(rapid.Bool(), 1, 4).Draw(t, "word"), rapid.IntRange(1, 9).Draw(t, "times"))
	})
	testkit.Check(t, 3000, func(t *rapid.T) {
		round := slices.Concat(rapid.SliceOfN(piece, 0, 4).Draw(t, "pieces")...)
		items := slices.Concat(piece.Draw(t, "first"), slices.Repeat(round, rapid.IntRange(1, 4).Draw(t, "rounds")), round[:len(round)/2])
		want, most, n := map[int]int{}, 0, len(items)
		for p := 1; p < n; p++ {
			k := 0
			for p+k < n && items[n-1-k] == items[n-1-p-k] {
				k++
			}
			if k > most {
				want[p], most = k, k
			}
		}
		if got := maps.Collect(repeats(items)); !maps.Equal(got, want) {
			t.Fatalf("%v, want %v", got, want)
		}
	})
}
