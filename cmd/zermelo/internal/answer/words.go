package answer

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns a user's text so that a terminal will only show it.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	return strconv.Quote(text)
}

// Count returns "1 turn" or "2 turns".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ex"); ok {
		noun = stem + "ice"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// NamesShown is how many of a list the words give.
const NamesShown = 6

// firstFew lists some words, where JSON has them all.
func firstFew(words []string, separator string) string {
	if len(words) > NamesShown {
		return Printable(strings.Join(words[:NamesShown], separator)) + " ..."
	}
	return Printable(strings.Join(words, separator))
}

// appendNumber appends some words and then a number. Long lists are made with it,
// and not with fmt, which would take most of their time.
func appendNumber(out []byte, before string, n int64) []byte {
	return strconv.AppendInt(append(out, before...), n, 10)
}
