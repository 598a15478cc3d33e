package intset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// Files say how [ParseWithFiles] reads @file.
type Files struct {
	Open func(name string) (io.ReadCloser, error)
	// Columns picks a table's column, by its header or by its number from 1, or is
	// "all". Without it, a column that numbers the rows is left out, as in a b-file.
	Columns string
	// Read, if not nil, is told what was left out of each file.
	Read func(name string, notes Notes)
}

// Notes tell what was left out of a file: the lines Skipped, and the IgnoredColumns.
type Notes = text.Notes

// An AmbiguousError is wrapped by the error for a file that fits two readings. Its
// Values are those of [Files.Columns] for the two.
type AmbiguousError = text.AmbiguousError

// maxListed bounds the numbers in a file.
const maxListed = 100_000_000

const allColumns = "all"

// A listFile is a file of numbers that is being read.
type listFile struct {
	rows      *table.Reader
	notes     Notes
	column    int  // or -1 for all
	width     int  // of every row, if one column is read
	counts    bool // the first column was left out because it numbers the rows
	next      int64
	hasHeader bool
	list      []int64
	isIndexed bool // all columns are read but the first, which has no header
	// If not nil, it is told of each row's end.
	ended func(line int) error
}

// A Row is the numbers on one line of a file.
type Row struct {
	Line    int // from 1
	Numbers []int64
}

// ReadRows reads a file as @file is read, but keeps its numbers in their order, with any
// repeats. See [Files] for columns. It returns at least one row, and none that is empty.
func ReadRows(r io.Reader, columns string) (rows []Row, notes Notes, err error) {
	var f listFile
	var tab memory.Tab
	var ends []int
	f.ended = func(line int) error {
		const rowBytes = 80 // in lists that double
		rows, ends = append(rows, Row{Line: line}), append(ends, len(f.list))
		return tab.Add(rowBytes)
	}
	if err := f.read(r, columns); err != nil {
		return nil, Notes{}, err
	}
	for i, start := 0, 0; i < len(rows); i, start = i+1, ends[i] {
		rows[i].Numbers = f.list[start:ends[i]:ends[i]]
	}
	return rows, f.notes, nil
}

func readList(r io.Reader, columns string) (spans, Notes, error) {
	const spanBytes = 16
	var f listFile
	if err := f.read(r, columns); err != nil {
		return spans{}, Notes{}, err
	}
	if err := memory.Reserve(spanBytes * float64(len(f.list))); err != nil {
		return spans{}, Notes{}, memory.For(err, "the list")
	}
	return listed(f.list), f.notes, nil
}

// read reads numbers parted by white space, commas or semicolons.
func (f *listFile) read(r io.Reader, columns string) error {
	lines := text.NewLines(r)
	dialect := table.Sniff(lines, table.Rules{Separators: "\t;,", Comments: table.Anywhere, Uneven: true})
	f.rows = table.NewReader(lines, dialect)
	f.rows.IsData = text.StartsWithError
	head, _ := f.rows.Head()
	titles := 0
	for titles < len(head) && isTitle(head[titles]) {
		titles++
	}
	if err := f.chooseColumn(head[:titles], head[titles:], columns); err != nil {
		return err
	}
	for i := 0; f.rows.Next(); i++ {
		if i == titles-1 && f.hasHeader {
			f.notes.Skip(f.rows.Line, "header")
		} else if i < titles {
			f.notes.Skip(f.rows.Line, "title")
		} else if err := f.addRow(&f.rows.Row); err != nil {
			return text.AtLine(f.rows.Line, memory.For(err, "the list"))
		}
	}
	f.notes.AddSkips(f.rows.Notes)
	err := f.rows.Err()
	if len(f.list) == 0 {
		err = cmp.Or(err, errors.New("no numbers in it"))
	}
	return err
}

// isTitle takes pandas's header, whose first cell is empty, for one too.
func isTitle(row table.Row) bool {
	if len(row.Cells) > 1 && len(row.Cells[0]) == 0 && (!text.IsNumber(row.Cells[1]) || string(row.Cells[1]) == "0") {
		return true
	}
	const enough = 100
	return text.IsTitle(strings.Fields(string(bytes.Join(row.Cells[:min(len(row.Cells), enough)], []byte(" ")))))
}

// hasIndex reports whether a header leaves a first column unnamed, as pandas and R do with row numbers.
func hasIndex(header, row table.Row) bool {
	return len(header.Cells) > 1 && len(header.Cells[0]) == 0 || header.Quoted && len(header.Cells) == len(row.Cells)-1
}

// A column of this many rows does not count by chance.
const longColumn = 3

