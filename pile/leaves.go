package pile

import (
	"context"
	"iter"

	"github.com/zermelo/zermelo/internal/arith"
)

// A move is a take and a leave that add up to the pile. The searches here let the two sets
// leap over each other, and use remainders to pass the middle of a huge pile.

func (s *side) mayLeave(n int64) bool { return s.leavesAny || s.leaves.First(n, n) == n }

// lastLeave returns the greatest pile in lo..hi that the side can leave from
// pile n, or -1.
func (s *side) lastLeave(ctx context.Context, n, lo, hi int64) int64 {
	const patience = 1 << 12 // steps, which cost about as much as a look at the remainders
	lo, hi = max(lo, 0), min(hi, n-1)
	var barren run
	for top, steps := hi, 1; lo <= hi && (steps%patience != 0 || ctx.Err() == nil); steps++ {
		if steps == patience {
			barren = s.barrenLeaves(n, top)
		}
		if barren.lo < hi && hi <= barren.hi {
			hi = barren.lo
			continue
		}
		take := s.takes.First(n-hi, n-lo)
		if take < 0 {
			break
		}
		hi = s.leaves.Last(lo, n-take)
		if hi == n-take {
			return hi
		}
	}
	return -1
}

// barrenLeaves returns some piles, above lo and up to hi, that a search down from top need not try.
func (s *side) barrenLeaves(n, top int64) run {
	// Most sets that miss each other do so by a remainder of this, or of their own periods.
	const smallModulus, maxModulus = 840, 1 << 16
	takeStart, takeLength, _ := s.take.Period()
	leaveStart, leaveLength, _ := s.leave.Period()
	if round := arith.LCM(takeLength, leaveLength); round > 0 && n >= takeStart {
		return run{leaveStart, min(top, n-takeStart) - round}
	}
	modulus := int64(smallModulus)
	if own := arith.LCM(modulus, max(takeLength, leaveLength)); 0 < own && own <= maxModulus {
		modulus = own
	}
	// The members below this may be exceptions, as 2 is among the primes.
	const small = maxModulus + 1
	takes, leaves := s.take.Residues(small, n, int(modulus)), s.leave.Residues(small, n, int(modulus))
	for r, may := range takes {
		if may && leaves[(n%modulus-int64(r)+modulus)%modulus] {
			return run{}
		}
	}
	return run{small, n - small}
}

// A cycle tells how the values of the piles repeat, for takes that are too many to try.
type cycle struct {
	near   int64 // the takes up to this are always tried
	length int64 // of a round of the values and the leaves together; 0 if there is no need
	last   int64 // the pile that ends the first round
}

// cycleOf is for a period that the game's own takes proved.
func (g *solver) cycleOf(round, last int64) cycle {
	if !g.hasTail() {
		return cycle{}
	}
	return cycle{g.recallFor(round), round, last}
}

// isMiddle reports whether a move from n takes more than the near takes, and leaves more than the first round.
func (c cycle) isMiddle(n, leave int64) bool {
	return c.length > 0 && n-leave > c.near && leave > c.last
}

// wantedLeaves yields, from the top down to least, the piles that are wanted and that the side can
// leave from n. For a pile that is wanted, next returns that pile. For any other it returns a
// lower one, with none wanted between.
func (s *side) wantedLeaves(ctx context.Context, n, least int64, c cycle, next func(pile int64) int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for top := n; ctx.Err() == nil; {
			leave := s.lastLeave(ctx, n, least, top)
			if leave < 0 {
				return
			}
			if c.isMiddle(n, leave) {
				top = c.last
				if s.mayWantMiddle(n, c, next) {
					top, c = leave, cycle{}
				}
				continue
			}
			top = next(leave)
			if top == leave {
				if !yield(leave) {
					return
				}
				top--
			}
		}
	}
}

// mayWantMiddle tries, for each remainder of the takes, the like pile of the first round.
func (s *side) mayWantMiddle(n int64, c cycle, next func(int64) int64) bool {
	for r, may := range s.take.Residues(c.near+1, n, int(c.length)) {
		like := c.last - (c.last%c.length+int64(r)-n%c.length+c.length)%c.length
		if may && s.mayLeave(like) && next(like) == like {
			return true
		}
	}
	return false
}
