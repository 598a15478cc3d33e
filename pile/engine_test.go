package pile

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

type engine func(*game, context.Context, job) error

// scoresBy returns each pile's scores, and nil if the engine gives up.
func scoresBy(t rapid.TB, e engine, g *game, end int64) (scores [][2]score) {
	err := e(g, ctx, job{end: end, emit: func(s stretch) bool {
		if s.first != int64(len(scores)) {
			t.Fatalf("a stretch starts at %d after %d piles", s.first, len(scores))
		}
		for range s.last - s.first + 1 {
			scores = append(scores, s.scores)
		}
		return true
	}})
	if errors.Is(err, errManyClasses) {
		return nil
	}
	if err != nil || int64(len(scores)) != end+1 {
		t.Fatalf("%d piles, error %v", len(scores), err)
	}
	return scores
}

func checkEngines(t *rapid.T, rules Rules, end int64) {
	want := newTwin(rules, end).table(end)
	exact := testkit.Must(newGame(ctx, rules, end))
	engines := map[string]engine{"chosen": (*game).solve, "table": (*game).solveTable, "classes": (*game).solveClasses}
	if exact.takesOneRange() {
		engines["ranges"] = (*game).solveRanges
	}
	for name, e := range engines {
		for _, g := range []*game{exact, exact.winnerOnly()} {
			for n, scores := range scoresBy(t, e, g, end) {
				for p := range Player(2) {
					o := want[p][n].Outcome
					if got := outcome(p, scores[p].wins(), scores[p].turns()); got != (Outcome{o.Winner, o.Turns * int64(g.tick)}) {
						t.Fatalf("%s, tick %d: pile %d with %v to move is %v, want %v", name, g.tick, n, p, got, o)
					}
				}
			}
		}
	}
}

func TestEnginesMatchMinimax(t *testing.T) {
	testkit.Check(t, 600, func(t *rapid.T) {
		checkEngines(t, drawRules(t, anyTakes, anyLeaves), rapid.Int64Range(0, 600).Draw(t, "end"))
	})
	testkit.Check(t, 600, func(t *rapid.T) { checkEngines(t, drawRules(t, rangeTakes, anyLeaves), 400) })
	testkit.Check(t, 40, func(t *rapid.T) { checkEngines(t, drawRules(t, denseTakes, anyLeaves), 4200) })
}

// Only piles this large are marked in blocks.
func TestMarkingMatchesTable(t *testing.T) {
	for _, rules := range []Rules{
		{Rule: Rule{Take: set("1..70,square")}},
		{Rule: Rule{Take: set("1..70,triangular"), Leave: set("not mod(9,0)")}, Misere: true},
		{Rule: Rule{Take: set("square,2"), Leave: set("square,70000..99000")}, Second: &Rule{Take: set("cube,1..200")}},
	} {
		const end = 5 * blockSize
		g := testkit.Must(newGame(ctx, rules, end)).winnerOnly()
		if !slices.Equal(scoresBy(t, (*game).solveClasses, g, end), scoresBy(t, (*game).solveTable, g, end)) {
			t.Errorf("take %v: the engines differ", rules.Take)
		}
	}
}

func TestGrundyEnginesMatchMex(t *testing.T) {
	check := func(t *rapid.T, rules Rules, end int64) {
		want := newTwin(rules, end).grundy(end)
		g := testkit.Must(newGame(ctx, rules, end))
		engines := map[string]func(context.Context, *valueStream) error{"chosen": g.grundy}
		if g.octal == nil {
			engines["classes"], engines["counts"] = g.grundyByClasses, g.grundyByCounts
		}
		for name, e := range engines {
			var got []int64
			err := e(ctx, &valueStream{end: end, emit: func(_ int64, values []uint32) bool {
				for _, v := range values {
					got = append(got, int64(v))
				}
				return true
			}})
			if !errors.Is(err, errManyClasses) && !slices.Equal(got, want) {
				t.Fatalf("%s: error %v, values\n%v, want\n%v", name, err, got, want)
			}
		}
	}
	testkit.Check(t, 200, func(t *rapid.T) {
		check(t, Rules{Rule: drawRule(t, anyTakes, anyLeaves)}, rapid.Int64Range(0, 2500).Draw(t, "end"))
	})
	testkit.Check(t, 30, func(t *rapid.T) { check(t, Rules{Rule: drawRule(t, denseTakes, anyLeaves)}, 4200) })
	testkit.Check(t, 20, func(t *rapid.T) {
		check(t, Rules{Rule: Rule{set("1,5,260,517"), set(anyLeaves.Draw(t, "leave"))}}, 5000)
	})
	testkit.Check(t, 100, func(t *rapid.T) { check(t, drawOctal(t), 1200) })
}

func TestRepeatLengths(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.Bool()).Draw(t, "items")
		for p, got := range repeatLengths(items) {
			want, n := 0, len(items)
			for p > 0 && p+want < n && items[n-1-want] == items[n-1-p-want] {
				want++
			}
			if int(got) != want {
				t.Fatalf("shift %d: %d, want %d", p, got, want)
			}
		}
	})
}
