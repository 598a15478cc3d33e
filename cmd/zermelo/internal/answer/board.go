package answer

import (
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
)

// Boards are the totals of one board or more.
type Boards struct {
	Counts
	Holes  int64 `json:"holes"`
	Boards int   `json:"boards"`
}

// NewBoards is for so many boards.
func NewBoards(c geography.Counts, boards int) Boards {
	return Boards{NewCounts(c, "squares"), c.Holes, boards}
}

// AppendWords gives a line to each.
func (b Boards) AppendWords(out []byte) []byte {
	return b.Counts.AppendWords(appendLine(out, "Holes: %d", b.Holes))
}

// A BoardRow is one board of a sweep.
type BoardRow struct {
	*Seeded
	S        int64 `json:"s,omitempty"`
	Holes    int64 `json:"holes"`
	A        int64 `json:"a"`
	B        int64 `json:"b"`
	Matching int64 `json:"matching"`
}

// Seeded tells which random board a row is for.
type Seeded struct {
	BoardSize
	EvenRate float64 `json:"even_rate"`
	OddRate  float64 `json:"odd_rate"`
	Seed     int64   `json:"seed"`
}

// A BoardSize is given where a sweep has several.
type BoardSize struct {
	Rows    int `json:"rows,omitzero"`
	Columns int `json:"columns,omitzero"`
}

func sizeOf(s *sweep.Sweep, group int) BoardSize {
	if len(s.Sizes) == 0 {
		return BoardSize{}
	}
	rows, cols := s.Size(group)
	return BoardSize{rows, cols}
}

// An OddTorus is a warning that a board is not bipartite, where one of even size would be.
type OddTorus struct {
	OddTorus bool `json:"odd_torus"`
}

// AppendWords says why that matters.
func (OddTorus) AppendWords(out []byte) []byte {
	return appendLine(out, "A torus with an odd side is not bipartite: its seam joins squares of one colour, which can change the shares manyfold.")
}

// BoardColumns returns the names of a sweep's columns.
func BoardColumns(s *sweep.Sweep) []string {
	which := []string{"s"}
	if len(s.Rates) > 0 {
		which = []string{"even_rate", "odd_rate", "seed"}
	}
	if len(s.Sizes) > 0 {
		which = append([]string{"rows", "columns"}, which...)
	}
	return append(which, "holes", "a", "b", "matching")
}

// NewBoardRow is for board i of a sweep.
func NewBoardRow(s *sweep.Sweep, i int, c geography.Counts) BoardRow {
	row := BoardRow{Holes: c.Holes, A: c.A, B: c.B, Matching: c.Matching}
	group, value := s.Key(i)
	if len(s.Rates) > 0 {
		row.Seeded = &Seeded{sizeOf(s, group), s.Rate(group)[0], s.Rate(group)[1], value}
	} else {
		row.S = value
	}
	return row
}

// Cells returns the row as text.
func (r BoardRow) Cells() []string {
	if r.Seeded == nil {
		return numbers(nil, r.S, r.Holes, r.A, r.B, r.Matching)
	}
	rates := []string{strconv.FormatFloat(r.EvenRate, 'g', -1, 64), strconv.FormatFloat(r.OddRate, 'g', -1, 64)}
	if r.Rows > 0 {
		rates = append(numbers(nil, int64(r.Rows), int64(r.Columns)), rates...)
	}
	return numbers(rates, r.Seed, r.Holes, r.A, r.B, r.Matching)
}

// AppendWords appends a row of a table.
func (r BoardRow) AppendWords(out []byte) []byte { return appendRow(out, r.Cells()) }

func numbers(cells []string, values ...int64) []string {
	for _, n := range values {
		cells = append(cells, strconv.FormatInt(n, 10))
	}
	return cells
}

func appendRow(out []byte, cells []string) []byte {
	const padding = "          "
	for _, cell := range cells {
		out = append(out, padding[:max(len(padding)-len(cell), 1)]...)
		out = append(out, cell...)
	}
	return append(out, '\n')
}

