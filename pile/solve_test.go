package pile

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/intset"
)

func TestPrimeCompositeMatchesMinimax(t *testing.T) {
	const limit = 300
	for k := int64(1); k <= limit+1; k++ {
		for n, want := range newTwin(PrimeComposite(k), limit).table(limit)[game.First] {
			if got := testkit.Must(Solve(ctx, PrimeComposite(k), int64(n))); !same(got, want) {
				t.Fatalf("N = %d, K = %d: %v %v, want %v %v", n, k, got.Outcome, got.Move, want.Outcome, want.Move)
			}
		}
	}
}

// A check holds every answer of a position against minimax.
type check struct {
	*rapid.T
	ctx     context.Context
	twin    *twin
	solve   func(game.Player, []int64) Result
	noTurns bool // they may be left uncounted
	ask     Ask
}

func (c check) agrees(got, want game.Outcome) bool {
	return got == want || c.noTurns && got == game.Outcome{Winner: want.Winner, Turns: game.Unknown}
}

// here checks the outcome, the ratings and the best move.
func (c check) here(p *Position) {
	piles, mover := p.Piles(), p.Mover()
	want := c.solve(mover, piles)
	best, found, err := p.Best(c.ctx)
	if err != nil || found != (want.Move != nil) || !c.agrees(p.Outcome(), want.Outcome) {
		c.Fatalf("%v with %v to move: %v, error %v; want %v", piles, mover, p.Outcome(), err, want.Outcome)
	}
	listed := collect(p.Winning(c.ctx))
	var moves []Move
	var winning []game.Rated[Move]
	var plain *Move // the best, if turns do not count
	counted := true
	for _, r := range collect(game.Rate(c.ctx, p)) {
		moves = append(moves, r.Move)
		if r.Winner == mover {
			winning = append(winning, r)
		}
		counted = r.Turns != game.Unknown
		o := c.solve(mover.Other(), r.Move.applyTo(slices.Clone(piles))).Outcome.Before()
		if !c.agrees(r.Outcome, o) {
			c.Fatalf("%v from %v, want %v", r, piles, o)
		}
		if o.Winner == want.Winner && (plain == nil || r.Move.Take < plain.Take) {
			plain = &r.Move
		}
	}
	if !slices.Equal(moves, c.twin.moves(mover, piles)) {
		c.Fatalf("the moves from %v are %v", piles, moves)
	}
	if !slices.EqualFunc(listed, winning, func(a, b game.Rated[Move]) bool { return a.Move == b.Move && a.Winner == b.Winner }) {
		c.Fatalf("the winning moves from %v are %v, want %v", piles, listed, winning)
	}
	if found && (counted && best != *want.Move || !counted && best != *plain) {
		c.Fatalf("the best move from %v is %v; want %v, or without turns %v", piles, best, *want.Move, *plain)
	}
}

var movers = rapid.SampledFrom([]game.Player{game.First, game.Second})

// all checks a position under any plan: its line, and then some moves at random.
func (c check) all(rules Rules, piles []int64) {
	plan := Plan{rapid.IntRange(0, 4).Draw(c.T, "turns"), rapid.Bool().Draw(c.T, "line"), c.ask, movers.Draw(c.T, "mover")}
	p := testkit.Must(NewPosition(c.ctx, rules, piles, plan))
	want := c.solve(plan.Mover, piles)
	mover, now := plan.Mover, slices.Clone(piles)
	for _, m := range collect(game.Line(c.ctx, p)) {
		if !c.noTurns && m != *c.solve(mover, now).Move || !slices.Contains(c.twin.moves(mover, now), m) {
			c.Fatalf("the line plays %v from %v", m, now)
		}
		mover, now = mover.Other(), m.applyTo(now)
	}
	if end := c.solve(mover, now); end.Move != nil || end.Winner != want.Winner {
		c.Fatalf("the line ends at %v", now)
	}
	for range 6 {
		c.here(p)
		moves := c.twin.moves(p.Mover(), p.Piles())
		m := Move{Take: rapid.Int64Range(0, 9).Draw(c.T, "take"), Split: rapid.Int64Range(0, 1).Draw(c.T, "split")}
		m.Leave = p.Pile(0) - m.Take
		if _, err := p.After(c.ctx, m); slices.Contains(moves, m) != (err == nil) || err != nil && !errors.Is(err, ErrIllegal) {
			c.Fatalf("%v from %v: error %v", m, p.Piles(), err)
		}
		if len(moves) == 0 {
			break
		}
		if err := p.Play(c.ctx, rapid.SampledFrom(moves).Draw(c.T, "move")); err != nil {
			c.Fatal(err)
		}
	}
}

