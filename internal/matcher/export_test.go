package matcher

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/csr"
)

// SolveBy forces the stages on a small graph. Without the start, the searches do
// all the work. It returns how many edges push-relabel reached, or -1 if it did not run.
func SolveBy(ctx context.Context, g *csr.Graph, scattered, start, push bool) (m *Matching, pushed int, err error) {
	f, err := newForest(g, scattered && g.Edges() > 0)
	if err != nil {
		return nil, 0, err
	}
	m, pushed = &Matching{forest: f, stale: !start}, -1
	if start {
		return m, pushed, m.forest.solve(ctx)
	}
	if push {
		free, err := m.forest.listFree()
		if err := cmp.Or(err, m.forest.prepare()); err != nil {
			return nil, 0, err
		}
		free = m.forest.searchEach(ctx, free, 1+g.Edges()%7, g.Order()%3)
		if _, err := m.forest.pushIfBipartite(ctx, nil, free); err != nil {
			return nil, 0, err
		}
		if _, clash, _ := Sides(g); clash < 0 {
			pushed = m.Size()
		}
	}
	return m, pushed, m.Label(ctx)
}
