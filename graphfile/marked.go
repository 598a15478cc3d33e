package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// markedLines reads a directed graph whose lines have marks (marks.go):
//
//	a -> b, c        a->b->c;        1,1: 0,1 1,0        (1, 1): [(0, 1), (1, 0)]
//	c                c <-> d         0,0:                (0, 0): []
//
// They are no table, since a name may hold what would part a table's cells. The
// text before a mark is always one name. So the first lines show what names look
// like, and only what is in none of them may part the successors.
type markedLines struct {
	*builder
	t *tableInput

	// The form of the lines (markedform.go).
	hasArrows bool
	separator byte      // of successors; 0 if each mark has one
	bracketed bool      // the successors stand in a pair of brackets
	inNames   [256]bool // the separators that some name before a mark has

	names    [][]byte       // after the last mark
	owners   map[int32]bool // the vertices that stand before a mark, or alone
	tab      memory.Tab
	hasLists bool   // some mark has no successor, or several
	unclear  string // the first line that may have a weight
	margin   [2]int // where the name before the last mark starts and ends
}

func (m *markedLines) read() (*File, error) {
	t := m.t
	m.learn(t.head)
	if err := m.splitHead(); err != nil {
		return nil, err
	}
	for _, title := range t.titles {
		t.notes.Skip(title.Line, "title")
	}
	lastSkipped := t.head[0].Line - 1
	if t.Header == WithHeader {
		lastSkipped++
		t.notes.Skip(lastSkipped, "header")
		m.learn(t.head[1:])
	}
	if err := t.checkHeading(); err != nil {
		return nil, err
	}
	for t.rows.Next() {
		if t.rows.Line <= lastSkipped || isEmptyLine(t.rows.Row) {
			continue
		}
		if err := m.addLine(t.rows.Text); err != nil {
			return nil, text.AtLine(t.rows.Line, err)
		}
	}
	t.notes.AddSkips(t.rows.Notes)
	if err := cmp.Or(t.rows.Err(), m.checkLists()); err != nil {
		return nil, err
	}
	format := AdjacencyList
	if m.hasArrows && !m.hasLists {
		format = Edges
	}
	f, err := m.finishTable(cmp.Or(t.Format, format), t.Case)
	if err != nil {
		return nil, err
	}
	f.Notes.IgnoredColumns = t.notes.IgnoredColumns
	return f, t.hashes.doubt(f)
}

// addLine adds a vertex alone, or a vertex and its successors, or a chain of arrows.
func (m *markedLines) addLine(line []byte) error {
	name, rest, way := m.cut(line)
	if len(name) == 0 || m.isSeveral(name) {
		return fmt.Errorf("%s does not start with one vertex; put a name with spaces or commas in quotes", text.Quote(line))
	}
	if err := m.checkMargin(line, name, way); err != nil {
		return err
	}
	tail := m.code(name)
	err := m.own(tail)
	for way != noArrow && err == nil {
		list, next := rest, noArrow
		if m.hasArrows {
			list, rest, next = m.cut(rest)
		}
		err = cmp.Or(m.split(list), m.checkNames(line, next != noArrow))
		for i := 0; i < len(m.names) && err == nil; i++ {
			err = m.join(tail, m.names[i], way)
		}
		if next != noArrow && err == nil {
			tail = m.code(m.names[0])
			err = m.own(tail)
		}
		way = next
	}
	return err
}

// checkMargin refuses a line with a bullet or a number in front, and a lone name
// that is indented, which may go on with the list above it.
func (m *markedLines) checkMargin(line, name []byte, way arrow) error {
	first, _, hasMore := bytes.Cut(name, []byte(" "))
	number := bytes.TrimRight(first, ".)")
	isBullet := len(first) == 1 && bytes.ContainsAny(first, "-*") || len(number) < len(first) && text.IsNumber(number)
	if hasMore && isBullet {
		return fmt.Errorf("%s may start with a bullet; delete that, or put the name in quotes", text.Quote(line))
	}
	indent := len(line) - len(bytes.TrimLeft(line, " \t"))
	margin := [2]int{indent, indent + len(name)}
	if way != noArrow {
		m.margin = margin
	} else if m.margin != [2]int{} && margin[0] > m.margin[0] && (margin[1] != m.margin[1] || !text.IsNumber(name)) {
		return fmt.Errorf("%s may be a vertex alone, or go on with the line above; put each list on one line", text.Quote(name))
	}
	return nil
}

