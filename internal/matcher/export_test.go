package matcher

import (
	"cmp"
	"context"

	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/csr"
)

// Forced stands in for the survey, so that a small graph takes any way through the stages.
type Forced struct {
	Spread, Scattered, Leafy, Dense, Odd bool
	Workers                              int
}

func (how Forced) forest(ctx context.Context, g *csr.Graph) forest {
	f, err := newForest(g, survey{spread: how.Spread, scattered: how.Scattered, leafy: how.Leafy, dense: how.Dense, odd: how.Odd})
	if err != nil {
		panic(err)
	}
	f.crew = crew.Of(crew.With(ctx, how.Workers))
	return f
}

// Solve runs all the stages.
func (how Forced) Solve(ctx context.Context, g *csr.Graph) (*Matching, error) {
	m := &Matching{forest: how.forest(ctx, g)}
	return m, m.forest.solve(ctx)
}

// Grow leaves all the work to the forest's phases.
func (how Forced) Grow(ctx context.Context, g *csr.Graph) (*Matching, error) {
	m := &Matching{forest: how.forest(ctx, g), stale: true}
	return m, m.Label(ctx)
}

// Push returns the size that push-relabel reaches by itself, from no matching.
func (how Forced) Push(ctx context.Context, g *csr.Graph) (int, error) {
	m := &Matching{forest: how.forest(ctx, g)}
	free, err := m.forest.listFree()
	if err == nil {
		_, err = m.forest.matchSides(ctx, nil, free)
	}
	return m.Size(), err
}

// Absorbed returns how many vertices joined a blossom by its short ears.
func (m *Matching) Absorbed() (count int) {
	for _, l := range m.forest.labels {
		count += isZero(int32(l ^ absorbed))
	}
	return count
}

// Clashes returns how many edges are left within a side.
func Clashes(g *csr.Graph) (count int) {
	f := Forced{}.forest(context.Background(), g)
	sides, err := allUndecided(g.Order())
	if err := cmp.Or(err, f.prepare()); err != nil {
		panic(err)
	}
	if found, _ := f.findSides(sides); !found {
		return g.Edges()
	}
	for v, side := range sides {
		for _, w := range g.Neighbors(int32(v)) {
			count += isZero(int32(side ^ sides[w]))
		}
	}
	return count / 2
}
