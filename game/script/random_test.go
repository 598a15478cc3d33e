package script

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A writer writes random rule files. They are mostly well typed, so that most of each one runs.
type writer struct {
	*rand.Rand
	text   strings.Builder
	indent int
	vars   map[string][]string // by type
	count  int
	loops  int
	arity  int
	large  bool // its numbers may overflow
	splits bool
	plain  bool // it has only small integers, so that ranges and coincidences matter
	sloppy bool // some of its values have the wrong type
	inner  bool // it is in a helper, which returns an integer
}

const tables = `T = (3, -1, 4, 1, -5, 9, 2, 6, 5, 3)
L = [[1, 2], [], [7, -3, 0], [4]]
PAIRS = [(1, 0), (0, 1), (1, 1), (2, -1)]
MIXED = [(1, (2, 3), True), (4, (5,), False)]
D = {1: 10, 5: -2, 9: 7, -3: 0}
DENSE = {0: 4, 1: 8, 2: 15, 3: 16}
S = set([0, 2, 3, 5, 8, 13, -1])
FAR = [1 << 40, 7, -9, 1 << 20, 3, 0]
SQUARES = numbers("square")
FEW = numbers("prime and ..30")
def depth(n):
    return 0 if n <= 0 else 1 + depth(n // 2)
def count_down(n, items):
    if n > 0 and n < 9:
        items.append(n)
        count_down(n - 1, items)
def maybe(n):
    if n % 3:
        return n
`

func (w *writer) line(format string, args ...any) {
	w.text.WriteString(strings.Repeat("  ", w.indent) + fmt.Sprintf(format, args...) + "\n")
}

func (w *writer) one(choices ...string) string { return choices[w.IntN(len(choices))] }

// fill replaces each I, B, U (a tuple), V (a list) and R (a range) after a $ with an expression.
func (w *writer) fill(pattern string, depth int) string {
	pieces := strings.Split(pattern, "$")
	for i, piece := range pieces[1:] {
		pieces[i+1] = w.expr(piece[:1], depth-1) + piece[1:]
	}
	return strings.Join(pieces, "")
}

var patterns = map[string][]string{
	"I": {"($I + $I)", "($I - $I)", "($I + $I)", "($I * $I)", "($I // $I)", "($I % $I)", "($I // 7)", "($I % 10)", "($I // -3)", "($I % -4)", "($I % 8)", "($I // 4)",
		"($I & $I)", "($I | $I)", "($I ^ $I)", "($I << ($I & 7))", "($I >> ($I & 127))", "($I << ($I % 70))", "(-$I)", "(~$I)", "abs($I)", "min($I, $I)", "max($I, $I, $I)",
		"($I if $B else $I)", "($I or $I)", "($I and $I)", "int($B)", "len($V)", "len($U)", "len($R)", "T[$I % 10]", "T[$I % 20 - 10]", "($U + (1, 2))[$I % 3 - 2]",
		"($V + [4])[-1]", "sum($V)", "max($V + [0])", "min($U + (5,), key = lambda v: v % 3)", "gcd($I, $I)", "isqrt(abs($I))", "popcount(abs($I))", "pow($I, $I % 5)",
		"pow($I, $I % 50, 13)", "D.get($I, $I)", "DENSE[$I & 3]", "depth($I)", "(maybe($I) or 4)", "MIXED[$I & 1][1][0]", "($V + [3]).index(3)", "helper($I)", "helper($I, y = $I)",
		"range(2, 40, 3)[$I % 9]", "sum([v > 2 for v in $U])"},
	"B": {"($I < $I)", "($I <= $I)", "($I == $I)", "($I != $I)", "($I > $I)", "($I >= $I)", "(0 < $I & $I)", "(0 >= $I & 5)", "($I & $I > 0)", "(not $B)", "($B and $B)", "($B or $B)", "($I in $U)", "($I not in $V)", "($I in S)",
		"($I in T)", "($I in FAR)", "($I in D)", "($I in $R)", "($I in SQUARES)", "($I in FEW)", "is_prime($I)", "($U == $U)", "($U < $U)", "($V >= $V)", "any($V)", "all($U)", "bool($V)",
		"(($I, $I) in PAIRS)", "(maybe($I) == None)", "MIXED[$I & 1][2]", "first()"},
	"U": {"($I, $I)", "($I,)", "($I, $I, $I)", "($U + $U)", "tuple($V)", "$U[$I % 5 - 2:]", "$U[:$I % 7 - 3]", "$U[::-1]", "T[$I % 12:$I % 12:($I % 5 - 2) or 1]", "($U if $B else $U)", "($U * ($I % 3))", "PAIRS[$I & 3]"},
	"V": {"[$I, $I]", "[]", "list($U)", "sorted($U)", "sorted($V, reverse = $B)", "sorted($V, key = lambda v: v % 4)", "reversed($V)", "[v * 2 for v in $R]", "[v for v in $U if v > $I]",
		"($V + $V)", "$V[1:]", "list(L[$I & 3])", "divisors($I % 100 + 1)", "([$I] * ($I % 4))", "[i * v for i, v in enumerate($V)]", "[p - q for p, q in zip($U, $V)]", "($V if $B else $V)",
		"sorted([v * 37 % 11 for v in range($I % 3 + 63)])[::20]"},
	"R": {"range($I % 9)", "range($I % 5, $I % 40)", "range($I % 30, $I % 7 - 3, -1)", "range(1, $I % 50, $I % 3 + 1)", "range($I % 9, $I % 9, ($I % 5 - 2) or 3)", "range($I & 3)", "range($I & 63)", "range(3)", "range(30)", "range($I % 20)[::-1]"},
}

