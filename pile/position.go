package pile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Result is the outcome of a position and the first player's best move.
//
// Turns is [game.Unknown] for what is solved by Grundy values: several piles, and
// octal games. Several piles with free leaves under misère rules have their turns
// counted only if they are small.
// So it is too for a single pile whose turns would take far longer than
// its winner.
type Result struct {
	game.Outcome
	// Move is nil if there is none. Of equally good moves it is the smallest
	// take, in the first pile that has it.
	Move *Move
}

// Solve tells who wins from the given piles, with the first player to move.
func Solve(ctx context.Context, rules Rules, piles ...int64) (Result, error) {
	p, err := NewPosition(ctx, rules, piles, Plan{})
	if err != nil {
		return Result{}, err
	}
	return Result{p.outcome, p.best}, nil
}

// A Plan says how far the questions will go, so that a large pile keeps no more
// scores than they need. The zero Plan is for the outcome and the best move.
//
// Every answer is right whatever the plan. A question past it solves the position
// once more, and then for the whole game.
type Plan struct {
	Turns int  // any moves in this many turns will be rated or played
	Line  bool // the best game will be played to its end
	Ask   Ask
	Mover game.Player // who is to move: [game.First], unless it is [game.Second]
}

// An Ask says whether turns are counted.
type Ask uint8

const (
	// Everything counts them where that costs little more than the winner.
	Everything Ask = iota
	// Winner never does.
	Winner
	// Turns always does, by a search of every position if it must.
	Turns
)

// A Position is a [game.Position] of a pile game. A position and its clones must
// be used from one goroutine. The zero Position has no piles, and no moves.
type Position struct {
	rules Rules
	plan  Plan

	piles   row
	mover   game.Player
	outcome game.Outcome

	batch  *batch // or nil
	solver *solver
	known  knowledge
	best   *Move // if it has been found
	legal  Move  // the last move that was shown to be
}

// A question is a position to solve.
type question struct {
	piles []int64
	mover game.Player
	Plan
	batch *batch
}

// knowledge is what solving found out, as it bears on one position.
type knowledge interface {
	// after returns the outcome of the position that a move leaves.
	after(mover game.Player, m Move) (game.Outcome, error)
	// best returns the mover's best move, if there is any.
	best(ctx context.Context, mover game.Player, piles *row) (m Move, found bool, err error)
	// winning yields the moves in a pile of n, and may leave out any that do not win.
	winning(ctx context.Context, mover game.Player, n int64) iter.Seq[Move]
	// play returns the same for the position after a move.
	play(m Move) knowledge
}

// errPastPlan is how knowledge says that it does not reach that far.
var errPastPlan = errors.New("the question goes past the plan")

// ErrIllegal is wrapped by the error for a move that the rules do not allow.
var ErrIllegal = errors.New("the rules do not allow it")

// NewPosition solves the given piles, with the plan's player to move.
func NewPosition(ctx context.Context, rules Rules, piles []int64, plan Plan) (*Position, error) {
	if err := checkPiles(piles); err != nil {
		return nil, err
	}
	return newPosition(ctx, rules, piles, plan, nil)
}

func newPosition(ctx context.Context, rules Rules, piles []int64, plan Plan, b *batch) (*Position, error) {
	p := &Position{rules: rules, plan: plan, batch: b, piles: newRow(slices.Clone(piles)), legal: Move{Pile: -1}}
	if plan.Mover == game.Second {
		p.mover = game.Second
	}
	if err := p.solve(ctx); err != nil {
		return nil, err
	}
	move, found, err := p.Best(ctx)
	if err != nil {
		return nil, err
	}
	p.outcome = game.Decided(p.mover, rules.Misere, 0)
	if found {
		after, err := p.After(ctx, move)
		if err != nil {
			return nil, err
		}
		p.outcome = after.Before()
	}
	return p, nil
}

func (p *Position) solve(ctx context.Context) (err error) {
	piles := p.Piles()
	var g *solver
	if p.batch != nil {
		g = p.batch.solver
		g.searchWithin(ctx)
	} else {
		g, err = newSolver(ctx, p.rules, slices.Max(piles))
	}
	if err != nil {
		return err
	}
	known, err := g.answer(ctx, question{piles, p.mover, p.plan, p.batch})
	if err != nil {
		return tooLarge(err, slices.Max(piles))
	}
	p.solver, p.known = g, known
	return nil
}

// tooLarge names the work in a refusal for lack of memory.
func tooLarge(err error, pile int64) error {
	return memory.For(err, "a pile of %d under these rules", pile)
}

// solveFurther is for a question past the plan.
func (p *Position) solveFurther(ctx context.Context) error {
	p.plan = Plan{Turns: max(p.plan.Turns, 1), Line: p.plan.Line || p.best == nil, Ask: p.plan.Ask}
	p.batch = nil
	return p.solve(ctx)
}

// Piles returns the stones in each pile. A new pile follows the one it came from.
func (p *Position) Piles() []int64 { return p.piles.appendTo(nil) }

// Pile returns the stones in pile i, from 0, or -1 if there is no such pile.
func (p *Position) Pile(i int) int64 { return p.piles.at(i) }

// Mover returns the player whose turn it is.
func (p *Position) Mover() game.Player { return p.mover }

// Outcome returns how the game ends from here; see [Result] for its turns.
func (p *Position) Outcome() game.Outcome {
	if p.known == nil {
		return game.Decided(p.mover, false, 0)
	}
	return p.outcome
}

