// Package table reads the rows and cells of edge lists, boards and lists of
// numbers. It knows how tables are written, and nothing of what they mean:
//
//	1 2        a,"b, c"        1: 2 3        [(1, 2), (2, 3)]
//	blanks     a separator     a key         Python or JSON (list.go)
//
// dialect.go tells which of these a file is, from its first lines.
package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// A Row is a line of a table, or an item of a list.
type Row struct {
	Line   int
	Text   []byte   // the line that it starts on
	Cells  [][]byte // without their quotes and spaces, or the empty ones at the end
	Width  int      // how many there are with those
	Quoted bool     // the first cell is
	HasKey bool     // the first cell has a colon after it
	Blanks int      // the empty lines since the row before
}

// Strings returns a copy of the cells.
func (r *Row) Strings() []string {
	cells := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		cells[i] = string(cell)
	}
	return cells
}

// A Reader reads rows. It skips empty ones, and notes the comments that it skips.
type Reader struct {
	Dialect
	Row   // valid until [Reader.Next]
	Notes text.Notes

	// Shortcut, if set, sees each line of a plain table first. It reports whether
	// it has dealt with the line, which is then not split.
	Shortcut func(line []byte) bool
	// IsData, if set, picks the lines that are rows though they start as comments do.
	IsData func(line []byte) bool

	lines  *text.Lines
	stream text.Stream
	csv    *csv.Reader
	list   listReader
	err    error
}

// NewReader returns a reader of lines in a dialect.
func NewReader(lines *text.Lines, d Dialect) *Reader {
	return &Reader{Dialect: d, lines: lines, stream: text.Stream{Lines: lines}}
}

// Next steps to the next row, and reports whether there is one.
func (r *Reader) Next() bool {
	r.Blanks = 0
	for r.err == nil {
		if r.ListStart > 0 && r.lines.Number()+1 >= r.ListStart {
			return r.nextItem()
		}
		if !r.lines.Next() {
			break
		}
		line := r.lines.Bytes()
		if r.Shortcut != nil && r.Shortcut(line) {
			continue
		}
		if reason := r.skipReason(line); reason != "" {
			r.Notes.Skip(r.lines.Number(), reason)
			continue
		}
		r.Line, r.Text = r.lines.Number(), line
		r.err = text.AtLine(r.Line, r.split(line))
		if r.err == nil && r.trimRow() {
			return true
		}
		r.Blanks++
	}
	return false
}

// trimRow drops the empty cells at the end, and reports whether any are left.
func (r *Reader) trimRow() bool {
	r.Width = len(r.Cells)
	for len(r.Cells) > 0 && len(r.Cells[len(r.Cells)-1]) == 0 {
		r.Cells = r.Cells[:len(r.Cells)-1]
	}
	return len(r.Cells) > 0
}

// Err returns the error that ended the reading, or nil at the end of the file.
func (r *Reader) Err() error { return cmp.Or(r.lines.Err(), r.err) }

// skipReason returns why a line is no part of the table, or "".
func (r *Reader) skipReason(line []byte) string {
	line = trimLeft(line)
	switch {
	case len(line) == 0 || text.IsDigit(line[0]):
		return ""
	case r.Comments != NoComments && IsComment(line):
		if r.IsData != nil && r.IsData(line) {
			return ""
		}
		return "comment"
	case r.Comments != NoComments && isRule(line):
		return "ruled line"
	case isFence(line):
		return "code fence"
	case r.lines.Number() == 1 && bytes.HasPrefix(bytes.TrimPrefix(line, []byte(`"`)), []byte("sep=")):
		return "separator for Excel"
	}
	return ""
}

// IsComment reports whether a line starts with #, % or //.
func IsComment(line []byte) bool {
	return len(line) > 0 && (line[0] == '#' || line[0] == '%' || bytes.HasPrefix(line, []byte("//")))
}

// isRule reports whether a line is drawn under a header, as in Markdown or by a database.
func isRule(line []byte) bool {
	return len(bytes.Trim(line, "-=+|: \t")) == 0 && (bytes.Contains(line, []byte("--")) || bytes.Contains(line, []byte("==")))
}

// isFence reports whether a line opens or closes a block of Markdown.
func isFence(line []byte) bool {
	language, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("```"))
	return ok && (len(language) == 0 || text.StartsWithLetter(language))
}

// maxHead bounds the rows that a reading's form is worked out from.
const maxHead = 500

// Head returns copies of the first rows, which are still to come from r, and
// whether they are all. It must be called before [Reader.Next].
func (r *Reader) Head() (rows []Row, whole bool) {
	sample := NewReader(r.lines.Sample(), r.Dialect)
	sample.IsData = r.IsData
	for len(rows) < maxHead && sample.Next() {
		row := sample.Row
		cells, err := memory.Clone(row.Cells)
		if err != nil {
			r.err = err
			break
		}
		// A list's cells lie in a buffer that the next row would reuse.
		sample.list.buffer = nil
		row.Cells = cells
		rows = append(rows, row)
	}
	return rows, r.lines.SampleIsWhole() && len(rows) < maxHead && sample.Err() == nil
}

// Counts reports whether a column numbers the rows, one by one.
func Counts(rows []Row, column int) bool {
	first := 0
	for i, row := range rows {
		if column >= len(row.Cells) {
			return false
		}
		n, err := strconv.Atoi(text.TrimZeroFraction(string(row.Cells[column])))
		if i == 0 {
			first = n
		}
		if err != nil || n != first+i {
			return false
		}
	}
	return len(rows) > 0
}

// Find returns the index of the column that a user names: by its number from 1,
// or by its header, in any letter case.
func Find(name string, header []string, width int) (int, error) {
	name = strings.TrimSpace(name)
	n, err := strconv.Atoi(name)
	if err == nil && n >= 1 && n <= width {
		return n - 1, nil
	}
	i := slices.Index(header, name)
	if i < 0 {
		i = slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
	}
	if i >= 0 && err != nil {
		return i, nil
	}
	return 0, errors.New("it has no column " + text.Quote(name))
}

// Name returns what [Find] would take for a column.
func Name(column int, header []string) string {
	if column < len(header) && header[column] != "" && !text.IsNumber(header[column]) && slices.Index(header, header[column]) == column {
		return header[column]
	}
	return strconv.Itoa(column + 1)
}

// NoteColumns notes which of a table's columns are used, and which are not.
func NoteColumns(notes *text.Notes, header []string, width int, used ...int) {
	for _, column := range used {
		notes.Columns = append(notes.Columns, Name(column, header))
	}
	for column := range width {
		if !slices.Contains(used, column) {
			notes.IgnoredColumns = append(notes.IgnoredColumns, Name(column, header))
		}
	}
}
