package graphfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A layout is where an edge list has what, as its first rows show.
type layout struct {
	header    []string // the columns' names, or nil
	hasHeader bool     // they are the first row, and not a comment
	columns   [2]int   // of the two vertices
	chosen    bool     // by a header or by the user, so other columns may hold anything

	weightColumn, typeColumn int // or -1

	// The first row is an edge only if one of its names comes again.
	doubtful bool
}

func (t *tableInput) findLayout(preamble []string) (l layout, err error) {
	first, body := t.head[0], t.head[1:]
	l = layout{columns: [2]int{0, 1}, weightColumn: 2, typeColumn: -1}
	l.hasHeader = t.Header == WithHeader || t.Header == "" && t.isHeader(first, body)
	if l.hasHeader {
		l.header = first.Strings()
	} else {
		l.header, body = t.commentedHeader(preamble), t.head
	}
	width := len(l.header)
	for _, row := range body {
		width = max(width, len(row.Cells))
	}
	// R gives its row numbers no header. Nor do people always give one to the weights.
	lacksOne := l.hasHeader && len(body) > 0 && len(body[0].Cells) == len(l.header)+1 && table.Counts(body, 0)
	if lacksOne && first.Quoted {
		l.header = slices.Insert(l.header, 0, "")
	}
	switch {
	case t.Columns != "":
		l.columns, err = parseColumns(t.Columns, l.header, width)
	case lacksOne && !first.Quoted && len(body) > 1 && allNumbers(body[0].Cells[len(l.header):]):
		err = twoChoices(nil, [2]int{0, 1}, [2]int{1, 2})
	case lacksOne && !first.Quoted && len(body) > 1:
		l.header = slices.Insert(l.header, 0, "")
		fallthrough
	case len(l.header) >= 2:
		l.columns, err = chooseColumns(l.header, body)
	case t.Format == "":
		err = checkBareColumns(body)
	}
	l.chosen = t.Columns != "" || l.header != nil
	if l.chosen {
		l.weightColumn = findColumn(l.header, "weight", "value", "w")
		l.typeColumn = findColumn(l.header, "type", "directed", "isdirected", "edge type", "direction")
	}
	l.doubtful = err == nil && t.Header == "" && !l.hasHeader && len(t.head) > 1 && t.mayBeHeader(first, t.head[1:], l.columns)
	return l, err
}

// checkBareColumns returns an error if, without a header, a third column holds vertices
// more likely than one before it: a weight that comes first, or a relation in the middle.
func checkBareColumns(rows []table.Row) error {
	if len(rows) < 2 || slices.ContainsFunc(rows, func(row table.Row) bool { return len(row.Cells) != 3 }) || kindOf(rows, 2) != wholeNumbers {
		return nil
	}
	hasFraction := slices.ContainsFunc(rows, func(row table.Row) bool { return strings.Contains(text.TrimZeroFraction(string(row.Cells[0])), ".") })
	switch kinds := [2]kind{kindOf(rows, 0), kindOf(rows, 1)}; {
	case kinds == [2]kind{otherNumbers, wholeNumbers} && hasFraction:
		return twoChoices(nil, [2]int{0, 1}, [2]int{1, 2})
	case kinds == [2]kind{wholeNumbers, words} && arrowOf(rows[0].Cells[1]) == noArrow && comesAgain(rows, 0, 2):
		return twoChoices(nil, [2]int{0, 1}, [2]int{0, 2})
	}
	return nil
}

// comesAgain reports whether some cell of one column is in another too.
func comesAgain(rows []table.Row, column, other int) bool {
	cells := map[string]bool{}
	for _, row := range rows {
		cells[string(row.Cells[column])] = true
	}
	return slices.ContainsFunc(rows, func(row table.Row) bool { return cells[string(row.Cells[other])] })
}

func findColumn(header []string, names ...string) int {
	return slices.IndexFunc(header, func(name string) bool { return slices.Contains(names, strings.ToLower(name)) })
}

// isHeader reports whether the first row can only name the columns.
func (t *tableInput) isHeader(row table.Row, body []table.Row) bool {
	chosenByName := slices.ContainsFunc(strings.Split(t.Columns, ","), func(name string) bool {
		return name != "" && !text.IsNumber(strings.TrimSpace(name))
	})
	if chosenByName || t.namesEnds(row, body) {
		return true
	}
	if len(body) == 0 || len(row.Cells) < 2 || recurs(row, body) {
		return false
	}
	if len(row.Cells[0]) == 0 {
		return len(body[0].Cells[0]) > 0 // above the row numbers that pandas writes
	}
	// Words stand above numbers: in both of the first columns, or in a third, or
	// in one that is too long for that to be chance.
	const longColumn = 3
	headsNumbers := func(column int) bool {
		return column < len(row.Cells) && !isWeight(row.Cells[column]) && column < len(body[0].Cells) && kindOf(body, column) <= otherNumbers
	}
	if text.IsNumber(row.Cells[0]) || text.IsNumber(row.Cells[1]) || arrowOf(row.Cells[1]) != noArrow {
		return false
	}
	return headsNumbers(0) && headsNumbers(1) || headsNumbers(2) || len(body) >= longColumn && (headsNumbers(0) || headsNumbers(1))
}

