package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

const banner = "%matrixmarket" // some programs write one % and not two

// A marketMatrix is a Matrix Market file that is being read (Boisvert, Pozo and
// Remington, 1996). Only its pattern is kept.
type marketMatrix struct {
	*input
	*builder
	array    bool // every value is listed, column by column
	values   int  // numbers in an entry's value
	symmetry string

	rows, cols, entries int64
	zeros               int64
}

// valueCounts tells how many numbers make a value. SciPy adds unsigned-integer.
var valueCounts = map[string]int{"pattern": 0, "integer": 1, "unsigned-integer": 1, "real": 1, "double": 1, "complex": 2}

func (in *input) readMatrixMarket() (*File, error) {
	m := &marketMatrix{input: in}
	if err := m.readBanner(); err != nil {
		return nil, in.Errorf("%w", err)
	}
	if err := m.readSize(); err != nil {
		return nil, in.Errorf("%w", err)
	}
	as := in.As
	if m.symmetry == "general" {
		as = cmp.Or(as, AsBipartite)
	}
	if m.rows != m.cols && (as != AsBipartite || m.symmetry != "general") {
		return nil, in.Errorf("a %d x %d matrix is not square, so it is neither symmetric nor a graph", m.rows, m.cols)
	}
	m.builder = newBuilder(as)
	m.undirected = m.symmetry != "general"
	read := m.readCoordinates
	if m.array {
		read = m.readArray
	}
	if err := read(); err != nil {
		return nil, err
	}
	f, err := m.finishDeclared(MatrixMarket, 1, m.rows, m.cols)
	if err == nil {
		f.Notes.Zeros, f.Notes.ZerosKept = m.zeros, in.Zeros == KeepZeros
	}
	return f, err
}

func (m *marketMatrix) readBanner() error {
	var words []string
	for m.Next() {
		words = strings.Fields(strings.ToLower(string(m.Bytes())))
		if len(words) == 0 {
			continue
		}
		if !table.IsComment([]byte(words[0])) || strings.HasSuffix(words[0], banner) {
			break
		}
		m.notes.Skip(m.Number(), "comment")
	}
	if len(words) != 5 || !strings.HasSuffix(words[0], banner) || words[1] != "matrix" {
		return errors.New(`expected "%%MatrixMarket matrix LAYOUT FIELD SYMMETRY"`)
	}
	var known bool
	m.array, m.symmetry = words[2] == "array", words[4]
	m.values, known = valueCounts[words[3]]
	switch {
	case !m.array && words[2] != "coordinate":
		return fmt.Errorf("the layout is coordinate or array, not %s", text.Quote(words[2]))
	case !known || m.array && m.values == 0:
		return fmt.Errorf("the field is real, integer, complex or, with coordinates, pattern; not %s", text.Quote(words[3]))
	case !slices.Contains([]string{"general", "symmetric", "skew-symmetric", "hermitian"}, m.symmetry):
		return fmt.Errorf("the symmetry is general, symmetric, skew-symmetric or hermitian, not %s", text.Quote(m.symmetry))
	}
	return nil
}

// next returns the next line with data, or nil.
func (m *marketMatrix) next() []byte {
	for m.Next() {
		line := trim(m.Bytes())
		if len(line) > 0 && line[0] != '%' {
			return line
		} else if len(line) > 0 {
			m.notes.Skip(m.Number(), "comment")
		}
	}
	return nil
}

func (m *marketMatrix) readSize() error {
	line, form := m.next(), "ROWS COLUMNS ENTRIES"
	if line == nil {
		return errors.New("it ends before the line with its size")
	}
	if m.array {
		form = "ROWS COLUMNS"
	}
	counts, err := readCounts(strings.Fields(string(line)), form)
	if err == nil {
		m.rows, m.cols, m.entries = counts[0], counts[1], counts[len(counts)-1]
	}
	return err
}

// addEntry adds an entry, and its mirror image if the file leaves that out.
func (m *marketMatrix) addEntry(row, col uint64) error {
	err := m.addNumbers(row, col)
	if err == nil && m.isBipartite() && m.symmetry != "general" && row != col {
		err = m.addNumbers(col, row)
	}
	return err
}

// isZero reads an entry's value. An entry of a pattern has none, and is not zero.
func (m *marketMatrix) isZero(value []byte) (bool, error) {
	if number, zero := text.ScanNumber(value); number && m.values == 1 || m.values == 0 {
		return zero && m.values == 1, nil
	}
	allZero, count := true, 0
	for field := range bytes.FieldsSeq(value) {
		number, zero := text.ScanNumber(field)
		if !number && !slices.Contains([]string{"nan", "inf", "infinity"}, strings.ToLower(strings.TrimLeft(string(field), "+-"))) {
			return false, fmt.Errorf("%s is not a number", text.Quote(field))
		}
		allZero = allZero && zero
		count++
	}
	if count == 0 {
		return false, errors.New("the entry has no value")
	} else if count != m.values {
		return false, fmt.Errorf("the entry has %d numbers for its value, and should have %d", count, m.values)
	}
	return allZero, nil
}

func (m *marketMatrix) readCoordinates() error {
	found := int64(0)
	for line := m.next(); line != nil; line = m.next() {
		if err := m.addCoordinate(line); err != nil {
			return m.Errorf("%w", err)
		}
		found++
	}
	return checkCount(m.entries, found)
}

func (m *marketMatrix) addCoordinate(line []byte) error {
	row, col, value, err := readEntry(line, m.rows, m.cols)
	if err != nil {
		return err
	}
	zero, err := m.isZero(value)
	if zero {
		m.zeros++
	}
	if err != nil || zero && m.Zeros != KeepZeros {
		return err
	}
	return m.addEntry(row, col)
}

func (m *marketMatrix) readArray() error {
	if m.cols > 0 && m.rows > maxDeclared/m.cols {
		return m.Errorf("a %d x %d array is too large", m.rows, m.cols)
	}
	// Of a symmetric matrix only the lower triangle is listed, and of a
	// skew-symmetric one not even the diagonal.
	top, total := func(int64) int64 { return 1 }, m.rows*m.cols
	if m.symmetry == "skew-symmetric" {
		top, total = func(col int64) int64 { return col + 1 }, m.rows*(m.rows-1)/2
	} else if m.symmetry != "general" {
		top, total = func(col int64) int64 { return col }, m.rows*(m.rows+1)/2
	}
	row, col, found := top(1), int64(1), int64(0)
	for line := m.next(); line != nil; line = m.next() {
		zero, err := m.isZero(line)
		found++
		if err == nil && !zero && found <= total {
			err = m.addEntry(uint64(row), uint64(col))
		}
		if err != nil {
			return m.Errorf("%w", err)
		}
		row++
		if row > m.rows {
			col++
			row = top(col)
		}
	}
	return checkCount(total, found)
}
