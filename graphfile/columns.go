package graphfile

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// Two columns are a pair if their names differ in one word, and those two words
// name the ends of an edge: source_id and target_id, or person1 and person2.

// The words for the first end, and for the second.
var (
	// These name nothing but the ends of an edge.
	firstEnds  = strings.Fields("source src origin orig from")
	secondEnds = strings.Fields("target tgt dst dest destination sink to")
	// These may also be times, places or anything else.
	otherEnds = []string{
		"start end", "tail head", "parent child", "sender receiver", "sender recipient", "follower followee",
		"left right", "row col", "row column", "first second", "u v", "i j", "a b", "x y", "0 1", "1 2",
	}
	// A column with one of these in its name holds no vertices.
	attributeWords = strings.Fields(`weight w wt value cost length distance dist capacity count score rating sign time timestamp
		date year type kind label color colour directed lat lon lng latitude longitude unnamed index`)
)

// A pair is two columns that may be the ends of an edge.
type pair struct {
	columns [2]int
	plain   bool // by firstEnds and secondEnds
	bare    bool // those are their whole names
}

// wordsOf splits FromNodeId, from_node_id or node1 into words in lower case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) || unicode.IsDigit(r) != unicode.IsDigit(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isAttribute(name string) bool { return name == "" || hasWord(name, attributeWords) }

func hasWord(name string, words []string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(words, word) })
}

// Pairs are looked for among this many columns. Only a matrix has more.
const maxNamedColumns = 200

func findPairs(header []string) (pairs []pair) {
	names := make([][]string, min(len(header), maxNamedColumns))
	for i := range names {
		if name := header[i]; !text.IsNumber(name) && !isAttribute(strings.ReplaceAll(name, "index", "")) {
			names[i] = wordsOf(name)
		}
	}
	for i, first := range names {
		for j, second := range names {
			a, b, ok := onlyDifference(first, second)
			plain := slices.Contains(firstEnds, a) && slices.Contains(secondEnds, b)
			if ok && (plain || slices.Contains(otherEnds, a+" "+b)) {
				pairs = append(pairs, pair{[2]int{i, j}, plain, len(first) == 1})
			}
		}
	}
	return pairs
}

// onlyDifference returns the words in which two names differ, if that is in one place.
func onlyDifference(first, second []string) (a, b string, ok bool) {
	differences := 0
	for i := 0; i < len(first) && len(first) == len(second); i++ {
		if first[i] != second[i] {
			a, b = first[i], second[i]
			differences++
		}
	}
	return a, b, differences == 1
}

// chooseColumns returns the columns that hold the vertices, under a header.
func chooseColumns(header []string, body []table.Row) ([2]int, error) {
	var free []int // the columns that may
	for i, name := range header {
		if !isAttribute(name) {
			free = append(free, i)
		}
	}
	var choices [][2]int
	pairs := findPairs(header)
	if i := slices.IndexFunc(pairs, func(p pair) bool { return p.plain && p.bare && !isFromTo(header, p) }); i >= 0 {
		return pairs[i].columns, nil
	}
	for _, p := range pairs {
		choices = append(choices, p.columns)
	}
	switch {
	case len(header) == 2 && len(pairs) == 0:
		return [2]int{0, 1}, nil
	case len(pairs) == 1 && len(free) > 3 && free[1] < slices.Min(choices[0][:]):
		// In employee,manager,from,to the pair may well be dates.
		if p := pairs[0]; !p.plain || isFromTo(header, p) && kindOf(body, p.columns[0]) != words {
			choices = slices.Insert(choices, 0, [2]int{free[0], free[1]})
		}
	case len(pairs) == 0:
		choices = unnamedChoices(header, body, free)
	}
	if len(choices) == 1 {
		return choices[0], nil
	}
	return [2]int{}, twoChoices(header, choices[0], choices[1])
}

func isFromTo(header []string, p pair) bool {
	return slices.Contains(wordsOf(header[p.columns[0]]), "from")
}

// unnamedChoices returns the first two free columns, and a rival if a later one holds their like.
func unnamedChoices(header []string, body []table.Row, free []int) [][2]int {
	if len(free) < 2 {
		return [][2]int{{0, 1}, {len(header) - 2, len(header) - 1}}
	}
	choices := [][2]int{{free[0], free[1]}}
	kinds := []kind{kindOf(body, free[0]), kindOf(body, free[1])}
	if i := slices.IndexFunc(free[2:], func(column int) bool { return slices.Contains(kinds, kindOf(body, column)) }); i >= 0 {
		choices = append(choices, [2]int{free[1], free[2+i]})
	}
	return choices
}

func twoChoices(header []string, first, second [2]int) error {
	both := func(columns [2]int) string {
		return table.Name(columns[0], header) + "," + table.Name(columns[1], header)
	}
	return text.Ambiguous("columns", both(first), both(second), "the vertices may be in the columns %s, or in %s", text.Quote(both(first)), text.Quote(both(second)))
}

// A kind is what a column holds.
type kind int

const (
	wholeNumbers kind = iota
	otherNumbers
	dates // or any other text that starts with a digit
	words
)

func kindOf(rows []table.Row, column int) (k kind) {
	for _, row := range rows {
		if column >= len(row.Cells) || len(row.Cells[column]) == 0 || text.IsMissing(row.Cells[column]) {
			continue
		}
		cell := row.Cells[column]
		_, whole := plainNumber([]byte(text.TrimZeroFraction(string(cell))))
		switch {
		case whole:
		case isWeight(cell):
			k = max(k, otherNumbers)
		case text.IsDigit(cell[0]):
			k = max(k, dates)
		default:
			return words
		}
	}
	return k
}

// parseColumns reads [Options.Columns].
func parseColumns(list string, header []string, width int) (columns [2]int, err error) {
	names := strings.Split(list, ",")
	if len(names) != 2 {
		return columns, errors.New("an edge has two columns, as in source,target or 2,3")
	}
	for i := 0; i < len(names) && err == nil; i++ {
		columns[i], err = table.Find(names[i], header, width)
	}
	if err == nil && columns[0] == columns[1] {
		err = errors.New("the two columns are the same")
	}
	return columns, err
}
