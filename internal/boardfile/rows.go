package boardfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A textBoard is a board that is being read.
type textBoard struct {
	Options
	style
	top
	table *table.Reader
	notes text.Notes

	rows, cols int
	holes      bitmap.Bitmap
	sideBySide bool       // a row is one cell, and each character a mark
	kinds      [256]uint8 // of the marks that are one byte

	others        []string // two of the marks that were taken as open squares
	spaceIsSquare bool
}

// The kinds of mark.
const (
	openMark = iota
	holeMark
	otherMark // for the slow path to judge
)

func newTextBoard(lines *text.Lines, s style, options Options) *textBoard {
	t := &textBoard{Options: options, style: s, table: table.NewReader(lines, s.Dialect)}
	for i := range t.kinds {
		t.kinds[i] = otherMark
	}
	return t
}

func (t *textBoard) read() error {
	head, _ := t.table.Head()
	head = slices.DeleteFunc(head, func(row table.Row) bool { return len(row.Cells) == 0 || t.isEmpty(&row) })
	if len(head) > 0 {
		t.sideBySide = len(head[len(head)-1].Cells) == 1
		if err := t.findTop(head); err != nil {
			return err
		}
	}
	for above := t.above; t.table.Next(); {
		switch row := &t.table.Row; {
		case t.isEmpty(row):
		case len(above) > 0:
			if above[0] != "" {
				t.notes.Skip(row.Line, above[0])
			}
			above = above[1:]
		default:
			if err := t.addRow(row); err != nil {
				return text.AtLine(row.Line, err)
			}
		}
	}
	t.notes.AddSkips(t.table.Notes)
	return t.table.Err()
}

func (t *textBoard) isEmpty(row *table.Row) bool {
	return t.Separator == table.Whole && len(t.trim(row.Cells[0])) == 0
}

func (t *textBoard) trim(line []byte) []byte {
	if t.keepsSpaces {
		return line
	}
	line = bytes.TrimRight(line, " \t")
	return bytes.Trim(bytes.TrimSuffix(line, []byte(`",`)), " \t\"")
}

// marksOf returns a row's marks, and how many they are.
func (t *textBoard) marksOf(row *table.Row) (marks iter.Seq[[]byte], count int) {
	if t.sideBySide && len(row.Cells) == 1 {
		line := t.trim(row.Cells[0])
		return bytes.SplitSeq(line, nil), utf8.RuneCount(line)
	}
	cells := row.Cells[min(t.indent, len(row.Cells)):]
	return slices.Values(cells), len(cells)
}

// grow makes room for another row.
func (t *textBoard) grow() (err error) {
	if t.rows >= t.MaxSquares/t.cols {
		return t.tooLarge()
	}
	words := bitmap.Words((t.rows + 1) * t.cols)
	t.holes, err = memory.Grow(t.holes, words-len(t.holes))
	if err == nil {
		t.holes = t.holes[:words]
	}
	return err
}

