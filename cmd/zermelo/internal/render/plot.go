package render

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
)

// Darker than the board's colours, to show on white.
var (
	ink   = color.RGBA{0x1b, 0x5e, 0x9e, 0xff}
	amber = color.RGBA{0xc7, 0x7c, 0x00, 0xff}
)

// maxMarks bounds the points that a plot draws one by one.
const maxMarks = 3000

// PlotFormat returns "png" or "svg", as a file's name says.
func PlotFormat(name string) (string, error) {
	format := strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), ".")
	if format != "png" && format != "svg" {
		return "", fmt.Errorf("%q must end in .png or .svg", name)
	}
	return format, nil
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	if runes := []rune(title); len(runes) > 110 {
		title = string(runes[:107]) + "..."
	}
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = strings.Join(strings.Fields(title), " "), x, y
	for _, f := range []*font.Font{&p.Title.TextStyle.Font, &p.Legend.TextStyle.Font, &p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font} {
		f.Variant = "Sans"
	}
	p.Title.Padding, p.Legend.Top, p.Legend.Padding = 8, true, 4
	return p
}

// wholeTicks marks an axis at round whole numbers.
func wholeTicks(lo, hi float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10(max(hi-lo, 10)/10)))
	for i := 0; (hi-lo)/step > 13-float64(min(len(strconv.Itoa(int(hi))), 8)); i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	for i := range 14 {
		if value := (math.Ceil(lo/step) + float64(i)) * step; value <= hi {
			ticks = append(ticks, plot.Tick{Value: value, Label: humanize.Commaf(value + 0)})
		}
	}
	return ticks
}

// ticksFrom marks an axis whose 0 stands for some number.
func ticksFrom(origin int64) plot.TickerFunc {
	return func(lo, hi float64) []plot.Tick {
		ticks := wholeTicks(lo+float64(origin), hi+float64(origin))
		for i := range ticks {
			ticks[i].Value -= float64(origin)
		}
		return ticks
	}
}

func save(w io.Writer, p *plot.Plot, format string) error { return saveSized(w, p, format, 750, 450) }

func saveSized(w io.Writer, p *plot.Plot, format string, width, height vg.Length) error {
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return err
	}
	p.Draw(draw.Crop(draw.New(canvas), 10, -30, 8, -8))
	_, err = canvas.WriteTo(w)
	return err
}

func marks(points plotter.XYs, c color.Color, shape draw.GlyphDrawer) *plotter.Scatter {
	radius := vg.Length(min(max(40/math.Sqrt(float64(len(points)+1)), 1.2), 3))
	return &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: c, Radius: radius, Shape: shape}}
}

// A Sequence collects whole numbers for a plot, in bounded memory.
type Sequence struct {
	Floor int64 // no y is below it

	title, x, y string
	from        int64
	few         plotter.XYs
	many        *density
}

// NewSequence returns an empty plot for x between from and to.
func NewSequence(title, x, y string, from, to int64) *Sequence {
	return &Sequence{title: title, x: x, y: y, from: from, many: newDensity(from, to)}
}

// Add adds a point.
func (s *Sequence) Add(x, y int64) {
	y = int64(min(uint64(y-s.Floor), math.MaxInt64))
	s.many.add(x-s.from, y)
	if len(s.few) <= maxMarks {
		s.few = append(s.few, plotter.XY{X: float64(x - s.from), Y: float64(y)})
	}
}

// Write draws the plot: its points if they are few, and otherwise their density.
func (s *Sequence) Write(w io.Writer, format string) error {
	x := s.x
	if s.from < 1<<40 {
		for i := range s.few {
			s.few[i].X += float64(s.from)
		}
	} else {
		// A float cannot tell such numbers apart.
		x, s.many.from = fmt.Sprintf("%s, less %s", x, humanize.Comma(s.from)), 0
	}
	p := newPlot(s.title, x, s.y)
	if len(s.few) > maxMarks {
		p.Y.Label.Text += " (darker: more often)"
		p.Add(s.many)
	} else {
		p.Add(grid(), marks(s.few, ink, draw.CircleGlyph{}))
	}
	if len(s.few) == 0 {
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = s.many.DataRange()
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(wholeTicks), ticksFrom(s.Floor)
	return save(w, p, format)
}

func grid() *plotter.Grid {
	line := draw.LineStyle{Color: color.Gray{0xe4}, Width: 0.5}
	return &plotter.Grid{Vertical: line, Horizontal: line}
}

// Sweep plots a complete tally: by rate for random boards, and otherwise by s.
func Sweep(w io.Writer, format, title string, t *sweep.Tally) error {
	if len(t.Sweep.Rates) > 0 {
		return plotRates(w, format, title, t)
	}
	_, from := t.Sweep.Key(0)
	_, to := t.Sweep.Key(t.Sweep.Len() - 1)
	if t.Boards > maxMarks {
		s := NewSequence(title, "s", "A squares", from, to)
		for i, counts := range t.Table() {
			_, value := t.Sweep.Key(i)
			s.Add(value, counts.A)
		}
		return s.Write(w, format)
	}
	var a, b plotter.XYs
	for i, counts := range t.Table() {
		_, value := t.Sweep.Key(i)
		a = append(a, plotter.XY{X: float64(value), Y: float64(counts.A)})
		b = append(b, plotter.XY{X: float64(value), Y: float64(counts.B)})
	}
	p := newPlot(title, "s", "squares")
	markA, markB := marks(a, amber, draw.CircleGlyph{}), marks(b, ink, draw.BoxGlyph{})
	markB.Radius *= 1.5 // A is often on top of it
	p.Add(grid(), markB, markA)
	p.Legend.Add("A: Alice wins", markA)
	p.Legend.Add("B: Bob wins", markB)
	p.Y.Min, p.Y.Max = 0, max(p.Y.Max, 1)*1.15 // room for the legend
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(wholeTicks), plot.TickerFunc(wholeTicks)
	return save(w, p, format)
}
