// Package boardfile reads boards from text and pictures. board.Read is its public face.
package boardfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// Options are those of board.ReadOptions.
type Options struct {
	Hole       string
	Header     text.Header
	Spaces     Spaces
	MaxSquares int
}

func (o Options) tooLarge() error {
	return fmt.Errorf("the board is too large: the limit is %d squares", o.MaxSquares)
}

// Spaces says what the spaces in a board's rows are.
type Spaces string

// The answers.
const (
	SpacesAreSquares Spaces = "squares"
	SpacesArePadding Spaces = "padding"
)

// ErrUnknownMark is wrapped by the error for a board that needs [Options.Hole].
var ErrUnknownMark = errors.New("the mark of a hole is not obvious")

// Read returns a board's holes.
func Read(r io.Reader, options Options) (holes *bitmap.Rect, notes text.Notes, err error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(4); string(magic) == "\x89PNG" {
		holes, err = readPicture(buffered, options)
		return holes, notes, memory.For(err, "the picture")
	}
	lines := text.NewLines(buffered)
	s, err := chooseStyle(lines, options)
	if err != nil {
		return nil, notes, err
	}
	t := newTextBoard(lines, s, options)
	err = t.read()
	if err == nil {
		err = t.check()
	}
	return bitmap.NewRect(t.rows, t.cols, t.holes), t.notes, memory.For(err, "the board")
}

// A style is a way to part a row into its marks.
type style struct {
	table.Dialect
	keepsSpaces bool // at the ends of a row too
}

// chooseStyle settles what the spaces are. They may part the marks, pad the rows,
// or be squares themselves.
func chooseStyle(lines *text.Lines, options Options) (style, error) {
	hasSpaces, last, err := survey(lines)
	if err != nil {
		return style{}, err
	}
	d := table.Sniff(lines, table.Rules{Separators: "\t;,", ByLastRow: true})
	whole := table.Dialect{Separator: table.Whole}
	parted, padded, raw := style{Dialect: d}, style{Dialect: whole}, style{whole, true}
	styles := []style{padded}
	switch {
	case d.ListStart > 0:
		return style{d, options.Spaces != SpacesArePadding}, nil // between quotes, spaces are meant
	case d.Separator != table.Blanks:
		return parted, nil
	case options.Hole == " " || options.Spaces == SpacesAreSquares:
		return raw, nil
	case isParted(last):
		styles = []style{parted, padded}
	}
	if options.Hole == "" || !hasSpaces {
		return styles[0], nil
	}
	if options.Spaces == "" {
		styles = append(styles, raw)
	}
	var fitting []*textBoard
	for _, s := range styles {
		t := newTextBoard(lines.Sample(), s, options)
		if t.read() != nil || t.rows == 0 || lines.SampleIsWhole() && t.check() != nil {
			continue
		}
		// Spaces are not squares where those have a mark of their own, or the marks are numbers.
		ownMark := !t.spaceIsSquare && (len(t.others) > 0 || s == parted && text.IsNumber(options.Hole))
		// But a lone row without holes may be the size or the title of a board of spaces.
		mayBeTop := t.rows == 1 && t.holes.Count() == 0 && hasRowOfSpaces(lines)
		if ownMark && !mayBeTop || options.Spaces != "" {
			return s, nil
		}
		fitting = append(fitting, t)
	}
	return decide(fitting, styles[0])
}

// decide chooses among the styles that fit a board whose squares may be spaces.
func decide(fitting []*textBoard, usual style) (style, error) {
	if len(fitting) == 0 {
		return usual, nil // which will tell what is wrong
	}
	first, last := fitting[0], fitting[len(fitting)-1]
	if first.rows < last.rows || first.cols == last.cols {
		return last.style, nil // only it explains the lines of spaces
	}
	return style{}, text.Ambiguous("spaces", string(SpacesAreSquares), string(SpacesArePadding),
		"its spaces may be squares, in %d columns, or only pad %d", last.cols, first.cols)
}

// survey looks through the first lines, and returns the last that is not empty.
func survey(lines *text.Lines) (hasSpaces bool, last []byte, err error) {
	for sample := lines.Sample(); sample.Next(); {
		line := sample.Bytes()
		switch {
		case bytes.IndexByte(line, 0) >= 0:
			return false, nil, errors.New("this is neither text nor a PNG picture")
		case sample.Number() < 5 && bytes.Contains(line, []byte("<svg")):
			return false, nil, errors.New("an SVG picture is not read; use text or PNG")
		case len(bytes.Trim(line, " \t\x1a`")) > 0:
			last = line
		}
		hasSpaces = hasSpaces || bytes.IndexByte(line, ' ') >= 0
	}
	return hasSpaces, last, lines.Err()
}

func hasRowOfSpaces(lines *text.Lines) bool {
	for sample := lines.Sample(); sample.Next(); {
		if line := sample.Bytes(); len(line) > 0 && len(bytes.Trim(line, " ")) == 0 {
			return true
		}
	}
	return false
}

// isParted reports whether a row is several marks or numbers, with blanks between them.
func isParted(line []byte) bool {
	const enough = 1 << 10
	cells := bytes.Fields(line[:min(len(line), enough)])
	if len(line) > enough && len(cells) > 0 {
		cells = cells[:len(cells)-1]
	}
	return len(cells) > 1 && !slices.ContainsFunc(cells, func(cell []byte) bool {
		cell = bytes.Trim(cell, `"`)
		return len(bytes.Runes(cell)) > 1 && !text.IsNumber(cell) && !isTruth(cell)
	})
}

func isTruth(cell []byte) bool {
	return bytes.EqualFold(cell, []byte("true")) || bytes.EqualFold(cell, []byte("false"))
}
