package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A report is the answer on standard output: lines of words or, with --json,
// one object. A command gives each fact both ways, and the report keeps one.
//
// It is written in large pieces that end between two items. So a short answer
// appears whole or not at all, and a long one streams.
type report struct {
	json        bool
	muted       bool // standard output holds a file instead
	buffer      []byte
	fields      int
	items       int // in the list that is open
	err         error
	beforeWrite func()
}

const flushSize = 64 << 10

// say adds a line to the words.
func (r *report) say(format string, args ...any) {
	if !r.json {
		r.buffer = append(fmt.Appendf(r.buffer, format, args...), '\n')
	}
}

// set adds a field to the object.
func (r *report) set(key string, value any) {
	if r.json {
		r.key(key)
		r.buffer = appendJSON(r.buffer, value)
	}
}

func (r *report) key(key string) {
	r.buffer = append(strconv.AppendQuote(append(r.buffer, "{,"[min(r.fields, 1)]), key), ':')
	r.fields++
}

func appendJSON(buffer []byte, value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // the commands pass only numbers, strings and what holds them
	}
	return append(buffer, data...)
}

// list adds lines to the words, or an array to the object. fill gives each item
// by appending it to [report.item] and passing that to [report.put].
func (r *report) list(key string, fill func() error) error {
	if r.items = 0; r.json {
		r.key(key)
		r.buffer = append(r.buffer, '[')
	}
	if err := cmp.Or(fill(), r.err); err != nil {
		return err
	}
	if r.json {
		r.buffer = append(r.buffer, ']')
	}
	return nil
}

func (r *report) item() []byte {
	if r.json && r.items > 0 {
		return append(r.buffer, ',')
	}
	return r.buffer
}

// put reports whether more is wanted.
func (r *report) put(item []byte) bool {
	if r.items++; !r.json {
		item = append(item, '\n')
	}
	if r.buffer = item; len(item) >= flushSize {
		r.flush()
	}
	return r.err == nil
}

// add is put for an item that need not be quick.
func (r *report) add(value any, format string, args ...any) bool {
	if r.json {
		return r.put(appendJSON(r.item(), value))
	}
	return r.put(fmt.Appendf(r.item(), format, args...))
}

// Write adds to the words.
func (r *report) Write(text []byte) (int, error) {
	if r.buffer = append(r.buffer, text...); len(r.buffer) >= flushSize {
		r.flush()
	}
	return len(text), r.err
}

func (r *report) flush() {
	if len(r.buffer) > 0 && r.err == nil && !r.muted {
		r.beforeWrite()
		if _, err := os.Stdout.Write(r.buffer); err != nil {
			r.err = failure{err}
		}
	}
	r.buffer = r.buffer[:0]
}

// finish ends the object, and writes what is left.
func (r *report) finish() error {
	if r.fields > 0 {
		r.buffer, r.fields = append(r.buffer, "}\n"...), 0
	}
	r.flush()
	return r.err
}

// printable returns a user's text so that a terminal will only show it.
func printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	return strconv.Quote(text)
}

// count returns "1 turn" or "2 turns".
func count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ex"); ok {
		noun = stem + "ice"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
