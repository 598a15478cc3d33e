package table

import (
	"bytes"
	"slices"

	"github.com/zermelo/zermelo/internal/text"
)

// Besides these, a separator is the byte itself.
const (
	Blanks = ' ' // any run of spaces and tabs
	Whole  = 0   // none: a line is one cell
)

// Comments says where a comment may start.
type Comments int

// A line's first mark, # or % or //, makes a comment unless there are none.
const (
	NoComments Comments = iota
	AtStart
	Anywhere // a # ends any line
)

// A Dialect is how a table is written.
type Dialect struct {
	Separator byte
	Comments  Comments
	Keyed     bool // each row's first cell has a colon after it
	ListStart int  // the line on which a Python or JSON list starts, or 0
	nested    bool // the rows are the items of one list, and not a list each
}

// Rules say what a kind of file allows.
type Rules struct {
	Separators string // in order of precedence; blanks come last
	Comments   Comments
	Keys       bool
	// Any number of titles may come first, and every row is like the last.
	ByLastRow bool
	// A row may have any number of cells.
	Uneven bool
}

// sniffedLines and sniffedBytes bound the work of telling the separator.
const (
	sniffedLines = 200
	sniffedBytes = 4 << 10 // of a line
)

// Sniff tells a table's dialect from its first lines.
func Sniff(lines *text.Lines, rules Rules) Dialect {
	d := Dialect{Separator: Blanks, Comments: rules.Comments}
	if d.findList(lines) {
		return d
	}
	var rows [][]byte
	for sample := lines.Sample(); (len(rows) < sniffedLines || rules.ByLastRow) && sample.Next(); {
		line := sample.Bytes()
		line = line[:min(len(line), sniffedBytes)]
		bare := bytes.Trim(line, padding+rules.Separators)
		if len(bare) > 0 && !isFence(bare) && (d.Comments == NoComments || !IsComment(bare)) {
			rows = append(rows, line)
		}
	}
	if rules.ByLastRow && len(rows) > 0 {
		rows = [][]byte{bytes.Trim(rows[len(rows)-1], padding)}
	}
	// Titles may outnumber the rows of a small table, but they come first.
	late := rows[len(rows)/2:]
	if rules.Uneven {
		late = rows
	}
	d.Keyed = rules.Keys && len(late) > 0 && !slices.ContainsFunc(late, lacksKey)
	if d.Keyed {
		if slices.ContainsFunc(late, func(row []byte) bool { _, rest, _ := cutKey(row); return countCells(rest, ',') > 1 }) {
			d.Separator = ','
		}
		return d
	}
	most := 0
	for _, sep := range []byte(rules.Separators) {
		if count := evenRows(rows, sep); count > most && 2*evenRows(late, sep) >= len(late) {
			d.Separator, most = sep, count
		}
	}
	return d
}

func lacksKey(row []byte) bool {
	key, _, ok := cutKey(row)
	return !ok || bytes.ContainsAny(key, "{,;\t")
}

// evenRows returns the most rows that a separator parts into one number of cells.
func evenRows(rows [][]byte, sep byte) (most int) {
	counts := map[int]int{}
	for _, row := range rows {
		if cells := countCells(row, sep); cells > 1 {
			counts[cells]++
			most = max(most, counts[cells])
		}
	}
	return most
}

// countCells returns 0 if a cell would hold several numbers. That is the mark of
// a decimal comma, or of coordinates such as "0,0 0,1".
func countCells(row []byte, sep byte) (count int) {
	for more := true; more; count++ {
		var cell []byte
		cell, row, more = cutCell(row, sep)
		if holdsNumbers(cell) {
			return 0
		}
	}
	return count
}

// holdsNumbers reports whether text is several numbers, and nothing else.
func holdsNumbers(cell []byte) bool {
	count := 0
	for field := range bytes.FieldsFuncSeq(cell, func(r rune) bool { return r == ' ' || r == '\t' || r == ';' || r == '|' }) {
		if !text.IsNumber(field) {
			return false
		}
		count++
	}
	return count > 1
}
