package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/compile"
)

// An Error is a fault in a rule file.
type Error struct {
	File         string
	Line, Column int // from 1; 0 if there is none
	Message      string
	Position     string // the one at hand, or ""
	Hint         string // what to write, or ""
}

func (e *Error) Error() string {
	message := e.File
	for _, n := range []int{e.Line, e.Column} {
		if n > 0 {
			message += fmt.Sprint(":", n)
		}
	}
	message += ": " + e.Message
	if e.Position != "" {
		message += ", at the position " + e.Position
	}
	if e.Hint != "" {
		message += "; " + e.Hint
	}
	return message
}

func (r *Rules) errorAt(pos syntax.Position, message, hint string) *Error {
	return &Error{File: pos.Filename(), Line: int(pos.Line), Column: int(pos.Col), Message: message, Hint: hint}
}

// atPosition names the position in a fault.
func (r *Rules) atPosition(err error, position []int64) error {
	const longest = 200
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.Position = r.Name(position)
		if runes := []rune(fault.Position); len(runes) > longest {
			fault.Position = string(runes[:longest]) + " ..."
		}
	}
	return err
}

// explain turns one of Starlark's errors into an [*Error], with a hint if it comes from a habit of Python's.
func (r *Rules) explain(err error) error {
	var fault *Error
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		fault = r.errorAt(list[0].Pos, list[0].Msg, "")
	} else if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		fault = r.errorAt(r.placeOf(failed), failed.Msg, "")
	} else if unparsed, ok := errors.AsType[syntax.Error](err); ok {
		fault = r.errorAt(unparsed.Pos, unparsed.Msg, "")
		if fault.File == r.name {
			// An error at the start of a line is often about the end of the one before.
			withHint(fault, r.line(fault.Line), r.line(fault.Line-1))
		}
		return fault
	} else {
		return err
	}
	for _, h := range messageHints() {
		if fault.Hint == "" && h.pattern.MatchString(fault.Message) {
			fault.Hint = h.advice
		}
	}
	return fault
}

// placeOf returns the innermost place in an error that is not in a built-in.
func (r *Rules) placeOf(failed *starlark.EvalError) syntax.Position {
	for _, frame := range slices.Backward(failed.CallStack) {
		if frame.Pos.Line > 0 {
			return frame.Pos
		}
	}
	return syntax.MakePosition(&r.name, 0, 0)
}

func (r *Rules) line(number int) string {
	if number < 1 || number > len(r.lines) {
		return ""
	}
	return r.lines[number-1]
}

// returned is the error for a moves that returns a value.
func (r *Rules) returned(v starlark.Value) error {
	f := r.code.Syntax[compile.PlaceOf(r.code.Function.Position())]
	pos := f.Pos
	for _, s := range slices.Backward(f.Body) {
		syntax.Walk(s, func(node syntax.Node) bool {
			if s, ok := node.(*syntax.ReturnStmt); ok && s.Result != nil && pos == f.Pos {
				if call, ok := s.Result.(*syntax.CallExpr); !ok || builtins[predeclaredName(call.Fn)] == nil {
					pos = s.Return
				}
			}
			_, isInner := node.(*syntax.DefStmt)
			return !isInner
		})
	}
	hint := "call move for each, as in: for k in range(1, n + 1): move(n - k)"
	if _, ok := v.(starlark.Iterable); !ok {
		hint = "to end the game, write return win(), return lose() or return draw()"
	}
	return r.errorAt(pos, fmt.Sprintf("moves must return nothing, and it returns a %s", v.Type()), hint)
}

type hint struct {
	pattern *regexp.Regexp
	advice  string
}

// hints returns a table that is compiled when it is first used, since most runs have no error.
func hints(pairs ...string) func() []hint {
	return sync.OnceValue(func() (table []hint) {
		for pair := range slices.Chunk(pairs, 2) {
			table = append(table, hint{regexp.MustCompile(pair[0]), pair[1]})
		}
		return table
	})
}

