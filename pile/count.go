package pile

import (
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// A search that cannot fit is refused before it starts, from a count of its positions.

// checkRoom is for the positions that follow from some piles, which ascend.
func (g *solver) checkRoom(piles []int64) error {
	const leastBytes = 13 // that a position takes
	return memory.Reserve(leastBytes * g.countPositions(piles, float64(memory.Limit())/leastBytes))
}

// isQuickSearch reports whether a search, of a game that does not split, takes a few seconds at most.
func (g *solver) isQuickSearch(piles []int64) bool {
	const stepsPerMove = 64
	var moves float64
	for _, n := range piles {
		moves += float64(min(n, g.sides[game.First].listed())) / 2
	}
	most := g.periodSteps / stepsPerMove / max(moves, 1)
	return g.countPositions(slices.Sorted(slices.Values(piles)), most) <= most
}

// countPositions stops counting past most.
func (g *solver) countPositions(piles []int64, most float64) float64 {
	if g.octal != nil && len(g.octal.takesThat(leavesTwo)) > 0 {
		return countPartitions(piles, g.octal.takesThat(leavesTwo)[0], most)
	}
	// Piles that lose at least so many stones a move are like smaller ones that lose one.
	least := int64(intset.Max)
	for _, s := range g.sides {
		lo, _ := s.onlyRun()
		least = min(least, lo)
	}
	if g.octal != nil {
		least = int64(len(g.octal.digits))
	}
	steps := make([]int64, len(piles))
	for i, n := range piles {
		steps[i] = n / least
	}
	return countBelow(steps, most)
}

// countBelow counts the multisets of piles that shrinking the given ones, which ascend, can
// give. It stops counting past most.
func countBelow(piles []int64, most float64) float64 {
	largest, others := float64(piles[len(piles)-1]), piles[:len(piles)-1]
	if len(others) == 0 {
		return largest + 1
	}
	second := others[len(others)-1]
	if pairs := largest * float64(second) / 2; pairs > most {
		return pairs
	}
	// ways[n] counts the multisets so far whose greatest pile is n.
	ways := make([]float64, second+1)
	ways[0] = 1
	var total, below float64
	for _, n := range append(slices.Clip(others), second) {
		total, below = 0, 0
		for i := range ways[:n+1] {
			below += ways[i]
			ways[i] = below
			total += below
		}
		if total > most {
			return total
		}
	}
	return total + below*(largest-float64(second))
}

// countPartitions bounds the multisets that splitting the given piles can give. A split takes
// at least cost stones, so with that much added to every pile the total never grows.
func countPartitions(piles []int64, cost int, most float64) float64 {
	const tooHeavy = 100_000
	largest, weight := min(piles[len(piles)-1], tooHeavy), 0
	for _, n := range piles {
		weight = min(weight+int(min(n, tooHeavy))+cost, tooHeavy)
	}
	ways, total := make([]float64, weight+1), 1.0
	ways[0] = 1
	for part := 1 + cost; part <= int(largest)+cost && total <= most; part++ {
		for w := part; w <= weight; w++ {
			ways[w] += ways[w-part]
			total += ways[w-part]
		}
	}
	return total
}
