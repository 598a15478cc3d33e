package intset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	usertext "github.com/zermelo/zermelo/internal/text"
)

// maxDepth bounds the nesting of brackets and "not".
const maxDepth = 100

// A SyntaxError tells where the text of a set went wrong.
type SyntaxError struct {
	Text   string
	Column int // in characters, from 1
	Reason string
	Err    error // what went wrong with a file, or nil
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("column %d of %s: %s", e.Column, usertext.Quote(e.Text), e.Reason)
}

func (e *SyntaxError) Unwrap() error { return e.Err }

// Parse reads a set in the language of the package comment. Numbers are those
// of [ParseNumber], except that a comma always parts two sets. Letter case and
// spaces do not matter. Parse refuses @file, so it is safe for untrusted text.
// Its errors are of type [*SyntaxError].
func Parse(text string) (Set, error) { return ParseWithFiles(text, Files{}) }

// ParseWithFiles is [Parse] with @file allowed. A name ends at a space, comma
// or bracket, unless written @"like this" or the whole text names a file.
func ParseWithFiles(text string, files Files) (Set, error) {
	p := parser{text: text, files: files}
	set := p.union()
	p.skipSpace()
	if p.at < len(text) {
		hint := ""
		if strings.ContainsAny(text[p.at:p.at+1], "-:.") {
			hint = "; a range is written 1..5"
		}
		p.fail(p.at, `expected ",", "and" or the end%s`, hint)
	}
	if p.err != nil {
		return Set{}, p.err
	}
	return set, nil
}

// A parser descends through the grammar, one method a rule. After an error it
// stands at the end of the text, so every rule returns at once.
type parser struct {
	text  string
	at    int
	depth int
	files Files
	err   *SyntaxError
}

func (p *parser) fail(at int, format string, args ...any) Set {
	if p.err == nil {
		reason := fmt.Errorf(format, args...)
		p.err = &SyntaxError{p.text, utf8.RuneCountInString(p.text[:at]) + 1, reason.Error(), errors.Unwrap(reason)}
	}
	p.at = len(p.text)
	return Set{}
}

func (p *parser) skipSpace() { p.takeWhile(unicode.IsSpace) }

func (p *parser) takeWhile(ok func(rune) bool) string {
	rest := p.text[p.at:]
	taken := rest[:len(rest)-len(strings.TrimLeftFunc(rest, ok))]
	p.at += len(taken)
	return taken
}

// accept steps over the given sign or word, if it is next.
func (p *parser) accept(token string) bool {
	p.skipSpace()
	start := p.at
	if word := p.takeWhile(unicode.IsLetter); strings.EqualFold(word, token) {
		return true
	} else if word == "" && strings.HasPrefix(p.text[start:], token) {
		p.at += len(token)
		return true
	}
	p.at = start
	return false
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail(p.at, "expected %q", token)
	}
}

func (p *parser) union() Set {
	sets := []Set{p.intersection()}
	for p.accept(",") || p.accept("or") {
		sets = append(sets, p.intersection())
	}
	return Or(sets[0], sets[1:]...)
}

func (p *parser) intersection() Set {
	sets := []Set{p.operand()}
	for p.accept("and") {
		sets = append(sets, p.operand())
	}
	return And(sets[0], sets[1:]...)
}

func (p *parser) operand() Set {
	p.depth++
	defer func() { p.depth-- }()
	p.skipSpace()
	if p.depth > maxDepth {
		return p.fail(p.at, "nested more than %d deep", maxDepth)
	}
	start := p.at
	switch {
	case p.accept("not"):
		return Not(p.operand())
	case p.accept("("):
		defer p.expect(")")
		return p.union()
	case p.accept("@"):
		return p.file(start)
	}
	if word := p.takeWhile(unicode.IsLetter); word != "" {
		return p.named(start, strings.ToLower(word))
	}
	return p.numbers(start)
}

// numbers reads a number or a range.
func (p *parser) numbers(start int) Set {
	lo, hasLo := p.number()
	if !p.accept("..") {
		if !hasLo {
			return p.missing("a number, a range or a set's name")
		}
		return Range(lo, lo)
	}
	hi, hasHi := p.number()
	switch {
	case !hasHi && !hasLo:
		return p.missing("a number")
	case !hasHi:
		hi = Max
	case lo > hi:
		return p.fail(start, "the range %d..%d runs backwards", lo, hi)
	}
	return Range(lo, hi)
}

func (p *parser) missing(what string) Set {
	if strings.HasPrefix(p.text[p.at:], "-") {
		return p.fail(p.at, "a number cannot be negative")
	}
	return p.fail(p.at, "expected %s", what)
}

func (p *parser) number() (n int64, ok bool) {
	p.skipSpace()
	start := p.at
	n, length, err := scanNumber(p.text[start:])
	p.at += length
	switch digits := p.text[start:p.at]; {
	case err != nil:
		p.fail(start, "%s %v", usertext.Quote(digits), err)
	case length == 3 && digits[0] == '0' && strings.HasSuffix(p.text[:start], ","):
		p.fail(start, "a comma parts two numbers here; write 1000 or 1_000, not 1,000")
	}
	return n, length > 0
}

func (p *parser) named(start int, word string) Set {
	if word != "power" && word != "mod" {
		for _, name := range []string{word, strings.TrimSuffix(word, "s")} {
			if build := names[name]; build != nil {
				return build()
			}
		}
		known := strings.Join(slices.Sorted(maps.Keys(names)), ", ")
		return p.fail(start, "no set is named %s; there are %s, power(B) and mod(M,R)", usertext.Quote(word), known)
	}
	defer p.expect(")")
	if word == "power" {
		return Power(p.argument("(", 2, Max, "the base"))
	}
	modulus := p.argument("(", 1, Max, "the modulus")
	return Mod(modulus, p.argument(",", 0, modulus-1, "the remainder"))
}

// argument reads a sign, and then a number in lo..hi.
func (p *parser) argument(sign string, lo, hi int64, what string) int64 {
	p.expect(sign)
	p.skipSpace()
	start := p.at
	switch n, ok := p.number(); {
	case !ok:
		p.missing(what)
	case n < lo:
		p.fail(start, "%s must be at least %d", what, lo)
	case n > hi:
		p.fail(start, "%s must be at most %d", what, hi)
	default:
		return n
	}
	return lo
}

func (p *parser) file(start int) Set {
	var name string
	if rest := p.text[p.at:]; start == 0 && strings.ContainsAny(rest, " ,()") && p.opens(rest) {
		name, p.at = rest, len(p.text)
	} else if p.accept(`"`) {
		name = p.takeWhile(func(r rune) bool { return r != '"' })
		p.expect(`"`)
	} else {
		name = p.takeWhile(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(",()", r) })
	}
	switch {
	case p.files.Open == nil:
		return p.fail(start, "a file cannot be used here")
	case name == "":
		return p.fail(start+1, "expected a file's name")
	case p.err != nil:
		return Set{}
	}
	f, err := p.files.Open(name)
	if err != nil {
		return p.fail(start, "%w", err)
	}
	defer f.Close()
	root, notes, err := readList(f, p.files.Columns)
	if err != nil {
		return p.fail(start, "%s: %w", name, err)
	}
	if p.files.Read != nil {
		p.files.Read(name, notes)
	}
	return Set{root: root, text: p.text[start:p.at]}
}

func (p *parser) opens(name string) bool {
	if p.files.Open == nil {
		return false
	}
	f, err := p.files.Open(name)
	return err == nil && f.Close() == nil
}
