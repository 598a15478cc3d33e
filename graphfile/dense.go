package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A denseMatrix reads a table that has a cell for every entry of a matrix. Its
// rows and its columns may have labels, and its size may come first:
//
//	0 1 0      3            ,a,b,c
//	1 0 1      0 1 0       a,0,1,0
//	0 1 0      ...         ...
type denseMatrix struct {
	t *tableInput

	size     []uint64
	above    int // rows that hold no entries, and are still to come
	labels   [2][]string
	labelled int // 1 if each row starts with its label
	width    int // entries in a row

	rows     int
	entries  []csr.Edge
	binary   bool // every value is 0 or 1
	diagonal bool // it has an entry there
	short    bool // some row ends in empty cells
}

var errNotMatrix = errors.New("it is not a matrix")

func errNotSquare[N int | uint64](rows, cols N) error {
	return fmt.Errorf("the rows of this %d x %d matrix are not its columns, so it is not a graph", rows, cols)
}

func newDenseMatrix(t *tableInput) reading {
	m := &denseMatrix{t: t, binary: true}
	rows, last := t.head, t.head[len(t.head)-1]
	if counts := readWholeNumbers(rows[0].Cells); len(rows) > 1 && len(counts) > 0 && len(counts) <= 2 && len(counts) < len(last.Cells) {
		m.size, m.above, rows = counts, 1, rows[1:]
	}
	first := rows[0].Strings()
	hasHeader := t.Header == WithHeader || t.Header == "" && len(rows) > 1 && isMatrixHeader(first, rows[1:])
	if hasHeader {
		m.above, rows = m.above+1, rows[1:]
	}
	if len(rows) == 0 || len(rows[0].Cells) == 0 || t.rows.Keyed {
		return nil
	}
	m.width = len(rows[0].Cells)
	if hasHeader {
		m.width = max(m.width, len(first))
	}
	if kindOf(rows, 0) >= dates || hasHeader && (first[0] == "" || len(first) < m.width || labelsRows(first[1:], rows)) {
		m.labelled = 1
		m.width--
	}
	if hasHeader {
		m.labels[1] = first[max(len(first)-m.width, 0):]
	}
	// Two bare columns are an edge list, though as arcs they may be a small square too.
	smallSquare := t.As == AsDirected && len(rows) == m.width && m.width+m.labelled == 2 && (m.labelled == 0 || first[0] == "")
	if m.width < 1 || t.Format == "" && m.width+m.labelled < 3 && m.size == nil && !smallSquare {
		return nil
	}
	return m
}

func isMatrixHeader(first []string, rest []table.Row) bool {
	return len(first) > 1 && (first[0] == "" || !text.IsNumber(first[1]) || !text.IsNumber(first[0]) && labelsRows(first[1:], rest))
}

// labelsRows reports whether the rows start with some labels, in their order.
func labelsRows(labels []string, rows []table.Row) bool {
	for i := range min(len(labels), len(rows)) {
		if len(rows[i].Cells) == 0 || labels[i] != string(rows[i].Cells[0]) {
			return false
		}
	}
	return len(labels) > 1
}

func (m *denseMatrix) add(row *table.Row) (err error) {
	if m.above > 0 {
		m.above--
		return nil
	}
	// Under a header, a spreadsheet may leave the zeros empty.
	cells := row.Cells[min(m.labelled, len(row.Cells)):]
	if len(cells) > m.width || len(cells) < m.width && (m.labels[1] == nil || row.Width < m.width+m.labelled) {
		return fmt.Errorf("this row has %d entries, and the matrix has %d columns", len(cells), m.width)
	}
	m.short = m.short || len(cells) < m.width
	if m.labelled == 1 {
		m.labels[0], err = memory.Append(m.labels[0], string(row.Cells[0]))
	}
	for col := 0; col < len(cells) && err == nil; col++ {
		err = m.addCell(cells[col], col)
	}
	m.rows++
	if err == nil && m.rows > m.width && !m.binary && m.t.Format == "" && m.width+m.labelled <= maxUnnamedCells {
		return errNotMatrix // it is an edge list with weights
	}
	return err
}

func (m *denseMatrix) addCell(cell []byte, col int) error {
	number, zero := text.ScanNumber(cell)
	switch string(cell) {
	case "1", "1.0", "True", "TRUE", "true":
	case "inf", "Inf", "INF", "Infinity": // in a table of distances, there is no edge
		zero, m.binary = true, false
	case "", "False", "FALSE", "false":
		zero = true
		if len(cell) == 0 && m.labels[1] == nil {
			return errors.New("an entry is empty")
		}
	default:
		if !number {
			return fmt.Errorf("%s is not a number", text.Quote(cell))
		}
		if !zero && m.binary {
			value, _ := strconv.ParseFloat(string(cell), 64)
			m.binary = value == 1
		}
	}
	if zero {
		return nil
	}
	m.diagonal = m.diagonal || col == m.rows
	return push(&m.entries, int32(m.rows), int32(col))
}

func (m *denseMatrix) finish() verdict {
	if m.size != nil && (m.size[0] != uint64(m.rows) || m.size[len(m.size)-1] != uint64(m.width)) {
		return verdict{err: fmt.Errorf("its size is given as %v, but the rows make %d x %d", m.size, m.rows, m.width)}
	}
	v := verdict{format: Matrix, fit: m.fit()}
	v.file, v.err = m.build()
	if v.err == nil && m.t.As == AsDirected && m.t.Format == "" {
		v.fit, v.err = m.doubtDirected(v.fit)
	}
	if v.err == nil && m.labels[1] != nil {
		v.file.Notes.Skip(m.t.head[min(len(m.size), 1)].Line, "header")
	}
	return v
}

