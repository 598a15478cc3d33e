// Package pile solves games in which two players take stones from piles: who
// wins, in how many turns, and with which move.
//
// [Rules] say what may be taken and what must be left. [Solve] gives a position's
// winner and best move. A [Position] answers more, through package game. A
// [Sequence] goes through a range of piles, and [FindPeriod] answers for them all.
//
// The way that a game is solved follows from the shape of its rules, by the
// tables in engine.go. Work that does not fit in memory ends in a [game.MemoryError].
package pile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
)

// A Rule says how a player may change a pile. The zero Rule allows any move.
type Rule struct {
	Take  intset.Set // how many stones may be taken; 0 is never allowed
	Leave intset.Set // how many may be left in that pile
}

// Rules define a game. The zero value is Nim.
type Rules struct {
	Rule         // for both players, unless Second is set
	Second *Rule // makes the game partisan, unless it means the same
	Misere bool  // whoever cannot move wins, instead of losing

	// Octal, such as "0.77", names a take-and-break game in place of Rule and
	// Second. Digit k after the point is the sum of 1 if taking k stones may
	// leave nothing, 2 if it may leave one pile, and 4 if it may leave two. A 4
	// before the point allows a split that takes nothing. With "..." after it, the
	// last digit repeats for ever. A name that [OctalCode] knows will do too.
	Octal string
}

// PrimeComposite returns the game in which both players take 1 to k stones, the
// first must leave a prime, and the second a composite number.
func PrimeComposite(k int64) Rules {
	take := intset.Range(1, k)
	return Rules{Rule: Rule{take, intset.Prime()}, Second: &Rule{take, intset.Composite()}}
}

// Of returns the rule of one player.
func (r Rules) Of(p game.Player) Rule {
	if p == game.Second && r.Second != nil {
		return *r.Second
	}
	return r.Rule
}

// Impartial reports whether both players have the same moves, however their sets
// are written. If [intset.Equal] cannot tell, the game is solved as a partisan one.
func (r Rules) Impartial(ctx context.Context) bool {
	if r.Second == nil {
		return true
	}
	// Nobody may take 0, so it does not matter who has it.
	zero := intset.Range(0, 0)
	return intset.Equal(ctx, r.Leave, r.Second.Leave) &&
		(intset.Equal(ctx, r.Take, r.Second.Take) || intset.Equal(ctx, intset.Or(r.Take, zero), intset.Or(r.Second.Take, zero)))
}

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

// A Move changes one pile.
type Move struct {
	Pile  int   // the index of the pile, from 0
	Take  int64 // the stones removed
	Leave int64 // the stones left
	Split int64 // in an octal game: if not 0, this many of those left form a new pile
}

// applyTo makes the move in piles. A new pile follows the one it came from.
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
