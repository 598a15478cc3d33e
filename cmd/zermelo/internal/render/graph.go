package render

import (
	"bufio"
	"fmt"
	"image/color"
	"io"
	"iter"
	"strings"

	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/matching"
)

// A Graph is a solved graph file.
type Graph struct {
	*graphfile.File
	*geography.Solution
}

// labels yields every vertex in the file. One that is omitted has no edge.
func (g Graph) labels() iter.Seq2[string, geography.Label] {
	return func(yield func(string, geography.Label) bool) {
		for name, v := range g.Vertices() {
			label := geography.A
			if v < g.Solution.Order() {
				label = g.Label(v)
			}
			if !yield(name, label) {
				return
			}
		}
	}
}

// LabelsCSV writes each vertex with its label.
func (g Graph) LabelsCSV(w io.Writer) error {
	return CSV(w, "vertex,label", g.labels(), func(out []byte, name string, label geography.Label) []byte {
		return append(AppendCell(out, name), ',', label.String()[0])
	})
}

// ClassesCSV is LabelsCSV with each one's Gallai-Edmonds class too.
func (g Graph) ClassesCSV(w io.Writer) error {
	return CSV(w, "vertex,label,class", g.Vertices(), func(out []byte, name string, v int) []byte {
		label, class := geography.A, matching.Inessential
		if v < g.Solution.Order() {
			label, class = g.Label(v), g.Matching().Class(v)
		}
		return append(append(AppendCell(out, name), ',', label.String()[0], ','), class.String()...)
	})
}

// DOT writes a drawing for Graphviz: A vertices are yellow and round, B vertices
// blue and square, and the matching's edges are bold.
func (g Graph) DOT(w io.Writer) error {
	out := bufio.NewWriter(w)
	styles := [3]string{}
	for label, shape := range map[geography.Label]string{geography.A: "ellipse", geography.B: "box"} {
		c := palette[label].(color.RGBA)
		styles[label] = fmt.Sprintf(`shape=%s, fillcolor="#%02x%02x%02x"`, shape, c.R, c.G, c.B)
	}
	out.WriteString("graph {\n  node [style=filled];\n  edge [color=gray60];\n")
	for name, label := range g.labels() {
		// Graphviz would read &lt; in a label as <.
		literal := ""
		if strings.Contains(name, "&") {
			literal = ", label=" + dotString(strings.ReplaceAll(name, "&", "&amp;"))
		}
		if _, err := fmt.Fprintf(out, "  %s [%s%s];\n", dotString(name), styles[label], literal); err != nil {
			return err
		}
	}
	var neighbors []int
	for v := range g.Solution.Order() {
		from := dotString(g.Name(v))
		neighbors = g.Graph.AppendNeighbors(neighbors[:0], v)
		for _, u := range neighbors {
			style := ""
			if u < v {
				continue
			} else if g.Mate(v) == u {
				style = " [color=black, penwidth=3]"
			}
			if _, err := out.WriteString("  " + from + " -- " + dotString(g.Name(u)) + style + ";\n"); err != nil {
				return err
			}
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func dotString(name string) string { return `"` + dotEscapes.Replace(name) + `"` }