// fit tells a matrix from an edge list with more columns, which it may also be.
func (m *denseMatrix) fit() fit {
	square, rowLabels, colLabels := m.rows == m.width, m.labels[0], m.labels[1]
	namesEnds := colLabels != nil && m.t.namesEnds(m.t.head[0], nil) && !m.sameLabels()
	switch {
	case m.t.Format != "" || len(m.size) == 1:
		return proved
	case namesEnds || rowLabels != nil && colLabels == nil && !square:
		return loose
	case m.sameLabels() && !text.IsNumber(rowLabels[0]):
		return proved
	case m.binary && (m.rows >= 3 || m.sameLabels() || m.labelled == 1 && colLabels != nil && !table.Counts(m.t.head[1:], 0)):
		return proved // as edges, it would have no vertices but 0 and 1
	case square && (m.rows > 3 || m.rows == 3 && (!m.diagonal || m.isSymmetric())):
		return fits
	case square && m.t.As == AsDirected && (m.binary || m.rows == 3 && len(m.entries) < m.rows*m.width):
		return fits // it needs no symmetry, and may have loops
	}
	return loose
}

func (m *denseMatrix) sameLabels() bool {
	return m.labels[0] != nil && slices.Equal(slices.Sorted(slices.Values(m.labels[0])), slices.Sorted(slices.Values(m.labels[1])))
}

// sharesMostLabels reports whether the rows may be meant as the columns, with a slip.
func (m *denseMatrix) sharesMostLabels() bool {
	columns := map[string]bool{}
	for _, label := range m.labels[1] {
		columns[strings.ToLower(label)] = !text.IsNumber(label)
	}
	shared := 0
	for _, label := range m.labels[0] {
		if columns[strings.ToLower(label)] {
			shared++
		}
	}
	return 2*shared > max(m.rows, m.width)
}

// isSymmetric is for a small matrix, whose zeros it wants to see mirrored too.
func (m *denseMatrix) isSymmetric() bool {
	return len(m.entries) < m.rows*m.width && !slices.ContainsFunc(m.entries, func(e csr.Edge) bool {
		return !slices.Contains(m.entries, csr.Edge{U: e.V, V: e.U})
	})
}

// build makes a graph if the rows and the columns are the same vertices.
func (m *denseMatrix) build() (*File, error) {
	as, twoLabels := m.t.As, m.labels[0] != nil && m.labels[1] != nil
	oneSet := m.rows == m.width && (!twoLabels || m.sameLabels())
	switch {
	case oneSet || as == AsBipartite || as == AsGraph && twoLabels:
	case twoLabels && as == AsDirected:
		return nil, errors.New("its rows and its columns have different labels, so they are not one set of vertices")
	case twoLabels && m.sharesMostLabels():
		return nil, text.Ambiguous("as", string(AsGraph), string(AsBipartite), "its rows and its columns have much the same labels, but not quite")
	case as == AsGraph || as == AsDirected:
		return nil, errNotSquare(m.rows, m.width)
	case m.t.Format == "" && !m.binary:
		return nil, text.Ambiguous("format", string(Matrix), string(Edges), "its %d x %d numbers may be a matrix, or edges with more columns", m.rows, m.width)
	default:
		as = AsBipartite
	}
	b := newBuilder(as)
	b.edges, b.directed = m.entries, true
	if m.labels[0] == nil && m.labels[1] == nil {
		for i := range b.edges {
			b.edges[i].U++
			b.edges[i].V++
		}
		return b.finishDeclared(Matrix, 1, int64(m.rows), int64(m.width))
	}
	var codes [2][]int32
	for i, count := range [2]int{m.rows, m.width} {
		labels := m.labels[i]
		if labels == nil && oneSet {
			labels = m.labels[1-i]
		}
		side, err := m.codeLabels(b.sets[i], labels, count)
		if err != nil {
			return nil, err
		}
		codes[i] = side
	}
	for i, e := range b.edges {
		b.edges[i] = csr.Edge{U: codes[0][e.U], V: codes[1][e.V]}
	}
	for i := range max(m.rows, m.width) {
		if err := push(&b.mentions, codes[0][i%m.rows], codes[1][i%m.width]); err != nil {
			return nil, err
		}
	}
	return b.finishTable(Matrix, m.t.Case)
}

// codeLabels returns a code for each of count rows or columns, which are numbered if they have no labels.
func (m *denseMatrix) codeLabels(set *vertexSet, labels []string, count int) ([]int32, error) {
	codes, err := memory.Make[int32](count)
	if err != nil {
		return nil, err
	}
	if labels != nil && len(labels) != count {
		return nil, fmt.Errorf("it has %d labels for %d columns", len(labels), count)
	}
	seen := map[int32]bool{}
	for i := range codes {
		codes[i] = int32(i + 1)
		if labels == nil {
			continue
		}
		codes[i] = set.cell([]byte(labels[i]), m.t.Case)
		if labels[i] == "" || seen[codes[i]] {
			return nil, fmt.Errorf("the label %s is empty, or comes twice", text.Quote(labels[i]))
		}
		seen[codes[i]] = true
	}
	return codes, nil
}
