package graphfile

import (
	"errors"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

const (
	maxDOTBytes = 1 << 30 // the file is held in memory
	maxDOTDepth = 100     // of subgraphs
)

// A dotParser follows the grammar in Graphviz's "DOT Language", one method a
// rule. It keeps the nodes and edges, and builds no tree. gonum's parser is no
// substitute: it rejects joined strings, Latin-1 and keywords in mixed case.
type dotParser struct {
	dotScanner
	*builder
	depth     int
	mentioned []int32            // the nodes in the open subgraphs and statements
	subgraphs map[string][]int32 // the nodes of each named one so far
}

func (in *input) readDOT() (*File, error) {
	limit := min(maxDOTBytes, memory.Limit()/8)
	source, err := in.Rest(limit + 1)
	if err != nil {
		return nil, err
	}
	if int64(len(source)) > limit {
		return nil, errors.New("a DOT file is limited to 1 GiB, and to an eighth of the memory; use an edge list")
	}
	p := dotParser{dotScanner: dotScanner{source: source}, builder: newBuilder(false), subgraphs: map[string][]int32{}}
	p.next()
	if p.accept("strict"); p.token == "digraph" {
		p.fail("%w", ErrDirected)
	}
	p.expect("graph")
	p.accept(dotID)
	if p.block(); p.token != "" {
		p.fail("expected the end of the file after one graph")
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.finish(DOT)
}

func (p *dotParser) block() {
	if p.depth++; p.depth > maxDOTDepth {
		p.fail("subgraphs are nested more than %d deep", maxDOTDepth)
	}
	for p.expect("{"); p.token != "}" && p.token != ""; p.accept(";") {
		if p.statement(); p.depth == 1 {
			p.mentioned = p.mentioned[:0]
		}
	}
	p.expect("}")
	p.depth--
}

func (p *dotParser) statement() {
	if p.accept("graph") || p.accept("node") || p.accept("edge") {
		p.attributes()
		return
	}
	if ahead := p.dotScanner; ahead.accept(dotID) && ahead.accept("=") {
		p.dotScanner = ahead
		p.expect(dotID)
		return
	}
	from := p.end()
	if p.token != "--" {
		for _, node := range from {
			p.join([]int32{node}, []int32{node}) // a loop makes it a vertex
		}
	}
	for p.accept("--") {
		to := p.end()
		p.join(from, to)
		from = to
	}
	p.attributes()
}

// end reads one end of an edge, and returns its nodes.
func (p *dotParser) end() []int32 {
	start := len(p.mentioned)
	if p.token == "subgraph" || p.token == "{" {
		name := ""
		if p.accept("subgraph") && p.token == dotID {
			name = string(p.id)
			p.next()
		}
		p.block()
		p.mentioned = append(p.mentioned, p.subgraphs[name]...)
		slices.Sort(p.mentioned[start:])
		p.mentioned = p.mentioned[:start+len(slices.Compact(p.mentioned[start:]))]
		if name != "" {
			p.subgraphs[name] = slices.Clone(p.mentioned[start:])
		}
		return p.mentioned[start:]
	}
	for more := true; more; more = p.accept(",") {
		p.mentioned = append(p.mentioned, p.sets[0].name(p.id))
		for p.expect(dotID); p.accept(":"); {
			p.expect(dotID) // a port
		}
	}
	return p.mentioned[start:]
}

func (p *dotParser) attributes() {
	for p.accept("[") {
		for p.accept(dotID) {
			if p.accept("=") {
				p.expect(dotID)
			}
			_ = p.accept(",") || p.accept(";")
		}
		p.expect("]")
	}
}

func (p *dotParser) join(from, to []int32) {
	if len(from) == 0 || len(to) == 0 {
		// There is no edge, but the other end's nodes still exist.
		for _, node := range slices.Concat(from, to) {
			p.join([]int32{node}, []int32{node})
		}
		return
	}
	var err error
	if count := len(from) * len(to); count > 1 {
		err = matching.CheckSize(0, int64(len(p.edges)+count))
	}
	for i := 0; i < len(from)*len(to) && err == nil; i++ {
		err = p.add(from[i/len(to)], to[i%len(to)])
	}
	if err != nil {
		p.fail("%w", err)
	}
}
