package render

import (
	"context"
	"fmt"
	"image/color"
	"io"
	"iter"

	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/boardfile"
	"github.com/zermelo/zermelo/internal/memory"
)

// RegionsCSV writes a line for each region, with one of its squares.
func (b Board) RegionsCSV(ctx context.Context, w io.Writer) (err error) {
	numbered := iter.Seq2[int, geography.Region](func(yield func(int, geography.Region) bool) {
		var r geography.Region
		number := 0
		for r, err = range b.EachRegion(ctx) {
			number++
			if err != nil || !yield(number, r) {
				return
			}
		}
	})
	writeErr := CSV(w, "region,row,column,size,uncovered,colour,radius,wraps", numbered, func(out []byte, number int, r geography.Region) []byte {
		first := r.Places[0]
		return fmt.Appendf(out, "%d,%d,%d,%d,%d,%v,%.7g,%v", number, first/b.Cols+1, first%b.Cols+1, len(r.Places), r.Uncovered, r.Colour, r.Radius, r.Wraps)
	})
	if err != nil {
		return err
	}
	return writeErr
}

// Each colour of region has some shades, which all count as light when a picture is read.
var regionShades = [...][shadeCount]uint32{
	geography.NoColour:    {0xf4f4f4, 0xe2e2e2, 0xd0d0d0, 0xebebeb, 0xd9d9d9, 0xc6c6c6},
	geography.Even:        {0xfbb36b, 0xf79256, 0xffb0a8, 0xe6b422, 0xff7f7f, 0xfbe7a1},
	geography.Odd:         {0x6fb1e8, 0x7fd1c7, 0xa9c8ff, 0x3fb8d9, 0xb39ff0, 0x62bd88},
	geography.BothColours: {0xe58bd0, 0xb5d65a, 0xcfa3e8, 0xd9b38c, 0xf5a8d8, 0x9fc98c},
}

const shadeCount = 6

// ByRegion returns the board with a colour for each region in place of its labels'.
func (b Board) ByRegion(ctx context.Context) (_ Board, err error) {
	b.shades, err = memory.Make[uint8](b.Order())
	if err != nil {
		return b, memory.For(err, "the picture")
	}
	b.palette = color.Palette{boardfile.HoleColour}
	for _, shades := range regionShades {
		for _, rgb := range shades {
			b.palette = append(b.palette, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
		}
	}
	var used [len(regionShades)]int
	for r, err := range b.EachRegion(ctx) {
		if err != nil {
			return b, err
		}
		shade := uint8(1 + int(r.Colour)*shadeCount + used[r.Colour]%shadeCount)
		used[r.Colour]++
		for _, v := range r.Places {
			b.shades[v] = shade
		}
	}
	return b, nil
}
