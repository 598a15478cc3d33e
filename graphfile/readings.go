package graphfile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A table does not say what it is. So each reading that its first rows allow is
// given every row, and drops out at the first that it cannot explain. The file is
// accepted if one is left, or if all that are left give the same graph.

// A reading takes a table's rows, from the first after the titles.
type reading interface {
	add(row *table.Row) error
	finish() verdict
}

// A verdict is how a reading ended.
type verdict struct {
	format Format
	fit    fit
	file   *File
	err    error
	line   int // at which the reading dropped out
}

// A fit is how well a reading explains a file. One that fits may still end in an
// error, as a directed graph does.
type fit int

const (
	misfit fit = iota
	// Almost any table would have done, so it counts only if nothing else fits.
	loose
	fits
	// It met checks that no table of another kind passes by chance.
	proved
)

var descriptions = map[Format]string{
	Edges: "an edge list", Contest: "a contest input", AdjacencyList: "an adjacency list",
	Neighbors: "each vertex's neighbours in turn", Matrix: "a matrix", METIS: "a METIS graph",
}

// A tableInput is a table that is being read, with its first rows.
type tableInput struct {
	*input
	rows   *table.Reader
	head   []table.Row // after the titles; never empty
	whole  bool        // the head is the whole table
	titles []table.Row
	hashes hashLines
}

func (in *input) readTable() (*File, error) {
	if marked := newMarkedLines(in); marked != nil {
		return marked.read()
	}
	t := &tableInput{input: in}
	t.open()
	if len(t.head) == 0 || t.whole && len(t.head) == 1 && len(t.head[0].Cells) == 0 {
		for t.rows.Next() { // to find what is wrong, if anything is
		}
		return nil, cmp.Or(t.rows.Err(), t.hashes.doubt(nil), errors.New("it holds no edges"))
	}
	for _, title := range t.titles {
		t.rows.Next()
		in.notes.Skip(title.Line, "title")
	}
	verdicts, err := t.tryReadings()
	if err != nil {
		return nil, err
	}
	in.notes.AddSkips(t.rows.Notes)
	f, err := t.decide(verdicts)
	if err != nil {
		return nil, err
	}
	return f, t.hashes.doubt(f)
}

func (t *tableInput) open() {
	rules := table.Rules{Separators: "\t;,|", Comments: table.AtStart, Keys: t.Format == "" || t.Format == AdjacencyList}
	if t.Hash == AsName {
		rules.Comments = table.NoComments // they may be all the rows there are
	}
	dialect := table.Sniff(t.Lines, rules)
	dialect.Comments, dialect.Separator = table.AtStart, cmp.Or(t.Separator, dialect.Separator)
	t.openAs(dialect)
	if sep := t.listSeparator(); sep != dialect.Separator {
		dialect.Separator = sep
		t.openAs(dialect)
	}
	count := t.countTitles(t.head)
	t.titles, t.head = t.head[:count], t.head[count:]
}

func (t *tableInput) openAs(dialect table.Dialect) {
	t.rows = table.NewReader(t.Lines, dialect)
	t.hashes = hashLines{choice: t.Hash, separator: cmp.Or(dialect.Separator, table.Blanks)}
	t.rows.IsData = t.hashes.isData
	t.head, t.whole = t.rows.Head()
}

// candidates returns the readings that are worth trying, the edge list first.
func (t *tableInput) candidates() (readings []reading) {
	// Only a list can have an empty row, and only a vertex without neighbours explains one.
	hasEmptyRow := slices.ContainsFunc(t.head, func(row table.Row) bool { return len(row.Cells) == 0 })
	for _, c := range []struct {
		formats []Format
		start   func(*tableInput) reading // nil if the first rows rule it out
	}{
		{[]Format{Edges, Contest}, newEdgeList},
		{[]Format{AdjacencyList}, newAdjacencyList},
		{[]Format{Matrix}, newDenseMatrix},
		{[]Format{METIS}, newMETIS},
		{[]Format{Neighbors}, newNeighborLists},
	} {
		allowed := t.Format == "" && t.Columns == "" || slices.Contains(c.formats, cmp.Or(t.Format, Edges))
		if !allowed || hasEmptyRow && c.formats[0] != Neighbors {
			continue
		}
		if r := c.start(t); r != nil {
			readings = append(readings, r)
		}
	}
	return readings
}

