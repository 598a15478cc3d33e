package cli

import (
	"cmp"
	"context"
	"errors"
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
	"github.com/zermelo/zermelo/matching"
)

type graphFlags struct {
	pathFlags
	readingFlags
	labels, dot, pairs, coverFile, permutationFile string
	each, blocks, classes                          bool
}

func (a *app) graphCommand() *cobra.Command {
	var f graphFlags
	command := &cobra.Command{
		Use:   "graph FILE",
		Short: "Solve the path game on a graph, or match a sparse matrix",
		Long: pathHelp + `

The file is an edge list, a contest input, an adjacency list or matrix, METIS,
DIMACS, Matrix Market, graph6, sparse6, DOT or GraphML. It may be packed by gzip,
bzip2, tar or zip. A symmetric matrix is a graph, and any other is rows against
columns. Both get their structural rank. Weights are ignored.`,
		Example: `  zermelo graph friends.edges --start alice --line
  zermelo graph matrix.mtx.gz --blocks --permutation order.json
  zermelo graph input.txt --base 0 --pairs -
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
	flags.BoolVar(&f.classes, "classes", false, "add each vertex's Gallai-Edmonds class to --labels")
	flags.StringVar(&f.pairs, "pairs", "", "write the matching to `FILE` as plain pairs of the file's own numbers or names")
	flags.StringVar(&f.coverFile, "cover", "", "write a minimum vertex cover of a bipartite graph to `FILE` as CSV")
	flags.StringVar(&f.dot, "dot", "", "draw the labels and the matching in `FILE`, for Graphviz")
	flags.BoolVar(&f.blocks, "blocks", false, "give the Dulmage-Mendelsohn decomposition of rows against columns")
	flags.StringVar(&f.permutationFile, "permutation", "", "write its orders of rows and columns, and its block bounds, to `FILE` as JSON")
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

	permutation *matching.Permutation
	cover       []int
	rank        *int64 // of a matrix that was read as a graph
}

// settle checks the flags against each other. A decomposition is of rows against columns.
func (f *graphFlags) settle(command *cobra.Command) error {
	switch flag := firstGiven(command, "blocks", "permutation"); {
	case f.classes && f.labels == "":
		return errors.New("--classes goes with --labels FILE")
	case flag != "" && f.As == graphfile.AsGraph:
		return fmt.Errorf("%s needs rows against columns, and cannot go with --as graph", flag)
	case flag != "":
		f.As = graphfile.AsBipartite
	}
	return nil
}

func (r *graphRun) writeLabels(w io.Writer) error {
	if r.classes {
		return r.last.ClassesCSV(w)
	}
	return r.last.LabelsCSV(w)
}

func (a *app) graph(command *cobra.Command, f *graphFlags) error {
	ctx := command.Context()
	if err := f.settle(command); err != nil {
		return err
	}
	file, err := a.open(ctx, f.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	run := &graphRun{graphFlags: f}
	outputs := []output{
		{"--matching", f.matching, func(w io.Writer) error { return writeMatching(w, run.last.Solution, vertexNames{run.last.File}) }},
		{"--labels", f.labels, run.writeLabels},
		{"--pairs", f.pairs, func(w io.Writer) error { return run.last.Pairs(w) }},
		{"--cover", f.coverFile, run.writeCover},
		{"--permutation", f.permutationFile, func(w io.Writer) error { return run.last.Permutation(w, run.permutation) }},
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
	if err == nil {
		err = run.decompose(ctx)
	}
	// The moves may have come from a file too.
	if err := cmp.Or(err, a.checkOutputs(outputs...)); err != nil {
		return err
	}
	a.writeOutputs(ctx, outputs...)
	if err := a.tellGraphs(run); err != nil {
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

func (a *app) tellGraphs(r *graphRun) error {
	g, vertices := r.last, r.total.A+r.total.B
	aRows, _ := g.Omitted()
	rows := aRows + int64(g.Rows())
	a.out.Add(answer.Graphs{Format: g.Format, As: g.Reading, Graphs: r.graphs, Vertices: vertices, Edges: r.edges, File: displayName(r.Name), Rows: rows})
	a.tellNotes()
	a.out.Add(answer.NewCounts(r.total, "vertices"))
	if r.coverFile != "" {
		a.out.Say("Minimum vertex cover: %s", answer.Count(len(r.cover), "vertex"))
	}
	if r.rank != nil {
		a.out.Add(answer.Rank{StructuralRank: *r.rank})
	}
	if g.Reading == graphfile.AsGraph {
		return nil
	}
	for v := range g.Rows() {
		if g.Label(v) == geography.A {
			aRows++
		}
	}
	a.out.Add(answer.Matrix{Rows: rows, Columns: vertices - rows, Rank: answer.Rank{StructuralRank: r.total.Matching}, ARows: aRows, AColumns: r.total.A - aRows})
	if r.blocks {
		return a.tellBlocks(g, r.permutation)
	}
	return nil
}
