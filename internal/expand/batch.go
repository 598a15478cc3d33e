package expand

import "math"

// A Batch holds the moves from some positions, as keys.
type Batch struct {
	Heads []Head // one for each position
	// Keys are the plain moves. In a game with scores, each is followed by its score.
	Keys []uint64
	// Families are the lines and the splits; see [Family].
	Families []uint64
}

// Moves returns those of position i.
func (b *Batch) Moves(i int) (keys, families []uint64) {
	var before Head
	if i > 0 {
		before = b.Heads[i-1]
	}
	return b.Keys[before.Keys():b.Heads[i].Keys()], b.Families[before.Families():b.Heads[i].Families()]
}

// Beyond stands for the key of a position with a number above the layout's bound.
const Beyond = math.MaxUint64

// A Head says where a position's moves end in a batch, and so where the next one's start.
//
//	63    61 60          32 31            0
//	 result     families          keys
type Head uint64

// Where its fields start, and the most words that they can count.
const (
	FamiliesShift = 32
	ResultShift   = 61
	MaxWords      = 1<<(ResultShift-FamiliesShift) - 1
)

// NewHead packs one.
func NewHead(keys, families int, result Result) Head {
	return Head(keys) | Head(families)<<FamiliesShift | Head(result)<<ResultShift
}

// Keys returns the end in [Batch.Keys].
func (h Head) Keys() int { return int(uint32(h)) }

// Families returns the end in [Batch.Families].
func (h Head) Families() int { return int(h >> FamiliesShift & MaxWords) }

// Result returns what the rules said of the position.
func (h Head) Result() Result { return Result(h >> ResultShift) }

// A Family is a row of moves, each to the same number of parts. From one move to
// the next, each part's key changes by a step of its own, which wraps if it is negative.
//
//	parts  count  first step  first step ...
//
// A line has one part, and a single split has a count of 1.
type Family []uint64

// NextFamily returns the first family in some words, and the words after it.
func NextFamily(words []uint64) (Family, []uint64) {
	end := 2 + 2*words[0]
	return words[:end], words[end:]
}

// Parts returns how many each move leaves.
func (f Family) Parts() int { return int(f[0]) }

// Count returns the number of moves.
func (f Family) Count() uint64 { return f[1] }

// Part returns a part's key in the first move, and its step.
func (f Family) Part(i int) (first, step uint64) { return f[2+2*i], f[3+2*i] }