// Moves yields the legal moves, pile by pile and the smallest take first.
func (p *Position) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return iterate(func(yield func(Move) bool) error { return p.eachMove(ctx, p.solver.moves, yield) })
}

func (p *Position) eachMove(ctx context.Context, in func(context.Context, game.Player, int64) iter.Seq[Move], yield func(Move) bool) error {
	for i := 0; i < p.piles.count && ctx.Err() == nil; i++ {
		g := p.solver
		g.searchWithin(ctx)
		for move := range in(ctx, p.mover, p.piles.at(i)) {
			move.Pile = i
			p.legal = move
			if ctx.Err() != nil || !yield(move) {
				return ctx.Err()
			}
			g.searchWithin(ctx)
		}
	}
	return ctx.Err()
}

// Winning yields the moves that win, in the same order, with their outcomes. It passes
// over the others without trying each, so it serves piles of any size.
func (p *Position) Winning(ctx context.Context) iter.Seq2[game.Rated[Move], error] {
	return iterate(func(yield func(game.Rated[Move]) bool) (err error) {
		if p.known == nil || p.outcome.Winner != p.mover {
			return nil
		}
		in := p.known.winning
		if h, ok := p.known.(singleHistory); ok && !h.holdsAllMoves() {
			in = p.solver.moves
		}
		listErr := p.eachMove(ctx, in, func(m Move) bool {
			var after game.Outcome
			after, err = p.After(ctx, m)
			return err == nil && (after.Winner != p.mover || yield(game.Rated[Move]{Move: m, Outcome: after.Before()}))
		})
		return cmp.Or(listErr, err)
	})
}

// Grundy returns the position's Grundy value. That is [game.Unknown] under misère or
// partisan rules. So it is for a single pile that wins, if only the [Winner] was asked for or
// the value would take more than about a second; [Sequence.Grundy] always finds it.
func (p *Position) Grundy(ctx context.Context) (_ int64, err error) {
	s, isSum := p.known.(nimSum)
	switch {
	case p.known != nil && !p.solver.hasGrundy():
		return game.Unknown, nil
	case p.Outcome().Winner != p.mover:
		return 0, nil
	case isSum:
		return int64(s.sum), nil
	case p.plan.Ask == Winner:
		return game.Unknown, nil
	}
	b, piles := p.batch, p.Piles()
	if b == nil {
		b, err = newBatch(ctx, p.rules, p.plan, 0, slices.Max(piles))
	}
	if err == nil {
		b.searchWithin(ctx)
		s.nimValues, err = b.cheapValues(ctx)
	}
	if s.nimValues == nil {
		return game.Unknown, err
	}
	for _, n := range piles {
		s = s.with(s.of(n), 1)
	}
	return int64(s.sum), nil
}

func (p *Position) check(ctx context.Context, m Move) error {
	stones := p.piles.at(m.Pile)
	switch {
	case stones < 0:
		return fmt.Errorf("pile %d does not exist", m.Pile)
	case m == p.legal:
		return nil
	case min(m.Take, m.Leave, m.Split) < 0 || stones-m.Take != m.Leave:
		return fmt.Errorf("taking %d from %d cannot leave %d: %w", m.Take, stones, m.Leave, ErrIllegal)
	}
	p.solver.searchWithin(ctx)
	if !p.solver.allows(p.mover, m) {
		return cmp.Or(ctx.Err(), fmt.Errorf("taking %d from %d: %w", m.Take, stones, ErrIllegal))
	}
	return nil
}

// After returns the outcome of the position that a move leaves.
func (p *Position) After(ctx context.Context, m Move) (game.Outcome, error) {
	if err := p.check(ctx, m); err != nil {
		return game.Outcome{}, err
	}
	outcome, err := p.known.after(p.mover, m)
	if err != errPastPlan {
		return outcome, err
	}
	if err := p.solveFurther(ctx); err != nil {
		return game.Outcome{}, err
	}
	return p.known.after(p.mover, m)
}

// Best returns the best move; see [Result]. It reports false when the game is over.
func (p *Position) Best(ctx context.Context) (m Move, found bool, err error) {
	if p.best != nil {
		return *p.best, true, ctx.Err()
	} else if p.known == nil {
		return Move{}, false, nil
	}
	p.solver.searchWithin(ctx)
	m, found, err = p.known.best(ctx, p.mover, &p.piles)
	if err == errPastPlan {
		if err := p.solveFurther(ctx); err != nil {
			return Move{}, false, err
		}
		m, found, err = p.known.best(ctx, p.mover, &p.piles)
	}
	// A search that was cancelled finds nothing, which is no answer.
	if err := cmp.Or(err, ctx.Err()); err != nil || !found {
		return Move{}, false, err
	}
	p.best, p.legal = new(m), m
	return m, true, nil
}

// Play makes a move. After an error the position is as it was.
func (p *Position) Play(ctx context.Context, m Move) error {
	outcome, err := p.After(ctx, m)
	if err != nil {
		return err
	}
	p.piles.apply(m)
	p.known = p.known.play(m)
	p.mover, p.outcome = p.mover.Other(), outcome
	p.best, p.legal = nil, Move{Pile: -1}
	return nil
}

// Clone returns a copy that shares what was solved.
func (p *Position) Clone() (game.Position[Move], error) {
	c := *p
	c.piles = newRow(p.Piles())
	return &c, nil
}

// iterate turns work that streams into an iterator, with its error at the end.
func iterate[T any](work func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		stopped := false
		err := work(func(item T) bool {
			stopped = stopped || !yield(item, nil)
			return !stopped
		})
		if err != nil && !stopped {
			var none T
			yield(none, err)
		}
	}
}
