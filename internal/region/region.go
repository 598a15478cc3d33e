// Package region measures the regions of a solved board, which geography.Regions
// defines. An edge is kept if either end is inessential, or neither is next to such a square.
//
// Most regions are one square or two, and those are counted 64 squares at a time. The
// squares of the others fall into runs along the rows, which a union-find joins.
package region

import (
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// A word is what is known of 64 squares.
type word struct {
	open, inessential uint64
	matched           uint64 // in a perfectly matched region
	ends              uint64 // has one edge that is kept
	large             uint64 // in a region of more than two squares
	starts            uint64 // is the first of a run of those
	runs              int32  // in the words before, less one
}

type finder struct {
	lattice.Labels
	words   []word
	parents []int32 // for each run: another of its region or, if there is none, minus the region's size

	small [2][256]int64 // how many regions have each size: first those with uncovered squares
	sizes [2]map[int64]int64
}

// Measure returns how many regions have each size: of those with uncovered squares, and of the others.
func Measure(ctx context.Context, labels lattice.Labels) (uncovered, matched map[int64]int64, err error) {
	labels.MakeArcs()
	f := finder{Labels: labels, sizes: [2]map[int64]int64{{}, {}}}
	f.words, err = memory.Make[word](f.Words)
	if err != nil {
		return nil, nil, err
	}
	f.eachWord(ctx, f.classify)
	f.eachWord(ctx, f.countEdges)
	runs := 0
	f.eachWord(ctx, func(w int, arcs []lattice.Arc) {
		f.words[w].runs = int32(runs - 1)
		runs += f.findRuns(w, arcs)
	})
	f.parents, err = memory.Make[int32](runs)
	if err != nil {
		return nil, nil, err
	}
	f.eachWord(ctx, f.measureRuns)
	f.eachWord(ctx, f.joinRuns)
	f.eachWord(ctx, f.tally)
	for kind := range f.small {
		for size, count := range f.small[kind] {
			if size > 0 && count > 0 {
				f.sizes[kind][int64(size)] = count
			}
		}
	}
	return f.sizes[0], f.sizes[1], ctx.Err()
}

func (f *finder) eachWord(ctx context.Context, visit func(w int, arcs []lattice.Arc)) {
	for row := 0; row < f.Rows && ctx.Err() == nil; row++ {
		for x := range f.Stride {
			visit(f.RowStart(row)+x, f.Arcs(row, x))
		}
	}
}

func (f *finder) classify(w int, arcs []lattice.Arc) {
	near := f.Inessential[w]
	for i := range arcs {
		near |= arcs[i].Pull(f.Inessential, w)
	}
	f.words[w] = word{open: f.Open[w], inessential: f.Inessential[w], matched: f.Open[w] &^ near}
}

// kept returns the squares of a word from which an arc is an edge that is kept.
func kept(from, to *word, arc *lattice.Arc) uint64 {
	return from.inessential&arc.Back(to.open) | from.open&arc.Back(to.inessential) | from.matched&arc.Back(to.matched)
}

// countEdges counts the regions of one square.
func (f *finder) countEdges(w int, arcs []lattice.Arc) {
	own := &f.words[w]
	var once, twice uint64
	for i := range arcs {
		edges := kept(own, &f.words[w+arcs[i].To], &arcs[i])
		twice |= once & edges
		once |= edges
	}
	own.ends, own.large = once&^twice, once
	f.small[0][1] += int64(bits.OnesCount64(own.open &^ once))
}

// findRuns counts the regions of two squares, which are dominoes, and returns the number of runs in the others.
func (f *finder) findRuns(w int, arcs []lattice.Arc) int {
	own := &f.words[w]
	var joined uint64 // to the square on the left
	for i := range arcs {
		arc, to := &arcs[i], &f.words[w+arcs[i].To]
		pairs := own.ends & own.matched & arc.Back(to.ends&to.matched)
		own.large &^= pairs
		f.small[1][2] += int64(bits.OnesCount64(pairs) * int(arc.Heading&1))
		if isAlongRow(arc) {
			joined = kept(own, own, arc) << 1
		}
	}
	own.starts = own.large &^ joined
	return bits.OnesCount64(own.starts)
}

func isAlongRow(arc *lattice.Arc) bool {
	return arc.Heading == 0 && arc.To == 0 && arc.Turn == 1 && arc.Mask&1 != 0
}

func (f *finder) measureRuns(w int, _ []lattice.Arc) {
	own := &f.words[w]
	lasts := own.large &^ (own.large &^ own.starts >> 1)
	run := own.runs
	for starts := own.starts; starts != 0; starts, lasts = starts&(starts-1), lasts&(lasts-1) {
		run++
		f.parents[run] = int32(bits.TrailingZeros64(starts) - bits.TrailingZeros64(lasts) - 1)
	}
}

// runAt returns the run of bit i.
func (w *word) runAt(i int) int32 { return w.runs + int32(bits.OnesCount64(w.starts&bitmap.Low(i+1))) }

func (f *finder) joinRuns(w int, arcs []lattice.Arc) {
	own := &f.words[w]
	for i := range arcs {
		arc, to := &arcs[i], &f.words[w+arcs[i].To]
		if arc.Heading&1 != 0 || own.large&arc.Mask == 0 || isAlongRow(arc) {
			continue
		}
		edges := kept(own, to, arc) & own.large
		// An edge beside another, between the same two runs, adds nothing.
		edges &^= edges << 1 &^ own.starts & arc.Back(^to.starts)
		for ; edges != 0; edges &= edges - 1 {
			bit := bits.TrailingZeros64(edges)
			f.join(own.runAt(bit), to.runAt((bit+int(arc.Turn))&63))
		}
	}
}

func (f *finder) join(a, b int32) {
	a, b = f.leader(a), f.leader(b)
	if a == b {
		return
	}
	if f.parents[a] > f.parents[b] {
		a, b = b, a
	}
	f.parents[a] += f.parents[b]
	f.parents[b] = a
}

func (f *finder) leader(run int32) int32 {
	parents, top := f.parents, run
	for parents[top] >= 0 {
		top = parents[top]
	}
	if run != top {
		parents[run] = top
	}
	return top
}

func (f *finder) tally(w int, _ []lattice.Arc) {
	own := &f.words[w]
	run := own.runs
	for starts := own.starts; starts != 0; starts &= starts - 1 {
		run++
		// A run that leads no region counts as one of size 0, which spares a branch.
		size, kind := max(-f.parents[run], 0), own.matched>>bits.TrailingZeros64(starts)&1
		if int(size) < len(f.small[0]) {
			f.small[kind][size]++
		} else {
			f.sizes[kind][int64(size)]++
		}
	}
}
