package retrograde

import (
	"context"
	"errors"
	"fmt"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
)

// Values are right if each agrees with those of its position's moves. Scores and Grundy
// values are defined so, in a game that ends. Where there are cycles, the turns show that a
// win is reached: each winning move leaves fewer. So a check of each position suffices. It
// shares no code with the engines but the rules: it spells every move out, looks each up by
// its numbers, and compares values, not cells.

// A Flaw is a value that does not follow from those of the position's moves. It would be a bug in the solver.
type Flaw struct{ message string }

func (f *Flaw) Error() string { return f.message }

// Verify checks every value that was found. A game that was solved for [Winner] alone, which
// leaves moves unsolved, cannot be checked.
func (s *Solution) Verify(ctx context.Context) error {
	solver := s.solver
	if solver.store == nil {
		return nil
	}
	if !solver.scale.turns && !solver.scale.grundy && !solver.scale.scores {
		return errors.New("a check needs more than the winner")
	}
	checker := newChecker(solver.game)
	var tape expand.Tape
	var position []int64
	for key, cell := range solver.store.all() {
		var mover int64
		mover, position = solver.space.position(key, position)
		moves, err := listOne(ctx, checker, mover, position, &tape)
		if err != nil {
			return err
		}
		got := solver.scale.value(game.First, cell)
		want, ok := solver.derive(mover, moves)
		// A position is unproved or drawn as the whole graph says, but it must not be decided.
		if got.Winner >= game.Nobody && want.Winner == game.Unproved {
			want.Winner = got.Winner
		}
		if !ok || got != want {
			return &Flaw{fmt.Sprintf("the value of %s does not follow from its moves: it is %+v, and they give %+v", solver.game.name(position), got, want)}
		}
	}
	return ctx.Err()
}

// derive returns the value that some moves give the mover, as the first player. It reports false if one is not solved.
func (s *solver) derive(mover int64, moves expand.Reader) (Value, bool) {
	best := Value{Outcome: game.Decided(game.First, s.plan.Misere, 0)}
	switch moves.Result {
	case expand.Win, expand.Lose:
		best.Outcome = game.Decided(game.First, moves.Result == expand.Win, 0)
	case expand.Draw:
		best.Outcome = game.Draw()
	}
	moved := false
	s.seen = s.seen[:0]
	for item, points := range moves.Each {
		var after Value
		var sum int64
		for to := range item.Positions {
			cell := s.knownCell(s.moverAfter(mover), to)
			if cell <= void {
				return best, false
			}
			after = s.scale.value(game.Second, cell)
			sum ^= after.Grundy
		}
		s.seen = append(s.seen, sum)
		after.Outcome, after.Score = after.Before(), points-after.Score
		if !moved || s.prefers(after, best) {
			best, moved = after, true
		}
	}
	best.Grundy = game.Unknown
	if s.scale.grundy {
		best.Grundy = mex(s.seen)
	}
	switch {
	case s.scale.scores:
		best.Outcome = outcomeOfLead(game.First, best.Score)
	case !s.scale.turns:
		best.Outcome = game.Decided(game.First, best.Grundy != 0, game.Unknown)
	}
	return best, true
}

// mex returns the least number from 0 up that is not among some values, which it reorders.
func mex(values []int64) int64 {
	for i := range values {
		for v := values[i]; v < int64(len(values)) && values[v] != v; v = values[i] {
			values[i], values[v] = values[v], v
		}
	}
	for i, v := range values {
		if v != int64(i) {
			return int64(i)
		}
	}
	return int64(len(values))
}

func outcomeOfLead(p game.Player, lead int64) game.Outcome {
	if lead == 0 {
		return game.Draw()
	}
	return game.Decided(p, lead > 0, game.Unknown)
}

// prefers reports whether the first player would rather have one value than another.
func (s *solver) prefers(a, b Value) bool {
	// What is unproved may yet win.
	worth := [...]int{game.Second: 0, game.Nobody: 1, game.Unproved: 2, game.First: 3}
	switch {
	case s.game.Scores:
		return a.Score > b.Score
	case a.Winner != b.Winner:
		return worth[a.Winner] > worth[b.Winner]
	case a.Winner == game.First:
		return a.Turns < b.Turns
	}
	return a.Turns > b.Turns
}
