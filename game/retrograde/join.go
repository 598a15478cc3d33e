package retrograde

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/expand"
)

// Grundy values decide a sum of games only under normal play, with the same moves for both
// players. Otherwise the parts are joined into one position: in ascending order, each after
// a negative number that gives its length.
//
//	(7), (2, 5)      -3 2 5 -2 7

func join(parts [][]int64) (position []int64) {
	for _, part := range slices.SortedFunc(slices.Values(parts), slices.Compare) {
		position = append(position, int64(^len(part)))
		position = append(position, part...)
	}
	return position
}

func unjoin(position []int64) (parts [][]int64) {
	for len(position) > 0 {
		end := 1 + ^position[0]
		parts, position = append(parts, position[1:end]), position[end:]
	}
	return parts
}

// joined returns the starts as positions of one part.
func (s Starts) joined() Starts {
	length, where := int64(^len(s.Axes)), s.Where
	s.Axes = slices.Insert(slices.Clone(s.Axes), 0, []Span{{length, length}})
	if where != nil {
		s.Where = func(ctx context.Context, position []int64) (bool, error) { return where(ctx, position[1:]) }
	}
	return s
}

// joinParts returns the game whose positions are sums of those of another.
func joinParts(g Game) Game {
	name := func(position []int64) string {
		var names []string
		for _, part := range unjoin(position) {
			names = append(names, g.name(part))
		}
		return strings.Join(names, " + ")
	}
	return Game{Partisan: g.Partisan, Results: g.Results, Name: name, Compiled: joinedRules{g}}
}

// joinedRules are the source of such a game's moves.
type joinedRules struct{ parts Game }

func (r joinedRules) Lister() expand.Lister { return &joiner{game: r.parts, parts: newLister(r.parts)} }

func (r joinedRules) Checker() expand.Lister {
	return &joiner{game: r.parts, parts: newChecker(r.parts)}
}

func (joinedRules) Kernels(context.Context, *expand.Layout) (func() (expand.Kernel, error), error) {
	return nil, nil
}

func (joinedRules) Folder(context.Context, *expand.Layout, expand.Fold, int) (expand.Folder, error) {
	return nil, nil
}

type joiner struct {
	game  Game
	parts expand.Lister
	tape  expand.Tape
}

func (j *joiner) List(ctx context.Context, positions *expand.Positions, out *expand.Tape) error {
	for words := positions.Words; len(words) > 0; {
		var mover int64
		var position []int64
		mover, position, words = expand.Next(words)
		result, err := j.listSum(ctx, mover, unjoin(position), out)
		if err != nil {
			return err
		}
		out.Add(expand.End, int(result))
	}
	return out.Err
}

func (j *joiner) listSum(ctx context.Context, mover int64, parts [][]int64, out *expand.Tape) (expand.Result, error) {
	for i, part := range parts {
		if i > 0 && slices.Equal(part, parts[i-1]) {
			continue
		}
		moves, err := listOne(ctx, j.parts, mover, part, &j.tape)
		if err != nil || moves.Result != expand.Open && len(parts) == 1 {
			return moves.Result, err
		}
		if moves.Result != expand.Open {
			return 0, fmt.Errorf("the rules give %s a result, but it is one part of several, and cannot end the whole game", j.game.name(part))
		}
		for item := range moves.Each {
			after := join(slices.Concat(parts[:i], slices.Collect(item.Positions), parts[i+1:]))
			out.Add(expand.Move, len(after), after...)
		}
	}
	return expand.Open, nil
}
