package answer

import (
	"cmp"

	"github.com/zermelo/zermelo/graphfile"
)

// Graphs tell how a file was read.
type Graphs struct {
	Format   graphfile.Format  `json:"format"`
	As       graphfile.Reading `json:"as"`
	Graphs   int64             `json:"graphs"`
	Vertices int64             `json:"vertices"`
	Edges    int64             `json:"edges"`

	File string `json:"-"`
	Rows int64  `json:"-"`
}

// AppendWords says so.
func (g Graphs) AppendWords(out []byte) []byte {
	edges := Count(g.Edges, "edge")
	if g.As == graphfile.AsBipartite {
		return appendLine(out, "Read %s (%s) as rows against columns: %d x %d, %s", g.File, g.Format, g.Rows, g.Vertices-g.Rows, edges)
	}
	what := "a graph"
	if g.Graphs > 1 {
		what = Count(g.Graphs, "graph")
	}
	return appendLine(out, "Read %s (%s) as %s: %s, %s", g.File, g.Format, what, Count(g.Vertices, "vertex"), edges)
}

// A GraphRow is one graph of a stream.
type GraphRow struct {
	Graph    int64 `json:"graph"`
	Vertices int64 `json:"vertices"`
	Edges    int64 `json:"edges"`
	Counts
}

// GraphColumns are the names of its columns.
var GraphColumns = []string{"graph", "vertices", "edges", "a", "b", "matching"}

// AppendWords appends a row of a table.
func (r GraphRow) AppendWords(out []byte) []byte {
	return appendRow(out, numbers(nil, r.Graph, r.Vertices, r.Edges, r.A, r.B, r.Matching))
}

// A Rank is the most entries of a matrix of which no two share a row or a column.
type Rank struct {
	StructuralRank int64 `json:"structural_rank"`
}

// AppendWords gives it.
func (r Rank) AppendWords(out []byte) []byte {
	return appendLine(out, "Structural rank: %d", r.StructuralRank)
}

// A Matrix is what is told of rows against columns.
type Matrix struct {
	Rows    int64 `json:"rows"`
	Columns int64 `json:"columns"`
	Rank
	ARows    int64 `json:"a_rows"`
	AColumns int64 `json:"a_columns"`
}

// AppendWords gives the rank, and the A's on each side.
func (m Matrix) AppendWords(out []byte) []byte {
	return appendLine(m.Rank.AppendWords(out), "A rows: %d; A columns: %d", m.ARows, m.AColumns)
}

// A BlockSummary has the sizes of a decomposition's blocks.
type BlockSummary struct {
	Count int64  `json:"square_blocks"`
	Sizes []Size `json:"square_sizes"`
	// The rows and columns of the outer blocks.
	Wide [2]int64 `json:"under_determined"`
	Tall [2]int64 `json:"over_determined"`
}

// AppendWords lists the largest.
func (s BlockSummary) AppendWords(out []byte) []byte {
	if s.Wide != [2]int64{} {
		out = appendLine(out, "Under-determined part: %d x %d", s.Wide[0], s.Wide[1])
	}
	out = Sizes{s.Count, s.Sizes}.appendTo(out, "", "Blocks in the square part")
	if s.Tall != [2]int64{} {
		out = appendLine(out, "Over-determined part: %d x %d", s.Tall[0], s.Tall[1])
	}
	return out
}

// A Block is a part of the decomposition. Rows and columns that the graph omits
// are counted, and not named.
type Block struct {
	Part    string   `json:"part"`
	Size    [2]int64 `json:"size"`
	Rows    []string `json:"rows"`
	Columns []string `json:"columns"`
}

// NewBlock tells its part from its size.
func NewBlock(size [2]int64, rows, columns []string) Block {
	part := [...]string{"under-determined", "square", "over-determined"}[1+cmp.Compare(size[0], size[1])]
	return Block{part, size, rows, columns}
}

// AppendWords names the first few.
func (b Block) AppendWords(out []byte) []byte {
	rows, cols := cmp.Or(firstFew(b.Rows, " "), "nothing"), cmp.Or(firstFew(b.Columns, " "), "nothing")
	return appendLine(out, "  %s, %d x %d: %s against %s", b.Part, b.Size[0], b.Size[1], rows, cols)
}
