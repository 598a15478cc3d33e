package table

import (
	"bytes"
	"encoding/csv"
	"errors"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// An old program may end its file with Ctrl-Z.
const padding = " \t\x1a"

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func trimLeft(line []byte) []byte {
	for len(line) > 0 && isBlank(line[0]) {
		line = line[1:]
	}
	return line
}

// split sets the cells of a line.
func (r *Reader) split(line []byte) error {
	r.Cells, r.Quoted, r.HasKey = r.Cells[:0], false, false
	sep := r.Separator
	line = bytes.TrimSuffix(line, []byte{0x1a})
	if sep == Whole {
		return r.add(line)
	}
	if r.Comments == Anywhere || r.Comments == AtStart && sep == Blanks {
		line = cutComment(line, r.Comments == Anywhere)
	}
	if r.Keyed {
		if key, rest, ok := cutKey(line); ok {
			r.Cells = append(r.Cells, unquote(key))
			r.HasKey, line = true, rest
		}
	}
	// People who type a table mix tabs and spaces.
	if sep == '\t' && bytes.IndexByte(line, '\t') < 0 && holdsNumbers(line) {
		sep = Blanks
	}
	keys := len(r.Cells)
	for rest, more := line, true; more; {
		if sep == Blanks {
			rest = trimLeft(rest)
		}
		var cell []byte
		cell, rest, more = cutCell(rest, sep)
		if len(cell) > 0 && cell[0] == '"' {
			r.Cells = r.Cells[:keys]
			return r.splitQuoted(line, sep)
		}
		if len(cell) > 0 || sep != Blanks {
			if err := r.add(unquote(cell)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Reader) add(cell []byte) (err error) {
	if len(r.Cells) == cap(r.Cells) {
		r.Cells, err = memory.Grow(r.Cells, 1)
	}
	if err == nil {
		r.Cells = append(r.Cells, cell)
	}
	return memory.For(err, "the row")
}

// mayEndCell has the bytes, other than the separator, that cutCell must look at.
var mayEndCell = [256]bool{'\t': true, '"': true, '(': true, '[': true, '{': true}

// cutCell returns a line's first cell without its spaces, and what follows its
// separator. No separator counts between quotes, or between brackets, as in the
// attributes and the tuples that NetworkX writes.
func cutCell(line []byte, sep byte) (cell, rest []byte, more bool) {
	i := 0
	for i < len(line) && !mayEndCell[line[i]] && line[i] != sep {
		i++
	}
	for ; i < len(line) && line[i] != sep && (sep != Blanks || line[i] != '\t'); i++ {
		if c := line[i]; closerOf(c) != 0 || c == '"' && (i == 0 || isBlank(line[i-1])) {
			i += max(closedLength(line[i:])-1, 0)
		}
	}
	return bytes.TrimSpace(line[:i]), line[min(i+1, len(line)):], i < len(line)
}

func closerOf(opener byte) byte {
	switch opener {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return 0
}

func isCloser(c byte) bool { return c == ')' || c == ']' || c == '}' }

// These bound the search for a closing bracket, so that a line of brackets that
// never close takes linear time.
const (
	maxGroup      = 4 << 10 // bytes
	maxGroupDepth = 16
)

// closedLength returns the length of the group or string that text starts with,
// or 0 if it does not close.
func closedLength(text []byte) int {
	depth, quote := 0, byte(0)
	for i := 0; i < min(len(text), maxGroup) && depth < maxGroupDepth; i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\' && depth > 0:
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case closerOf(c) != 0:
			depth++
		case isCloser(c):
			depth--
		}
		if depth == 0 && quote == 0 {
			return i + 1
		}
	}
	return 0
}

// unquote takes off the single quotes that SQL and Python write.
func unquote(cell []byte) []byte {
	if n := len(cell); n > 2 && cell[0] == cell[n-1] && (cell[0] == '\'' || cell[0] == '"') {
		return cell[1 : n-1]
	}
	return cell
}

// cutComment drops what follows a # outside quotes and brackets. Unless any will
// do, the # must have a blank on each side, since a name may hold one.
func cutComment(line []byte, anyHash bool) []byte {
	if bytes.IndexByte(line, '#') < 0 {
		return line
	}
	for i := 0; i < len(line); i++ {
		c := line[i]
		if c == '#' && (anyHash && !text.StartsWithError(line[i:]) || i > 0 && isBlank(line[i-1]) && i+1 < len(line) && isBlank(line[i+1])) {
			return line[:i]
		}
		if c == '"' || closerOf(c) != 0 {
			i += max(closedLength(line[i:])-1, 0)
		}
	}
	return line
}

// cutKey splits "1: 2 3" at its colon, and takes brackets off the rest.
func cutKey(line []byte) (key, rest []byte, ok bool) {
	key, rest, ok = bytes.Cut(line, []byte(":"))
	key = bytes.TrimSpace(key)
	// A colon inside a name, as in an address or a time, has no blank after it.
	ok = ok && len(key) > 0 && (len(rest) == 0 || isBlank(rest[0]) || rest[0] == '[')
	rest = bytes.Trim(rest, padding+";")
	if len(rest) > 1 && (rest[0] == '[' || rest[0] == '{') && closerOf(rest[0]) == rest[len(rest)-1] {
		rest = rest[1 : len(rest)-1]
	}
	return key, rest, ok
}

// splitQuoted reads a record as RFC 4180 has it, over more lines if need be.
func (r *Reader) splitQuoted(line []byte, sep byte) error {
	if sep == Blanks {
		line = bytes.ReplaceAll(line, []byte("\t"), []byte(" "))
	}
	r.Quoted = bytes.HasPrefix(trimLeft(line), []byte(`"`))
	if bytes.Count(line, []byte(`"`))%2 == 1 {
		r.Text = bytes.Clone(r.Text) // the lines to come may take its memory
	}
	if r.csv == nil {
		r.csv = csv.NewReader(&r.stream)
		r.csv.FieldsPerRecord, r.csv.ReuseRecord = -1, true
	}
	r.csv.Comma, r.csv.TrimLeadingSpace = rune(sep), sep != '\t'
	r.stream.Release()
	r.stream.Start(bytes.TrimRight(line, " "))
	record, err := r.csv.Read()
	if errors.As(err, new(*csv.ParseError)) {
		return errors.New("its quotes do not match")
	}
	for i := 0; i < len(record) && err == nil; i++ {
		err = r.add(bytes.TrimSpace([]byte(record[i])))
	}
	return err
}
