package graphfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// neighborLists reads each row as the neighbours of the next vertex, with every
// edge at both its ends. That is a METIS file after its first line (Karypis, 2013),
// and how puzzles often give a graph as a list of lists. In a directed graph, such
// a list has each vertex's successors.
type neighborLists struct {
	*builder
	t                  *tableInput
	format             Format
	first              uint64 // the number of the first vertex
	next               uint64 // of the vertex whose row comes next
	top                uint64 // the greatest that was named
	namesZero, hasLoop bool

	// From the first line of a METIS file, "n m [fmt [ncon]]".
	counts        []uint64
	skipped, step int // cells before the neighbours, and for each
}

func newNeighborLists(t *tableInput) reading {
	if t.Format == "" && (t.rows.ListStart == 0 || t.rows.Keyed || t.As == AsBipartite) {
		return nil
	}
	l := &neighborLists{builder: newBuilder(""), t: t, format: Neighbors, step: 1}
	l.directed, l.lenient = true, t.Format != "" && t.As != ""
	if t.As == AsDirected {
		l.keepsDirections, l.lenient = true, true
	}
	return l
}

func newMETIS(t *tableInput) reading {
	if t.Format == "" && !mayBeMETIS(t) {
		return nil
	}
	l := &neighborLists{builder: newBuilder(""), t: t, format: METIS, first: 1, next: 1}
	l.directed, l.keepsDirections = true, t.As == AsDirected
	return l
}

// mayBeMETIS spares a long edge list this reading: if the first rows are all of
// one length, the counts must be those of a regular graph.
func mayBeMETIS(t *tableInput) bool {
	header := t.head[0].Cells
	counts := readWholeNumbers(header[:min(len(header), 2)])
	if len(counts) < 2 || len(t.head) < 2 || t.rows.Separator != table.Blanks || t.rows.ListStart > 0 || t.As == AsBipartite {
		return false
	}
	width := len(t.head[1].Cells)
	uneven := slices.ContainsFunc(t.head[1:], func(row table.Row) bool { return len(row.Cells) != width || row.Blanks > 0 })
	return t.whole || uneven || len(header) > 2 && width != len(header) || uint64(width)*counts[0] == 2*counts[1] || endings[t.ending()] == METIS
}

// readHeader reads the counts. The three digits of fmt say whether each vertex
// has a size, whether it has weights, and whether each edge has one.
func (l *neighborLists) readHeader(row *table.Row) error {
	fields := row.Strings()
	flags, weights := "000", uint64(1)
	if len(fields) > 2 {
		flags = fmt.Sprintf("%03s", fields[2])
	}
	l.counts = readWholeNumbers(row.Cells[:min(len(fields), 2)])
	ok := len(l.counts) == 2 && len(fields) <= 4 && slices.Max(l.counts) <= maxDeclared && len(flags) == 3
	if ok && len(fields) == 4 {
		weights, ok = plainNumber(row.Cells[3])
	}
	if !ok || slices.ContainsFunc([]byte(flags), func(c byte) bool { return c != '0' && c != '1' }) {
		return fmt.Errorf(`expected "VERTICES EDGES [FMT [NCON]]", not %s`, text.Quote(row.Text))
	}
	l.skipped = int(flags[0]-'0') + int(flags[1]-'0')*int(min(weights, maxDeclared))
	l.step = 1 + int(flags[2]-'0')
	return nil
}

func (l *neighborLists) add(row *table.Row) error {
	if l.step == 0 {
		return l.readHeader(row)
	}
	v := l.next + uint64(row.Blanks) // an empty line is a vertex without neighbours
	l.next = v + 1
	if l.counts != nil && v > l.counts[0] {
		return fmt.Errorf("the first line declares only %d vertices", l.counts[0])
	}
	if len(row.Cells) < l.skipped || (len(row.Cells)-l.skipped)%l.step != 0 {
		return errors.New("a weight is missing")
	}
	for i := l.skipped; i < len(row.Cells); i += l.step {
		w, ok := plainNumber(row.Cells[i])
		isBadLoop := w == v && !l.listsSuccessors()
		if !ok || w < l.first || isBadLoop || l.counts != nil && w > l.counts[0] {
			return fmt.Errorf("%s is no neighbour that vertex %d can have", text.Quote(row.Cells[i]), v)
		}
		l.top = max(l.top, w)
		l.namesZero, l.hasLoop = l.namesZero || w == 0, l.hasLoop || w == v
		if err := l.addNumbers(v, w); err != nil {
			return err
		}
	}
	return nil
}

func (l *neighborLists) listsSuccessors() bool { return l.keepsDirections && l.format == Neighbors }

func (l *neighborLists) finish() verdict {
	order := l.next - l.first
	if l.listsSuccessors() && l.top < order+uint64(l.t.rows.Blanks) {
		order = max(order, l.top+1) // the last lists are empty lines
	}
	var err error
	if l.format == METIS {
		order, err = l.counts[0], l.checkCounts()
	} else if l.top >= order {
		err = fmt.Errorf("vertex %d has no list", l.top)
	}
	var f *File
	if err == nil {
		f, err = l.finishDeclared(l.format, int64(l.first), int64(order))
	}
	if errors.Is(err, ErrDirected) && l.format == METIS {
		err = errors.New("an edge is listed at only one of its ends")
	}
	if err != nil {
		return verdict{err: err}
	}
	v := verdict{format: l.format, fit: fits, file: f}
	if l.listsSuccessors() && l.t.Format == "" {
		v.fit, v.err = l.doubt(order)
	}
	return v
}

// doubt weighs lists of successors, which have no symmetry to vouch for them.
func (l *neighborLists) doubt(order uint64) (fit, error) {
	allPairs := !slices.ContainsFunc(l.t.head, func(row table.Row) bool { return len(row.Cells) != 2 })
	switch {
	case allPairs && order >= manyEdges && 2*l.top < order:
		return misfit, errors.New("nothing leads to most of its vertices") // they are arcs among a few
	case table.Counts(l.t.head, 0) && string(l.t.head[0].Cells[0]) == "0":
		return fits, text.Ambiguous("format", string(Neighbors), string(AdjacencyList), "each list may start with a loop, or with its own vertex")
	case l.hasLoop && !l.namesZero:
		return fits, fmt.Errorf("its lists have loops and no 0, so they may count from 1; count from 0, and name the format %s", Neighbors)
	}
	return fits, nil
}

func (l *neighborLists) checkCounts() error {
	// An editor may have dropped the empty lines at the end.
	lines := l.next - 1 + uint64(l.t.rows.Blanks)
	if lines < l.counts[0] && l.t.Format == "" && endings[l.t.ending()] != METIS {
		return fmt.Errorf("it has lines for %d of its %d vertices", lines, l.counts[0])
	}
	return checkCount(2*int64(l.counts[1]), int64(len(l.edges)))
}
