package graphfile

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
)

// Once a file has ended, its codes become vertices from 0: the small numbers in
// ascending order, then the large ones and the names in the order that they came.

// ends are those ends of some edges that belong to one set.
type ends struct {
	edges []csr.Edge
	set   *vertexSet
	u, v  bool
}

// replace calls f with each end, and keeps what it returns.
func (e ends) replace(f func(code int32) int32) {
	for i := range e.edges {
		edge := &e.edges[i]
		if e.u {
			edge.U = f(edge.U)
		}
		if e.v {
			edge.V = f(edge.V)
		}
	}
}

// A bitmap ranks the small numbers if it has at most this many bits for an edge.
const bitsPerEdge = 128

// rank numbers the vertices that are named.
func (e ends) rank() (*side, error) {
	top := int32(-1)
	e.replace(func(code int32) int32 { top = max(top, code); return code })
	s := &side{large: e.set.large.numbers, names: e.set.names.list}
	rankSmall := e.rankByTable
	if int(top) < bitsPerEdge*len(e.edges) {
		rankSmall = e.rankByBitmap
	}
	rank, err := rankSmall(s, top)
	if err != nil {
		return nil, err
	}
	firstLarge, firstName := int32(s.size), int32(s.size+len(s.large))
	s.size += len(s.large) + len(s.names)
	first, consecutive := int32(s.first), s.numbers == nil
	e.replace(func(code int32) int32 {
		switch i, isName := indexOf(code); {
		case code >= 0 && consecutive:
			return code - first
		case code >= 0:
			return rank(code)
		case isName:
			return firstName + i
		default:
			return firstLarge + i
		}
	})
	return s, nil
}

func (e ends) rankByBitmap(s *side, top int32) (func(code int32) int32, error) {
	words, usedErr := memory.Make[uint64](bitmap.Words(int(top) + 1))
	before, beforeErr := memory.Make[int32](len(words))
	err := cmp.Or(usedErr, beforeErr)
	if err != nil {
		return nil, err
	}
	used := bitmap.Bitmap(words)
	e.replace(func(code int32) int32 {
		if code >= 0 {
			used.Set(int(code))
		}
		return code
	})
	for w, word := range used {
		before[w] = int32(s.size)
		s.size += bits.OnesCount64(word)
	}
	s.first = int64(top) + 1 - int64(s.size)
	if hasGap := s.size > 0 && used.NextClear(int(s.first)) <= int(top); hasGap {
		s.numbers, err = memory.Grow(s.numbers, s.size)
		for w := 0; w < len(used) && err == nil; w++ {
			for word := used[w]; word != 0; word &= word - 1 {
				s.numbers = append(s.numbers, int64(w*64+bits.TrailingZeros64(word)))
			}
		}
	}
	return func(code int32) int32 {
		return before[code>>6] + int32(bits.OnesCount64(used[code>>6]&bitmap.Low(int(code&63))))
	}, err
}

// rankByTable first replaces each small number by its index in a table.
func (e ends) rankByTable(s *side, _ int32) (func(index int32) int32, error) {
	var table numberTable[uint32]
	var codes []*int32
	for batch := range slices.Chunk(e.edges, batchSize) {
		codes = codes[:0]
		for i := range batch {
			if e.u {
				codes = append(codes, &batch[i].U)
			}
			if e.v {
				codes = append(codes, &batch[i].V)
			}
		}
		table.internAll(codes)
	}
	numbers, numbersErr := memory.Make[int64](len(table.numbers))
	ranks, ranksErr := memory.Make[int32](len(table.numbers))
	if err := cmp.Or(table.err, numbersErr, ranksErr); err != nil {
		return nil, err
	}
	sortInto(numbers, table.numbers, ranks)
	for i, n := range numbers {
		ranks[int32(n)] = int32(i)
		numbers[i] = n >> 32
	}
	s.size, s.numbers = len(numbers), numbers
	return func(index int32) int32 { return ranks[index] }, nil
}

// sortInto sorts distinct numbers, each above its index. It deals them into buckets by
// their high bits, which leaves little to compare. counts is workspace of the same length.
func sortInto(sorted []int64, numbers []uint32, counts []int32) {
	if len(numbers) == 0 {
		return
	}
	counts = counts[:len(counts)/4+1]
	top := uint64(slices.Max(numbers)) + 1
	scale := uint64(len(counts)) << 32 / top
	bucket := func(n uint32) uint64 { return uint64(n) * scale >> 32 }
	for _, n := range numbers {
		counts[bucket(n)]++
	}
	var before int32
	for b, count := range counts {
		counts[b] = before
		before += count
	}
	for i, n := range numbers {
		sorted[counts[bucket(n)]] = int64(n)<<32 | int64(i)
		counts[bucket(n)]++
	}
	before = 0
	for _, end := range counts {
		slices.Sort(sorted[before:end])
		before = end
	}
}

// The graph holds every declared vertex if they are at most this many, and so
// many more for each edge. Beyond that, a header alone could ask for any memory.
const (
	freeVertices    = 1 << 16
	verticesPerEdge = 4
)

// rankDeclared numbers the count vertices from first, or else those of them that are named.
func (e ends) rankDeclared(first, count int64) (*side, error) {
	s := &side{declared: true, first: first, count: count, size: int(count)}
	if count <= min(freeVertices+verticesPerEdge*int64(len(e.edges)), csr.MaxVertices) {
		if first != 0 {
			e.replace(func(code int32) int32 { return code - int32(first) })
		}
		return s, nil
	}
	numbers, err := memory.Sparse[int64](2 * len(e.edges))
	if err != nil {
		return nil, err
	}
	numbers = numbers[:0]
	e.replace(func(code int32) int32 { numbers = append(numbers, int64(e.set.numberOf(code))); return code })
	slices.Sort(numbers)
	s.numbers = slices.Compact(numbers)
	s.size = len(s.numbers)
	e.replace(func(code int32) int32 {
		v, _ := slices.BinarySearch(s.numbers, int64(e.set.numberOf(code)))
		return int32(v)
	})
	return s, nil
}
