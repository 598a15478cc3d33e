package graphfile

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/matching"
)

// A File is a graph that was read, and the names of its vertices. The zero File
// has none, and a vertex that is out of range has the name "".
//
// A header may declare far more vertices than the edges touch. Graph then omits
// the untouched ones. They keep their names, under numbers from [File.Order] up.
type File struct {
	Graph   *matching.Graph // nil if Reading is [AsDirected]
	Format  Format
	Reading Reading
	Notes   Notes

	// The vertices of a graph are all in sides[0]. Rows come before columns.
	sides   []*side
	digraph digraph

	// A matrix that was read as a graph keeps its entries, with its diagonal and their directions.
	entries  []csr.Edge
	isMatrix bool
	mirrored bool // each stands for its mirror image too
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

	// The file's numbers for its first vertex in the graph and, if that omits
	// any, for the first that it declares.
	start, omittedStart int

	index   map[string]int // of large and names
	indexed sync.Once
}

func newFile(format Format, sides []*side) *File {
	f := &File{Format: format, Reading: AsGraph, sides: sides}
	start, omittedStart := 0, f.Order()
	for i, s := range sides {
		if len(sides) == 2 {
			f.Reading, s.prefix = AsBipartite, [2]string{"r", "c"}[i]
		}
		if len(sides) == 2 && !s.declared {
			s.prefix += ":"
		}
		s.start, s.omittedStart = start, omittedStart
		start += s.size
		omittedStart += int(s.count)
	}
	return f
}

func (s *side) makeIndex() {
	s.index = map[string]int{}
	for i := s.numbered(); i < s.size; i++ {
		s.index[s.bareName(i)] = s.start + i
	}
}

func (s *side) numbered() int { return s.size - len(s.large) - len(s.names) }

// omitted counts the declared vertices that the graph does not hold.
func (s *side) omitted() int64 { return max(s.count-int64(s.size), 0) }

// bareName returns the name of the side's vertex i, without the prefix.
func (s *side) bareName(i int) string {
	switch rest := i - s.numbered(); {
	case rest >= len(s.large):
		return s.names[rest-len(s.large)]
	case rest >= 0:
		return strconv.FormatUint(s.large[rest], 10)
	case s.numbers != nil:
		return strconv.FormatInt(s.numbers[i], 10)
	}
	return strconv.FormatInt(s.first+int64(i), 10)
}

// withNumber returns the vertex that the file calls n, or -1.
func (s *side) withNumber(n int64) int {
	i, found := slices.BinarySearch(s.numbers, n)
	switch {
	case found:
		return s.start + i
	case n < s.first:
	case s.numbers == nil && n-s.first < int64(s.numbered()):
		return s.start + int(n-s.first)
	case n-s.first < s.count:
		return s.omittedStart + int(n-s.first)
	}
	return -1
}

// find returns the vertex with a name, which has no prefix, or -1.
func (s *side) find(name string) int {
	n, err := strconv.ParseInt(name, 10, 64)
	if err == nil && (s.declared || strconv.FormatInt(n, 10) == name) {
		if v := s.withNumber(n); v >= 0 {
			return v
		}
	}
	s.indexed.Do(s.makeIndex)
	for _, spelling := range []string{name, norm.NFC.String(name), norm.NFC.String(strings.ToLower(name))} {
		if v, ok := s.index[spelling]; ok {
			return v
		}
	}
	return -1
}

// Order returns how many vertices are held, in any reading. They count from 0.
func (f *File) Order() (order int) {
	for _, s := range f.sides {
		order += s.size
	}
	return order
}

// Rows returns how many of Graph's vertices are rows. In a graph, all are.
func (f *File) Rows() int {
	if len(f.sides) == 0 {
		return 0
	}
	return f.sides[0].size
}

// Omitted returns how many rows and columns Graph lacks. None has an edge. The
// vertices of a graph count as rows.
func (f *File) Omitted() (rows, cols int64) {
	var counts [2]int64
	for i, s := range f.sides {
		counts[i] = s.omitted()
	}
	return counts[0], counts[1]
}

// Name returns a vertex's name in the file. Rows and columns are r1 and c1 if
// a header numbers them, and otherwise r:name and c:name.
func (f *File) Name(v int) string {
	prefix, name := f.nameOf(v)
	return prefix + name
}

// OwnName is [File.Name] without the r or c.
func (f *File) OwnName(v int) string {
	_, name := f.nameOf(v)
	return name
}

func (f *File) nameOf(v int) (prefix, name string) {
	for _, s := range f.sides {
		if v >= s.start && v < s.start+s.size {
			return s.prefix, s.bareName(v - s.start)
		}
		if n := s.first + int64(v-s.omittedStart); v >= s.omittedStart && s.withNumber(n) == v {
			return s.prefix, strconv.FormatInt(n, 10)
		}
	}
	return "", ""
}

// Matrix returns the rows against the columns of a matrix that was read as a graph, and nil
// for any other file. Its maximum matching has the size of the structural rank.
func (f *File) Matrix() (*matching.Graph, error) {
	if !f.isMatrix {
		return nil, nil
	}
	entries := f.entries
	if f.mirrored {
		var err error
		entries, err = withReverses(slices.Clip(entries), len(entries))
		if err != nil {
			return nil, memory.For(err, "the matrix")
		}
	}
	g, err := csr.FromEntries[int32](f.Order(), f.Order(), entries)
	return (*matching.Graph)(g), err
}

// Find returns the vertex with a name. A row or a column needs its prefix only
// if there is one of each.
func (f *File) Find(name string) (int, error) {
	var found []int
	for _, s := range f.sides {
		if bare, ok := strings.CutPrefix(name, s.prefix); ok {
			if v := s.find(bare); v >= 0 {
				return v, nil
			}
		}
		if v := s.find(name); v >= 0 {
			found = append(found, v)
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

// Vertices yields the name and the number of every vertex in the file, those that
// Graph omits too.
func (f *File) Vertices() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, s := range f.sides {
			for i := range s.size + int(s.omitted()) {
				v := s.start + i
				if s.omitted() > 0 {
					v = s.withNumber(s.first + int64(i))
				}
				if !yield(f.Name(v), v) {
					return
				}
			}
		}
	}
}
