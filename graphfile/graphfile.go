// Package graphfile reads graphs and sparse matrices from the files that they
// come in; [Formats] lists them. Any may be packed by gzip, bzip2, tar or zip.
//
// A graph is undirected, unless it is read [AsDirected]. Then an entry is an arc
// from its first vertex to its second, or from its row to its column, and loops
// are kept. What the file itself calls undirected is an arc each way.
//
// A file is accepted when one reading explains every line. If two fit and differ,
// the error is an [*AmbiguousError], and [Options] chooses. What was left out is
// in the file's [Notes].
//
// Memory is linear in a file's content. It does not depend on the largest vertex
// number, or on the size that a header declares.
package graphfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// A Format is a way to write graphs in a file.
type Format string

// The formats. A file's content tells which it is.
const (
	Edges         Format = "edges"     // two vertices on each line
	Contest       Format = "contest"   // "n m", and then m edges
	AdjacencyList Format = "adjlist"   // a vertex and its neighbours on each line
	Neighbors     Format = "neighbors" // the neighbours of vertex 0, of vertex 1, and so on
	Matrix        Format = "matrix"    // every entry of a matrix, a row on each line
	METIS         Format = "metis"
	DIMACS        Format = "dimacs"
	MatrixMarket  Format = "mtx"
	Graph6        Format = "graph6" // this and the next read both kinds of line
	Sparse6       Format = "sparse6"
	DOT           Format = "dot"
	GraphML       Format = "graphml"
)

// Formats lists the formats.
func Formats() []Format {
	return []Format{Edges, Contest, AdjacencyList, Neighbors, Matrix, METIS, DIMACS, MatrixMarket, Graph6, Sparse6, DOT, GraphML}
}

// A Reading is what the two ends of an entry stand for.
type Reading string

// The first two also drop the directions of a directed graph.
const (
	AsGraph     Reading = "graph"     // two vertices of one set
	AsBipartite Reading = "bipartite" // a row and a column, even if they have one name
	AsDirected  Reading = "directed"  // the tail and the head of an arc; see [File.Successors]
)

// A Header says whether a table's first row names its columns.
type Header = text.Header

// The answers.
const (
	WithHeader = text.WithHeader
	NoHeader   = text.NoHeader
)

// A Case says what to make of names in a table that differ only in letter case.
type Case string

// The answers.
const (
	KeepCase   Case = "keep"   // they are different vertices
	IgnoreCase Case = "ignore" // they are one, named in lower case
)

// Zeros says whether an entry whose value is zero counts. Unless told, it does
// in an edge list, and does not in Matrix Market.
type Zeros string

// The answers.
const (
	KeepZeros Zeros = "keep"
	DropZeros Zeros = "drop"
)

// A Doubt says what to make of a line that may not be meant as data.
type Doubt string

// The answers.
const (
	Skip   Doubt = "skip"
	AsName Doubt = "name"
)

// A Base is the number of a contest input's first vertex. Unless told, it is 0 only if there is a 0.
type Base string

// The answers.
const (
	FromZero Base = "0"
	FromOne  Base = "1"
)

// Options override what [Read] would work out. The zero value overrides nothing.
type Options struct {
	Format Format
	As     Reading
	Header Header
	Case   Case
	Zeros  Zeros
	// Base also says that the file is a contest input.
	Base Base
	// Missing is for a row with NA, null or the like as a vertex.
	Missing Doubt
	// Hash is for a row whose first name starts as a comment does, such as #go.
	Hash Doubt
	// Columns is "A,B": an edge list's two ends, by header or by number from 1.
	Columns string
	// Separator parts a table's cells. A space stands for any blanks.
	Separator byte
	// Member is the file to read in an archive.
	Member string
	// Name is the file's name. Where two formats fit, its ending may choose.
	Name string
}

