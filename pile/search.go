package pile

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// Where Grundy values do not decide a game, it is searched: several piles under
// misère or partisan rules, and octal games under misère rules or with their turns
// counted. That is minimax over multisets of piles, with each one remembered.

// MaxSearch bounds the positions of a game that is solved by search, and
// MaxSearchMoves the moves from all of them together.
const (
	MaxSearch      = 5_000_000
	MaxSearchMoves = 1_000_000_000
)

// A search holds the scores of the positions so far.
type search struct {
	*solver
	scores map[string]score
	total  float64 // at most this many positions will be stored
	tab    memory.Tab

	key   []byte // workspace
	piles multiset
}

// A multiset is the piles of a position that are not empty, by ascending size.
type multiset []group

type group struct{ size, count int64 }

// add adds count piles of a size, or takes some away.
func (m multiset) add(size, count int64) multiset {
	i, found := slices.BinarySearchFunc(m, size, func(g group, size int64) int { return cmp.Compare(g.size, size) })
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

// newSearch returns a search for what can follow from piles, which ascend.
func (g *solver) newSearch(piles []int64) (*search, error) {
	positions, err := countBelow(piles)
	if err != nil {
		return nil, err
	}
	if g.octal != nil && len(g.octal.splits()) > 0 {
		positions = countPartitions(piles, g.octal.splits()[0])
	}
	moves := 0.0 // from the first position; the average one has half as many
	for _, n := range slices.Compact(slices.Clone(piles)) {
		if positions > MaxSearch {
			break
		} else if g.octal != nil {
			moves += float64(len(g.octal)) + float64(len(g.octal.splits()))*float64(n)/2
		} else {
			moves += float64(max(g.sides[game.First].count(1, n), g.sides[game.Second].count(1, n)))
		}
	}
	if positions > MaxSearch || positions*moves/2 > MaxSearchMoves {
		return nil, fmt.Errorf("the game is too large: Grundy values do not decide it, and a search is limited to %d positions with %d moves among them",
			MaxSearch, MaxSearchMoves)
	}
	return &search{solver: g, scores: map[string]score{}, total: positions * float64(g.players)}, nil
}

// countBelow counts the multisets of piles that shrinking the given ones, which
// ascend, can give. It stops counting past MaxSearch.
func countBelow(piles []int64) (float64, error) {
	if piles[len(piles)-1] > MaxSearch {
		return math.Inf(1), nil
	}
	// ways[n] counts the multisets so far whose greatest pile is n.
	ways, err := memory.Sparse[float64](int(piles[len(piles)-1]) + 1)
	if err != nil {
		return 0, err
	}
	ways[0] = 1
	total := 1.0
	for _, n := range piles {
		ways, total = ways[:n+1], 0
		below := 0.0
		for i := range ways {
			below += ways[i]
			ways[i] = below
			total += below
		}
		if total > MaxSearch {
			break
		}
	}
	return total, nil
}

// countPartitions bounds the multisets that splitting the given piles can give.
// A split takes at least cost stones, so with that much added to every pile the
// total never grows.
func countPartitions(piles []int64, cost int) float64 {
	const tooHeavy = 100_000
	largest := piles[len(piles)-1]
	if largest > tooHeavy {
		return math.Inf(1)
	}
	weight := 0
	for _, n := range piles {
		weight += int(n) + cost
	}
	if weight > tooHeavy {
		return math.Inf(1)
	}
	ways, total := make([]float64, weight+1), 1.0
	ways[0] = 1
	for part := 1 + cost; part <= int(largest)+cost && total <= MaxSearch; part++ {
		for w := part; w <= weight; w++ {
			ways[w] += ways[w-part]
			total += ways[w-part]
		}
	}
	return total
}

// keyOf returns the key of a position. It is valid until the next call.
func (s *search) keyOf(mover game.Player, piles multiset) []byte {
	s.key = append(s.key[:0], byte(int(mover)%s.players))
	for _, g := range piles {
		s.key = binary.AppendUvarint(s.key, uint64(g.size))
		s.key = binary.AppendUvarint(s.key, uint64(g.count))
	}
	return s.key
}

// parseKey undoes keyOf, in the memory of into.
func parseKey(key string, into multiset) (game.Player, multiset) {
	into = into[:0]
	for rest := []byte(key[1:]); len(rest) > 0; {
		size, sizeBytes := binary.Uvarint(rest)
		count, countBytes := binary.Uvarint(rest[sizeBytes:])
		into = append(into, group{int64(size), int64(count)})
		rest = rest[sizeBytes+countBytes:]
	}
	return game.Player(key[0]), into
}

// left returns the score that a move leaves the opponent, or 0 if it is not known
// yet. That position's key is then in s.key.
func (s *search) left(mover game.Player, piles multiset, move Move) score {
	s.piles = piles.after(move, s.piles)
	return s.scores[string(s.keyOf(mover.Other(), s.piles))]
}

// solve scores a position and all that follow from it. A position stays on the
// stack until those that its moves leave are scored.
func (s *search) solve(ctx context.Context, mover game.Player, piles multiset) (err error) {
	const entryBytes = 80 // in the map, as it grows
	stack := []string{string(s.keyOf(mover, piles))}
	var position multiset
	for steps := 1; len(stack) > 0 && err == nil; steps++ {
		key, height := stack[len(stack)-1], len(stack)
		if s.scores[key] != 0 {
			stack = stack[:height-1]
			continue
		}
		mover, position = parseKey(key, position)
		var result score
		result, stack, err = s.expand(ctx, mover, position, stack)
		if len(stack) == height && err == nil {
			s.scores[key] = result
			err = s.tab.Add(entryBytes + len(key))
		}
		if steps%64 == 0 && err == nil {
			err = progress.Report(ctx, int64(len(s.scores)), int64(s.total))
		}
	}
	return cmp.Or(err, ctx.Err())
}

// expand stacks the positions one move on that have no score. If there are none,
// the score that it returns is the position's.
func (s *search) expand(ctx context.Context, mover game.Player, piles multiset, stack []string) (_ score, _ []string, err error) {
	result, canMove := worst, false
	for _, g := range piles {
		for move := range s.moves(ctx, mover, g.size) {
			if left := s.left(mover, piles, move); left != 0 {
				result, canMove = max(result, s.leaving(left)), true
				continue
			}
			stack, err = memory.Append(stack, string(s.key))
			if err != nil {
				return 0, stack, err
			}
		}
	}
	if !canMove {
		result = s.stuck
	}
	return result, stack, nil
}

// scoreBySearch is the engine for the single piles of an octal game.
func (g *solver) scoreBySearch(ctx context.Context, j *job) error {
	s, err := g.newSearch([]int64{j.end})
	for n := j.keep; n <= j.end && err == nil; n++ {
		pile := multiset{}.add(n, 1)
		err = s.solve(ctx, game.First, pile)
		result := s.scores[string(s.keyOf(game.First, pile))]
		if err == nil && !j.emit(stretch{n, n, [2]score{result, result}}) {
			break
		}
	}
	return err
}

// A searched position is one whose score a search holds.
type searched struct {
	*search
	position multiset
}

func (g *solver) solveBySearch(ctx context.Context, q question) (knowledge, error) {
	sorted := slices.Sorted(slices.Values(q.piles))
	s, err := g.newSearch(sorted)
	if err != nil {
		return nil, err
	}
	var position multiset
	for _, n := range sorted {
		position = position.add(n, 1)
	}
	return searched{s, position}, s.solve(ctx, q.mover, position)
}

func (s searched) play(m Move) knowledge { return searched{s.search, s.position.after(m, nil)} }

func (s searched) after(mover game.Player, m Move) (game.Outcome, error) {
	return s.outcome(mover.Other(), s.left(mover, s.position, m)), nil
}

func (s searched) best(ctx context.Context, mover game.Player, piles *row) (choice Move, found bool, err error) {
	var lowest score
	for _, g := range s.position {
		first := rowSearch{key: uint64(g.size), moveIn: func(n int64) (Move, bool, error) { return Move{}, n == g.size, nil }}
		pile, err := first.least(piles)
		if err != nil {
			return Move{}, false, err
		}
		for move := range s.moves(ctx, mover, g.size) {
			move.Pile = pile.move.Pile
			left := s.left(mover, s.position, move)
			order := cmp.Or(cmp.Compare(left, lowest), cmp.Compare(move.Take, choice.Take), cmp.Compare(move.Pile, choice.Pile))
			if !found || order < 0 {
				choice, found, lowest = move, true, left
			}
		}
	}
	return choice, found, nil
}
