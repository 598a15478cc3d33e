package board

import (
	"context"
	"io"

	"github.com/zermelo/zermelo/internal/boardfile"
	"github.com/zermelo/zermelo/internal/text"
)

// ReadOptions say how to read a board. The zero value suits most files.
type ReadOptions struct {
	// Hole is the mark of a hole, in any letter case; every other mark is then
	// an open square. Without it, "#" is a hole, ".", "A" and "B" are open, and
	// any other mark is an [ErrUnknownMark]. In a grey picture it may be a level.
	Hole string
	// Header, "yes" or "no", says whether a first row that is as wide as the
	// others names the columns.
	Header Header
	// Spaces, "squares" or "padding", says what the spaces in a row are.
	Spaces Spaces
	// MaxSquares, if not 0, lowers the package's limit.
	MaxSquares int
	// Notes, if not nil, receives what was left out of the file.
	Notes *Notes
}

// The types of those options.
type (
	Header = text.Header
	Spaces = boardfile.Spaces
	Notes  = text.Notes
)

// An AmbiguousError is the error for a file that fits two readings. Its Option is
// the field of [ReadOptions] that chooses, and its Values are that field's for the two.
type AmbiguousError = text.AmbiguousError

// ErrUnknownMark is wrapped by the error for a board that needs [ReadOptions.Hole].
var ErrUnknownMark = boardfile.ErrUnknownMark

// Read is [ReadContext] for a caller that will not cancel it.
func Read(r io.Reader, options ReadOptions) (*Board, error) {
	return ReadContext(context.Background(), r, options)
}

// ReadContext reads a board from a PNG picture, in which a dark pixel is a hole,
// or from text with one row on each line, or from a Python or JSON list of rows.
// The cells of a row stand side by side, or are parted by spaces, commas,
// semicolons or tabs. Titles, a header and the size may come first.
func ReadContext(ctx context.Context, r io.Reader, o ReadOptions) (*Board, error) {
	if o.MaxSquares <= 0 || o.MaxSquares > MaxSquares {
		o.MaxSquares = MaxSquares
	}
	holes, notes, err := boardfile.Read(text.WithContext(ctx, r), boardfile.Options{Hole: o.Hole, Header: o.Header, Spaces: o.Spaces, MaxSquares: o.MaxSquares})
	if err != nil {
		return nil, err
	}
	if o.Notes != nil {
		*o.Notes = notes
	}
	return (*Board)(holes), nil
}
