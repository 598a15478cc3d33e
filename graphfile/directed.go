package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A directed graph has no symmetry to vouch for a reading, and one stray vertex
// can change who wins a game on it. These are the doubts that only its tables raise.

// saysNone reports whether a cell is what people and programs write for no successors.
func saysNone(cell []byte) bool {
	if len(cell) == 0 || text.IsDigit(cell[0]) {
		return false
	}
	return text.IsMissing(cell) || slices.ContainsFunc(noneWords, func(word string) bool { return strings.EqualFold(word, string(cell)) })
}

var noneWords = strings.Fields("- – — ∅ none (none) nil terminal (terminal) set() []")

// skipsSuccessor reports whether a cell in a list names no vertex.
func (t *tableInput) skipsSuccessor(cell []byte) (bool, error) {
	switch {
	case t.As != AsDirected || t.Missing == AsName || !saysNone(cell):
		return len(cell) == 0, nil
	case t.Missing == Skip:
		return true, nil
	}
	return false, doubtMissing(cell)
}

// checkSigns refuses a row with a sign that would pass for a name, or for part of one.
func (t *tableInput) checkSigns(row *table.Row) error {
	if t.As != AsDirected || t.rows.ListStart > 0 {
		return nil
	}
	switch cells := row.Cells; {
	case !row.Quoted && bytes.HasSuffix(cells[0], []byte(":")):
		return fmt.Errorf("%s has a colon after its first name, and other rows do not", text.Quote(row.Text))
	case len(cells) < 3:
	case string(cells[1]) == "-" && !saysNone(cells[2]):
		return fmt.Errorf("%s may go one way or both; write -> or <->", text.Quote(row.Text))
	case bytes.ContainsAny(cells[1], "=>") && len(bytes.Trim(cells[1], "-=<>")) == 0 && arrowOf(cells[1]) == noArrow:
		return fmt.Errorf("%s is no arrow that is known; write ->", text.Quote(cells[1]))
	}
	return nil
}

func hasCell(rows []table.Row, cell []byte) bool {
	return slices.ContainsFunc(rows, func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells, func(other []byte) bool { return bytes.Equal(cell, other) })
	})
}

// checkHeading returns an error if the first of some lists stands alone, and may
// be a count or a heading such as "position: moves".
func (t *tableInput) checkHeading() error {
	first, rest := t.head[0], t.head[1:]
	if t.Header != "" || len(rest) == 0 || t.rows.ListStart > 0 {
		return nil
	}
	if slices.ContainsFunc(first.Cells, func(cell []byte) bool { return hasCell(rest, cell) }) {
		return nil
	}
	counts := readWholeNumbers(bytes.Fields(first.Cells[0]))
	isCount := len(first.Cells) == 1 && len(counts) > 0 && counts[0] > 0
	isOdd := func(name string) bool { return t.isColumnWord(name) || !hasLike(rest, name, shapeOf) }
	names := first.Strings()
	isWords := isWord(first.Cells[0]) && text.StartsWithLetter(names[0])
	if isCount || isWords && (len(names) == 1 || len(findPairs(names)) > 0 || slices.ContainsFunc(names, isOdd)) {
		return t.doubtFirstRow()
	}
	return nil
}

func (t *tableInput) doubtFirstRow() error {
	return text.Ambiguous("header", string(WithHeader), string(NoHeader), "the first row, %s, may be a header, or start with a vertex", text.Quote(t.head[0].Text))
}

// doubtDirected returns a verdict with an error if the rows may be other than lists of successors.
func (a *adjacencyList) doubtDirected() verdict {
	if a.strict && len(a.edges) == 0 {
		return verdict{err: errNotAdjacency}
	}
	v := verdict{format: AdjacencyList, fit: fits, err: cmp.Or(a.t.checkSeparator(), a.t.checkHeading(), a.checkCounts())}
	if a.strict && a.heads < len(a.seen) {
		v.fit = loose
		if v.err == nil {
			v.err = text.Ambiguous("format", string(Edges), string(AdjacencyList), "its rows are not all pairs, yet not every vertex starts one")
		}
	}
	return v
}

// checkTwoEnds refuses a row that is no arc. It cannot be written as a loop, which is one.
func (e *edgeList) checkTwoEnds(row *table.Row, cells [][]byte) error {
	if e.hasEnds(cells) {
		return nil
	}
	return fmt.Errorf("%s is not two vertices; a vertex may stand alone in the format %s", text.Quote(row.Text), AdjacencyList)
}

