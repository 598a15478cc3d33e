package expand

import "github.com/zermelo/zermelo/internal/memory"

// A Tape spells out the moves from some positions, in the order that the rules name
// them. Each record starts with a word that holds a [Kind] and a size.
//
//	Move n    the n numbers of the position that it leaves
//	Score     the points that the next move gains
//	Split n   n Move records
//	Run n     a count, and then n pairs of a Move or a Split: the first, and the step
//	End r     nothing: the position's moves are over, and r is its Result
//
// A run is a loop. It stands for count rounds, each with one move from each pair.
type Tape struct {
	Words []int64
	Err   error // the tape did not fit in memory, and is cut short
}

// A Kind is a kind of record.
type Kind uint8

// The kinds.
const (
	Move Kind = iota
	Score
	Split
	Run
	End
)

// SizeShift is where the size starts in a record's first word.
const SizeShift = 8

// Word returns the first word of a record.
func (k Kind) Word(size int) int64 { return int64(k) | int64(size)<<SizeShift }

// Parse undoes [Kind.Word].
func Parse(word int64) (Kind, int) { return Kind(word), int(word >> SizeShift) }

// Add adds a record.
func (t *Tape) Add(kind Kind, size int, words ...int64) {
	if cap(t.Words)-len(t.Words) <= len(words) && !t.Grow(len(words)+1) {
		return
	}
	t.Words = append(t.Words, kind.Word(size))
	t.Words = append(t.Words, words...)
}

// Grow makes room for more words, and reports whether it could.
func (t *Tape) Grow(more int) bool {
	if t.Err == nil {
		t.Words, t.Err = memory.Grow(t.Words, more)
	}
	return t.Err == nil
}

// An Item is a Move record, or a Split with its parts.
type Item []int64

// NextItem returns the item that some words start with, and the words after it.
func NextItem(words []int64) (Item, []int64) {
	kind, size := Parse(words[0])
	end := 1 + size
	if kind == Split {
		end = 1
		for range size {
			_, length := Parse(words[end])
			end += 1 + length
		}
	}
	return words[:end], words[end:]
}

// Parts returns how many positions an item leaves, and their Move records.
func (it Item) Parts() (int, []int64) {
	if kind, size := Parse(it[0]); kind == Split {
		return size, it[1:]
	}
	return 1, it
}

// NextPart returns the numbers of the first of some Move records, and the records after it.
func NextPart(records []int64) (numbers, rest []int64) {
	_, length := Parse(records[0])
	return records[1 : 1+length : 1+length], records[1+length:]
}

// Positions yields the numbers of each position that an item leaves.
func (it Item) Positions(yield func([]int64) bool) {
	_, records := it.Parts()
	for len(records) > 0 {
		var numbers []int64
		numbers, records = NextPart(records)
		if !yield(numbers) {
			return
		}
	}
}

// After returns the item that is some steps on, in the memory of into.
func (it Item) After(step Item, steps int64, into Item) Item {
	into = append(into[:0], it...)
	_, records := into.Parts()
	_, stepRecords := step.Parts()
	for len(records) > 0 {
		var numbers, changes []int64
		numbers, records = NextPart(records)
		changes, stepRecords = NextPart(stepRecords)
		for i := range numbers {
			numbers[i] += steps * changes[i]
		}
	}
	return into
}

// An Entry is one move on a tape, or a run.
type Entry struct {
	Item  Item // nil in a run
	Score int64

	Count int64
	Pairs []int64 // of a run
}

// NextPair returns the first pair of a run, and the pairs after it.
func NextPair(pairs []int64) (first, step Item, rest []int64) {
	first, rest = NextItem(pairs)
	step, rest = NextItem(rest)
	return first, step, rest
}

// A Reader reads a tape.
type Reader struct {
	Words  []int64
	Result Result // of the position whose moves have just ended
}

// Next reads an entry. It reports false at the end of each position's moves.
func (r *Reader) Next(e *Entry) bool {
	*e = Entry{}
	kind, size := Parse(r.Words[0])
	switch kind {
	case End:
		r.Words, r.Result = r.Words[1:], Result(size)
		return false
	case Run:
		pairs := r.Words[2:]
		rest := pairs
		for range size {
			_, _, rest = NextPair(rest)
		}
		e.Count, e.Pairs = r.Words[1], pairs[:len(pairs)-len(rest)]
		r.Words = rest
		return true
	case Score:
		e.Score, r.Words = r.Words[1], r.Words[2:]
	}
	e.Item, r.Words = NextItem(r.Words)
	return true
}

// Each yields the moves of the first position one by one, each with its score. An
// item lasts until the next. A position with a result must have no moves on the tape.
func (r Reader) Each(yield func(Item, int64) bool) {
	var e Entry
	var item Item
	for r.Next(&e) {
		if e.Item != nil && !yield(e.Item, e.Score) {
			return
		}
		for round := range e.Count {
			for pairs := e.Pairs; len(pairs) > 0; {
				var first, step Item
				first, step, pairs = NextPair(pairs)
				item = first.After(step, round, item)
				if !yield(item, 0) {
					return
				}
			}
		}
	}
}