var plainPatterns = map[string][]string{
	"I": {"($I + $I)", "($I - $I)", "($I * $I)", "($I // ($I or 2))", "($I % ($I or -3))", "($I & $I)", "($I | $I)", "($I ^ $I)", "($I << ($I & 3))", "($I >> abs($I))", "(-$I)", "(~$I)",
		"abs($I)", "min($I, $I)", "max($I, $I)", "($I if $B else $I)", "($I if $B else $I)", "($I or $I)", "($I and $I)", "int($B)", "T[$I % 7 - 3]", "($I, $I)[$I & 1]", "len($R)"},
	"B": {"($I < $I)", "($I <= $I)", "($I == $I)", "($I == $I)", "($I != $I)", "($I > $I)", "($I >= $I)", "(not $I)", "($B and $B)", "($B or $B)", "($I in ($I, $I))"},
}

func (w *writer) expr(kind string, depth int) string {
	if w.sloppy && w.IntN(12) == 0 {
		return w.fill(w.one("$I", "$B", "$U", "$V", "$R", "None", "'ab'", "1.5", "D", "S", "T", "L", "MIXED", "FEW", "depth", "abs", "(lambda v: v)", "[$U, $V]", "($V, None)",
			"maybe($I)", "($I if $B else $U)", "[$I].append", "{$I: 1}", "range(5)", "()", "[[]]", "($I, 'a')", "(None if $B else $V)"), 1)
	}
	if w.plain && (kind == "I" || kind == "B") && depth > 0 && w.IntN(3) > 0 {
		return w.fill(w.one(plainPatterns[kind]...), depth)
	}
	if !w.plain && depth > 0 && w.IntN(4) > 0 || kind == "R" {
		return w.fill(w.one(patterns[kind]...), depth)
	}
	if names := w.vars[kind]; len(names) > 0 && w.IntN(4) > 0 {
		return w.one(names...)
	}
	switch {
	case kind == "I" && w.large && w.IntN(4) == 0:
		return w.one("9223372036854775807", "(-9223372036854775808)", "4611686018427387904", "3037000500", "(-2147483648)", "(1 << 64)", "4294967296")
	case kind == "I" && w.plain:
		return w.one("0", "0", "1", "1", "2", "3", "(-1)", "(-2)")
	case kind == "I":
		return w.one("1", "2", "3", "5", "(-1)", "(-7)", "12", "63", "0", "1")
	}
	return w.fill(map[string]string{"B": "($I < $I)", "U": "($I, $I)", "V": "[$I]"}[kind], 0)
}

