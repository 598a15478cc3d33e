package retrograde

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/sparsespace"
)

// Where a position is one number and moves split it, a key is a pile, and a sweep hands its
// moves to package sparsespace. Piles in a row whose moves have one shape go together, as
// those of an octal game do.

// splitsOnePile reports whether a box is of such a game.
func (s *solver) splitsOnePile(box *expand.Layout) bool {
	varying := slices.DeleteFunc(slices.Clone(box.Axes), func(a expand.Axis) bool { return a.Size() == 1 })
	return s.game.Splits && len(varying) == 1 && !box.Ragged() && box.Size <= sparsespace.MaxPiles
}

// Fewer piles of one shape are not worth taking together.
const leastRepeat = 32

// A pileSweeper is the [filler] for it. The plain sweeper does what is void or has no moves.
type pileSweeper[C cell] struct {
	*sweeper[C]
	ctx   context.Context
	ran   func(string)
	table *sparsespace.Table // nil once a value is too great for it
	sound uint64             // no key from here on is void

	now, next pileMoves
	shape     sparsespace.Shape
	moves     sparsespace.Moves
}

// pileMoves are the moves of one pile.
type pileMoves struct {
	takes  []int // that leave one pile
	splits []sparsespace.Split
	others []expand.Family
}

func (w *pileSweeper[C]) fill(first uint64, b expand.Batch) (err error) {
	for i := 0; i < len(b.Heads) && err == nil; {
		key := first + uint64(i)
		if w.table == nil || !w.read(&w.now, first, b, i) {
			err = w.fillPlainly(key, b, i)
			i++
			continue
		}
		count := w.countAlike(first, b, i)
		if count >= leastRepeat {
			w.ran("one shape")
			err = w.table.Repeat(w.ctx, w.shape, count)
		} else {
			count, err = 1, w.table.Next(w.movesOf(key))
		}
		if errors.Is(err, sparsespace.ErrTooGreat) {
			w.table, err = nil, nil
		} else if err == nil {
			err = w.copyValues(key)
			i += count
		}
	}
	return err
}

func (w *pileSweeper[C]) fillPlainly(key uint64, b expand.Batch, i int) error {
	keys, families := b.Moves(i)
	one := expand.Batch{Heads: []expand.Head{expand.NewHead(len(keys), len(families), b.Heads[i].Result())}, Keys: keys, Families: families}
	if err := w.sweeper.fill(key, one); err != nil || w.table == nil {
		return err
	}
	if w.cells[key] == void {
		w.sound = key + 1
	}
	err := w.table.Append(int(w.cells[key] >> w.rankBits))
	if errors.Is(err, sparsespace.ErrTooGreat) {
		w.table, err = nil, nil
	}
	return err
}

func (w *pileSweeper[C]) copyValues(first uint64) error {
	for i, value := range w.table.Values()[first:] {
		cell, fits := w.withGrundy(0, uint64(value))
		if !fits {
			return errNarrowGrundy
		}
		w.cells[first+uint64(i)], w.greatest = C(cell), max(w.greatest, uint64(value))
	}
	return nil
}

// read sorts the moves of position i of a batch. It reports false unless there are some,
// and all lead to piles that are solved.
func (w *pileSweeper[C]) read(m *pileMoves, first uint64, b expand.Batch, i int) bool {
	key := first + uint64(i)
	isSolved := func(to uint64) bool { return w.sound <= to && to < key }
	keys, families := b.Moves(i)
	hasMoves := len(keys)+len(families) > 0
	m.takes, m.splits, m.others = m.takes[:0], m.splits[:0], m.others[:0]
	for _, to := range keys {
		if !isSolved(to) {
			return false
		}
		m.takes = append(m.takes, int(key-to))
	}
	for len(families) > 0 {
		var f expand.Family
		f, families = expand.NextFamily(families)
		for part := range f.Parts() {
			if from, step := f.Part(part); !isSolved(from) || !isSolved(from+(f.Count()-1)*step) {
				return false
			}
		}
		m.add(key, f)
	}
	m.joinSplits()
	return hasMoves
}

func (m *pileMoves) add(key uint64, f expand.Family) {
	const mostTakes = 64 // in a line that is listed
	switch {
	case f.Parts() == 1 && f.Count() <= mostTakes:
		to, step := f.Part(0)
		for round := range f.Count() {
			m.takes = append(m.takes, int(key-to-round*step))
		}
		return
	case f.Parts() == 2:
		left, step := f.Part(0)
		right, otherStep := f.Part(1)
		if f.Count() == 1 || step+otherStep == 0 && min(step, otherStep) == 1 {
			last := left + (f.Count()-1)*step
			sum, low, high := int(left+right), int(min(left, last)), int(max(left, last))
			m.splits = append(m.splits, sparsespace.Split{Sum: sum, Least: min(low, sum-high), Most: min(high, sum-low, sum/2)})
			return
		}
	}
	m.others = append(m.others, f)
}

// joinSplits makes one of those that touch, however the rules' loops were cut.
func (m *pileMoves) joinSplits() {
	if len(m.splits) < 2 {
		return
	}
	slices.SortFunc(m.splits, func(a, b sparsespace.Split) int { return cmp.Or(b.Sum-a.Sum, a.Least-b.Least) })
	joined := m.splits[:1]
	for _, s := range m.splits[1:] {
		if last := &joined[len(joined)-1]; s.Sum == last.Sum && s.Least <= last.Most+1 {
			last.Most = max(last.Most, s.Most)
		} else {
			joined = append(joined, s)
		}
	}
	m.splits = joined
}

// countAlike finds the shape of the pile that was just read and the next, and returns how many in a row have it.
func (w *pileSweeper[C]) countAlike(first uint64, b expand.Batch, i int) (count int) {
	n := int(first) + i
	if i+leastRepeat > len(b.Heads) || !w.read(&w.next, first, b, i+1) || len(w.next.splits) != len(w.now.splits) {
		return 1
	}
	w.shape.Takes, w.shape.Cuts = append(w.shape.Takes[:0], w.now.takes...), w.shape.Cuts[:0]
	for k, s := range w.now.splits {
		next := w.next.splits[k]
		w.shape.Cuts = append(w.shape.Cuts, sparsespace.Cut{Take: n - s.Sum, Least: s.Least, Gap: min(s.Sum-2*s.Most, next.Sum-2*next.Most)})
	}
	for i+count < len(b.Heads) && w.read(&w.next, first, b, i+count) && w.next.has(&w.shape, n+count) {
		count++
	}
	return count
}

func (m *pileMoves) has(shape *sparsespace.Shape, n int) bool {
	isCut := func(s sparsespace.Split, c sparsespace.Cut) bool { return s == c.At(n) }
	return len(m.others) == 0 && slices.Equal(m.takes, shape.Takes) && slices.EqualFunc(m.splits, shape.Cuts, isCut)
}

// movesOf works out what each move but the splits leaves.
func (w *pileSweeper[C]) movesOf(key uint64) sparsespace.Moves {
	values, left := w.table.Values(), w.moves.Values[:0]
	for _, take := range w.now.takes {
		left = append(left, values[int(key)-take])
	}
	for _, f := range w.now.others {
		for round := range f.Count() {
			var sum uint16
			for part := range f.Parts() {
				from, step := f.Part(part)
				sum ^= values[from+round*step]
			}
			left = append(left, sum)
		}
	}
	w.moves = sparsespace.Moves{Values: left, Splits: w.now.splits}
	return w.moves
}
