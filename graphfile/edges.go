package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zermelo/zermelo/internal/text"
)

// An edgeList is an edge list or a contest file that is being read. The two
// differ in what the first row means, which may be known only at the end.
type edgeList struct {
	*input
	*builder
	layout
	cells   [][]byte
	waiting [][2]uint64 // edges with numbers that must be looked up

	first    []uint64 // the first row, if it is all whole numbers
	widths   uint64   // bit n is set if a later row has n cells
	nonWhole int      // the first line with a vertex that is no whole number
}

func (in *input) readEdges() (*File, error) {
	l, err := in.findLayout()
	if err != nil {
		return nil, err
	}
	e := &edgeList{input: in, layout: l, builder: newBuilder(l.bipartite)}
	for skipped := 0; in.Next(); {
		line := in.Bytes()
		if skipped < l.skip {
			skipped += min(len(line), 1)
		} else if err := e.addLine(line); err != nil {
			return nil, in.Errorf("%w", err)
		}
	}
	if err := cmp.Or(in.Err(), e.addWaiting()); err != nil {
		return nil, err
	}
	if len(e.edges) == 0 {
		return nil, errors.New("it holds no edges")
	}
	if l.doubtful != "" && e.firstRowStandsAlone() {
		return nil, &AmbiguousError{fmt.Sprintf("the first row, %s, may be a header or an edge", text.Quote(l.doubtful)), "header", [2]string{"yes", "no"}}
	}
	if e.Case == "" {
		if err := cmp.Or(e.sets[0].checkCase(), e.sets[1].checkCase()); err != nil {
			return nil, err
		}
	}
	if contest, err := e.isContest(); err != nil {
		return nil, err
	} else if contest {
		return e.finishContest()
	}
	return e.finish(Edges)
}

func (e *edgeList) addLine(line []byte) error {
	if u, v, rest, ok := twoNumbers(line, e.sep); ok && len(e.edges) > 0 && e.columns == [2]int{0, 1} {
		if len(rest) == 0 {
			e.widths |= 1 << 2
			return e.addSoon(u, v)
		}
		if isPlainWeight(rest[1:]) {
			e.widths |= 1 << 3
			return e.addSoon(u, v)
		}
	}
	cells, err := e.split(e.cells[:0], line)
	if e.cells = cells; err != nil || len(cells) == 0 {
		return err
	}
	if err := e.checkRow(cells); err != nil {
		return err
	}
	if len(e.edges) > 0 {
		e.widths |= 1 << min(len(cells), 63)
	} else if !e.titled {
		e.first = wholeNumbers(cells)
	}
	var codes [2]int32
	for i, column := range e.columns {
		codes[i] = e.sets[i].name(e.standardName(cells[column]))
		if codes[i] < 0 && ^codes[i]&1 == 1 && e.nonWhole == 0 {
			e.nonWhole = e.Number()
		}
	}
	return e.add(codes[0], codes[1])
}

func (e *edgeList) addSoon(u, v uint64) error {
	if u|v <= math.MaxInt32 {
		return e.add(int32(u), int32(v))
	}
	if e.waiting = append(e.waiting, [2]uint64{u, v}); len(e.waiting) < batchSize {
		return nil
	}
	return e.addWaiting()
}

func (e *edgeList) addWaiting() (err error) {
	for _, edge := range e.waiting {
		e.sets[0].large.warm(edge[0])
		e.sets[1].large.warm(edge[1])
	}
	for i := 0; i < len(e.waiting) && err == nil; i++ {
		err = e.addNumbers(e.waiting[i][0], e.waiting[i][1])
	}
	e.waiting = e.waiting[:0]
	return err
}

// standardName undoes what programs do to a name: they write a whole number as a
// float, and an accent as a character of its own.
func (e *edgeList) standardName(name []byte) []byte {
	if name[0]-'0' <= 9 && bytes.ContainsAny(name, ".+") {
		n, err := strconv.ParseFloat(string(name), 64)
		if err == nil && bytes.IndexByte(name, '+') > 0 && n == math.Floor(n) && n < 1<<53 {
			return strconv.AppendInt(nil, int64(n), 10)
		} else if err == nil {
			return name[:len(text.TrimZeroFraction(string(name)))]
		}
	}
	if e.Case == IgnoreCase {
		name = bytes.ToLower(name)
	}
	return norm.NFC.Bytes(name)
}

// checkCase returns an error if two names differ only in letter case.
func (s *vertexSet) checkCase() error {
	spellings := map[string]string{}
	for _, name := range s.named {
		lower := strings.ToLower(name)
		if lower == name {
			continue
		}
		if _, ok := s.names[lower]; ok || spellings[lower] != "" {
			reason := fmt.Sprintf("%s and %s may be one vertex or two", text.Quote(name), text.Quote(cmp.Or(spellings[lower], lower)))
			return &AmbiguousError{reason, "case", [2]string{string(IgnoreCase), string(KeepCase)}}
		}
		spellings[lower] = name
	}
	return nil
}

// isPlainWeight reports whether text has only the characters of a number.
func isPlainWeight(text []byte) bool {
	for _, c := range text {
		if c-'0' > 9 && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
			return false
		}
	}
	return len(text) > 0
}