func (w *writer) fresh(kind string) string {
	w.count++
	name := fmt.Sprint(strings.ToLower(kind), w.count)
	w.vars[kind] = append(slices.Clip(w.vars[kind]), name)
	return name
}

// block writes some statements. Now and then, what they bind is used after them, where it may not be bound.
func (w *writer) block(depth int, first ...string) {
	before := map[string][]string{}
	for kind, names := range w.vars {
		before[kind] = names
	}
	w.indent++
	for _, line := range first {
		w.line("%s", line)
	}
	for range 1 + w.IntN(3) {
		w.statement(depth)
	}
	w.indent--
	if w.IntN(12) > 0 {
		w.vars = before
	}
}

func (w *writer) position() string {
	return w.fill(strings.Repeat("$I, ", w.arity), 2+w.IntN(2))
}

func (w *writer) statement(depth int) {
	kind := w.one("I", "I", "I", "B", "U", "V")
	if w.plain {
		kind = "I"
	}
	switch choice := w.IntN(20); {
	case choice < 3:
		value := w.expr(kind, 3)
		w.line("%s = %s", w.fresh(kind), value)
	case choice < 5 && len(w.vars[kind]) > 0:
		w.line("%s = %s", w.one(w.vars[kind]...), w.expr(kind, 2))
	case choice < 7:
		w.line("%s %s %s", w.one(w.vars["I"]...), w.one("+=", "-=", "^=", "*=", "//="), w.expr("I", 1))
	case choice < 9 && len(w.vars["V"]) > 0:
		change := w.one("@.append($I)", "@.append($I)", "@ += $U", "@.insert($I % 9 - 4, $I)", "if @: @.pop()", "if @: @[$I % len(@)] = $I", "if @: @[0] += $I",
			"if 1 in @: @.remove(1)", "count_down($I, @)", "if len(@) > 1: @[0], @[1] = @[1], @[0]", "@.clear()")
		w.line("%s", w.fill(strings.ReplaceAll(change, "@", w.one(w.vars["V"]...)), 2))
	case choice < 12 && depth > 0:
		w.line("if %s:", w.expr("B", 2))
		w.block(depth - 1)
		if w.IntN(2) == 0 {
			w.line("else:")
			w.block(depth - 1)
		}
	case choice < 15 && depth > 0:
		w.loop(depth)
	case choice == 15 && w.loops > 0:
		w.line("if %s: %s", w.expr("B", 2), w.one("break", "continue"))
	case w.inner:
		w.line("if %s: return %s", w.expr("B", 1), w.expr("I", 2))
	case choice == 16 && w.IntN(3) == 0:
		w.line("if %s: %s", w.expr("B", 2), w.one("return win()", "lose()", "return draw()", "return"))
	case choice == 17 && depth > 0:
		w.straightLoop()
	case w.splits && w.IntN(2) == 0:
		w.line("split(%s)", w.one("", "("+w.position()+"), ("+w.position()+")", "*[("+strings.Repeat("v, ", w.arity)+") for v in "+w.expr("V", 1)+"]"))
	default:
		w.line("move(%s)", w.position())
	}
}

func (w *writer) loop(depth int) {
	w.loops++
	defer func() { w.loops-- }()
	integers := w.vars["I"]
	defer func() { w.vars["I"] = integers }()
	switch over := w.fill(w.one("$R", "$R", "$U", "$V", "T", "FEW", "S", "L[$I & 3]", "reversed($R)"), 2); w.IntN(6) {
	case 0:
		w.count++
		counter := fmt.Sprint("c", w.count)
		w.line("%s = 0", counter)
		w.line("while %s < %s:", counter, w.fill("$I % 6", 2))
		w.block(depth-1, counter+" += 1")
	case 1:
		w.line("for %s, %s in %s:", w.fresh("I"), w.fresh("I"), w.one("PAIRS", "enumerate("+over+")", "D.items()"))
		w.block(depth - 1)
	case 2:
		name := w.fresh("I")
		w.line("for %s in SQUARES:", name)
		w.block(depth-1, "if "+name+" > 20: break")
	default:
		w.line("for %s in %s:", w.fresh("I"), over)
		w.block(depth - 1)
	}
}

