package pile

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/intset"
)

func set(text string) intset.Set { return testkit.Must(intset.Parse(text)) }

func taking(text string) Rules { return Rules{Rule: Rule{Take: set(text)}} }

// A twin plays by plain minimax, and shares nothing with the engines.
type twin struct {
	rules        Rules
	takes, leave [2][]bool
	known        map[string]Result
}

func newTwin(rules Rules, limit int64) *twin {
	w := &twin{rules: rules, known: map[string]Result{}}
	for p := range game.Player(2) {
		for n := range limit + 1 {
			w.takes[p] = append(w.takes[p], n > 0 && rules.Of(p).Take.Contains(n))
			w.leave[p] = append(w.leave[p], rules.Of(p).Leave.Contains(n))
		}
	}
	return w
}

func (w *twin) moves(p game.Player, piles []int64) (moves []Move) {
	code, endless := strings.CutSuffix(w.rules.Octal, "...")
	digits := strings.Replace(code, ".", "", 1)
	for i, n := range piles {
		if endless {
			digits += strings.Repeat(digits[len(digits)-1:], int(n))
		}
		for take := range n + 1 {
			m := Move{Pile: i, Take: take, Leave: n - take}
			if digits == "" && w.takes[p][take] && w.leave[p][m.Leave] {
				moves = append(moves, m)
			}
			if take >= int64(len(digits)) {
				continue
			}
			digit := digits[take] - '0'
			if m.Leave == 0 && digit&1 != 0 || m.Leave > 0 && digit&2 != 0 {
				moves = append(moves, m)
			}
			for m.Split = 1; digit&4 != 0 && 2*m.Split <= m.Leave; m.Split++ {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

func prefers(p game.Player, a, b game.Outcome) bool {
	if a.Winner != b.Winner {
		return a.Winner == p
	}
	return a.Turns != b.Turns && (a.Turns < b.Turns) == (a.Winner == p)
}

func (w *twin) after(p game.Player, piles []int64, m Move) game.Outcome {
	next := m.applyTo(slices.Clone(piles))
	slices.Sort(next)
	o := w.solve(p.Other(), next).Outcome
	return game.Outcome{Winner: o.Winner, Turns: o.Turns + 1}
}

func (w *twin) solve(p game.Player, piles []int64) Result {
	key := fmt.Sprint(p, piles)
	r, ok := w.known[key]
	if ok {
		return r
	}
	r.Outcome = game.Decided(p, w.rules.Misere, 0)
	for _, m := range w.moves(p, piles) {
		o := w.after(p, piles, m)
		if r.Move == nil || prefers(p, o, r.Outcome) || o == r.Outcome && m.Take < r.Move.Take {
			r = Result{o, &m}
		}
	}
	w.known[key] = r
	return r
}

// table solves the single piles up to limit. It is solve without the map, for
// larger piles.
func (w *twin) table(limit int64) (results [2][]Result) {
	for n := range limit + 1 {
		for p := range game.Player(2) {
			r, take := Result{Outcome: game.Decided(p, w.rules.Misere, 0)}, int64(0)
			for t := int64(1); t <= n; t++ {
				if w.takes[p][t] && w.leave[p][n-t] {
					o := results[1-p][n-t].Outcome
					o.Turns++
					if take == 0 || prefers(p, o, r.Outcome) {
						r.Outcome, take = o, t
					}
				}
			}
			if take > 0 {
				r.Move = &Move{Take: take, Leave: n - take}
			}
			results[p] = append(results[p], r)
		}
	}
	return results
}

func (w *twin) grundy(limit int64) (values []int64) {
	for n := range limit + 1 {
		seen := make([]bool, 2*n+2)
		for _, m := range w.moves(game.First, []int64{n}) {
			value := values[m.Leave-m.Split]
			if m.Split > 0 {
				value ^= values[m.Split]
			}
			seen[value] = true
		}
		values = append(values, int64(slices.Index(seen, false)))
	}
	return values
}

func same(a, b Result) bool {
	return a.Outcome == b.Outcome && (a.Move == b.Move || a.Move != nil && b.Move != nil && *a.Move == *b.Move)
}

var (
	rangeTakes = rapid.Custom(func(t *rapid.T) string {
		lo := rapid.IntRange(1, 12).Draw(t, "lo")
		return fmt.Sprintf("%d..%d", lo, lo+rapid.IntRange(0, 20).Draw(t, "more"))
	})
	finiteTakes = rapid.Custom(func(t *rapid.T) string {
		part := rapid.OneOf(rangeTakes, rapid.StringMatching(`[1-9]|1[0-9]`), rapid.StringMatching(`[1-9]`))
		return strings.Join(rapid.SliceOfN(part, 1, 4).Draw(t, "parts"), ",")
	})
	denseTakes = rapid.SampledFrom([]string{
		"prime", "composite", "odd", "even", "mod(3,1)", "mod(5,2),mod(5,3)", "not mod(4,0)", "prime and 30..",
		"prime,1", "odd and ..700", "prime and mod(4,1)", "mod(6,1),2,300..340",
	})
	anyTakes = rapid.OneOf(rangeTakes, finiteTakes, denseTakes, endlessTakes, rapid.SampledFrom([]string{
		"any", "7..", "square", "cube", "fibonacci", "factorial", "power(2)", "triangular", "not 3", "1,5,260,517", "not any", "1..70,300",
	}))
	// These repeat for ever, or keep to some remainders.
	endlessTakes = rapid.OneOf(rapid.Custom(func(t *rapid.T) string {
		modulus := rapid.IntRange(2, 9).Draw(t, "modulus")
		tail := fmt.Sprintf("mod(%d,%d)", modulus, rapid.IntRange(0, modulus-1).Draw(t, "rest"))
		return rapid.SampledFrom([]string{"", "", "not ", "1,", "2,5,", "12.. and ", "3,mod(4,2),"}).Draw(t, "more") + tail
	}), rapid.SampledFrom([]string{
		"power(2)", "power(3)", "power(4)", "power(6)", "1,prime", "square and odd", "1,2,3,power(5)", "factorial", "1,2,100,1000", "2,7,81", "odd and prime", "not square", "not triangular and not 2",
	}))
	periodicLeaves = rapid.SampledFrom([]string{
		"any", "any", "any", "odd", "even", "not mod(3,0)", "not mod(7,2)", "5..", "not 13", "mod(4,1),mod(6,0)", "..40", "not 20..23 and not mod(11,3)",
	})
	anyLeaves = rapid.OneOf(periodicLeaves, rapid.SampledFrom([]string{
		"prime", "composite", "not prime", "square", "not square", "triangular", "not fibonacci", "prime,square", "odd and composite", "not any",
	}))
)

func drawRule(t *rapid.T, takes, leaves *rapid.Generator[string]) Rule {
	return Rule{set(takes.Draw(t, "take")), set(leaves.Draw(t, "leave"))}
}

func drawRules(t *rapid.T, takes, leaves *rapid.Generator[string]) Rules {
	rules := Rules{Rule: drawRule(t, takes, leaves), Misere: rapid.Bool().Draw(t, "misere")}
	if rapid.Bool().Draw(t, "partisan") {
		second := drawRule(t, takes, leaves)
		rules.Second = &second
	}
	return rules
}

// forcing returns a context in which one engine is used wherever it can be, and
// counts what ran.
func forcing(engine string) (context.Context, map[string]int) {
	return withEffort(func(e *effort) { e.engine = engine })
}

func withEffort(change func(*effort)) (context.Context, map[string]int) {
	e, ran := tuned, map[string]int{}
	e.ran = func(name string) { ran[name]++ }
	change(&e)
	return context.WithValue(ctx, effortKey{}, e), ran
}

// collect returns all that an iterator yields.
func collect[T any](items iter.Seq2[T, error]) (all []T) {
	for item, err := range items {
		all = append(all, testkit.Must(item, err))
	}
	return all
}

func drawOctal(t *rapid.T) Rules {
	return Rules{Octal: rapid.StringMatching(`[004]\.[0-7]{1,4}`).Draw(t, "code")}
}

func drawEndlessOctal(t *rapid.T) Rules {
	return Rules{Octal: rapid.StringMatching(`[004]\.([0-7]{1,3}|[03]{0,2}3)\.\.\.`).Draw(t, "code")}
}
