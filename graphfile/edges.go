package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// An edgeList reads each row as an edge. A contest input differs only in what its
// first row means, which contest.go decides at the end.
type edgeList struct {
	*builder
	layout
	t     *tableInput
	notes Notes
	err   error // in the layout, or on the quick way

	rows        int // so far, without the header
	first, last csr.Edge
	lastLine    int
	counts      []uint64 // the first row, if it is all whole numbers
	waiting     backlog

	// Bit n is set if the first row has n cells, or a later one has.
	firstWidth, widths uint64
	widest             int  // without empty cells
	wholeThird         bool // some third cell could be a vertex
}

// Without a header, two vertices may be followed by a weight and a time.
const maxUnnamedCells = 4

func newEdgeList(t *tableInput) reading {
	if t.rows.Keyed {
		return nil
	}
	preamble, as := t.preamble(), t.As
	directed, bipartite := claims(preamble)
	if bipartite {
		as = cmp.Or(as, AsBipartite)
	}
	e := &edgeList{builder: newBuilder(as), t: t, widest: 2}
	e.directed, e.notes.ZerosKept = directed, t.Zeros != DropZeros
	e.layout, e.err = t.findLayout(preamble)
	if e.keepsDirections {
		e.undirected = claimsUndirected(preamble)
		e.err = cmp.Or(e.err, e.checkArcLayout(bipartite))
	}
	return e
}

func (e *edgeList) add(row *table.Row) error {
	e.addWaiting()
	if memory.IsRefusal(e.err) {
		return e.err
	}
	if e.err != nil {
		return nil // it is the verdict, and has no line
	}
	if e.isHeader(row) {
		e.notes.Skip(row.Line, "header")
		return nil
	}
	cells, way := cutArrow(row.Cells)
	if err := e.checkRow(row, cells); err != nil {
		return err
	}
	u, v := cells[e.columns[0]], cells[e.columns[1]]
	if e.t.Missing != AsName && (text.IsMissing(u) || text.IsMissing(v) || e.keepsDirections && saysNone(v)) {
		return e.skipMissing(row, u, v)
	}
	edge := csr.Edge{U: e.sets[0].cell(u, e.t.Case), V: e.sets[1].cell(v, e.t.Case)}
	e.noteRow(row, cells, edge)
	if e.weightColumn >= 0 && e.weightColumn < len(cells) {
		if _, zero := text.ScanNumber(cells[e.weightColumn]); zero && e.noteZero() {
			return push(&e.mentions, edge.U, edge.V)
		}
	}
	switch {
	case way == leftArrow && !e.isBipartite():
		return e.addArc(edge.V, edge.U)
	case way == rightArrow || e.typeIs(cells, "directed", "true", "yes", "1"):
		return e.addArc(edge.U, edge.V)
	case way == bothWays || e.typeIs(cells, "undirected", "false", "no", "0"):
		return e.addBothWays(edge.U, edge.V)
	}
	return e.builder.add(edge.U, edge.V)
}

// isHeader reports whether a row is the header, or a copy of it where files were joined.
func (e *edgeList) isHeader(row *table.Row) bool {
	first := &e.t.head[0]
	return e.hasHeader && (row.Line == first.Line && e.notes.SkippedLines == 0 ||
		slices.EqualFunc(row.Cells, first.Cells, bytes.Equal) && !allNumbers(row.Cells))
}

