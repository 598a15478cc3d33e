package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// graph6 and sparse6 are Brendan McKay's formats for nauty: one graph a line, as
// a string of bits, six to a byte, each byte plus 63. Vertices count from 0.

var graph6Headers = []string{">>graph6<<", ">>sparse6<<", ">>digraph6<<"}

func trimGraph6(line []byte) []byte {
	line = trim(line)
	for _, header := range graph6Headers {
		line = bytes.TrimPrefix(line, []byte(header))
	}
	return line
}

// looksLikeGraph6 reports whether the first lines are all in the formats' alphabet.
func looksLikeGraph6(sample []string) bool {
	if len(sample) == 0 {
		return false
	}
	return strings.HasPrefix(sample[0], ">>") || isWholeGraph(sample[0]) && !slices.ContainsFunc(sample, func(line string) bool {
		return strings.ContainsFunc(strings.TrimLeft(strings.TrimSpace(line), ":;&"), func(r rune) bool { return r < 63 || r > 126 })
	})
}

// isWholeGraph tells a first line from text in the same alphabet, such as ann|bob.
func isWholeGraph(line string) bool {
	code := trimGraph6([]byte(line))
	if len(code) == 0 || bytes.IndexByte(code[:min(len(code), 2)], '~') >= 0 {
		return len(code) > 0 // too large to have been sampled whole
	}
	_, err := decodeSix(code, nil, AsGraph)
	return err == nil
}

func (in *input) readGraph6(yield func(*File) bool) error {
	var previous *sixGraph // nil, or last
	var last sixGraph
	var kept builder
	for in.Next() {
		line := trimGraph6(in.Bytes())
		if len(line) == 0 {
			continue
		}
		g, err := decodeSix(line, previous, in.As)
		if err != nil {
			return in.Errorf("%w", err)
		}
		// Building a graph that omits vertices renumbers its edges, and an incremental line may need them.
		kept = *g.builder
		last = sixGraph{&kept, g.format, g.order}
		previous = &last
		if g.order > freeVertices {
			kept.edges, err = memory.Clone(g.edges)
		}
		if err != nil {
			return err
		}
		f, err := g.finishDeclared(g.format, 0, g.order)
		if err != nil {
			return in.Errorf("%w", err)
		}
		f.Notes.Member = in.notes.Member
		if !yield(f) {
			return nil
		}
	}
	if previous == nil {
		return cmp.Or(in.Err(), errors.New("it holds no graph"))
	}
	return in.Err()
}

// A sixGraph is one decoded line.
type sixGraph struct {
	*builder
	format Format
	order  int64
}

func decodeSix(line []byte, previous *sixGraph, as Reading) (*sixGraph, error) {
	g, kind := &sixGraph{builder: newBuilder(as), format: Graph6}, line[0]
	g.undirected = kind != '&'
	if kind == '&' {
		g.directed, line = true, line[1:]
	}
	if kind == ':' || kind == ';' {
		g.format, line = Sparse6, line[1:]
	}
	if i := slices.IndexFunc(line, func(c byte) bool { return c < 63 || c > 126 }); i >= 0 {
		return nil, fmt.Errorf("%q has no place in %s", line[i], g.format)
	}
	stream := &bitStream{data: line}
	if kind == ';' {
		if previous == nil || previous.directed {
			return nil, errors.New("an incremental sparse6 graph needs a graph before it")
		}
		g.order, g.sets, g.edges = previous.order, previous.sets, previous.edges
		const mapBytes = 48 // for an edge
		if err := cmp.Or(g.decodeSparse(stream), memory.Reserve(mapBytes*float64(len(g.edges)))); err != nil {
			return nil, err
		}
		g.edges = toggled(g.edges, len(previous.edges))
		return g, nil
	}
	// The order takes 6 bits; or 18 after one byte 126; or 36 after two.
	width := 6
	if bytes.HasPrefix(line, []byte("~~")) {
		width, stream.data = 36, line[2:]
	} else if bytes.HasPrefix(line, []byte("~")) {
		width, stream.data = 18, line[1:]
	}
	order, ok := stream.read(width)
	if !ok {
		return nil, errors.New("it ends before its number of vertices does")
	}
	g.order = int64(order)
	if g.format == Sparse6 {
		return g, g.decodeSparse(stream)
	} else if g.directed {
		return g, g.decodeArcs(stream)
	}
	return g, g.decodeDense(stream.data)
}

// decodeDense reads the upper triangle of the adjacency matrix, column by column.
func (g *sixGraph) decodeDense(data []byte) error {
	if g.order > csr.MaxVertices || (g.order*(g.order-1)/2+5)/6 != int64(len(data)) {
		return fmt.Errorf("%d bytes of edges do not fit a graph6 graph on %d vertices", len(data), g.order)
	}
	count := 0
	for _, c := range data {
		count += bits.OnesCount8(c - 63)
	}
	var err error
	g.edges, err = memory.Grow(g.edges, count)
	if err != nil {
		return err
	}
	v, start := 1, 0 // column v starts at that bit
	for i, c := range data {
		// The first of a byte's six bits is its highest, so they are turned round.
		for six := bits.Reverse8((c - 63) << 2); six != 0; six &= six - 1 {
			at := 6*i + bits.TrailingZeros8(six)
			for ; at >= start+v; v++ {
				start += v
			}
			if int64(v) >= g.order {
				return errors.New("its padding is not zero, so it is not graph6")
			}
			if err := g.add(int32(at-start), int32(v)); err != nil {
				return err
			}
		}
	}
	return nil
}

// decodeArcs reads digraph6: the whole adjacency matrix, row by row.
func (g *sixGraph) decodeArcs(stream *bitStream) (err error) {
	if g.order > csr.MaxVertices || (g.order*g.order+5)/6 != int64(len(stream.data)) {
		return fmt.Errorf("%d bytes of arcs do not fit a digraph6 graph on %d vertices", len(stream.data), g.order)
	}
	for i := int64(0); i < g.order*g.order && err == nil; i++ {
		if bit, _ := stream.read(1); bit == 1 {
			err = g.add(int32(i/g.order), int32(i%g.order))
		}
	}
	return err
}

// decodeSparse reads pairs of a bit, which steps to the next vertex, and a
// number, which is a vertex to jump up to or a lower one to join.
func (g *sixGraph) decodeSparse(stream *bitStream) error {
	width, order := bits.Len64(uint64(max(g.order-1, 0))), uint64(g.order)
	for v := uint64(0); v < order; {
		pair, ok := stream.read(1 + width)
		if !ok {
			break
		}
		v += pair >> width
		if x := pair &^ (1 << width); x > v {
			v = x
		} else if v < order {
			if err := g.addNumbers(x, v); err != nil {
				return err
			}
		}
	}
	return nil
}

// toggled returns the edges that are among the first old ones or among the
// rest, but not both.
func toggled(edges []csr.Edge, old int) (result []csr.Edge) {
	present := map[csr.Edge]bool{}
	for i, e := range edges {
		present[e] = i < old || !present[e]
	}
	for _, e := range edges {
		if present[e] {
			result = append(result, e)
			present[e] = false
		}
	}
	return result
}

type bitStream struct {
	data  []byte
	held  uint64
	count int
}

// read returns the next n bits, or reports false if there are fewer.
func (s *bitStream) read(n int) (uint64, bool) {
	for ; s.count < n; s.data, s.count = s.data[1:], s.count+6 {
		if len(s.data) == 0 {
			return 0, false
		}
		s.held = s.held<<6 | uint64(s.data[0]-63)
	}
	s.count -= n
	return s.held >> s.count & (1<<n - 1), true
}
