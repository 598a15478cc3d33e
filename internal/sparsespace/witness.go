package sparsespace

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// Splitting off a small pile a leaves the value w just where the rest has the value w ^ values[a]. So with a
// plane of bits for each value, one shifted word shows that of many piles:
//
//	pile                    n  n+1 n+2 n+3
//	needs w                 1   1   0   1
//	plane, moved up by a    0   1   1   1
//	still needs w           1   0   0   0
//
// Such an a is a witness for w. The best are those whose plane is fullest, and a few
// dozen cover nearly every pile.

const (
	// Eight bytes from any byte hold this many bits from any bit.
	wordPiles = 56
	// The piles that are confirmed together.
	chunk = 4 * wordPiles
	// A value has at most this many witnesses. Piles that they miss are in doubt.
	maxWitnesses = 512
)

type witnesses struct {
	// For each rare value: where its witnesses' bits are, from the bit of a pile in plane 0.
	offsets   [][]int32
	window    int // no witness leads further back; a multiple of 8
	planes    []byte
	planeSize int // in bytes
	expires   int // the pile at which they are chosen anew
}

// prepareWitnesses is for the piles from first on, which have been guessed.
func (t *Table) prepareWitnesses(first int) {
	w := &t.repeat.witnesses
	if len(w.offsets) != t.width || first >= w.expires {
		t.chooseWitnesses(first)
	}
	w.draw(t.values[first-w.window:], (len(t.values)-first+chunk-1)/chunk)
}

// draw fills the planes with the window, and some chunks after it.
func (w *witnesses) draw(values []uint16, chunks int) {
	planes, size := w.planes, w.planeSize
	for at := 0; at < len(planes); at += size {
		clear(planes[at : at+(w.window+chunks*chunk)/8])
	}
	for i, value := range values {
		planes[int(value)*size+i>>3] |= 1 << (i & 7)
	}
}

// findDoubts sets the bits of the piles, in some chunks of a run, that the witnesses do not confirm.
func (t *Table) findDoubts(first, firstChunk int, doubts *[chunksPerTask][4]uint64, chunks int) {
	w := &t.repeat.witnesses
	var above [chunksPerTask][4]uint64 // the piles with a greater value
	for value := t.width - 1; value >= 0; value-- {
		var rare uint64
		for parity := range 2 {
			if t.isRare(value, first+parity) {
				rare |= bitmap.Alternating(parity) & bitmap.Low(wordPiles)
			}
		}
		for i := range chunks {
			at := w.window + (firstChunk+i)*chunk
			if rare != 0 {
				w.cover(&doubts[i], &above[i], rare, at, w.offsets[value])
			}
			for k := range above[i] {
				above[i][k] |= binary.LittleEndian.Uint64(w.planes[value*w.planeSize+(at+k*wordPiles)/8:])
			}
		}
	}
}

// cover adds to doubts those of some piles that none of a value's witnesses serves.
func (w *witnesses) cover(doubts, piles *[4]uint64, mask uint64, at int, offsets []int32) {
	a, b, c, d := piles[0]&mask, piles[1]&mask, piles[2]&mask, piles[3]&mask
	planes, order := w.planes, binary.LittleEndian
	for _, offset := range offsets {
		if a|b|c|d == 0 {
			return
		}
		bit := at + int(offset)
		words, shift := (*[32]byte)(planes[bit>>3:bit>>3+32]), bit&7
		a &^= order.Uint64(words[0:]) >> shift
		b &^= order.Uint64(words[7:]) >> shift
		c &^= order.Uint64(words[14:]) >> shift
		d &^= order.Uint64(words[21:]) >> shift
	}
	*doubts = [4]uint64{doubts[0] | a, doubts[1] | b, doubts[2] | c, doubts[3] | d}
}

// chooseWitnesses lists them by how often the value that they rely on has come lately.
func (t *Table) chooseWitnesses(first int) {
	const lifetime, padding = 4, 8
	r := &t.repeat
	w := &r.witnesses
	w.expires, w.window = lifetime*first, min(t.window, first/4)&^7
	w.planeSize = (w.window+maxRun)/8 + padding
	w.planes = slices.Grow(w.planes[:0], t.width*w.planeSize)[:t.width*w.planeSize]
	backs := make([][]int32, t.width) // by the value of the small pile
	for pile, value := range t.values[:w.window] {
		for _, c := range r.shape.Cuts {
			if pile >= c.Least && pile+c.Take <= w.window {
				backs[value] = append(backs[value], int32(pile+c.Take))
			}
		}
	}
	counts := make([]int, t.width)
	for _, value := range t.values[first-w.window : first] {
		counts[value]++
	}
	var frequent []int
	for value, count := range counts {
		if count > 0 {
			frequent = append(frequent, value)
		}
	}
	slices.SortStableFunc(frequent, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	w.offsets = make([][]int32, t.width)
	for value := range w.offsets {
		if len(frequent) > 0 && (t.isRare(value, 0) || t.isRare(value, 1)) {
			w.offsets[value] = w.list(value, frequent, counts, backs)
		}
	}
}

// list takes witnesses in rounds, and lets less frequent values in with each. One value
// alone would not do, since many games keep a value to piles of some residues.
func (w *witnesses) list(value int, frequent, counts []int, backs [][]int32) (offsets []int32) {
	const perRound, decay, rounds = 4, 0.75, 32
	used := make([]int, len(frequent))
	least := float64(counts[frequent[0]])
	for round := 0; round < rounds && len(offsets) < maxWitnesses; round++ {
		least *= decay
		for i := 0; i < len(frequent) && float64(counts[frequent[i]]) >= least; i++ {
			unused := backs[value^frequent[i]][used[i]:]
			for _, back := range unused[:min(perRound, len(unused))] {
				offsets = append(offsets, int32(8*frequent[i]*w.planeSize)-back)
				used[i]++
			}
		}
	}
	return offsets
}
