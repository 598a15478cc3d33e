package graphfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/text"
)

// A layout is how an edge list is written, as its first lines show.
type layout struct {
	sep       byte   // between cells; a space stands for any blanks
	skip      int    // lines before the data, not counting empty ones
	columns   [2]int // of the two vertices
	width     int    // cells in the header, or 0
	titled    bool   // the first row cannot be a contest file's
	bipartite bool
	doubtful  string // a first row that is a header unless its names come again
}

// Names that mark a header's columns, once digits and the like are trimmed.
var (
	sourceWords = strings.Fields("source src from start tail head node vertex u id row left fromnodeid")
	targetWords = strings.Fields("target tgt dst dest destination to end head tail node vertex v id col column right tonodeid")
)

// split returns the cells of a row, and none for a comment or an empty row.
func (l *layout) split(cells [][]byte, line []byte) ([][]byte, error) {
	line = bytes.TrimRight(line, " \t\x1a")
	if start := bytes.TrimLeft(line, " \t"); len(start) == 0 || bytes.HasPrefix(start, []byte("//")) || isComment(start[0]) && !l.isHashtags(start) {
		return nil, nil
	}
	if l.sep == ' ' && !bytes.ContainsRune(line, '"') {
		// Drop a comment, or the attributes that NetworkX writes.
		for _, mark := range []string{" # ", "\t# ", " {", "\t{"} {
			line, _, _ = bytes.Cut(line, []byte(mark))
		}
	}
	cells, err := text.Cells(cells, line, l.sep)
	for len(cells) > 0 && len(cells[len(cells)-1]) == 0 {
		cells = cells[:len(cells)-1]
	}
	if len(cells) >= 3 && l.sep == ' ' {
		switch string(cells[1]) {
		case "->", "<-":
			return nil, ErrDirected
		case "--", "-":
			cells = slices.Delete(cells, 1, 2)
		}
	}
	return cells, err
}

// isHashtags reports whether a line that starts like a comment is a row of a
// spreadsheet, such as "#go,#rust".
func (l *layout) isHashtags(line []byte) bool {
	return l.titled && l.width > 0 && l.sep != ' ' && len(line) > 1 && line[1] != ' ' && bytes.IndexByte(line, l.sep) > 0
}

func isWeight(cell []byte) bool {
	return len(cell) == 0 || isNumber(strings.Replace(string(cell), ",", ".", 1)) || slices.Contains([]string{"nan", "inf", "-inf", "na"}, strings.ToLower(string(cell)))
}

// findSeparator returns the first separator that at least half the rows have.
func findSeparator(sample []string) byte {
	var rows []string
	for _, line := range sample {
		if line = strings.TrimSpace(line); strings.Trim(line, ",;") != "" && !isComment(line[0]) {
			rows = append(rows, line)
		}
	}
	rows = rows[max(len(rows)-100, 0):]
	for _, sep := range []byte("\t;,|") {
		count := 0
		for _, row := range rows {
			row, _, _ = strings.Cut(row, " {")
			if _, _, _, spaced := twoNumbers([]byte(row), ' '); !spaced && strings.Contains(row, string(sep)) {
				count++
			}
		}
		if 2*count >= max(len(rows), 1) {
			return sep
		}
	}
	return ' '
}

