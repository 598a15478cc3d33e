package graphfile

import (
	"cmp"
	"slices"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

const maxDOTDepth = 100 // of subgraphs

// A dotParser follows the grammar in Graphviz's "DOT Language", one method a
// rule. It keeps the nodes and edges, and builds no tree. gonum's parser is no
// substitute: it rejects joined strings, Latin-1 and keywords in mixed case.
type dotParser struct {
	dotScanner
	*builder
	depth     int
	mentioned []int32 // the nodes in the open subgraphs and statements

	// A subgraph's name holds within the one around it.
	scope *subgraph
	tab   memory.Tab
}

// A subgraph may be opened again, and then goes on with the nodes that it has.
type subgraph struct {
	nodes  []int32
	inside map[string]*subgraph
}

func (in *input) readDOT() (*File, error) {
	var source []byte
	for in.Next() {
		var err error
		source, err = memory.Grow(source, len(in.Bytes())+1)
		if err != nil {
			return nil, err
		}
		source = append(source, in.Bytes()...)
		source = append(source, '\n')
	}
	p := dotParser{dotScanner: dotScanner{source: source}, builder: newBuilder(in.As), scope: new(subgraph)}
	p.next()
	p.accept("strict")
	p.directed = p.accept("digraph")
	p.undirected = !p.directed
	if p.undirected {
		p.expect("graph")
	}
	p.accept(dotID)
	p.block()
	p.accept(";")
	if p.token != "" {
		p.fail("expected the end of the file after one graph")
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.finish(DOT)
}

func (p *dotParser) block() {
	p.depth++
	if p.depth > maxDOTDepth {
		p.fail("subgraphs are nested more than %d deep", maxDOTDepth)
	}
	p.expect("{")
	for p.token != "}" && p.token != "" {
		p.statement()
		p.accept(";")
		if p.depth == 1 {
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
	if p.token == dotID && p.isBefore('=') {
		p.next()
		p.next()
		p.expect(dotID)
		return
	}
	operator, other := "--", "->"
	if p.directed {
		operator, other = other, operator
	}
	from := p.end()
	if p.token != operator {
		p.join(from, nil)
	}
	for p.accept(operator) {
		to := p.end()
		p.join(from, to)
		from = to
	}
	if p.token == other {
		p.fail("a graph has -- between its nodes, and one that is directed has ->")
	}
	p.attributes()
}

// isBefore reports whether the token after this one starts with c.
func (p *dotParser) isBefore(c byte) bool {
	ahead := p.dotScanner
	ahead.skip()
	return ahead.at < len(ahead.source) && ahead.source[ahead.at] == c
}

// end reads one end of an edge, and returns its nodes.
func (p *dotParser) end() []int32 {
	start := len(p.mentioned)
	if p.token == "subgraph" || p.token == "{" {
		p.subgraph()
		return p.mentioned[start:]
	}
	for more := true; more; more = p.accept(",") {
		p.mention(p.sets[0].name(p.id))
		p.expect(dotID)
		for p.accept(":") {
			p.expect(dotID) // a port
		}
	}
	return p.mentioned[start:]
}

func (p *dotParser) subgraph() {
	start, outer, own := len(p.mentioned), p.scope, new(subgraph)
	named := p.accept("subgraph") && p.token == dotID
	if named {
		if outer.inside == nil {
			outer.inside = map[string]*subgraph{}
		}
		own = cmp.Or(outer.inside[string(p.id)], own)
		outer.inside[string(p.id)] = own
		p.next()
	}
	p.scope = own
	p.block()
	p.scope = outer
	p.mention(own.nodes...)
	nodes := p.distinct(p.mentioned[start:])
	p.mentioned = p.mentioned[:start+len(nodes)]
	if named {
		const subgraphBytes, nodeBytes = 400, 4
		p.check(p.tab.Add(subgraphBytes + nodeBytes*len(nodes)))
		own.nodes = slices.Clone(nodes)
	}
}

// distinct drops the repeats among some nodes, in place. Only arcs need their order kept.
func (p *dotParser) distinct(nodes []int32) []int32 {
	if !p.keepsDirections {
		slices.Sort(nodes)
		return slices.Compact(nodes)
	}
	if err := memory.Reserve(mapEntryBytes * float64(len(nodes))); err != nil {
		p.check(err)
		return nodes[:0]
	}
	seen := map[int32]bool{}
	return slices.DeleteFunc(nodes, func(node int32) bool {
		again := seen[node]
		seen[node] = true
		return again
	})
}

func (p *dotParser) mention(nodes ...int32) {
	var err error
	p.mentioned, err = memory.Append(p.mentioned, nodes...)
	p.check(err)
}

func (p *dotParser) check(err error) {
	if err != nil {
		p.fail("%w", err)
	}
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

// join adds an edge from each of some nodes to each of some others.
func (p *dotParser) join(from, to []int32) {
	count := len(from) * len(to)
	if count == 0 {
		// There is no edge, but the nodes still exist.
		for _, node := range slices.Concat(from, to) {
			p.check(push(&p.mentions, node, node))
		}
		return
	}
	err := csr.CheckSize(0, len(p.edges)+count)
	if err == nil && count > 1 {
		p.edges, err = memory.Grow(p.edges, count)
	}
	for i := 0; i < count && err == nil; i++ {
		err = p.add(from[i/len(to)], to[i%len(to)])
	}
	p.check(err)
}
