package board

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/text"
)

// ReadOptions say how to read a board.
type ReadOptions struct {
	// Hole is the mark of a hole, in any letter case; every other mark is then
	// an open square. Without it, "#" is a hole, ".", "A" and "B" are open, and
	// any other mark is an [ErrUnknownMark].
	Hole string
	// MaxSquares, if not 0, lowers the package's limit.
	MaxSquares int
}

// ErrUnknownMark is wrapped by the error for a board that needs [ReadOptions.Hole].
var ErrUnknownMark = errors.New("the mark of a hole is not obvious")

// Read reads a board from a PNG picture, in which a dark pixel is a hole, or
// from text with one row on each line. The cells of a row stand side by side, or
// are parted by spaces, commas, semicolons or tabs. Titles and a line "rows
// columns" may come first, and empty lines anywhere.
func Read(r io.Reader, options ReadOptions) (*Board, error) {
	if options.MaxSquares <= 0 || options.MaxSquares > MaxSquares {
		options.MaxSquares = MaxSquares
	}
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(4); string(magic) == "\x89PNG" {
		return readPicture(buffered, options.MaxSquares)
	}
	t := newTextBoard(options)
	lines := text.NewLines(buffered)
	for lines.Next() {
		if err := t.addLine(lines.Bytes()); err != nil {
			return nil, lines.Errorf("%w", err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return t.finish()
}

// A textBoard is a board that is being read.
type textBoard struct {
	Board
	ReadOptions
	kinds [256]uint8 // of the marks that are one byte

	size     []int // from a line before the rows
	sizeLine []byte
	title    []byte // the last one
	sep      byte   // between cells, or 0
	indent   int    // empty cells before the first row's

	cells  [][]byte
	others []string // two of the marks that were taken as open squares
}

// The kinds of mark.
const (
	openMark = iota
	holeMark
	otherMark // for the slow path to judge
)

func newTextBoard(options ReadOptions) *textBoard {
	t := &textBoard{ReadOptions: options}
	for i := range t.kinds {
		t.kinds[i] = otherMark
	}
	return t
}

func (t *textBoard) addLine(line []byte) error {
	if t.rows > 0 && t.addPlainRow(line) {
		return nil
	}
	if len(bytes.Trim(line, " \t,;\"\x1a")) == 0 && (t.rows == 0 || t.sep != 0 || len(line) != t.cols || t.Hole == "") {
		return nil
	}
	if t.rows > 0 {
		return t.addRow(line)
	}
	if !utf8.Valid(line) && bytes.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' }) || bytes.IndexByte(line, 0) >= 0 {
		return errors.New("this is neither text nor a PNG picture")
	}
	if t.isTitle(line) && !t.spellsRow(line) {
		t.title = slices.Clone(line)
		return nil
	}
	if size := readSize(line); size != nil && t.size == nil {
		t.size, t.sizeLine = size, slices.Clone(line)
		return nil
	}
	// In a grid of ones and zeros, "1 1" is a row unless a single cell follows.
	if t.sep = separator(line); slices.Equal(t.size, []int{1, 1}) && t.sep != 0 {
		if t.size = nil; t.addRow(t.sizeLine) != nil {
			return ErrUnknownMark
		}
	}
	if t.spellsRow(line) && t.sep == 0 {
		if err := t.addRow(t.title); err != nil {
			return err
		}
	}
	return t.addRow(line)
}

// spellsRow reports whether what passed for a title was a row of letters: it is
// as long as the line after it, and they share a mark.
func (t *textBoard) spellsRow(line []byte) bool {
	return t.Hole != "" && len(t.title) == len(line) && !bytes.ContainsAny(t.title, " :") && bytes.ContainsAny(line, string(t.title))
}

// isTitle reports whether a line before the rows is words: it has three letters
// that are no marks, or it names columns.
func (t *textBoard) isTitle(line []byte) bool {
	letters, hasWord := map[rune]bool{}, false
	for word := range strings.FieldsFuncSeq(strings.ToLower(string(line[:min(len(line), 1000)])), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		hasWord = hasWord || text.IsTitle([]string{word}) && utf8.RuneCountInString(word) > 1
		for _, r := range word {
			if unicode.IsLetter(r) && r != 'a' && r != 'b' {
				letters[r] = true
			}
		}
	}
	sep := separator(line)
	if !hasWord || sep == 0 {
		return hasWord && len(letters) >= 3
	}
	// Marks may be words too, but those repeat.
	cells, _ := text.Cells(nil, bytes.ToLower(line), sep)
	seen := map[string]bool{strings.ToLower(t.Hole): true}
	for _, cell := range cells {
		if len(cell) > 0 && seen[string(cell)] && t.Hole != "" {
			return false
		}
		seen[string(cell)] = true
	}
	return len(letters) > 0
}

// readSize reads a line of two numbers that can be a board's size. One number
// could as well be a row of digits.
func readSize(line []byte) (size []int) {
	if len(line) > 100 {
		return nil
	}
	for _, field := range strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(" \t,;x\"", r) }) {
		n, err := strconv.Atoi(field)
		if err != nil || n < 1 || len(size) == 2 {
			return nil
		}
		size = append(size, n)
	}
	if len(size) != 2 {
		return nil
	}
	return size
}

