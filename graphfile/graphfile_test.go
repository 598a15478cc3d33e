package graphfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/matching"
)

// describe lists a file's edges, and its vertices without any, in sorted order.
func describe(f *File) string {
	if f.Reading == AsDirected {
		return describeArcs(f)
	}
	var parts []string
	for name, v := range f.Vertices() {
		if len(parts) > 100_000 {
			break // a header may declare any number
		}
		if len(f.Graph.AppendNeighbors(nil, v)) == 0 {
			parts = append(parts, name)
			continue
		}
		for _, w := range f.Graph.AppendNeighbors(nil, v) {
			if other := f.Name(w); f.Reading == AsGraph && name < other || f.Reading == AsBipartite && v < w {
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
		if rows+cols+int64(f.Graph.Order()) != 1e12 || err != nil || len(f.Graph.AppendNeighbors(nil, v)) != 0 || f.Name(v) != name {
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
		if order := rapid.SampledFrom([]int{99, 300, 70_000}).Draw(t, "order"); declared {
			text, options = fmt.Sprintf("p edge %d %d\n%s", order, count, text), Options{}
		}
		f := only(strings.NewReader(text), options)
		slices.Sort(want)
		if got := slices.DeleteFunc(strings.Fields(describe(f)), func(part string) bool { return !strings.Contains(part, "-") }); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("%v, want %v", got, want)
		}
		for name, v := range f.Vertices() {
			if len(name) > 3 && declared {
				break
			}
			if got, err := f.Find(name); got != v || err != nil {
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
		for _, w := range f.Graph.AppendNeighbors(nil, v) {
			list = append(list, testkit.Int(f.Name(w))-f.sides[0].first)
		}
		lists = append(lists, slices.Sorted(slices.Values(list)))
	}
	return fmt.Sprint(lists)
}

func TestRealMatrices(t *testing.T) {
	for _, row := range testkit.Cases(t, "matrices.txt", 12) {
		f := only(bytes.NewReader(testkit.Must(os.ReadFile(testkit.CasePath(t, "matrices/"+row[0])))), Options{As: AsBipartite, Zeros: KeepZeros})
		m := testkit.Must(matching.Maximum(context.Background(), f.Graph))
		d := testkit.Must(m.Decompose())
		got := fmt.Sprint(f.Rows(), f.Graph.Order()-f.Rows(), m.Size(), len(d.Tall.Rows), len(d.Wide.Cols), len(d.Square))
		if got != strings.Join(row[1:], " ") {
			t.Errorf("%v: %s", row, got)
		}
	}
}

func TestZeniosHasTheCollectionsRank(t *testing.T) {
	f := only(bytes.NewReader(testkit.Must(os.ReadFile(testkit.CasePath(t, "matrices/zenios.mtx")))), Options{As: AsBipartite})
	m := testkit.Must(matching.Maximum(t.Context(), f.Graph))
	if blocks := len(testkit.Must(m.Decompose()).Square); m.Size() != 266 || blocks != 82 || f.Notes.Zeros == 0 || f.Notes.ZerosKept {
		t.Errorf("rank %d, %d blocks, notes %+v", m.Size(), blocks, f.Notes)
	}
}

// readWay reads a table with the quick way through plain rows, or without it.
func readWay(content string, options Options, quick bool) (result string) {
	in := &input{Lines: text.NewLines(strings.NewReader(content)), Options: options, noShortcut: !quick}
	err := in.readGraphs(func(f *File) bool {
		result = fmt.Sprintf("%s %+v %s", f.Format, f.Notes, describe(f))
		return false
	})
	return fmt.Sprint(result, err)
}

func TestTheQuickWayChangesNothing(t *testing.T) {
	vertex := rapid.OneOf(rapid.StringMatching(`[0-9]`), rapid.StringMatching(`[1-9][0-9]`), rapid.SampledFrom([]string{"07", "3000000000", "99999999999999999999", "2.0", "2000000000"}),
		rapid.StringMatching(`[abA1_]([-./@ab1]{0,2}|long.name@[ab])`), rapid.SampledFrom([]string{"from", "to", "Total", "NA", "none", "1e3", "-", "é", "a#"}))
	third := rapid.SampledFrom([]string{"5", "0", "0.0", "-1.5", "1e3", "e", "1-2", "--", ".", "", " ", "{}", "x", "1 2", "NA"})
	accepted := 0
	testkit.Check(t, 3000, func(t *rapid.T) {
		sep := rapid.SampledFrom([]string{" ", "\t", ",", ", ", ";"}).Draw(t, "separator")
		content := strings.ReplaceAll(rapid.SampledFrom([]string{"", "", "from to\n", "from to weight\n", "9 4\n", "# Directed\n"}).Draw(t, "top"), " ", sep)
		weighted := rapid.Bool().Draw(t, "weighted")
		for range rapid.IntRange(1, 7).Draw(t, "rows") {
			content += vertex.Draw(t, "u") + sep + vertex.Draw(t, "v")
			if rapid.IntRange(0, 5).Draw(t, "odd one") == 0 {
				content += sep + third.Draw(t, "third")
			} else if weighted {
				content += sep + "7"
			}
			content += "\n"
		}
		options := Options{Format: rapid.SampledFrom([]Format{"", Edges, Contest}).Draw(t, "format"), Zeros: rapid.SampledFrom([]Zeros{"", DropZeros}).Draw(t, "zeros")}
		options.As = rapid.SampledFrom([]Reading{AsGraph, AsDirected, AsBipartite}).Draw(t, "as")
		quick, general := readWay(content, options, true), readWay(content, options, false)
		if quick != general {
			t.Fatalf("%q:\n%s\n%s", content, quick, general)
		}
		if strings.HasSuffix(quick, "<nil>") {
			accepted++
		}
	})
	if accepted < testkit.Least(500) {
		t.Errorf("only %d files were accepted", accepted)
	}
}

// Where a row stands, at the top or past the sample, must not decide whether it is read.
func TestARowMeansTheSameAnywhere(t *testing.T) {
	var rows []string
	for v := range 20_000 {
		rows = append(rows, fmt.Sprint(v+10, v+11))
	}
	for odd, wantRead := range map[string]bool{"7 8 9": false, "7 8 0.5": true, "7 8 1-2": false, "7 8 e": false, "7": false, "7 NA": false, "7 8 {}": true} {
		for _, at := range []int{0, 1, 100, len(rows)} {
			if _, err := readAll(strings.Join(slices.Insert(slices.Clone(rows), at, odd), "\n"), Options{}); (err == nil) != wantRead {
				t.Errorf("%q at line %d: error %v", odd, at+1, err)
			}
		}
	}
}

func TestTheZeroFileIsEmpty(t *testing.T) {
	var f File
	rows, cols := f.Omitted()
	if _, err := f.Find("1"); err == nil || f.Name(0) != "" || f.Rows() != 0 || f.Order() != 0 || f.Arcs() != 0 || f.Successors(0) != nil || rows+cols != 0 || len(maps.Collect(f.Vertices())) != 0 {
		t.Error("it has a vertex")
	}
	if f := only(strings.NewReader("a b\nb c\n"), Options{}); f.Name(-1) != "" || f.Name(3) != "" {
		t.Error("a vertex that is out of range has a name")
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readable {
		for _, content := range c.texts {
			f.Add(content, uint16(0))
		}
	}
	for _, c := range readableDirected {
		for _, content := range c.texts {
			f.Add(content, uint16(0))
		}
	}
	f.Add("DQc\n:Fa@x^\n;a\n&AO\n", uint16(0))
	f.Fuzz(func(t *testing.T, content string, choice uint16) { readAnyhow(t, content, int(choice)) })
}

// Small tables of the words that the readings look for reach corners that bytes seldom do.
func TestJumbledTablesAreReadOrRefused(t *testing.T) {
	cells := []string{"0", "1", "2", "3", "0", "1", "", "a", "b", "ann", "from", "to", "weight", "Type", "Directed", "->", "NA", "#a", "0.5", `"a"`, "a:", "[1,2]", "id", "-", "a->b", "<-", "1:"}
	testkit.Check(t, 5000, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(cells), 0, 5), 0, 5).Draw(t, "rows")
		separator := rapid.SampledFrom([]string{" ", ",", "\t"}).Draw(t, "separator")
		form := rapid.SampledFrom([]string{"%s\n", "%s\n", "[%s],\n"}).Draw(t, "form")
		var content string
		for _, row := range rows {
			content += fmt.Sprintf(form, strings.Join(row, separator))
		}
		readAnyhow(t, content, 0)
		readAnyhow(t, content, rapid.IntRange(0, 1<<16).Draw(t, "choice"))
	})
}

// readAnyhow reads with some options, and wants an error or vertices that their names find.
func readAnyhow(t interface{ Fatalf(string, ...any) }, content string, choice int) {
	pick := func(n int) int {
		i := choice % n
		choice /= n
		return i
	}
	formats := append([]Format{""}, Formats()...)
	options := Options{
		Format: formats[pick(len(formats))], As: []Reading{"", AsGraph, AsBipartite}[pick(3)], Header: []Header{"", WithHeader, NoHeader}[pick(3)],
		Zeros: []Zeros{"", DropZeros}[pick(2)], Columns: []string{"", "3,1", "a,b"}[pick(3)], Hash: []Doubt{"", AsName}[pick(2)], Missing: []Doubt{"", Skip}[pick(2)],
	}
	for _, as := range []Reading{options.As, AsDirected} {
		options.As = as
		for file, err := range Read(strings.NewReader(content), options) {
			for v := 0; err == nil && v < min(file.Order(), 1000); v++ {
				checkVertex(t, file, v)
			}
			if err == nil && (file.Graph == nil) != (as == AsDirected) {
				t.Fatalf("it was read as %s, not as %s", file.Reading, as)
			}
		}
	}
}

func checkVertex(t interface{ Fatalf(string, ...any) }, file *File, v int) {
	if found, err := file.Find(file.Name(v)); found != v || err != nil {
		t.Fatalf("vertex %d is named %q, which finds %d; %v", v, file.Name(v), found, err)
	}
	heads := file.Successors(v)
	for i, w := range heads {
		if w < 0 || int(w) >= file.Order() || slices.Contains(heads[:i], w) {
			t.Fatalf("vertex %d has the successors %v", v, heads)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, form := range map[string]string{"numbers": "%d %d\n", "words": "v%d,v%d\n"} {
		var content []byte
		for i := range 200_000 {
			content = fmt.Appendf(content, form, i/2, i*7919%100_000)
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				only(bytes.NewReader(content), Options{})
			}
		})
	}
}
