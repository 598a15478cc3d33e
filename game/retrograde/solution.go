package retrograde

import (
	"context"
	"fmt"
	"iter"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Solution is a game that has been solved from some starts. It is not safe for concurrent use.
type Solution struct {
	rules  Game
	starts Starts
	lister expand.Lister // of rules
	joined bool          // the solver has the game of joinParts
	solver *solver
}

// Value returns what is known of a position. One that is not solved yet is solved first.
func (s *Solution) Value(ctx context.Context, mover game.Player, position ...int64) (Value, error) {
	value, err := s.solver.valueOf(ctx, mover, s.solverPosition(position))
	return s.solver.proved(value), err
}

func (s *Solution) solverPosition(position []int64) []int64 {
	if s.joined {
		return join([][]int64{position})
	}
	return position
}

// valueOf returns a position's value with all that is known of its turns.
func (s *solver) valueOf(ctx context.Context, mover game.Player, position []int64) (Value, error) {
	cell, err := s.cellAt(ctx, s.moverOf(mover), position)
	return s.scale.value(mover, cell), err
}

// cellAt returns a position's cell, in the scale that the solver has when it returns.
func (s *solver) cellAt(ctx context.Context, mover int64, position []int64) (uint64, error) {
	cell := s.knownCell(mover, position)
	if cell > void {
		return cell, nil
	}
	more := At(position...)
	more.Mover = game.Player(mover)
	if err := s.solve(ctx, more); err != nil {
		s.starts = s.starts[:len(s.starts)-1]
		if s.store == nil {
			s.failed = fmt.Errorf("the solution was lost in solving another position: %w", err)
		}
		return 0, memory.For(err, "the game")
	}
	if s.engine == backwards {
		s.failed = nil // it has solved every start again
	}
	return s.knownCell(mover, position), nil
}

func (s *solver) knownCell(mover int64, position []int64) uint64 {
	if s.store == nil {
		return unsolved
	}
	if s.survey.isBeyond(position) && s.engine == backwards {
		return s.scale.unproved()
	}
	key, ok := s.space.known(mover, position)
	if !ok || s.survey.isBeyond(position) {
		return unsolved
	}
	return s.store.get(key)
}

// proved returns a value without turns that were not asked for. Nor does it keep them once the
// bound is met, since a quicker win might lie beyond.
func (s *solver) proved(v Value) Value {
	if s.plan.Ask == Winner || s.cutOff {
		v.Turns = game.Unknown
	}
	return v
}

// A Start is one of the starts, with its value.
type Start struct {
	Position []int64 // lasts until the next
	Value
}

// Each yields the starts that have any of some verdicts, in order. An error ends them. Until then,
// nothing may be asked about a position that is not solved.
func (s *Solution) Each(ctx context.Context, verdicts Verdict) iter.Seq2[Start, error] {
	return func(yield func(Start, error) bool) {
		if s.solver.failed != nil {
			yield(Start{}, s.solver.failed)
			return
		}
		starts, skip := s.starts, 0
		if s.joined {
			starts, skip = starts.joined(), 1
		}
		scale := &s.solver.scale
		for found, err := range s.solver.lookUp(ctx, starts, verdicts.ranks(scale)) {
			var start Start
			if err == nil {
				start = Start{found.position[skip:], s.solver.proved(scale.value(starts.Mover, found.cell))}
			}
			if !yield(start, err) {
				return
			}
		}
	}
}

// Count returns how many of the starts have any of some verdicts.
func (s *Solution) Count(ctx context.Context, verdicts Verdict) (count int64, err error) {
	if s.solver.failed != nil {
		return 0, s.solver.failed
	}
	starts := s.starts
	if s.joined {
		starts = starts.joined()
	}
	return s.solver.countUp(ctx, starts, verdicts.ranks(&s.solver.scale))
}