// checkRow refuses a row that is not two vertices and what may follow them.
// Without that, a table of another kind would pass for an edge list.
func (e *edgeList) checkRow(cells [][]byte) error {
	if len(cells) <= max(e.columns[0], e.columns[1]) || len(cells[e.columns[0]]) == 0 || len(cells[e.columns[1]]) == 0 {
		return fmt.Errorf("%s is not two vertices; write one without edges as a loop, with its name twice", text.Quote(e.Bytes()))
	}
	if e.width > 0 {
		if len(cells) > e.width {
			return fmt.Errorf("this row has %d cells, and the header has %d", len(cells), e.width)
		}
		return nil
	}
	if len(cells) > 4 || len(cells) == 4 && e.widths&(1<<2|1<<3) != 0 {
		return fmt.Errorf("this row has %d cells; an edge is two vertices, and perhaps a weight", len(cells))
	}
	for _, cell := range cells[2:] {
		if !isWeight(cell) {
			return fmt.Errorf("%s after two vertices is not a weight; put names with spaces in quotes, or a header above other columns", text.Quote(cell))
		}
	}
	return nil
}

func wholeNumbers(cells [][]byte) (numbers []uint64) {
	for _, cell := range cells {
		n, length := leadingNumber(cell)
		if length == 0 || length < len(cell) {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// firstRowStandsAlone reports whether the names in the first row are in no other.
func (e *edgeList) firstRowStandsAlone() bool {
	first, oneSet := e.edges[0], e.sets[0] == e.sets[1]
	for _, other := range e.edges[1:] {
		if first.U < 0 && (other.U == first.U || oneSet && other.V == first.U) ||
			first.V < 0 && (other.V == first.V || oneSet && other.U == first.V) {
			return false
		}
	}
	return true
}

// declared returns what the first row says as a contest header: "n m", or
// "rows columns m".
func (e *edgeList) declared() (counts [2]uint64, edges uint64) {
	last := len(e.first) - 1
	return [2]uint64{e.first[0], e.first[last-1]}, e.first[last]
}

// extent returns whether the rows after the first hold a vertex 0, and the
// greatest in each column.
func (e *edgeList) extent() (zero bool, top [2]uint64) {
	for _, edge := range e.edges[1:] {
		for i, code := range [2]int32{edge.U, edge.V} {
			n := uint64(code)
			if code < 0 {
				n = e.sets[i].large.numbers[^code>>1]
			}
			zero, top[i] = zero || n == 0, max(top[i], n)
		}
	}
	return zero, top
}

// isContest decides whether the first row is a header of counts.
func (e *edgeList) isContest() (bool, error) {
	shaped := len(e.first) == 2 || len(e.first) == 3 && (e.widths == 1<<2 || e.Format == Contest)
	switch {
	case e.Format == Contest && !shaped:
		return false, errors.New(`the first line is not "VERTICES EDGES" or "ROWS COLUMNS ENTRIES"`)
	case e.Format == Contest && e.nonWhole > 0:
		return false, fmt.Errorf("line %d: a vertex is not a whole number", e.nonWhole)
	case e.Format != "" || !shaped || e.nonWhole > 0:
		return e.Format == Contest, nil
	}
	counts, declared := e.declared()
	_, top := e.extent()
	found, says := uint64(len(e.edges)-1), fmt.Sprintf("the first line may be an edge, or declare %d edges", declared)
	// An edge would have a weight as the others do, and be among the vertices.
	unlikeAnEdge := found > 0 && e.widths&(1<<len(e.first)) == 0 || declared > counts[0]
	switch {
	case top[0] > counts[0] || top[1] > counts[1] || counts[0] == 0:
		if found != declared || found < 20 {
			return false, nil
		}
		says += ", though a vertex is above its count"
	case found == declared && unlikeAnEdge:
		return true, nil
	case found > declared && !unlikeAnEdge || found == 0 && declared > 0 && max(counts[0], declared) <= 2:
		return false, nil
	case found != declared:
		says += fmt.Sprintf(" where the file has %d", found)
	}
	return false, &AmbiguousError{says, "format", [2]string{string(Edges), string(Contest)}}
}

// finishContest takes the first row as the header. Vertices count from 1, or
// from 0 if there is a 0.
func (e *edgeList) finishContest() (*File, error) {
	counts, declared := e.declared()
	zero, top := e.extent()
	first := uint64(1)
	if zero {
		first = 0
	}
	if slices.Max(e.first) > maxDeclared {
		return nil, errors.New("the first line has a count above 2^61")
	}
	for i := range top {
		if top[i] >= first+counts[i] && len(e.edges) > 1 {
			return nil, fmt.Errorf("it has a vertex %d, but the first line declares %d, from %d", top[i], counts[i], first)
		}
	}
	e.edges = e.edges[1:]
	if err := e.checkCount(int64(declared), int64(len(e.edges))); err != nil {
		return nil, err
	}
	reading := cmp.Or(e.As, map[int]Reading{2: AsGraph, 3: AsBipartite}[len(e.first)])
	if reading == AsGraph {
		return e.finishDeclared(Contest, int64(first), int64(max(counts[0], counts[1])))
	}
	// Both ends were coded by one set, and now need one each.
	columns := *e.sets[1]
	e.sets[1] = &columns
	return e.finishDeclared(Contest, int64(first), int64(counts[0]), int64(counts[1]))
}
