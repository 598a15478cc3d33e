package pile

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/intset"
)

func TestPrimeCompositeMatchesMinimax(t *testing.T) {
	const limit = 300
	for k := int64(1); k <= limit+1; k++ {
		for n, want := range newTwin(PrimeComposite(k), limit).table(limit)[First] {
			if got := testkit.Must(Solve(ctx, PrimeComposite(k), int64(n))); !same(got, want) {
				t.Fatalf("N = %d, K = %d: %v %v, want %v %v", n, k, got.Outcome, got.Move, want.Outcome, want.Move)
			}
		}
	}
}

// checkAnswers holds Solve, Rate and Line against minimax.
func checkAnswers(t *rapid.T, rules Rules, piles []int64, w *twin, solve func(Player, []int64) Result) {
	agrees := func(got, want Outcome) bool {
		return got == want || got == Outcome{want.Winner, Unknown} && rules.hasGrundy() && (len(piles) > 1 || rules.Octal != "")
	}
	want := solve(First, piles)
	got := testkit.Must(Solve(ctx, rules, piles...))
	if !agrees(got.Outcome, want.Outcome) || got.Turns != Unknown && !same(got, want) {
		t.Fatalf("Solve: %v %v, want %v %v", got.Outcome, got.Move, want.Outcome, want.Move)
	}

	var moves []Move
	err := Rate(ctx, rules, piles, func(r Rating) bool {
		o := solve(Second, r.Apply(piles)).Outcome
		if o.Turns++; !agrees(r.Outcome, o) {
			t.Fatalf("Rate: %v, want %v", r, o)
		}
		if got.Turns == Unknown && o.Winner == want.Winner && r.Take < got.Move.Take {
			t.Fatalf("Solve chose %v, but %v is as good", got.Move, r.Move)
		}
		if moves = append(moves, r.Move); !rules.Allows(piles, r.Move) {
			t.Fatalf("%v is not allowed", r.Move)
		}
		return true
	})
	if err != nil || !slices.Equal(moves, w.moves(First, piles)) {
		t.Fatalf("Rate: error %v, moves %v", err, moves)
	}

	p, now := First, piles
	err = Line(ctx, rules, piles, func(m Move) bool {
		if got.Turns != Unknown && m != *solve(p, now).Move || !slices.Contains(w.moves(p, now), m) {
			t.Fatalf("Line plays %v from %v", m, now)
		}
		p, now = p.Other(), m.Apply(now)
		return true
	})
	if end := solve(p, now); err != nil || end.Move != nil || end.Winner != want.Winner {
		t.Fatalf("Line: error %v, ends at %v", err, now)
	}
}

func checkOnePile(t *rapid.T, rules Rules, n int64) {
	w := newTwin(rules, n)
	table := w.table(n)
	checkAnswers(t, rules, []int64{n}, w, func(p Player, piles []int64) Result { return table[p][piles[0]] })
}

func TestOnePileMatchesMinimax(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		checkOnePile(t, drawRules(t, anyTakes, anyLeaves), rapid.Int64Range(0, 400).Draw(t, "n"))
	})
	// These piles are large enough for periods and windows.
	smallTakes := rapid.OneOf(rapid.StringMatching(`1\.\.[1-6]`), rapid.StringMatching(`[1-7](,[1-7]){0,2}`))
	testkit.Check(t, 60, func(t *rapid.T) {
		checkOnePile(t, drawRules(t, smallTakes, anyLeaves), rapid.Int64Range(3000, 5000).Draw(t, "n"))
	})
}

func TestSumsMatchMinimax(t *testing.T) {
	testkit.Check(t, 400, func(t *rapid.T) {
		rules := drawRules(t, anyTakes, anyLeaves)
		w := newTwin(rules, 16)
		checkAnswers(t, rules, rapid.SliceOfN(rapid.Int64Range(0, 16), 2, 3).Draw(t, "piles"), w, w.solve)
	})
	testkit.Check(t, 100, func(t *rapid.T) {
		rules := taking(rangeTakes.Draw(t, "take"))
		w := newTwin(rules, 50)
		checkAnswers(t, rules, rapid.SliceOfN(rapid.Int64Range(0, 50), 2, 2).Draw(t, "piles"), w, w.solve)
	})
	testkit.Check(t, 200, func(t *rapid.T) {
		rules := drawOctal(t)
		rules.Misere = rapid.Bool().Draw(t, "misere")
		w := newTwin(rules, 9)
		checkAnswers(t, rules, rapid.SliceOfN(rapid.Int64Range(0, 9), 1, 2).Draw(t, "piles"), w, w.solve)
	})
}

// The shortcuts must agree with the engines, which agree with minimax.
func TestShortcutsChangeNothing(t *testing.T) {
	cycles, windows := 0, 0
	testkit.Check(t, 300, func(t *rapid.T) {
		const end = 60_000
		rules := drawRules(t, rapid.OneOf(rangeTakes, finiteTakes), anyLeaves)
		g := testkit.Must(newGame(ctx, rules, end))
		if rapid.Bool().Draw(t, "winner only") {
			g = g.winnerOnly()
		}
		from := end - rapid.Int64Range(0, 500).Draw(t, "piles")
		h := testkit.Must(g.shortcut(ctx, from, end, keepAll, false))
		if h == nil {
			return
		} else if h.length > 0 {
			cycles, from = cycles+1, 0
		} else {
			windows++
		}
		want := scoresBy(t, (*game).solve, g, end)
		for n := from; n <= end; n++ {
			if got := h.at(n); got.scores != want[n] || got.first > n || got.last < n {
				t.Fatalf("pile %d: %v, want %v", n, got, want[n])
			}
		}
	})
	if cycles == 0 || windows == 0 {
		t.Errorf("only %d cycles and %d windows were tried", cycles, windows)
	}
}

