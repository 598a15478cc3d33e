package graphfile

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// A builder collects edges. Until the end, a vertex is a code: a number below
// 2^31 is its own code, so the usual file needs no table at all. Any other
// vertex is interned, and has a negative code.
type builder struct {
	edges []matching.Edge
	sets  [2]*vertexSet // of the two ends; the same set for a graph
}

// batchSize is how many edges are looked up in a table at once.
const batchSize = 128

// A vertexSet hands out codes.
type vertexSet struct {
	large numberTable // coded as ^(2*i)
	names map[string]int32
	named []string // coded as ^(2*i+1)
}

func newBuilder(bipartite bool) *builder {
	b := &builder{sets: [2]*vertexSet{new(vertexSet), new(vertexSet)}}
	if !bipartite {
		b.sets[1] = b.sets[0]
	}
	return b
}

func (b *builder) add(u, v int32) error {
	if n := len(b.edges); n == cap(b.edges) || n%(1<<16) == 0 {
		if err := b.grow(); err != nil {
			return err
		}
	}
	b.edges = append(b.edges, matching.Edge{U: u, V: v})
	return nil
}

// grow checks the limits, and makes room for another edge.
func (b *builder) grow() error {
	// A vertex in a table takes about as much as four in the graph.
	n, interned := len(b.edges), 0
	for _, set := range slices.Compact([]*vertexSet{b.sets[0], b.sets[1]}) {
		interned += len(set.named) + len(set.large.numbers)
	}
	if err := matching.CheckSize(min(5*int64(interned), matching.MaxVertices), int64(n)+1); err != nil || n < cap(b.edges) {
		return err
	}
	// Room that is never touched is free, but each copy costs fresh pages.
	room := 2*n + 64
	if n >= 1<<16 {
		room = max(room, min(8*n, int(memory.Limit()/128)))
	}
	b.edges = append(memory.Make[matching.Edge](min(room, matching.MaxEdges))[:0], b.edges...)
	return nil
}

func (s *vertexSet) number(n uint64) int32 {
	if n <= math.MaxInt32 {
		return int32(n)
	}
	return ^(2 * s.large.intern(n))
}

func (s *vertexSet) name(name []byte) int32 {
	if n, length := leadingNumber(name); length == len(name) && length > 0 {
		return s.number(n)
	}
	code, ok := s.names[string(name)]
	if !ok {
		if s.names == nil {
			s.names = map[string]int32{}
		}
		key := string(name)
		code = ^int32(2*len(s.named) + 1)
		s.names[key], s.named = code, append(s.named, key)
	}
	return code
}

// leadingNumber reads the number that text starts with, if it is written the one
// way that numbers are printed and has at most 19 digits. Otherwise its length is 0.
func leadingNumber(text []byte) (n uint64, length int) {
	for length < len(text) && text[length]-'0' <= 9 {
		n = n*10 + uint64(text[length]-'0')
		length++
	}
	if length > 19 || length > 1 && text[0] == '0' {
		return 0, 0
	}
	return n, length
}

// twoNumbers reads the two such numbers that a line starts with, parted by sep
// or, if that is a space, by any blanks. It is the quick way through most lines.
func twoNumbers(line []byte, sep byte) (u, v uint64, rest []byte, ok bool) {
	u, i := leadingNumber(line)
	if i == 0 || i == len(line) || line[i] != sep && (sep != ' ' || line[i] != '\t') {
		return 0, 0, nil, false
	}
	for i++; i < len(line) && line[i] == ' '; {
		i++
	}
	v, length := leadingNumber(line[i:])
	rest = line[i+length:]
	return u, v, rest, length > 0 && (len(rest) == 0 || rest[0] == sep || sep == ' ' && rest[0] == '\t')
}

func isNumber(field string) bool {
	_, err := strconv.ParseFloat(field, 64)
	return err == nil && field[len(field)-1] <= '9' // not "inf" or "nan"
}

// ends calls f with each end that belongs to the set, and keeps what it returns.
func (b *builder) ends(set *vertexSet, f func(code int32) int32) {
	first, second := set == b.sets[0], set == b.sets[1]
	for i := range b.edges {
		if e := &b.edges[i]; first && second {
			e.U, e.V = f(e.U), f(e.V)
		} else if first {
			e.U = f(e.U)
		} else {
			e.V = f(e.V)
		}
	}
}