// separator returns what parts the cells of a row, or 0.
func separator(line []byte) byte {
	line = bytes.TrimRight(line, " \t")
	for _, sep := range []byte("\t;,") {
		if bytes.IndexByte(bytes.TrimLeft(line, " \t"), sep) >= 0 {
			return sep
		}
	}
	count := 0
	for cell := range bytes.FieldsSeq(line) {
		if _, err := strconv.ParseFloat(string(cell), 64); err != nil && utf8.RuneCount(bytes.Trim(cell, `"`)) > 1 {
			return 0
		}
		count++
	}
	if count < 2 {
		return 0
	}
	return ' '
}

// grow makes room for another row.
func (t *textBoard) grow() bool {
	if t.rows >= t.MaxSquares/t.cols {
		return false
	}
	if more := bitmap.Words((t.rows+1)*t.cols) - len(t.holes); more > 0 {
		t.holes = append(t.holes, make([]uint64, more)...)
	}
	return true
}

// addPlainRow adds a row that has only one-byte marks that were seen before,
// with no more than its separators between them. It reports false for any other.
func (t *textBoard) addPlainRow(line []byte) bool {
	step := 1 + int(min(t.sep, 1))
	if len(line) != (t.cols-1)*step+1 || t.indent > 0 || !t.grow() || step == 2 && bytes.Count(line, []byte{t.sep}) != t.cols-1 {
		return false
	}
	start, all := t.rows*t.cols, uint8(0)
	for col := 0; col < t.cols; col += 64 {
		var word uint64
		for i := (min(col+64, t.cols) - 1) * step; i >= col*step; i -= step {
			kind := t.kinds[line[i]]
			word, all = word<<1|uint64(kind&holeMark), all|kind
		}
		t.holes.Or(start+col, word)
	}
	if all&otherMark != 0 {
		for v := start; v < start+t.cols; v++ {
			t.holes.Clear(v)
		}
		return false
	}
	t.rows++
	return true
}

// addRow adds any row, or tells what is wrong with it.
func (t *textBoard) addRow(line []byte) error {
	cells, count, err := t.split(line)
	if err != nil {
		return err
	}
	if t.rows == 0 {
		t.cols = count
	}
	if count != t.cols {
		return fmt.Errorf("this row has %d cells, and the first has %d", count, t.cols)
	}
	if !t.grow() {
		return fmt.Errorf("the board is too large: the limit is %d squares", t.MaxSquares)
	}
	col, counting := 0, t.rows == 0 && t.sep != 0 && count > 2
	for cell := range cells {
		hole, err := t.isHole(cell)
		if err != nil {
			return fmt.Errorf("cell %d: %w", col+1, err)
		}
		if hole {
			t.holes.Set(t.rows*t.cols + col)
		}
		counting = counting && (string(cell) == strconv.Itoa(col) || string(cell) == strconv.Itoa(col+1))
		if col++; col == count && counting && len(cell) > 0 && string(cell) > "1" {
			return errors.New("this row seems to number the columns; delete it")
		}
	}
	t.rows++
	return nil
}

