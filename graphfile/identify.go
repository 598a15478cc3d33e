package graphfile

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Most formats name themselves in their first lines. What does not is a table,
// whose readings are in readings.go.

// A signature is how a format starts, in lower case and after any white space.
type signature struct {
	format Format // or "" for one that is refused
	name   string
	hint   string // text that the start must hold, which spares compiling the pattern
	start  string
}

const (
	anyComments = `(?:\s|//[^\n]*|#[^\n]*|/\*(?s:.*?)\*/)*`
	xmlProlog   = `(?:\s|<\?(?s:.*?)\?>|<!--(?s:.*?)-->|<!doctype[^>]*>)*`
	dimacsStart = `(?:\s|[c#%][^\n]*\n)*p\s+`
)

var signatures = []signature{
	{MatrixMarket, "", "%matrixmarket", `(?:\s|[#%][^\n]*\n)*%?%matrixmarket`},
	{"", "a CNF formula", "cnf", dimacsStart + `w?cnf\s`},
	{DIMACS, "", "p", dimacsStart + `[a-z]\S*\s+\d+\s+\d+`},
	{DOT, "", "{", anyComments + `(?:strict\s+)?(?:di)?graph\b\s*(?:"(?:[^"\\]|\\.)*"|[^\s{",;]*)` + anyComments + `\{`},
	{GraphML, "", "graphml", xmlProlog + `<(?:\w+:)?graphml`},
	{"", "GEXF", "gexf", xmlProlog + `<gexf`},
	{"", "XML or HTML", "<", `<\?xml|` + xmlProlog + `<(?:html|svg)`},
	{"", "GML", "[", `(?:\s|#[^\n]*|(?:creator|version)\s[^\n]*)*graph\s*\[`},
	{"", "Pajek", "*", `(?:\s|%[^\n]*)*\*(?:vertices|network|arcs|edges)\b`},
	{"", "UCINET's DL", "dl", `dl[\s,]+n[a-z]?\s*=`},
	{"", "LEDA", "leda.graph", `(?:\s|#[^\n]*)*leda\.graph`},
	{"", "Rutherford-Boeing or Harwell-Boeing", "(", `[^\n]*\n(?:\s*\d+){4,5}\s*\n[rcipq][suhzr][ae](?:\s+\d+){3,4}\s*\n\s*\(`},
}

// endings are what a file's name says, where its content does not.
var endings = map[string]Format{
	".csv": Edges, ".tsv": Edges, ".edges": Edges, ".edgelist": Edges, ".el": Edges,
	".adjlist": AdjacencyList, ".graph": METIS, ".metis": METIS,
	".mtx": MatrixMarket, ".mm": MatrixMarket, ".dot": DOT, ".gv": DOT, ".graphml": GraphML,
	".g6": Graph6, ".s6": Graph6, ".d6": Graph6, ".col": DIMACS, ".clq": DIMACS, ".dimacs": DIMACS,
}

var refusedEndings = map[string]string{".tgf": "TGF", ".lgl": "LGL"}

func (in *input) ending() string { return strings.ToLower(path.Ext(in.Name)) }

// identify sets the format, unless the file is a table.
func (in *input) identify() error {
	const enough = 1 << 20 // bytes, for any signature behind its comments
	var start []byte
	for sample := in.Sample(); len(start) < enough && sample.Next(); {
		line := sample.Bytes()
		start = append(start, line[:min(len(line), enough)]...)
		start = append(start, '\n')
	}
	switch {
	case in.Err() != nil:
		return in.Err()
	case bytes.IndexByte(start, 0) >= 0:
		return errors.New("it is not a text file")
	case in.Format != "":
		return nil
	}
	lower := string(bytes.ToLower(start))
	for _, s := range signatures {
		if s.format == DOT && in.As == AsDirected && regexp.MustCompile(`^`+anyComments+`(?:di)?graph\s*=`).MatchString(lower) {
			continue // a Python dictionary
		}
		if strings.Contains(lower, s.hint) && regexp.MustCompile(`^\s*(?:`+s.start+`)`).MatchString(lower) {
			in.Format = s.format
			return refuse(s.name)
		}
	}
	lines := strings.FieldsFunc(string(start), func(r rune) bool { return r == '\n' })
	switch named := endings[in.ending()]; {
	case looksLikeGraph6(lines):
		in.Format = Graph6
	case isTGF(lines):
		return refuse("TGF")
	case isLGL(lines):
		return refuse("LGL")
	case !slices.Contains([]Format{Edges, METIS}, named):
		in.Format = named
	}
	return refuse(refusedEndings[in.ending()])
}

// refuse returns the error for a format that is known, and not read.
func refuse(name string) error {
	if name == "" {
		return nil
	}
	return fmt.Errorf("it is %s, which is not read; save it as an edge list, GraphML or Matrix Market", name)
}

// isTGF reports whether a lone # parts a list of vertices from edges among them.
func isTGF(lines []string) bool {
	middle := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "#") })
	if middle < 1 || middle == len(lines)-1 || strings.TrimSpace(lines[middle]) != "#" {
		return false
	}
	declared := map[string]bool{}
	for _, line := range lines[:middle] {
		declared[firstWord(line)] = true
	}
	return len(declared) == middle && !slices.ContainsFunc(lines[middle+1:], func(line string) bool {
		words := strings.Fields(line)
		return len(words) > 0 && (len(words) < 2 || !declared[words[0]] || !declared[words[1]])
	})
}

// isLGL reports whether lines "# vertex" head lists of neighbours and weights.
func isLGL(lines []string) bool {
	heads, neighbors := map[string]bool{}, map[string]bool{}
	for _, line := range lines {
		switch words := strings.Fields(line); {
		case len(words) == 2 && words[0] == "#":
			heads[words[1]] = true
		case len(words) > 2 || len(heads) == 0:
			return false
		default:
			neighbors[firstWord(line)] = true
		}
	}
	for head := range heads {
		if neighbors[head] && len(heads) > 1 {
			return true
		}
	}
	return false
}

func firstWord(line string) string {
	for word := range strings.FieldsSeq(line) {
		return word
	}
	return ""
}
