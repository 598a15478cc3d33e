package script

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script/internal/compile"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/testkit"
)

func load(t *testing.T, text string, options Options) *Rules {
	t.Helper()
	rules, err := Load(t.Context(), "rules.star", strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// solve solves a file from its start, or else from 5.
func solve(ctx context.Context, text string, options Options, interpreted bool) (told string, err error) {
	rules, err := Load(ctx, "rules.star", strings.NewReader(text), options)
	if err != nil {
		return "", err
	}
	rules.moves.interpreted = interpreted
	start, ok := rules.Start()
	if !ok {
		start = []int64{5}
	}
	solution, err := retrograde.Solve(ctx, rules.Game(), retrograde.At(start...), retrograde.Plan{Census: true})
	if err != nil {
		return "", err
	}
	census := testkit.Must(solution.Census(ctx))
	p := testkit.Must(solution.Position(ctx, game.First, start...))
	best, _, err := p.Best(ctx)
	return fmt.Sprint(p.Value(), best, census), err
}

func TestALineIsFoundHoweverItIsSpelt(t *testing.T) {
	for _, body := range []string{
		"for k in range(1, a + 1): move(a - k, b)",
		"for x in range(a): move(x, b)",
		"for x in reversed(range(a)): move(x, b)",
		"for x in range(a - 1, -1, -1): move(x, b)",
		"for x in list(range(a))  : move(x, b)",
		"for x in range(a)[::-1]: move(x, b)",
		"for i, x in enumerate(range(a)): move(x, b - i)",
		"for k in range(1, 101):\n  if k <= a: move(a - k, b)",
		"[move(a - k, b - k) for k in range(1, min(a, b) + 1)]",
		"k = 1\n while k <= a:\n  move(a - k, b)\n  k += 1",
		"while a > 0:\n  a -= 1\n  move(a, b)",
		"k = 0\n while True:\n  k = k + 2\n  if k > a: break\n  move(a - k, b)",
		"for k in range(1, max(a, b) + 1):\n  if k > a: continue\n  move(a - k, b)",
		"for dx, dy in [(1, 0), (1, 1)]:\n  k = 1\n  while a - k * dx >= 0 and b - k * dy >= 0:\n   move(a - k * dx, b - k * dy)\n   k += 1",
		"for k in range(1, a + 1): go(a - k, b)",
		"for k in range(1, a + 1): move(*sorted([a - k, b]))",
		"for k in range(1, a + 1): move(min(a - k, b), max(a - k, b))",
		"for k in range(1, a + 1):\n  p = [a, b]\n  p[0] -= k\n  move(*p)",
		"p = (a, b)\n for i in range(len(p)):\n  for x in range(p[i]): move(*(p[:i] + (x,) + p[i + 1:]))",
		"for x in range(a - 7, -1, -7): move(x, b)",
		"for k in range(1, a // 3 + 1): move(a - k * (b % 2 + 2), b)",
		"for x in range(a + 1):\n  if x != a: move(x, b)",
		"for k in range(1, a // 2): split((k, b), (a - k, b))",
	} {
		rules := load(t, "def go(x, y):\n if x >= 0: move(x, y)\ndef moves(a, b):\n "+body, Options{})
		var interpreted int
		position := []int64{5000, 3000}
		got, want := list(sourceOf(rules, &interpreted).Lister(), 0, position), list(interpreterOf(rules), 0, position)
		if !got.equal(want) || got.runs == 0 || got.words > 100 || interpreted > 0 {
			t.Errorf("%s\n%d runs in %d words; the same moves: %v", body, got.runs, got.words, got.equal(want))
		}
	}
}

// These are as people write them, and none may need the interpreter.
func TestUsualRulesAreCompiled(t *testing.T) {
	texts := []string{
		"start = ((3, 4, 2), True)\ndef moves(piles, mine):\n for i, n in enumerate(piles):\n  if n and (mine or i): move(piles[:i] + (n - 1,) + piles[i + 1:], not mine)",
		"start = [2, 3, 1]\ndef moves(row):\n for i in range(len(row)):\n  rest = list(row)\n  rest.pop(i)\n  move(rest)",
		"start = (((1, 0), (1, 1)),)\ndef moves(rows):\n for r in range(2):\n  for c in range(2):\n   if rows[r][c]: move(tuple([tuple([0 if (i, j) == (r, c) else rows[i][j] for j in range(2)]) for i in range(2)]))",
		"start = (9,)\ndef moves(*p):\n for i in range(len(p)):\n  for k in range(1, p[i] // 2 + 1): move(*sorted([x for x in p[:i] + (k, p[i] - k) + p[i + 1:] if x > 1]))",
		"start = 12\ndef moves(n, last = 0):\n for k in (1, 2, 3):\n  if k != last and k <= n: move(n - k, k)",
		"start = 60\ndef moves(n):\n best = None\n for d in divisors(n):\n  if d < n and (best == None or d > best): best = d\n if best: move(best); move(n - 1)",
		"start = 40\ndef moves(n):\n if n % 2: step = 1\n elif n: step = 2\n if n: move(n - step)",
		"start = 255\ndef moves(mask):\n def visit(i, left):\n  if i == 8: return\n  if left >> i & 1 and mask & 1 << i:\n   move(left ^ 1 << i)\n   visit(i + 1, left ^ 1 << i)\n  elif left == mask: visit(i + 1, left)\n visit(0, mask)",
		"def adder(k): return lambda n: n - k\nSTEPS = [adder(1), adder(3)]\nstart = 20\ndef moves(n):\n for f in STEPS:\n  if f(n) >= 0: move(f(n))",
		"NEXT = {1: [0], 2: [0, 1], 7: [2, 1], 0: []}\nstart = 7\ndef moves(v):\n for w in NEXT[v]: move(w)",
		"start = 30\ndef moves(n):\n for k in numbers('square and 1..'):\n  if k > n: break\n  move(n - k)",
		"start = 1 << 40\ndef moves(n):\n if n in range(1 << 39, 1 << 41): move(n // 3)",
		"start = 300\ndef moves(n):\n if n < 0: fail('no pile has %d stones' % n)\n digits, m = [], n\n while m:\n  digits.append(m % 10)\n  m //= 10\n if n: move(n - max(digits))",
		"start = 9000\ndef moves(n):\n if n < 9000: return\n for p in numbers('prime'):\n  if p > n: break\n  move(max([n - p, 3], key = lambda v: -v))",
		"MOVES = [('up', 1), ('far', 5)]\nstart = 20\ndef moves(n):\n for name, k in MOVES:\n  if k <= n and name != 'down': move(n - k)",
	}
	for _, b := range Builtins() {
		if b.Name != "connect-four" && b.Name != "quixo" || !testing.Short() {
			texts = append(texts, strings.Replace(b.Source, `"HEIGHT", 4`, `"HEIGHT", 3`, 1))
		}
	}
	for _, text := range texts {
		got, err := solve(t.Context(), text, Options{Slow: func(e *Error) { t.Errorf("%s\n%v", text, e) }}, false)
		if want, _ := solve(t.Context(), text, Options{}, true); got != want || err != nil {
			t.Errorf("%s\ngot %s, want %s; error %v", text, got, want, err)
		}
	}
}

// Each of these goes wrong if the runtime takes 0 < x for x < 0.
func TestZeroAgainstAnAnd(t *testing.T) {
	for _, body := range []string{
		"if 0 < a & 1: move(1)",
		"if 0 >= a & -2: move(1)",
		"for k in range(a & 63):\n  move(k)\n  break",
		"zero = 0\n while True:\n  if zero < (a & 6) >> zero: move(1)\n  if a * 0 == 0: break\n  zero += 1",
	} {
		rules := load(t, "def moves(a):\n "+body, Options{})
		for a := int64(-4); a < 4; a++ {
			if got, want := list(rules.moves.Lister(), 0, []int64{a}), list(interpreterOf(rules), 0, []int64{a}); !got.equal(want) {
				t.Errorf("%s\nat %d: %v, want %v", body, a, got, want)
			}
		}
	}
}

// Here a is 5 on one path, and that must not be taken for a itself once the paths have met.
func TestAConstantForgetsItsVariable(t *testing.T) {
	rules := load(t, "def moves(a):\n move(a - (a if a == 5 else 5))", Options{})
	if got := list(rules.moves.Lister(), 0, []int64{2}); !slices.Equal(got.moves, []string{"[[-3]] 0"}) {
		t.Errorf("%v", got)
	}
}

func TestTheInterpreterTakesTheRest(t *testing.T) {
	for _, c := range []struct{ text, twin, place string }{
		{"start = 'aaaaa'\ndef moves(s):\n if s: move(s[1:])\n if len(s) > 1: move(s[2:])", "start = 5\ndef moves(n):\n if n: move(n - 1)\n if n > 1: move(n - 2)", "rules.star:1:1: a position that"},
		{"def moves(n):\n for c in str(n).elems():\n  if n: move(n - int(c))", "def moves(n):\n if n: move(0)", "rules.star:2:14: str is not compiled"},
		{"def moves(n):\n seen = set([n])\n if n: move(n - len(seen))", "def moves(n):\n if n: move(n - 1)", "rules.star:2:12: set is not compiled"},
		{"def moves(n):\n if n: move((n << 62 >> 62) - 1)", "def moves(n):\n if n: move(n - 1)", "rules.star:2:16: a number over 64 bits"},
		{"def make(k, old):\n if old: move(old[0]())\n return (lambda: k,)\ndef moves(n):\n f = None\n for k in (n - 1, n + 1):\n  if n: f = make(k, f)", "def moves(n):\n if n: move(n - 1)", "rules.star:3:"},
		{"start = 1\ndef moves(n):\n if n < 1 << 70: move(n * 2)", "start = 70\ndef moves(n):\n if n: move(n - 1)", "rules.star:3:"},
		{"start = (set([1, 2, 3]),)\ndef moves(s):\n for x in s: move(s - set([x]))", "start = 7\ndef moves(m):\n for x in (1, 2, 4):\n  if m & x: move(m - x)", "rules.star:1:1"},
	} {
		var notes []string
		got, err := solve(t.Context(), c.text, Options{Slow: func(e *Error) { notes = append(notes, e.Error()) }}, false)
		want, _ := solve(t.Context(), c.twin, Options{}, false)
		withoutMove := func(told string) string {
			return told[:strings.Index(told, "} {0 ")] + told[strings.LastIndex(told, "{"):]
		}
		if err != nil || withoutMove(got) != withoutMove(want) || len(notes) != 1 || !strings.HasPrefix(notes[0], c.place) {
			t.Errorf("%s\ngot %s, want %s; notes %q; error %v", c.text, got, want, notes, err)
		}
	}
}

func TestFaultsNameTheirPlaceAndTheCure(t *testing.T) {
	for body, want := range map[string]string{
		"move(n ** 2)":                      ":2:|write pow(a, b)",
		"if 0 < n < 9: move(0)":             ":2:|a < b and b < c",
		"yield n - 1":                       ":2:|write move(x, y)",
		"pass\nimport math":                 ":3:|no imports",
		"pass\nfrom functools import cache": ":3:|no imports",
		"move(math.isqrt(n))":               ":2:|no imports",
		"return [n - 1, n - 2]":             ":2:2: moves must return nothing|at the position (5)|call move for each",
		"if n: move(0)\n return True":       ":3:2|return win()",
		"if any(k for k in [n]): pass":      ":2:|square brackets",
		"if n is None: pass":                ":2:|write == or !=",
		"if n in {1, 2}: pass":              ":2:|set([1, 2])",
		"move(n / 2)":                       ":2:6|at the position (5)|write //",
		"move(n - (n > 0))":                 ":2:9|int(condition)",
		"move(n, n)":                        ":2:6|has 1 value, not 2",
		"move(10 // (n - 2) * 0 + n - 1)":   ":2:10: floored division by zero, at the position (2)",
		"SEEN.append(n)\nSEEN = []":         ":2:|top level's values cannot change",
		"move(*[n], n)":                     ":2:|must come last",
		"x = [n]\n x.sort()":                ":3:|sorted(items)",
		"x = list(numbers('prime'))":        ":2:|has no end",
		"x = numbers('primes and')":         ":2:|numbers:",
		"print(f'{n}')":                     ":2:|f-string",
		"move(n \u2212 1)":                  ":2:|long dash",
		"assert n":                          ":2:|fail(",
		"moves(n)":                          ":2:|stack overflow",
		"move(len)":                         ":2:6|cannot hold",
		"param('N', 1)":                     ":2:|top level",
		"move(0)\n\x00 move(1)":             ":3:|NUL",
		"pass\ndef f(n):\n    if n:\n        pass\n\tpass": ":6:|how wide a tab is",
		"pass\nmove(1)":                      ":3:|only while moves runs",
		"pass\nstart = (1, 2)\nmoves = None": "no function named moves",
	} {
		_, err := solve(t.Context(), "def moves(n):\n "+body, Options{}, false)
		for part := range strings.SplitSeq(want, "|") {
			if !errors.As(err, new(*Error)) || !strings.HasPrefix(err.Error(), "rules.star") || !strings.Contains(err.Error(), part) {
				t.Errorf("%s\nerror %.300v, want %q", body, err, part)
			}
		}
	}
}

func TestACheckAsksTheInterpreter(t *testing.T) {
	rules, interpreted := load(t, "def moves(n):\n if n: move(n - 1)", Options{}), 0
	rules.moves.onInterpret = func() { interpreted++ }
	solution := testkit.Must(retrograde.Solve(t.Context(), rules.Game(), retrograde.At(99), retrograde.Plan{}))
	if err := solution.Verify(t.Context()); err != nil || interpreted != 100 {
		t.Errorf("it ran %d positions; error %v", interpreted, err)
	}
}

func TestParams(t *testing.T) {
	const text = "N = param('N', 8)\nstart = N\ndef moves(n): pass"
	if start, _ := load(t, text, Options{Params: map[string]int64{"N": -3}}).Start(); !slices.Equal(start, []int64{-3}) {
		t.Errorf("start %v", start)
	}
	if _, err := solve(t.Context(), text, Options{Params: map[string]int64{"n": 1}}, false); err == nil || !strings.Contains(err.Error(), "no parameter n, only N") {
		t.Errorf("error %v", err)
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const text = "# é\nstart = 9\ndef moves(n):\n\tif n:\n\t\tmove(n - 1)"
	want := testkit.Must(solve(t.Context(), text, Options{}, false))
	wide := "\xff\xfe"
	for _, c := range text {
		wide += string([]byte{byte(c), 0})
	}
	for _, saved := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "é", "\xe9"), wide} {
		if got, err := solve(t.Context(), saved, Options{}, false); got != want {
			t.Errorf("%q: got %s; error %v", saved, got, err)
		}
	}
}

func TestRulesThatNeverEndStopWithTheirContext(t *testing.T) {
	for _, text := range []string{
		"def moves(n):\n while True: pass",
		"def moves(n):\n while str(n): pass",
		"while True: pass",
		"x = max(range(1 << 60))",
		"def f(n): return n and f(n - 1) + f(n - 1)\ndef moves(n): f(n + 90)",
		"def moves(n):\n for k in numbers('prime and square'): move(k)",
		"x = [k for k in numbers('prime and square')]",
		"def moves(n): divisors(2147483647 * 2147483629)",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := solve(ctx, text, Options{}, false); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s\nerror %v", text, err)
		}
		cancel()
	}
}

