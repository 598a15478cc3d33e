package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/internal/text"
)

type graphFlags struct {
	pathFlags
	graphfile.Options
	labels, dot  string
	each, blocks bool
}

func (a *app) graphCommand() *cobra.Command {
	var f graphFlags
	command := &cobra.Command{
		Use:   "graph FILE",
		Short: "Solve the path game on a graph, or match a sparse matrix",
		Long: pathHelp + `

The file is an edge list, a contest input, DIMACS, Matrix Market, graph6, sparse6
or DOT, and may be gzipped. A symmetric matrix is a graph. Any other is rows
against columns, and gets its structural rank.`,
		Example: `  zermelo graph friends.edges --start alice --line
  zermelo graph matrix.mtx.gz --blocks
  nauty-geng 7 | zermelo graph - --each`,
		Args: arguments(1, 1, "one file"),
		RunE: func(command *cobra.Command, args []string) error {
			f.Name = args[0]
			return a.graph(command, &f)
		},
	}
	flags := command.Flags()
	addChoice(command, &f.Format, "format", "the file's `FORMAT`, in place of a guess", graphfile.Formats()...)
	addChoice(command, &f.As, "as", "the `READING` of a matrix or an edge list", graphfile.AsGraph, graphfile.AsBipartite)
	addChoice(command, &f.Header, "header", "the `ANSWER` to whether an edge list's first row is a header", graphfile.WithHeader, graphfile.NoHeader)
	addChoice(command, &f.Case, "case", "`WHAT` to do about letter case in an edge list's names", graphfile.KeepCase, graphfile.IgnoreCase)
	f.pathFlags.add(command, "VERTEX", "'alice bob carol'")
	flags.StringVar(&f.labels, "labels", "", "write each vertex's label to `FILE` as CSV")
	flags.StringVar(&f.dot, "dot", "", "draw the labels and the matching in `FILE`, for Graphviz")
	flags.BoolVar(&f.blocks, "blocks", false, "give the Dulmage-Mendelsohn decomposition of rows against columns")
	flags.BoolVar(&f.each, "each", false, "print a row for each graph")
	return command
}

// A graphRun adds up the graphs of a file.
type graphRun struct {
	*graphFlags
	last          render.Graph
	graphs, edges int64
	total         geography.Counts
	sizes         geography.Regions
	seconds       sweep.Seconds
}

