package geography

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/region"
	"github.com/zermelo/zermelo/matching"
)

// Regions are the parts into which every maximum matching falls: the connected
// components that are left after cutting each edge between two B vertices of
// which either is next to an A. No maximum matching uses such an edge. Studies
// of Dulmage-Mendelsohn percolation call the two kinds R-type and P-type.
type Regions struct {
	Uncovered Sizes // the regions with A vertices, each of which has uncovered ones
	Matched   Sizes // the perfectly matched regions
}

// Add counts the regions of another solution too.
func (r *Regions) Add(other Regions) {
	r.Uncovered.add(other.Uncovered)
	r.Matched.add(other.Matched)
}

// Sizes tells how many regions have each number of vertices.
type Sizes map[int64]int64

func (s *Sizes) add(other Sizes) {
	if *s == nil {
		*s = Sizes{}
	}
	for size, count := range other {
		(*s)[size] += count
	}
}

// Count returns the number of regions.
func (s Sizes) Count() (count int64) {
	for _, n := range s {
		count += n
	}
	return count
}

// Descending returns the sizes that occur, the largest first.
func (s Sizes) Descending() []int64 {
	sizes := slices.Sorted(maps.Keys(s))
	slices.Reverse(sizes)
	return sizes
}

// Regions finds the regions in linear time, with at most 5 bytes a vertex.
func (s *Solution) Regions(ctx context.Context) (Regions, error) {
	if s.board == nil || s.board.Cols < narrow || s.Order() < fewSquares {
		return s.searchRegions(ctx)
	}
	labels, err := s.labelPlanes()
	var regions Regions
	if err == nil {
		regions.Uncovered, regions.Matched, err = region.Measure(ctx, labels)
	}
	return regions, memory.For(err, "the search for regions")
}

// Words do not pay on a board with fewer squares than this, or fewer columns.
const fewSquares, narrow = 256, 16

// searchRegions is Regions for any graph.
func (s *Solution) searchRegions(ctx context.Context) (Regions, error) {
	marks, marksErr := s.allLabels()
	stack, stackErr := memory.Sparse[int32](s.Order())
	if err := cmp.Or(marksErr, stackErr); err != nil {
		return Regions{}, memory.For(err, "the search for regions")
	}
	f := regionFinder{graph: s.adjacency(), marks: marks, stack: stack}
	// Once the regions with an A are done, the B vertices left are in the others.
	uncovered := f.measureAll(ctx, A)
	matched := f.measureAll(ctx, B)
	if err := ctx.Err(); err != nil {
		return Regions{}, err
	}
	return Regions{uncovered, matched}, nil
}

type regionFinder struct {
	graph matching.Adjacency
	marks []Label // with done added once a vertex is in a region
	stack []int32
	list  []int
}

const done Label = 4

// measureAll measures the region of each vertex with a label that has none yet.
func (f *regionFinder) measureAll(ctx context.Context, label Label) Sizes {
	sizes := Sizes{}
	for v, mark := range f.marks {
		if mark != label {
			continue
		}
		sizes[f.measure(ctx, v)]++
		if ctx.Err() != nil {
			break
		}
	}
	return sizes
}

// measure marks the region of a first vertex. From an A, every edge stays in the
// region; from a B, those to the first one's label do.
func (f *regionFinder) measure(ctx context.Context, first int) (size int64) {
	marks, label := f.marks, f.marks[first]
	marks[first] |= done
	for stack := append(f.stack[:0], int32(first)); len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		fromA := marks[v]&A != 0
		f.list = f.graph.AppendNeighbors(f.list[:0], int(v))
		for _, w := range f.list {
			if marks[w] == label || fromA && marks[w] == B {
				marks[w] |= done
				stack = append(stack, int32(w))
			}
		}
		size++
		if size%(1<<16) == 0 && ctx.Err() != nil {
			break
		}
	}
	return size
}
