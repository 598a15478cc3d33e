package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

// describeArcs lists a file's vertices in sorted order, each with its successors in theirs.
func describeArcs(f *File) string {
	if omitted, _ := f.Omitted(); omitted > 1e6 {
		return fmt.Sprint(omitted, " vertices omitted, and ", f.Arcs(), " arcs")
	}
	var parts []string
	for name, v := range f.Vertices() {
		var heads []string
		for _, w := range f.Successors(v) {
			heads = append(heads, f.Name(int(w)))
		}
		parts = append(parts, describeVertex(name, heads))
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func describeVertex(name string, heads []string) string {
	if len(heads) == 0 {
		return name
	}
	return name + ">" + strings.Join(heads, "+")
}

func readDirected(content string, options Options) (string, error) {
	options.As = AsDirected
	return readAll(content, options)
}

var readableDirected = []struct {
	want    string
	options Options
	texts   []string
}{
	{"1>3+2 2>2+3 3", Options{}, []string{
		// Edge lists.
		"1 3\n1 2\n2 2\n2 3\n1 3\n", "\ufeff# Directed graph\r\n1,3\r\n\r\n2,2\r\n1,2\r\n2,3\r\n", "Moves\nto;from\n3;1\n2;1\n2;2\n3;2\n", "1 3 5\n1 2 5\n2 2 1\n2 3 1\n",
		"1 3\n1 2\n2 2\n2 3\n3\n", "from,to,take\n1,3,2\n1,2,1\n2,2,0\n2,3,1\n", "(1, 3, {})\n(1, 2, {})\n(2, 2, {})\n(2, 3, {})\n",
		"# the undirected graph's game\n1 3\n1 2\n2 2\n2 3\n", "from,to,note\n1,3,a->b\n1,2,c->d\n2,2,e->f\n2,3,g->h\n", "3 5\n1 3\n1 2\n2 2\n2 3\n2 3\n",
		// Arrows.
		"1 -> 3\n1 -> 2\n2 -> 2\n2 -> 3\n", "1->3\n1->2->2->3\n", "1 → 3;\n2 <- 1;\n2 => 2;\n2-->3;\n", "My game: Nim\n1 -> 3, 2\n2 -> 2, 3 # a loop\n3 ->\n",
		"1 -> 3 2\n2 -> 2 3\n3\n", "1 -> [3, 2]\n2 -> [2, 3]\n3 -> []\n", "1 -> {3 2}\n2 -> {2 3}\n", "1,->,3\n1,->,2\n,,\n2,->,2\n2,->,3\n", "1\t->\t3\t2\n2\t->\t2\t3\n3\n",
		"Moves\r\n\"1\" -> \"3\"\r\n'1'->'2'\r\n2 -> 2|3\r\n",
		// Adjacency lists.
		"1: 3 2\n2: 2 3\n3:\n", "1: 3 2 3\n2: 2 3\n3\n", "3\n1: 3, 2\n2: 2,3\n", "1:3 2\n2:2 3\n3:\n", "My game\n1 : 3; 2\n2 : 2; 3\n", "1: [3, 2]\n2: (2, 3)\n3: []\n",
		"1 3 2\n2 2 3\n3\n", "My game\n1,3,2\n2,2,3\n3,,\n", "graph = {1: [3, 2], 2: [2, 3], 3: []}", "{\n \"1\": [\"3\", \"2\"],\n \"2\": [\"2\", \"3\"]\n}\n",
		// Formats that name themselves.
		"p sp 3 4\na 1 3 1\na 1 2 1\na 2 2 1\na 2 3 1\n", "p asn 3 4\na 1 3 1\na 1 2 1\na 2 2 1\na 2 3 1\n", mm + "coordinate pattern general\n3 3 4\n1 3\n1 2\n2 2\n2 3\n",
		"digraph { 1 -> {3 2 3}; 2 -> 2 -> 3 }",
		graphMLOf("Directed", `<edge source="1" target="3"/><edge source="1" target="2"/><edge source="2" target="2" directed="false"/><edge source="2" target="3"/>`),
	}},
	{"1>2+3 2>2+3 3", Options{}, []string{
		"0 1 1\n0 1 1\n0 0 0\n", "3\n0 1 1\n0 1 1\n0 0 0\n", "[[0, 1, 1], [0, 1, 1], [0, 0, 0]]", ",1,2,3\n3,,,\n1,,1,1\n2,,1,1\n", mm + "array integer general\n3 3\n0\n0\n0\n1\n1\n0\n1\n1\n0\n",
	}},
	{"1>2 2>1+3 3>2", Options{}, []string{
		"graph { 1 -- 2 -- 3 }", "p edge 3 2\ne 1 2\ne 2 3\n", "p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", "p sp 3 3\ne 1 2\na 2 3\na 3 2\n", "3 2 1\n2 5\n1 5 3 6\n2 6\n",
		mm + "coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n", graphMLOf("undirected", `<edge source="1" target="2"/><edge source="3" target="2"/>`),
		"1 -- 2\n2 <-> 3\n", "# Undirected graph: x\n1 2\n2 3\n", "% sym unweighted\n1 2\n2 3\n", "Source,Target,Type\n1,2,Undirected\n2,3,Directed\n3,2,Directed\n",
	}},
	{"0 1>0 2>1+0 3>2+1", Options{}, []string{"0\n1 0\n2 1 0\n3 2 1\n", "3 2 1\n2 1 0\n1 0\n0\n", "[[], [0], [1, 0], [2, 1]]", "4 6\n3 2\n3 1\n2 1\n2 0\n1 0\n1 0\n"}},
	{"0 1 2 3>0+1 4>0+1+2", Options{}, []string{"0\n1\n2\n3,0,1\n4,0,1,2\n", "0;\n1;\n2;\n3; 0; 1\n4; 0; 1; 2\n"}},
	{"0 1>0 2>1", Options{}, []string{"2 1\n1 0\n0\n", "0\n1 0\n2 1\n"}},
	{"0,0 0,1>0,0 1,1>0,1+0,0", Options{}, []string{"1,1: 0,1 0,0\n0,1: 0,0\n0,0\n", "1,1 -> 0,1\n1,1->0,0\n0,1 -> 0,0\n", "1,1 0,1 0,0\n0,1 0,0\n0,0\n"}},
	{"(0, 0) (0, 1)>(0, 0) (1, 1)>(0, 1)+(0, 0)", Options{}, []string{
		"(1, 1): [(0, 1), (0, 0)]\n(0, 1): [(0, 0)]\n(0, 0): []\n", "(0, 0)\n(1, 1) -> (0, 1) (0, 0)\n(0, 1) -> (0, 0)\n", "{(1, 1): [(0, 1), (0, 0)], (0, 1): [(0, 0)]}",
	}},
	{"Boston New York>Boston+San Jose San Jose", Options{}, []string{"New York -> Boston\nNew York -> San Jose\n", "New York: Boston, San Jose\n"}},
	{"X-->XO- XO-", Options{}, []string{"X-- -> XO-\n", "X--: XO-\n"}},
	{"9:30>9:45 9:45", Options{}, []string{"9:30 9:45\n", "9:30: 9:45\n"}},
	{"0>2+4 1 2 3>1+4 4", Options{}, []string{"&DI?AO?\n", ">>digraph6<<&DI?AO?\r\n"}},
	{"0>1 1>0 | 0>0+1 1>0", Options{}, []string{"A_\n:AJ\n"}},

	{"1>2 2>3 3 4", Options{Format: Contest}, []string{"4 2\n1 2\n2 3\n", "4 2\n1 2 7\n2 3 7\n"}},
	{"0 1>0 2>1+0", Options{Format: AdjacencyList}, []string{"2 1 0\n1 0\n", "2 -> 1 0\n1 -> 0\n"}},
	{"0 1>0 2>1", Options{Format: Edges}, []string{"2 1 0\n1 0\n", "2 -> 1 7\n1 -> 0 7\n"}},
	{"0>2+1 1 2", Options{Format: Neighbors}, []string{"2 1\n\n\n"}},
	{"1>2 2>2", Options{Format: Matrix}, []string{"0 5\n0 2\n"}},
	{"a>b b", Options{Missing: Skip}, []string{"a: b\nb: none\n", "a -> b\nb -> -\n", "a b\nb NA\n", "{'a': ['b'], 'b': [None]}"}},
	{"a>b b", Options{Header: WithHeader}, []string{"position: moves\na: b\n", "My game\nfrom -> to\na -> b\n", "2\na b\nb\n", "2 1\na -> b\n"}},
}

func TestDirectedFormats(t *testing.T) {
	for _, c := range readableDirected {
		for _, content := range c.texts {
			if got, err := readDirected(content, c.options); err != nil || got != c.want {
				t.Errorf("%.200q: %q, error %v; want %q", content, got, err, c.want)
			}
		}
	}
}

func TestDirectedDoubtsAreNamed(t *testing.T) {
	for want, contents := range map[string][]string{
		"format edges adjlist": {
			"3 2 1\n2 1 0\n1 0\n", "5 4 3\n4 3 2\n3 2 1\n2 1 0\n", "3,2,1\n2,1,0\n1,0,\n", "1 0 -1\n0 -1 -2\n", "011 001 010\n001 000\n", "a b c\nb c\n", "9 8 7 6 5\n8 7\n",
			"position moves\n3 2 1\n2 1 0\n1 0\n", "position,move1,move2\n3,2,1\n2,1,0\n", "2 -> 1 0\n1 -> 0\n", "Boston -> New York\n", "a -> b, 3\n", "{1,2} {1} {2}\n{1} {} {}\n", "lost\nab cd\ncd ab\n",
		},
		"format edges contest":                {"4 2\n1 2\n2 3\n", "2 3\n1 2\n2 1\n1 1\n"},
		"format edges matrix":                 {"0 1\n0 0\n", "0 1\n1 0\n"},
		"format adjlist matrix":               {"a,b,c\nb,,\nc,,\n", "2\n1 1\n0 1\n"},
		"format edges neighbors":              {"[[1, 2], [2, 0], [0, 0]]", "[[0, 1, 2], [1, 2, 1], [0, 2, 1], [3, 1, 1]]"},
		"format neighbors adjlist":            {"[[0, 1, 2], [1, 2], [2]]"},
		"columns next,position position,next": {"next,position\n1,2\n2,3\n"},
		"header yes no": {
			"position: moves\nab: cd\n", "Game: Nim\n2: 1 0\n", "from -> to\nab -> cd\n", "3\n0 1 2\n1 2\n2\n", "3\n1 2\n2 3\n", "3 2\n0 1 2\n1\n2\n", "4\n1: 2\n",
			"position next\nstart mid\nmid end\n",
		},
		"missing skip name": {"a: b\nb: None\n", "a -> b\nb -> none\n", "a b\nb -\n", "a b c\nb NA\nc\n"},
	} {
		for _, content := range contents {
			got, err := readDirected(content, Options{})
			doubt, ok := errors.AsType[*AmbiguousError](err)
			if !ok || fmt.Sprint(doubt.Option, " ", doubt.Values[0], " ", doubt.Values[1]) != want {
				t.Errorf("%q: %q, error %v; want %s", content, got, err, want)
			}
		}
	}
}

func TestDirectedErrors(t *testing.T) {
	for content, want := range map[string]string{
		"a - b\nb - c\n":                                "may go one way or both",
		"1 2\n2 3\nTotal: 2\n":                          "has a colon",
		"a ==> b\n":                                     "no arrow that is known",
		"1. a -> b\n2. b -> c\n":                        "bullet",
		"a:\n  b\n  c\nb:\n  c\n":                       "go on with the line above",
		"a, b -> c\n":                                   "does not start with one vertex",
		"a -> b\nb c\nc -> d\n":                         `line 2: "b c" does not start with one vertex`,
		"a -> b, c -> d\n":                              "not one vertex between two arrows",
		"a: b, c\nb: c d\n":                             `"c d" may be one vertex or more`,
		"a: b\nmy start: a b\n":                         `"a b" may be one vertex or more`,
		"a: b\nb: c: d\n":                               "may be one vertex or more",
		"0 1 0\n0 0 1\n0 0 0\n1 0 0\n":                  "4 x 3 matrix",
		",a,b\nx,0,1\ny,1,0\nz,0,0\n":                   "different labels",
		"2 3 2\n1 1\n2 3\n":                             "2 x 3 matrix",
		"4 3 1\n1 2\n1 3\n3 4\n":                        "a third number",
		"% bip unweighted\n1 1\n1 2\n":                  "bipartite",
		"[[], [1], [1, 2]]":                             "may count from 1",
		"start 1\n1 2 3\n2 3 1\n3 1 2\n":                "may be",
		"p sp 2 1\na 1 2\na 2 1\n":                      "declares 1 entries",
		mm + "coordinate pattern general\n2 3 1\n1 1\n": "not square",
		graphMLOf("", `<edge source="1" target="2"/>`):  "edgedefault",
	} {
		if got, err := readDirected(content, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %q, error %v; want %q", content, got, err, want)
		}
	}
}

func TestOmittedVerticesHaveNoSuccessors(t *testing.T) {
	f := only(strings.NewReader("p sp 1000000000000 2\na 999999999999 5\na 5 5\n"), Options{As: AsDirected})
	omitted, _ := f.Omitted()
	if f.Graph != nil || f.Reading != AsDirected || f.Order() != 2 || f.Arcs() != 2 || omitted != 1e12-2 {
		t.Errorf("%d vertices, %d arcs, %d omitted", f.Order(), f.Arcs(), omitted)
	}
	for _, v := range []int{-1, f.Order(), testkit.Must(f.Find("77"))} {
		if len(f.Successors(v)) != 0 {
			t.Errorf("vertex %d has successors", v)
		}
	}
}

func TestDigraph6AgreesWithNauty(t *testing.T) {
	for _, order := range []int{1, 2, 5, 62, 63, 70} {
		generate := exec.Command(testkit.Tool(t, "nauty-genrang"), "-q", "-z", "-l1", "-S1", "-P1/3", fmt.Sprint(order), "1")
		line := string(testkit.Must(generate.Output()))
		list := exec.Command(testkit.Tool(t, "nauty-listg"), "-q", "-l0")
		list.Stdin = strings.NewReader(line)
		// listg writes the order, and then lines such as "0 : 2 4;".
		_, lists, _ := strings.Cut(string(testkit.Must(list.Output())), "\n")
		got, gotErr := readDirected(line, Options{})
		want, wantErr := readDirected(lists, Options{Header: NoHeader})
		if err := cmp.Or(gotErr, wantErr); err != nil || got != want {
			t.Errorf("%q: %q, error %v; want %q", line, got, err, want)
		}
	}
}
