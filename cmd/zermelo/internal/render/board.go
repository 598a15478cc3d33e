// Package render turns solutions into maps, pictures, tables and plots.
package render

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/boardfile"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

var (
	palette         = color.Palette{geography.Hole: boardfile.HoleColour, geography.A: boardfile.AColour, geography.B: boardfile.BColour}
	terminalColours = []string{geography.Hole: "\x1b[0;90m", geography.A: "\x1b[30;48;5;221m", geography.B: "\x1b[30;48;5;74m"}
)

// The matching is drawn on boards of up to this many squares along a side.
const drawnSide = 100

// A Board is a solved board.
type Board struct {
	Rows, Cols int
	Lattice    board.Lattice
	*geography.Solution

	// If these are set, each square has a colour of its own, and not its label's.
	palette color.Palette
	shades  []uint8
}

func (b Board) colours() color.Palette {
	if b.shades == nil {
		return palette
	}
	return b.palette
}

// shade returns the index of a square's colour.
func (b Board) shade(v int, label geography.Label) uint8 {
	if b.shades == nil {
		return uint8(label)
	}
	return b.shades[v]
}

// Map writes the labels as rows of A, B and #, with colours for a terminal.
func (b Board) Map(w io.Writer, coloured bool) error {
	labels := make([]geography.Label, min(b.Cols, 1<<16))
	var line []byte
	for v := 0; v < b.Order(); {
		part := labels[:min(len(labels), b.Cols-v%b.Cols)]
		b.Labels(part, v)
		for i, label := range part {
			if coloured && (i == 0 || label != part[i-1]) {
				line = append(line, terminalColours[label]...)
			}
			line = append(line, label.String()[0])
		}
		v += len(part)
		if v%b.Cols == 0 {
			if coloured {
				line = append(line, "\x1b[0m"...)
			}
			line = append(line, '\n')
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	return nil
}

// Row returns one row of the map, without colours.
func (b Board) Row(row int) (string, error) {
	labels, err := memory.Sparse[geography.Label](b.Cols)
	if err := cmp.Or(err, memory.Reserve(float64(b.Cols))); err != nil {
		return "", memory.For(err, "the map")
	}
	b.Labels(labels, row*b.Cols)
	var letters strings.Builder
	letters.Grow(len(labels))
	for _, label := range labels {
		letters.WriteByte(label.String()[0])
	}
	return letters.String(), nil
}

// PNG writes a picture of the labels and, on a small board, the matching. It reads
// back as the same board.
func (b Board) PNG(w io.Writer) error {
	w = boardfile.Stamp(w, b.Rows, b.Cols)
	if max(b.Rows, b.Cols) > drawnSide {
		return b.raster(w, boardfile.Scale(b.Rows, b.Cols))
	}
	cell := b.cell()
	canvas := vgimg.NewWith(vgimg.UseWH(cell*vg.Length(b.Cols), cell*vg.Length(b.Rows)), vgimg.UseDPI(int(vg.Inch)))
	b.draw(canvas)
	return png.Encode(w, canvas.Image())
}

// SVG is like [Board.PNG]. A large board is a picture inside the SVG, since a
// shape for each square would be more than a viewer can take.
func (b Board) SVG(w io.Writer) error {
	if max(b.Rows, b.Cols) <= drawnSide {
		canvas := vgsvg.New(b.cell()*vg.Length(b.Cols), b.cell()*vg.Length(b.Rows))
		b.draw(canvas)
		_, err := canvas.WriteTo(w)
		return err
	}
	out, scale := bufio.NewWriter(w), boardfile.Scale(b.Rows, b.Cols)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %d %d">`+"\n"+
		`<image width="%[3]d" height="%[4]d" image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,`,
		b.Cols*scale, b.Rows*scale, b.Cols, b.Rows)
	encoder := base64.NewEncoder(base64.StdEncoding, out)
	if err := b.raster(encoder, 1); err != nil {
		return err
	}
	encoder.Close() // out keeps any error for Flush
	out.WriteString("\"/>\n</svg>\n")
	return out.Flush()
}

// raster writes a PNG picture of the labels, with scale pixels along a square.
func (b Board) raster(w io.Writer, scale int) error {
	// The encoder keeps six rows of its own.
	pixels, pixelsErr := memory.Make[uint8](b.Order() * scale * scale)
	labels, labelsErr := memory.Make[geography.Label](b.Cols)
	if err := cmp.Or(pixelsErr, labelsErr, memory.Reserve(6*float64(b.Cols*scale))); err != nil {
		return memory.For(err, "the picture")
	}
	picture := &image.Paletted{Pix: pixels, Stride: b.Cols * scale, Rect: image.Rect(0, 0, b.Cols*scale, b.Rows*scale), Palette: b.colours()}
	for row := range b.Rows {
		b.Labels(labels, row*b.Cols)
		pixels := picture.Pix[row*scale*picture.Stride:][:scale*picture.Stride]
		for offset := range scale {
			for col, label := range labels {
				pixels[col*scale+offset] = b.shade(row*b.Cols+col, label)
			}
		}
		for y := 1; y < scale; y++ {
			copy(pixels[y*picture.Stride:], pixels[:picture.Stride])
		}
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}

func (b Board) cell() vg.Length { return vg.Length(boardfile.Scale(b.Rows, b.Cols)) }

// draw paints the squares, a bar on each matched pair, and a ring on each
// uncovered square.
func (b Board) draw(c vg.Canvas) {
	cell := b.cell()
	centre := func(v int) vg.Point {
		return vg.Point{X: (vg.Length(v%b.Cols) + 0.5) * cell, Y: (vg.Length(b.Rows-v/b.Cols) - 0.5) * cell}
	}
	square := func(at vg.Point, half vg.Length) vg.Path {
		return vg.Rectangle{Min: at.Sub(vg.Point{X: half, Y: half}), Max: at.Add(vg.Point{X: half, Y: half})}.Path()
	}
	circle := func(at vg.Point, radius vg.Length) (p vg.Path) {
		p.Move(vg.Point{X: at.X + radius, Y: at.Y})
		p.Arc(at, radius, 0, 2*math.Pi)
		p.Close()
		return p
	}
	squares := make([]vg.Path, len(b.colours()))
	var dots, lines vg.Path
	for v := range b.Order() {
		label, at := b.Label(v), centre(v)
		shade := b.shade(v, label)
		squares[shade] = append(squares[shade], square(at, cell/2-min(cell/32, 1))...)
		if down, right, covered := b.Step(v); covered {
			// Each square draws its half, so an edge that wraps leaves by the near side.
			dots = append(dots, circle(at, cell/9)...)
			lines.Move(at)
			lines.Line(at.Add(vg.Point{X: vg.Length(right), Y: vg.Length(-down)}.Scale(0.51 * cell)))
		} else if label != geography.Hole {
			lines = append(lines, circle(at, cell/4)...)
		}
	}
	c.SetColor(palette[geography.Hole])
	c.Fill(vg.Rectangle{Max: vg.Point{X: cell * vg.Length(b.Cols), Y: cell * vg.Length(b.Rows)}}.Path())
	for shade := 1; shade < len(squares); shade++ {
		c.SetColor(b.colours()[shade])
		c.Fill(squares[shade])
	}
	c.SetColor(palette[geography.Hole])
	c.SetLineWidth(cell / 11)
	c.Stroke(lines)
	c.Fill(dots)
}

// Step returns the step from square v to its mate.
func (b Board) Step(v int) (down, right int, ok bool) {
	mate := b.Mate(v)
	if mate < 0 {
		return 0, 0, false
	}
	down, right = b.Between(v, mate)
	return down, right, true
}

// Between returns the rows down and the columns to the right from a square to a neighbour.
// On a torus, that may lead off the board. The way back is the same step, reversed.
func (b Board) Between(from, to int) (down, right int) {
	if to < from {
		down, right = b.Between(to, from)
		return -down, -right
	}
	row, col := from/b.Cols, from%b.Cols
	plainDown, plainRight := to/b.Cols-row, to%b.Cols-col
	steps := lattice.Kind(b.Lattice).Steps()
	for _, step := range steps {
		if step.Down == plainDown && step.Right == plainRight && step.From.Has(row+col) {
			return step.Down, step.Right
		}
	}
	for _, step := range steps {
		if (step.Down-plainDown)%b.Rows == 0 && (step.Right-plainRight)%b.Cols == 0 && step.From.Has(row+col) {
			return step.Down, step.Right
		}
	}
	return plainDown, plainRight
}
