package testkit

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/csr"
)

// DrawGraph draws a sparse graph, with edges that are short or of any length.
func DrawGraph(t *rapid.T, bipartite bool) *csr.Graph {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	n := 2 + random.Int32N([]int32{12, 1500, 1500}[random.IntN(3)])
	span := []int32{4, 30, 1 << 20}[random.IntN(3)]
	edges := make([]csr.Edge, int(float64(n)*(0.5+2.5*random.Float64())))
	for i := range edges {
		u := random.Int32N(n)
		v := (u + random.Int32N(span)) % n
		if bipartite {
			u, v = u&^1, min(v|1, n&^1-1)
		}
		edges[i] = csr.Edge{U: u, V: v}
	}
	return Must(csr.FromEdges[int32](int(n), edges))
}