func checkOnePile(ctx context.Context, t *rapid.T, rules Rules, n int64, noTurns bool) {
	w := newTwin(rules, n)
	table := w.table(n)
	check{t, ctx, w, func(p game.Player, piles []int64) Result { return table[p][piles[0]] }, noTurns, Everything}.all(rules, []int64{n})
}

// These piles are large enough for periods and windows.
var (
	smallTakes = rapid.OneOf(rapid.StringMatching(`1\.\.[1-6]`), rapid.StringMatching(`[1-7](,[1-7]){0,2}`))
	largePiles = rapid.Int64Range(3000, 5000)
)

func TestOnePileMatchesMinimax(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		ctx, _ := forcing(rapid.SampledFrom([]string{"", "classes", "table"}).Draw(t, "engine"))
		checkOnePile(ctx, t, drawRules(t, anyTakes, anyLeaves), rapid.Int64Range(0, 400).Draw(t, "n"), false)
	})
	ctx, ran := forcing("")
	testkit.Check(t, 100, func(t *rapid.T) {
		checkOnePile(ctx, t, drawRules(t, smallTakes, anyLeaves), largePiles.Draw(t, "n"), false)
	})
	if min(ran["period"], ran["window"]) < testkit.Least(10) {
		t.Errorf("too few shortcuts were taken: %v", ran)
	}
}

func TestAnswersWithoutTurnsMatchMinimax(t *testing.T) {
	hurried, _ := withEffort(func(e *effort) { e.turnSteps, e.turnPiles = 0, 0 })
	uncounted := 0
	testkit.Check(t, 300, func(t *rapid.T) {
		rules, n := drawRules(t, anyTakes, anyLeaves), rapid.Int64Range(100, 1500).Draw(t, "n")
		checkOnePile(hurried, t, rules, n, true)
		if testkit.Must(Solve(hurried, rules, n)).Turns == game.Unknown {
			uncounted++
		}
	})
	// Piles of different residues gain turns at different rates here.
	hurried, ran := withEffort(func(e *effort) { e.periodSteps = 3000 })
	testkit.Check(t, 30, func(t *rapid.T) {
		rules := Rules{Rule: Rule{set(rapid.SampledFrom([]string{"2,4,6", "2,6", "3,9"}).Draw(t, "take")), set("not mod(12,0)")}, Misere: rapid.Bool().Draw(t, "misere")}
		checkOnePile(hurried, t, rules, largePiles.Draw(t, "n"), true)
	})
	if uncounted < testkit.Least(30) || ran["period of winners"] == 0 {
		t.Errorf("only %d answers had no turns, and these ran: %v", uncounted, ran)
	}
}

func checkSum(t *rapid.T, rules Rules, piles []int64) {
	ctx, _ := forcing(rapid.SampledFrom([]string{"", "classes", "counts"}).Draw(t, "engine"))
	w := newTwin(rules, slices.Max(piles))
	check{t, ctx, w, w.solve, rules.Impartial(ctx) && !rules.Misere, Everything}.all(rules, piles)
}

func TestSumsMatchMinimax(t *testing.T) {
	testkit.Check(t, 400, func(t *rapid.T) {
		checkSum(t, drawRules(t, anyTakes, anyLeaves), rapid.SliceOfN(rapid.Int64Range(0, 16), 2, 3).Draw(t, "piles"))
	})
	testkit.Check(t, 100, func(t *rapid.T) {
		checkSum(t, taking(rangeTakes.Draw(t, "take")), rapid.SliceOfN(rapid.Int64Range(0, 50), 2, 2).Draw(t, "piles"))
	})
	testkit.Check(t, 30, func(t *rapid.T) {
		checkSum(t, drawRules(t, smallTakes, anyLeaves), rapid.SliceOfN(rapid.Int64Range(0, 2), 9, 20).Draw(t, "piles"))
	})
	testkit.Check(t, 200, func(t *rapid.T) {
		rules := drawOctal(t)
		rules.Misere = rapid.Bool().Draw(t, "misere")
		checkSum(t, rules, rapid.SliceOfN(rapid.Int64Range(0, 9), 1, 2).Draw(t, "piles"))
	})
}

