package graphfile

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/matching"
)

// A File is a graph that was read, and the names of its vertices.
//
// A header may declare far more vertices than the edges touch. Then Graph holds
// one of the untouched vertices (one row and one column, if bipartite), which
// stands for them all; see [File.Omitted].
type File struct {
	Graph   *matching.Graph
	Format  Format
	Reading Reading

	// The vertices of a graph are all in sides[0]. Rows come before columns.
	sides []*side
}

// A side names a set of vertices: first the numbered ones, then the others.
type side struct {
	prefix string

	// If the file declares its vertices, they are count numbers from first.
	declared     bool
	first, count int64

	size    int      // its vertices in the graph
	numbers []int64  // ascending; nil if they are the size numbers from first
	large   []uint64 // numbers that came too large for a code
	names   []string

	index func() map[string]int // of large and names
}

func (s *side) numbered() int { return s.size - len(s.large) - len(s.names) }

// omitted counts the declared vertices that the graph does not hold.
func (s *side) omitted() int64 {
	if !s.declared {
		return 0
	}
	return s.count - int64(s.size)
}

func (s *side) name(v int) string {
	switch rest := v - s.numbered(); {
	case rest >= len(s.large):
		return s.prefix + s.names[rest-len(s.large)]
	case rest >= 0:
		return s.prefix + strconv.FormatUint(s.large[rest], 10)
	case s.numbers != nil:
		return s.prefix + strconv.FormatInt(s.numbers[v], 10)
	}
	return s.prefix + strconv.FormatInt(s.first+int64(v), 10)
}

// find returns the vertex with a name, which has no prefix, or -1. For a vertex
// that is omitted, it returns one that stands for it.
func (s *side) find(name string, isolated func(v int) bool) int {
	n, err := strconv.ParseInt(name, 10, 64)
	if err == nil && (s.declared || strconv.FormatInt(n, 10) == name) {
		if v, ok := slices.BinarySearch(s.numbers, n); ok {
			return v
		}
		if s.numbers == nil && n >= s.first && n-s.first < int64(s.numbered()) {
			return int(n - s.first)
		}
		for v := 0; s.declared && n >= s.first && n-s.first < s.count; v++ {
			if isolated(v) {
				return v
			}
		}
	}
	for _, spelling := range []string{name, norm.NFC.String(name), norm.NFC.String(strings.ToLower(name))} {
		if v, ok := s.index()[spelling]; ok {
			return v
		}
	}
	return -1
}

func newFile(format Format, sides []*side, edges []matching.Edge) (f *File, err error) {
	f = &File{Format: format, Reading: AsGraph, sides: sides}
	for i, s := range sides {
		if len(sides) == 2 {
			if s.prefix = "rc"[i : i+1]; !s.declared {
				s.prefix += ":"
			}
		}
		s.index = sync.OnceValue(func() map[string]int {
			index := map[string]int{}
			for v := s.numbered(); v < s.size; v++ {
				index[s.name(v)[len(s.prefix):]] = v
			}
			return index
		})
	}
	if len(sides) == 2 {
		f.Reading = AsBipartite
		f.Graph, err = matching.FromEntries(sides[0].size, sides[1].size, edges)
	} else {
		f.Graph, err = matching.FromEdges(sides[0].size, edges)
	}
	return f, err
}

// Rows returns how many of Graph's vertices are rows. In a graph, all are.
func (f *File) Rows() int { return f.sides[0].size }

// Omitted returns how many rows and columns Graph lacks. None has an edge. The
// vertices of a graph count as rows.
func (f *File) Omitted() (rows, cols int64) {
	if len(f.sides) == 2 {
		cols = f.sides[1].omitted()
	}
	return f.sides[0].omitted(), cols
}

// Name returns a vertex's name in the file. Rows and columns are r1 and c1 if
// a header numbers them, and otherwise r:name and c:name.
func (f *File) Name(v int) string {
	if v >= f.Rows() {
		return f.sides[1].name(v - f.Rows())
	}
	return f.sides[0].name(v)
}

// Find returns the vertex with a name. A row or a column needs its prefix only
// if there is one of each. An omitted vertex gives one that stands for it.
func (f *File) Find(name string) (int, error) {
	var found []int
	for i, s := range f.sides {
		offset := i * f.Rows()
		isolated := func(v int) bool { return len(f.Graph.AppendNeighbors(nil, offset+v)) == 0 }
		if bare, ok := strings.CutPrefix(name, s.prefix); ok {
			if v := s.find(bare, isolated); v >= 0 {
				return offset + v, nil
			}
		}
		if v := s.find(name, isolated); v >= 0 {
			found = append(found, offset+v)
		}
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("no vertex is named %s", text.Quote(name))
	case 2:
		return 0, fmt.Errorf("%s is a row and a column; write %s or %s", text.Quote(name),
			text.Quote(f.sides[0].prefix+name), text.Quote(f.sides[1].prefix+name))
	}
	return found[0], nil
}

// Vertices yields the name of every vertex in the file, with its number in
// Graph, or -1 if it is omitted.
func (f *File) Vertices() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for i, s := range f.sides {
			v := 0
			for k := range int64(s.size) + s.omitted() {
				if s.omitted() > 0 && (v == s.size || s.numbers[v] != s.first+k) {
					if !yield(s.prefix+strconv.FormatInt(s.first+k, 10), -1) {
						return
					}
					continue
				}
				if !yield(s.name(v), i*f.Rows()+v) {
					return
				}
				v++
			}
		}
	}
}
