// Package pile solves games in which two players take stones from piles: who
// wins, in how many turns, and with which move.
//
// [Rules] say what may be taken and what must be left. [Solve], [Rate] and
// [Line] answer for one position; [Grundy], [Turns], [Losing] and [Records]
// for a range of piles; and [FindPeriod] for all piles at once.
//
// The engine follows from the shape of the rules:
//
//	one range to take, any set to leave    ranges.go    time follows the turns
//	a few takes, or sparse ones            table.go     one step a pile
//	dense takes, or the winner alone       classes.go   64 piles at a time
//	Grundy values                          grundy.go, octal.go
//	misère and partisan sums               search.go
//
// shortcut.go skips most piles where a period is proved, or where those just
// below the position decide it.
package pile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/intset"
)

// A Player is [First] or [Second]. First is always the one to move.
type Player int

// The two players.
const (
	First Player = iota
	Second
)

// String returns "first" or "second".
func (p Player) String() string { return [2]string{"first", "second"}[p&1] }

// Other returns the opponent.
func (p Player) Other() Player { return 1 - p }

// A Rule says how a player may change a pile. The zero Rule allows any move.
type Rule struct {
	Take  intset.Set // how many stones may be taken; 0 is never allowed
	Leave intset.Set // how many may be left in that pile
}

// Rules define a game. The zero value is Nim.
type Rules struct {
	Rule         // for both players, unless Second is set
	Second *Rule // makes the game partisan
	Misere bool  // whoever cannot move wins, instead of losing

	// Octal, such as "0.77", names a take-and-break game in place of Rule and
	// Second. Digit k after the point is the sum of 1 if taking k stones may
	// leave nothing, 2 if it may leave one pile, and 4 if it may leave two. A 4
	// before the point allows a split that takes nothing.
	Octal string
}

// PrimeComposite returns the game in which both players take 1 to k stones, the
// first must leave a prime, and the second a composite number.
func PrimeComposite(k int64) Rules {
	take := intset.Range(1, k)
	return Rules{Rule: Rule{take, intset.Prime()}, Second: &Rule{take, intset.Composite()}}
}

// Of returns the rule of one player.
func (r Rules) Of(p Player) Rule {
	if p == Second && r.Second != nil {
		return *r.Second
	}
	return r.Rule
}

// Swapped returns the same game with the second player to move.
func (r Rules) Swapped() Rules {
	if first := r.Rule; r.Second != nil {
		r.Rule, r.Second = *r.Second, &first
	}
	return r
}

// hasGrundy reports whether the Sprague-Grundy theorem applies.
func (r Rules) hasGrundy() bool { return r.Second == nil && !r.Misere }

// Validate returns the error that any use of the rules would.
func (r Rules) Validate() error {
	if r.Octal == "" {
		return nil
	}
	if r.Second != nil || r.Take.String() != "any" || r.Leave.String() != "any" {
		return errors.New("an octal code is the whole rule, and cannot go with sets to take or leave")
	}
	_, err := parseOctal(r.Octal)
	return err
}

// CheckTake returns an error for a set of takes that is plainly a mistake,
// because it holds nothing above 0. The solvers accept one.
func CheckTake(take intset.Set) error {
	if bound, _ := take.Bound(); bound < 1 {
		return fmt.Errorf("%q allows no move, since a take is at least 1", take)
	}
	return nil
}

// Allows reports whether the first player may make a move.
func (r Rules) Allows(piles []int64, m Move) bool {
	if m.Pile < 0 || m.Pile >= len(piles) || min(m.Take, m.Leave, m.Split) < 0 || piles[m.Pile]-m.Take != m.Leave {
		return false
	}
	if r.Octal == "" {
		return m.Take > 0 && m.Split == 0 && r.Take.Contains(m.Take) && r.Leave.Contains(m.Leave)
	}
	code, err := parseOctal(r.Octal)
	return err == nil && code.allows(m)
}

// A Move changes one pile.
type Move struct {
	Pile  int   // the index of the pile, from 0
	Take  int64 // the stones removed
	Leave int64 // the stones left
	Split int64 // in an octal game: if not 0, this many of those left form a new pile
}

// Apply returns the piles after the move. A new pile follows the one it came from.
func (m Move) Apply(piles []int64) []int64 { return m.applyTo(slices.Clone(piles)) }

func (m Move) applyTo(piles []int64) []int64 {
	piles[m.Pile] = m.Leave - m.Split
	if m.Split > 0 {
		piles = slices.Insert(piles, m.Pile+1, m.Split)
	}
	return piles
}

// MaxPiles bounds the piles in a position.
const MaxPiles = 1_000_000

func checkPiles(piles []int64) error {
	if len(piles) == 0 || len(piles) > MaxPiles {
		return fmt.Errorf("a position has 1 to %d piles, not %d", MaxPiles, len(piles))
	}
	if least := slices.Min(piles); least < 0 {
		return fmt.Errorf("a pile cannot hold %d stones", least)
	}
	return nil
}