// However deep its tree has grown, a row must find the move that a scan does.
func TestRowMatchesASlice(t *testing.T) {
	testkit.Check(t, 30, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		piles := make([]int64, 1+random.IntN(300))
		for i := range piles {
			piles[i] = random.Int64N(1e6)
		}
		r := newRow(slices.Clone(piles))
		for range 1000 {
			i, key := random.IntN(len(piles)), 2+random.Int64N(5)
			m := Move{Pile: i, Leave: random.Int64N(piles[i] + 1)}
			m.Split = m.Leave / 2 * random.Int64N(2)
			r.apply(m)
			piles = m.applyTo(piles)
			moveIn := func(n int64) (Move, bool, error) { return Move{Take: n % 97}, n%key == 1, nil }
			want := choice{key: searchKey{value: uint64(key)}}
			for i, n := range piles {
				if m, ok, _ := moveIn(n); ok && (!want.ok || m.Take < want.move.Take) {
					want.move, want.ok = Move{Pile: i, Take: m.Take}, true
				}
			}
			search := rowSearch{key: searchKey{value: uint64(key)}, moveIn: moveIn}
			if got, err := search.least(&r); got != want || err != nil || r.at(i) != piles[i] {
				t.Fatalf("%v, want %v; %v", got, want, err)
			}
		}
		if !slices.Equal(r.appendTo(nil), piles) {
			t.Fatal("the piles differ")
		}
	})
}

// A turn must not look at every pile, or a long game among many takes quadratic time.
func TestATurnLooksAtFewPiles(t *testing.T) {
	looks := 0
	r := newRow(slices.Repeat([]int64{5}, 100_000))
	search := rowSearch{moveIn: func(n int64) (Move, bool, error) { looks++; return Move{Take: n}, n > 0, nil }}
	for range 1000 {
		r.apply(testkit.Must(search.least(&r)).move)
	}
	if looks > 150_000 || r.at(999) != 0 || r.at(1000) != 5 {
		t.Errorf("%d looks, and piles of %d and %d", looks, r.at(999), r.at(1000))
	}
}

func TestAPositionIsSolvedOnce(t *testing.T) {
	for _, c := range []struct {
		rules Rules
		piles []int64
	}{
		{PrimeComposite(58), []int64{526}}, {PrimeComposite(200), []int64{1e18}}, {taking("square"), []int64{5000}},
		{taking("square"), []int64{7, 13, 29}}, {Rules{Octal: "0.77", Misere: true}, []int64{12}},
	} {
		ctx, ran := forcing("")
		p := testkit.Must(NewPosition(ctx, c.rules, c.piles, Plan{Turns: 3, Line: true}))
		solved := maps.Clone(ran)
		ratings, line := collect(game.Rate(ctx, p)), collect(game.Line(ctx, p))
		report := testkit.Must(game.Review(ctx, p, []Move{ratings[len(ratings)-1].Move}))
		collect(game.Rate(ctx, report.End))
		if !maps.Equal(ran, solved) || len(line) == 0 {
			t.Errorf("%v: %v, and then %v", c.piles, solved, ran)
		}
	}
}

// The context that solved a position may end while the position lives on.
func TestAPositionOutlivesItsContext(t *testing.T) {
	rules := Rules{Rule: Rule{set("1..9000"), intset.Func("rare", func(n int64) bool { return n%4001 == 0 })}}
	short, cancel := context.WithCancel(ctx)
	p := testkit.Must(NewPosition(short, rules, []int64{20_000}, Plan{Turns: 1}))
	cancel()
	if moves := collect(game.Rate(ctx, p)); len(moves) != 2 {
		t.Errorf("the moves are %v", moves)
	}
	var zero Position
	if _, found, err := zero.Best(ctx); found || err != nil || zero.Outcome().Winner != game.Second || collect(game.Line(ctx, &zero)) != nil ||
		collect(zero.Moves(ctx)) != nil || zero.Play(ctx, Move{}) == nil || zero.Pile(0) != -1 {
		t.Error("the zero Position has something")
	}
}

