package board

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// readPicture reads a PNG file, one pixel a square.
func readPicture(r io.Reader, maxSquares int) (*Board, error) {
	var head bytes.Buffer
	config, err := png.DecodeConfig(io.TeeReader(r, &head))
	if err != nil {
		return nil, err
	}
	rows, cols := config.Height, config.Width
	if rows > maxSquares/cols {
		return nil, fmt.Errorf("a %d x %d picture is too large: the limit is %d squares", rows, cols, maxSquares)
	}
	perPixel := 8.0
	if _, indexed := config.ColorModel.(color.Palette); indexed || config.ColorModel == color.GrayModel {
		perPixel = 2
	}
	if err := memory.Check(perPixel*float64(rows*cols), "a %d x %d picture", rows, cols); err != nil {
		return nil, err
	}
	// A pixel takes a bit, and deflate shrinks at most 1032 times. The decoder
	// would allocate the whole picture before it found that the data is missing.
	if _, err := io.CopyN(&head, r, int64(rows*cols/8/1032-head.Len())); err != nil {
		return nil, errors.New("the picture is cut short")
	}
	picture, err := png.Decode(io.MultiReader(&head, r))
	if err != nil {
		return nil, err
	}
	b, err := New(rows, cols)
	if err != nil {
		return nil, err
	}
	dark := darkness(picture)
	var flags [64]byte
	for row := range rows {
		for col := 0; col < cols; col += 64 {
			dark(flags[:min(64, cols-col)], col, row)
			b.holes.Or(row*cols+col, bitmap.Pack(&flags)&bitmap.Low(cols-col))
		}
	}
	return b, nil
}

// darkness returns a function that sets flags to 1 for the dark pixels from
// (x, y) on, and to 0 for the others.
func darkness(picture image.Image) func(flags []byte, x, y int) {
	var table [256]byte
	byTable := func(pixels []byte, stride int) func([]byte, int, int) {
		return func(flags []byte, x, y int) {
			for i, pixel := range pixels[y*stride+x:][:len(flags)] {
				flags[i] = table[pixel]
			}
		}
	}
	switch p := picture.(type) {
	case *image.Paletted:
		for i, c := range p.Palette {
			table[i] = isDark(color.RGBA64Model.Convert(c).(color.RGBA64))
		}
		return byTable(p.Pix, p.Stride)
	case *image.Gray:
		copy(table[:], bytes.Repeat([]byte{1}, 128))
		return byTable(p.Pix, p.Stride)
	}
	p := picture.(image.RGBA64Image) // as all of the decoder's types are
	return func(flags []byte, x, y int) {
		for i := range flags {
			flags[i] = isDark(p.RGBA64At(x+i, y))
		}
	}
}

// isDark returns 1 if c, laid on white, has less than half the luma of white.
func isDark(c color.RGBA64) byte {
	luma := (299*int(c.R)+587*int(c.G)+114*int(c.B))/1000 + 0xffff - int(c.A)
	return byte(^luma >> 15 & 1)
}
