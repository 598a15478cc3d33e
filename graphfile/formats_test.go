package graphfile

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

const mm = "%%MatrixMarket matrix "

func graphMLOf(edgedefault, body string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph edgedefault="` + edgedefault + `">` + body + `</graph></graphml>`
}

// tarred and inZip take each member's name and then its content.
func tarred(members ...string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for m := range slices.Chunk(members, 2) {
		testkit.Must(0, w.WriteHeader(&tar.Header{Name: m[0], Size: int64(len(m[1]))}))
		testkit.Must(io.WriteString(w, m[1]))
	}
	w.Close()
	return out.String()
}

func inZip(members ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for m := range slices.Chunk(members, 2) {
		testkit.Must(io.WriteString(testkit.Must(w.Create(m[0])), m[1]))
	}
	w.Close()
	return out.String()
}

const (
	path3 = "1 2\n2 3\n"
	// What bzip2 makes of that.
	path3InBzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x3b\x17\xf9\xf0\x00\x00\x02\x58\x00\x00\x10\x40\x00\x38\x00\x20\x00\x22\x1e\x8d\x06\x68\x15\x2a\x18\x5d\xc9\x14\xe1\x42\x40\xec\x5f\xe7\xc0"
)

var readable = []struct {
	want    string
	options Options
	texts   []string
}{
	{"1-2 2-3", Options{}, []string{
		path3, "\ufeff# a comment\r\n1\t2\r\n\r\n2\t3\r\n", "1 2\r2 3\r3 2\r2 2\r", " 1   2 0.5\n2 3 -1e3 # heavy\n", "1\t2\n2 3\n2\t1\n", "```\n1 2\n2 3\n```\n",
		"1,2\n2, 3\n", "1|2\n2|3\n", "1;2;0,5\n2;3;1,5\n", "1 2 0,5\n2 3 1,5\n", "\"1\",\"2\"\n\"2\",\"3\"\n", "'1','2'\n'2','3'\n", "1,2,\n2,3,7\n", "1 2\n2 3 0.5\n",
		"1.0,2.0\n2.0,3.0\n", "1.000000e+00 2.000000e+00\n2E+00 3\n", "1 -- 2\n2 -- 3\n", "1 -> 2\n1 <- 2\n2 -- 3\n", "1 2 1 1700000000\n2 3 1 1700000001\n", "1 2\n#7 8\n2 3\n",
		"1 2 {}\n2 3 {'weight': 1, 'x': \"it's # 2\"}\n", "1,2,{'a': 1, 'b': 2}\n2,3,{}\n",
		// Titles and headers.
		"| from | to |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n", "My graph\n1 2\n2 3\n", "Roads of the north, 2024\n1 2\n2 3\n", "From node To node\n1 2\n2 3\n", "My graph\nleft side,right side\n1,2\n,\n2,3\n", "sep=;\nu;v\n1;2\n2;3\n",
		"from;to;weight\n1;2;0,5\n2;3;1,5\n", "id,Target,Source\n7,1,2\n8,2,3\n", ",a,b\n0,1,2\n1,2,3\n", ",0,1\n0,1,2\n1,2,3\n", "Unnamed: 0,x,y\n0,1,2\n1,2,3\n",
		"origin,destination,id\n1,2,8\n2,3,9\n", "id,person1,person2\n10,1,2\n11,2,3\n", "source_type,source_id,target_type,target_id\nuser,1,user,2\nuser,2,user,3\n",
		"year,winner,loser\n2001,1,2\n2002,2,3\n", "Source,Target,start,end\n1,2,2001,2005\n2,3,2001,2005\n", ":START_ID,:END_ID,:TYPE\n1,2,KNOWS\n2,3,KNOWS\n",
		"\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n", "Source,Target,Label\n1,2,\"met in\nRome\"\n2,3,x\n", "from,to\n1,2\nfrom,to\n2,3\n", "# id,source,target\n7,1,2\n8,2,3\n",
		"source,target,tags\n1,2,a;b\n2,3,c;d\n", "from to\n1 2 0.5\n2 3 0.5\n2 1 7\n",
		// Directed, with every reverse.
		"# Directed graph: x\n1 2\n2 1\n2 3\n3 2\n", "Source,Target,Type\n1,2,Directed\n3,2,Undirected\n2,1,Directed\n", "digraph { 1 -> 2 -> 3 -> 2 -> 1 }",
		"p sp 3 4\na 1 2 9\na 2 1 9\na 2 3 9\na 3 2 9\n", "# Undirected graph\n1 2\n2 3\n", "# directed: false\n1 2\n2 3\n",
		// Lists.
		"(1, 2)\n(2, 3)\n", "[(1, 2), (2, 3)]", "edges = [\n  [1, 2],  # first\n  [2, 3],\n]\n", "[[1,2,0.5],[2,3,7]]", "[(1, 2, {'w': 1}), (2, 3, {})]", "[[1 2]\n [2 3]]\n",
		"array([[1, 2],\n       [2, 3]], dtype=int32)", "EdgeView([(1, 2), (2, 3)])", "{{1, 2}, {2, 3}}", "[(np.int64(1), np.int64(2)), (2, 3)]", `[["source","target"],[1,2],[2,3]]`,
		"[\n [\n  1,\n  2\n ],\n [\n  2,\n  3\n ]\n]\n",
		// Adjacency lists and matrices.
		"1: 2\n2: 1 3\n3: 2\n", "1: 2\n2: 3\n3:\n", "My graph\n2: 1, 3\n1: 2\n", "2: [1, 3]\n", "{1: [2], 2: [1, 3], 3: []}", `{"2": ["1", "3"]}`, "# GMT\n2 1 3\n1\n3\n",
		"0 1 0\n1 0 1\n0 1 0\n", "3\n0 5 0\n5 0 2\n0 2 0\n", "[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0\n", ",1,2,3\n3,,1,\n1,,1,\n2,1,,1\n",
		// Formats with counts.
		"3 2\n1 2 7\n2 3 7\n", "3 2\n2\n1 3\n2\n", "% weights\n3 2 011\n9 2 5\n9 1 5 3 6\n9 2 6\n",
		"c hi\np edge 3 2\nn 1 5\ne 1 2\nE 2 3\n", "c---\np col 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", "p tw 3 2\n1 2\n2 3\n", "p asn 3 2\nn 2\na 2 1 5\na 2 3 5\n",
		mm + "coordinate real Symmetric\n% c\n\n3 3 4\n2 1 1e-999\n3 2 1\n3 3 1\n3 1 -0.0e5\n", mm + "array real skew-symmetric\n3 3\n1\n0\n2D0\n",
		mm + "coordinate unsigned-integer symmetric\n3 3 2\n2 1 1\n3 2 1\n",
		"graph{1--2--3};", "/* c */ STRICT Graph \"g\" {\n#line\nrankdir=LR; NoDe [a=b, c=<<b>x</b>>][d=\"]\"]; \"2\":p:n -- {1 3} [w=1] } // end",
		"graph { subgraph s {1} subgraph s {3} -- 2 }", "graph { 1, 3 -- \"\" + \"\\\n2\" }",
		graphMLOf("undirected", `<node id="1"><data key="k"><node id="x"/></data></node><edge source="1" target="2"/><edge source="3" target="2"/>`),
		graphMLOf("directed", `<edge source="1" target="2"/><edge source="2" target="1"/><edge source="3" target="2" directed="false"/>`),
		// Packed.
		zipped(path3), path3InBzip2, inZip("README.txt", "hello", "__MACOSX/._g.txt", "\x00", "g.txt.gz", zipped(path3)), zipped(tarred("g/g.txt", path3)),
		zipped(tarred("m/m_b.mtx", "other", "m/m.mtx", mm+"coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n")),
	}},
	{"Ann Lee-bob bob-zoë", Options{}, []string{
		"\"Ann Lee\" bob\nbob zoë\n", "Ann Lee,bob\nbob,zoë\n", "Friends\nnode1\tnode2\nAnn Lee\tbob\nbob\tzoe\u0308\n", "who,whom,since\nAnn Lee,bob,2001\nbob,zoë,1999\n",
		"Source,Target,Type\nAnn Lee,bob,Undirected\nbob,zoë,Undirected\n", "graph { \"Ann Lee\" -- bob -- zoë }", "My friends\nsource target\n\"Ann Lee\" bob\nbob zoë\n",
		"2024 friends\nsource,target\nAnn Lee,bob\nbob,zoë\n", "airline,flight,from,to\nX,7,Ann Lee,bob\nX,8,bob,zoë\n", `[["Ann Lee", "bob"], ['bob', "zo\u00eb"]]`,
		"bob: Ann Lee, zoë\n", ";Ann Lee;bob;zoë\nAnn Lee;0;2;0\nbob;2;0;3\nzoë;0;3;0\n", "Ann Lee,bob,zoë\n0,1,0\n1,0,1\n0,1,0\n",
	}},
	{"A-B C-D", Options{}, []string{"u v\nA B\nC D\n", "My little graph\nu v weight\nA B 1\nC D 2\n", "A,B,5\nC,D,5\n"}},
	{"a-b u-v x-y", Options{}, []string{"a b\nu v\nx y\n", "u v\nx y\na b\n"}},
	{"ann-bob cy-di", Options{}, []string{"ann bob\ncy di\n"}},
	{"node1-node2 node3-node4", Options{}, []string{"node1 node2\nnode3 node4\n"}},
	{"(0, 0)-(0, 1) (0, 1)-(0, 2)", Options{}, []string{
		"(0, 0) (0, 1)\n(0, 1) (0, 2)\n", "(0, 0),(0, 1),{}\n(0, 1),(0, 2),{}\n", "[((0, 0), (0, 1)), ((0, 1), (0, 2))]", "((0, 0), (0, 1))\n((0, 1), (0, 2))\n",
	}},
	{"0,0-0,1 0,1-1,1", Options{}, []string{"0,0 0,1\n0,1 1,1\n"}},
	{"0-1 0-2 3", Options{}, []string{"[[1, 2], [0], [0], []]"}},
	{"0-1 0-2 1-2", Options{}, []string{"[[1, 2], [0, 2], [0, 1]]", "Bw\n"}},
	{"a b-c", Options{}, []string{"graph { subgraph x { subgraph s { a } } subgraph y { subgraph s { b } -- c } }", graphMLOf("undirected", `<node id="a"/><edge source="b" target="c"/>`)}},
	{"1-3 2 3-4 5", Options{}, []string{"5 2\n3\n\n1 4\n3\n\n"}},
	{"1-2 1-4 2-3 3-4", Options{Name: "cycle.graph"}, []string{"4 4\n2 4\n1 3\n2 4\n1 3\n"}},
	{"007-7 18446744073709551616-7 2000000000-9000000000000000000", Options{}, []string{"007 7\n7 18446744073709551616\n2000000000 9000000000000000000\n"}},
	{"0-1 2", Options{}, []string{"3 4\n0 1\n0 1\n1 0\n1 1\n"}},
	{"1-2 2-3 2-4", Options{Name: "g.CSV"}, []string{"4,2\n1,2\n2,3\n"}},
	{"c2 r1-c1 r2-c3", Options{}, []string{
		mm + "coordinate complex general\n2 3 3\n1 1 0 -1\n2 3 nan 1\n2 2 0 0.\n", mm + "array integer general\n2 3\n5\n0\n0\n0\n0\n-1\n", "2 3 2\n1 1\n2 3\n",
	}},
	{"r:ann-c:cook r:ann-c:sing r:bob", Options{}, []string{",cook,sing\nann,1,1\nbob,0,0\n"}},
	// The examples in the description of the formats.
	{"0-2 0-4 1-3 3-4 | 0-1 0-2 1-2 3 4 5-6", Options{}, []string{"DQc\n:Fa@x^\n", ">>graph6<<DQc\r\n\r\n:Fa@x^"}},
	{"0-2 0-4 1-3 3-4", Options{As: AsGraph}, []string{"&DI?AO?\n"}},

	// What the options choose.
	{"bob-zoë", Options{Case: IgnoreCase}, []string{"Bob zoë\nbob ZOE\u0308\n"}},
	{"A-a", Options{Case: KeepCase}, []string{"a A\n"}},
	{"1-2 2-3 4", Options{Format: Contest}, []string{"4 2\n1 2\n2 3\n"}},
	{"1-2 1-3 2-4", Options{Format: AdjacencyList}, []string{"1 2 3\n2 4\n"}},
	{"1-2 2-4", Options{Format: Edges}, []string{"1 2 3\n2 4\n"}},
	{"1-2 2-3 3-4", Options{Format: Matrix}, []string{"0 2 0 0\n2 0 3 0\n0 3 0 5\n0 0 5 0\n"}},
	{"a-b c-d d-e", Options{Header: NoHeader}, []string{"a,b\nc,d\nd,e\n"}},
	{"c-d d-e", Options{Header: WithHeader}, []string{"a,b\nc,d\nd,e\n"}},
	{"1-2 2-3", Options{Columns: "Node1,node2"}, []string{"node1,node2,start,end\n1,2,7,8\n2,3,8,9\n"}},
	{"1-2 2-3", Options{Columns: "2,4"}, []string{"x,1,y,2,z\nx,2,y,3,z\n", "a,b,c,d\n7,1,7,2\n7,2,7,3\n"}},
	{"Kim, Bo-Lee, Ann", Options{Separator: '|'}, []string{"Lee, Ann|Kim, Bo\n"}},
	{"1-2", Options{Missing: Skip}, []string{"1,2\n#N/A,3\n4,NA\n"}},
	{"NA-ZA", Options{Missing: AsName}, []string{"NA ZA\n"}},
	{"#x-ab #x-cd", Options{Hash: AsName}, []string{"# a comment\nab #x\n#x cd\n", "#x,ab\n#x,cd\n"}},
	{"#x-ab", Options{Hash: Skip}, []string{"ab #x\n#x cd\n"}},
	{"1-2 3", Options{Zeros: DropZeros}, []string{"1 2 5\n2 3 0\n"}},
	{"r1-c1 r2-c2", Options{Zeros: KeepZeros}, []string{mm + "coordinate real general\n2 2 2\n1 1 1\n2 2 0\n"}},
	{"1-2 2-3", Options{Member: "b.txt"}, []string{inZip("a.txt", "7 8\n", "in/b.txt", path3)}},
	{"r:1-c:1 r:1-c:x", Options{As: AsBipartite}, []string{"1 1\n1 x\n"}},
	{"r1-c2 r2-c1", Options{As: AsBipartite}, []string{mm + "coordinate pattern symmetric\n2 2 1\n2 1\n"}},
	{"c2 c3 c4 r1-c1 r2-c5", Options{As: AsBipartite}, []string{"7 0 0 0 0\n0 0 0 0 2\n"}},
	{"1-2", Options{As: AsGraph}, []string{
		mm + "coordinate pattern general\n2 2 1\n2 1\n", "# Directed graph: x\n1 2\n", "digraph { 1 -> 2 }", "1 -> 2\n", "source,target,type\n1,2,Directed\n",
	}},
}

func TestFormats(t *testing.T) {
	for _, c := range readable {
		for _, content := range c.texts {
			if got, err := readAll(content, c.options); err != nil || got != c.want {
				t.Errorf("%.200q: %q, error %v; want %q", content, got, err, c.want)
			}
		}
	}
}

// The message must name the option, and each of its two values must settle that doubt.
func TestTwoReadingsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"3 2\n1 2\n2 3\n":                           "format edges contest",
		"5 9\n1 2\n2 3\n":                           "format edges contest",
		"3 3 2\n0 0 1\n1 1 1\n":                     "format edges contest",
		"4 4\n2 4\n1 3\n2 4\n1 3\n":                 "format contest metis",
		"1 2 3\n2 4\n":                              "format edges adjlist",
		"1 2 3\n2 1 3\n3 1 2\n":                     "format edges adjlist",
		"0 2 0 0\n2 0 3 0\n0 3 0 5\n0 0 5 0\n":      "format edges matrix",
		"[[1,3],[0,2],[1,3],[0,2]]":                 "format edges neighbors",
		"a,b\nc,d\nd,e\n":                           "header yes no",
		"4\n0 1 2\n1\n2 3\n3\n":                     "header yes no",
		"4 3\n0 1 2\n1 0\n2 0 3\n3 2\n":             "header yes no",
		"person friend\nann bob\nbob cy\n":          "header yes no",
		"My circle\nann bob\nbob cy\n":              "header yes no",
		"source,target\nsource,a\na,b\n":            "header yes no",
		"Bob ann\nann bob\n":                        "case ignore keep",
		"node1,node2,start,end\n1,2,7,8\n2,3,8,9\n": "columns node1,node2 start,end",
		"employee,boss,from,to\n1,2,2001,2005\n":    "columns employee,boss from,to",
		"game,home,away\n1,5,6\n2,6,7\n":            "columns game,home home,away",
		"id,name,manager_id\n1,ann,2\n2,bob,3\n":    "columns id,name name,manager_id",
		"from to\n1 11 12\n2 12 13\n":               "columns 1,2 2,3",
		",A,B,C\na,0,1,0\nb,1,0,1\nc,0,1,0\n":       "as graph bipartite",
		"0.5 1 2\n0.7 2 3\n":                        "columns 1,2 2,3",
		"0 5 inf\n5 0 2\ninf 2 0\n":                 "format edges matrix",
		"u v\na b\nb c\n":                           "header yes no",
		"1 pp 2\n2 pp 3\n":                          "columns 1,2 1,3",
		"source,target\n1,2\n4,NA\n":                "missing skip name",
		"1,2\n#N/A,3\n":                             "missing skip name",
		"ab #x {}\n#x cd {}\n":                      "hash skip name",
		"from,to\n#go,python\nweb,python\n":         "hash skip name",
		inZip("a.txt", path3, "b.txt", path3):       "member a.txt b.txt",
	} {
		_, err := readAll(content, Options{})
		doubt, ok := errors.AsType[*AmbiguousError](err)
		if !ok || fmt.Sprint(doubt.Option, " ", doubt.Values[0], " ", doubt.Values[1]) != want || strings.Contains(err.Error(), "--") {
			t.Errorf("%.80q: error %v, want %s", content, err, want)
			continue
		}
		for _, value := range doubt.Values {
			options := map[string]Options{
				"format": {Format: Format(value)}, "header": {Header: Header(value)}, "case": {Case: Case(value)}, "columns": {Columns: value},
				"missing": {Missing: Doubt(value)}, "hash": {Hash: Doubt(value)}, "member": {Member: value}, "as": {As: Reading(value)},
			}[doubt.Option]
			_, err := readAll(content, options)
			if again, ok := errors.AsType[*AmbiguousError](err); ok && again.Option == doubt.Option {
				t.Errorf("%.80q with %s: error %v", content, value, err)
			}
		}
	}
}

func TestNotesTellWhatWasLeftOut(t *testing.T) {
	for content, want := range map[string]string{
		path3: "{ [] 0 [1 2] [] 0 true}",
		"# a\n# b\nRoads\n\nid,from,to,weight\n7,1,2,0\n# c\n8,2,3,1\n":         "{ [{1 2 comment} {3 3 title} {5 5 header} {7 7 comment}] 5 [from to] [id weight] 1 true}",
		tarred("m.mtx", mm+"coordinate real general\n%\n1 2 2\n1 1 0\n1 2 1\n"): "{m.mtx [{2 2 comment}] 1 [] [] 1 false}",
	} {
		if got := fmt.Sprint(only(strings.NewReader(content), Options{}).Notes); got != want {
			t.Errorf("%.60q: %s, want %s", content, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	corrupt := []byte(zipped(tarred("m/m.mtx", mm+"coordinate pattern general\n1 1 1\n1 1\n")))
	corrupt[len(corrupt)-6]++ // in the checksum
	for content, want := range map[string]string{
		"":                                    "no edges",
		"source,target\n":                     "no edges",
		"5 9\n1 2\n2 3\n":                     "where the file has 2",
		"1 2\n3\n":                            "line 2: \"3\" is not two vertices",
		"1 2\nNew York Boston\n":              "line 2: \"Boston\" after two vertices",
		"1 2\n2 3 4 5 6\n":                    "line 2: this row has 5 cells",
		",a,b,c\na,0,1,0\nb,1,x,1\nc,0,1,0\n": `line 3: "x" is not a number`,
		"[[], [1, 2]]":                        "is no neighbour",
		"[]":                                  "no edges",
		"ann\nbob cy di\ncy bob\ndi bob\n":    `line 1: "ann" may be a title, or a vertex`,
		"a-b\nb-c\n":                          "is not two vertices",
		"4\n0 1\n1 2\n2 3\n3 0\n":             "is not two vertices",
		"a\tb,c\nb\ta\nc\ta\n":                "several neighbours in one cell",
		"from,to\n1,\"[2, 3]\"\n2,[1]\n":      "several neighbours in one cell",
		" src | dst\n-----+-----\n 1 | 2\n 2 | 3\n(2 rows)\n": `line 5: "(2 rows)"`,
		"from,to\n1,2\n2,3,4\n":                               "line 3: this row has 3 cells",
		"a,b\n\"c,d\n":                                        "line 2: its quotes",
		"a,b\n\"c,d\nb,c\",d\n":                               "line 2: a name in quotes",
		"1,2\n2,3\nTotal,5\n":                                 "line 3: the last row is a total",
		"[(1, 2), (2, 3)":                                     "does not close",
		"[[1, 2], ..., [8, 9]]":                               "a part left out",
		"(1, 2)\n7 8\n":                                       "line 2: expected a list",

		`{"nodes": [1, 2], "edges": [[1, 2]]}`: "JSON objects",
		`[{"source": 1, "target": 2}]`:         "JSON objects",
		`{"source": [1, 2], "target": [2, 3]}`: "its keys name columns",

		"a -> b\n": `directed, and matchings decide the path game only on undirected graphs: the arc from "a" to "b" has no reverse`,
		"# Directed graph (each unordered pair of nodes is saved once): x\n1 2\n": "directed",
		"% asym unweighted\n1 2\n2 1\n2 3\n":                                      "directed",
		"Source,Target,Type\n1,2,Directed\n":                                      "directed",
		"0 1 0\n0 0 1\n0 0 0\n":                                                   "directed",
		graphMLOf("directed", `<edge source="1" target="2"/>`):                    "directed",
		"digraph { a -> b }":                                                      "directed",
		"graph {\n a -> b }":                                                      "line 2: a graph has --",
		"&DI?AO?\n":                                                               "directed",
		"p sp 2 1\na 1 2 3\n":                                                     "directed",

		"graph [\n node [ id 0 ]\n]\n":                       "GML",
		"Creator \"x\"\ngraph\n[\n]\n":                       "GML",
		"*Vertices 2\n1 \"a\"\n2 \"b\"\n*Edges\n1 2\n":       "Pajek",
		"1 Ann\n2 Bo\n#\n1 2\n":                              "TGF",
		"# a\nb 1\n# b\nc 2\n":                               "LGL",
		"c x\np cnf 3 2\n1 2 3 0\n":                          "CNF",
		"A title\n 3 1 1 1\nrua 2 2 2 0\n(16I5) (16I5)\n":    "Rutherford-Boeing",
		`<?xml version="1.0"?><gexf></gexf>`:                 "GEXF",
		inZip("[Content_Types].xml", "", "xl/sheet.xml", ""): "spreadsheet",
		"\xfd7zXZ\x00\x00":                                   "xz",

		graphMLOf("undirected", "\n<hyperedge/>"):          "line 2: a hyperedge",
		graphMLOf("undirected", "</graph><graph>"):         "more than one graph",
		graphMLOf("undirected", "<node id='1'>"):           "syntax error on line 1",
		graphMLOf("", strings.Repeat("<a>", 1e4)):          "nested more than",
		"p edge 3 2\ne 1 2\n":                              "declares 2 entries, but the file has 1",
		"p edge 3 1\ne 1 4\n":                              "line 2: the entry 1 4 is outside",
		"graph {\n a -- \n}":                               "line 3: expected a name",
		"graph { \"a }":                                    "does not end",
		"graph {} graph {}":                                "after one graph",
		"graph " + strings.Repeat("{", 1e4):                "nested more than",
		"DQc\nDQ\n":                                        "line 2: 1 bytes of edges",
		"~~~~~~~~\n":                                       "do not fit",
		"\x89PNG\x00":                                      "not a text file",
		"PK\x03\x04\x00":                                   "not a valid zip",
		zipped(path3)[:25]:                                 "unexpected EOF",
		string(corrupt):                                    "checksum",
		zipped(zipped(zipped(zipped(zipped(path3))))):      "packed more than",
		mm + "coordinate real general\n2 2 2\n1 1 1\n":     "declares 2 entries, but the file has 1",
		mm + "coordinate real general\n2 2 1\n1 1\n":       "line 3: the entry has no value",
		mm + "coordinate real general\n2 2 1\n1 1 x\n":     `line 3: "x" is not a number`,
		mm + "coordinate pattern general\n2 2 1\n0 1\n":    "outside",
		mm + "coordinate pattern symmetric\n2 3 0\n":       "not square",
		mm + "array real general\n1000000 1000000000\n1\n": "but the file has 1",
		mm + "coordinate real\n":                           "line 1: expected",
	} {
		if _, err := readAll(content, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: error %v, want %q", content, err, want)
		}
	}
}

func TestWhatUnpacksIsBounded(t *testing.T) {
	// A gzip file may be many, one after another. These make 4 GB.
	bomb := zipped(strings.Repeat(zipped(strings.Repeat(strings.Repeat(" ", 1023)+"\n", 1<<10)), 4<<10))
	c := testkit.Must(unpack(strings.NewReader(bomb), "", ""))
	if n, err := io.Copy(io.Discard, c); err == nil || !strings.Contains(err.Error(), "unpack it first") || n > 2*freeBytes {
		t.Errorf("%d bytes, error %v", n, err)
	}
}