// findLayout looks at the first lines.
func (in *input) findLayout() (layout, error) {
	l := layout{sep: findSeparator(in.sample), columns: [2]int{0, 1}, bipartite: in.As == AsBipartite}
	var rows [][][]byte
	var lines []int // of the rows, in the sample
	for i, line := range in.sample {
		// The SNAP and KONECT collections say in a comment what a graph is.
		note := strings.ToLower(line)
		if in.As == "" && len(rows) == 0 {
			if strings.HasPrefix(note, "# directed graph") && !strings.Contains(note, "unordered pair") || strings.HasPrefix(note, "% asym ") {
				return l, fmt.Errorf("%w; --as graph drops the directions", ErrDirected)
			}
			l.bipartite = l.bipartite || strings.HasPrefix(note, "% bip ")
		}
		if cells, _ := l.split(nil, []byte(line)); len(cells) > 0 && len(rows) < 200 {
			rows, lines = append(rows, cells), append(lines, i)
		}
	}
	if isAdjacencyMatrix(rows) && in.Header == "" {
		return l, errors.New("it looks like an adjacency matrix; list the edges, or use Matrix Market, or --header no if these are edges")
	}
	start := 0
	for start+1 < len(rows) && in.Header != NoHeader && isTitle(rows[start], rows[start+1:]) {
		start++
	}
	if start >= len(rows) {
		return l, nil
	}
	first, rest := rows[start], rows[start+1:]
	if l.skip = lines[start]; in.Header == NoHeader {
		return l, nil
	}
	columns, named := findColumns(first)
	if in.Header == WithHeader || named && !recurs(first, rest) || headsNumbers(first, rest) {
		l.skip, l.columns, l.width, l.titled = l.skip+1, columns, max(len(first), 2), true
		if l.sep == ' ' {
			l.width = 0 // the names of columns may have spaces in them
		}
		return l, nil
	}
	// People type lists with spaces, and spreadsheets, which have headers, do not.
	if len(rest) >= 2 && len(first) >= 2 && !startsWithNumbers(first) && (l.sep != ' ' || all(rest, startsWithNumbers)) {
		l.doubtful = in.sample[l.skip]
	}
	return l, nil
}

func all(rows [][][]byte, test func(row [][]byte) bool) bool {
	return !slices.ContainsFunc(rows, func(row [][]byte) bool { return !test(row) })
}

func startsWithNumbers(row [][]byte) bool {
	return len(row) >= 2 && isNumber(string(row[0])) && isNumber(string(row[1]))
}

// isTitle reports whether a row is words that cannot be an edge or a header.
func isTitle(row [][]byte, rest [][][]byte) bool {
	if !text.IsTitle([]string{string(row[0])}) {
		return false
	}
	if _, named := findColumns(rest[0]); named && len(rest) > 1 && !recurs(rest[0], rest[1:]) && !recurs(row, rest) {
		return true
	}
	last := rest[len(rest)-1]
	return len(row) == 1 || len(row) > len(last) && !isWeight(row[2%len(row)]) && !recurs(row, rest)
}

// findColumns returns the columns that a header calls the two ends of an edge.
func findColumns(header [][]byte) (columns [2]int, named bool) {
	find := func(words []string, not int) int {
		for _, word := range words {
			for i, cell := range header {
				name := strings.Trim(strings.ToLower(string(cell)), "0123456789_- .")
				if before, _, cut := strings.Cut(strings.ReplaceAll(name, " ", "_"), "_"); i != not && (name == word || cut && before == word) {
					return i
				}
			}
		}
		return -1
	}
	source := find(sourceWords, -1)
	if target := find(targetWords, source); source >= 0 && target >= 0 {
		return [2]int{source, target}, true
	}
	if len(header) > 2 && len(header[0]) == 0 {
		return [2]int{1, 2}, false // the first column numbers the rows
	}
	return [2]int{0, 1}, false
}

// recurs reports whether one of the first two cells of a row is in a later row.
func recurs(row [][]byte, rest [][][]byte) bool {
	return !all(rest, func(other [][]byte) bool {
		return !slices.ContainsFunc(other, func(cell []byte) bool {
			return len(cell) > 0 && (bytes.Equal(cell, row[0]) || len(row) > 1 && bytes.Equal(cell, row[1]))
		})
	})
}

// headsNumbers reports whether a row is words above columns of numbers.
func headsNumbers(row [][]byte, rest [][][]byte) bool {
	isWord := func(i int) bool { return i < len(row) && !isNumber(string(row[i])) }
	if len(rest) == 0 || !isWord(0) || !isWord(1) {
		return false
	}
	return all(rest, startsWithNumbers) || isWord(2) && all(rest, func(other [][]byte) bool { return len(other) < 3 || isWeight(other[2]) })
}

func isAdjacencyMatrix(rows [][][]byte) bool {
	return len(rows) >= 3 && all(rows, func(row [][]byte) bool {
		return len(row) == len(rows) && !slices.ContainsFunc(row, func(cell []byte) bool { return string(cell) != "0" && string(cell) != "1" })
	})
}