// namesEnds reports whether a row is a header by its own words.
func (t *tableInput) namesEnds(row table.Row, body []table.Row) bool {
	// Between blanks, "From node To node" is more cells than it has columns.
	if t.rows.Separator == table.Blanks && len(body) > 0 && len(row.Cells) > max(len(body[0].Cells), len(body[len(body)-1].Cells)) {
		return false
	}
	header := row.Strings()
	return slices.ContainsFunc(findPairs(header), func(p pair) bool {
		// Vertices too are called u and v, or node1 and node2, but not alone.
		name := header[p.columns[0]]
		unlikeNames := len(name) > 1 && !hasLike(body, name, stemOf) || strings.EqualFold(name, "u") && !hasLike(body, name, spellingOf)
		return p.plain || unlikeNames && !recurs(row, body)
	})
}

// commentedHeader returns the header that NumPy and others put in the last comment.
func (t *tableInput) commentedHeader(preamble []string) []string {
	if len(preamble) == 0 || t.Header == NoHeader || len(t.head[0].Cells) < 3 {
		return nil
	}
	header := strings.FieldsFunc(strings.TrimLeft(preamble[len(preamble)-1], "#%/ "), func(r rune) bool {
		return r == rune(t.rows.Separator) || r == '\t'
	})
	for i := range header {
		header[i] = strings.TrimSpace(header[i])
	}
	if len(header) != len(t.head[0].Cells) || len(findPairs(header)) == 0 {
		return nil
	}
	return header
}

// mayBeHeader reports whether a first row of names that come nowhere else might
// be no edge. Spreadsheets mostly have a header. What people type has one only if
// its words are unlike the names, or are such as head columns.
func (t *tableInput) mayBeHeader(row table.Row, body []table.Row, columns [2]int) bool {
	if len(row.Cells) <= slices.Max(columns[:]) || arrowOf(row.Cells[1]) != noArrow {
		return false
	}
	if columns == [2]int{0, 1} && len(row.Cells) > 2 && text.IsNumber(row.Cells[2]) {
		return false // it has a weight
	}
	return slices.ContainsFunc(columns[:], func(column int) bool {
		name := string(row.Cells[column])
		if !text.StartsWithLetter(name) {
			return false
		}
		if strings.EqualFold(name, "u") && recurs(body[0], body[1:]) {
			return true // "u v" stands alone, and the next row does not
		}
		inSpreadsheet := t.rows.Separator != table.Blanks && t.rows.ListStart == 0
		return inSpreadsheet || !hasLike(body, name, shapeOf) || t.isColumnWord(name)
	})
}

func (t *tableInput) isColumnWord(name string) bool {
	word := strings.TrimSuffix(strings.ToLower(name), "s")
	return slices.Contains(columnWords, word) || t.As == AsDirected && slices.Contains(gameWords, word)
}

var gameWords = strings.Fields("position state move successor next option game")

var columnWords = strings.Fields(`name id node vertex person people user friend neighbor neighbour item city gene protein
	author actor page word player team employee manager worker job task student edge graph network list who`)

// hasLike reports whether some cell has the same key as a name.
func hasLike(rows []table.Row, name string, key func(string) string) bool {
	want := key(name)
	return slices.ContainsFunc(rows, func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell []byte) bool { return key(string(cell)) == want })
	})
}

// stemOf returns a name without its last word, or the whole of a one-word name.
func stemOf(name string) string {
	parts := wordsOf(name)
	return cmp.Or(strings.Join(parts[:max(len(parts)-1, 0)], " "), name)
}

// shapeOf tells how a name is spelt: "Aa" for Ann, "a9" for v12, and "1" for a lone letter.
func shapeOf(name string) string {
	shape := []rune(name)
	if len(shape) == 1 && unicode.IsLetter(shape[0]) {
		return "1"
	}
	for i, r := range shape {
		switch {
		case unicode.IsUpper(r):
			shape[i] = 'A'
		case unicode.IsLetter(r) || unicode.IsMark(r):
			shape[i] = 'a'
		case unicode.IsDigit(r):
			shape[i] = '9'
		}
	}
	return string(slices.Compact(shape))
}

// spellingOf is [shapeOf], but tells a lone capital from a lone small letter.
func spellingOf(name string) string {
	if name != strings.ToLower(name) {
		return "A" + shapeOf(name)
	}
	return shapeOf(name)
}
