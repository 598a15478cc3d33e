package retrograde

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// An engine runs until it is done, or until it stops with one of these, and then the next
// one starts. What a search has solved is carried over. choose.go makes the choices.
var (
	errOutside  = errors.New("a position is outside the layout")
	errBeyond   = errors.New("a position is beyond the bound")
	errNoGrundy = errors.New("a result leaves the game without Grundy values")
	errReplan   = errors.New("another way is quicker")
)

// A solver solves one game.
type solver struct {
	game Game
	plan Plan
	effort
	starts  []Starts
	listers []expand.Lister // one for each goroutine

	// What the last engine left.
	space  *space
	scale  scale
	store  store
	failed error // why the store no longer holds the first starts, or nil

	engine       engine
	width        width
	survey       *survey
	scout        *scout // once the game has been scouted
	isDense      *bool  // whether it looks so, once that is known
	padded       bool   // the survey has been given a margin below 0
	sweeps       int    // that were tried
	unfoldable   bool   // the rules cannot work out the values themselves
	guessedWrong bool   // a box with cycles has a position that cannot be expanded
	cutOff       bool   // a position beyond the bound was met
	settled      bool   // whether Grundy values are told
	shared       bool   // several goroutines have asked the rules

	work, nextReview float64      // in moves that a search looks at
	listed, solved   atomic.Int64 // words that listers wrote; positions

	seen []int64 // workspace
}

type engine uint8

const (
	searching engine = iota
	sweeping
	backwards
)

func newSolver(ctx context.Context, g Game, plan Plan) *solver {
	s := &solver{game: g, plan: plan, effort: tuned, survey: newSurvey(g, plan), width: narrowest}
	if forced, ok := ctx.Value(effortKey{}).(effort); ok {
		s.effort = forced
	}
	if plan.Workers <= 0 {
		s.plan.Workers = runtime.GOMAXPROCS(0)
	}
	s.nextReview = s.firstReview
	s.listers = []expand.Lister{newLister(g)}
	s.scale = scale{scores: g.Scores, misere: plan.Misere}
	s.scale.grundy = s.needsGrundy() || plan.Ask == Everything && !(g.Partisan || g.Scores || g.Results || plan.Misere)
	// With turns to count, no engine leaves a position at its first winning move, and a census needs that.
	s.scale.turns = !s.needsGrundy() && !g.Scores && (plan.Ask != Winner || plan.Census)
	return s
}

func (s *solver) needsGrundy() bool { return s.game.Splits || s.plan.Ask == Grundy }

// stopsEarly reports whether a search may leave a position once it has a winning move.
func (s *solver) stopsEarly() bool {
	return !s.scale.turns && !s.scale.grundy && !s.scale.scores
}

// moverOf returns how a mover is written in a position.
func (s *solver) moverOf(p game.Player) int64 {
	if s.game.Partisan {
		return int64(p)
	}
	return 0
}

func (s *solver) moverAfter(mover int64) int64 { return s.moverOf(game.Player(1 - mover)) }

// solve solves the game from some more starts.
func (s *solver) solve(ctx context.Context, starts Starts) error {
	if starts.count() == 0 {
		return nil
	}
	s.starts = append(s.starts, starts)
	low, high := starts.corners()
	s.survey.note(low)
	s.survey.note(high)
	if s.engine == sweeping {
		s.engine, s.sweeps = searching, maxSweeps
	}
	for {
		err := s.run(ctx, starts)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if err := s.recover(err); err != nil {
			return s.explain(err, high)
		}
	}
}

func (s *solver) run(ctx context.Context, starts Starts) error {
	switch s.engine {
	case sweeping:
		return s.sweep(ctx, starts)
	case backwards:
		return s.workBackwards(ctx)
	}
	if s.scout == nil && s.looksLarge(starts) {
		if err := s.review(ctx, nil); err != nil {
			return err
		}
	}
	if err := s.prepareSearch(ctx); err != nil {
		return err
	}
	return s.search(ctx, starts)
}

// recover changes the plan to get past an engine's stop, or returns the error that ends the work.
func (s *solver) recover(err error) error {
	needsEnd := s.needsGrundy() || s.game.Scores
	switch {
	case errors.Is(err, errOutside):
		s.ran("wider layout")
	case errors.Is(err, errReplan):
	case errors.Is(err, errNoGrundy):
		s.scale.grundy, s.store, s.engine = false, nil, searching
	case errors.Is(err, errNarrowRank), errors.Is(err, errNarrowGrundy):
		return s.widen(err, s.scale)
	case errors.Is(err, errBeyond) && needsEnd:
		return fmt.Errorf("play goes past the bound of %d, and %s cannot be proved within one", s.plan.Bound, s.valuesName())
	case errors.Is(err, errBeyond), errors.As(err, new(*CycleError)) && !needsEnd:
		s.engine = backwards
	default:
		return err
	}
	return nil
}

// widen makes room for what did not fit in a scale, or returns the error.
func (s *solver) widen(err error, full scale) error {
	s.ran("wider cells")
	if errors.Is(err, errNarrowRank) {
		s.width.rank = full.rankBits + 1
	} else {
		s.width.grundy = (full.bits - full.rankBits) * 3 / 2
	}
	if s.scale.fitting(s.width, 8).bits > 64 || s.engine == backwards {
		return err
	}
	return nil
}

func (s *solver) valuesName() string {
	if s.game.Scores {
		return "scores"
	}
	return "Grundy values"
}

// explain says of a refusal that the game may be endless, if its numbers outgrew the start's.
func (s *solver) explain(err error, start []int64) error {
	greatest := slices.Max(append(start, 0))
	grew := slices.ContainsFunc(s.survey.axes, func(e extent) bool { return e.high > greatest })
	if memory.IsRefusal(err) && !s.plan.Bounded && (grew || s.survey.longest > len(start)) {
		return fmt.Errorf("%w; %w", memory.For(err, "the game"), ErrEndless)
	}
	return err
}
