package pile

import (
	"context"
	"math"
)

// A score is the value of a position to the player about to move, who prefers
// a higher one: a win in t turns is best - t, and a loss in t turns is t - best.
// So a mover leaves the opponent the lowest score there is.
type score int64

const (
	best  score = math.MaxInt64
	worst score = -best

	maxTurns = int64(best) - 1 // with one more, a score would be 0
)

func newScore(wins bool, turns int64) score {
	if wins {
		return best - score(turns)
	}
	return score(turns) - best
}

func (s score) wins() bool { return s > 0 }

func (s score) turns() int64 { return int64(best - max(s, -s)) }

// A stretch is a range of piles that share their scores.
type stretch struct {
	first, last int64
	scores      [2]score // with each player to move
}

// A job asks an engine for the scores of the piles from start to end.
type job struct {
	start, end int64

	// Piles below open are not solved, but have these scores.
	open    int64
	assumed [2]score

	// emit receives, in order, the stretches from pile keep on, which moves up as
	// it does. It returns false to stop the engine.
	keep int64
	emit func(stretch) bool
	// If not nil, this tells the next pile that is of use, and the stretches before it are left out.
	wanted func(from int64) int64
	// If not 0, a stretch is cut after about this many piles, and not held back for ever.
	longest int64
}

// A stretcher joins the scores of single piles into stretches for a job.
type stretcher struct {
	*job
	now     stretch
	stopped bool
}

func newStretcher(j *job) *stretcher { return &stretcher{job: j, now: stretch{first: j.start}} }

// add records the scores of pile n and of those after it, until the next call.
func (s *stretcher) add(n int64, scores [2]score) {
	if scores != s.now.scores || s.longest > 0 && n-s.now.first >= s.longest {
		s.flush(n - 1)
		s.now.first, s.now.scores = n, scores
	}
}

// flush emits the stretch that ends at last.
func (s *stretcher) flush(last int64) {
	if last >= s.keep && last >= s.now.first && !s.stopped {
		s.stopped = !s.emit(stretch{max(s.now.first, s.keep), last, s.now.scores})
		s.keep = last + 1
		if s.wanted != nil {
			s.keep = s.wanted(last + 1)
		}
	}
}

// finish emits the last stretch, unless the work was cancelled and it may be wrong.
func (s *stretcher) finish(ctx context.Context) error {
	if ctx.Err() == nil {
		s.flush(s.end)
	}
	return ctx.Err()
}