// straightLoop writes one whose moves mostly lie along lines.
func (w *writer) straightLoop() {
	fixed := w.vars["I"]
	var linear func(depth int) string
	linear = func(depth int) string {
		if depth == 0 {
			return w.one("k", "k", "j", w.one(fixed...), w.one("1", "7", "20"))
		}
		pattern := w.one("(@ + @)", "(@ - @)", "(@ * 3)", "(@ * "+w.one(fixed...)+")", "min(@, @)", "max(@, @)", "abs(@)", "(@ << 2)", "(-@)", "@", "@", "(@ if @ < @ else @)", "sorted([@, @, @])[1]")
		for strings.Contains(pattern, "@") {
			pattern = strings.Replace(pattern, "@", linear(depth-1), 1)
		}
		return pattern
	}
	test := func() string { return linear(1) + w.one(" < ", " <= ", " > ", " >= ", " == ", " != ") + linear(1) }
	position := func() (numbers string) {
		for range w.arity {
			numbers += linear(w.IntN(3)) + ", "
		}
		return numbers
	}
	w.line("k, j = %s", w.fill("$I % 9, $I", 1))
	if w.IntN(2) == 0 {
		w.line("for k in %s:", w.fill(w.one("range($I % 90)", "range(60, $I % 9, -2)", "range(40)"), 2))
	} else {
		w.line("while k < %s:\n%s  k += %s", w.fill("$I % 70", 2), strings.Repeat("  ", w.indent), w.one("1", "3", "abs("+fixed[0]+") % 2 + 1"))
	}
	w.line("  j %s %s", w.one("+=", "-="), w.one("2", "0", w.one(fixed...), "2 * "+w.one(fixed...)))
	for range 1 + w.IntN(3) {
		action := "move(" + position() + ")"
		if w.splits && w.IntN(3) == 0 {
			action = "split((" + position() + "), (" + position() + "))"
		}
		w.line("  %s", w.one(action, action, "if "+test()+": "+action, "if "+test()+": "+action, "if "+test()+": "+w.one("break", "continue")))
	}
	if w.IntN(3) == 0 {
		w.line("move(%s)", position())
	}
}

// randomRules returns a file, and how many numbers its positions have.
func randomRules(r *rand.Rand) (string, int) {
	w := &writer{Rand: r, arity: 1 + r.IntN(3), large: r.IntN(3) == 0, splits: r.IntN(5) == 0, sloppy: r.IntN(5) == 0}
	if r.IntN(2) == 0 {
		w.plain, w.large, w.sloppy = true, false, false
	}
	w.text.WriteString(tables)
	w.line("def helper(x, y = 2):")
	w.vars, w.inner = map[string][]string{"I": {"x", "y"}}, true
	w.block(1)
	w.line("  return %s", w.expr("I", 1))
	helper := strings.ReplaceAll(w.text.String(), "helper(", "depth_of(")
	w.text.Reset()
	w.text.WriteString(strings.Replace(helper, "def depth_of(", "def depth_of(n, y = 0):\n  return depth(n) + y\ndef helper(", 1))

	params := []string{"a", "b", "c"}[:w.arity]
	w.vars, w.inner = map[string][]string{"I": params}, false
	if r.IntN(3) == 0 {
		w.line("def moves(*p):\n  (%s,) = p", strings.Join(params, ", "))
		w.vars["U"] = []string{"p"}
	} else {
		w.line("def moves(%s):", strings.Join(params, ", "))
	}
	w.indent++
	if r.IntN(4) == 0 {
		w.straightLoop()
	}
	for range r.IntN(5) {
		w.statement(3)
	}
	for _, name := range w.vars["I"] {
		w.line("move(%s)", strings.Repeat(name+" % 7, ", w.arity))
	}
	w.line("move(%s)", w.position())
	return w.text.String(), w.arity
}
