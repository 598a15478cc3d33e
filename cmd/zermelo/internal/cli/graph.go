package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/graphfile"
)

type graphFlags struct {
	pathFlags
	readingFlags
	labels, dot  string
	each, blocks bool
}

func (a *app) graphCommand() *cobra.Command {
	var f graphFlags
	command := &cobra.Command{
		Use:   "graph FILE",
		Short: "Solve the path game on a graph, or match a sparse matrix",
		Long: pathHelp + `

The file is an edge list, a contest input, an adjacency list or matrix, METIS,
DIMACS, Matrix Market, graph6, sparse6, DOT or GraphML. It may be packed by gzip,
bzip2, tar or zip. A symmetric matrix is a graph. Any other in Matrix Market is
rows against columns, and gets its structural rank.`,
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
	addChoice(command, &f.As, "as", "the `READING` of a matrix or an edge list", graphfile.AsGraph, graphfile.AsBipartite)
	f.readingFlags.add(command)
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
	outputs := []output{
		{"--matching", f.matching, func(w io.Writer) error { return writeMatching(w, run.last.Solution, vertexNames{run.last.File}) }},
		{"--labels", f.labels, func(w io.Writer) error { return run.last.LabelsCSV(w) }},
		{"--dot", f.dot, func(w io.Writer) error { return run.last.DOT(w) }},
	}
	if err := a.checkOutputs(outputs...); err != nil {
		return err
	}
	if err := a.solveGraphs(command, run, file); err != nil {
		return err
	}
	a.note(f.Name, run.last.Notes)

	names := vertexNames{run.last.File}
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
	a.writeOutputs(ctx, outputs...)
	if err := a.tellGraphs(ctx, run); err != nil {
		return err
	}
	a.tellChecks(f.pathFlags, answer.AllRegions{Regions: answer.NewRegions(run.sizes)}, run.seconds)
	return a.tellVerdict(ctx, verdict, f.line)
}

// solveGraphs solves each graph in the file, and lists them if asked to.
func (a *app) solveGraphs(command *cobra.Command, r *graphRun, file *input) error {
	ctx, single := command.Context(), firstGiven(command, oneGameFlags...)
	rows := func(yield func(answer.GraphRow, error) bool) {
		start := time.Now()
		for graph, err := range graphfile.ReadContext(ctx, file, r.options()) {
			var row answer.GraphRow
			switch {
			case err != nil:
				err = inFile(r.Name, err)
			case r.graphs > 0 && single != "":
				err = fmt.Errorf("%s needs one graph, and %s holds more", single, displayName(r.Name))
			default:
				row, err = r.solve(ctx, graph, start)
			}
			if !yield(row, err) {
				return
			}
			file.converses, start = r.each && single == "", time.Now()
		}
	}
	if r.each {
		return answer.Each(&a.out, answer.GraphColumns, rows)
	}
	for _, err := range rows {
		if err != nil {
			return err
		}
	}
	return nil
}

// From this many edges on, the solver gains by reusing the reader's memory, which spares it page faults.
const collectFrom = 1 << 18

// solve adds a graph, whose reading began at start.
func (r *graphRun) solve(ctx context.Context, file *graphfile.File, start time.Time) (answer.GraphRow, error) {
	edges := int64(file.Graph.Edges())
	if edges > collectFrom {
		runtime.GC()
	}
	read := time.Since(start)
	solution, err := geography.SolveGraph(ctx, file.Graph)
	if err != nil {
		return answer.GraphRow{}, err
	}
	counts := solution.Counts()
	r.seconds.Solve += (time.Since(start) - read).Seconds()
	r.seconds.Read += read.Seconds()
	regions, err := sweep.Examine(ctx, solution, r.verify, r.regions)
	if err != nil {
		return answer.GraphRow{}, err
	}
	// Each vertex that the graph omits is an A, and a region by itself.
	rows, cols := file.Omitted()
	counts.A += rows + cols
	if r.regions && rows+cols > 0 {
		regions.Uncovered[1] += rows + cols
	}
	r.last = render.Graph{File: file, Solution: solution}
	r.graphs++
	r.edges += edges
	r.total = r.total.Add(counts)
	r.sizes.Add(regions)
	return answer.GraphRow{Graph: r.graphs, Vertices: counts.A + counts.B, Edges: edges, Counts: answer.NewCounts(counts, "vertices")}, nil
}

func (a *app) tellGraphs(ctx context.Context, r *graphRun) error {
	g, vertices := r.last, r.total.A+r.total.B
	aRows, _ := g.Omitted()
	rows := aRows + int64(g.Rows())
	a.out.Add(answer.Graphs{Format: g.Format, As: g.Reading, Graphs: r.graphs, Vertices: vertices, Edges: r.edges, File: displayName(r.Name), Rows: rows})
	a.tellNotes()
	a.out.Add(answer.NewCounts(r.total, "vertices"))
	if g.Reading == graphfile.AsGraph {
		return nil
	}
	for v := range g.Rows() {
		if g.Label(v) == geography.A {
			aRows++
		}
	}
	a.out.Add(answer.Matrix{Rows: rows, Columns: vertices - rows, StructuralRank: r.total.Matching, ARows: aRows, AColumns: r.total.A - aRows})
	if r.blocks {
		return a.tellBlocks(ctx, g)
	}
	return nil
}
