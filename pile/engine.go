package pile

import (
	"context"
	"errors"
	"math"
)

// solve does a job with the engine that suits the game.
func (g *game) solve(ctx context.Context, j job) error {
	if g.takesOneRange() {
		return g.solveRanges(ctx, j)
	}
	if !g.suitsClasses(j) {
		return g.solveTable(ctx, j)
	}
	// Whether the scores are few enough for classes shows only on the way. If
	// not, the table starts again, and says nothing until it has caught up.
	emit, next := j.emit, j.keep
	j.emit = func(s stretch) bool {
		s.first, next = max(s.first, next), s.last+1
		return emit(s)
	}
	err := g.solveClasses(ctx, j)
	if errors.Is(err, errManyClasses) {
		j.keep = next
		return g.solveTable(ctx, j)
	}
	return err
}

// suitsClasses reports whether bitmaps of all the job's piles will pay.
func (g *game) suitsClasses(j job) bool {
	if j.open > 0 || j.end/256 > g.reach() {
		return false
	}
	first, second := &g.sides[First], &g.sides[Second]
	if g.tick == 0 {
		return min(len(first.runs), len(second.runs)) > 2 || first.dense() || second.dense()
	}
	return first.dense() || second.dense()
}

// stepsPerPile estimates the table engine's work for a pile.
func (g *game) stepsPerPile() float64 {
	steps := 1.0
	for _, s := range g.sides[:g.players] {
		runs := float64(len(s.runs))
		if len(s.runs) > fewRuns {
			// Suppose that the rest thin out as the squares do.
			runs *= math.Sqrt(float64(s.reach) / float64(s.runs[fewRuns].lo))
		}
		steps += runs
	}
	return steps
}

// A stretcher joins the scores of single piles into stretches for a job.
type stretcher struct {
	job
	now     stretch
	stopped bool
}

func newStretcher(j job) *stretcher { return &stretcher{job: j, now: stretch{first: j.start}} }

// add records the scores of pile n and of those after it, until the next call.
func (s *stretcher) add(n int64, scores [2]score) {
	if scores != s.now.scores {
		s.flush(n - 1)
		s.now.first, s.now.scores = n, scores
	}
}

// flush emits the stretch that ends at last.
func (s *stretcher) flush(last int64) {
	if last >= s.keep && last >= s.now.first && !s.stopped {
		s.now.last = last
		s.stopped = !s.emit(s.now)
	}
}
