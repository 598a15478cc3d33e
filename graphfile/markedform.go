package graphfile

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// What the first lines show of a file with marks, and how that cuts a line into names.

// newMarkedLines returns nil unless the file's first lines have marks.
func newMarkedLines(in *input) *markedLines {
	if in.As != AsDirected || in.Columns != "" || !slices.Contains([]Format{"", Edges, AdjacencyList}, in.Format) {
		return nil
	}
	t := &tableInput{input: in}
	t.open()
	isDictionary := t.rows.Keyed && t.rows.ListStart > 0
	if isDictionary || hasColumns(t) {
		return nil
	}
	t.openAs(table.Dialect{Separator: table.Whole, Comments: table.AtStart})
	t.head = slices.DeleteFunc(t.head, isEmptyLine)
	m := &markedLines{builder: newBuilder(AsDirected), t: t, owners: map[int32]bool{}, hasArrows: true}
	if m.hasMarks() {
		return m
	}
	m.hasArrows = false
	if in.Format != Edges && m.hasMarks() {
		return m
	}
	return nil
}

// hasColumns reports whether a header names two ends and more columns, which may hold any text.
func hasColumns(t *tableInput) bool {
	if len(t.head) < 2 {
		return false
	}
	header := t.head[0]
	_, _, way := cutAtArrow(header.Text)
	return len(header.Cells) > 2 && !header.HasKey && way == noArrow && t.namesEnds(header, t.head[1:])
}

func isEmptyLine(row table.Row) bool { return len(trimList(row.Text)) == 0 }

// cut splits a line at its first mark.
func (m *markedLines) cut(line []byte) (before, after []byte, way arrow) {
	cut := cutAtColon
	if m.hasArrows {
		cut = cutAtArrow
	}
	before, after, way = cut(withoutRemark(line))
	return trimList(before), trimList(after), way
}

// firstStep is [markedLines.cut], without the rest of a chain.
func (m *markedLines) firstStep(line []byte) (name, list []byte, way arrow) {
	name, list, way = m.cut(line)
	if m.hasArrows {
		list, _, _ = m.cut(list)
	}
	return name, list, way
}

// hasMarks reports whether the lines with a mark outweigh those that are rows of a table.
func (m *markedLines) hasMarks() bool {
	marked, others, lastIsMarked := 0, 0, false
	tight := map[string]bool{} // what stands before a colon without a blank
	for _, row := range m.t.head {
		name, rest, way := m.cut(row.Text)
		isSpaced := bytes.Contains(row.Text, []byte(": ")) || bytes.Contains(row.Text, []byte(":\t"))
		if !m.hasArrows && len(rest) > 0 && !isSpaced {
			if tight[string(name)] {
				return false // it is a prefix, as in user:7
			}
			tight[string(name)] = true
		}
		if way != noArrow {
			marked++
			lastIsMarked = true
		} else if indexOutside(name, func(i int) bool { return isSeparator(name[i]) }) >= 0 {
			others++
			lastIsMarked = false
		}
	}
	return marked > others || lastIsMarked && marked == others
}

// learn finds how successors are written in some rows.
func (m *markedLines) learn(rows []table.Row) {
	var inLists [256]bool
	m.inNames, m.separator = [256]bool{}, 0
	nameDepth, listDepth := 0, 0
	for _, row := range rows {
		name, list, way := m.firstStep(row.Text)
		if way == noArrow {
			continue
		}
		noteSeparators(&m.inNames, name)
		nameDepth = max(nameDepth, bracketDepth(name))
		// After an arrow, (0, 1) is more likely a name than a list.
		if !m.hasArrows || !bytes.HasPrefix(list, []byte("(")) {
			listDepth = max(listDepth, bracketDepth(list))
		}
	}
	m.bracketed = listDepth > nameDepth
	for _, row := range rows {
		_, list, _ := m.firstStep(row.Text)
		noteSeparators(&inLists, m.unwrap(list))
	}
	for _, sep := range []byte(listSeparators) {
		if m.separator == 0 && !m.inNames[sep] && (inLists[sep] || sep == ' ') {
			m.separator = sep
		}
	}
	m.separator = cmp.Or(m.t.Separator, m.separator)
}

func noteSeparators(seen *[256]bool, text []byte) {
	for _, sep := range []byte(listSeparators) {
		seen[sep] = seen[sep] || hasOutside(text, sep)
	}
}

func (m *markedLines) unwrap(list []byte) []byte {
	if m.bracketed {
		return withoutBrackets(list)
	}
	return list
}

// split sets the names in a list of successors.
func (m *markedLines) split(list []byte) (err error) {
	m.names, list = m.names[:0], m.unwrap(list)
	for len(list) > 0 && err == nil {
		var name []byte
		name, list, _ = cutOutside(list, m.separator)
		name = trimList(name)
		if len(name) > 0 {
			m.names, err = memory.Append(m.names, name)
		}
	}
	return err
}

// splitHead gives the first rows their names as cells, and sets their titles apart.
func (m *markedLines) splitHead() error {
	t := m.t
	for i := range t.head {
		name, list, _ := m.firstStep(t.head[i].Text)
		if err := m.split(list); err != nil {
			return err
		}
		t.head[i].Cells = append([][]byte{name}, m.names...)
	}
	count := 0
	for count < maxTitles && m.isTitle(t.head[count], t.head[count+1:]) {
		count++
	}
	t.titles, t.head = t.head[:count], t.head[count:]
	return nil
}

// isTitle reports whether a line has no mark, and is words that are unlike the names.
func (m *markedLines) isTitle(row table.Row, rest []table.Row) bool {
	name, _, way := m.cut(row.Text)
	if way != noArrow || !slices.ContainsFunc(bytes.Fields(name), isWord) || recurs(row, rest) {
		return false
	}
	if hasOutside(name, ' ') {
		return !m.inNames[' '] || !hasLike(rest, string(name), shapeOf)
	}
	return m.t.Header != NoHeader && text.StartsWithLetter(name) && !hasLike(rest, string(name), shapeOf)
}
