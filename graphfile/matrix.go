package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/internal/text"
)

const banner = "%%matrixmarket"

// A matrix is a Matrix Market file that is being read (Boisvert, Pozo and
// Remington, 1996).
type matrix struct {
	*input
	*builder
	array     bool // every value is listed, column by column
	values    int  // numbers in an entry's value
	symmetry  string
	bipartite bool

	rows, cols, entries int64
}

// readMatrix reads a matrix's pattern. In the coordinate layout every stored
// entry counts, even a zero. In the array layout those that are not zero do.
func (in *input) readMatrix() (*File, error) {
	m := &matrix{input: in}
	if err := cmp.Or(m.readBanner(), in.Err()); err != nil {
		return nil, err
	}
	if err := m.readSize(); err != nil {
		return nil, err
	}
	m.bipartite = in.As == AsBipartite || in.As == "" && m.symmetry == "general"
	if m.rows != m.cols && (!m.bipartite || m.symmetry != "general") {
		return nil, in.Errorf("a %d x %d matrix is not square, so it is neither symmetric nor a graph", m.rows, m.cols)
	}
	m.builder = newBuilder(m.bipartite)
	read := m.readCoordinates
	if m.array {
		read = m.readArray
	}
	if err := read(); err != nil {
		return nil, err
	}
	if m.bipartite {
		return m.finishDeclared(MatrixMarket, 1, m.rows, m.cols)
	}
	return m.finishDeclared(MatrixMarket, 1, m.rows)
}

func (m *matrix) readBanner() error {
	var words []string
	for m.Next() {
		words = strings.Fields(strings.ToLower(string(m.Bytes())))
		if len(words) > 0 && (!isComment(words[0][0]) || strings.HasSuffix(words[0], banner[1:])) {
			break
		}
	}
	if len(words) != 5 || !strings.HasSuffix(words[0], banner[1:]) || words[1] != "matrix" {
		return cmp.Or(m.Err(), m.Errorf(`expected "%%%%MatrixMarket matrix LAYOUT FIELD SYMMETRY"`))
	}
	var known bool
	m.array, m.symmetry = words[2] == "array", words[4]
	m.values, known = map[string]int{"pattern": 0, "integer": 1, "real": 1, "double": 1, "complex": 2}[words[3]]
	switch {
	case !m.array && words[2] != "coordinate":
		return m.Errorf("the layout is coordinate or array, not %s", text.Quote(words[2]))
	case !known || m.array && m.values == 0:
		return m.Errorf("the field is real, integer, complex or, with coordinates, pattern; not %s", text.Quote(words[3]))
	case !slices.Contains([]string{"general", "symmetric", "skew-symmetric", "hermitian"}, m.symmetry):
		return m.Errorf("the symmetry is general, symmetric, skew-symmetric or hermitian, not %s", text.Quote(m.symmetry))
	}
	return nil
}

// next returns the next line with data, or nil.
func (m *matrix) next() []byte {
	for m.Next() {
		if line := trim(m.Bytes()); len(line) > 0 && line[0] != '%' {
			return line
		}
	}
	return nil
}

func (m *matrix) readSize() error {
	line, form := m.next(), "ROWS COLUMNS ENTRIES"
	if line == nil {
		return cmp.Or(m.Err(), errors.New("it ends before the line with its size"))
	}
	if m.array {
		form = "ROWS COLUMNS"
	}
	counts, err := m.readCounts(strings.Fields(string(line)), form)
	if err == nil {
		m.rows, m.cols, m.entries = counts[0], counts[1], counts[len(counts)-1]
	}
	return err
}

// addEntry adds an entry, and its mirror image if the file leaves that out.
func (m *matrix) addEntry(row, col uint64) error {
	err := m.addNumbers(row, col)
	if err == nil && m.bipartite && m.symmetry != "general" && row != col {
		err = m.addNumbers(col, row)
	}
	if err != nil {
		return m.Errorf("%w", err)
	}
	return nil
}

func (m *matrix) readCoordinates() error {
	found := int64(0)
	for line := m.next(); line != nil; line = m.next() {
		row, col, value, err := m.readEntry(line, m.rows, m.cols)
		if err != nil {
			return err
		}
		if m.values > 0 && len(value) == 0 {
			return m.Errorf("the entry has no value")
		}
		if err := m.addEntry(row, col); err != nil {
			return err
		}
		found++
	}
	return m.checkCount(m.entries, found)
}

func (m *matrix) readArray() error {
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
		zero, count := true, 0
		for field := range bytes.FieldsSeq(line) {
			// Fortran writes the exponent of a double with a D.
			value, err := strconv.ParseFloat(strings.Replace(strings.ToLower(string(field)), "d", "e", 1), 64)
			if err != nil && !errors.Is(err, strconv.ErrRange) {
				return m.Errorf("%s is not a number", text.Quote(field))
			}
			zero, count = zero && value == 0, count+1
		}
		if count != m.values {
			return m.Errorf("expected one value on each line")
		}
		if found++; !zero && found <= total {
			if err := m.addEntry(uint64(row), uint64(col)); err != nil {
				return err
			}
		}
		if row++; row > m.rows {
			col++
			row = top(col)
		}
	}
	return m.checkCount(total, found)
}