// split returns a row's cells, and how many they are.
func (t *textBoard) split(line []byte) (cells iter.Seq[[]byte], count int, err error) {
	if t.sep == 0 {
		// Spaces around a row are padding, unless they fill it out as open squares.
		if t.Hole == "" || utf8.RuneCount(line) != t.cols && t.Hole != " " {
			line = bytes.Trim(line, " \t\"")
		}
		return bytes.SplitSeq(line, nil), utf8.RuneCount(line), nil
	}
	if t.cells, err = text.Cells(t.cells[:0], line, t.sep); err != nil {
		return nil, 0, err
	}
	row := t.cells
	for t.rows == 0 && t.indent < len(row)-1 && len(row[t.indent]) == 0 {
		t.indent++
	}
	for i := 0; i < t.indent && len(row) > 1 && len(row[0]) == 0; i++ {
		row = row[1:]
	}
	for len(row) > max(t.cols, 1) && len(row[len(row)-1]) == 0 {
		row = row[:len(row)-1]
	}
	return slices.Values(row), len(row), nil
}

func (t *textBoard) isHole(cell []byte) (bool, error) {
	if len(cell) == 1 && t.kinds[cell[0]] != otherMark {
		return t.kinds[cell[0]] == holeMark, nil
	}
	mark := text.TrimZeroFraction(string(cell))
	hole := strings.EqualFold(mark, cmp.Or(t.Hole, "#"))
	if value, err := strconv.ParseFloat(mark, 64); err == nil {
		wanted, err := strconv.ParseFloat(t.Hole, 64)
		hole = err == nil && value == wanted
	}
	switch {
	case mark == "":
		return false, errors.New("it is empty; mark an open square with a dot")
	case t.Hole == "" && !hole && (len(mark) > 1 || !strings.Contains(".ABab", mark)):
		return false, fmt.Errorf("it holds %s, so %w", text.Quote(mark), ErrUnknownMark)
	case !hole && len(t.others) < 2 && !slices.Contains(t.others, mark):
		t.others = append(t.others, mark)
	}
	if len(cell) == 1 && cell[0] < utf8.RuneSelf && !bytes.ContainsAny(cell, "\t;,\"") && cell[0] != t.sep {
		if t.kinds[cell[0]] = openMark; hole {
			t.kinds[cell[0]] = holeMark
		}
	}
	return hole, nil
}

func (t *textBoard) finish() (*Board, error) {
	if t.rows == 0 && t.Hole != "" && slices.Equal(t.size, []int{1, 1}) {
		t.size, t.sep = nil, separator(t.sizeLine)
		if err := t.addRow(t.sizeLine); err != nil {
			return nil, err
		}
	}
	switch {
	case t.rows == 0:
		return nil, errors.New("it holds no board")
	case t.size != nil && !slices.Equal(t.size, []int{t.rows, t.cols}) && !slices.Equal(t.size, []int{t.cols, t.rows}):
		return nil, fmt.Errorf("its size is given as %d x %d, but the rows make %d x %d", t.size[0], t.size[1], t.rows, t.cols)
	case t.Hole != "" && t.Hole != "#" && len(t.others) > 1 && t.Holes() == 0:
		return nil, fmt.Errorf("it has the marks %s and %s, but no %s", text.Quote(t.others[0]), text.Quote(t.others[1]), text.Quote(t.Hole))
	}
	return &Board{t.rows, t.cols, t.holes}, nil
}
