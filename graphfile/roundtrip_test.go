package graphfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

// A sample is a digraph to be written: for each vertex, a name and its successors.
type sample struct {
	names []string
	heads [][]int
}

func (s sample) headNames(v int) (names []string) {
	for _, w := range s.heads[v] {
		names = append(names, s.names[w])
	}
	return names
}

// byVertex writes a form for each vertex, with its name and its successors.
func (s sample) byVertex(form, separator string) (content string) {
	for v, name := range s.names {
		content += fmt.Sprintf(form, name, strings.Join(s.headNames(v), separator))
	}
	return content
}

// byArc writes a form for each arc, with its tail and its head.
func (s sample) byArc(form string) (content string) {
	for v, name := range s.names {
		for _, head := range s.headNames(v) {
			content += fmt.Sprintf(form, name, head)
		}
	}
	return content
}

func (s sample) arcs() int { return len(slices.Concat(s.heads...)) }

func (s sample) matrix(form, separator string) (content string) {
	for v, name := range s.names {
		row := slices.Repeat([]string{"0"}, len(s.names))
		for _, w := range s.heads[v] {
			row[w] = "1"
		}
		content += fmt.Sprintf(form, name, strings.Join(row, separator))
	}
	return content
}

// What a way of writing cannot say.
type limits struct {
	first     string // the vertices are the numbers from it
	noOrder   bool
	noLoners  bool // vertices without any arc
	needsZero bool // an arc at vertex 0
}

var writers = map[string]struct {
	format Format
	limits
	write func(sample) string
}{
	"pairs":   {Edges, limits{noLoners: true}, func(s sample) string { return s.byArc("%s %s\n") }},
	"weights": {Edges, limits{noLoners: true}, func(s sample) string { return s.byArc("%s %s 2\n") }},
	"csv":     {Edges, limits{noLoners: true}, func(s sample) string { return "target,source\n" + s.byArc("%[2]s,%[1]s\n") }},
	"tuples":  {Edges, limits{noLoners: true}, func(s sample) string { return "[" + s.byArc("(%q, %q), ") + "]" }},
	"arrows":  {Edges, limits{}, func(s sample) string { return s.byArc("%s->%s\n") + s.byVertex("%s%.0s\n", "") }},
	"contest": {Contest, limits{first: "1"}, func(s sample) string { return fmt.Sprintln(len(s.names), s.arcs()) + s.byArc("%s %s\n") }},
	"contest from 0": {Contest, limits{first: "0", needsZero: true}, func(s sample) string {
		return fmt.Sprintln(len(s.names), s.arcs()) + s.byArc("%s %s\n")
	}},
	"rows":        {AdjacencyList, limits{}, func(s sample) string { return s.byVertex("%s %s\n", " ") }},
	"comma rows":  {AdjacencyList, limits{}, func(s sample) string { return s.byVertex("%s,%s\n", ",") }},
	"spreadsheet": {AdjacencyList, limits{}, func(s sample) string { return s.byVertex("%s,%s,,\n", ",") }},
	"colons":      {AdjacencyList, limits{}, func(s sample) string { return s.byVertex("%s: %s\n", " ") }},
	"arrow lists": {AdjacencyList, limits{}, func(s sample) string { return s.byVertex("%s -> %s\n", ", ") }},
	"dictionary":  {AdjacencyList, limits{}, func(s sample) string { return "{" + s.byVertex("%s: [%s], ", ", ") + "}" }},
	"lists":       {Neighbors, limits{first: "0"}, func(s sample) string { return "[" + s.byVertex("[%[2]s], ", ", ") + "]" }},
	"matrix":      {Matrix, limits{first: "1", noOrder: true}, func(s sample) string { return s.matrix("%[2]s\n", " ") }},
	"matrix list": {Matrix, limits{first: "1", noOrder: true}, func(s sample) string { return "[" + s.matrix("[%[2]s],\n", ", ") + "]" }},
	"labels": {Matrix, limits{noOrder: true}, func(s sample) string {
		return "," + strings.Join(s.names, ",") + "\n" + s.matrix("%s,%s\n", ",")
	}},
	"mtx": {MatrixMarket, limits{first: "1"}, func(s sample) string {
		return mm + "coordinate pattern general\n" + fmt.Sprintln(len(s.names), len(s.names), s.arcs()) + s.byArc("%s %s\n")
	}},
	"dimacs": {DIMACS, limits{first: "1"}, func(s sample) string { return fmt.Sprintln("p sp", len(s.names), s.arcs()) + s.byArc("a %s %s 1\n") }},
	"dot":    {DOT, limits{}, func(s sample) string { return "digraph {\n" + s.byVertex("%s -> {%s}\n", " ") + "}" }},
	"graphml": {GraphML, limits{}, func(s sample) string {
		return graphMLOf("directed", s.byVertex("<node id=%q/>%.0s", "")+s.byArc("<edge source=%q target=%q/>"))
	}},
}

func drawSample(t *rapid.T, l limits) (s sample) {
	order := rapid.IntRange(1, 7).Draw(t, "order")
	s.names = rapid.SampledFrom([][]string{
		strings.Fields("0 1 2 3 4 5 6"), strings.Fields("1 2 3 4 5 6 7"), strings.Fields("a b c d e f g"), strings.Fields("ann bob cy di ed flo gus"),
	}).Draw(t, "names")[:order]
	s.names = rapid.Permutation(s.names).Draw(t, "rows")
	for v := range order {
		if l.first != "" {
			s.names[v] = fmt.Sprint(testkit.Int(l.first) + int64(v))
		}
		heads := rapid.SliceOfNDistinct(rapid.IntRange(0, order-1), 0, min(order, 4), rapid.ID).Draw(t, "heads")
		if l.noOrder {
			slices.Sort(heads)
		}
		s.heads = append(s.heads, heads)
	}
	if l.needsZero && len(s.heads[0]) == 0 {
		s.heads[0] = []int{order - 1}
	}
	return s
}

func (s sample) describe(l limits) string {
	var parts []string
	allHeads := slices.Concat(s.heads...)
	for v, name := range s.names {
		if !l.noLoners || len(s.heads[v]) > 0 || slices.Contains(allHeads, v) {
			parts = append(parts, describeVertex(name, s.headNames(v)))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

// Whether or not its format is named, a digraph comes back as it was or not at all.
func TestDigraphsAreReadBackOrRefused(t *testing.T) {
	const checks = 600
	for name, w := range writers {
		t.Run(name, func(t *testing.T) {
			accepted := map[Format]int{}
			testkit.Check(t, checks, func(t *rapid.T) {
				s := drawSample(t, w.limits)
				content := strings.ReplaceAll(w.write(s), "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending"))
				for _, format := range []Format{"", w.format} {
					got, err := readDirected(content, Options{Format: format})
					if err != nil {
						continue
					}
					if want := s.describe(w.limits); got != want {
						t.Fatalf("%q as %q: %q, want %q", content, format, got, want)
					}
					accepted[format]++
				}
			})
			if accepted[""] < testkit.Least(checks/10) || accepted[w.format] < testkit.Least(checks*2/3) {
				t.Errorf("too few were accepted: %v", accepted)
			}
			t.Log(accepted)
		})
	}
}
