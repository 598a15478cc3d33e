package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A dimacs is a file of the DIMACS challenges that is being read: comments "c",
// one problem line "p KIND N M", and M edges "e U V" or arcs "a U V" among
// vertices 1 to N. The PACE challenges use the same form without the "e".
type dimacs struct {
	*input
	*builder
	counts []int64
	// In an assignment problem, "p asn", an arc is a pair that may be matched.
	isAssignment bool
	found        int64 // lines with an edge or an arc
	hasArcs      bool
}

const problemLine = `"p edge VERTICES EDGES"`

func (in *input) readDIMACS() (*File, error) {
	d := &dimacs{input: in, builder: newBuilder(in.As)}
	for in.Next() {
		if err := d.addLine(trim(in.Bytes())); err != nil {
			return nil, in.Errorf("%w", err)
		}
	}
	if d.counts == nil {
		return nil, errors.New("it has no line " + problemLine)
	}
	f, err := d.finishDeclared(DIMACS, 1, d.counts[0])
	if err == nil && d.listsEdgesTwice(f) {
		d.found = d.counts[1]
	}
	if err == nil {
		f.Notes.IgnoredColumns = d.notes.IgnoredColumns
	}
	return f, cmp.Or(checkCount(d.counts[1], d.found), err)
}

// listsEdgesTwice reports whether each edge is listed both ways and counted once,
// as in some published files.
func (d *dimacs) listsEdgesTwice(f *File) bool {
	if d.found != 2*d.counts[1] {
		return false
	}
	if d.keepsDirections {
		return !d.hasArcs && int64(f.Arcs()) == d.found
	}
	return int64(f.Graph.Edges()) == d.counts[1]
}

func (d *dimacs) addLine(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	const lowerCase = 0x20
	isArc := false
	switch kind := line[0] | lowerCase; {
	case kind == 'c' || table.IsComment(line):
		d.notes.Skip(d.Number(), "comment")
		return nil
	case kind == 'p':
		return d.readProblem(strings.Fields(strings.ToLower(string(line))))
	case d.counts == nil:
		return fmt.Errorf("expected %s, not %s", problemLine, text.Quote(line))
	case strings.IndexByte("ndvx", kind) >= 0:
		d.notes.Skip(d.Number(), "data of vertices")
		return nil
	case kind == 'a' && (!d.isAssignment || d.keepsDirections):
		isArc = true
		fallthrough
	case kind == 'a' || kind == 'e':
		line = trim(line[1:])
	case !text.IsDigit(line[0]):
		return fmt.Errorf(`expected "e U V", not %s`, text.Quote(line))
	}
	u, v, rest, err := readEntry(line, d.counts[0], d.counts[0])
	if err != nil {
		return err
	}
	if len(rest) > 0 && len(d.notes.IgnoredColumns) == 0 {
		d.notes.IgnoredColumns = []string{"weights"}
	}
	d.found++
	if isArc {
		d.hasArcs = true
		return d.addArc(d.sets[0].number(u), d.sets[0].number(v))
	}
	return d.addBothWays(d.sets[0].number(u), d.sets[0].number(v))
}

func (d *dimacs) readProblem(fields []string) (err error) {
	if d.counts != nil || len(fields) < 2 {
		return errors.New("expected one line " + problemLine)
	}
	if slices.Contains([]string{"cnf", "wcnf", "sat", "hs", "htd", "sc"}, fields[1]) {
		return fmt.Errorf("a problem of the kind %s is a formula or a family of sets, and not a graph", text.Quote(fields[1]))
	}
	d.isAssignment = fields[1] == "asn"
	d.counts, err = readCounts(fields[2:], "VERTICES EDGES")
	return err
}
