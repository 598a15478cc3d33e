package geography

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/zermelo/zermelo/internal/lattice"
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
	Wrapping  int64 // the solutions, on a torus, in which one of the first kind wraps
}

// Add counts the regions of another solution too.
func (r *Regions) Add(other Regions) {
	r.Uncovered.add(other.Uncovered)
	r.Matched.add(other.Matched)
	r.Wrapping += other.Wrapping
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

// Largest returns the greatest size, or 0.
func (s Sizes) Largest() (largest int64) {
	for size := range s {
		largest = max(largest, size)
	}
	return largest
}

// Regions counts the regions, in linear time. [Solution.EachRegion] tells more of each.
func (s *Solution) Regions(ctx context.Context) (Regions, error) {
	regions, err := s.measureRegions(ctx)
	if err == nil && s.board != nil && s.board.Wraps() && regions.Uncovered.Largest() >= int64(min(s.board.Rows, s.board.Cols)/lattice.MaxReach) {
		var wraps bool
		wraps, err = s.anyWraps(ctx)
		if wraps {
			regions.Wrapping = 1
		}
	}
	return regions, memory.For(err, "the search for regions")
}

func (s *Solution) measureRegions(ctx context.Context) (regions Regions, err error) {
	if s.board == nil || s.board.Cols < narrow || s.Order() < fewSquares {
		return s.searchRegions(ctx)
	}
	labels, err := s.labelPlanes()
	if err == nil {
		regions.Uncovered, regions.Matched, err = region.Measure(ctx, labels)
	}
	return regions, err
}

// Words do not pay on a board with fewer squares than this, or fewer columns.
const fewSquares, narrow = 256, 16

// searchRegions is Regions for any graph.
func (s *Solution) searchRegions(ctx context.Context) (Regions, error) {
	f, err := s.newRegionFinder()
	if err != nil {
		return Regions{}, err
	}
	// Once the regions with an A are done, the B vertices left are in the others.
	uncovered := f.measureAll(ctx, A)
	matched := f.measureAll(ctx, B)
	if err := ctx.Err(); err != nil {
		return Regions{}, err
	}
	return Regions{Uncovered: uncovered, Matched: matched}, nil
}

type regionFinder struct {
	graph matching.Adjacency
	marks []Label // with the flags below
	queue []int
	list  []int

	// See shapes.go.
	board *lattice.Board
	laps  []lap
}

const (
	done    Label = 4 << iota // it is in a region
	perfect                   // that is perfectly matched
	placed                    // it has its lap
)

func (s *Solution) newRegionFinder() (*regionFinder, error) {
	marks, marksErr := s.allLabels()
	queue, queueErr := memory.Sparse[int](s.Order())
	return &regionFinder{graph: s.adjacency(), marks: marks, queue: queue}, cmp.Or(marksErr, queueErr)
}

// measureAll measures the region of each vertex with a label that has none yet.
func (f *regionFinder) measureAll(ctx context.Context, label Label) Sizes {
	sizes := Sizes{}
	for v, mark := range f.marks {
		if mark != label {
			continue
		}
		sizes[int64(len(f.collect(ctx, v)))]++
		if ctx.Err() != nil {
			break
		}
	}
	return sizes
}

// collect marks the region of a first vertex, and returns it. From an A, every edge stays
// in the region; from a B, those to the first one's label do.
func (f *regionFinder) collect(ctx context.Context, first int) []int {
	const placesPerCheck = 1 << 16
	marks, label, flags := f.marks, f.marks[first], done
	if label == B {
		flags |= perfect
	}
	marks[first] |= flags
	places := append(f.queue[:0], first)
	for i := 0; i < len(places) && ((i+1)%placesPerCheck != 0 || ctx.Err() == nil); i++ {
		fromA := marks[places[i]]&A != 0
		f.list = f.graph.AppendNeighbors(f.list[:0], places[i])
		for _, w := range f.list {
			if marks[w] == label || fromA && marks[w] == B {
				marks[w] |= flags
				places = append(places, w)
			}
		}
	}
	return places
}
