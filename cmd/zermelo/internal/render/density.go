package render

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A density counts points in a fixed grid, so any number of them take the same
// room, and a crowded plot still shows where most of them lie.
type density struct {
	from, xStep float64
	yShift      int // a row holds 2^yShift values, and grows to fit
	top         int64
	columns     int
	counts      [][densityRows]float32
	points      int64
}

const (
	densityColumns = 900
	densityRows    = 512
)

func newDensity(from, to int64) *density {
	// Every column holds the same number of piles, or they would show as stripes.
	step := (to-from)/densityColumns + 1
	columns := int((to-from)/step) + 1
	return &density{from: float64(from), xStep: float64(step), columns: columns, counts: make([][densityRows]float32, columns)}
}

// add counts the point y, offset piles after the first.
func (d *density) add(offset, y int64) {
	for ; y>>d.yShift >= densityRows; d.yShift++ {
		for i := range d.counts {
			column := &d.counts[i]
			for row := range densityRows / 2 {
				column[row] = column[2*row] + column[2*row+1]
			}
			clear(column[densityRows/2:])
		}
	}
	d.top, d.points = max(d.top, y), d.points+1
	d.counts[min(int(float64(offset)/d.xStep), d.columns-1)][y>>d.yShift]++
}

// DataRange is that of the grid's cells.
func (d *density) DataRange() (xmin, xmax, ymin, ymax float64) {
	return d.from - 0.5, d.from - 0.5 + d.xStep*float64(d.columns), -0.5, float64((d.top>>d.yShift+1)<<d.yShift) - 0.5
}

// Plot draws each cell darker the more points it has. A lone point stays visible.
func (d *density) Plot(c draw.Canvas, p *plot.Plot) {
	rows, most := int(d.top>>d.yShift)+1, float32(1)
	for i := range d.counts {
		for _, count := range d.counts[i][:rows] {
			most = max(most, count)
		}
	}
	// Few rows are drawn as bands, with gaps, and not blurred by scaling.
	band := max(2*densityRows/rows, 1)
	picture := image.NewNRGBA(image.Rect(0, 0, d.columns, rows*band))
	for x := range d.counts {
		for row, count := range d.counts[x][:rows] {
			shade := 0.3 + 0.7*math.Log1p(float64(count))/math.Log1p(float64(most))
			for y := band / 6; count > 0 && y < band-band/6; y++ {
				picture.SetNRGBA(x, (rows-1-row)*band+y, color.NRGBA{ink.R, ink.G, ink.B, uint8(255 * shade)})
			}
		}
	}
	x, y := p.Transforms(&c)
	xmin, xmax, ymin, ymax := d.DataRange()
	c.DrawImage(vg.Rectangle{Min: vg.Point{X: x(xmin), Y: y(ymin)}, Max: vg.Point{X: x(xmax), Y: y(ymax)}}, picture)
}
