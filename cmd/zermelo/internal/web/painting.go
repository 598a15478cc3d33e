package web

import (
	"compress/flate"
	"encoding/base64"
	"errors"
	"io"
	"math/bits"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/internal/bitmap"
)

// A layer is a set of squares in an address: "9x12:" and then a bit for each square of a board of that
// size, the first in the lowest bit, deflated and in base64 for URLs. Without a size, it has the board's.
// It lies on a board of any size, from the top left corner.
type layer struct {
	cols int
	bits []byte
}

var errDamaged = errors.New("the painting in this address is cut short or damaged")

func (p *position) readLayer(text string) (l layer, err error) {
	if text == "" {
		return l, nil
	}
	rows, cols := p.Rows(), p.Cols()
	if size, packed, found := strings.Cut(text, ":"); found {
		rows, cols, err = question.Size(size)
		text = packed
	}
	if err != nil || !fits(rows, cols) {
		return l, errDamaged
	}
	l = layer{cols, make([]byte, (rows*cols+7)/8)}
	if _, err := io.ReadFull(flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text))), l.bits); err != nil {
		return layer{}, errDamaged
	}
	// The last byte may have bits past the board.
	l.bits[len(l.bits)-1] &= 0xff >> (8*len(l.bits) - rows*cols)
	return l, nil
}

// lay sets each square of a layer to what isHole makes of it, and passes on those that this changes.
func (p *position) lay(text string, isHole func(wasHole bool) bool, changed func(v int)) error {
	l, err := p.readLayer(text)
	for i, eight := range l.bits {
		for ; eight != 0; eight &= eight - 1 {
			at := 8*i + bits.TrailingZeros8(eight)
			row, col := at/l.cols, at%l.cols
			if row >= p.Rows() || col >= p.Cols() {
				continue
			}
			v := row*p.Cols() + col
			if was := p.IsHole(v); isHole(was) != was {
				_ = p.SetHole(v, !was) // it is on the board
				p.recipe = nil
				changed(v)
			}
		}
	}
	return err
}

// paint lays a file's holes on the recipe, and the user's own work on those.
func (p *position) paint(r *request, hasFile bool) error {
	dig := func(bool) bool { return true }
	fill := func(bool) bool { return false }
	flip := func(wasHole bool) bool { return !wasHole }
	file := ""
	if hasFile {
		file = r.raw("holes")
	}
	return errors.Join(
		p.lay(file, dig, func(int) {}),
		p.lay(r.raw("flips"), flip, func(int) {}), // the painting of older bookmarks
		p.lay(r.raw("dug"), dig, p.markPainted),
		p.lay(r.raw("filled"), fill, p.markPainted),
	)
}

func (p *position) markPainted(v int) {
	if p.painted == nil {
		p.painted = make(bitmap.Bitmap, bitmap.Words(p.Order()))
	}
	p.painted.Set(v)
}
