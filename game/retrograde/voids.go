package retrograde

import (
	"context"
	"math"

	"github.com/zermelo/zermelo/internal/expand"
)

// What a sweep does about its void positions.

// padCorner gives the survey a margin below 0, and reports true, if the first keys are all
// void. Rules that let a pile go negative, and then end the game, look like that.
func (s *solver) padCorner(cells *array, end uint64) (padded bool) {
	for key := range end {
		if s.padded || cells.get(key) != void {
			return false
		}
	}
	s.padded = true
	for i := range s.survey.axes {
		if e := &s.survey.axes[i]; e.low == 0 && e.drop > 0 && e.drop <= uint64(e.high)/4 {
			e.low, padded = -int64(e.drop), true
		}
	}
	return padded
}

// checkStarts returns errReplan if a start is void.
func (s *solver) checkStarts(ctx context.Context, starts Starts) error {
	for start, err := range s.lookUp(ctx, starts, s.scale.voidRanks()) {
		if err != nil {
			return err
		}
		s.ran("void start")
		s.sweeps++
		if !s.explainVoid(ctx, s.moverOf(starts.Mover), start.position) {
			s.sweeps = maxSweeps
		}
		s.store = nil
		return errReplan
	}
	s.engine = sweeping
	return nil
}

// explainVoid follows void positions down from one, and reports whether the last has a move
// that a wider box or another order would allow. The survey is told of it.
func (s *solver) explainVoid(ctx context.Context, mover int64, position []int64) bool {
	box := s.space.layout
	key, _ := box.Pack(mover, position)
	var tape expand.Tape
	for {
		mover, position = box.Unpack(key, position)
		moves, err := listOne(ctx, s.listers[0], mover, position, &tape)
		if err != nil {
			return false
		}
		next, astray, beyond := uint64(math.MaxUint64), false, false
		for item := range moves.Each {
			for to := range item.Positions {
				toKey, inside := box.Pack(s.moverAfter(mover), to)
				beyond = beyond || s.survey.isBeyond(to)
				astray = astray || !inside || toKey >= key
				if inside && s.store.get(toKey) == void {
					next = min(next, toKey)
				}
			}
		}
		if astray && !beyond {
			s.survey.widenFor(moves, true)
			s.survey.noteMoves(position, moves)
			return true
		}
		if beyond || next == math.MaxUint64 {
			return false
		}
		key = next
	}
}
