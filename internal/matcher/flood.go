package matcher

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/csr"
)

// A flood follows the alternating paths from some outer vertices, level by level,
// and knows nothing of blossoms. That makes it several times quicker than a forest.
type flood struct {
	graph *csr.Graph
	marks []label // inner on each vertex that has been reached, or must not be
	met   label   // all the marks that it has come upon

	crew   *crew.Crew
	flat   []int32
	shares [][]int32
}

// reach appends to queue the neighbours of a level that have no mark, and
// makes them inner. The queue must have room for one more than that.
func (f *flood) reach(level, queue []int32) []int32 {
	if len(level) < 4 {
		for _, v := range level {
			queue = f.claim(f.graph.Neighbors(v), queue)
		}
		return queue
	}
	if f.crew != nil && len(level) >= 4*share {
		return f.reachTogether(level, queue)
	}
	for vertices := range slices.Chunk(level, batch) {
		f.flat = gather(f.graph, vertices, f.flat)
		queue = f.claim(f.flat, queue)
	}
	return queue
}

// claim writes every vertex, and moves the end of the queue past those that are new.
func (f *flood) claim(vertices, queue []int32) []int32 {
	marks, met, n := f.marks, f.met, len(queue)
	queue = queue[:cap(queue)]
	for _, w := range vertices {
		mark := marks[w]
		marks[w] = mark | inner
		met |= mark
		queue[n] = w
		n += isZero(int32(mark))
	}
	f.met = met
	return queue[:n]
}

// reachTogether lets the workers read the lists, which is most of the work. The
// claims stay in order, so the result is that of one worker.
func (f *flood) reachTogether(level, queue []int32) []int32 {
	if f.shares == nil {
		f.shares = make([][]int32, sharesAtOnce)
	}
	for part := range slices.Chunk(level, share*sharesAtOnce) {
		count := (len(part) + share - 1) / share
		f.crew.Each(count, func(_, i int) {
			f.shares[i] = f.sift(gather(f.graph, part[i*share:min((i+1)*share, len(part))], f.shares[i]))
		})
		for _, found := range f.shares[:count] {
			queue = f.claim(found, queue)
		}
	}
	return queue
}

// sift drops the vertices that are merely inner.
func (f *flood) sift(vertices []int32) []int32 {
	marks, n := f.marks, 0
	for _, w := range vertices {
		vertices[n] = w
		n += 1 - isZero(int32(marks[w]^inner))
	}
	return vertices[:n]
}

// floodLabels grows the trees of some free vertices that have none. If no edge joins
// two outer vertices, there is neither a blossom nor an augmenting path, and they
// are exhausted. Otherwise it clears every label, and reports false.
func (f *forest) floodLabels(ctx context.Context, free []int32) bool {
	walk := flood{graph: &f.graph, marks: f.labels, crew: f.crew}
	mate, labels := f.mate, f.labels
	for _, v := range free {
		labels[v] = outer
	}
	// Taking a few roots at a time keeps to one part of the graph.
	size := 4 * batch
	if f.scattered {
		size = len(free) + 1
	}
	for roots := range slices.Chunk(free, size) {
		queue := append(f.queue[:0], roots...)
		for head := 0; head < len(queue) && walk.met&outer == 0 && ctx.Err() == nil; {
			if head > len(queue)/2 {
				queue, head = queue[:copy(queue, queue[head:])], 0
			}
			if len(queue)-head < thin {
				queue, head = f.trickle(&walk, queue, head)
				continue
			}
			end := len(queue)
			queue = walk.reach(queue[head:], queue)
			head = end
			if walk.met&outer != 0 {
				break
			}
			for i, w := range queue[head:] {
				x := mate[w]
				if x < 0 {
					walk.met = outer
					break
				}
				walk.met |= labels[x] / inner * outer
				labels[x] = outer
				queue[head+i] = x
			}
		}
	}
	if walk.met&outer != 0 {
		clear(labels)
	}
	return walk.met&outer == 0
}

// A flood with fewer vertices than this in its queue has too little to batch.
const thin = 12

// trickle takes a flood on one vertex at a time, for a while or until it widens.
func (f *forest) trickle(walk *flood, queue []int32, head int) ([]int32, int) {
	starts, ends := f.graph.Arrays()
	mate, labels := f.mate, f.labels
	for stop := head + 1024; head < min(len(queue), stop) && len(queue)-head < thin; head++ {
		v := queue[head]
		for _, w := range ends[starts[v]:starts[v+1]] {
			if labels[w] == inner {
				continue
			}
			if labels[w] != unseen || mate[w] < 0 {
				walk.met = outer
				return queue, head
			}
			labels[w], labels[mate[w]] = inner, outer
			queue = append(queue, mate[w])
		}
	}
	return queue, head
}
