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

// A Matrix is what is told of rows against columns.
type Matrix struct {
	Rows           int64 `json:"rows"`
	Columns        int64 `json:"columns"`
	StructuralRank int64 `json:"structural_rank"`
	ARows          int64 `json:"a_rows"`
	AColumns       int64 `json:"a_columns"`
}

// AppendWords gives the rank, and the A's on each side.
func (m Matrix) AppendWords(out []byte) []byte {
	out = appendLine(out, "Structural rank: %d", m.StructuralRank)
	return appendLine(out, "A rows: %d; A columns: %d", m.ARows, m.AColumns)
}

// SquareBlocks counts the blocks of a decomposition's square part.
type SquareBlocks struct {
	Count int `json:"square_blocks"`
}

// AppendWords says how many.
func (s SquareBlocks) AppendWords(out []byte) []byte {
	return appendLine(out, "Blocks in the square part: %d", s.Count)
}

// A Block is a part of the decomposition. Rows and columns that the graph omits
// are counted, and not named.
type Block struct {
	Part    string   `json:"part"`
	Size    [2]int64 `json:"size"`
	Rows    []string `json:"rows"`
	Columns []string `json:"columns"`
}

// AppendWords names the first few.
func (b Block) AppendWords(out []byte) []byte {
	rows, cols := cmp.Or(firstFew(b.Rows, " "), "nothing"), cmp.Or(firstFew(b.Columns, " "), "nothing")
	return appendLine(out, "  %s, %d x %d: %s against %s", b.Part, b.Size[0], b.Size[1], rows, cols)
}