func (o Options) check() error {
	doubts := []Doubt{"", Skip, AsName}
	if o.Format != "" && !slices.Contains(Formats(), o.Format) ||
		!slices.Contains([]Reading{"", AsGraph, AsBipartite, AsDirected}, o.As) ||
		!slices.Contains([]Header{"", WithHeader, NoHeader}, o.Header) ||
		!slices.Contains([]Case{"", KeepCase, IgnoreCase}, o.Case) ||
		!slices.Contains([]Zeros{"", KeepZeros, DropZeros}, o.Zeros) ||
		!slices.Contains([]Base{"", FromZero, FromOne}, o.Base) ||
		!slices.Contains(doubts, o.Missing) || !slices.Contains(doubts, o.Hash) ||
		!slices.Contains([]byte("\x00 \t,;|"), o.Separator) {
		return fmt.Errorf("unknown options %+v", o)
	}
	return nil
}

// An AmbiguousError is the error for a file that fits two readings. Its Reason
// names both, its Option is the field of [Options] that chooses, in lower case,
// and its Values are that field's for the two.
type AmbiguousError = text.AmbiguousError

// Notes tell what was left out of a file: the Member of an archive that was read,
// the lines Skipped, the Columns used and the IgnoredColumns, and how many Zeros
// there were.
type Notes = text.Notes

// ErrDirected is wrapped by the error for a directed graph in which some arc has
// no reverse. [Options.As] drops the directions, or keeps them.
var ErrDirected = errors.New("the graph is directed, and matchings decide the path game only on undirected graphs")

// Read is [ReadContext] for a caller that will not cancel it.
func Read(r io.Reader, options Options) iter.Seq2[*File, error] {
	return ReadContext(context.Background(), r, options)
}

// ReadContext yields the graphs in a file: one or, in graph6 and sparse6, any
// number. An error names its line, and ends the sequence.
func ReadContext(ctx context.Context, r io.Reader, options Options) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		if err := read(ctx, r, options, func(f *File) bool { return yield(f, nil) }); err != nil {
			yield(nil, memory.For(err, "the graph"))
		}
	}
}

// An input is a file that is being read.
type input struct {
	*text.Lines
	Options
	notes Notes

	noShortcut bool // in tests, which hold the quick way through numbers against the general one
}

func read(ctx context.Context, r io.Reader, options Options, yield func(*File) bool) error {
	if err := options.check(); err != nil {
		return err
	}
	if options.Base != "" {
		options.Format = cmp.Or(options.Format, Contest)
		if options.Format != Contest {
			return fmt.Errorf("only a contest input can be told where its vertices count from, and not one in the format %s", options.Format)
		}
	}
	content, err := unpack(r, options.Name, options.Member)
	if err != nil {
		return err
	}
	in := &input{Lines: text.NewLines(text.WithContext(ctx, content)), Options: options}
	in.Name, in.notes.Member = content.name, content.member
	return in.readGraphs(yield)
}

func (in *input) readGraphs(yield func(*File) bool) error {
	if err := in.identify(); err != nil {
		return err
	}
	if in.As == AsBipartite && slices.Contains([]Format{Neighbors, METIS, DIMACS, Graph6, Sparse6, DOT, GraphML}, in.Format) {
		return fmt.Errorf("a %s file holds a graph, not rows against columns", in.Format)
	}
	if in.Columns != "" && in.Format != "" && in.Format != Edges {
		return fmt.Errorf("a %s file has no columns to choose from", in.Format)
	}
	readOne := in.readTable
	switch in.Format {
	case Graph6, Sparse6:
		return in.readGraph6(yield)
	case DIMACS:
		readOne = in.readDIMACS
	case MatrixMarket:
		readOne = in.readMatrixMarket
	case DOT:
		readOne = in.readDOT
	case GraphML:
		readOne = in.readGraphML
	}
	f, err := readOne()
	// A file that could not be read to its end explains any other complaint.
	if in.Err() != nil {
		return in.Err()
	}
	if err != nil {
		return err
	}
	f.Notes.Member = in.notes.Member
	f.Notes.AddSkips(in.notes)
	yield(f)
	return nil
}
