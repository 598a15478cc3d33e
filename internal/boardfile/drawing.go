package boardfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// A picture that Zermelo draws gives a square many pixels, so it also says how
// many squares it has, in a text chunk (PNG, section 11.3.4.3).

// Yellow and blue stay apart under every common kind of colour blindness, and
// these also differ in lightness. Both count as light.
var (
	HoleColour = color.RGBA{0x23, 0x27, 0x33, 0xff}
	AColour    = color.RGBA{0xff, 0xd1, 0x66, 0xff}
	BColour    = color.RGBA{0x4c, 0x97, 0xd7, 0xff}
)

const (
	// PictureSide is the most pixels along the longer side, unless it has more squares.
	PictureSide = 800
	maxScale    = 64
)

// Scale returns the pixels along a square, in a drawing of a board.
func Scale(rows, cols int) int { return min(max(PictureSide/max(rows, cols), 1), maxScale) }

const (
	sizeKeyword = "Zermelo board\x00"
	sizeForm    = "%d x %d"

	signatureBytes = 8
	frameBytes     = 12                               // around a chunk: its length, its type and its checksum
	headerBytes    = signatureBytes + frameBytes + 13 // up to the end of the first chunk
)

// Stamp returns a writer that adds a board's size to the PNG file written to it.
func Stamp(w io.Writer, rows, cols int) io.Writer {
	body := fmt.Appendf([]byte("tEXt"+sizeKeyword), sizeForm, rows, cols)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("tEXt")))
	chunk = append(chunk, body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
	return &stamper{w, chunk, headerBytes}
}

type stamper struct {
	w      io.Writer
	chunk  []byte
	before int // bytes that are still to come before it
}

func (s *stamper) Write(p []byte) (int, error) {
	if s.chunk == nil || len(p) < s.before {
		s.before -= len(p)
		return s.w.Write(p)
	}
	_, err := s.w.Write(slices.Concat(p[:s.before], s.chunk, p[s.before:]))
	s.chunk = nil
	return len(p), err
}

// readStamp returns the size in a PNG file, or zeros.
func readStamp(file []byte) (rows, cols int) {
	for rest := file[signatureBytes:]; len(rest) >= frameBytes; {
		length := int(min(binary.BigEndian.Uint32(rest), uint32(len(rest)-frameBytes)))
		if size, ok := bytes.CutPrefix(rest[4:8+length], []byte("tEXt"+sizeKeyword)); ok {
			_, _ = fmt.Sscanf(string(size), sizeForm, &rows, &cols) // a damaged one is as none
			break
		}
		rest = rest[frameBytes+length:]
	}
	return rows, cols
}

// findScale returns the pixels along a square.
func findScale(file []byte, picture image.Image) (int, error) {
	size := picture.Bounds().Size()
	rows, cols := readStamp(file)
	if rows < 1 || cols < 1 {
		return recoverScale(picture)
	}
	if size.Y%rows != 0 || size.X%cols != 0 || size.Y/rows != size.X/cols {
		return 0, fmt.Errorf("it was drawn as a %d x %d board, and has been cropped or resized", rows, cols)
	}
	return size.Y / rows, nil
}

// The colours of a drawing, as bits of a set.
const (
	holeInk = 1 << iota
	aInk
	bInk
	otherInk // blends, along the lines that a small board has between its squares
)

// recoverScale serves a drawing whose stamp an editor has dropped. Its colours show
// what it is, and few scales give its size in pixels.
func recoverScale(picture image.Image) (int, error) {
	size := picture.Bounds().Size()
	var scales []int
	var inks int
	for scale := 2; scale <= maxScale; scale++ {
		if size.X%scale != 0 || size.Y%scale != 0 || Scale(size.Y/scale, size.X/scale) != scale {
			continue
		}
		if found, ok := inksAt(picture.(image.RGBA64Image), scale); ok {
			scales, inks = append(scales, scale), found
		}
	}
	switch {
	case len(scales) == 0:
		return 1, nil
	case len(scales) == 1 || inks&otherInk != 0:
		return scales[0], nil // a coarser grid would skip lines
	case inks&aInk != 0:
		return slices.Max(scales), nil // a finer one would have blocks of A, which no square lattice has
	}
	return 0, errors.New("it is a drawing of a board, and no longer says how many squares it has; draw it again")
}

// inksAt returns the colours in a picture, if it can be a drawing at this scale.
// Then every square has one colour, or every square has lines along its sides.
func inksAt(picture image.RGBA64Image, scale int) (all int, ok bool) {
	inks := map[color.RGBA64]int{}
	for ink, c := range map[int]color.RGBA{holeInk: HoleColour, aInk: AColour, bInk: BColour} {
		inks[color.RGBA64Model.Convert(c).(color.RGBA64)] = ink
	}
	const labels = aInk | bInk
	plain, lined := true, true
	size := picture.Bounds().Size()
	for top := 0; top < size.Y; top += scale {
		for left := 0; left < size.X; left += scale {
			square := 0
			for i := range scale * scale {
				x, y := i%scale, i/scale
				ink := cmp.Or(inks[picture.RGBA64At(left+x, top+y)], otherInk)
				square |= ink
				lined = lined && (x > 0 && y > 0 || ink&labels == 0)
			}
			plain = plain && bits.OnesCount(uint(square)) == 1
			if square&labels == labels || square == otherInk || !plain && !lined {
				return 0, false
			}
			all |= square
		}
	}
	// A picture of one colour looks the same at any scale, and is taken as it is.
	return all, all&labels != 0 && bits.OnesCount(uint(all)) > 1
}

// shrink makes a hole of each square that is nearly all dark. The matching and
// the lines between squares darken over half of the smallest open ones.
func shrink(dark *bitmap.Rect, scale int) (*bitmap.Rect, error) {
	rows, cols := dark.Rows()/scale, dark.Cols()/scale
	holes, err := bitmap.New(rows * cols)
	if err != nil {
		return nil, err
	}
	for v := range rows * cols {
		corner, count := (v/cols*dark.Cols()+v%cols)*scale, 0
		for i := range scale * scale {
			if dark.Bits().Has(corner + i/scale*dark.Cols() + i%scale) {
				count++
			}
		}
		if 8*count > 7*scale*scale {
			holes.Set(v)
		}
	}
	return bitmap.NewRect(rows, cols, holes), nil
}
