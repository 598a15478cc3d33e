package graphfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/matching"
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
	return strings.HasPrefix(sample[0], ">>") || !slices.ContainsFunc(sample, func(line string) bool {
		return strings.ContainsFunc(strings.TrimLeft(strings.TrimSpace(line), ":;&"), func(r rune) bool { return r < 63 || r > 126 })
	})
}

func (in *input) readGraph6(yield func(*File) bool) error {
	var previous *sixGraph
	for in.Next() {
		line := trimGraph6(in.Bytes())
		if len(line) == 0 {
			continue
		}
		g, err := decodeSix(line, previous)
		if err != nil {
			return in.Errorf("%w", err)
		}
		// Building renumbers the edges, and an incremental line may need them.
		kept := *g.builder
		if previous = (&sixGraph{&kept, g.format, g.order}); g.order > int64(len(g.edges)) {
			kept.edges = slices.Clone(g.edges)
		}
		f, err := g.finishDeclared(g.format, 0, g.order)
		if err != nil {
			return in.Errorf("%w", err)
		}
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

func decodeSix(line []byte, previous *sixGraph) (*sixGraph, error) {
	g, kind := &sixGraph{builder: newBuilder(false), format: Graph6}, line[0]
	if kind == '&' {
		return nil, ErrDirected
	}
	if kind == ':' || kind == ';' {
		g.format, line = Sparse6, line[1:]
	}
	if i := slices.IndexFunc(line, func(c byte) bool { return c < 63 || c > 126 }); i >= 0 {
		return nil, fmt.Errorf("%q has no place in %s", line[i], g.format)
	}
	stream := &bitStream{data: line}
	if kind == ';' {
		if previous == nil {
			return nil, errors.New("an incremental sparse6 graph needs a graph before it")
		}
		g.order, g.sets, g.edges = previous.order, previous.sets, previous.edges
		err := g.decodeSparse(stream)
		g.edges = toggled(g.edges, len(previous.edges))
		return g, err
	}
	// The order takes 6 bits; or 18 after one byte 126; or 36 after two.
	width := 6
	if bytes.HasPrefix(line, []byte("~~")) {
		width, stream.data = 36, line[2:]
	} else if bytes.HasPrefix(line, []byte("~")) {
		width, stream.data = 18, line[1:]
	}
	order, ok := stream.read(width)
	if g.order = int64(order); !ok {
		return nil, errors.New("it ends before its number of vertices does")
	}
	if g.format == Sparse6 {
		return g, g.decodeSparse(stream)
	}
	return g, g.decodeDense(stream.data)
}

// decodeDense reads the upper triangle of the adjacency matrix, column by column.
func (g *sixGraph) decodeDense(data []byte) error {
	if g.order > matching.MaxVertices || (g.order*(g.order-1)/2+5)/6 != int64(len(data)) {
		return fmt.Errorf("%d bytes of edges do not fit a graph6 graph on %d vertices", len(data), g.order)
	}
	v, start := 1, 0 // column v starts at that bit
	for i, c := range data {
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
func toggled(edges []matching.Edge, old int) (result []matching.Edge) {
	present := map[matching.Edge]bool{}
	for i, e := range edges {
		present[e] = i < old || !present[e]
	}
	for _, e := range edges {
		if present[e] {
			result, present[e] = append(result, e), false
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
