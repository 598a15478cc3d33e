package graphfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/matching"
)

// describe lists a file's edges, and its vertices without any, in sorted order.
func describe(f *File) string {
	var parts []string
	for name, v := range f.Vertices() {
		if v < 0 || len(f.Graph.AppendNeighbors(nil, v)) == 0 {
			parts = append(parts, name)
			continue
		}
		for _, w := range f.Graph.AppendNeighbors(nil, v) {
			if other := f.Name(int(w)); f.Reading == AsGraph && name < other || f.Reading == AsBipartite && v < int(w) {
				parts = append(parts, name+"-"+other)
			}
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func readAll(text string, options Options) (string, error) {
	var graphs []string
	for f, err := range Read(strings.NewReader(text), options) {
		if err != nil {
			return "", err
		}
		graphs = append(graphs, describe(f))
	}
	return strings.Join(graphs, " | "), nil
}

func only(r io.Reader, options Options) *File {
	for f, err := range Read(r, options) {
		return testkit.Must(f, err)
	}
	panic("no graph")
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	testkit.Must(w.Write([]byte(text)))
	w.Close()
	return out.String()
}

const mm = "%%MatrixMarket matrix "

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		want    string
		options Options
		texts   []string
	}{
		{"1-2 2-3", Options{}, []string{
			"1 2\n2 3\n", zipped("1 2\n2 3"), "\ufeff# a comment\r\n1\t2\r\n\r\n2\t3\r\n", "1 2\r2 3\r3 2\r2 2\r", " 1   2 0.5\n2 3 -1e3 # heavy\n",
			"1,2\n2, 3\n", "from;to;weight\n1;2;0,5\n2;3;1,5\n", "My graph\nleft side,right side\n1,2\n,\n2,3\n", "id,Target,Source\n7,1,2\n8,2,3\n",
			",a,b\n0,1,2\n1,2,3\n", "\"1\",\"2\"\n\"2\",\"3\"\n", "1.0,2.0\n2.0,3.0\n", "1.000000e+00 2.000000e+00\n2E+00 3\n", "1 2 {}\n2 3 {'weight': 1, 'x': 2}\n", "1 -- 2\n2 -- 3\n",
			"3 2\n1 2 7\n2 3 7\n", "c hi\np edge 3 2\nn 1 5\ne 1 2\nE 2 3\n", "p col 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", "p tw 3 2\n1 2\n2 3\n",
			mm + "coordinate real Symmetric\n% c\n\n3 3 3\n2 1 0\n3 2 1\n3 3 1\n", mm + "array real skew-symmetric\n3 3\n1\n0\n2D0\n",
			"graph{1--2--3}", "/* c */ STRICT Graph \"g\" {\n#line\nrankdir=LR; NoDe [a=b, c=<<b>x</b>>][d=\"]\"]; \"2\":p:n -- {1 3} [w=1] } // end",
			"graph { subgraph s {1} subgraph s {3} -- 2 }", "graph { 1, 3 -- \"\" + \"\\\n2\" }",
		}},
		{"Ann Lee-bob bob-zoë", Options{}, []string{
			"\"Ann Lee\" bob\nbob zoë\n", "Ann Lee,bob\nbob,zoë\n", "Friends\nnode1\tnode2\nAnn Lee\tbob\nbob\tzoë\n", "who,whom,since\nAnn Lee,bob,2001\nbob,zoë,1999\n",
			"Source,Target,Type\nAnn Lee,bob,Undirected\nbob,zoë,Undirected\n", "graph { \"Ann Lee\" -- bob -- zoë }",
		}},
		{"007-7 18446744073709551616-7 2000000000-9000000000000000000", Options{}, []string{"007 7\n7 18446744073709551616\n2000000000 9000000000000000000\n"}},
		{"bob-zoë", Options{Case: IgnoreCase}, []string{"Bob zoë\nbob ZOE\u0308\n"}},
		{"A-a", Options{Case: KeepCase}, []string{"a A\n"}},
		{"1-2 2-3 4", Options{Format: Contest}, []string{"4 2\n1 2\n2 3\n"}},
		{"0-1 2", Options{}, []string{"3 4\n0 1\n0 1\n1 0\n1 1\n"}},
		{"1-2 2-3 2-4", Options{Name: "g.CSV"}, []string{"4,2\n1,2\n2,3\n"}},
		{"a-b c-d d-e", Options{Header: NoHeader}, []string{"a,b\nc,d\nd,e\n"}},
		{"c-d d-e", Options{Header: WithHeader}, []string{"a,b\nc,d\nd,e\n"}},
		{"r:1-c:1 r:1-c:x", Options{As: AsBipartite}, []string{"1 1\n1 x\n"}},
		{"c2 r1-c1 r2-c3", Options{}, []string{
			mm + "coordinate complex general\n2 3 2\n1 1 0 0\n2 3 nan 1\n", mm + "array integer general\n2 3\n5\n0\n0\n0\n0\n-1\n", "2 3 2\n1 1\n2 3\n",
		}},
		{"r1-c2 r2-c1", Options{As: AsBipartite}, []string{mm + "coordinate pattern symmetric\n2 2 1\n2 1\n"}},
		{"1-2", Options{As: AsGraph}, []string{mm + "coordinate pattern general\n2 2 1\n2 1\n", "# Directed graph: x\n1 2\n"}},
		// The examples in the description of the formats.
		{"0-2 0-4 1-3 3-4 | 0-1 0-2 1-2 3 4 5-6", Options{}, []string{"DQc\n:Fa@x^\n", ">>graph6<<DQc\r\n\r\n:Fa@x^"}},
	} {
		for _, text := range c.texts {
			if got, err := readAll(text, c.options); err != nil || got != c.want {
				t.Errorf("%q: %q, error %v; want %q", text, got, err, c.want)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "no edges",
		"3 2\n1 2\n2 3\n":                   "--format edges or --format contest",
		"5 9\n1 2\n2 3\n":                   "where the file has 2",
		"a,b\nc,d\nd,e\n":                   "--header yes or --header no",
		"Bob ann\nann bob\n":                "--case ignore or --case keep",
		"1 2\n3\n":                          "line 2: \"3\" is not two vertices",
		"1 2\nNew York Boston\n":            "line 2: \"Boston\" after two vertices",
		"1 2\n2 3 4 5 6\n":                  "line 2: this row has 5 cells",
		"0 1 0\n1 0 1\n0 1 0\n":             "adjacency matrix",
		"a,b\n\"c,d\n":                      "line 2: its quotes",
		"a -> b\n":                          "directed",
		"# Directed graph: x\n1 2\n":        "directed",
		"digraph { a -> b }":                "directed",
		"graph {\n a -> b }":                "line 2: the graph is directed",
		"&DI?AO?\n":                         "directed",
		"p sp 2 1\na 1 2 3\n":               "directed",
		"p edge 3 2\ne 1 2\n":               "declares 2 entries, but the file has 1",
		"p edge 3 1\ne 1 4\n":               "line 2: the entry 1 4 is outside",
		"graph {\n a -- \n}":                "line 3: expected a name",
		"graph { \"a }":                     "does not end",
		"graph {} graph {}":                 "after one graph",
		"graph " + strings.Repeat("{", 1e4): "nested more than",
		"DQc\nDQ\n":                         "line 2: 1 bytes of edges",
		"~~~~~~~~\n":                        "do not fit",
		"PK\x03\x04\x00":                    "not a text file",
		zipped("1 2\n2 3\n")[:25]:           "unexpected EOF",
		mm + "coordinate real general\n2 2 2\n1 1 1\n":        "declares 2 entries, but the file has 1",
		mm + "coordinate real general\n2 2 1\n1 1 1\n2 2 1\n": "declares 1 entries, but the file has 2",
		mm + "coordinate real general\n2 2 1\n1 1\n":          "line 3: the entry has no value",
		mm + "coordinate pattern general\n2 2 1\n0 1\n":       "outside",
		mm + "coordinate pattern symmetric\n2 3 0\n":          "not square",
		mm + "array real general\n1000000000 1000000000\n1\n": "but the file has 1",
		mm + "coordinate real\n":                              "line 1: expected",
	} {
		if _, err := readAll(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: error %v, want %q", text, err, want)
		}
	}
}

func TestHeadersCostNoMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for text, name := range map[string]string{
		"p edge 1000000000000 1\ne 1 999999999999\n":                                     "77",
		mm + "coordinate pattern general\n500000000000 500000000000 1\n1 499999999999\n": "c77",
	} {
		f := only(strings.NewReader(text), Options{})
		rows, cols := f.Omitted()
		v, err := f.Find(name)
		if rows+cols+int64(f.Graph.Order()) != 1e12 || err != nil || len(f.Graph.AppendNeighbors(nil, v)) != 0 {
			t.Errorf("%q: %d and %d omitted, error %v", text, rows, cols, err)
		}
	}
	only(strings.NewReader("1 2147483647\n"), Options{Format: Edges})
	only(strings.NewReader(":~~~~~~~~\n"), Options{})
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 10<<20 {
		t.Errorf("%d bytes were allocated", after.TotalAlloc-before.TotalAlloc)
	}
}

// The ways to number vertices must agree with plain text.
func TestNamesSurvive(t *testing.T) {
	name := rapid.OneOf(rapid.StringMatching(`[1-9][0-9]?`), rapid.StringMatching(`[1-9]0{3,22}[12]`), rapid.StringMatching(`x[a-c]`))
	testkit.Check(t, 500, func(t *rapid.T) {
		declared := rapid.Bool().Draw(t, "declared")
		var text string
		var want []string
		count := rapid.IntRange(1, 30).Draw(t, "edges")
		for range count {
			ends := rapid.SliceOfNDistinct(map[bool]*rapid.Generator[string]{false: name, true: rapid.StringMatching(`[1-9][0-9]?`)}[declared], 2, 2, rapid.ID).Draw(t, "ends")
			text, want = text+ends[0]+" "+ends[1]+"\n", append(want, slices.Min(ends)+"-"+slices.Max(ends))
		}
		options := Options{Format: Edges, Header: NoHeader}
		if order := rapid.IntRange(99, 300).Draw(t, "order"); declared {
			text, options = fmt.Sprintf("p edge %d %d\n%s", order, count, text), Options{}
		}
		f := only(strings.NewReader(text), options)
		slices.Sort(want)
		if got := slices.DeleteFunc(strings.Fields(describe(f)), func(part string) bool { return !strings.Contains(part, "-") }); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("%v, want %v", got, want)
		}
		for v := range f.Graph.Order() {
			if got, err := f.Find(f.Name(v)); got != v || err != nil {
				t.Fatalf("%s is %d, want %d; %v", f.Name(v), got, v, err)
			}
		}
	})
}

func TestAgreesWithNauty(t *testing.T) {
	run := func(input, tool string, args ...string) string {
		command := exec.Command(testkit.Tool(t, "nauty-"+tool), append([]string{"-q"}, args...)...)
		command.Stdin = strings.NewReader(input)
		return string(testkit.Must(command.Output()))
	}
	for _, graphs := range []string{
		run("", "geng", "1"), run("", "geng", "2"), run("", "geng", "4"), run("", "geng", "8", "0:7"),
		run("", "genrang", "-g", "-S1", "-P1/30", "16", "50"), run("", "genrang", "-g", "-S1", "-e5", "100", "50"),
	} {
		var want []string
		// listg writes each graph in the contest form, on two lines, from vertex 0.
		for lines := range slices.Chunk(strings.Split(strings.TrimSuffix(run(graphs, "listg", "-e", "-l0"), "\n"), "\n"), 2) {
			text := fmt.Sprintf("p edge %s\n", lines[0])
			for pair := range slices.Chunk(strings.Fields(lines[1]), 2) {
				text += fmt.Sprintln(testkit.Int(pair[0])+1, testkit.Int(pair[1])+1)
			}
			want = append(want, shape(only(strings.NewReader(text), Options{})))
		}
		for _, text := range []string{graphs, run(graphs, "copyg", "-s"), run(graphs, "copyg", "-i")} {
			var got []string
			for f, err := range Read(strings.NewReader(text), Options{}) {
				got = append(got, shape(testkit.Must(f, err)))
			}
			if !slices.Equal(got, want) {
				t.Errorf("%.40q is read differently", text)
			}
		}
	}
}

// shape lists each vertex's neighbours, by their place among all vertices.
func shape(f *File) string {
	var lists [][]int64
	for _, v := range f.Vertices() {
		var list []int64
		if v >= 0 {
			for _, w := range f.Graph.AppendNeighbors(nil, v) {
				list = append(list, testkit.Int(f.Name(int(w)))-f.sides[0].first)
			}
		}
		lists = append(lists, slices.Sorted(slices.Values(list)))
	}
	return fmt.Sprint(lists)
}

func TestRealMatrices(t *testing.T) {
	for _, row := range testkit.Cases(t, "matrices.txt", 12) {
		f := only(bytes.NewReader(testkit.Must(os.ReadFile(testkit.CasePath(t, "matrices/"+row[0])))), Options{As: AsBipartite})
		m := testkit.Must(matching.Maximum(context.Background(), f.Graph))
		d := testkit.Must(m.Decompose())
		got := fmt.Sprint(f.Rows(), f.Graph.Order()-f.Rows(), m.Size(), len(d.Tall.Rows), len(d.Wide.Cols), len(d.Square))
		if got != strings.Join(row[1:], " ") {
			t.Errorf("%v: %s", row, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, text := range []string{
		"Title\nsource,target,w\na,\"b c\",1\n", "1 2\n3 4000000000 5\n", "3 4\n0 1\n0 1\n1 0\n1 1\n", "2 3 2\n1 1\n2 3\n", "p edge 300 1\ne 1 2\n",
		mm + "coordinate real symmetric\n3 3 1\n2 1 0\n", mm + "array complex hermitian\n1 1\n1 0\n", "DQc\n:Fa@x^\n;a\n", "graph { subgraph s {a:b} -- \"c\" + \"d\" [x=<y>] }",
	} {
		f.Add(text, uint8(i*8))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		options := Options{Format: append([]Format{""}, Formats()...)[choice%8], As: []Reading{"", AsGraph, AsBipartite}[choice/8%3], Header: []Header{"", WithHeader, NoHeader}[choice/24%3]}
		for file, err := range Read(strings.NewReader(text), options) {
			for v := 0; err == nil && v < file.Graph.Order(); v++ {
				if found, err := file.Find(file.Name(v)); found != v || err != nil {
					t.Fatalf("vertex %d is named %q, which finds %d; %v", v, file.Name(v), found, err)
				}
			}
		}
	})
}