func TestSequencesMatchMinimax(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		rules := drawRules(t, anyTakes, anyLeaves)
		to := rapid.Int64Range(0, 2000).Draw(t, "to")
		from := rapid.Int64Range(0, to).Draw(t, "from")
		var want, got []Outcome
		var wantLosing, gotLosing []int64
		for i, r := range newTwin(rules, to).table(to)[First][from:] {
			if want = append(want, r.Outcome); r.Winner == Second {
				wantLosing = append(wantLosing, from+int64(i))
			}
		}
		err := errors.Join(
			Turns(ctx, rules, from, to, func(_ int64, o Outcome) bool { got = append(got, o); return true }),
			Losing(ctx, rules, from, to, func(n int64) bool { gotLosing = append(gotLosing, n); return true }))
		count := testkit.Must(CountLosing(ctx, rules, from, to))
		if err != nil || !slices.Equal(got, want) || !slices.Equal(gotLosing, wantLosing) || int(count) != len(wantLosing) {
			t.Fatalf("error %v; %d losing piles, want %d", err, count, len(wantLosing))
		}
	})
}

func TestGrundySequencesMatchMex(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		rules := Rules{Rule: drawRule(t, anyTakes, anyLeaves)}
		if rapid.Bool().Draw(t, "octal") {
			rules = drawOctal(t)
		}
		to := rapid.Int64Range(0, 1200).Draw(t, "to")
		from := rapid.Int64Range(0, to).Draw(t, "from")
		values := newTwin(rules, to).grundy(to)
		var got []int64
		var records, want [][2]int64
		zeros := int64(0)
		for n := from; n <= to; n++ {
			if int64(slices.Index(values, values[n])) == n {
				want = append(want, [2]int64{values[n], n})
			}
			zeros += 1 - min(values[n], 1)
		}
		err := errors.Join(
			Grundy(ctx, rules, from, to, func(_, v int64) bool { got = append(got, v); return true }),
			Records(ctx, rules, from, to, func(v, n int64) bool { records = append(records, [2]int64{v, n}); return true }))
		if err != nil || !slices.Equal(got, values[from:]) || !slices.Equal(records, want) || testkit.Must(CountLosing(ctx, rules, from, to)) != zeros {
			t.Fatalf("error %v; records %v, want %v", err, records, want)
		}
	})
}

func TestPeriodsHoldAndAreLeast(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		const end = 2500
		rules := drawRules(t, finiteTakes, periodicLeaves)
		period := testkit.Must(FindPeriod(ctx, rules, end/2))
		w := newTwin(rules, end)
		values := w.grundy(end)
		if !rules.hasGrundy() {
			table := w.table(end)
			for n := range values {
				values[n] = int64(table[First][n].Winner + 2*table[Second][n].Winner)
			}
		}
		holds := func(start, length int64) bool { return slices.Equal(values[start:end+1-length], values[start+length:]) }
		if period.Length > 0 && (!holds(period.Start, period.Length) || period.Start > 0 && holds(period.Start-1, period.Length)) {
			t.Fatalf("%+v is wrong for %v", period, values)
		}
		for length := int64(1); length < period.Length; length++ {
			if holds(period.Start, length) {
				t.Fatalf("%+v, but %d is a period too", period, length)
			}
		}
	})
}

func TestOwnSet(t *testing.T) {
	palindrome := intset.Func("binary palindrome", func(n int64) bool { return slices.Contains([]int64{0, 1, 3, 5, 7, 9, 15, 17, 21, 27, 31}, n) })
	rules := Rules{Rule: Rule{Take: intset.Range(1, 6), Leave: palindrome}}
	for n, want := range newTwin(rules, 40).table(40)[First] {
		if got := testkit.Must(Solve(ctx, rules, int64(n))); !same(got, want) {
			t.Errorf("pile %d: %v, want %v", n, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	misere := Rules{Rule: Rule{Take: set("1..3")}, Misere: true}
	for _, c := range []struct {
		rules Rules
		piles []int64
		want  string
	}{
		{taking("square"), []int64{1e18}, "it needs"},
		{taking("prime"), []int64{1e15}, "it needs"},
		{taking("square"), []int64{1e18, 5}, "it needs"},
		{misere, []int64{1e4, 1e4}, "a search is limited"},
		{Rules{Octal: "0.77", Misere: true}, []int64{200}, "a search is limited"},
		{Rules{Octal: "0.78"}, []int64{1}, "not an octal code"},
		{Rules{Octal: "0.7", Rule: misere.Rule}, []int64{1}, "the whole rule"},
		{misere, []int64{-1}, "cannot hold"},
		{misere, nil, "piles, not 0"},
	} {
		if _, err := Solve(ctx, c.rules, c.piles...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: error %v, want %q", c.piles, err, c.want)
		}
	}
}

func TestCancel(t *testing.T) {
	ended, cancel := context.WithCancel(ctx)
	cancel()
	for _, rules := range []Rules{PrimeComposite(5000), taking("prime and even"), {Octal: "0.007"}} {
		if _, err := Solve(ended, rules, 1e17); !errors.Is(err, context.Canceled) {
			t.Errorf("error %v", err)
		}
	}
}

func FuzzOctal(f *testing.F) {
	f.Add("0.77")
	f.Add("4.005")
	f.Fuzz(func(t *testing.T, code string) {
		if o, err := parseOctal(code); err == nil && (slices.Max(o) > 7 || o[0]&^leavesTwo != 0) {
			t.Errorf("%q gave %v", code, o)
		}
	})
}
