package render

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
)

// A Picture collects points of a plane, each perhaps with a value, in bounded memory. Where there are
// more points than cells, a cell is marked if any of its points is, and has their mean value.
type Picture struct {
	title, of string
	axes      [2]pictureAxis
	sums      []float64
	counts    []float64
}

type pictureAxis struct {
	name         string
	from, to     int64
	width, cells uint64 // numbers in a cell
}

// A cell is at least two pixels wide, so that a single point shows.
const maxCells, pictureSide = 440, 750

// NewPicture returns an empty one. If of is not "", it says what the values are.
func NewPicture(title, of string, names [2]string, from, to [2]int64) *Picture {
	p := &Picture{title: title, of: of}
	for i := range p.axes {
		span := uint64(to[i] - from[i])
		width := span/maxCells + 1
		p.axes[i] = pictureAxis{names[i], from[i], to[i], width, span/width + 1}
	}
	p.sums = make([]float64, p.axes[0].cells*p.axes[1].cells)
	p.counts = make([]float64, len(p.sums))
	return p
}

// Add adds a point.
func (p *Picture) Add(x, y, value int64) {
	across, up := p.axes[0], p.axes[1]
	cell := uint64(y-up.from)/up.width*across.cells + uint64(x-across.from)/across.width
	p.sums[cell] += float64(value)
	p.counts[cell]++
}

// Write draws it.
func (p *Picture) Write(w io.Writer, format string) error {
	least, most := math.Inf(1), math.Inf(-1)
	for cell, count := range p.counts {
		if count > 0 {
			least, most = min(least, p.sums[cell]/count), max(most, p.sums[cell]/count)
		}
	}
	title := p.title
	if p.of != "" && least <= most {
		title = fmt.Sprintf("%s: %s, from %.0f (dark) to %.0f (light)", title, p.of, least, most)
	}
	chart := newPlot(title, p.axes[0].name, p.axes[1].name)
	var ends [2][2]float64
	for i, axis := range []*plot.Axis{&chart.X, &chart.Y} {
		a := p.axes[i]
		ends[i] = [2]float64{-0.5, float64(a.cells*a.width) - 0.5}
		axis.Tick.Marker = ticksFrom(a.from)
	}
	chart.Add(plotter.NewImage(p.raster(least, most), ends[0][0], ends[1][0], ends[0][1], ends[1][1]))
	return saveSized(w, chart, format, pictureSide, pictureSide)
}

// raster draws each cell as a block of pixels, which scaling then cannot blur.
func (p *Picture) raster(least, most float64) image.Image {
	shades := moreland.ExtendedKindlmann()
	shades.SetMax(1)
	across, up := int(p.axes[0].cells), int(p.axes[1].cells)
	const pixels = 2 * maxCells
	wide, high := pixels/across, pixels/up
	raster := image.NewRGBA(image.Rect(0, 0, across*wide, up*high))
	for cell, count := range p.counts {
		var shade color.Color = color.White
		if count > 0 && p.of == "" {
			shade = ink
		} else if count > 0 {
			const lightest = 0.9 // white is for no value
			shade, _ = shades.At(lightest * (p.sums[cell]/count - least) / max(most-least, 1))
		}
		x, y := cell%across*wide, (up-1-cell/across)*high
		draw.Draw(raster, image.Rect(x, y, x+wide, y+high), image.NewUniform(shade), image.Point{}, draw.Src)
	}
	return raster
}
