package testkit

import "math/bits"

// A Small graph has at most 32 vertices, each with its neighbours as a mask.
type Small []uint32

// Join adds an edge, unless it is a loop.
func (g Small) Join(u, v int) {
	if u != v {
		g[u] |= 1 << v
		g[v] |= 1 << u
	}
}

// MoverWins plays the path game by plain minimax, with the pawn on a vertex and
// those in gone deleted.
func (g Small) MoverWins(pawn int, gone uint32) bool {
	for moves := g[pawn] &^ gone; moves != 0; moves &= moves - 1 {
		if !g.MoverWins(bits.TrailingZeros32(moves), gone|1<<pawn) {
			return true
		}
	}
	return false
}
