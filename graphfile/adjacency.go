package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// An adjacencyList reads each row as a vertex and its neighbours. An edge may be
// listed at one end or both.
//
// Any table at all can be read so. Unless colons or the user say that it is one,
// it must therefore be as NetworkX writes it: one row for each vertex, and no
// name twice in a row.
type adjacencyList struct {
	*builder
	t      *tableInput
	strict bool
	notes  Notes

	// If strict: for each vertex, the last row that named it, and whether it heads one.
	seen  map[int32]mention
	tab   memory.Tab
	rows  int32
	heads int
}

type mention struct {
	row    int32
	isHead bool
}

var errNotAdjacency = errors.New("it is not an adjacency list")

func newAdjacencyList(t *tableInput) reading {
	a := &adjacencyList{builder: newBuilder(t.As), t: t, strict: t.Format == "" && !t.rows.Keyed}
	// With two cells in each row, it would be the edge list again.
	// A lone number above such rows may well count the vertices.
	rows := t.head
	if len(rows) > 2 && len(rows[0].Cells) == 1 && text.IsNumber(rows[0].Cells[0]) {
		rows = rows[1:]
	}
	allPairs := !slices.ContainsFunc(rows, func(row table.Row) bool { return len(row.Cells) != 2 })
	if a.strict && (allPairs || t.rows.ListStart > 0) {
		return nil
	}
	a.seen = map[int32]mention{}
	a.directed, _ = claims(t.preamble())
	return a
}

func (a *adjacencyList) add(row *table.Row) error {
	if a.t.Header == WithHeader && a.notes.SkippedLines == 0 {
		a.notes.Skip(row.Line, "header")
		return nil
	}
	cells, way := cutArrow(row.Cells)
	if len(cells) == 0 || len(cells[0]) == 0 || row.HasKey != a.t.rows.Keyed || way == leftArrow {
		return fmt.Errorf("%s is not a vertex and its neighbours", text.Quote(row.Text))
	}
	list := &a.edges
	if way == rightArrow {
		list = &a.arcs
	}
	a.rows++
	head := a.sets[0].cell(cells[0], a.t.Case)
	err := a.mention(head, true)
	if err == nil && !a.isBipartite() {
		err = push(&a.mentions, head, head)
	} else if err == nil && len(cells) == 1 {
		err = errors.New("a row without columns cannot be named here; use Matrix Market")
	}
	for i := 1; i < len(cells) && err == nil; i++ {
		if len(cells[i]) == 0 {
			continue
		}
		neighbor := a.sets[1].cell(cells[i], a.t.Case)
		err = cmp.Or(a.mention(neighbor, false), push(list, head, neighbor))
	}
	return err
}

// mention checks what a strict reading asks of a name.
func (a *adjacencyList) mention(code int32, isHead bool) error {
	if !a.strict {
		return nil
	}
	before, known := a.seen[code]
	if before.row == a.rows || isHead && before.isHead || a.isBipartite() {
		return errNotAdjacency
	}
	a.seen[code] = mention{a.rows, isHead || before.isHead}
	if isHead {
		a.heads++
	}
	if known {
		return nil
	}
	const entryBytes = 32
	return a.tab.Add(entryBytes)
}

func (a *adjacencyList) finish() verdict {
	if a.strict && (a.heads < len(a.seen) || len(a.edges)+len(a.arcs) == 0) {
		return verdict{err: errNotAdjacency}
	}
	var keys []string
	for _, row := range a.t.head {
		keys = append(keys, string(row.Cells[0]))
	}
	if a.t.rows.Keyed && a.t.Format == "" && slices.ContainsFunc(findPairs(keys), func(p pair) bool { return p.plain }) {
		return verdict{err: errors.New("its keys name columns, and not vertices; give a list of pairs")}
	}
	v := verdict{format: AdjacencyList, fit: fits}
	if titles := a.t.titles; a.strict && len(titles) > 0 && isOneWord(titles[len(titles)-1]) {
		last := titles[len(titles)-1]
		v.err = text.AtLine(last.Line, fmt.Errorf("%s may be a title, or a vertex without neighbours; start a title with #, or else name the format %s", text.Quote(last.Text), AdjacencyList))
		return v
	}
	v.file, v.err = a.finishTable(AdjacencyList, a.t.Case)
	if v.err == nil {
		v.file.Notes = a.notes
	}
	return v
}

func isOneWord(row table.Row) bool {
	return len(row.Cells) == 1 && !bytes.ContainsAny(row.Cells[0], " :")
}
