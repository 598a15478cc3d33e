package sparsespace

import (
	"bytes"
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/crew"
)

const (
	// The far terms of this many piles can be marked side by side.
	block = 128
	// The most piles that are guessed before they are confirmed.
	maxRun = 64 * chunk
)

// A repeater is what a table keeps while the piles have one shape.
type repeater struct {
	shape Shape
	span  int
	since int // the first pile that has it

	terms []term
	rare  int // how many rare piles they cover
	parts     // of the block at hand

	// A row starts as one of these, by the parity of its pile. For a guess, each rare
	// value is marked, and for its check each common one.
	blank, guessing, checking [2][]byte
	witnesses                 witnesses

	// See narrow.go.
	coded []term
	codes []uint8
	sets  [lanes]uint64

	team    *crew.Crew
	workers []*worker
	shared  []byte // the rows of a block, with the far terms marked
	moves   Moves
}

// forget drops what depends on the mask.
func (r *repeater) forget() {
	r.terms, r.rare, r.guessing, r.witnesses = nil, 0, [2][]byte{}, witnesses{}
}

// Repeat adds the values of count piles, which all have moves of one shape. Each move
// must leave only smaller piles.
func (t *Table) Repeat(ctx context.Context, shape Shape, count int) error {
	r, end := &t.repeat, len(t.values)+count
	if !r.shape.equal(&shape) {
		r.shape, r.span, r.since = Shape{slices.Clone(shape.Takes), slices.Clone(shape.Cuts)}, shape.span(), len(t.values)
		r.forget()
	}
	if r.workers == nil {
		r.team = crew.Of(ctx)
		r.workers = make([]*worker, r.team.Size())
	}
	err := t.makeRoom(count)
	for err == nil && len(t.values) < end && ctx.Err() == nil {
		err = t.advance(end - len(t.values))
	}
	if err != nil {
		return err
	}
	return ctx.Err()
}

// advance adds at least one pile, and at most count, in the quickest way that is open.
func (t *Table) advance(count int) error {
	r, n := &t.repeat, len(t.values)
	r.shape.movesAt(n, t.values, &r.moves)
	if err := t.reviewMask(r.moves.Splits); err != nil {
		return err
	}
	// The parts of a partition must not overlap.
	if !t.isSparse() || n < 4*(block+r.span) || len(r.shape.Cuts) == 0 || len(r.shape.Cuts) > maxCuts {
		return t.push(t.mex(r.moves))
	}
	if err := r.updateTerms(t); err != nil {
		return err
	}
	calm := n - r.since
	if len(t.rare) > 0 {
		calm = min(calm, n-int(t.rare[len(t.rare)-1]))
	}
	commonAreSure := !slices.ContainsFunc(r.moves.Splits, func(s Split) bool { return t.mayJoin(0, s.Sum) != t.isRare(0, n) })
	if calm < t.calm || !commonAreSure {
		return t.addBlock(min(count, block))
	}
	return t.addRun(min(count, maxRun, max(calm/2/chunk, 1)*chunk))
}

// eachLanes calls finish for each eight of the next count piles, with all terms marked
// but the near, the middle and the last. It stops when that returns false.
func (t *Table) eachLanes(count int, start *[2][]byte, finish func(rows []row) bool) {
	r, first, width := &t.repeat, len(t.values), t.width
	r.partition(first, count)
	isShared := r.team.Size() > 1 && len(r.terms) >= t.sharedTerms
	if isShared {
		t.share(count, start)
	}
	rows := r.workerOf(0).rows
	for i := 0; i < count; i += lanes {
		for lane := 0; lane < lanes && isShared; lane++ {
			copy(rows[lane][:width], r.shared[(i+lane)*width:])
		}
		if !isShared {
			t.markFar(rows, first+i, start)
		}
		markLanes(rows, t.values, first+i, r.close)
		t.Steps += int64(len(r.terms)) * lanes
		if !finish(rows[:min(lanes, count-i)]) {
			return
		}
	}
}