// checkRow refuses a row that is not two vertices and what may follow them.
// Without that, a table of another kind would pass for an edge list.
func (e *edgeList) checkRow(row *table.Row, cells [][]byte) error {
	last := max(e.columns[0], e.columns[1])
	if e.keepsDirections {
		if err := cmp.Or(e.t.checkSigns(row), e.checkTwoEnds(row, cells)); err != nil {
			return err
		}
	}
	if !e.hasEnds(cells) {
		return fmt.Errorf("%s is not two vertices; write one without edges as a loop, with its name twice", text.Quote(row.Text))
	}
	if bytes.IndexByte(cells[e.columns[0]], '\n') >= 0 || bytes.IndexByte(cells[e.columns[1]], '\n') >= 0 {
		return errors.New("a name in quotes runs over the end of the line")
	}
	blanks := e.t.rows.Separator == table.Blanks
	if e.header != nil {
		// Between blanks, a cell too many or too few moves the others.
		extra := cells[min(len(e.header), len(cells)):]
		if len(extra) > 0 && !(blanks && last == 1 && allCells(extra, isWeight)) || blanks && last > 1 && len(cells) < len(e.header) {
			return fmt.Errorf("this row has %d cells, and the header has %d", len(cells), len(e.header))
		}
	}
	if e.chosen {
		return nil
	}
	if len(cells) > maxUnnamedCells {
		return fmt.Errorf("this row has %d cells; an edge is two vertices and perhaps a weight, unless a header names the columns", len(cells))
	}
	for _, cell := range cells[2:] {
		if !isWeight(cell) {
			return fmt.Errorf("%s after two vertices is not a weight; put names with spaces in quotes, or a header above other columns", text.Quote(cell))
		}
	}
	return nil
}

func (e *edgeList) hasEnds(cells [][]byte) bool {
	return len(cells) > max(e.columns[0], e.columns[1]) && len(cells[e.columns[0]]) > 0 && len(cells[e.columns[1]]) > 0
}

func (e *edgeList) skipMissing(row *table.Row, u, v []byte) error {
	if e.t.Missing == Skip {
		e.notes.Skip(row.Line, "missing vertex")
		if e.keepsDirections && !text.IsMissing(u) {
			tail := e.sets[0].cell(u, e.t.Case)
			return push(&e.mentions, tail, tail) // it is a vertex without arcs
		}
		return nil
	}
	if text.IsMissing(v) || !text.IsMissing(u) {
		u = v
	}
	return doubtMissing(u)
}

func doubtMissing(name []byte) error {
	return text.Ambiguous("missing", string(Skip), string(AsName), "%s may stand for a missing value, or be a name", text.Quote(name))
}

// noteRow keeps what the end will need to know of the rows.
func (e *edgeList) noteRow(row *table.Row, cells [][]byte, edge csr.Edge) {
	width := uint64(1) << min(row.Width-len(row.Cells)+len(cells), 63)
	if e.rows == 0 {
		e.first, e.firstWidth = edge, width
		e.counts = readWholeNumbers(row.Cells)
	} else {
		e.widths |= width
	}
	e.rows++
	e.last, e.lastLine, e.widest = edge, row.Line, max(e.widest, len(cells))
	if len(cells) > 2 && !e.wholeThird {
		_, e.wholeThird = plainNumber(cells[2])
	}
}

// noteZero counts a weight of zero, and reports whether its edge is dropped.
func (e *edgeList) noteZero() bool {
	e.notes.Zeros++
	return !e.notes.ZerosKept
}

// typeIs reports whether a row's type is a name or, under a header such as
// "directed", one of the answers that mean it.
func (e *edgeList) typeIs(cells [][]byte, name string, answers ...string) bool {
	if e.typeColumn < 0 || e.typeColumn >= len(cells) {
		return false
	}
	says := func(word string) bool { return strings.EqualFold(string(cells[e.typeColumn]), word) }
	isYesOrNo := strings.HasSuffix(strings.ToLower(e.header[e.typeColumn]), "directed")
	return says(name) || isYesOrNo && slices.ContainsFunc(answers, says)
}

func (e *edgeList) finish() verdict {
	e.addWaiting()
	switch {
	case e.err != nil:
		return verdict{format: Edges, fit: loose, err: e.err}
	case e.rows == 0:
		return verdict{err: errors.New("it holds no edges")}
	}
	v := e.finishContest()
	if v.format == "" {
		v = e.finishEdges()
	}
	if v.err == nil && e.keepsDirections && e.mayIgnoreSuccessors() {
		v = e.doubtExtraCells()
	}
	if v.err == nil {
		table.NoteColumns(&e.notes, e.header, max(e.widest, len(e.header)), e.columns[:]...)
		v.file.Notes = e.notes
	}
	return v
}