// finish returns a file whose vertices are those that the edges name.
func (b *builder) finish(format Format) (*File, error) {
	var sides []*side
	for _, set := range slices.Compact(slices.Clone(b.sets[:])) {
		sides = append(sides, b.compact(set))
	}
	return newFile(format, sides, b.edges)
}

// compact numbers a set's vertices from 0, and turns the codes into those numbers.
func (b *builder) compact(set *vertexSet) *side {
	top := int32(-1)
	b.ends(set, func(code int32) int32 { top = max(top, code); return code })
	s := &side{large: set.large.numbers, names: set.named}

	// A bitmap ranks the small numbers if it takes at most 16 bytes an edge.
	var rank func(code int32) int32
	if int(top) < 128*len(b.edges) {
		used := bitmap.Bitmap(memory.Make[uint64](bitmap.Words(int(top) + 1)))
		b.ends(set, func(code int32) int32 {
			if code >= 0 {
				used.Set(int(code))
			}
			return code
		})
		before := memory.Make[int32](len(used))
		for w, word := range used {
			before[w] = int32(s.size)
			s.size += bits.OnesCount64(word)
		}
		if s.first = int64(top) + 1 - int64(s.size); s.size > 0 && used.NextClear(int(s.first)) <= int(top) {
			s.numbers = make([]int64, 0, s.size)
			for w, word := range used {
				for ; word != 0; word &= word - 1 {
					s.numbers = append(s.numbers, int64(w*64+bits.TrailingZeros64(word)))
				}
			}
		}
		rank = func(code int32) int32 {
			return before[code>>6] + int32(bits.OnesCount64(used[code>>6]&bitmap.Low(int(code&63))))
		}
	} else {
		var table numberTable
		for batch := range slices.Chunk(b.edges, batchSize) {
			part := builder{edges: batch, sets: b.sets}
			part.ends(set, func(code int32) int32 { table.warm(uint64(code)); return code })
			part.ends(set, func(code int32) int32 {
				if code >= 0 {
					code = table.intern(uint64(code))
				}
				return code
			})
		}
		// Each number carries its index along in its low half.
		for i, n := range table.numbers {
			s.numbers = append(s.numbers, int64(n)<<32|int64(i))
		}
		slices.Sort(s.numbers)
		ranks := make([]int32, len(s.numbers))
		for i, n := range s.numbers {
			ranks[int32(n)], s.numbers[i] = int32(i), n>>32
		}
		s.size, rank = len(ranks), func(code int32) int32 { return ranks[code] }
	}

	after := [2]int32{int32(s.size), int32(s.size + len(s.large))}
	s.size += len(s.large) + len(s.names)
	first, consecutive := int32(s.first), s.numbers == nil
	b.ends(set, func(code int32) int32 {
		switch {
		case code < 0:
			return after[^code&1] + ^code>>1
		case consecutive:
			return code - first
		}
		return rank(code)
	})
	return s
}

// finishDeclared returns a file whose vertices are counts[i] numbers from first,
// for each of its sets. The edges must name no others.
func (b *builder) finishDeclared(format Format, first int64, counts ...int64) (*File, error) {
	var sides []*side
	for i, count := range counts {
		s := &side{size: int(count)}
		if set := b.sets[i]; count <= min(4*int64(len(b.edges))+64, matching.MaxVertices) {
			if first != 0 {
				b.ends(set, func(code int32) int32 { return code - int32(first) })
			}
		} else {
			s = b.compactDeclared(set, first)
		}
		s.declared, s.first, s.count = true, first, count
		sides = append(sides, s)
	}
	return newFile(format, sides, b.edges)
}

// compactDeclared keeps the vertices that the edges name, and the first that
// they do not.
func (b *builder) compactDeclared(set *vertexSet, first int64) *side {
	number := func(code int32) int64 {
		if code < 0 {
			return int64(set.large.numbers[^code>>1])
		}
		return int64(code)
	}
	var numbers []int64
	b.ends(set, func(code int32) int32 { numbers = append(numbers, number(code)); return code })
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	gap := 0
	for gap < len(numbers) && numbers[gap] == first+int64(gap) {
		gap++
	}
	numbers = slices.Insert(numbers, gap, first+int64(gap))
	b.ends(set, func(code int32) int32 { v, _ := slices.BinarySearch(numbers, number(code)); return int32(v) })
	return &side{size: len(numbers), numbers: numbers}
}
