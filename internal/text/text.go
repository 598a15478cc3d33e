// Package text reads text files as people save them: with any line ending,
// and in UTF-8 or, behind a byte order mark, UTF-16.
package text

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/zermelo/zermelo/internal/memory"
)

// maxLine bounds the bytes in a line: the longest row of a board, and a little.
const maxLine = 1<<30 + 1<<10

const bufferSize = 64 << 10

// Lines reads a file line by line.
type Lines struct {
	source   *bufio.Reader
	scanner  *bufio.Scanner
	number   int
	afterCR  bool
	searched int // bytes of the line so far that hold no ending
}

// NewLines returns a reader of r's lines.
func NewLines(r io.Reader) *Lines {
	decoded := transform.NewReader(bufio.NewReaderSize(r, bufferSize), xunicode.BOMOverride(transform.Nop))
	l := &Lines{source: bufio.NewReaderSize(decoded, bufferSize)}
	l.scanner = bufio.NewScanner(l.source)
	l.scanner.Buffer(make([]byte, bufferSize), maxLine)
	l.scanner.Split(l.split)
	return l
}

// Head returns the start of the text, or all of it, for guessing its form. It
// must come before [Lines.Next].
func (l *Lines) Head() (head string, whole bool, err error) {
	peeked, err := l.source.Peek(bufferSize)
	if err == io.EOF {
		return string(peeked), true, nil
	}
	return string(peeked), false, err
}

// Rest returns up to limit bytes of the text, in place of [Lines.Next].
func (l *Lines) Rest(limit int64) ([]byte, error) { return io.ReadAll(io.LimitReader(l.source, limit)) }

// split ends a line at LF, CR or both. It does not wait to see what follows a CR.
func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	// A long line is offered again after each read, and must not be searched again.
	from, end := l.searched, len(data)
	if lf := bytes.IndexByte(data[from:], '\n'); lf >= 0 {
		end = from + lf
	}
	if cr := bytes.IndexByte(data[from:end], '\r'); cr >= 0 {
		end = from + cr
	}
	l.searched = 0
	switch {
	case end < len(data):
		l.afterCR = data[end] == '\r'
		return advance + end + 1, data[:end], nil
	case atEOF && len(data) > 0:
		return advance + end, data, nil
	}
	l.searched = len(data)
	return 0, nil, memory.Check(4*float64(len(data)), "line %d", l.number+1)
}

// Next steps to the next line, and reports whether there is one.
func (l *Lines) Next() bool {
	if !l.scanner.Scan() {
		return false
	}
	l.number++
	return true
}

// Bytes returns the line without its ending. It is valid until [Lines.Next].
func (l *Lines) Bytes() []byte { return l.scanner.Bytes() }

// Number returns the line's number, from 1.
func (l *Lines) Number() int { return l.number }

// Err returns the error that ended the reading, or nil at the end of the file.
func (l *Lines) Err() error {
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than 1 GiB", l.number+1)
	}
	return err
}

// Errorf returns an error that names the line.
func (l *Lines) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", max(l.number, 1), fmt.Errorf(format, args...))
}

// IsTitle reports whether the fields of a line, in a file of numbers, are a
// title or a header: the first starts with a letter, and they are not a pair of
// numbers with a slip in it.
func IsTitle(fields []string) bool {
	if len(fields) == 0 {
		return true
	}
	first, _ := utf8.DecodeRuneInString(fields[0])
	return unicode.IsLetter(first) && !(len(fields) == 2 && fields[1] != "" && fields[1][0]-'0' <= 9)
}

// TrimZeroFraction turns a spreadsheet's 12.0 or 12.00 back into 12. It leaves
// 12.000, which in much of the world is twelve thousand.
func TrimZeroFraction(field string) string {
	if whole, fraction, _ := strings.Cut(field, "."); fraction == "0" || fraction == "00" {
		return whole
	}
	return field
}

// Quote shows the start of a user's text on one line.
func Quote[T string | []byte](text T) string {
	if len(text) > 60 {
		return fmt.Sprintf("%.50q...", text)
	}
	return fmt.Sprintf("%q", text)
}

// Cells splits a line of a spreadsheet at sep, and takes the quotes and spaces
// off each cell. It appends to cells.
func Cells(cells [][]byte, line []byte, sep byte) ([][]byte, error) {
	if bytes.IndexByte(line, '"') >= 0 {
		if sep == ' ' {
			line = bytes.TrimSpace(bytes.ReplaceAll(line, []byte("\t"), []byte(" ")))
		}
		r := csv.NewReader(bytes.NewReader(line))
		r.Comma, r.TrimLeadingSpace = rune(sep), sep != '\t'
		record, err := r.Read()
		if err != nil {
			return nil, errors.New("its quotes do not match")
		}
		for _, cell := range record {
			cells = append(cells, []byte(strings.TrimSpace(cell)))
		}
		return cells, nil
	}
	if sep == ' ' {
		return slices.AppendSeq(cells, bytes.FieldsSeq(line)), nil
	}
	for more := true; more; {
		var cell []byte
		cell, line, more = bytes.Cut(line, []byte{sep})
		cells = append(cells, bytes.TrimSpace(cell))
	}
	return cells, nil
}
