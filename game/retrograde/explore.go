package retrograde

import (
	"cmp"
	"context"
	"math/bits"
	"sync"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// An exploration builds the graph of all that the starts reach. Goroutines list moves and
// look them up side by side, and hold the lock only to take vertices and to add arcs.
//
// In a box, a vertex is its key, and those that wait are taken in ascending order, round
// and round. That keeps to the cache, and gives most vertices their predecessors in one
// order, so that their lists are shared. Scattered positions are numbered as they are found.
type exploration struct {
	*solver
	*analysis
	sync.Mutex
	changed sync.Cond // there are vertices to take, or no more will come

	waiting     bitTree // in a box
	cursor      uint64  // its word to go on from, or else the first vertex that waits
	found, busy int     // vertices; goroutines that hold some
	stopped     error
}

// Vertices are taken about this many at a time, if that makes at most exploreEdges moves.
const exploreBatch, exploreEdges = 1024, 1 << 14

func (s *solver) explore(ctx context.Context, a *analysis) error {
	x := &exploration{solver: s, analysis: a}
	x.changed.L = x
	if a.ids == nil {
		var err error
		x.waiting, err = newBitTree(len(a.vertices))
		if err != nil {
			return err
		}
	}
	first := s.newExpander(0)
	if err := x.addStarts(ctx, first); err != nil {
		return err
	}
	var helpers sync.WaitGroup
	joined := s.plan.Workers == 1
	x.work(ctx, first, func() {
		if joined || float64(x.found)*positionWork < s.shareFrom {
			return
		}
		joined, s.shared = true, true
		s.ran("shared exploration")
		for worker := 1; worker < s.plan.Workers; worker++ {
			e := s.newExpander(worker)
			helpers.Go(func() { x.work(ctx, e, func() {}) })
		}
	})
	helpers.Wait()
	s.solved.Store(int64(x.found))
	return x.stopped
}

func (x *exploration) addStarts(ctx context.Context, e *expander) error {
	for _, starts := range x.starts {
		for position, err := range starts.all(ctx) {
			var key uint64
			if err == nil {
				key, err = e.keyOf(x.moverOf(starts.Mover), position)
			}
			if err == nil && key != expand.Beyond {
				key, err = x.vertexOf(key, 0)
				x.discover(key)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// vertexOf returns the vertex with a key, given what a lookup of it found earlier.
func (x *exploration) vertexOf(key, looked uint64) (_ uint64, err error) {
	if x.ids == nil {
		return key, nil
	}
	if looked == unsolved {
		looked = x.ids.get(key)
	}
	if looked != unsolved {
		return looked - 1, nil
	}
	if len(x.keys) == maxVertices {
		return 0, errTooManyArcs
	}
	x.keys, err = memory.Append(x.keys, key)
	if err == nil {
		x.vertices, err = memory.Append(x.vertices, vertex{})
	}
	if err == nil {
		_, err = x.ids.put([]uint64{key}, []uint64{uint64(len(x.keys))})
	}
	if err != nil {
		return 0, err
	}
	return uint64(len(x.keys) - 1), nil
}

func (x *exploration) discover(v uint64) {
	if v < uint64(len(x.vertices)) && x.vertices[v].state == unseen {
		x.vertices[v].state = open
		x.found++
		if x.waiting != nil {
			x.waiting.add(v)
		}
	}
}

// take returns about count vertices that wait, and their keys.
func (x *exploration) take(count int, vertices []uint32, keys []uint64) ([]uint32, []uint64) {
	if x.waiting == nil {
		for ; x.cursor < uint64(len(x.keys)) && len(keys) < count; x.cursor++ {
			vertices, keys = append(vertices, uint32(x.cursor)), append(keys, x.keys[x.cursor])
		}
		return vertices, keys
	}
	for len(keys) < count {
		word, index := x.waiting.takeWord(x.cursor)
		if word == 0 && (x.cursor == 0 || len(keys) > 0) {
			break
		}
		x.cursor = index
		for ; word != 0; word &= word - 1 {
			key := index*64 + uint64(bits.TrailingZeros64(word))
			vertices, keys = append(vertices, uint32(key)), append(keys, key)
		}
	}
	return vertices, keys
}

// An explorer is one goroutine's workspace.
type explorer struct {
	*expander
	vertices []uint32
	keys     []uint64
	ends     []uint64 // where the moves lead
	looked   []uint64
	heads    []expand.Head
}

// work explores until nothing is left. It calls between, with the lock held, after each batch.
func (x *exploration) work(ctx context.Context, e *expander, between func()) {
	w := &explorer{expander: e}
	count := 1
	x.Lock()
	defer x.Unlock()
	for x.stopped == nil {
		w.vertices, w.keys = x.take(count, w.vertices[:0], w.keys[:0])
		if len(w.keys) == 0 && x.busy == 0 {
			break
		}
		if len(w.keys) == 0 {
			x.changed.Wait()
			continue
		}
		x.busy++
		x.Unlock()
		err := w.listArcs(ctx, x.ids)
		x.Lock()
		x.busy--
		if err == nil {
			err = x.addArcs(w)
		}
		if err == nil && x.ids != nil {
			err = x.reconsider(w)
		}
		x.stopped = cmp.Or(x.stopped, err, ctx.Err())
		count = max(1, min(exploreBatch, exploreEdges*len(w.keys)/(len(w.ends)+1)))
		between()
		x.changed.Broadcast()
	}
	x.changed.Broadcast()
}

// reconsider returns errReplan once the positions are seen to fill a box.
func (x *exploration) reconsider(w *explorer) error {
	if x.space.layout == nil || x.noLayout {
		return nil
	}
	x.survey.Lock()
	defer x.survey.Unlock()
	_, w.numbers = x.space.position(w.keys[len(w.keys)-1], w.numbers)
	x.survey.note(w.numbers)
	if float64(x.found) < x.nextReview {
		return nil
	}
	x.nextReview = 2 * float64(x.found)
	if x.boxOfVertices(x.found) != nil {
		return errReplan
	}
	return nil
}

// listArcs lists the moves from the explorer's keys. Its heads give their ends in its own list.
func (w *explorer) listArcs(ctx context.Context, ids *hashTable) error {
	w.ends, w.heads = w.ends[:0], w.heads[:0]
	for keys := w.keys; len(keys) > 0; {
		b, err := w.expand(ctx, keys)
		if err != nil {
			return err
		}
		moves := countMoves(b) + float64(len(w.ends))
		if moves > expand.MaxWords {
			return errTooManyArcs
		}
		if moves > float64(cap(w.ends)) {
			if err := memory.Reserve(bytesPerEdge * moves); err != nil {
				return err
			}
		}
		w.addBatch(b)
		keys = keys[len(b.Heads):]
	}
	if ids != nil {
		w.looked = append(w.looked[:0], w.ends...)
		ids.lookup(w.ends, w.looked)
	}
	return nil
}

func (w *explorer) addBatch(b expand.Batch) {
	last := b.Heads[len(b.Heads)-1]
	if last.Families() == 0 {
		for _, head := range b.Heads {
			w.heads = append(w.heads, head+expand.Head(len(w.ends)))
		}
		w.ends = append(w.ends, b.Keys[:last.Keys()]...)
		return
	}
	var before expand.Head
	for _, head := range b.Heads {
		w.ends = append(w.ends, b.Keys[before.Keys():head.Keys()]...)
		w.ends = appendLines(w.ends, b.Families[before.Families():head.Families()])
		w.heads = append(w.heads, expand.NewHead(len(w.ends), 0, head.Result()))
		before = head
	}
}

// addArcs adds what an explorer has listed to the graph.
func (x *exploration) addArcs(w *explorer) (err error) {
	if x.ids != nil {
		for i, key := range w.ends {
			switch {
			case key == expand.Beyond:
			case w.looked[i] != unsolved:
				w.ends[i] = w.looked[i] - 1
			default:
				w.ends[i], err = x.vertexOf(key, unsolved)
			}
			if err != nil {
				return err
			}
		}
	}
	x.fetch(w.ends)
	vertices, start := x.vertices, 0
	for i, head := range w.heads {
		from, ends := w.vertices[i], w.ends[start:head.Keys()]
		start = head.Keys()
		beyond := 0
		for _, to := range ends {
			if to >= uint64(len(vertices)) {
				beyond++
				continue
			}
			if vertices[to].state == unseen {
				x.discover(to)
			}
			x.addArc(from, &vertices[to])
		}
		x.setMoves(from, len(ends)-beyond, beyond > 0, head.Result())
	}
	return x.graph.err
}

// fetch brings some vertices into the cache together, unless they are near each other anyway.
func (x *exploration) fetch(ends []uint64) {
	if x.ids == nil {
		return
	}
	vertices, sum := x.vertices, uint32(0)
	for _, v := range ends {
		if v < uint64(len(vertices)) {
			sum += vertices[v].state
		}
	}
	x.fetched = sum
}