// isSeveral reports whether a name reads as a list of them, or holds a mark that was not taken for one.
func (m *markedLines) isSeveral(name []byte) bool {
	return indexOutside(name, func(i int) bool {
		c := name[i]
		isNew := isSeparator(c) && !m.inNames[c]
		return isNew || arrowAt(name, i) > 0 || (c == ',' || c == ':') && isBlankAt(name, i+1)
	}) >= 0
}

func (m *markedLines) code(name []byte) int32 { return m.sets[0].cell(withoutQuotes(name), m.t.Case) }

func (m *markedLines) own(code int32) error {
	if m.owners[code] {
		return nil
	}
	m.owners[code] = true
	return cmp.Or(m.tab.Add(mapEntryBytes), push(&m.mentions, code, code))
}

// checkNames looks at what follows a mark, and drops the weights of an edge list.
func (m *markedLines) checkNames(line []byte, goesOn bool) error {
	if m.t.Format == Edges && m.separator == ' ' && len(m.names) > 1 {
		if !allCells(m.names[1:], isWeight) {
			return fmt.Errorf("%s is not two vertices and a weight; put names with spaces in quotes", text.Quote(line))
		}
		m.names, m.t.notes.IgnoredColumns = m.names[:1], []string{"weights"}
	}
	if goesOn && len(m.names) != 1 {
		return fmt.Errorf("%s has not one vertex between two arrows", text.Quote(line))
	}
	for _, name := range m.names {
		if m.isSeveral(name) {
			return fmt.Errorf("%s may be one vertex or more; put a name with spaces or commas in quotes", text.Quote(name))
		}
	}
	m.hasLists = m.hasLists || len(m.names) != 1
	if m.unclear == "" && m.mayHaveWeight() {
		m.unclear = string(line)
	}
	return nil
}

// mayHaveWeight reports whether what follows an arrow may be one name and something else.
func (m *markedLines) mayHaveWeight() bool {
	if len(m.names) < 2 || !m.hasArrows || m.bracketed {
		return false
	}
	return m.separator == ' ' || m.separator == '\t' || !text.IsNumber(m.names[0]) && allNumbers(m.names[1:])
}

func (m *markedLines) join(tail int32, name []byte, way arrow) error {
	if skip, err := m.t.skipsSuccessor(name); skip || err != nil {
		return err
	}
	head := m.code(name)
	switch way {
	case leftArrow:
		return m.addArc(head, tail)
	case bothWays:
		return m.addBothWays(tail, head)
	}
	return m.addArc(tail, head)
}

// checkLists returns an error if the successors may have been parted wrongly. A
// vertex with a line of its own is above that doubt.
func (m *markedLines) checkLists() error {
	if len(m.owners) == 0 {
		return errors.New("it holds no edges")
	}
	if m.t.Format != "" {
		return nil
	}
	if m.unclear != "" && slices.ContainsFunc(m.edges, func(arc csr.Edge) bool { return !m.owners[arc.V] }) {
		return text.Ambiguous("format", string(Edges), string(AdjacencyList), "%s may be one arc and its weight, or several arcs", text.Quote(m.unclear))
	}
	names := &m.sets[0].names
	for _, name := range names.list {
		parts := bytes.Fields([]byte(name))
		if len(parts) < 2 || m.owners[m.code([]byte(name))] {
			continue
		}
		if slices.ContainsFunc(parts, m.isOwner) {
			return fmt.Errorf("%s may be one vertex or more; part successors by commas, or name the format", text.Quote(name))
		}
	}
	return nil
}

// isOwner is [markedLines.owners] by name. It makes no vertex of a name that is none.
func (m *markedLines) isOwner(name []byte) bool {
	n, isNumber := plainNumber(name)
	known := isNumber && n <= math.MaxInt32 || m.sets[0].names.has(string(name))
	return known && m.owners[m.sets[0].name(name)]
}