func TestRulesThatEatMemoryAreRefused(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(memory.InUse()) + 100<<20))
	for _, text := range []string{
		"x = [0] * 1000000000",
		"x = [0]\nx *= 1000000000",
		"x = (0,) * 1000\ny = 1000000 * x",
		"x = list(range(1 << 40))",
		"x = []\nx.extend(range(1 << 40))",
		"x = []\nx += range(1 << 40)",
		"x = [1]\nwhile True: x = x + x",
		"x = 'a'\nwhile True: x += x",
		"def moves(n):\n x = []\n while True: x.append(n)",
		"def moves(n):\n while True: move(n * n % 7)",
		"def moves(n): move(*range(1 << 40))",
	} {
		if _, err := solve(t.Context(), text, Options{}, false); !errors.As(err, new(*game.MemoryError)) {
			t.Errorf("%s\nerror %v", text, err)
		}
	}
}

func TestExpressionsAreExactCompiledOrNot(t *testing.T) {
	rules := load(t, "LIMIT = 9\ndef half(n): return n // 2\ndef moves(a, *rest): pass", Options{})
	term := testkit.Must(rules.Term(t.Context(), "--sum", "half(a) * rest[0] + LIMIT"))
	condition := testkit.Must(rules.Condition(t.Context(), "--where", "a % 3 and len(rest) == 1"))
	var got big.Int
	for a := int64(-10); a < 2*interpretedCalls; a++ {
		position := []int64{a, 1 << 52}
		want := new(big.Int).Lsh(big.NewInt(a>>1), 52)
		want.Add(want, big.NewInt(9))
		if err := term.Value(t.Context(), position, &got); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("at %d: %v, want %v; error %v", a, &got, want, err)
		}
		if holds := testkit.Must(condition.Holds(t.Context(), position)); holds != (a%3 != 0) {
			t.Fatalf("at %d: %v", a, holds)
		}
	}
	if condition.fixedLister == nil {
		t.Error("the condition was never compiled")
	}
	if err := term.Value(t.Context(), []int64{1}, &got); err == nil || !strings.HasPrefix(err.Error(), "--sum:1:") {
		t.Errorf("error %v", err)
	}
}

