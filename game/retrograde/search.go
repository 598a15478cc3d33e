package retrograde

import (
	"context"
	"math/rand/v2"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// A search is depth first, but each level of its stack holds a batch of positions. Their
// moves come from one call to the rules, and are looked up together, so that the cache
// misses overlap. The positions that turn out unsolved make the batches of the next level.
//
// Nothing marks a position as under way. If play can reach it by paths of different
// lengths, it may be on two levels at once and be solved twice, which is harmless. The
// batches shrink while that wastes much. A cycle makes the stack grow for ever, so the
// path to its top is checked for a repeat each time that its length doubles.
//
// Goroutines share only the table. Each searches the whole game in an order of its own,
// and skips what the others have solved.

const (
	maxBatch = 1024 // moves that are followed from a level at once
	// A level should hold about this many moves at most, to stay in the cache.
	levelEdges = 1 << 13
	// Starts are searched this many at a time.
	rootKeys = 1 << 16
	// The stacks take this much for a move.
	bytesPerEdge = 32
)

// A searcher is one goroutine's search.
type searcher struct {
	*expander
	table  table
	worker int
	random *rand.Rand
	review func(context.Context) error // of the first searcher only

	levels []level
	nodes  []node
	// For each move, or each part of a split: where it leads, the cell there, and its
	// score or whether it ends its split.
	keys, cells []uint64
	extras      []int64
	pending     []int // the moves that led to unsolved positions
	// The path to the stack's root, from levels that were forgotten to save memory.
	trail []uint64

	batchSize       int
	narrow          bool // one position at a time, to make the most of stopping early
	widest          int  // the most moves that a level has had
	checkAt         int  // the depth of the next look for a cycle
	credit          int  // for waste
	settled, wasted int  // positions since the batch size last changed, and those solved twice
	mexer           mexer
	recent          [4 * maxBatch]int32 // by hash, a node that may have the key
	some, found     []uint64            // workspace
}

// A level is where a batch starts in each stack, and how far it has come.
type level struct {
	nodes, edges, pending int
	// pending[linked:linkedEnd] lead to the nodes of the level above, which their cells
	// give the indexes of. Those from next on have not been followed.
	linked, linkedEnd, next int
}

// A node is a position on the stack.
type node struct {
	key    uint64
	via    int // a move that led to it
	end    int // of its moves
	result expand.Result
}

func (w *searcher) solveRoots(ctx context.Context, roots []uint64) error {
	w.trail = w.trail[:0]
	for {
		last := len(w.trail) - 1
		keys := roots
		if last >= 0 {
			keys, w.trail = []uint64{w.trail[last]}, w.trail[:last]
		}
		done, err := w.descend(ctx, keys)
		if err != nil || done && last < 0 {
			return err
		}
	}
}

// descend solves some positions, or reports false after it has moved its path to the trail.
func (w *searcher) descend(ctx context.Context, roots []uint64) (done bool, err error) {
	w.nodes, w.pending = w.nodes[:0], w.pending[:0]
	w.levels = append(w.levels[:0], level{})
	w.keys = append(w.keys[:0], roots...)
	if w.hasExtras() {
		w.extras = append(w.extras[:0], make([]int64, len(roots))...)
	}
	w.findPending(&w.levels[0])
	for err == nil {
		top := &w.levels[len(w.levels)-1]
		switch {
		case top.next < len(w.pending):
			err = w.follow(ctx, top)
		case len(w.levels) == 1:
			return true, nil
		default:
			err = w.settle()
		}
		const edgesPerLevel, levelsHeld = 4, 16
		if err == nil && len(w.keys)-len(roots)+edgesPerLevel*len(w.levels) > max(w.stackEdges, levelsHeld*w.widest) && len(w.levels) > 2 {
			w.ran("trail")
			w.batchSize = max(w.batchSize/2, 1)
			w.trail, err = memory.Append(w.trail, w.path()...)
			return false, err
		}
	}
	return false, err
}

func (w *searcher) hasExtras() bool { return w.game.Scores || w.game.Splits }

// follow makes a level of the next few unsolved positions that the top one's moves leave.
func (w *searcher) follow(ctx context.Context, top *level) error {
	edges := w.pending[top.next:min(top.next+w.batchSize, len(w.pending))]
	w.some = w.some[:0]
	for _, edge := range edges {
		w.some = append(w.some, w.keys[edge])
	}
	w.found = append(w.found[:0], make([]uint64, len(edges))...)
	if top.next > top.pending { // otherwise they have only just been looked up
		w.table.lookup(w.some, w.found)
	}
	top.linked, top.linkedEnd = top.next, top.next
	top.next += len(edges)

	above := level{nodes: len(w.nodes), edges: len(w.keys), pending: len(w.pending), next: len(w.pending)}
	distinct := w.some[:0]
	for i, edge := range edges {
		if w.found[i] != unsolved {
			w.learn(top, edge, w.found[i])
			continue
		}
		key := w.some[i]
		slot := &w.recent[mix(key)>>32%uint64(len(w.recent))]
		if int(*slot) >= len(distinct) || distinct[*slot] != key {
			*slot = int32(len(distinct))
			distinct = append(distinct, key)
			w.nodes = append(w.nodes, node{key: key, via: edge})
		}
		w.cells[edge] = uint64(*slot)
		w.pending[top.linkedEnd] = edge
		top.linkedEnd++
	}
	if len(distinct) == 0 {
		return nil
	}
	w.levels = append(w.levels, above)
	if err := w.pushMoves(ctx, distinct); err != nil {
		return err
	}
	w.findPending(&w.levels[len(w.levels)-1])
	if depth := len(w.trail) + len(w.levels); depth >= w.checkAt {
		w.checkAt = 2 * depth
		return w.findCycle()
	}
	return nil
}

// learn records the cell that a move leaves. A narrow search drops the other moves once one wins.
func (w *searcher) learn(l *level, edge int, cell uint64) {
	w.cells[edge] = cell
	if w.narrow && cell == lost && l != &w.levels[0] {
		l.next = len(w.pending)
	}
}
