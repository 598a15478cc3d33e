package retrograde

import (
	"errors"
	"math"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
)

// A scale says how a position's value is kept in a cell of 8, 16, 32 or 64 bits. The
// solver starts narrow, and widens the cells when a value does not fit.
//
// The low bits are a rank. A mover leaves the opponent the lowest rank there is, so a
// position's comes from the least of its moves'. With 8 bits:
//
//	0 unsolved   2 lost now     126 unproved   254 wins in 1
//	1 void       3 loses in 1   128 draw       255 won now
//
// A Grundy value is in the bits above. Beside one, a rank without turns has two bits: 2
// loses and 3 wins. In a game with scores, the rank is the mover's lead plus the middle.
type scale struct {
	bits, rankBits        uint
	turns, grundy, scores bool
	misere                bool
	top, middle           uint64 // of the ranks
}

const (
	unsolved = expand.Unsolved
	// A sweep gives this to a position that it cannot solve, in the hope that no play gets there.
	void = expand.Void
	lost = expand.Lost
)

// A width is the least bits that a rank, and a Grundy value, are known to need.
type width struct{ rank, grundy uint }

var narrowest = width{rank: 8, grundy: 6}

// fitting returns the scale with the narrowest cells, of at least so many bits, that have room for a width.
func (s scale) fitting(w width, least uint) scale {
	if !s.grundy {
		w.grundy = 0
	} else if !s.turns {
		w.rank = 2
	}
	s.bits = least
	for s.bits < w.rank+w.grundy {
		s.bits *= 2
	}
	s.rankBits = s.bits - w.grundy
	if s.grundy && !s.turns {
		s.rankBits = w.rank
	}
	s.top = math.MaxUint64 >> (64 - s.rankBits)
	s.middle = s.top/2 + 1
	return s
}

var (
	errNarrowRank   = errors.New("a position's turns or score are too large to hold")
	errNarrowGrundy = errors.New("a position's Grundy value is too large to hold")
)

// misfit returns the error for a value that does not fit in a cell, or nil.
func misfit(rankFits, grundyFits bool) error {
	switch {
	case !rankFits:
		return errNarrowRank
	case !grundyFits:
		return errNarrowGrundy
	}
	return nil
}

func (s *scale) unproved() uint64 { return s.middle - 2 }

// winnerBit reports whether ranks only tell a win from a loss.
func (s *scale) winnerBit() bool { return s.rankBits == 2 }

// before returns the rank of a position whose moves leave least at best. It reports
// false if that does not fit.
func (s *scale) before(least uint64) (uint64, bool) {
	rank := s.top + lost - least
	switch {
	case least == s.middle && !s.winnerBit():
		return least, true
	case !s.turns:
		return rank, true
	case least < s.middle:
		return rank - 1, rank-1 > s.middle+lost
	}
	return rank + 1, rank+1 < s.unproved()
}

// ending returns the cell of a position with no move. It reports false for a result that
// scores or Grundy values leave no room for.
func (s *scale) ending(result expand.Result) (uint64, bool) {
	switch {
	case s.scores:
		return s.middle, result == expand.Open || result == expand.Draw
	case result == expand.Draw:
		return s.middle, !s.grundy
	case result == expand.Win, result == expand.Open && s.misere:
		return s.top, !s.grundy
	}
	return lost, true
}

// sweptEnding is ending for a sweep, which makes void what it cannot solve.
func (s *scale) sweptEnding(result expand.Result) uint64 {
	cell, ok := s.ending(result)
	if !ok || result >= expand.Unsure {
		return void
	}
	return cell
}

// withGrundy returns a cell, and reports false if the value does not fit.
func (s *scale) withGrundy(rank, grundy uint64) (uint64, bool) {
	if s.winnerBit() {
		rank = lost + min(grundy, 1)
	}
	return grundy<<s.rankBits | rank, grundy>>(s.bits-s.rankBits) == 0
}

// gain returns the lead from a move with some points that leaves a cell. It reports false
// if that overflows.
func (s *scale) gain(points int64, cell uint64) (int64, bool) {
	theirs := int64(cell - s.middle)
	lead := points - theirs
	return lead, (points^theirs)&(points^lead) >= 0
}

// withLead returns a cell, and reports false if the lead does not fit.
func (s *scale) withLead(lead int64) (uint64, bool) {
	cell := s.middle + uint64(lead)
	return cell, cell > void && cell <= s.top
}

// A Verdict is a position's result for the player to move. Verdicts can be joined with |.
type Verdict uint8

// The verdicts.
const (
	Winning Verdict = 1 << iota
	Losing
	Drawn
	Unproved

	AnyVerdict = Winning | Losing | Drawn | Unproved
)

// verdict returns 0 for a position that is not solved.
func (s *scale) verdict(cell uint64) Verdict {
	switch rank := cell & s.top; {
	case rank <= void:
		return 0
	case rank > s.middle:
		return Winning
	case s.winnerBit():
		return Losing
	case rank == s.middle:
		return Drawn
	case rank == s.unproved() && !s.scores:
		return Unproved
	}
	return Losing
}

func (s *scale) value(mover game.Player, cell uint64) Value {
	v := Value{Outcome: game.Draw(), Grundy: game.Unknown}
	rank, turns := cell&s.top, uint64(0)
	switch s.verdict(cell) {
	case Winning:
		v.Winner, turns = mover, s.top-rank
	case Losing:
		v.Winner, turns = mover.Other(), rank-lost
	case Unproved:
		v.Winner = game.Unproved
	}
	if s.turns && v.Winner < game.Nobody {
		v.Turns = int64(turns)
	}
	if s.grundy {
		v.Grundy = int64(cell >> s.rankBits)
	}
	if s.scores {
		v.Score = int64(rank - s.middle)
	}
	return v
}

// from returns a cell of another scale in this one.
func (s *scale) from(other *scale, cell uint64) (uint64, error) {
	if *s == *other {
		return cell, nil
	}
	v := other.value(game.First, cell)
	if s.scores {
		cell, fits := s.withLead(v.Score)
		return cell, misfit(fits, true)
	}
	turns, rank := uint64(max(v.Turns, 0)), s.middle
	switch v.Winner {
	case game.First:
		rank = s.top - turns
	case game.Second:
		rank = lost + turns
	}
	fits := !s.turns || lost+turns < s.unproved()
	if !s.grundy {
		return rank, misfit(fits, true)
	}
	cell, grundyFits := s.withGrundy(rank, uint64(v.Grundy))
	return cell, misfit(fits, grundyFits)
}

// A mexer finds the least number that is not among some Grundy values. A value counts as
// seen if its mark is the present one, so nothing is cleared between positions.
type mexer struct {
	marks []uint32 // a power of two of them, so that the xor of any two values has one
	mark  uint32
}

// start begins a position. No value that it will see is above greatest.
func (m *mexer) start(greatest uint64) {
	m.mark++
	if m.mark == 0 || greatest >= uint64(len(m.marks)) {
		size := max(len(m.marks), 64)
		for uint64(size) <= greatest {
			size *= 2
		}
		m.marks, m.mark = make([]uint32, size), 1
	}
}

func (m *mexer) mex() uint64 {
	for value, mark := range m.marks {
		if mark != m.mark {
			return uint64(value)
		}
	}
	return uint64(len(m.marks))
}
