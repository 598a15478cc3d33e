package render

import (
	"fmt"
	"image/color"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
)

// A measure is something that each group of boards has a mean of.
type measure struct {
	name     string
	estimate func(sweep.Group) sweep.Moments
	perBoard bool // it is a number of squares, and is drawn as a share of all
}

var (
	aShare         = measure{name: "A squares", estimate: func(g sweep.Group) sweep.Moments { return g.AShare }}
	uncoveredShare = measure{name: "uncovered squares", estimate: func(g sweep.Group) sweep.Moments { return g.UncoveredShare }}
	wrappingShare  = measure{name: "boards with a region that wraps", estimate: func(g sweep.Group) sweep.Moments { return g.Wrapping }}
	largestShare   = measure{"squares in the largest region", func(g sweep.Group) sweep.Moments { return g.Largest }, true}
)

// Curves differ in their marks too, for print and for colour blindness.
var (
	curveColours = []color.Color{amber, ink, color.RGBA{0x00, 0x87, 0x63, 0xff}, color.RGBA{0xb0, 0x3a, 0x7e, 0xff}, color.Gray{0x30}, color.RGBA{0xd5, 0x3e, 0x00, 0xff}}
	curveMarks   = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{}}
)

// plotRates draws one panel, or with regions or several sizes a panel for each measure and a curve for each size.
func plotRates(w io.Writer, format, title string, t *sweep.Tally) error {
	sizes := t.Sweep.Shapes()
	if len(sizes) == 1 && !t.Sweep.Regions {
		p := newRatePlot(title, "share of the open squares, with its standard error", t.Sweep)
		addCurve(p, t, aShare, 0, 0, aShare.name)
		addCurve(p, t, uncoveredShare, 0, 1, uncoveredShare.name)
		return save(w, fitRatePlot(p), format)
	}
	measures := []measure{aShare, uncoveredShare}
	if t.Sweep.Regions {
		measures = append(measures, largestShare)
	}
	if t.HasWrapping() {
		measures = append(measures, wrappingShare)
	}
	slices.Reverse(measures)
	var panels []*plot.Plot
	for _, m := range measures {
		p := newRatePlot("", "share of "+m.name, t.Sweep)
		for i, size := range sizes {
			addCurve(p, t, m, i, i, fmt.Sprintf("%d x %d", size[0], size[1]))
		}
		p.Legend.Left = m.name == uncoveredShare.name // which rises to the right
		panels = append(panels, fitRatePlot(p))
	}
	return savePanels(w, title, panels, format)
}

// coloursDiffer reports whether rates may share a mean, as 0.1:0.2 and 0.2:0.1 do. They are then not joined up.
func coloursDiffer(s *sweep.Sweep) bool {
	return slices.ContainsFunc(s.Rates, func(r sweep.Rate) bool { return r[0] != r[1] })
}

func newRatePlot(title, y string, s *sweep.Sweep) *plot.Plot {
	x := "rate of holes"
	if coloursDiffer(s) {
		x += ", mean of the two colours"
	}
	p := newPlot(title, x, y)
	p.Add(grid())
	return p
}

func fitRatePlot(p *plot.Plot) *plot.Plot {
	p.Y.Min, p.Y.Max = 0, max(p.Y.Max, 0.01)*1.2
	if !(p.X.Min < p.X.Max) {
		p.X.Min, p.X.Max = 0, 1
	}
	return p
}

// addCurve draws a measure for one of the sizes, in one of the styles.
func addCurve(p *plot.Plot, t *sweep.Tally, m measure, size, style int, name string) {
	colour, rates, scale := curveColours[style%len(curveColours)], t.Sweep.Rates, 1.0
	if shape := t.Sweep.Shapes()[size]; m.perBoard {
		scale = float64(sweep.LargestUnit) / float64(shape[0]*shape[1])
	}
	line := draw.LineStyle{Color: colour, Width: 1}
	bars := &plotter.YErrorBars{LineStyle: line, CapWidth: 6}
	for i, group := range t.Groups[size*len(rates):][:len(rates)] {
		mean, spread := m.estimate(group).Estimate()
		if group.Boards == 0 {
			continue
		} else if group.Boards == 1 {
			spread = 0
		}
		bars.XYs = append(bars.XYs, plotter.XY{X: (rates[i][0] + rates[i][1]) / 2, Y: mean * scale})
		bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{spread * scale, spread * scale})
	}
	if !coloursDiffer(t.Sweep) {
		p.Add(&plotter.Line{XYs: bars.XYs, LineStyle: line})
	}
	points := marks(bars.XYs, colour, curveMarks[style%len(curveMarks)])
	p.Add(bars, points)
	p.Legend.Add(name, points)
}

func savePanels(w io.Writer, title string, panels []*plot.Plot, format string) error {
	const width, panelHeight, titleHeight, gap = 750, 260, 48, 16
	tiles := draw.Tiles{Rows: (len(panels) + 1) / 2, Cols: 2, PadTop: titleHeight, PadLeft: gap / 2, PadRight: gap, PadBottom: gap / 2, PadX: gap, PadY: gap}
	canvas, err := draw.NewFormattedCanvas(width, vg.Length(tiles.Rows*panelHeight+titleHeight), format)
	if err != nil {
		return err
	}
	whole, heading := draw.New(canvas), newPlot(title, "", "")
	heading.Title.Text = strings.Replace(title, "; ", "\n", 1)
	heading.HideAxes()
	heading.Draw(draw.Crop(whole, 0, 0, 0, -gap/2))
	for i, p := range panels {
		p.Draw(tiles.At(whole, i%2, i/2))
	}
	_, err = canvas.WriteTo(w)
	return err
}
