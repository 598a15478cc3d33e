package boardfile

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A top is what stands above a board's rows, and to their left. A line there is
// skipped only if it cannot be a row: it is of another length, or has none of the
// board's marks.
type top struct {
	above    []string // why each of the first rows is skipped; "" for the size
	size     []int
	indent   int  // cells before a row's first mark
	labelled bool // they number the rows, and are not empty
}

// Marks are gathered from this many cells of a row, and words from as many bytes.
const glance = 1000

func (t *textBoard) findTop(head []table.Row) error {
	_, width := t.marksOf(&head[len(head)-1])
	isAsWide := func(i int) bool { _, count := t.marksOf(&head[i]); return count == width }
	// The rows from even on are all as wide as the last.
	even := len(head) - 1
	for even > 0 && isAsWide(even-1) {
		even--
	}
	for i := 0; i < len(head)-1; i++ {
		reason, skip, err := t.judge(&head[i], head[max(i+1, even):], isAsWide(i) && i >= even)
		if err != nil {
			return text.AtLine(head[i].Line, err)
		} else if !skip {
			break
		}
		t.above = append(t.above, reason)
	}
	if t.sideBySide {
		return nil
	}
	return t.findLeft(head[:len(t.above)], head[len(t.above):])
}

// judge reports whether a line is skipped, and why.
func (t *textBoard) judge(row *table.Row, body []table.Row, asWide bool) (reason string, skip bool, err error) {
	marks := t.gatherMarks(body)
	own := t.gatherMarks([]table.Row{*row})
	shared := 0
	for mark := range own {
		if marks[mark] || mark == strings.ToLower(cmp.Or(t.Hole, "#")) {
			shared++
		}
	}
	if size := readSize(row.Text); t.size == nil && size != nil && (!asWide || len(size) == 2 && shared < len(own)) {
		t.size = size
		return "", true, nil
	}
	words := hasWord(row.Text, marks, t.Hole)
	switch {
	case !asWide:
		return "title", words, nil
	case t.Header != "":
		return "header", t.Header == text.WithHeader && !slices.Contains(t.above, "header"), nil
	case words && (body[0].Blanks > 0 || own[" "] && !marks[" "]):
		return "title", true, nil
	case !t.sideBySide && len(row.Cells[0]) == 0 && len(body[0].Cells[0]) > 0:
		return "header", true, nil // above the row numbers that pandas writes
	case !t.sideBySide && shared < len(own) && countsColumns(row.Cells):
	case shared > 0 || !words && (t.sideBySide || len(own) < max(len(row.Cells), 3)):
		return "", false, nil
	case words && (!t.sideBySide || text.IsNumber(t.Hole)):
		return "header", true, nil // it is of another kind than the marks
	}
	if t.Hole == "" {
		return "header", true, nil
	}
	return "", false, text.Ambiguous("header", string(text.WithHeader), string(text.NoHeader), "%s may be a header, or a row of squares", text.Quote(row.Text))
}

// gatherMarks returns the marks in some rows, in lower case.
func (t *textBoard) gatherMarks(rows []table.Row) map[string]bool {
	found, count := map[string]bool{}, 0
	for i := 0; i < len(rows) && count < glance; i++ {
		marks, _ := t.marksOf(&rows[i])
		for mark := range marks {
			found[strings.ToLower(text.TrimZeroFraction(string(mark)))] = true
			count++
			if count > 2*glance {
				break
			}
		}
	}
	return found
}

// hasWord reports whether a line has a word with a letter that is no mark. One
// that stands between the board's own marks, as in #START#, is part of a row.
func hasWord(line []byte, marks map[string]bool, hole string) bool {
	runes := bytes.Runes(bytes.ToLower(bytes.Trim(line[:min(len(line), glance)], " \t,;\"")))
	isMark := func(r rune) bool {
		return marks[string(r)] || strings.EqualFold(string(r), cmp.Or(hole, "#")) || r == 'a' || r == 'b'
	}
	isSign := func(r rune) bool { return isMark(r) && !isAlphanumeric(r) }
	if len(runes) == 0 || isSign(runes[0]) && isSign(runes[len(runes)-1]) {
		return false
	}
	if !slices.Contains(runes, ' ') && len(slices.DeleteFunc(slices.Clone(runes), isSign)) < len(runes)*2/3 {
		return false // mostly marks
	}
	for word := range strings.FieldsFuncSeq(string(runes), func(r rune) bool { return !isAlphanumeric(r) }) {
		isForeign := func(r rune) bool { return unicode.IsLetter(r) && !isMark(r) }
		if text.StartsWithLetter(word) && len([]rune(word)) > 1 && !marks[word] && strings.ContainsFunc(word, isForeign) {
			return true
		}
	}
	return false
}

// readSize reads a line of one or two numbers that can be a board's size.
func readSize(line []byte) (size []int) {
	for field := range strings.FieldsFuncSeq(string(line[:min(len(line), glance)]), func(r rune) bool { return strings.ContainsRune(" \t,;x\"", r) }) {
		n, err := strconv.Atoi(field)
		if err != nil || field[0] == '0' || n < 1 || len(size) == 2 {
			return nil
		}
		size = append(size, n)
	}
	return size
}

// countsColumns reports whether a row is 0 1 2 ... or 1 2 3 ...
func countsColumns(cells [][]byte) bool {
	rows := make([]table.Row, min(len(cells), glance))
	for i := range rows {
		rows[i].Cells = cells[i : i+1]
	}
	return len(rows) > 2 && table.Counts(rows, 0)
}

// findLeft finds the columns that are empty, or that name the rows.
func (t *textBoard) findLeft(above, body []table.Row) error {
	first := body[0].Cells
	t.indent = slices.IndexFunc(first, func(cell []byte) bool { return len(cell) > 0 })
	if t.indent != 0 || len(first) < 2 {
		t.indent = max(t.indent, 0)
		return nil
	}
	const longColumn = 3
	counts := table.Counts(body, 0)
	if len(above) > 0 && t.above[len(above)-1] != "" {
		header := above[len(above)-1].Cells
		isHeader := t.above[len(above)-1] == "header"
		t.labelled = isHeader && (len(header[0]) == 0 || counts && len(body) >= longColumn) || counts && len(header) == len(first)-1 && len(header) > 1
	}
	if t.labelled {
		t.indent, t.notes.IgnoredColumns = 1, []string{"1"}
	} else if counts && len(body) >= longColumn && t.Header != text.NoHeader {
		return errors.New("the first column seems to number the rows; delete it, or give the columns a header")
	}
	return nil
}