// addPlainRow adds a row that has only one-byte marks that were seen before,
// with no more than its separators between them. It reports false for any other.
func (t *textBoard) addPlainRow(line []byte) bool {
	step := 2
	if t.sideBySide {
		step = 1
	}
	if len(line) != (t.cols-1)*step+1 || step == 2 && bytes.Count(line, []byte{t.Separator}) != t.cols-1 ||
		len(t.trim(line)) != len(line) || t.grow() != nil {
		return false
	}
	start, all := t.rows*t.cols, uint8(0)
	for col := 0; col < t.cols; col += 64 {
		var word uint64
		for i := (min(col+64, t.cols) - 1) * step; i >= col*step; i -= step {
			kind := t.kinds[line[i]]
			word = word<<1 | uint64(kind&holeMark)
			all |= kind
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
func (t *textBoard) addRow(row *table.Row) error {
	marks, count := t.marksOf(row)
	if t.rows == 0 {
		t.cols = count
	}
	switch {
	case count < t.cols && row.Width-t.indent >= t.cols && !t.sideBySide || count == 0:
		return fmt.Errorf("cell %d: %w", count+1, errEmpty)
	case count != t.cols:
		return fmt.Errorf("this row has %d cells, and the first has %d", count, t.cols)
	case t.indent > 0 && !t.labelled && slices.ContainsFunc(row.Cells[:t.indent], func(cell []byte) bool { return len(cell) > 0 }):
		return errors.New("this row starts further left than the others")
	}
	if err := t.grow(); err != nil {
		return err
	}
	col := 0
	for mark := range marks {
		hole, err := t.isHole(mark)
		if err != nil {
			return fmt.Errorf("cell %d: %w", col+1, err)
		}
		if hole {
			t.holes.Set(t.rows*t.cols + col)
		}
		col++
	}
	t.rows++
	if t.rows == 1 && t.indent == 0 {
		t.table.Shortcut = t.addPlainRow
	}
	return nil
}

var errEmpty = errors.New("it is empty; mark an open square with a dot")

func (t *textBoard) isHole(cell []byte) (bool, error) {
	if len(cell) == 1 && t.kinds[cell[0]] != otherMark {
		return t.kinds[cell[0]] == holeMark, nil
	}
	mark, wanted := text.TrimZeroFraction(string(cell)), cmp.Or(t.Hole, "#")
	hole := strings.EqualFold(mark, wanted)
	if value, err := strconv.ParseFloat(mark, 64); err == nil {
		number, err := strconv.ParseFloat(wanted, 64)
		hole = err == nil && value == number
	}
	switch {
	case mark == "":
		return false, errEmpty
	case hole:
	case t.Hole == "" && (len(mark) > 1 || !strings.Contains(".ABab", mark)):
		return false, fmt.Errorf("it holds %s, so %w", text.Quote(mark), ErrUnknownMark)
	case strings.Contains(mark, wanted) && !strings.ContainsFunc(wanted, isAlphanumeric):
		return false, fmt.Errorf("%s is more than one mark", text.Quote(mark))
	case mark == " ":
		t.spaceIsSquare = true
	case len(t.others) < 2 && !slices.Contains(t.others, mark):
		t.others = append(t.others, mark)
	}
	// What a table gives a meaning of its own is always left to the slow path.
	if len(cell) == 1 && cell[0] < utf8.RuneSelf && !bytes.ContainsAny(cell, "\t;,\"`([{\x1a") && (cell[0] != ' ' || t.Separator == table.Whole) {
		t.kinds[cell[0]] = openMark
		if hole {
			t.kinds[cell[0]] = holeMark
		}
	}
	return hole, nil
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// check returns what is wrong with the board as a whole.
func (t *textBoard) check() error {
	switch size := t.size; {
	case t.rows == 0:
		return errors.New("it holds no board")
	case len(size) == 1 && size[0] != t.rows:
		return fmt.Errorf("its size is given as %d, but the rows make %d x %d", size[0], t.rows, t.cols)
	case len(size) == 2 && !slices.Equal(size, []int{t.rows, t.cols}) && !slices.Equal(size, []int{t.cols, t.rows}):
		return fmt.Errorf("its size is given as %d x %d, but the rows make %d x %d", size[0], size[1], t.rows, t.cols)
	case t.ListStart > 0 && t.Spaces == "" && t.spaceIsSquare && len(t.others) > 0:
		return fmt.Errorf("its rows hold both spaces and %s; if the spaces only part the marks, take them out", text.Quote(t.others[0]))
	case t.Hole != "" && t.Hole != "#" && len(t.others) > 1 && t.holes.Count() == 0:
		return fmt.Errorf("it has the marks %s and %s, but no %s", text.Quote(t.others[0]), text.Quote(t.others[1]), text.Quote(t.Hole))
	}
	return nil
}
