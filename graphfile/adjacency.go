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
// name twice in a row. A directed graph may have loops and repeats, and rows of
// at most two cells may give a vertex an arc each.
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
	// Some vertex heads two rows; some row has over two cells.
	repeatsHead, hasLongRow bool
}

type mention struct {
	row    int32
	isHead bool
}

// mapEntryBytes is what a vertex costs in a map.
const mapEntryBytes = 32

var errNotAdjacency = errors.New("it is not an adjacency list")

func newAdjacencyList(t *tableInput) reading {
	a := &adjacencyList{builder: newBuilder(t.As), t: t, strict: t.Format == "" && !t.rows.Keyed}
	// With two cells in each row, it would be the edge list again.
	// A lone number above such rows may well count the vertices.
	rows := t.head
	if !a.keepsDirections && len(rows) > 2 && len(rows[0].Cells) == 1 && text.IsNumber(rows[0].Cells[0]) {
		rows = rows[1:]
	}
	allPairs := !slices.ContainsFunc(rows, func(row table.Row) bool { return len(row.Cells) != 2 })
	if a.keepsDirections && len(t.titles) > 0 && t.whole {
		allPairs = false // a title may be a vertex without arcs
	}
	if a.strict && (allPairs || t.rows.ListStart > 0) {
		return nil
	}
	a.seen = map[int32]mention{}
	a.directed, _ = claims(t.preamble())
	a.undirected = claimsUndirected(t.preamble())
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
	if err := a.t.checkSigns(row); err != nil {
		return err
	}
	add := a.builder.add
	switch way {
	case rightArrow:
		add = a.addArc
	case bothWays:
		add = a.addBothWays
	}
	a.rows++
	a.hasLongRow = a.hasLongRow || len(cells) > 2
	head := a.sets[0].cell(cells[0], a.t.Case)
	err := a.mention(head, true)
	if err == nil && !a.isBipartite() {
		err = push(&a.mentions, head, head)
	} else if err == nil && len(cells) == 1 {
		err = errors.New("a row without columns cannot be named here; use Matrix Market")
	}
	for i := 1; i < len(cells) && err == nil; i++ {
		var skip bool
		skip, err = a.t.skipsSuccessor(cells[i])
		if skip || err != nil {
			continue
		}
		neighbor := a.sets[1].cell(cells[i], a.t.Case)
		err = cmp.Or(a.mention(neighbor, false), add(head, neighbor))
	}
	return err
}

// mention checks what a strict reading asks of a name.
func (a *adjacencyList) mention(code int32, isHead bool) error {
	if !a.strict {
		return nil
	}
	before, known := a.seen[code]
	a.repeatsHead = a.repeatsHead || isHead && before.isHead
	misfits := before.row == a.rows || a.repeatsHead || a.isBipartite()
	if a.keepsDirections {
		misfits = a.repeatsHead && a.hasLongRow
	}
	if misfits {
		return errNotAdjacency
	}
	a.seen[code] = mention{a.rows, isHead || before.isHead}
	if isHead && !before.isHead {
		a.heads++
	}
	if known {
		return nil
	}
	return a.tab.Add(mapEntryBytes)
}

func (a *adjacencyList) finish() verdict {
	if a.keepsDirections {
		if v := a.doubtDirected(); v.err != nil {
			return v
		}
	}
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
	if titles := a.t.titles; a.strict && len(titles) > 0 && a.mayBeRow(titles[len(titles)-1]) {
		last := titles[len(titles)-1]
		v.err = text.AtLine(last.Line, fmt.Errorf("%s may be a title, or a vertex without neighbours; start a title with #, or else name the format %s", text.Quote(last.Text), AdjacencyList))
		return v
	}
	if v.err = a.checkCounts(); v.err != nil {
		return v
	}
	v.file, v.err = a.finishTable(AdjacencyList, a.t.Case)
	if v.err == nil {
		v.file.Notes = a.notes
	}
	return v
}

// checkCounts asks about a first row that may count the rest, unless the user has said what it is.
func (a *adjacencyList) checkCounts() error {
	if a.strict && a.t.Header == "" && a.startsWithCounts() {
		return a.t.doubtFirstRow()
	}
	return nil
}

// startsWithCounts reports whether the first row fits "n" or "n m" or, in a directed graph, "m".
// An undirected list has a row for each vertex, and each edge at one end or at both.
func (a *adjacencyList) startsWithCounts() bool {
	counts := readWholeNumbers(a.t.head[0].Cells)
	rows, vertices, arcs := uint64(a.rows-1), uint64(len(a.seen)), uint64(len(a.edges))
	switch {
	case len(counts) == 1 && a.keepsDirections:
		return counts[0] > 0 && (counts[0] == rows || counts[0]+1 >= vertices)
	case len(counts) == 1:
		return counts[0] == rows
	case len(counts) == 2 && a.keepsDirections:
		isChain := !a.hasLongRow && !a.repeatsHead // as 2 1, 1 0, 0 is
		return !isChain && counts[0]+1 >= vertices && counts[1] == arcs-1
	case len(counts) == 2:
		return a.hasLongRow && counts[0] == rows && (counts[1] == arcs-1 || 2*counts[1] == arcs-1)
	}
	return false
}

// mayBeRow reports whether a title is one word or, in a directed graph, a word and some vertices.
func (a *adjacencyList) mayBeRow(row table.Row) bool {
	if a.keepsDirections && len(row.Cells) > 1 {
		return allCells(row.Cells[1:], func(cell []byte) bool { return hasCell(a.t.head, cell) })
	}
	return len(row.Cells) == 1 && !bytes.ContainsAny(row.Cells[0], " :")
}
