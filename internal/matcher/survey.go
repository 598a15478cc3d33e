package matcher

import "github.com/zermelo/zermelo/internal/csr"

// A survey is what a few samples tell of a graph. It chooses the methods, and never the answer.
type survey struct {
	// Vertices with nearby numbers have neighbours that are far apart. If not,
	// finishing one place before the next keeps everything in the cache.
	spread bool
	// And the graph is too large for the cache. Then it pays to take many steps at
	// once, so that the misses overlap.
	scattered bool
	leafy     bool // it is not dense, and has a leaf or many vertices with two neighbours
	dense     bool // most vertices have many neighbours
	odd       bool // many are on a short odd cycle
}

const (
	samples     = 64
	denseDegree = 5
	// A second-level cache holds about this many vertices.
	cachedVertices = 1 << 17
)

func surveyOf(g *csr.Graph) (s survey) {
	n := g.Order()
	if g.IsLattice() {
		return survey{odd: true}
	}
	count := min(samples, n/16)
	var joined, apart, degrees, odd int
	for i := range count {
		v := int32((n - 2) * i / count)
		list, next := g.Neighbors(v), g.Neighbors(v+2)
		if len(list) == 0 {
			continue
		}
		joined++
		degrees += min(len(list), 2*denseDegree)
		if len(next) > 0 && distance(list[len(list)/2], next[len(next)/2]) > int32(min(n/16, cachedVertices/4)) {
			apart++
		}
		if !g.HasSides() && i%4 == 0 && isNearOddCycle(g, v) {
			odd += 4
		}
	}
	s.spread = apart > joined/4
	s.scattered = s.spread && n > cachedVertices
	s.dense = degrees > denseDegree*joined
	s.leafy = !s.dense && (2*degrees <= 5*joined || hasLeaf(g))
	s.odd = odd > joined/4
	return s
}

func hasLeaf(g *csr.Graph) bool {
	starts, _ := g.Arrays()
	for v := 1; v < len(starts); v++ {
		if starts[v]-starts[v-1] == 1 {
			return true
		}
	}
	return false
}

func distance(v, w int32) int32 { return max(v-w, w-v) }

// isNearOddCycle looks for an edge within one level of a small breadth-first search.
func isNearOddCycle(g *csr.Graph, root int32) bool {
	const most = 12
	vertices, depths, count := [most]int32{root}, [most]int{}, 1
	for i := 0; i < count; i++ {
		list := g.Neighbors(vertices[i])
	next:
		for _, w := range list[:min(len(list), most)] {
			for j, seen := range vertices[:count] {
				if seen == w && depths[j] == depths[i] {
					return true
				}
				if seen == w {
					continue next
				}
			}
			if count == most {
				return false
			}
			vertices[count], depths[count] = w, depths[i]+1
			count++
		}
	}
	return false
}
