package pile

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/copies"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/intset"
)

var asks = rapid.SampledFrom([]Ask{Everything, Winner, Turns})

// The piles are large enough for each proof, and small enough for minimax.
func TestEndlessTakesMatchMinimax(t *testing.T) {
	ctx, ran := forcing("")
	testkit.Check(t, 200, func(t *rapid.T) {
		rules, n := drawRules(t, endlessTakes, periodicLeaves), rapid.Int64Range(1000, 2000).Draw(t, "n")
		w, ask := newTwin(rules, n), asks.Draw(t, "ask")
		table := w.table(n)
		check{t, ctx, w, func(p game.Player, piles []int64) Result { return table[p][piles[0]] }, ask == Winner, ask}.all(rules, []int64{n})
	})
	if min(ran["period"], ran["table of winners"]) < testkit.Least(5) {
		t.Errorf("too few shortcuts were taken: %v", ran)
	}
}

// A proof by residues needs larger piles, so here the table, which agrees with minimax, is the twin.
func TestProofsForEndlessTakesChangeNothing(t *testing.T) {
	const end = 30_000
	ctx, ran := forcing("")
	testkit.Check(t, 150, func(t *rapid.T) {
		rules := drawRules(t, endlessTakes.Filter(func(s string) bool { return !strings.HasPrefix(s, "not s") && !strings.HasPrefix(s, "not t") }), rapid.OneOf(rapid.Just("any"), periodicLeaves))
		g := testkit.Must(newSolver(ctx, rules, end))
		want := allScores(t, ctx, g.winnerOnly(), end)
		h := testkit.Must(g.tabulateWinners(ctx, wish{end: end, top: end}))
		for n := int64(0); n <= end && h != nil; n++ {
			if h.at(n).scores != want[n] {
				t.Fatalf("pile %d has the wrong winners", n)
			}
		}
		if !g.hasGrundy() {
			return
		}
		v := testkit.Must(g.valuesWithin(ctx, end, budget{end / 8, 1e9}))
		if v == nil {
			return
		}
		testkit.Must(0, g.grundy(ctx, &valueStream{end: end, emit: func(first int64, values []uint32) bool {
			for i, value := range values {
				if v.of(first+int64(i)) != uint64(value) {
					t.Fatalf("pile %d has the wrong value", first+int64(i))
				}
			}
			return true
		}}))
	})
	if ran["residues of takes"] < testkit.Least(20) {
		t.Errorf("too few proofs were by residues: %v", ran)
	}
}

// In large sums the twin tries every move, on values from a plain mex.
func TestMovesInLargeSumsAreAllFound(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		rules := Rules{Rule: drawRule(t, rapid.OneOf(endlessTakes, rangeTakes), periodicLeaves)}
		if rapid.IntRange(0, 3).Draw(t, "octal") == 0 {
			rules = drawOctal(t)
		}
		piles := rapid.SliceOfN(rapid.Int64Range(600, 1500), 2, 3).Draw(t, "piles")
		w := newTwin(rules, slices.Max(piles))
		values, sum := w.grundy(slices.Max(piles)), int64(0)
		for _, n := range piles {
			sum ^= values[n]
		}
		want := slices.DeleteFunc(w.moves(game.First, piles), func(m Move) bool { return values[m.Leave-m.Split]^values[m.Split] != sum^values[piles[m.Pile]] })
		p := testkit.Must(NewPosition(ctx, rules, piles, Plan{}))
		if !slices.EqualFunc(collect(p.Winning(ctx)), want, func(r game.Rated[Move], m Move) bool { return r.Move == m }) || testkit.Must(p.Grundy(ctx)) != sum {
			t.Fatalf("the winning moves are not %v, or the value not %d", want, sum)
		}
		if single := testkit.Must(NewPosition(ctx, rules, piles[:1], Plan{})); testkit.Must(single.Grundy(ctx)) != values[piles[0]] {
			t.Fatalf("the first pile's value is not %d", values[piles[0]])
		}
	})
}

func TestBoutonsRuleMatchesMinimax(t *testing.T) {
	ctx, ran := forcing("")
	testkit.Check(t, 500, func(t *rapid.T) {
		rules := Rules{Rule: Rule{Take: set(anyTakes.Draw(t, "take"))}, Misere: true}
		piles := rapid.SliceOfN(rapid.Int64Range(0, 12), 2, 4).Draw(t, "piles")
		w := newTwin(rules, slices.Max(piles))
		check{t, ctx, w, w.solve, true, Winner}.all(rules, piles)
	})
	if ran["Bouton's rule"] < testkit.Least(200) {
		t.Errorf("these ran: %v", ran)
	}
}

func TestTurnsOfSumsMatchMinimax(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		rules := drawRules(t, anyTakes, anyLeaves)
		if rapid.Bool().Draw(t, "octal") {
			rules = rapid.OneOf(rapid.Custom(drawOctal), rapid.Custom(drawEndlessOctal)).Draw(t, "rules")
		}
		piles := rapid.SliceOfN(rapid.Int64Range(0, 7), 1, 2).Draw(t, "piles")
		w, ask := newTwin(rules, slices.Max(piles)), asks.Draw(t, "ask")
		check{t, ctx, w, w.solve, ask != Turns, ask}.all(rules, piles)
	})
}

