package retrograde

import (
	"context"
	"slices"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// Putting the moves of a searcher's newest level on its stacks.

// pushMoves puts the moves of the newest nodes, which have these keys, on the stacks.
func (w *searcher) pushMoves(ctx context.Context, keys []uint64) error {
	edges, count := len(w.keys), len(keys)
	for len(keys) > 0 {
		batch, err := w.expand(ctx, keys)
		if err != nil {
			return err
		}
		moves := countMoves(batch)
		if err := w.account(ctx, moves+positionWork*float64(len(batch.Heads))); err != nil {
			return err
		}
		if spare := float64(cap(w.keys) - len(w.keys)); moves > spare {
			if err := memory.Reserve(bytesPerEdge * (moves + float64(len(w.keys)))); err != nil {
				return err
			}
		}
		w.pushBatch(batch, w.nodes[len(w.nodes)-len(keys):])
		keys = keys[len(batch.Heads):]
	}
	if w.plan.Bounded && slices.Contains(w.keys[edges:], expand.Beyond) {
		return errBeyond
	}
	edges = len(w.keys) - edges
	w.widest = max(w.widest, edges)
	if edges > levelEdges {
		w.batchSize = max(min(w.batchSize, count)/2, 1)
	}
	return nil
}

// account counts work that is about to be done.
func (w *searcher) account(ctx context.Context, work float64) error {
	if w.review != nil {
		w.work += work
		if w.work >= w.nextReview {
			return w.review(ctx)
		}
	}
	return ctx.Err()
}

func (w *searcher) pushBatch(b expand.Batch, nodes []node) {
	last := b.Heads[len(b.Heads)-1]
	if !w.hasExtras() && last.Families() == 0 {
		for i, head := range b.Heads {
			nodes[i].end, nodes[i].result = len(w.keys)+head.Keys(), head.Result()
		}
		w.keys = append(w.keys, b.Keys[:last.Keys()]...)
		return
	}
	var before expand.Head
	for i, head := range b.Heads {
		keys, families := b.Keys[before.Keys():head.Keys()], b.Families[before.Families():head.Families()]
		switch {
		case w.game.Scores:
			for j := 0; j < len(keys); j += 2 {
				w.pushEdge(keys[j], int64(keys[j+1]))
			}
		case w.game.Splits:
			w.pushSplits(keys, families, nodes[i].key)
		default:
			w.keys = appendLines(append(w.keys, keys...), families)
		}
		nodes[i].end, nodes[i].result = len(w.keys), head.Result()
		before = head
	}
}

func (w *searcher) pushEdge(key uint64, extra int64) {
	w.keys = append(w.keys, key)
	w.extras = append(w.extras, extra)
}

// The extras in a game with splits.
const (
	innerPart = iota
	lastPart
	noPart // a move that leaves nothing, whose key means nothing
)

func (w *searcher) pushSplits(keys, families []uint64, own uint64) {
	for _, key := range keys {
		w.pushEdge(key, lastPart)
	}
	for len(families) > 0 {
		var family expand.Family
		family, families = expand.NextFamily(families)
		if family.Parts() == 0 {
			w.pushEdge(own, noPart)
			continue
		}
		for round := range family.Count() {
			for part := range family.Parts() {
				first, step := family.Part(part)
				w.pushEdge(first+round*step, innerPart)
			}
			w.extras[len(w.extras)-1] = lastPart
		}
	}
}

// findPending looks up the moves of the top level, and notes those that must be followed.
func (w *searcher) findPending(top *level) {
	w.cells = slices.Grow(w.cells[:top.edges], len(w.keys)-top.edges)[:len(w.keys)]
	w.table.lookup(w.keys[top.edges:], w.cells[top.edges:])
	if w.game.Splits {
		for i, extra := range w.extras[top.edges:] {
			if extra == noPart {
				w.cells[top.edges+i] = lost
			}
		}
	}
	if w.stopsEarly() {
		w.dropLosingMoves(top)
	}
	pending := slices.Grow(w.pending, len(w.keys)-top.edges+1)
	count := len(pending)
	pending = pending[:cap(pending)]
	for i, cell := range w.cells[top.edges:] {
		// Writing each, and keeping only some, spares a branch that cannot be predicted.
		pending[count] = top.edges + i
		if cell == unsolved {
			count++
		}
	}
	w.pending = pending[:count]
	w.shuffle(w.pending[top.pending:])
	if w.narrow && w.kernel != nil && len(w.levels) > 1 {
		w.tryTightestFirst(w.pending[top.pending:])
	}
}

// dropLosingMoves makes all of a position's moves count as winning once one does.
func (w *searcher) dropLosingMoves(top *level) {
	start := top.edges
	for _, n := range w.nodes[top.nodes:] {
		if cells := w.cells[start:n.end]; slices.Contains(cells, lost) {
			for i := range cells {
				cells[i] = lost
			}
		}
		start = n.end
	}
}

// tryTightestFirst orders moves by how many replies they leave. One that leaves few is the
// likeliest to win, and the quickest to settle.
func (w *searcher) tryTightestFirst(pending []int) {
	const mostMoves, edgeBits = 64, 6 // with more, counting the replies costs more than it saves
	if len(pending) < 2 || len(pending) > mostMoves {
		return
	}
	var edges [mostMoves]int
	copy(edges[:], pending)
	w.some = w.some[:0]
	for _, edge := range pending {
		w.some = append(w.some, w.keys[edge])
	}
	b, err := w.kernel.Keys(w.some)
	if err != nil || len(b.Heads) < len(pending) {
		return
	}
	var before expand.Head
	for i, head := range b.Heads {
		replies := uint64(head.Keys()-before.Keys()) + countParts(b.Families[before.Families():head.Families()])
		w.some[i], before = replies<<edgeBits|uint64(i), head
	}
	slices.Sort(w.some)
	for i, order := range w.some {
		pending[i] = edges[order%mostMoves]
	}
}
