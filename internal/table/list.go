package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// Lists are read as Python, NumPy, JSON and Mathematica print them. In each of
// these there are two rows:
//
//	edges = [(1, 2), (2, 3)]       (1, 2)       {1: [2], 2: [3]}
//	array([[1 2] [2 3]])           (2, 3)       ["..#", "#.."]

// opening matches what may stand before a list's first bracket, and that bracket.
var opening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[\w.]+\s*=\s*)?(?:[\w.]+\()*[\[({]`)
})

// closing matches what may follow a list on its last line.
var closing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\s),;\x1a]*(?:dtype=[\w.'"<]+[\s)]*)?(?:(?:#|//).*)?$`)
})

// A list starts within this many lines that are not comments.
const maxListTitles = 5

// findList reports whether the file is a list, and fills in how it is written.
func (d *Dialect) findList(lines *text.Lines) bool {
	r := NewReader(lines.Sample(), Dialect{})
	titles := 0
	for {
		if titles > maxListTitles || !r.lines.Next() {
			return false
		}
		line := r.lines.Bytes()
		if bytes.ContainsAny(line[:min(len(line), sniffedBytes)], "[({") && r.open(line) {
			break
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 && !IsComment(line) {
			titles++
		}
	}
	start, opener := r.lines.Number(), r.take()
	first := r.peek()
	holdsRows := closerOf(first) != 0 || opener == '[' && (first == '"' || first == '\'')
	if r.readCell() == nil && r.peek() == ':' {
		d.Keyed, holdsRows = opener == '{', true
	}
	// The first list may end within the sample. It must then end its line, and if
	// another follows, each is a row.
	alone := true
	if r.copyGroup(1) == nil {
		if !closing().Match(r.list.rest) {
			d.Keyed = false
			return false
		}
		r.list.rest = nil
		alone = r.peek() == 0
	}
	if titles > 0 && opener == '(' && alone && !holdsRows {
		return false // a remark under a table, such as "(2 rows)"
	}
	d.ListStart, d.nested = start, holdsRows && alone
	d.Keyed = d.Keyed && d.nested
	return true
}

// A listReader is the place in a list.
type listReader struct {
	rest   []byte // of the line
	inside bool   // the list of rows is open
	buffer []byte // the text of the row's cells
	ends   []int  // of each cell in it
}

// open steps to the first bracket, if a line starts a list.
func (r *Reader) open(line []byte) bool {
	length := len(opening().Find(line))
	if length > 0 {
		r.list.rest = line[length-1:]
	}
	return length > 0
}

// peek steps over white space, commas and comments. It returns the next byte, or 0 at the end.
func (r *Reader) peek() byte {
	for {
		rest := r.list.rest
		for len(rest) > 0 && (rest[0] <= ' ' || rest[0] == ',') {
			rest = rest[1:]
		}
		r.list.rest = rest
		if len(rest) > 0 && rest[0] != '#' {
			return rest[0]
		}
		if !r.nextListLine() {
			return 0
		}
	}
}

func (r *Reader) nextListLine() bool {
	r.list.rest = nil
	if !r.lines.Next() {
		return false
	}
	switch line := trimLeft(r.lines.Bytes()); {
	case isFence(line):
		r.Notes.Skip(r.lines.Number(), "code fence")
	case IsComment(line):
		r.Notes.Skip(r.lines.Number(), "comment")
	default:
		r.list.rest = line
	}
	return true
}

func (r *Reader) take() byte {
	c := r.list.rest[0]
	r.list.rest = r.list.rest[1:]
	return c
}

var (
	errUnclosed = errors.New("a list does not close")
	errObjects  = errors.New("JSON objects are not read; give a list of pairs or of rows")
)

// nextItem steps to the next row of a list, which may have no cells.
func (r *Reader) nextItem() bool {
	found, err := r.readItem()
	r.err = text.AtLine(r.lines.Number(), err)
	r.Cells = r.Cells[:0]
	for i, start := 0, 0; i < len(r.list.ends) && r.err == nil; i++ {
		r.err = r.add(r.list.buffer[start:r.list.ends[i]])
		start = r.list.ends[i] + len(" ")
	}
	r.Width, r.Text, r.HasKey, r.Quoted = len(r.Cells), bytes.TrimSpace(r.list.buffer), r.Keyed, false
	return found && r.err == nil
}

func (r *Reader) readItem() (found bool, err error) {
	l := &r.list
	l.buffer, l.ends = l.buffer[:0], l.ends[:0]
	if !l.inside {
		if r.peek() == 0 {
			return false, nil
		}
		if r.nested && r.Line >= r.ListStart || !r.open(l.rest) {
			return false, fmt.Errorf("expected a list, or the end of the file, not %s", text.Quote(l.rest))
		}
		r.Line = r.lines.Number()
		if !r.nested {
			if err := r.readRow(); err != nil {
				return false, err
			}
			return true, r.endLine()
		}
		r.take()
		l.inside = true
	}
	switch next := r.peek(); {
	case next == 0:
		return false, errUnclosed
	case isCloser(next):
		r.take()
		l.inside = false
		if err := r.endLine(); err != nil {
			return false, err
		}
		return r.readItem()
	}
	r.Line = r.lines.Number()
	return true, r.readNested()
}

// endLine checks that nothing but punctuation follows a list on its line.
func (r *Reader) endLine() error {
	rest := r.list.rest
	r.list.rest = nil
	if len(rest) > 0 && !closing().Match(rest) {
		return fmt.Errorf("%s follows the list", text.Quote(bytes.TrimSpace(rest)))
	}
	return nil
}

// readNested reads an item of the list of rows: a row, a string, or a key with its row.
func (r *Reader) readNested() error {
	if !r.Keyed && closerOf(r.peek()) != 0 {
		return r.readRow()
	}
	if err := r.readCell(); err != nil || !r.Keyed {
		return err
	}
	if r.peek() != ':' {
		return errObjects
	}
	r.take()
	if closerOf(r.peek()) == 0 {
		return errObjects
	}
	return r.readRow()
}

// readRow reads the cells between a bracket and the one that closes it.
func (r *Reader) readRow() error {
	closer := closerOf(r.take())
	for {
		switch next := r.peek(); {
		case next == closer:
			r.take()
			return nil
		case next == 0 || isCloser(next):
			return errUnclosed
		case next == ':' || r.Keyed && (next == '[' || next == '{'):
			return errObjects
		}
		if err := r.readCell(); err != nil {
			return err
		}
	}
}

// readCell reads a word, a string, or a group that stands for one name.
func (r *Reader) readCell() (err error) {
	l := &r.list
	switch next := r.peek(); {
	case next == 0:
		return errUnclosed
	case closerOf(next) != 0:
		err = r.copyGroup(0)
	case next == '"' || next == '\'':
		err = r.readString()
	default:
		err = r.readWord()
	}
	if err == nil {
		l.ends, err = memory.Append(l.ends, len(l.buffer))
	}
	return cmp.Or(err, r.keep(' ')) // so that the buffer reads as a row
}

func (r *Reader) keep(text ...byte) (err error) {
	r.list.buffer, err = memory.Append(r.list.buffer, text...)
	return err
}

func (r *Reader) readWord() error {
	rest := r.list.rest
	length := 0
	for length < len(rest) && rest[length] > ' ' && strings.IndexByte(",:()[]{}", rest[length]) < 0 {
		length++
	}
	word := rest[:length]
	r.list.rest = rest[length:]
	// NumPy prints its own numbers as np.int64(7).
	if bytes.HasPrefix(word, []byte("np.")) {
		if call := closedLength(r.list.rest); call > 1 {
			word = unquote(r.list.rest[1 : call-1])
			r.list.rest = r.list.rest[call:]
		}
	}
	switch {
	case length == 0:
		return fmt.Errorf("%s has no place in a list", text.Quote(rest[:1]))
	case string(word) == "...":
		return errors.New("the list was printed with a part left out")
	}
	return r.keep(word...)
}

func (r *Reader) readString() error {
	quoted, err := r.takeString()
	if err != nil {
		return err
	}
	inner := quoted[1 : len(quoted)-1]
	var decoded string
	if bytes.IndexByte(inner, '\\') < 0 {
		return r.keep(inner...)
	} else if json.Unmarshal(quoted, &decoded) != nil {
		decoded = strings.NewReplacer(`\\`, `\`, `\'`, `'`).Replace(string(inner))
	}
	return r.keep([]byte(decoded)...)
}

// takeString returns the string that comes next, with its quotes.
func (r *Reader) takeString() ([]byte, error) {
	rest := r.list.rest
	for i := 1; i < len(rest); i++ {
		if rest[i] == '\\' {
			i++
		} else if rest[i] == rest[0] {
			r.list.rest = rest[i+1:]
			return rest[:i+1], nil
		}
	}
	return nil, errors.New("its quotes do not match")
}

// copyGroup keeps the text up to where depth brackets, and those on the way, have closed.
func (r *Reader) copyGroup(depth int) (err error) {
	for err == nil {
		if len(r.list.rest) == 0 && !r.nextListLine() {
			return errUnclosed
		}
		if len(r.list.rest) == 0 {
			continue
		}
		c := r.list.rest[0]
		if c == '"' || c == '\'' {
			quoted, stringErr := r.takeString()
			err = cmp.Or(stringErr, r.keep(quoted...))
			continue
		}
		err = r.keep(r.take())
		if closerOf(c) != 0 {
			depth++
		} else if isCloser(c) {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return err
}