const (
	noImports = "there are no imports: gcd, isqrt, popcount, is_prime, divisors, pow and sum are built in"
	operand   = `[\w)\]]`
)

// lineHints are for syntax errors, and look at the line without its strings and comment.
var lineHints = hints(
	operand+`\s*\*\*`, "write pow(a, b) for a ** b, or 1 << b for 2 ** b",
	`\byield\b`, "write move(x, y) in place of yield x, y",
	`^\s*(import|from)\s`, noImports,
	`^\s*@`, "drop the decorator: the solver remembers every position by itself",
	`\bis\b`, "write == or != in place of is",
	`^\s*(global|nonlocal)\b`, "a function cannot change an outer variable; put what changes in the position",
	`^\s*(assert|raise)\b`, `write: if not condition: fail("why")`,
	`^\s*(try|except|finally|with|class)\b`, "Starlark has no exceptions and no classes",
	`^\s*del\b`, "write items.pop(i)",
	`:=`, "assign on a line of its own",
	`\bf""`, `write "%d" % n in place of an f-string`,
	`^\s*def\s.*(->|\([^)]*:)`, "leave the type annotations out",
	`\([^\[(]*(\([^\[]*\))?[^\[(]*\sfor\s.*\sin\s`, "put the generator in square brackets, as in any([x > 0 for x in piles])",
	`\{[^:]*\}`, "write set([1, 2]) in place of {1, 2}",
	`[(\[,]\s*\*\w.*=|^\s*\*\w`, "write first, rest = items[0], items[1:]",
	`[\x{2018}\x{2019}\x{201C}\x{201D}\x{00A0}\x{2013}\x{2212}]`, "the line has a curly quote, a long dash or a non-breaking space; type the plain one",
)

// messageHints are for the other errors, and look at the message.
var messageHints = hints(
	`may not follow \*args|multiple \*args`, "a * must come last and once, as in move(score = 3, *(left + (x,) + right))",
	`undefined: (math|itertools|functools|sys)\b`, noImports,
	`undefined: (map|filter)\b`, "write a list comprehension, such as [f(x) for x in items]",
	`undefined: divmod\b`, "write a // b, a % b",
	`undefined: frozenset\b`, "write set",
	`undefined: bin\b|\.bit_count\b`, "popcount(n) counts the bits that are set",
	`frozen`, "the top level's values cannot change once it has run; put what changes in the position, or copy it with list(...)",
	`unknown binary op: (bool . int|int .+ bool|bool . bool)`, "write int(condition) to count with True and False",
	`cannot hold a float|got float, want int`, "write // in place of /",
	`string value is not iterable|got string, want iterable`, "write text.elems() to go through a string",
	`\.sort\b`, "write items = sorted(items)",
	`\.reverse\b`, "write items = items[::-1]",
	`\.copy\b`, "write list(items)",
	`(list|tuple) has no \.count\b`, "write len([x for x in items if x == wanted])",
	`tuple has no \.index\b`, "write list(items).index(wanted)",
	`during iteration`, "loop over a copy, or use while",
	`tuple value does not support item assignment`, "make a list first: items = list(piles)",
	`a position of moves\(.*\) has \d+ values, not 1$`, "to pass a tuple's items, write move(*items)",
	`a position of moves\(\w+\) has 1 value,`, "for any number of them, write def moves(*piles)",
)

var stringsAndComments = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#.*`) })

// withHint adds a hint to a syntax error, from the first of some lines that gives one.
func withHint(err error, lines ...string) error {
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	if strings.Contains(fault.Message, "does not associate") {
		fault.Hint = "write a < b and b < c in place of a < b < c"
	}
	for _, line := range lines {
		line = stringsAndComments().ReplaceAllString(line, `""`)
		for _, h := range lineHints() {
			if fault.Hint == "" && h.pattern.MatchString(line) {
				fault.Hint = h.advice
			}
		}
	}
	return fault
}
