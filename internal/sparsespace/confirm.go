package sparsespace

import (
	"math/bits"
	"slices"
)

// A guess is right if those before it are, and the pile can leave each rare value below it.
// That asks nothing of the other checks, so the workers share them.

const chunksPerTask = 4

// firstWrong returns the first pile, of those from first on, whose guess is wrong, or the one after the last.
func (t *Table) firstWrong(first int) int {
	r, end := &t.repeat, len(t.values)
	size := chunk / 4
	useWitnesses := t.width <= t.witnessWidth
	if useWitnesses {
		t.ran("witnesses")
		t.prepareWitnesses(first)
		size = chunksPerTask * chunk
	}
	wrong := make([]int, (end-first+size-1)/size+1)
	wrong[len(wrong)-1] = end
	r.team.Each(len(wrong)-1, func(i, task int) {
		from, c := first+task*size, checker{t, r.workerOf(i)}
		wrong[task] = end
		if useWitnesses {
			c.checkDoubts(first, from, &wrong[task])
			return
		}
		for n := from; n < min(from+size, end) && c.check(n, &wrong[task]); {
			n++
		}
	})
	for _, w := range r.workers {
		if w != nil {
			t.Steps, w.steps = t.Steps+int64(w.steps), 0
		}
	}
	return slices.Min(wrong)
}

// A worker is one goroutine's memory.
type worker struct {
	rows  *[lanes]row
	moves Moves
	steps int
	_     [64]byte // keeps the next off its cache line
}

type checker struct {
	*Table
	*worker
}

// checkDoubts checks those of a task's piles that the witnesses miss.
func (c checker) checkDoubts(first, from int, wrong *int) {
	var doubts [chunksPerTask][4]uint64
	chunks := min((len(c.values)-from+chunk-1)/chunk, chunksPerTask)
	c.findDoubts(first, (from-first)/chunk, &doubts, chunks)
	c.steps += chunks * chunk * c.width / 4
	for i := range 4 * chunks {
		for word := doubts[i/4][i%4]; word != 0; word &= word - 1 {
			c.ran("doubt")
			if !c.check(from+i*wordPiles+bits.TrailingZeros64(word), wrong) {
				return
			}
		}
	}
}

// check reports whether the guess for pile n is right, and if not sets wrong to n.
func (c checker) check(n int, wrong *int) bool {
	r, seen, guess := &c.repeat, &c.rows[0], int(c.values[n])
	copy(seen[:guess], r.checking[n&1])
	r.shape.movesAt(n, c.values, &c.moves)
	for _, value := range c.moves.Values {
		seen[value] = 1
	}
	value, steps := c.leastMissing(seen, c.moves.Splits, guess)
	c.steps += steps
	if value < guess {
		*wrong = n
	}
	return value == guess
}