// The shortcuts must agree with the engines, which agree with minimax.
func TestShortcutsChangeNothing(t *testing.T) {
	cycles, windows := 0, 0
	testkit.Check(t, 300, func(t *rapid.T) {
		const end = 60_000
		rules := drawRules(t, rapid.OneOf(rangeTakes, finiteTakes), anyLeaves)
		g := testkit.Must(newSolver(ctx, rules, end))
		if rapid.Bool().Draw(t, "winner only") {
			g = g.winnerOnly()
		}
		from := end - rapid.Int64Range(0, 500).Draw(t, "piles")
		h := testkit.Must(g.shortcut(ctx, wish{keep: from, end: end, top: end, filter: keepAll}))
		if h == nil {
			return
		} else if h.length > 0 {
			cycles, from = cycles+1, 0
		} else {
			windows++
		}
		want := allScores(t, ctx, g, end)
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
		var want, got []game.Outcome
		var wantLosing, wantWinning []int64
		results := newTwin(rules, to).table(to)[game.First][from:]
		for i, r := range results {
			want = append(want, r.Outcome)
			if r.Winner == game.Second {
				wantLosing = append(wantLosing, from+int64(i))
			} else {
				wantWinning = append(wantWinning, from+int64(i))
			}
		}
		s := Sequence{rules, from, to}
		for _, term := range collect(s.Outcomes(ctx)) {
			got = append(got, term.Value)
		}
		count := testkit.Must(s.CountLosing(ctx))
		if !slices.Equal(got, want) || !slices.Equal(collect(s.Losing(ctx)), wantLosing) || int(count) != len(wantLosing) {
			t.Fatalf("%d losing piles, want %d", count, len(wantLosing))
		}
		isSame := func(term Term[Result], want Result) bool { return same(term.Value, want) }
		if !slices.Equal(collect(s.Winning(ctx)), wantWinning) || !slices.EqualFunc(collect(s.Results(ctx)), results, isSame) {
			t.Fatal("the winning piles or the best moves differ")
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
		var terms, records []Term[int64]
		zeros := int64(0)
		for n := from; n <= to; n++ {
			terms = append(terms, Term[int64]{n, values[n]})
			if int64(slices.Index(values, values[n])) == n {
				records = append(records, Term[int64]{n, values[n]})
			}
			zeros += 1 - min(values[n], 1)
		}
		s := Sequence{rules, from, to}
		if got := collect(s.Records(ctx)); !slices.Equal(collect(s.Grundy(ctx)), terms) || !slices.Equal(got, records) || testkit.Must(s.CountLosing(ctx)) != zeros {
			t.Fatalf("records %v, want %v", got, records)
		}
	})
}

func TestPeriodsHoldAndAreLeast(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		const end = 2500
		rules := drawRules(t, rapid.OneOf(finiteTakes, endlessTakes), periodicLeaves)
		w := newTwin(rules, end)
		values := w.grundy(end)
		if rules.Misere || !rules.Impartial(ctx) {
			table := w.table(end)
			for n := range values {
				values[n] = int64(table[game.First][n].Winner + 2*table[game.Second][n].Winner)
			}
		}
		// The least length that holds from a quarter of the way on, and then its least start.
		holds := func(start, length int64) bool { return slices.Equal(values[start:end+1-length], values[start+length:]) }
		want := Period{Length: 1}
		for want.Length < end/4 && !holds(end/4, want.Length) {
			want.Length++
		}
		if want.Length == end/4 {
			t.Skip("the period is too long to see")
		}
		for !holds(want.Start, want.Length) {
			want.Start++
		}
		if got := testkit.Must(FindPeriod(ctx, rules, 1<<16)); (got.Length > 0 || isPeriodic(rules)) && (got.Start != want.Start || got.Length != want.Length) {
			t.Fatalf("%+v, want %+v", got, want)
		}
	})
}

func isPeriodic(rules Rules) bool {
	_, _, first := rules.Of(game.First).Take.Period()
	_, _, second := rules.Of(game.Second).Take.Period()
	return first && second && !strings.Contains(rules.Of(game.First).Take.String()+rules.Of(game.Second).Take.String(), "1000")
}

