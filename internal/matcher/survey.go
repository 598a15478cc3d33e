package matcher

import "github.com/zermelo/zermelo/internal/csr"

// A survey is what a few samples tell of a graph. It chooses the methods, and never the answer.
type survey struct {
	spread bool // as [csr.Matrix.IsSpread] tells
	// And the graph is too large for the cache. Then it pays to take many steps at
	// once, so that the misses overlap.
	scattered bool
	leafy     bool // it is not dense, and has a leaf or many vertices with two neighbours
	dense     bool // most vertices have many neighbours
	odd       bool // many are on a short odd cycle
}

const denseDegree = 5

func surveyOf(g *csr.Graph) (s survey) {
	n := g.Order()
	if g.IsLattice() {
		return survey{odd: true}
	}
	count := min(csr.Samples, n/16)
	var joined, degrees, odd int
	for i := range count {
		v := int32((n - 2) * i / count)
		list := g.Neighbors(v)
		if len(list) == 0 {
			continue
		}
		joined++
		degrees += min(len(list), 2*denseDegree)
		if !g.HasSides() && i%4 == 0 && isNearOddCycle(g, v) {
			odd += 4
		}
	}
	s.spread = g.Matrix().IsSpread()
	s.scattered = s.spread && n > csr.Cached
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