func (e *edgeList) isRagged() bool { return bits.OnesCount64(e.firstWidth|e.widths) > 1 }

// doubtExtraCells is the verdict on rows that may go on with more vertices.
func (e *edgeList) doubtExtraCells() verdict {
	v, reason := verdict{format: Edges, fit: fits}, "a third cell may be a weight or a neighbour"
	if e.isRagged() {
		v.fit, reason = loose, "its rows differ in length, so "+reason
	}
	v.err = text.Ambiguous("format", string(Edges), string(AdjacencyList), "%s", reason)
	return v
}

func (e *edgeList) finishEdges() verdict {
	// Rows of uneven length are how an adjacency list shows.
	if e.isRagged() && e.wholeThird && !e.chosen && e.t.Format == "" {
		return e.doubtExtraCells()
	}
	v := verdict{format: Edges, fit: fits, err: cmp.Or(e.checkEnds(), e.checkLists())}
	if v.err == nil {
		v.file, v.err = e.finishTable(Edges, e.t.Case)
	}
	return v
}

// checkEnds returns an error if the first row or the last may be other than it was taken for.
func (e *edgeList) checkEnds() error {
	first := e.t.head[0]
	isVertex := func(i int) bool {
		return e.sets[i].names.has(e.header[e.columns[i]])
	}
	doubtfulHeader := e.hasHeader && e.t.Header == "" && slices.Max(e.columns[:]) < len(e.header) && (isVertex(0) || isVertex(1))
	if doubtfulHeader || e.doubtful && e.standsAlone(e.first) {
		return text.Ambiguous("header", string(WithHeader), string(NoHeader), "the first row, %s, may be a header or an edge", text.Quote(first.Text))
	}
	names := e.sets[0].names.list
	if i, isName := indexOf(e.last.U); e.last.U < 0 && isName && e.lastLine > 0 && len(names) == 1 && e.rows > 1 &&
		slices.Contains([]string{"total", "sum", "grand total"}, strings.ToLower(names[i])) {
		return text.AtLine(e.lastLine, errors.New("the last row is a total under numbers; delete it, or start it with #"))
	}
	return nil
}

// checkLists returns an error if a name is a list of other vertices, as in a,"b,c".
func (e *edgeList) checkLists() error {
	if e.t.Format != "" || e.t.Columns != "" {
		return nil
	}
	names := &e.sets[0].names
	isStranger := func(part string) bool {
		part = strings.Trim(part, ` '"`)
		return !names.has(part) && !(e.first.U >= 0 && text.IsNumber(part))
	}
	for _, name := range e.sets[1].names.list {
		if strings.IndexByte(name, ',') < 0 && strings.IndexByte(name, ';') < 0 {
			continue
		}
		parts := strings.FieldsFunc(strings.Trim(name, "[]{}"), func(r rune) bool { return r == ',' || r == ';' })
		if len(parts) > 1 && !slices.ContainsFunc(parts, isStranger) {
			return fmt.Errorf("%s looks like several neighbours in one cell; give each edge a row, or name the format", text.Quote(name))
		}
	}
	return nil
}

// standsAlone reports whether the names in an edge, other than numbers, are in no other.
func (e *edgeList) standsAlone(edge csr.Edge) bool {
	has := func(other csr.Edge, code int32, end int) bool {
		own, opposite := [2]int32{other.U, other.V}[end], [2]int32{other.V, other.U}[end]
		return code < 0 && (own == code || !e.isBipartite() && opposite == code)
	}
	count := 0
	for _, list := range [][]csr.Edge{e.edges, e.arcs, e.mentions} {
		for i := 0; i < len(list) && count < 2; i++ {
			if has(list[i], edge.U, 0) || has(list[i], edge.V, 1) {
				count++
			}
		}
	}
	return count < 2
}