func (f *listFile) chooseColumn(titles, body []table.Row, columns string) (err error) {
	f.column = -1
	if len(body) == 0 {
		return nil
	}
	if strings.EqualFold(columns, allColumns) {
		f.isIndexed = f.ended != nil && len(titles) > 0 && hasIndex(titles[len(titles)-1], body[0])
		if f.isIndexed {
			f.notes.IgnoredColumns = []string{"1"}
		}
		return nil
	}
	f.width = len(body[0].Cells)
	var header []string
	if len(titles) > 0 {
		header = titles[len(titles)-1].Strings()
	}
	if len(header) > 0 && len(header) == f.width-1 && titles[len(titles)-1].Quoted {
		header = slices.Insert(header, 0, "") // R gives its row numbers no header
	}
	if column, ok := onlyColumnOfNumbers(header, body); ok && columns == "" && f.rows.Separator != table.Blanks {
		f.column, f.width, f.hasHeader = column, len(header), true
		table.NoteColumns(&f.notes, header, f.width, f.column)
		return nil
	}
	if len(header) != f.width {
		header = nil
	}
	f.hasHeader = header != nil && f.width > 1
	even := !slices.ContainsFunc(body, func(row table.Row) bool { return len(row.Cells) != f.width })
	counts := even && table.Counts(body, 0)
	// "1 4 / 2 5 / 3 6" is one list, set in two columns.
	runsOn := f.width == 2 && counts && table.Counts(body, 1) && table.Counts([]table.Row{body[len(body)-1], {Cells: body[0].Cells[1:]}}, 0)
	switch {
	case columns != "" && f.width > 1:
		f.column, err = table.Find(columns, header, f.width)
	case f.width < 2 || !even:
	case f.width == 2 && (header != nil && (header[0] == "" || counts) || counts && len(body) >= longColumn && !runsOn):
		f.column, f.counts = 1, header == nil
	case counts && len(body) > 1 || header != nil && f.rows.Separator != table.Blanks:
		return text.Ambiguous("columns", table.Name(f.width-1, header), allColumns, "its numbers may be those of one column, or of all %d", f.width)
	}
	if f.column >= 0 {
		table.NoteColumns(&f.notes, header, f.width, f.column)
	}
	return err
}

// onlyColumnOfNumbers finds the list in a table whose other columns hold words.
func onlyColumnOfNumbers(header []string, body []table.Row) (column int, ok bool) {
	column, hasWords := -1, false
	for _, row := range body {
		if len(row.Cells) > len(header) {
			return 0, false
		}
		for i, cell := range row.Cells {
			if len(cell) == 0 || text.StartsWithLetter(cell) {
				hasWords = hasWords || len(cell) > 0 && i != column && !text.IsMissing(cell)
			} else if column < 0 || column == i {
				column = i
			} else {
				return 0, false
			}
		}
	}
	return column, column >= 0 && hasWords && len(header) > 1
}

func (f *listFile) addRow(row *table.Row) error {
	cells := row.Cells
	// 1,000 alone on its line is a spreadsheet's thousand, or a list of two.
	if whole := bytes.Trim(row.Text, "\" \t,;"); f.column < 0 && len(cells) > 1 && f.rows.ListStart == 0 && isGrouped(whole) {
		return errGrouped(whole)
	}
	if f.column >= 0 {
		if err := f.checkRow(row); err != nil {
			return err
		}
		cells = cells[f.column : f.column+1]
	} else if f.isIndexed {
		cells = cells[1:]
	}
	before := len(f.list)
	for _, cell := range cells {
		if err := f.addCell(cell); err != nil {
			return err
		}
	}
	if f.ended != nil && len(f.list) > before {
		return f.ended(f.rows.Line)
	}
	return nil
}

// checkRow holds every row to the reading that the first ones gave.
func (f *listFile) checkRow(row *table.Row) error {
	if len(row.Cells) <= f.column || len(row.Cells) > f.width {
		return fmt.Errorf("this row has %d cells, and the first has %d", len(row.Cells), f.width)
	}
	if !f.counts {
		return nil
	}
	index, err := strconv.ParseInt(text.TrimZeroFraction(string(row.Cells[0])), 10, 64)
	if err != nil || len(f.list) > 0 && index != f.next {
		return text.Ambiguous("columns", "2", allColumns, "the first column has numbered the rows up to here, and may be a part of the list")
	}
	f.next = index + 1
	return nil
}

// addCell allows for a list that people typed with more than one separator.
func (f *listFile) addCell(cell []byte) error {
	for word := range bytes.FieldsFuncSeq(cell, func(r rune) bool { return unicode.IsSpace(r) || r == ';' }) {
		if isGrouped(word) {
			return errGrouped(word)
		}
		for field := range bytes.FieldsFuncSeq(word, func(r rune) bool { return r == ',' }) {
			if err := f.addNumber(string(field)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *listFile) addNumber(field string) error {
	n, err := ParseNumber(text.TrimZeroFraction(field))
	switch {
	case err != nil:
		return err
	case len(field) == 3 && field[0] == '0' && f.rows.Separator == ',' && text.IsDigit(field[1]):
		return errGrouped(f.rows.Text)
	case len(f.list) == maxListed:
		return fmt.Errorf("more than %d numbers", maxListed)
	}
	f.list, err = memory.Append(f.list, n)
	return err
}

func isGrouped(word []byte) bool { return bytes.IndexByte(word, ',') > 0 && groupedForm().Match(word) }

func errGrouped(number []byte) error {
	return fmt.Errorf("%s may be one number or several; drop the commas, or put a space after each", text.Quote(number))
}