func (a *app) graph(command *cobra.Command, f *graphFlags) error {
	ctx := command.Context()
	file, err := a.open(ctx, f.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	run := &graphRun{graphFlags: f}
	names := vertexNames{&run.last}
	outputs := []output{
		{"--matching", f.matching, func(w io.Writer) error { return writeMatching(w, run.last.Solution, names) }},
		{"--labels", f.labels, func(w io.Writer) error { return run.last.LabelsCSV(w) }},
		{"--dot", f.dot, func(w io.Writer) error { return run.last.DOT(w) }},
	}
	if err := a.checkOutputs(outputs...); err != nil {
		return err
	}
	solveAll := func(put func([]string) bool) error {
		return run.solveAll(ctx, graphfile.Read(file, f.Options), firstGiven(command, oneGameFlags...), put)
	}
	if f.each {
		err = a.tellEach([]string{"graph", "vertices", "edges", "a", "b", "matching"}, solveAll)
	} else {
		err = solveAll(nil)
	}
	if err != nil {
		return err
	}

	play, err := a.parsePlay(command, f.pathFlags, names)
	if err != nil {
		return err
	}
	verdict, err := judgePlay(ctx, run.last.Solution, play, names)
	if err == nil && f.blocks && run.last.Reading != graphfile.AsBipartite {
		err = fmt.Errorf("--blocks needs rows against columns, and %s was read as a graph; use --as bipartite", displayName(f.Name))
	}
	// The moves may have come from a file too.
	if err := cmp.Or(err, a.checkOutputs(outputs...)); err != nil {
		return err
	}
	if err := a.writeOutputs(ctx, outputs...); err != nil {
		return err
	}
	if err := a.tellGraphs(run); err != nil {
		return err
	}
	a.tellChecks(f.pathFlags, run.sizes, run.seconds)
	return a.tellVerdict(ctx, verdict, names, f.line)
}

// solveAll solves each graph, and passes its row to put. If single names a flag,
// there must be just one.
func (r *graphRun) solveAll(ctx context.Context, files iter.Seq2[*graphfile.File, error], single string, put func([]string) bool) error {
	start := time.Now()
	for file, err := range files {
		if err != nil {
			return inFile(r.Name, err)
		}
		if r.graphs++; r.graphs > 1 && single != "" {
			return fmt.Errorf("%s needs one graph, and %s holds more", single, displayName(r.Name))
		}
		if file.Graph.Edges() > 1<<18 {
			runtime.GC() // the solver can then reuse the reader's memory, and spare the page faults
		}
		read := time.Since(start)
		solution, err := geography.SolveGraph(ctx, file.Graph)
		if err != nil {
			return err
		}
		counts := solution.Counts()
		r.seconds = sweep.Seconds{Read: r.seconds.Read + read.Seconds(), Solve: r.seconds.Solve + (time.Since(start) - read).Seconds()}
		regions, err := sweep.Examine(ctx, solution, r.verify, r.regions)
		if err != nil {
			return err
		}
		// Each vertex that the graph omits is an A, and a region by itself.
		if rows, cols := file.Omitted(); rows+cols > 0 {
			if counts.A += rows + cols; r.regions {
				regions.Uncovered[1] += rows + cols
			}
		}
		edges := int64(file.Graph.Edges())
		r.last, r.total, r.edges = render.Graph{File: file, Solution: solution}, r.total.Add(counts), r.edges+edges
		r.sizes.Add(regions)
		if put != nil && !put(appendNumbers(nil, r.graphs, counts.A+counts.B, edges, counts.A, counts.B, counts.Matching)) {
			break
		}
		start = time.Now()
	}
	return nil
}

func (a *app) tellGraphs(r *graphRun) error {
	g, vertices := r.last, r.total.A+r.total.B
	a.set("format", g.Format)
	a.set("as", g.Reading)
	a.set("graphs", r.graphs)
	a.set("vertices", vertices)
	a.set("edges", r.edges)
	if g.Reading == graphfile.AsGraph {
		what := "a graph"
		if r.graphs > 1 {
			what = count(r.graphs, "graph")
		}
		a.say("Read %s (%s) as %s: %s, %s", displayName(r.Name), g.Format, what, count(vertices, "vertex"), count(r.edges, "edge"))
		a.tellCounts(r.total, "vertices")
		return nil
	}
	aRows, _ := g.Omitted()
	rows := aRows + int64(g.Rows())
	for v := range g.Rows() {
		if g.Label(v) == geography.A {
			aRows++
		}
	}
	a.say("Read %s (%s) as rows against columns: %d x %d, %s", displayName(r.Name), g.Format, rows, vertices-rows, count(r.edges, "edge"))
	a.tellCounts(r.total, "vertices")
	a.say("Structural rank: %d", r.total.Matching)
	a.say("A rows: %d; A columns: %d", aRows, r.total.A-aRows)
	a.set("rows", rows)
	a.set("columns", vertices-rows)
	a.set("structural_rank", r.total.Matching)
	a.set("a_rows", aRows)
	a.set("a_columns", r.total.A-aRows)
	if r.blocks {
		return a.tellBlocks(g)
	}
	return nil
}

// vertexNames calls a vertex what its file does.
type vertexNames struct{ *render.Graph }

// find tries the line as one name, then as names parted by commas, semicolons or
// tabs, and each of those as names parted by spaces.
func (n vertexNames) find(line string) ([]int, error) { return n.findBy(line, ",;\t\r\n", " ") }

func (n vertexNames) findBy(line string, separators ...string) (vertices []int, err error) {
	v, err := n.Find(line)
	if err != nil {
		v, err = n.Find(strings.Trim(line, ` "`))
	}
	if err == nil || len(separators) == 0 {
		return []int{v}, err
	}
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators[0], r) }) {
		more, err := n.findBy(part, separators[1:]...)
		if err != nil {
			return nil, err
		}
		vertices = append(vertices, more...)
	}
	return vertices, nil
}

// isTitle is false unless the vertices are numbers, since any words could be a name.
func (n vertexNames) isTitle(line string) bool {
	return text.IsTitle([]string{line}) && n.Order() > 0 && !text.IsTitle([]string{n.Name(n.Order() - 1)})
}

func (n vertexNames) appendName(out []byte, v int, json bool) []byte {
	if json {
		return appendJSON(out, n.Name(v))
	}
	return append(out, printable(n.Name(v))...)
}

func (n vertexNames) appendCells(out []byte, v int) []byte { return render.AppendCell(out, n.Name(v)) }

func (vertexNames) pairColumns() string { return "vertex1,vertex2" }