func TestOwnSet(t *testing.T) {
	palindrome := intset.Func("binary palindrome", func(n int64) bool { return slices.Contains([]int64{0, 1, 3, 5, 7, 9, 15, 17, 21, 27, 31}, n) })
	rules := Rules{Rule: Rule{Take: intset.Range(1, 6), Leave: palindrome}}
	for n, want := range newTwin(rules, 40).table(40)[game.First] {
		if got := testkit.Must(Solve(ctx, rules, int64(n))); !same(got, want) {
			t.Errorf("pile %d: %v, want %v", n, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	misere := Rules{Rule: Rule{set("1..3"), set("not 5")}, Misere: true}
	for _, c := range []struct {
		rules Rules
		piles []int64
		want  string
	}{
		{taking("square"), []int64{1e18}, "it needs"},
		{taking("prime"), []int64{1e15}, "it needs"},
		{taking("square"), []int64{1e18, 5}, "it needs"},
		{misere, []int64{1e7, 1e7}, "too large: it needs"},
		{Rules{Octal: "0.77", Misere: true}, []int64{200}, "too large: it needs"},
		{Rules{Octal: "0.3030..."}, []int64{1}, "several digits"},
		{Rules{Octal: "skittles"}, []int64{1}, "kayles"},
		{taking("factorial"), []int64{1e18}, "it needs"},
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

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left *int
}

func (c countdown) Err() error {
	*c.left--
	if *c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Each of these would take hours. It must be under way when its context ends, and stop soon after.
func TestCancel(t *testing.T) {
	solve := func(rules Rules, piles ...int64) func(context.Context) error {
		return func(ctx context.Context) error { _, err := Solve(ctx, rules, piles...); return err }
	}
	count := func(rules Rules, to int64) func(context.Context) error {
		return func(ctx context.Context) error { _, err := Sequence{rules, 0, to}.CountLosing(ctx); return err }
	}
	for name, work := range map[string]func(context.Context) error{
		"ranges":       solve(PrimeComposite(5000), 1e17),
		"a set":        solve(taking("prime and even"), 1e17),
		"table":        count(Rules{Rule: Rule{set("1,3,4"), set("not square")}}, 1e15),
		"classes":      count(taking("square"), 1e9),
		"masks":        solve(taking("factorial"), 1e8, 1),
		"counts":       solve(taking("square"), 1e7, 1),
		"sparse space": solve(Rules{Octal: "0.007"}, 1e17),
		"period":       func(ctx context.Context) error { _, err := FindPeriod(ctx, Rules{Octal: "0.6"}, 1e9); return err },
	} {
		left := 200
		if err := work(countdown{ctx, &left}); !errors.Is(err, context.Canceled) || left < -1000 {
			t.Errorf("%s: error %v, after %d more looks", name, err, -left)
		}
	}
}

// A search has contexts of its own, which hear only of one that really ends.
func TestCancelASearch(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := NewPosition(ctx, Rules{Rule: Rule{Take: set("1..3")}, Misere: true}, []int64{8000, 8000}, Plan{Ask: Turns}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error %v", err)
	}
}

// Two piles of 3300 have over 5,000,000 positions. With takes of 1 to 3, Bouton's rule says who wins.
func TestALargeSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	if got := testkit.Must(Solve(ctx, Rules{Rule: Rule{Take: set("1..3")}, Misere: true}, 3301, 3302)); got.Winner != game.First || got.Move.Pile != 1 || got.Move.Take != 2 {
		t.Errorf("%+v, by %+v", got.Outcome, got.Move)
	}
}

func BenchmarkPiles(b *testing.B) {
	many := make([]int64, 10_000)
	for i := range many {
		many[i] = int64(i % 20)
	}
	for name, call := range map[string]func(){
		"Solve":      func() { testkit.Must(Solve(ctx, PrimeComposite(300), 1e7)) },
		"Solve tiny": func() { testkit.Must(Solve(ctx, PrimeComposite(58), 526)) },
		"Line": func() {
			collect(game.Line(ctx, testkit.Must(NewPosition(ctx, taking("square"), many, Plan{Line: true}))))
		},
		"Rate": func() {
			collect(game.Rate(ctx, testkit.Must(NewPosition(ctx, taking("square"), many, Plan{Turns: 1}))))
		},
		"Grundy":     func() { collect(Sequence{taking("prime"), 0, 1e5}.Grundy(ctx)) },
		"Count":      func() { testkit.Must(Sequence{taking("square"), 0, 1e6}.CountLosing(ctx)) },
		"FindPeriod": func() { testkit.Must(FindPeriod(ctx, Rules{Octal: "0.16"}, 0)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
		})
	}
}

func FuzzOctal(f *testing.F) {
	f.Add("0.77")
	f.Add("4.005")
	f.Add("0.137...")
	f.Add("Dawson's Kayles")
	f.Fuzz(func(t *testing.T, code string) {
		if o, err := parseOctal(code); err == nil && (slices.Max(o.digits) > 7 || o.digits[0]&^leavesTwo != 0) {
			t.Errorf("%q gave %v", code, o)
		}
	})
}