// Each adds the table of boards or graphs.
func Each[T Part](w *Writer, columns []string, rows iter.Seq2[T, error]) error {
	if !w.JSON {
		w.buffer = appendRow(w.buffer, columns)
	}
	return List(w, "each", rows)
}

// Rates are the statistics of random boards.
type Rates struct {
	Rates []Rate `json:"rates"`
}

// A Rate has those of the boards with one rate of holes.
type Rate struct {
	BoardSize
	AShare         Estimate   `json:"a_share"`
	Boards         int        `json:"boards"`
	Dilute         sweep.Rate `json:"dilute"`
	UncoveredShare Estimate   `json:"uncovered_share"`
	// These need the regions, and the wrapping share a torus too.
	Largest       *Estimate `json:"largest_region,omitempty"`
	Wrapping      *float64  `json:"wrapping,omitempty"`
	WrappingError *float64  `json:"wrapping_standard_error,omitempty"`
	Regions       *Regions  `json:"regions,omitempty"`
}

// NewRates leaves out the rates of which a shard has no board.
func NewRates(t *sweep.Tally) Rates {
	rates := []Rate{}
	for i, g := range t.Groups {
		if g.Boards == 0 {
			continue
		}
		rate := Rate{BoardSize: sizeOf(t.Sweep, i), AShare: newEstimate(g.AShare, 1), Boards: g.Boards, Dilute: t.Sweep.Rate(i), UncoveredShare: newEstimate(g.UncoveredShare, 1)}
		if t.Sweep.Regions {
			rate.Largest, rate.Regions = new(newEstimate(g.Largest, sweep.LargestUnit)), NewRegions(g.Regions)
		}
		if t.HasWrapping() {
			wrapping := newEstimate(g.Wrapping, 1)
			rate.Wrapping, rate.WrappingError = &wrapping.Mean, wrapping.Error
		}
		rates = append(rates, rate)
	}
	return Rates{rates}
}

// AppendWords gives each rate a line, and its regions below that.
func (r Rates) AppendWords(out []byte) []byte {
	for _, rate := range r.Rates {
		lead := "At"
		if rate.Rows > 0 {
			lead = fmt.Sprintf("On %d x %d at", rate.Rows, rate.Columns)
		}
		out = appendLine(out, "%s rate %v, over %s: A share %v, uncovered share %v", lead, rate.Dilute, Count(rate.Boards, "board"), rate.AShare, rate.UncoveredShare)
		if rate.Wrapping != nil {
			out = appendLine(out, "  Wrapping share: %v", Estimate{*rate.Wrapping, rate.WrappingError})
		}
		if rate.Regions != nil {
			out = appendLine(out, "  Largest region with uncovered places: %v squares", rate.Largest)
			out = rate.Regions.appendTo(out, "  ")
		}
	}
	return out
}

// An Estimate is a mean, and its standard error if there were two boards or more.
type Estimate struct {
	Mean  float64  `json:"mean"`
	Error *float64 `json:"standard_error"`
}

func newEstimate(m sweep.Moments, unit float64) Estimate {
	mean, spread := m.Estimate()
	mean, spread = mean*unit, spread*unit
	if math.IsNaN(spread) {
		return Estimate{Mean: mean}
	}
	return Estimate{mean, &spread}
}

func (e Estimate) String() string {
	if e.Error == nil {
		return fmt.Sprintf("%.6g", e.Mean)
	}
	return fmt.Sprintf("%.6g ± %.2g", e.Mean, *e.Error)
}

// A MapRow is a row of A, B and #.
type MapRow string

// AppendWords appends it.
func (r MapRow) AppendWords(out []byte) []byte { return appendLine(out, "%s", string(r)) }

// MapRows are a board's.
type MapRows []MapRow

// AppendWords appends them.
func (rows MapRows) AppendWords(out []byte) []byte {
	for _, row := range rows {
		out = row.AppendWords(out)
	}
	return out
}

// Prepared says that a sweep is ready to run.
type Prepared struct {
	Boards int `json:"boards"`
	Done   int `json:"done"`
}

// AppendWords says so.
func (p Prepared) AppendWords(out []byte) []byte {
	return appendLine(out, "Ready for %s, with %d done.", Count(p.Boards, "board"), p.Done)
}
