package pile

import "math"

// A score is the value of a position to the player about to move, who prefers
// a higher one: a win in t turns is best - t, and a loss in t turns is t - best.
// So a mover leaves the opponent the lowest score there is.
type score int64

const (
	best  score = math.MaxInt64
	worst score = -best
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

	// emit receives, in order, the stretches that end at keep or above. It
	// returns false to stop the engine.
	keep int64
	emit func(stretch) bool
}