// Words in the name of a column of heads, and of one of tails.
var (
	headWords = strings.Fields("successor succ next after to target destination child")
	tailWords = strings.Fields("predecessor pred previous prev before from source origin parent")
)

// checkArcLayout returns an error if the columns may be other than a tail and a head.
func (e *edgeList) checkArcLayout(bipartite bool) error {
	if bipartite {
		return errors.New("it calls itself bipartite, so its two columns are not one set of vertices")
	}
	if e.t.Columns != "" || len(e.header) <= slices.Max(e.columns[:]) {
		return nil
	}
	if slices.ContainsFunc(findPairs(e.header), func(p pair) bool { return p.plain && p.columns == e.columns }) {
		return nil
	}
	tail, head := e.columns[0], e.columns[1]
	only := func(column, other int, words []string) bool {
		return hasWord(e.header[column], words) && !hasWord(e.header[other], words)
	}
	if only(tail, head, headWords) || only(head, tail, tailWords) {
		return twoChoices(e.header, e.columns, [2]int{head, tail})
	}
	// As in position,move1,move2.
	for column, name := range e.header[:min(len(e.header), maxNamedColumns)] {
		mayHoldVertices := column != tail && column != head && !isAttribute(name) && !strings.EqualFold(name, "id")
		if mayHoldVertices && e.t.Format == "" && e.sharesVertices(column) {
			return text.Ambiguous("format", string(Edges), string(AdjacencyList), "the column %s may hold vertices too", text.Quote(name))
		}
	}
	return nil
}

// sharesVertices reports whether a column has a cell that one of the two ends has.
func (e *edgeList) sharesVertices(column int) bool {
	ends := map[string]bool{}
	for _, row := range e.t.head {
		if e.hasEnds(row.Cells) {
			ends[string(row.Cells[e.columns[0]])], ends[string(row.Cells[e.columns[1]])] = true, true
		}
	}
	return slices.ContainsFunc(e.t.head, func(row table.Row) bool { return column < len(row.Cells) && ends[string(row.Cells[column])] })
}

// mayIgnoreSuccessors reports whether cells without a header, which were taken
// for weights, may be vertices: 3 2 1 is also how a position lists two moves.
func (e *edgeList) mayIgnoreSuccessors() bool {
	named := max(len(e.header), 2)
	if e.t.Format != "" || e.t.Columns != "" || e.widest <= named {
		return false
	}
	rows, ragged := e.t.head, e.isRagged()
	// Counts are narrower than the arcs below them.
	if e.hasHeader || len(e.counts) == 2 {
		rows, ragged = rows[1:], e.widths&(e.widths-1) != 0
	}
	if ragged {
		return true
	}
	shapes, heads := map[string]bool{}, map[string]string{}
	for _, row := range rows {
		if len(row.Cells) < 2 {
			continue
		}
		tail, head := string(row.Cells[0]), string(row.Cells[1])
		if before, known := heads[tail]; known && before != head {
			return false // a vertex has only one list
		}
		heads[tail] = head
		shapes[unsignedShape(row.Cells[0])], shapes[unsignedShape(row.Cells[1])] = true, true
	}
	return e.wholeThird && shapes[shapeOf("0")] || slices.ContainsFunc(rows, func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells[min(named, len(row.Cells)):], func(cell []byte) bool { return shapes[unsignedShape(cell)] })
	})
}

func unsignedShape(cell []byte) string {
	return shapeOf(text.TrimZeroFraction(strings.TrimPrefix(string(cell), "-")))
}

// doubtDirected weighs a matrix against lists of successors, which may look the same.
func (m *denseMatrix) doubtDirected(f fit) (fit, error) {
	if !m.binary && !m.sameLabels() {
		return min(f, fits), text.Ambiguous("format", string(Matrix), string(AdjacencyList), "its numbers may be the entries of a matrix, or vertices")
	}
	// Two rows may start with 0 and 1. In a,b,c above b,, and c,, the corner may be a vertex.
	hasCorner := m.labelled == 1 && len(m.t.head[0].Cells[0]) > 0
	if m.size != nil && m.rows <= 2 || m.short && hasCorner {
		return min(f, fits), nil
	}
	return f, nil
}