// markFar starts the rows of the piles from n on.
func (t *Table) markFar(rows *[lanes]row, n int, start *[2][]byte) {
	for lane := range rows {
		copy(rows[lane][:], start[(n+lane)&1])
	}
	for _, terms := range t.repeat.far {
		markLanes(rows, t.values, n, terms)
	}
}

func (r *repeater) workerOf(i int) *worker {
	if r.workers[i] == nil {
		r.workers[i] = &worker{rows: new([lanes]row)}
	}
	return r.workers[i]
}

// share has the workers start the rows of a block.
func (t *Table) share(count int, start *[2][]byte) {
	t.ran("shared")
	r, width := &t.repeat, t.width
	if len(r.shared) < block*width {
		r.shared = make([]byte, block*width)
	}
	r.team.Each((count+lanes-1)/lanes, func(worker, group int) {
		rows := r.workerOf(worker).rows
		t.markFar(rows, len(t.values)+group*lanes, start)
		for lane := range rows {
			copy(r.shared[(group*lanes+lane)*width:], rows[lane][:width])
		}
	})
}

// markRest marks the terms that the next pile could not share with others.
func (r *repeater) markRest(seen *row, values []uint16) {
	for _, term := range r.near {
		seen[values[len(values)-int(term.back)]^term.value] = 1
	}
	if len(r.middle) > 0 || r.last < len(r.terms) {
		r.markIfAllowed(seen, values, r.middle)
		r.markIfAllowed(seen, values, r.terms[r.last:])
	}
}

// addBlock settles each pile before it goes on to the next.
func (t *Table) addBlock(count int) (err error) {
	t.ran("block")
	r, width := &t.repeat, t.width
	if len(r.blank[0]) != width {
		r.blank = [2][]byte{make([]byte, width), make([]byte, width)}
	}
	t.eachLanes(count, &r.blank, func(rows []row) bool {
		for lane := range rows {
			r.markRest(&rows[lane], t.values)
			r.moves.Splits = r.shape.splitsAt(len(t.values), r.moves.Splits)
			err = t.push(t.settle(&rows[lane], r.moves.Splits))
			if err == nil {
				err = r.updateTerms(t)
			}
			if err != nil || t.width != width {
				return false
			}
		}
		return true
	})
	return err
}

// addRun guesses that each of count piles is common, and keeps those up to the first that is not.
func (t *Table) addRun(count int) error {
	t.ran("run")
	r, first := &t.repeat, len(t.values)
	t.guess(count)
	wrong := t.firstWrong(first)
	if wrong == first+count {
		return nil
	}
	t.ran("wrong guess")
	t.values = t.values[:wrong]
	r.shape.movesAt(wrong, t.values, &r.moves)
	return t.push(t.mex(r.moves))
}

// guess gives each pile the least common value that it cannot leave. It stops at one
// that would need wider rows.
func (t *Table) guess(count int) {
	r, end, width, fits := &t.repeat, len(t.values)+count, t.width, true
	for parity := 0; parity < 2 && len(r.guessing[parity]) != width; parity++ {
		r.guessing[parity], r.checking[parity] = make([]byte, width), make([]byte, width)
		for value := range width {
			if t.isRare(value, parity) {
				r.guessing[parity][value] = 1
			} else {
				r.checking[parity][value] = 1
			}
		}
	}
	if t.isNarrow() {
		t.guessNarrow(count)
		return
	}
	finish := func(rows []row) bool {
		values := t.values
		for lane := 0; lane < len(rows) && fits; lane++ {
			r.markRest(&rows[lane], values)
			value := bytes.IndexByte(rows[lane][:width], 0)
			fits = value >= 0
			if fits {
				values = append(values, uint16(value))
			}
		}
		t.values = t.values[:len(values)]
		return fits
	}
	for fits && len(t.values) < end {
		t.eachLanes(min(block, end-len(t.values)), &r.guessing, finish)
	}
	t.Steps += int64(count) * pileSteps
}
