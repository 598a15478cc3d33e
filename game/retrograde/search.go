package retrograde

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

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

// search solves some starts, and all that follows from them.
func (s *solver) search(ctx context.Context, starts Starts) error {
	s.ran("search")
	team := make([]*searcher, s.plan.Workers)
	team[0] = s.newSearcher(0)
	team[0].narrow = s.stopsEarly() && starts.count() < manyStarts
	var roots []uint64
	for position, err := range starts.all(ctx) {
		var key uint64
		if err == nil {
			key, err = team[0].keyOf(s.moverOf(starts.Mover), position)
		}
		if err == nil && key == expand.Beyond {
			err = errBeyond
		}
		roots = append(roots, key)
		if err == nil && len(roots) == rootKeys {
			err = s.searchTogether(ctx, team, roots)
			roots = roots[:0]
		}
		if err != nil {
			return err
		}
	}
	return s.searchTogether(ctx, team, roots)
}

func (s *solver) newSearcher(worker int) *searcher {
	const firstCheck = 64
	return &searcher{expander: s.newExpander(worker), table: s.store.(table), worker: worker,
		random: rand.New(rand.NewPCG(uint64(worker), 0)), batchSize: 1, checkAt: firstCheck}
}

var errSolved = errors.New("solved")

// searchTogether ends when any searcher does. All but the first wait until the game is seen to be large.
func (s *solver) searchTogether(ctx context.Context, team []*searcher, roots []uint64) error {
	ctx, stop := context.WithCancelCause(ctx)
	run := func(w *searcher) {
		err := w.solveRoots(ctx, roots)
		if err == nil {
			err = errSolved
		}
		stop(err)
	}
	var helpers sync.WaitGroup
	joined := s.stopsEarly() // what is left unsolved must not depend on the others
	join := func() {
		if joined || !s.mayShare() {
			return
		}
		joined, s.shared = true, true
		s.ran("shared search")
		for worker := 1; worker < len(team); worker++ {
			if team[worker] == nil {
				team[worker] = s.newSearcher(worker)
			}
			helpers.Go(func() { run(team[worker]) })
		}
	}
	team[0].review = func(ctx context.Context) error {
		err := s.review(ctx, team[0].sample())
		if err == nil {
			join()
		}
		return err
	}
	join()
	run(team[0])
	helpers.Wait()
	// A review that chose a sweep stands, whatever ended the search first.
	if err := context.Cause(ctx); err != errSolved {
		return err
	}
	s.engine = searching
	return nil
}

// sample returns some positions from all over the stack.
func (w *searcher) sample() (positions [][]int64) {
	const size = 64
	defer w.space.hold()()
	for i := len(w.nodes) - 1; i >= 0; i -= len(w.nodes)/size + 1 {
		_, numbers := w.space.position(w.nodes[i].key, nil)
		positions = append(positions, numbers)
	}
	return positions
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

// shuffle gives a searcher its own order. Two that start from opposite ends meet last.
func (w *searcher) shuffle(pending []int) {
	if w.worker >= 2 && len(pending) > 1 {
		cut := w.random.IntN(len(pending))
		slices.Reverse(pending[:cut])
		slices.Reverse(pending[cut:])
	}
	if w.worker%2 == 1 {
		slices.Reverse(pending)
	}
}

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