func TestManyPositionsMatchEachAlone(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		rules, plan := drawRules(t, anyTakes, anyLeaves), Plan{Ask: asks.Draw(t, "ask"), Mover: movers.Draw(t, "mover")}
		start := rapid.OneOf(rapid.SliceOfN(rapid.Int64Range(0, 3000), 1, 1), rapid.SliceOfN(rapid.Int64Range(0, 9), 1, 3))
		starts := rapid.SliceOfN(start, 1, 6).Draw(t, "starts")
		for i, p := range collect(NewPositions(ctx, rules, starts, plan)) {
			alone := testkit.Must(NewPosition(ctx, rules, starts[i], plan))
			if p.Outcome() != alone.Outcome() || testkit.Must(p.Grundy(ctx)) != testkit.Must(alone.Grundy(ctx)) ||
				!slices.Equal(collect(game.Line(ctx, p)), collect(game.Line(ctx, alone))) && plan.Ask == Turns {
				t.Fatalf("%v: %v, want %v", starts[i], p.Outcome(), alone.Outcome())
			}
		}
	})
}

func TestCopiesMatchEachSum(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		rules := Rules{Rule: Rule{Take: set(anyTakes.Draw(t, "take"))}, Misere: rapid.Bool().Draw(t, "misere")}
		from := rapid.SampledFrom([]int64{0, 3, 900}).Draw(t, "from")
		to := from + rapid.Int64Range(0, 25).Draw(t, "more")
		var starts [][]int64
		for a := from; a <= to; a++ {
			for b := from; b <= to; b++ {
				starts = append(starts, []int64{a, b})
			}
		}
		want := slices.DeleteFunc(collect(NewPositions(ctx, rules, starts, Plan{Ask: Winner})), func(p *Position) bool { return p.Outcome().Winner == game.First })
		losing, all, err := Sequence{rules, from, to}.CountLosingCopies(ctx, copies.Copies{Games: 2})
		if err != nil || losing.Cmp(big.NewInt(int64(len(want)))) != 0 || all.Int64() != int64(len(starts)) {
			t.Fatalf("%v of %v, want %d; %v", losing, all, len(want), err)
		}
	})
}

func TestBarrenLeavesHoldNoMove(t *testing.T) {
	skipped := 0
	sets := rapid.SampledFrom([]string{"even", "odd", "mod(6,1)", "7,mod(4,2)", "prime", "square", "even,199999", "mod(11,3)", "odd and composite", "3,mod(22,4)"})
	testkit.Check(t, 150, func(t *rapid.T) {
		rule, n := drawRule(t, sets, sets), rapid.Int64Range(200_000, 200_100).Draw(t, "n")
		s := &testkit.Must(newSolver(ctx, Rules{Rule: rule}, n)).sides[game.First]
		cursors, want := intset.Cursors(ctx, rule.Take, rule.Leave), int64(-1)
		top := n - rapid.Int64Range(1, 9).Draw(t, "least take")
		for leave := int64(0); leave <= top; leave++ {
			if cursors[0].First(n-leave, n-leave) >= 0 && cursors[1].First(leave, leave) >= 0 {
				want = leave
			}
		}
		if barren := s.barrenLeaves(n, top); want <= barren.lo && barren.lo < barren.hi {
			skipped++
		}
		if got := s.lastLeave(ctx, n, 0, top); got != want {
			t.Fatalf("%d, want %d", got, want)
		}
	})
	if skipped < testkit.Least(10) {
		t.Errorf("only %d searches could skip", skipped)
	}
}

func TestHugePilesWithEndlessTakes(t *testing.T) {
	for _, c := range []struct {
		rules  Rules
		piles  []int64
		winner game.Player
		take   int64 // 0 for no move
	}{
		{taking("power(4)"), []int64{1e18}, game.Second, 1},
		{taking("power(4)"), []int64{1e18 + 4}, game.First, 4},
		{taking("1,prime"), []int64{1e18}, game.Second, 1},
		{taking("odd"), []int64{1e18 + 1}, game.First, 1e18 + 1},
		{taking("odd"), []int64{7, 0}, game.First, 7},
		{taking("even"), []int64{1e18 + 1}, game.First, 1e18},
		{Rules{Rule: Rule{set("even"), set("even")}}, []int64{1e18 + 1}, game.Second, 0},
		{Rules{Rule: Rule{set("even"), set("odd and prime")}}, []int64{1e18}, game.Second, 0},
		{Rules{Octal: "nim", Misere: true}, []int64{1e18, 1, 1}, game.First, 1e18 - 1},
	} {
		got := testkit.Must(Solve(ctx, c.rules, c.piles...))
		if got.Winner != c.winner || (got.Move == nil) != (c.take == 0) || got.Move != nil && got.Move.Take != c.take {
			t.Errorf("take %v from %v: %v by %v", c.rules.Take, c.piles, got.Outcome, got.Move)
		}
	}
	if p := testkit.Must(FindPeriod(ctx, taking("factorial"), 0)); p.Length != 0 {
		t.Errorf("take-a-factorial has %+v", p)
	}
}
