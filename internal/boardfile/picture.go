package boardfile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"strconv"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// readPicture reads a PNG file. A pixel is a square, unless Zermelo drew it larger.
func readPicture(r io.Reader, options Options) (*bitmap.Rect, error) {
	data, err := memory.ReadAll(r)
	if err != nil {
		return nil, err
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	height, width := config.Height, config.Width
	if height > max(options.MaxSquares, PictureSide*PictureSide)/width {
		return nil, options.tooLarge()
	}
	// A pixel takes a bit, and deflate shrinks at most 1032 times. The decoder
	// would allocate the whole picture before it found that the data is missing.
	if len(data) < height*width/8/1032 {
		return nil, errors.New("the picture is cut short")
	}
	// At worst a pixel has four channels of two bytes, and interlacing doubles that.
	pixelBytes := 16.0
	if _, indexed := config.ColorModel.(color.Palette); indexed || config.ColorModel == color.GrayModel {
		pixelBytes = 2
	}
	if err := memory.Reserve(pixelBytes * float64(height*width)); err != nil {
		return nil, memory.For(err, "a %d x %d picture", height, width)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	scale, err := findScale(data, picture)
	if err != nil {
		return nil, err
	}
	if height/scale*(width/scale) > options.MaxSquares {
		return nil, options.tooLarge()
	}
	holes, err := darkPixels(picture, options.Hole)
	if err != nil || scale == 1 {
		return holes, err
	}
	return shrink(holes, scale)
}

// darkPixels returns the pixels that are holes. In a grey picture, hole may name
// their level.
func darkPixels(picture image.Image, hole string) (*bitmap.Rect, error) {
	rows, cols := picture.Bounds().Dy(), picture.Bounds().Dx()
	holes, err := bitmap.New(rows * cols)
	if err != nil {
		return nil, err
	}
	dark := darkness(picture)
	level, err := strconv.ParseUint(hole, 10, 16)
	byLevel := err == nil && isGrey(picture)
	if byLevel {
		dark = atLevel(picture, uint16(level))
	}
	var flags [64]byte
	for row := range rows {
		for col := 0; col < cols; col += 64 {
			dark(flags[:min(64, cols-col)], col, row)
			holes.Or(row*cols+col, bitmap.Pack(&flags)&bitmap.Low(cols-col))
		}
	}
	switch count := holes.Count(); {
	case byLevel && count == 0 && !isPlain(picture):
		return nil, fmt.Errorf("no pixel has the level %d", level)
	case !byLevel && count == rows*cols && !isPlain(picture):
		return nil, fmt.Errorf("all its shades are dark, as in a mask of the levels 0 and 1, so %w", ErrUnknownMark)
	}
	return bitmap.NewRect(rows, cols, holes), nil
}

func isGrey(picture image.Image) bool {
	return picture.ColorModel() == color.GrayModel || picture.ColorModel() == color.Gray16Model
}

// isPlain reports whether a picture has one colour.
func isPlain(picture image.Image) bool {
	p, size := picture.(image.RGBA64Image), picture.Bounds().Size() // as all of the decoder's types are
	for i := range size.X * size.Y {
		if p.RGBA64At(i%size.X, i/size.X) != p.RGBA64At(0, 0) {
			return false
		}
	}
	return true
}

// atLevel is [darkness] for the pixels of one grey level.
func atLevel(picture image.Image, level uint16) func(flags []byte, x, y int) {
	want := uint32(level)
	if picture.ColorModel() == color.GrayModel {
		want *= 0x101 // as 8 bits are widened to 16
	}
	p := picture.(image.RGBA64Image)
	return func(flags []byte, x, y int) {
		for i := range flags {
			flags[i] = 0
			if uint32(p.RGBA64At(x+i, y).R) == want {
				flags[i] = 1
			}
		}
	}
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
	p := picture.(image.RGBA64Image)
	return func(flags []byte, x, y int) {
		for i := range flags {
			flags[i] = isDark(p.RGBA64At(x+i, y))
		}
	}
}

// isDark returns 1 if c, laid on white, has less than half the luma of white.
func isDark(c color.RGBA64) byte {
	luma := (299*int(c.R)+587*int(c.G)+114*int(c.B))/1000 + 0xffff - int(c.A)
	return byte(^luma >> 15 & 1) // the top bit of 16 is clear below half
}
