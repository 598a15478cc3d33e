package domino

// A round applies one step of a rule to every word of the board, with no branch.
// While many words have something to do, that is far cheaper than visiting them
// one by one. Each round is two loops: one finds the front, the squares where
// the rule applies, and one acts on it.
//
// These are the portable loops. rounds_amd64.s has their twins, which do four
// words at a time. Both may run over the last row into the margin, which they
// leave empty.

// around returns, for the squares of word w, whether the one on each side of
// them is set in a plane.
func around(plane []uint64, w, stride int) (onLeft, onRight, above, below uint64) {
	return plane[w]<<1 | plane[w-1]>>63, plane[w]>>1 | plane[w+1]<<63, plane[w-stride], plane[w+stride]
}

// walled leaves out of what is above and below the squares of word w whatever is behind a wall.
func (g *grid) walled(w int, above, below uint64) (uint64, uint64) {
	if g.walls == nil {
		return above, below
	}
	return above &^ g.walls[w], below & g.walls[w]
}

// oneIfAny needs no branch: unless a word is 0, it or its negative has the top bit.
func oneIfAny(word uint64) int { return int((word | -word) >> 63) }

// findLeavesGo sets the front to the live squares with one live neighbour. It
// returns how many words have one.
func findLeavesGo(g *grid) (busy int) {
	live, front, stride := g.live, g.front, g.stride
	for w := g.first; w < g.end; w++ {
		l, r, u, d := around(live, w, stride)
		u, d = g.walled(w, u, d)
		// An odd number of neighbours, and not three, which would hold an opposite pair.
		front[w] = live[w] & (l ^ r ^ u ^ d) &^ (l&r | u&d)
		busy += oneIfAny(front[w])
	}
	return busy
}

// takeLeavesGo turns each live square that is next to a leaf towards one, and
// takes them all out of play. A leaf that is not chosen has no neighbour left.
// The chosen ones are covered later, by [grid.answer].
func takeLeavesGo(g *grid) {
	live, front, free, vert, back, stride := g.live, g.front, g.free, g.vert, g.back, g.stride
	for w := g.first; w < g.end; w++ {
		l, r, u, d := around(front, w, stride)
		u, d = g.walled(w, u, d)
		taken := live[w] & (l | r | u | d)
		vert[w] |= taken &^ (l | r)
		back[w] |= taken & (l | u&^r)
		free[w] &^= taken
		live[w] &^= taken | front[w]
	}
}

// findBorderGo sets the front to the neighbours of outer squares that are not yet
// inner. It returns how many words have one.
func findBorderGo(g *grid) (busy int) {
	open, outer, inner, front, stride := g.open, g.outer, g.inner, g.front, g.stride
	for w := g.first; w < g.end; w++ {
		l, r, u, d := around(outer, w, stride)
		u, d = g.walled(w, u, d)
		front[w] = (l | r | u | d) & open[w] &^ inner[w]
		busy += oneIfAny(front[w])
	}
	return busy
}

// floodBorderGo makes the front inner, and its mates outer.
func floodBorderGo(g *grid) {
	open, outer, inner, front, vert, back, stride := g.open, g.outer, g.inner, g.front, g.vert, g.back, g.stride
	for w := g.first; w < g.end; w++ {
		l, r, u, d := around(front, w, stride)
		u, d = g.walled(w, u, d)
		// A free square passes for one with its mate on the right, but is outer already.
		level, upright := l&back[w]|r&^back[w], u&back[w]|d&^back[w]
		outer[w] |= (upright&vert[w] | level&^vert[w]) & open[w]
		inner[w] |= front[w]
	}
}

// A rule is the two loops of a round.
type rule struct {
	find func(*grid) int
	act  func(*grid)
	// Rounds go on while more than one word in this many is busy. It is the cost of
	// visiting a word, over a round's cost for one.
	share int
}

var (
	portablePeel  = rule{findLeavesGo, takeLeavesGo, 6}
	portableFlood = rule{findBorderGo, floodBorderGo, 6}

	peelRule, floodRule = portablePeel, portableFlood
)