func TestAnyPositionComesBackWhole(t *testing.T) {
	rules := load(t, "start = (1, (2,))\ndef moves(a, b): pass", Options{})
	for text, json := range map[string]string{
		`(1, (2, 3))`:                `[1,[2,3]]`,
		`(-9223372036854775808, ())`: `[-9223372036854775808,[]]`,
		`(True, [None, "é<\"", 123456789012345678901234567890])`:                           `[true,[null,"é\u003c\"",123456789012345678901234567890]]`,
		`(set([1]), {"a long key, of several words": (-123456789012345678901234567890,)})`: `[[1],[["a long key, of several words",[-123456789012345678901234567890]]]]`,
	} {
		position := testkit.Must(rules.Parse(t.Context(), "text", text))
		if name, got := rules.Name(position), string(rules.AppendJSON(nil, position)); name != text || got != json {
			t.Errorf("%s came back as %s and %s", text, name, got)
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, b := range Builtins() {
		f.Add(b.Source, int64(3))
	}
	f.Add(tables+"def moves(n):\n move(depth(n), *L[n])", int64(2))
	f.Fuzz(func(t *testing.T, text string, n int64) {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(1 << 30))
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		rules, err := Load(ctx, "fuzz", strings.NewReader(text), Options{})
		if err != nil {
			return
		}
		start, ok := rules.Start()
		if !ok {
			start = slices.Repeat([]int64{n}, rules.named())
		}
		want := listWithin(ctx, interpreterOf(rules), 0, start)
		if ctx.Err() != nil {
			return
		}
		if got := listWithin(ctx, rules.moves.Lister(), 0, start); !got.equal(want) && ctx.Err() == nil {
			t.Errorf("got %.300v\nwant %.300v", fmt.Sprint(got), fmt.Sprint(want))
		}
	})
}

func FuzzPosition(f *testing.F) {
	rules := testkit.Must(Load(context.Background(), "fuzz", strings.NewReader("start = ([1], True)\ndef moves(a, b): pass"), Options{}))
	f.Add([]byte{0x80, 0x88, 0xbf, 0xfd, 7, 0xff})
	f.Fuzz(func(t *testing.T, data []byte) {
		var position []int64
		for _, b := range data {
			position = append(position, int64(int8(b)))
		}
		if len(data) > 0 && data[0] == 0x80 {
			position[0] = compile.Opaque
		}
		args, ok := rules.decode(position)
		if !ok {
			return
		}
		if again, err := rules.encode(nil, args); err == nil && rules.Name(again) != rules.Name(position) && !strings.ContainsAny(rules.Name(again), "{s") {
			t.Errorf("%v is %s, and then %s", position, rules.Name(position), rules.Name(again))
		}
	})
}
