// Package graphfile reads undirected graphs and sparse matrices: edge lists, the
// contest form, DIMACS, Matrix Market, graph6, sparse6 and DOT, gzipped or not.
//
// Memory is linear in a file's content. It does not depend on the largest vertex
// number, or on the size that a header declares.
package graphfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/text"
)

// A Format is a way to write graphs in a file.
type Format string

// The formats. A file's content tells which it is.
const (
	Edges        Format = "edges"   // two vertices on each line
	Contest      Format = "contest" // "n m", and then m edges
	DIMACS       Format = "dimacs"
	MatrixMarket Format = "mtx"
	Graph6       Format = "graph6" // this and the next read both kinds of line
	Sparse6      Format = "sparse6"
	DOT          Format = "dot"
)

// Formats lists the formats.
func Formats() []Format { return []Format{Edges, Contest, DIMACS, MatrixMarket, Graph6, Sparse6, DOT} }

// A Reading is what the two ends of an entry stand for.
type Reading string

// A symmetric matrix is a graph, any other matrix is bipartite, and the other
// formats are graphs.
const (
	AsGraph     Reading = "graph"     // two vertices of one set
	AsBipartite Reading = "bipartite" // a row and a column, even if they have one name
)

// A Header says whether an edge list's first row names its columns.
type Header string

// The answers.
const (
	WithHeader Header = "yes"
	NoHeader   Header = "no"
)

// A Case says what to make of names in an edge list that differ only in letter case.
type Case string

// The answers.
const (
	KeepCase   Case = "keep"   // they are different vertices
	IgnoreCase Case = "ignore" // they are one, named in lower case
)

// Options override what [Read] would work out. The zero value overrides nothing.
type Options struct {
	Format Format
	As     Reading
	Header Header
	Case   Case
	// Name is the file's name. An ending such as .csv or .edges marks an edge
	// list, whose first line is then not taken for "n m".
	Name string
}

// An AmbiguousError is the error for a file that fits two readings.
type AmbiguousError struct {
	Reason string
	Option string    // the field of [Options] that decides, in lower case
	Values [2]string // its values for the two readings
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%s; use --%s %s or --%[2]s %[4]s", e.Reason, e.Option, e.Values[0], e.Values[1])
}

// ErrDirected is wrapped by the error for a directed graph.
var ErrDirected = errors.New("the graph is directed, and matchings decide the path game only on undirected graphs")

// Read yields the graphs in a file: one or, in graph6 and sparse6, any number.
// An error names its line, and ends the sequence.
func Read(r io.Reader, options Options) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		if err := read(r, options, func(f *File) bool { return yield(f, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func read(r io.Reader, options Options, yield func(*File) bool) error {
	if options.Format != "" && !slices.Contains(Formats(), options.Format) ||
		!slices.Contains([]Reading{"", AsGraph, AsBipartite}, options.As) ||
		!slices.Contains([]Header{"", WithHeader, NoHeader}, options.Header) ||
		!slices.Contains([]Case{"", KeepCase, IgnoreCase}, options.Case) {
		return fmt.Errorf("unknown options %+v", options)
	}
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		buffered = bufio.NewReader(unzipped)
	}
	in := &input{Lines: text.NewLines(buffered), Options: options}
	head, whole, err := in.Head()
	if err != nil {
		return err
	}
	if strings.ContainsRune(head, 0) {
		return errors.New("it is not a text file")
	}
	in.sample = strings.FieldsFunc(head, func(r rune) bool { return r == '\n' || r == '\r' })
	if !whole && len(in.sample) > 1 {
		in.sample = in.sample[:len(in.sample)-1]
	}
	if in.Format == "" {
		in.Format = guess(head, in.sample, options.Name)
	}
	if in.As == AsBipartite && slices.Contains([]Format{DIMACS, Graph6, Sparse6, DOT}, in.Format) {
		return fmt.Errorf("a %s file holds a graph, not rows against columns", in.Format)
	}
	var f *File
	switch in.Format {
	case Graph6, Sparse6:
		return in.readGraph6(yield)
	case DIMACS:
		f, err = in.readDIMACS()
	case MatrixMarket:
		f, err = in.readMatrix()
	case DOT:
		f, err = in.readDOT()
	default:
		f, err = in.readEdges()
	}
	if err == nil {
		yield(f)
	}
	return err
}

// An input is a file that is being read.
type input struct {
	*text.Lines
	Options
	sample []string // its first lines that are not empty
}

// guess returns the format that a file's start shows, or "" if it is an edge
// list or the contest form.
func guess(head string, sample []string, name string) Format {
	var first string
	for _, line := range sample {
		first = strings.ToLower(strings.TrimSpace(line))
		if strings.HasPrefix(first, banner) || strings.HasPrefix(first, banner[1:]) {
			return MatrixMarket
		}
		if fields := strings.Fields(first); len(fields) > 0 && fields[0] != "c" && !isComment(first[0]) {
			if len(fields) >= 4 && fields[0] == "p" && isNumber(fields[2]) && !isNumber(fields[1]) {
				return DIMACS
			}
			break
		}
	}
	const dotStart = `(?is)^(\s|//[^\n\r]*|#[^\n\r]*|/\*.*?\*/)*(strict\s+)?(di)?graph\b\s*("([^"\\]|\\.)*"|[^\s{",;]*)(\s|//[^\n\r]*|/\*.*?\*/)*\{`
	if strings.Contains(head, "{") && regexp.MustCompile(dotStart).MatchString(head) {
		return DOT
	}
	if first != "" && looksLikeGraph6(sample) {
		return Graph6
	}
	switch path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".csv", ".tsv", ".edges", ".edgelist", ".el":
		return Edges
	case ".mtx", ".mm":
		return MatrixMarket
	case ".dot", ".gv":
		return DOT
	case ".g6", ".s6":
		return Graph6
	case ".col", ".clq", ".dimacs":
		return DIMACS
	}
	return ""
}

func isComment(first byte) bool { return first == '#' || first == '%' }
