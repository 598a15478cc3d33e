package graphfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// What stands above a table's data: titles, and comments that say what it is.

// A header is looked for below at most this many titles.
const maxTitles = 20

// countTitles returns how many of the first rows are titles. Those are the rows
// above a header that names its columns, or else the words that cannot be data.
func (t *tableInput) countTitles(rows []table.Row) (count int) {
	if t.rows.Keyed || t.rows.ListStart > 0 {
		for count < len(rows) && !isData(rows[count], t.rows.Dialect) && !allNumbers(rows[count].Cells) {
			count++
		}
		return count
	}
	for i := 0; i < min(len(rows)-1, maxTitles) && t.Header != NoHeader; i++ {
		if t.namesEnds(rows[i], rows[i+1:]) {
			return i
		}
		mayBeEdge := len(rows[i].Cells) == 2 && (recurs(rows[i], rows[i+1:]) || !slices.ContainsFunc(rows[i].Cells, isWord))
		if mayBeEdge || allNumbers(rows[i].Cells[:min(len(rows[i].Cells), 2)]) {
			break
		}
	}
	for count < len(rows)-1 && t.Format != AdjacencyList && isTitle(rows[count], rows[count+1:]) {
		count++
	}
	return count
}

func isData(row table.Row, d table.Dialect) bool {
	return row.Line >= d.ListStart && row.HasKey == d.Keyed
}

// isTitle reports whether a row is words that can be neither an edge nor a header.
func isTitle(row table.Row, rest []table.Row) bool {
	cells, last := row.Cells, rest[len(rest)-1]
	switch {
	case !slices.ContainsFunc(cells, isWord) || recurs(row, rest):
		return false
	case len(cells) == 1:
		return true
	case len(cells) > last.Width:
		return !allNumbers(cells[:2]) && !allCells(cells[2:], isWeight)
	}
	// R leaves out the header of its first column, and puts the others in quotes.
	return len(cells) < len(last.Cells) && !row.Quoted && allNumbers(last.Cells) && text.StartsWithLetter(cells[0])
}

// isWord reports whether a cell is more than a number, a letter or an arrow.
func isWord(cell []byte) bool {
	return len(cell) > 1 && !text.IsNumber(cell) && arrowOf(cell) == noArrow
}

func allCells(cells [][]byte, test func([]byte) bool) bool {
	return !slices.ContainsFunc(cells, func(cell []byte) bool { return !test(cell) })
}

func allNumbers(cells [][]byte) bool { return allCells(cells, text.IsNumber[[]byte]) }

// recurs reports whether a name in a row, other than a number, is in a later one too.
func recurs(row table.Row, rest []table.Row) bool {
	names := map[string]bool{}
	for _, cell := range row.Cells {
		names[string(cell)] = len(cell) > 0 && !isWeight(cell)
	}
	return slices.ContainsFunc(rest, func(other table.Row) bool {
		isCopy := slices.EqualFunc(row.Cells, other.Cells, bytes.Equal) // as where files were joined
		return !isCopy && slices.ContainsFunc(other.Cells, func(cell []byte) bool { return names[string(cell)] })
	})
}

// preamble returns the lines above the data, in lower case.
func (t *tableInput) preamble() (lines []string) {
	for sample := t.Sample(); sample.Next() && sample.Number() < t.head[0].Line; {
		if line := bytes.TrimSpace(sample.Bytes()); len(line) > 0 {
			lines = append(lines, strings.ToLower(string(line)))
		}
	}
	return lines
}

// claims returns what a table says of itself, as those of SNAP and KONECT do.
func claims(preamble []string) (directed, bipartite bool) {
	for _, line := range preamble {
		if strings.Contains(line, "directed") || strings.Contains(line, "digraph") {
			denied := regexp.MustCompile(`(un|not |not a |non-?)directed|directed\W*(false|no|0)\b`)
			directed = directed || !denied.MatchString(line)
		}
		directed = directed || strings.HasPrefix(line, "% asym ")
		bipartite = bipartite || strings.HasPrefix(line, "% bip ")
	}
	return directed, bipartite
}

// claimsUndirected reports whether a line says just that, as those of SNAP and
// KONECT do. The word alone is too little to double every arc by.
func claimsUndirected(preamble []string) bool {
	return slices.ContainsFunc(preamble, func(line string) bool {
		const claim = `^\W*(undirected( graph)?\s*([:(]|$)|directed\W*(false|no|0)$)`
		return strings.HasPrefix(line, "% sym ") || strings.Contains(line, "directed") && regexp.MustCompile(claim).MatchString(line)
	})
}

// hashLines watches the lines that start as a comment does, and go on as a row
// does: "#go #rust" may be either.
type hashLines struct {
	choice    Doubt
	separator byte

	first string // of those that were skipped
	sure  bool   // one of them has the marks of a row
}

func (h *hashLines) isData(line []byte) bool {
	name, rest, found := bytes.Cut(bytes.ReplaceAll(line, []byte{'\t'}, []byte{h.separator}), []byte{h.separator})
	if text.IsMissing(bytes.TrimSpace(name)) {
		return true
	}
	bare := name[1:]
	if !found || len(bare) == 0 || !text.StartsWithLetter(bare) && !text.IsDigit(bare[0]) {
		return false
	}
	if h.choice != "" {
		return h.choice == AsName
	}
	if h.first == "" {
		h.first = string(line)
	}
	// A spreadsheet has no comments, but a program may put its header in one.
	header := strings.Split(string(line[1:]), string(h.separator))
	inSpreadsheet := h.separator != table.Blanks && !text.IsNumber(bare) && !bytes.Contains(name, []byte(" ")) && len(findPairs(header)) == 0
	if inSpreadsheet || bytes.HasPrefix(bytes.TrimSpace(rest), name[:1]) {
		h.first, h.sure = string(line), true
	}
	return false
}

// doubt returns an error if a line that was skipped may be a row of f, which may be nil.
func (h *hashLines) doubt(f *File) error {
	if h.first == "" {
		return nil
	}
	doubtful := h.sure && f == nil
	for i := 0; f != nil && i < len(f.sides); i++ {
		names := f.sides[i].names
		doubtful = doubtful || h.sure && len(names) > 0 || slices.ContainsFunc(names, func(name string) bool { return table.IsComment([]byte(name)) })
	}
	if !doubtful {
		return nil
	}
	return text.Ambiguous("hash", string(Skip), string(AsName), "%s may be a comment, or start with a name", text.Quote(h.first))
}
