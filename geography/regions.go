package geography

import (
	"context"
	"maps"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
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
	if err := memory.Check(6*float64(s.Order()), "the search for regions"); err != nil {
		return Regions{}, err
	}
	const done = Label(4)
	marks := memory.Make[Label](s.Order())
	s.Labels(marks, 0)
	var stack, list []int32
	var steps int
	// measure marks the region of a first vertex with the given label. From an A,
	// every edge stays in the region; from a B, those to the first one's label do.
	measure := func(first int, label Label) (size int64) {
		marks[first] |= done
		for stack = append(stack, int32(first)); len(stack) > 0; size++ {
			v := stack[len(stack)-1]
			stack, list = stack[:len(stack)-1], s.graph.AppendNeighbors(list[:0], int(v))
			fromA := marks[v]&A != 0
			for _, w := range list {
				if marks[w] == label || fromA && marks[w] == B {
					marks[w] |= done
					stack = append(stack, w)
				}
			}
			if steps++; steps%(1<<16) == 0 && ctx.Err() != nil {
				stack = stack[:0]
			}
		}
		return size
	}
	// Once the regions with an A are done, the B vertices left are in the others.
	r := Regions{Sizes{}, Sizes{}}
	for label, sizes := range []Sizes{A: r.Uncovered, B: r.Matched} {
		for v := 0; sizes != nil && v < len(marks); v++ {
			if marks[v] == Label(label) {
				sizes[measure(v, Label(label))]++
				if err := ctx.Err(); err != nil {
					return Regions{}, err
				}
			}
		}
	}
	return r, nil
}
