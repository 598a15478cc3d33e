package pile

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/progress"
)

// MaxSearch bounds the positions of a game that is solved by search: several
// piles under misère or partisan rules, and octal games under misère rules or
// with their turns counted. A position is a multiset of piles. MaxSearchMoves
// bounds the moves from all of them together.
const (
	MaxSearch      = 5_000_000
	MaxSearchMoves = 1_000_000_000
)

// A search solves positions by minimax, and remembers each one.
type search struct {
	*game
	scores map[string]score
	total  float64 // at most this many positions will be stored
	key    []byte
	after  []int64
}

// newSearch returns a search for what can follow from piles.
func (g *game) newSearch(piles []int64) (*search, error) {
	sorted := slices.Sorted(slices.Values(piles))
	positions, moves := countBelow(sorted), 0.0
	if g.octal != nil && len(g.octal.splits()) > 0 {
		positions = countPartitions(sorted, g.octal.splits()[0])
	}
	for _, n := range slices.Compact(sorted) {
		if positions > MaxSearch {
			break
		} else if g.octal != nil {
			moves += float64(len(g.octal)) + float64(len(g.octal.splits()))*float64(n)/2
		} else {
			moves += float64(max(g.sides[First].count(1, n), g.sides[Second].count(1, n)))
		}
	}
	if positions > MaxSearch || positions*moves/2 > MaxSearchMoves {
		return nil, fmt.Errorf("the game is too large: Grundy values do not decide it, and a search is limited to %d positions with %d moves among them",
			MaxSearch, MaxSearchMoves)
	}
	s := &search{game: g, scores: map[string]score{}, total: positions * float64(g.players)}
	return s, fits(slices.Max(piles), s.total*float64(150+len(piles)))
}

// countBelow counts the multisets of piles that shrinking the given ones, which
// ascend, can give. It stops counting past MaxSearch.
func countBelow(piles []int64) float64 {
	if piles[len(piles)-1] > MaxSearch {
		return math.Inf(1)
	}
	// ways[n] counts the multisets so far whose greatest pile is n.
	ways, total := append(make([]float64, 0, piles[len(piles)-1]+1), 1), 1.0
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
	return total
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

// keyOf returns the key of the position that move leaves from piles, with
// player p to move. It is valid until the next call.
func (s *search) keyOf(p Player, piles []int64, move *Move) []byte {
	s.after = append(s.after[:0], piles...)
	if move != nil {
		s.after = move.applyTo(s.after)
	}
	slices.Sort(s.after)
	s.key = append(s.key[:0], byte(int(p)%s.players))
	for _, n := range s.after {
		if n > 0 {
			s.key = binary.AppendUvarint(s.key, uint64(n))
		}
	}
	return s.key
}

// solve scores a position and all that follow from it. A position stays on the
// stack until those that its moves leave are scored.
func (s *search) solve(ctx context.Context, p Player, piles []int64) error {
	stack := []string{string(s.keyOf(p, piles, nil))}
	var position []int64
	for steps := 1; len(stack) > 0; steps++ {
		key, height := stack[len(stack)-1], len(stack)
		if s.scores[key] != 0 {
			stack = stack[:height-1]
			continue
		}
		p, position = Player(key[0]), position[:0]
		for rest := []byte(key[1:]); len(rest) > 0; {
			n, size := binary.Uvarint(rest)
			position, rest = append(position, int64(n)), rest[size:]
		}
		result, canMove := worst, false
		for i, n := range position {
			if i > 0 && n == position[i-1] {
				continue
			}
			for move := range s.moves(ctx, p, position, i) {
				next := s.keyOf(p.Other(), position, &move)
				if left := s.scores[string(next)]; left != 0 {
					result, canMove = max(result, s.leaving(left)), true
				} else {
					stack = append(stack, string(next))
				}
			}
		}
		if len(stack) == height {
			if !canMove {
				result = s.stuck
			}
			s.scores[key] = result
		}
		if steps%64 == 0 {
			if err := progress.Report(ctx, int64(len(s.scores)), int64(s.total)); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (s *search) judge(p Player, piles []int64) Outcome {
	score := s.scores[string(s.keyOf(p, piles, nil))]
	return outcome(p, score.wins(), score.turns())
}

func (s *search) bestMove(ctx context.Context, p Player, piles []int64) (choice Move, found bool) {
	var lowest score
	tried := map[int64]bool{}
	for i, n := range piles {
		if tried[n] {
			continue
		}
		tried[n] = true
		for move := range s.moves(ctx, p, piles, i) {
			left := s.scores[string(s.keyOf(p.Other(), piles, &move))]
			if !found || left < lowest || left == lowest && move.Take < choice.Take {
				choice, found, lowest = move, true, left
			}
		}
	}
	return choice, found
}
