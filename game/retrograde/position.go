package retrograde

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
)

// A Move replaces one part of a position. Without splits there is only part 0.
type Move struct {
	Part  int
	To    [][]int64 // one position, or those of a split
	Score int64
}

// ErrIllegal is the error for a move that the rules do not name.
var ErrIllegal = errors.New("the rules do not allow it")

// A Position is a point in a solved game, and a [game.Position]. After a split it has several
// parts. In a game with scores, its winner is whoever ends ahead, with the points so far counted.
//
// If the game was solved for the [Winner] alone and has cycles, best moves keep the win, but
// may never reach it.
type Position struct {
	solution *Solution
	parts    [][]int64
	mover    game.Player
	lead     int64 // the mover's so far
	value    Value // with all that the solver knows of the turns
	tape     expand.Tape
	best     *Move // once it is known
}

var _ game.Position[Move] = (*Position)(nil)

// Position returns the one with some numbers.
func (s *Solution) Position(ctx context.Context, mover game.Player, numbers ...int64) (*Position, error) {
	value, err := s.solver.valueOf(ctx, mover, s.solverPosition(numbers))
	if err != nil {
		return nil, err
	}
	return &Position{solution: s, parts: [][]int64{slices.Clone(numbers)}, mover: mover, value: value}, nil
}

// Parts returns the numbers of each part, which the caller must not change.
func (p *Position) Parts() [][]int64 { return p.parts }

// Mover returns the player whose turn it is.
func (p *Position) Mover() game.Player { return p.mover }

// Value returns what is known of the position. Its score leaves the points so far out.
func (p *Position) Value() Value { return p.solution.solver.proved(p.value) }

// Outcome returns how the game ends from here.
func (p *Position) Outcome() game.Outcome { return p.outcome(p.mover, p.lead, p.Value()) }

func (p *Position) outcome(mover game.Player, lead int64, v Value) game.Outcome {
	if !p.solution.rules.Scores {
		return v.Outcome
	}
	if sum := lead + v.Score; (sum^lead)&(sum^v.Score) >= 0 {
		lead = sum // otherwise both have one sign, which the sum has too
	}
	return outcomeOfLead(mover, lead)
}

// each calls visit with each move, which lasts until the next, until it returns false or an error.
func (p *Position) each(ctx context.Context, tape *expand.Tape, visit func(Move) (bool, error)) error {
	var to [][]int64
	for i, part := range p.parts {
		moves, err := listOne(ctx, p.solution.lister, p.solution.solver.moverOf(p.mover), part, tape)
		if err != nil {
			return err
		}
		for item, score := range moves.Each {
			to = to[:0]
			for part := range item.Positions {
				to = append(to, part)
			}
			if more, err := visit(Move{i, to, score}); !more || err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
		}
	}
	return nil
}

func (m Move) clone() Move {
	m.To = append([][]int64{}, m.To...)
	for i, part := range m.To {
		m.To[i] = slices.Clone(part)
	}
	return m
}

// Moves yields the legal moves, in the order that the rules name them. An error ends them.
func (p *Position) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return func(yield func(Move, error) bool) {
		stopped := false
		err := p.each(ctx, new(expand.Tape), func(m Move) (bool, error) {
			stopped = !yield(m.clone(), nil)
			return !stopped, nil
		})
		if err != nil && !stopped {
			yield(Move{}, err)
		}
	}
}

func (p *Position) partsAfter(m Move) [][]int64 {
	return slices.Concat(p.parts[:m.Part], m.To, p.parts[m.Part+1:])
}

// leaves returns the value that a move leaves, with all that the solver knows of its turns.
func (p *Position) leaves(ctx context.Context, m Move) (Value, error) {
	s, next := p.solution.solver, p.mover.Other()
	look := func(position []int64) (Value, error) { return s.valueOf(ctx, next, position) }
	switch {
	case m.Part < 0 || m.Part >= len(p.parts) || len(m.To) != 1 && !p.solution.rules.Splits:
		return Value{}, ErrIllegal
	case p.solution.joined:
		return look(join(p.partsAfter(m)))
	case !p.solution.rules.Splits:
		return look(m.To[0])
	}
	changed, err := look(p.parts[m.Part])
	sum := p.value.Grundy ^ changed.Grundy
	for _, part := range m.To {
		if err == nil {
			changed, err = look(part)
			sum ^= changed.Grundy
		}
	}
	return Value{Outcome: game.Decided(next, sum != 0, game.Unknown), Grundy: sum}, err
}

// ValueAfter returns the value of the position that a legal move leaves.
func (p *Position) ValueAfter(ctx context.Context, m Move) (Value, error) {
	v, err := p.leaves(ctx, m)
	return p.solution.solver.proved(v), err
}

// After returns the outcome of the position that a legal move leaves.
func (p *Position) After(ctx context.Context, m Move) (game.Outcome, error) {
	v, err := p.ValueAfter(ctx, m)
	return p.outcome(p.mover.Other(), -p.lead-m.Score, v), err
}

// Best returns the first of the best moves. It reports false when the game is over, or is beyond the bound.
func (p *Position) Best(ctx context.Context) (Move, bool, error) {
	if p.best != nil {
		return *p.best, true, nil
	}
	s := p.solution.solver
	if slices.ContainsFunc(p.parts, s.survey.isBeyond) {
		return Move{}, false, nil
	}
	// A search that stops early may have left some moves unsolved, but not the one that it won by.
	wonEarly := s.stopsEarly() && s.engine == searching && p.value.Winner == p.mover && !p.solution.joined
	err := p.each(ctx, &p.tape, func(m Move) (bool, error) {
		if wonEarly && s.knownCell(s.moverOf(p.mover.Other()), m.To[0]) == unsolved {
			return true, nil
		}
		v, err := p.leaves(ctx, m)
		turnsFit := v.Turns == game.Unknown || p.value.Turns == game.Unknown || v.Turns+1 == p.value.Turns
		keeps := v.Winner == p.value.Winner && turnsFit
		if s.game.Scores {
			keeps = m.Score-v.Score == p.value.Score
		}
		if keeps && err == nil {
			p.best = new(m.clone())
		}
		return !keeps, err
	})
	if p.best == nil {
		return Move{}, false, err
	}
	return *p.best, true, nil
}

// Play makes a move, or returns [ErrIllegal]. After an error, the position is as it was.
func (p *Position) Play(ctx context.Context, m Move) error {
	legal := p.best != nil && m.equal(*p.best)
	if !legal {
		err := p.each(ctx, &p.tape, func(other Move) (bool, error) {
			legal = m.equal(other)
			return !legal, nil
		})
		if err != nil {
			return err
		}
	}
	if !legal {
		return ErrIllegal
	}
	value, err := p.leaves(ctx, m)
	if err != nil {
		return err
	}
	p.parts, p.mover, p.lead = p.partsAfter(m.clone()), p.mover.Other(), -p.lead-m.Score
	p.value, p.best = value, nil
	return nil
}

func (m Move) equal(other Move) bool {
	return m.Part == other.Part && m.Score == other.Score && slices.EqualFunc(m.To, other.To, slices.Equal)
}

// Clone returns a position that can be played without affecting this one.
func (p *Position) Clone() (game.Position[Move], error) {
	clone := *p
	clone.tape = expand.Tape{}
	return &clone, nil
}
