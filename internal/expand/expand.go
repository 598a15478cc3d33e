// Package expand is what a game's rules and its solver hand each other: the
// moves from some positions.
//
// They come in two forms. A [Tape] spells each position out, and so fits any game.
// A [Batch] has each as one number, its key in a [Layout], and is what the solver
// works on. Compiled rules can write either.
package expand

import "context"

// A Result is what the rules say of a position besides its moves.
type Result uint8

// All but Open make the moves void.
const (
	Open Result = iota // the moves decide
	Win
	Lose
	Draw
	// Unsure is for a position that compiled code could not finish: it has an error,
	// a number over 64 bits, a move that leaves the layout, or the like.
	Unsure
	// Tired is Unsure for a position that took too many steps.
	Tired
)

// A Source is a game's rules in compiled form. It is safe for concurrent use.
type Source interface {
	// Lister returns a lister for one goroutine.
	Lister() Lister
	// Checker is Lister for a check of the answer. It owes as little to the compiler as time allows.
	Checker() Lister
	// Kernels compiles the rules for a layout, and returns what makes a kernel for
	// one goroutine. It returns nil if they cannot be.
	Kernels(ctx context.Context, layout *Layout) (func() (Kernel, error), error)
	// Folder compiles them to fill an array for a layout. It returns nil if they cannot be.
	Folder(ctx context.Context, layout *Layout, fold Fold, workers int) (Folder, error)
}

// A Lister spells moves out.
type Lister interface {
	// List adds to a tape the moves of each position, and then its end. It stops at
	// the first error, and never leaves a position [Unsure].
	List(ctx context.Context, positions *Positions, out *Tape) error
}

// A Kernel gives moves as keys. It takes a bounded time for each position, even one
// that no play reaches. Each call does at least the first position, and its batch
// lasts until the next.
type Kernel interface {
	// Keys stops after the first position that is [Unsure] or [Tired].
	Keys(keys []uint64) (Batch, error)
	// Range does count keys in a row.
	Range(first uint64, count int) (Batch, error)
}

// Positions are some positions, one after another: the mover, the count of
// numbers, and the numbers.
type Positions struct {
	Words []int64
	Count int
}

// Reset empties the list.
func (p *Positions) Reset() { p.Words, p.Count = p.Words[:0], 0 }

// Add adds a position. The mover is 0 or 1.
func (p *Positions) Add(mover int64, numbers []int64) {
	p.Words = append(p.Words, mover, int64(len(numbers)))
	p.Words = append(p.Words, numbers...)
	p.Count++
}

// Next returns the first position in some of the words, and the words after it.
func Next(words []int64) (mover int64, numbers, rest []int64) {
	end := 2 + words[1]
	return words[0], words[2:end:end], words[end:]
}
