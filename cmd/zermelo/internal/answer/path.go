package answer

import (
	"bytes"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/geography"
)

// A Square is a row and a column, both from 1.
type Square [2]int

// SquareOf returns square v of a board with so many columns.
func SquareOf(v, cols int) Square { return Square{v/cols + 1, v%cols + 1} }

func (s Square) lead() string { return " moves to " }

// AppendCells appends "2,3".
func (s Square) AppendCells(out []byte) []byte {
	out = appendNumber(out, "", int64(s[0]))
	return appendNumber(out, ",", int64(s[1]))
}

func (s Square) appendTo(out []byte) []byte { return s.AppendCells(out) }

// A Vertex is what its file calls it.
type Vertex string

func (v Vertex) lead() string               { return " moves to " }
func (v Vertex) appendTo(out []byte) []byte { return append(out, Printable(string(v))...) }

// Name returns a move in words.
func Name(m Move) string { return string(m.appendTo(nil)) }

// Counts are the totals of a board or a graph, or of several.
type Counts struct {
	A        int64 `json:"a"`
	B        int64 `json:"b"`
	Matching int64 `json:"matching"`

	places string
}

// NewCounts is for places of a kind, such as "squares".
func NewCounts(c geography.Counts, places string) Counts { return Counts{c.A, c.B, c.Matching, places} }

// AppendWords gives a line to each.
func (c Counts) AppendWords(out []byte) []byte {
	out = appendLine(out, "A %s (Alice wins): %d", c.places, c.A)
	out = appendLine(out, "B %s (Bob wins): %d", c.places, c.B)
	return appendLine(out, "Maximum matching: %s, with %d uncovered", Count(c.Matching, "pair"), c.A+c.B-2*c.Matching)
}

// A Start is who wins from one, and Bob's winning first moves.
type Start struct {
	Winner Player `json:"winner"`
	Moves  []Move `json:"moves"`
	From   Move   `json:"-"`
}

// AppendWords says both.
func (s Start) AppendWords(out []byte) []byte {
	if s.Winner != PathPlayers[game.First] {
		return appendLine(out, "From %s, Alice wins. Bob has no winning move.", Name(s.From))
	}
	var moves [][]byte
	for _, move := range s.Moves {
		moves = append(moves, move.appendTo(nil))
	}
	return appendLine(out, "From %s, Bob wins by moving to %s.", Name(s.From), bytes.Join(moves, []byte(" or ")))
}

// Verified says that everything in the totals has been proved.
type Verified struct {
	Verified bool `json:"verified"`
}

// AppendWords says so.
func (Verified) AppendWords(out []byte) []byte {
	return appendLine(out, "Verified: the matching is maximum, and every label is right.")
}

// Regions tell how many of each kind have each size.
type Regions struct {
	Matched   Sizes `json:"matched"`
	Uncovered Sizes `json:"uncovered"`
}

// Sizes list the largest first.
type Sizes struct {
	Count int64  `json:"count"`
	Sizes []Size `json:"sizes"`
}

// A Size is how many regions have it.
type Size struct {
	Size  int64 `json:"size"`
	Count int64 `json:"count"`
}

// NewRegions sorts them.
func NewRegions(r geography.Regions) *Regions {
	return &Regions{NewSizes(r.Matched), NewSizes(r.Uncovered)}
}

// NewSizes sorts them.
func NewSizes(sizes geography.Sizes) Sizes {
	list := Sizes{sizes.Count(), []Size{}}
	for _, n := range sizes.Descending() {
		list.Sizes = append(list.Sizes, Size{n, sizes[n]})
	}
	return list
}

func (r *Regions) appendTo(out []byte, indent string) []byte {
	out = r.Uncovered.appendTo(out, indent, "Regions with uncovered places")
	return r.Matched.appendTo(out, indent, "Perfectly matched regions")
}

func (s Sizes) appendTo(out []byte, indent, title string) []byte {
	const shown = 10
	out = appendLine(out, "%s%s: %d", indent, title, s.Count)
	for _, size := range s.Sizes[:min(len(s.Sizes), shown)] {
		out = appendLine(out, "%s  %d of size %d", indent, size.Count, size.Size)
	}
	if len(s.Sizes) > shown {
		out = appendLine(out, "%s  and smaller ones, which --json lists", indent)
	}
	return out
}

// AllRegions are those of all the boards or graphs.
type AllRegions struct {
	Regions *Regions `json:"regions"`
	// ByRate is set if the words have given them for each rate, where alone they mean something.
	ByRate bool `json:"-"`
}

// AppendWords lists the largest sizes.
func (r AllRegions) AppendWords(out []byte) []byte {
	if r.ByRate {
		return out
	}
	return r.Regions.appendTo(out, "")
}

// Stats are the time that the work took.
type Stats struct {
	Seconds sweep.Seconds `json:"seconds"`
}

// AppendWords gives it.
func (s Stats) AppendWords(out []byte) []byte {
	return appendLine(out, "Seconds: %.6f to read, %.6f to solve", s.Seconds.Read, s.Seconds.Solve)
}