// tryReadings returns a verdict for each candidate.
func (t *tableInput) tryReadings() ([]verdict, error) {
	readings := t.candidates()
	verdicts, left := make([]verdict, len(readings)), len(readings)
	for left > 0 && t.rows.Next() {
		for i, r := range readings {
			if r == nil {
				continue
			}
			if err := r.add(&t.rows.Row); err != nil {
				verdicts[i].err, readings[i] = text.AtLine(t.rows.Line, err), nil
				verdicts[i].line = t.rows.Line
				left--
				if errors.As(err, new(*AmbiguousError)) {
					verdicts[i].fit = loose // it may fit, once the user has said
				}
			}
		}
		if edges, ok := readings[0].(*edgeList); ok && left == 1 && t.rows.Shortcut == nil {
			t.rows.Shortcut = edges.shortcut()
		}
	}
	if err := t.rows.Err(); err != nil {
		return nil, err
	}
	for i, r := range readings {
		if r != nil {
			verdicts[i] = r.finish()
		}
		// A reading that ran out of memory might have been the right one.
		if memory.IsRefusal(verdicts[i].err) {
			return nil, verdicts[i].err
		}
	}
	return verdicts, nil
}

// decide returns the graph of the readings that fit best, or the first one's complaint.
func (t *tableInput) decide(verdicts []verdict) (*File, error) {
	if len(verdicts) == 0 {
		return nil, errors.New("it cannot be read as " + descriptions[cmp.Or(t.Format, Edges)])
	}
	first := slices.MaxFunc(verdicts, func(a, b verdict) int { return cmp.Compare(a.fit, b.fit) })
	// A first row that no edge list has leaves the word to a reading that got further.
	if top := t.head[0]; first.line == top.Line && (len(top.Cells) > maxUnnamedCells || len(top.Cells) > 0 && len(top.Cells[0]) == 0) {
		for _, v := range verdicts {
			if first.fit == misfit && v.line > first.line && !errors.Is(v.err, errNotAdjacency) {
				first = v
			}
		}
	}
	if first.fit <= loose {
		return first.file, first.err
	}
	best := slices.DeleteFunc(verdicts, func(v verdict) bool { return v.fit < first.fit })
	// An ending such as .csv is given to tables of any kind, and so does not choose.
	if i := slices.IndexFunc(best, func(v verdict) bool { return v.format == METIS }); i >= 0 && endings[t.ending()] == METIS {
		return best[i].file, best[i].err
	}
	for _, other := range best[1:] {
		if first.err != nil || other.err != nil || !sameGraph(first.file, other.file) {
			return nil, text.Ambiguous("format", string(first.format), string(other.format),
				"it may be %s or %s", descriptions[first.format], descriptions[other.format])
		}
	}
	return first.file, first.err
}

// sameGraph reports whether two files have the same vertices and edges, by name.
func sameGraph(a, b *File) bool {
	aRows, aCols := a.Omitted()
	bRows, bCols := b.Omitted()
	if a.Reading != b.Reading || a.Order() != b.Order() || aRows != bRows || aCols != bCols {
		return false
	}
	neighborNames := func(f *File, v int) (names []string) {
		for _, w := range f.Successors(v) {
			names = append(names, f.Name(int(w)))
		}
		if f.Graph != nil {
			for _, w := range f.Graph.AppendNeighbors(nil, v) {
				names = append(names, f.Name(w))
			}
		}
		slices.Sort(names)
		return names
	}
	for v := range a.Order() {
		w, err := b.Find(a.Name(v))
		if err != nil || !slices.Equal(neighborNames(a, v), neighborNames(b, w)) {
			return false
		}
	}
	return true
}
