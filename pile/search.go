package pile

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/internal/memory"
)

// Where Grundy values do not decide a game, it is searched: several piles under
// misère or partisan rules, and octal games under misère rules or with their turns
// counted. Package retrograde does that, and a position is a multiset of piles.

// A multiset is the piles of a position that are not empty, by ascending size.
type multiset []group

type group struct{ size, count int64 }

// add adds count piles of a size, or takes some away.
func (m multiset) add(size, count int64) multiset {
	i := 0
	for i < len(m) && m[i].size < size {
		i++
	}
	found := i < len(m) && m[i].size == size
	switch {
	case size == 0:
	case !found:
		return slices.Insert(m, i, group{size, count})
	case m[i].count+count == 0:
		return slices.Delete(m, i, i+1)
	default:
		m[i].count += count
	}
	return m
}

// after returns the piles that a move leaves, in the memory of into.
func (m multiset) after(move Move, into multiset) multiset {
	into = append(into[:0], m...)
	into = into.add(move.Take+move.Leave, -1)
	into = into.add(move.Leave-move.Split, 1)
	return into.add(move.Split, 1)
}

// appendTo appends the numbers that the solver knows a multiset by: each size, and its count.
func (m multiset) appendTo(numbers []int64) []int64 {
	for _, g := range m {
		numbers = append(numbers, g.size, g.count)
	}
	return numbers
}

// A lister names the moves from multisets, for one goroutine at a time.
type lister struct {
	*solver
	before, after multiset
	numbers       []int64
}

func (l *lister) list(numbers []int64, mover game.Player, out *retrograde.Moves) {
	l.before = l.before[:0]
	for ; len(numbers) > 0; numbers = numbers[2:] {
		l.before = l.before.add(numbers[0], numbers[1])
	}
	for _, g := range l.before {
		for move := range l.moves(l.searches, mover, g.size) {
			l.after = l.before.after(move, l.after)
			l.numbers = l.after.appendTo(l.numbers[:0])
			out.Move(l.numbers...)
		}
	}
}

// search solves the game from some starts, none of whose piles are larger than these, which ascend.
func (g *solver) search(ctx context.Context, starts retrograde.Starts, piles []int64) (*retrograde.Solution, error) {
	if err := g.checkRoom(piles); err != nil {
		return nil, err
	}
	listers := sync.Pool{New: func() any { return &lister{solver: g.withOwnCursors()} }}
	moves := func(numbers []int64, mover game.Player, out *retrograde.Moves) error {
		l := listers.Get().(*lister)
		defer listers.Put(l)
		l.list(numbers, mover, out)
		return nil
	}
	plan := retrograde.Plan{Ask: retrograde.Turns, Misere: g.stuck.wins()}
	solution, err := retrograde.Solve(ctx, retrograde.Game{Moves: moves, Partisan: g.players == 2}, starts, plan)
	if refusal, ok := errors.AsType[*memory.Error](err); ok {
		return nil, refusal // piles only shrink, so the game is not endless
	}
	return solution, err
}

// scoreBySearch is the engine for the single piles of an octal game.
func (g *solver) scoreBySearch(ctx context.Context, j *job) error {
	if j.keep > j.end {
		return nil
	}
	starts := retrograde.Starts{Axes: [][]retrograde.Span{{{First: j.keep, Last: j.end}}, {{First: 1, Last: 1}}}}
	solution, err := g.search(ctx, starts, []int64{j.end})
	if err != nil {
		return err
	}
	for start, err := range solution.Each(ctx, retrograde.AnyVerdict) {
		if err != nil {
			return err
		}
		n, result := start.Position[0], newScore(start.Winner == game.First, start.Turns*int64(g.turnCost))
		if !j.emit(stretch{n, n, [2]score{result, result}}) {
			break
		}
	}
	return nil
}

// A searched position is one that a solution holds.
type searched struct {
	*solver
	solution *retrograde.Solution
	position multiset
}

func (g *solver) solveBySearch(ctx context.Context, q question) (knowledge, error) {
	sorted := slices.Sorted(slices.Values(q.piles))
	var position multiset
	for _, n := range sorted {
		position = position.add(n, 1)
	}
	starts := retrograde.At(position.appendTo(nil)...)
	starts.Mover = q.mover
	solution, err := g.search(ctx, starts, sorted)
	return searched{g, solution, position}, err
}

func (s searched) play(m Move) knowledge {
	return searched{s.solver, s.solution, s.position.after(m, nil)}
}

func (s searched) after(mover game.Player, m Move) (game.Outcome, error) {
	// All that the start reaches is solved, so there is no work to stop.
	value, err := s.solution.Value(context.Background(), mover.Other(), s.position.after(m, nil).appendTo(nil)...)
	return value.Outcome, err
}

func (s searched) winning(ctx context.Context, mover game.Player, n int64) iter.Seq[Move] {
	return s.moves(ctx, mover, n)
}

func (s searched) best(ctx context.Context, mover game.Player, piles *row) (choice Move, found bool, err error) {
	var lowest score
	for _, g := range s.position {
		first := rowSearch{key: searchKey{value: uint64(g.size)}, moveIn: func(n int64) (Move, bool, error) { return Move{}, n == g.size, nil }}
		pile, err := first.least(piles)
		if err != nil {
			return Move{}, false, err
		}
		for move := range s.moves(ctx, mover, g.size) {
			move.Pile = pile.move.Pile
			outcome, err := s.after(mover, move)
			if err != nil {
				return Move{}, false, err
			}
			left := newScore(outcome.Winner != mover, outcome.Turns)
			order := cmp.Or(cmp.Compare(left, lowest), cmp.Compare(move.Take, choice.Take), cmp.Compare(move.Pile, choice.Pile))
			if !found || order < 0 {
				choice, found, lowest = move, true, left
			}
		}
	}
	return choice, found, nil
}
