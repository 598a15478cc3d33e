package graphfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/text"
)

// readDIMACS reads the graph format of the second DIMACS challenge: comments
// "c", one problem line "p edge N M", and M edges "e U V" among vertices 1 to N.
// It skips the lines that describe vertices and geometry. The PACE challenges
// use the same form without the "e".
func (in *input) readDIMACS() (*File, error) {
	b := newBuilder(false)
	var counts []int64
	for in.Next() {
		line := trim(in.Bytes())
		if len(line) == 0 {
			continue
		}
		switch kind := line[0] | 0x20; {
		case kind == 'c' || isComment(line[0]) || counts != nil && strings.IndexByte("ndvx", kind) >= 0:
		case kind == 'p':
			fields := strings.Fields(strings.ToLower(string(line)))
			if counts != nil || len(fields) < 2 {
				return nil, in.Errorf(`expected one line "p edge VERTICES EDGES"`)
			}
			if slices.Contains([]string{"sp", "max", "min", "asn"}, fields[1]) {
				return nil, in.Errorf("%w", ErrDirected)
			}
			var err error
			if counts, err = in.readCounts(fields[2:], "VERTICES EDGES"); err != nil {
				return nil, err
			}
		case kind == 'a':
			return nil, in.Errorf("%w", ErrDirected)
		case counts == nil || kind != 'e' && line[0]-'0' > 9:
			return nil, in.Errorf(`expected "p edge VERTICES EDGES" and then "e U V", not %s`, text.Quote(line))
		default:
			if kind == 'e' {
				line = trim(line[1:])
			}
			u, v, _, err := in.readEntry(line, counts[0], counts[0])
			if err != nil {
				return nil, err
			}
			if err := b.addNumbers(u, v); err != nil {
				return nil, in.Errorf("%w", err)
			}
		}
	}
	if counts == nil {
		return nil, cmp.Or(in.Err(), errors.New(`it has no line "p edge VERTICES EDGES"`))
	}
	// Some published files list each edge both ways, and count it once.
	found := int64(len(b.edges))
	f, err := b.finishDeclared(DIMACS, 1, counts[0])
	if err == nil && found == 2*counts[1] && int64(f.Graph.Edges()) == counts[1] {
		found = counts[1]
	}
	return f, cmp.Or(in.checkCount(counts[1], found), err)
}
