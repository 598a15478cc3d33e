package retrograde

import (
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/expand"
)

// Working out the values of a searcher's top level.

// settle solves the positions of the top level, whose moves all are, and drops it.
func (w *searcher) settle() error {
	top := w.levels[len(w.levels)-1]
	w.some, w.found = w.some[:0], w.found[:0]
	start := top.edges
	for _, n := range w.nodes[top.nodes:] {
		cell, err := w.cellOf(n, start)
		if err != nil {
			return err
		}
		w.some, w.found = append(w.some, n.key), append(w.found, cell)
		start = n.end
	}
	added, err := w.table.put(w.some, w.found)
	w.solved.Add(int64(added))
	w.adapt(len(w.some), len(w.some)-added)

	w.levels, w.nodes, w.pending = w.levels[:len(w.levels)-1], w.nodes[:top.nodes], w.pending[:top.pending]
	w.keys, w.cells = w.keys[:top.edges], w.cells[:top.edges]
	if w.hasExtras() {
		w.extras = w.extras[:top.edges]
	}
	below := &w.levels[len(w.levels)-1]
	for _, edge := range w.pending[below.linked:below.linkedEnd] {
		w.learn(below, edge, w.found[w.cells[edge]])
	}
	return err
}

// adapt sets the size of the batches. Small ones cost calls and cache misses, so they may waste more.
func (w *searcher) adapt(settled, wasted int) {
	w.settled += settled
	w.wasted += wasted
	// Waste shows long after the descent that caused it, so there is a cap on it in all.
	const batchesPerChange, settledPerWasted = 32, 4
	w.credit += settled - settledPerWasted*wasted
	if w.narrow || w.settled < batchesPerChange*w.batchSize {
		return
	}
	share := float64(w.wasted) / float64(w.settled)
	bearable := 0.08 + 2/float64(w.batchSize+4)
	if share > bearable || w.credit < 0 {
		w.batchSize = max(w.batchSize/2, 1)
	} else if share < bearable/2 {
		w.batchSize = min(w.batchSize*2, maxBatch)
	}
	w.settled, w.wasted = 0, 0
}

// cellOf returns the value of a node whose moves are solved, and start at an edge.
func (w *searcher) cellOf(n node, start int) (uint64, error) {
	scale, cells := &w.scale, w.cells[start:n.end]
	if len(cells) == 0 {
		cell, ok := scale.ending(n.result)
		if !ok {
			return 0, w.misplacedResult(n)
		}
		return cell, nil
	}
	var cell uint64
	var fits bool
	switch {
	case scale.scores:
		cell, fits = w.bestLead(cells, w.extras[start:n.end])
	case scale.grundy:
		return w.leastExcluded(cells, start)
	case w.narrow && slices.Contains(cells, lost):
		cell, fits = scale.before(lost)
	default:
		cell, fits = scale.before(slices.Min(cells))
	}
	return cell, misfit(fits, true)
}

func (w *searcher) bestLead(cells []uint64, points []int64) (uint64, bool) {
	var best int64
	for i, cell := range cells {
		lead, fits := w.scale.gain(points[i], cell)
		if !fits {
			return 0, false
		}
		if i == 0 || lead > best {
			best = lead
		}
	}
	return w.scale.withLead(best)
}

func (w *searcher) leastExcluded(cells []uint64, start int) (uint64, error) {
	// The least value that is missing is at most the number of moves.
	count := uint64(len(cells))
	w.mexer.start(count)
	marks, mark, shift, top := w.mexer.marks, w.mexer.mark, w.scale.rankBits%64, w.scale.top
	least := top
	if w.game.Splits {
		var sum uint64
		for i, cell := range cells {
			sum ^= cell >> shift
			if w.extras[start+i] != innerPart {
				marks[min(sum, count)], sum = mark, 0
			}
		}
	} else {
		for _, cell := range cells {
			marks[min(cell>>shift, count)] = mark
			least = min(least, cell&top)
		}
	}
	rank, rankFits := w.scale.before(least)
	cell, fits := w.scale.withGrundy(rank, w.mexer.mex())
	return cell, misfit(rankFits, fits)
}

func (w *searcher) misplacedResult(n node) error {
	if !w.game.Scores && !w.needsGrundy() {
		return errNoGrundy
	}
	defer w.space.hold()()
	_, position := w.space.position(n.key, nil)
	result := map[expand.Result]string{expand.Win: "won", expand.Lose: "lost", expand.Draw: "drawn"}[n.result]
	if w.game.Scores {
		return fmt.Errorf("the rules call %s %s, but in a game with scores only they decide", w.game.name(position), result)
	}
	return fmt.Errorf("the rules call %s %s, so the game has no Grundy values: those need it to end only when the mover is stuck, and loses", w.game.name(position), result)
}
