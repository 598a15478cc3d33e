package retrograde

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// Retrograde analysis solves a game with cycles from its ends, a turn at a time. A position
// wins in t + 1 turns when the first of its moves is seen to leave a loss in t, and loses in
// t + 1 when the last is seen to leave a win in t. What is never reached is a draw.

// An analysis is the graph of a game, and then the store of its values.
type analysis struct {
	graph
	ranks scale
	// For scattered positions: each key's vertex plus 1, and each vertex's key.
	ids  *hashTable
	keys []uint64

	losses, wins []uint32 // in the number of turns at hand
	exposed      []uint32 // have a move beyond the bound
	fetched      uint32   // keeps loads alive
}

// A vertex's state is unseen, or open plus its moves that are not known to lose, or decided plus its rank.
const (
	unseen  = 0
	open    = 1
	decided = 1 << 31
)

// boxOfVertices returns a box in which so many positions are dense enough to be their own vertices, or nil.
func (s *solver) boxOfVertices(positions int) *expand.Layout {
	box := s.survey.box(nil)
	if box == nil || s.noLayout || box.Size > maxVertices || float64(box.Size) > max(s.smallArray, keysPerNode*float64(positions)) {
		return nil
	}
	const vertexBytes = 12
	if float64(box.Size)*vertexBytes > float64(memory.Limit())/2 {
		return nil
	}
	return box
}

func (s *solver) workBackwards(ctx context.Context) (err error) {
	s.scoutOnce(ctx)
	s.store = nil
	s.scale = scale{turns: true, misere: s.plan.Misere}.withBits(31)
	a := &analysis{ranks: s.scale}
	a.recent = new([1 << recentBits]recentLink)
	known := max(float64(s.solved.Load()), min(s.starts[0].count(), maxVertices))
	if box := s.boxOfVertices(int(known)); box != nil {
		s.ran("cycles in a box")
		s.space = &space{layout: box, tight: true}
		a.vertices, err = memory.Make[vertex](int(box.Size))
	} else {
		s.ran("scattered cycles")
		s.space, a.ids, s.nextReview = s.scatteredSpace(), newHashTable(32), 0
	}
	if err == nil {
		err = s.explore(ctx, a)
	}
	if err == nil {
		err = a.propagate(ctx, s)
	}
	if err == nil && len(a.exposed) > 0 {
		s.cutOff = true
		err = a.markUnproved(ctx)
	}
	if err == nil {
		a.pages, a.recent, s.store = nil, nil, a
	}
	return err
}

// setMoves records how many moves a vertex has, or how the game ends there.
func (a *analysis) setMoves(v uint32, moves int, exposed bool, result expand.Result) {
	if exposed {
		a.exposed = a.push(a.exposed, v)
		moves++
	}
	if moves > 0 {
		a.vertices[v].state = open + uint32(moves)
		return
	}
	rank, _ := a.ranks.ending(result)
	a.vertices[v].state = decided + uint32(rank)
	switch rank {
	case lost:
		a.losses = a.push(a.losses, v)
	case a.ranks.top:
		a.wins = a.push(a.wins, v)
	}
}

func (a *analysis) push(list []uint32, vertices ...uint32) []uint32 {
	list, err := memory.Append(list, vertices...)
	if err != nil {
		a.err = err
	}
	return list
}

// A stepper takes a share of one turn's vertices back a move.
type stepper struct {
	*analysis
	shared         bool
	found, decided []uint32
	err            error
}

func (a *analysis) propagate(ctx context.Context, s *solver) error {
	steppers := make([]stepper, s.plan.Workers)
	var wins, losses []uint32
	var done int64
	for turns := uint64(1); len(a.losses)+len(a.wins) > 0 && a.err == nil; turns++ {
		if lost+turns >= a.ranks.unproved() {
			return errNarrow
		}
		wins = a.step(ctx, s, steppers, a.losses, wins[:0], a.ranks.top-turns)
		losses = a.step(ctx, s, steppers, a.wins, losses[:0], lost+turns)
		done += int64(len(a.losses) + len(a.wins))
		a.wins, wins = wins, a.wins
		a.losses, losses = losses, a.losses
		if turns%64 == 0 || len(a.wins) > walkers {
			if err := progress.Report(ctx, done, s.solved.Load()); err != nil {
				return err
			}
		}
	}
	return cmp.Or(a.err, ctx.Err())
}

// step appends to next the predecessors of some vertices that get a rank.
func (a *analysis) step(ctx context.Context, s *solver, steppers []stepper, vertices, next []uint32, rank uint64) []uint32 {
	const workPerVertex = 256 // makes a few thousand vertices worth a goroutine
	if len(steppers) == 1 || float64(len(vertices))*workPerVertex < s.shareFrom {
		st := &steppers[0]
		st.analysis, st.shared, st.decided = a, false, next
		st.run(ctx, vertices, rank)
		next, st.decided = st.decided, nil
		a.err = cmp.Or(a.err, st.err)
		return next
	}
	s.ran("shared propagation")
	var group sync.WaitGroup
	for i := range steppers {
		st := &steppers[i]
		st.analysis, st.shared, st.decided = a, true, st.decided[:0]
		share := vertices[len(vertices)*i/len(steppers) : len(vertices)*(i+1)/len(steppers)]
		group.Go(func() { st.run(ctx, share, rank) })
	}
	group.Wait()
	for _, st := range steppers {
		next = a.push(next, st.decided...)
		a.err = cmp.Or(a.err, st.err)
	}
	return next
}

func (st *stepper) run(ctx context.Context, vertices []uint32, rank uint64) {
	for some := range slices.Chunk(vertices, walkers) {
		st.found = st.appendPredecessors(st.found[:0], some)
		found := st.keepOpen(st.found)
		if rank > st.ranks.middle {
			found = st.decideWins(found, decided+uint32(rank))
		} else {
			found = st.decideLosses(found, decided+uint32(rank))
		}
		st.decided, st.err = memory.Append(st.decided, found...)
		if st.err != nil || len(some) == walkers && ctx.Err() != nil {
			return
		}
	}
}

// keepOpen drops the vertices that are decided. It has no branch, so its cache misses overlap.
func (st *stepper) keepOpen(found []uint32) []uint32 {
	vertices, kept := st.vertices, 0
	for _, v := range found {
		found[kept] = v
		kept += int(1 - atomic.LoadUint32(&vertices[v].state)/decided)
	}
	return found[:kept]
}

// decideWins and decideLosses keep the vertices that they give the state to.
func (st *stepper) decideWins(found []uint32, state uint32) []uint32 {
	vertices, kept := st.vertices, 0
	for _, v := range found {
		var old uint32
		if st.shared {
			old = atomic.SwapUint32(&vertices[v].state, state)
		} else {
			old, vertices[v].state = vertices[v].state, state
		}
		found[kept] = v
		kept += int(1 - old/decided)
	}
	return found[:kept]
}

func (st *stepper) decideLosses(found []uint32, state uint32) []uint32 {
	vertices, kept := st.vertices, 0
	for _, v := range found {
		var left uint32
		if st.shared {
			left = atomic.AddUint32(&vertices[v].state, ^uint32(0))
		} else {
			left = vertices[v].state - 1
			vertices[v].state = left
		}
		if left == open {
			atomic.StoreUint32(&vertices[v].state, state)
			found[kept] = v
			kept++
		}
	}
	return found[:kept]
}

// markUnproved finds the open vertices that would be decided if the positions beyond the bound
// went some way. It goes on with the analysis as if each of those both won and lost. What stays
// open even then is a draw whatever they are.
func (a *analysis) markUnproved(ctx context.Context) error {
	mayWin, err := bitmap.New(len(a.vertices))
	if err != nil {
		return err
	}
	mayLose, err := bitmap.New(len(a.vertices))
	if err != nil {
		return err
	}
	afterLoss := func(v uint32) {
		if a.vertices[v].state < decided && !mayWin.Has(int(v)) {
			mayWin.Set(int(v))
			a.wins = a.push(a.wins, v)
		}
	}
	afterWin := func(v uint32) {
		if state := &a.vertices[v].state; *state < decided {
			*state--
			if *state == open {
				mayLose.Set(int(v))
				a.losses = a.push(a.losses, v)
			}
		}
	}
	for _, v := range a.exposed {
		afterLoss(v)
		afterWin(v)
	}
	var found []uint32
	drain := func(list *[]uint32, visit func(uint32)) {
		rest := max(len(*list)-walkers, 0)
		found = a.appendPredecessors(found[:0], (*list)[rest:])
		*list = (*list)[:rest]
		for _, v := range found {
			visit(v)
		}
	}
	for len(a.wins)+len(a.losses) > 0 && a.err == nil && ctx.Err() == nil {
		drain(&a.wins, afterWin)
		drain(&a.losses, afterLoss)
	}
	for v := range a.vertices {
		if mayWin.Has(v) || mayLose.Has(v) {
			a.vertices[v].state = decided + uint32(a.ranks.unproved())
		}
	}
	return cmp.Or(a.err, ctx.Err())
}

func (a *analysis) cell(v uint64) uint64 {
	switch state := a.vertices[v].state; {
	case state == unseen:
		return unsolved
	case state < decided:
		return a.ranks.middle
	default:
		return uint64(state - decided)
	}
}

func (a *analysis) get(key uint64) uint64 {
	if a.ids == nil {
		return a.cell(key)
	}
	if id := a.ids.get(key); id != unsolved {
		return a.cell(id - 1)
	}
	return unsolved
}

func (a *analysis) all() iter.Seq2[uint64, uint64] {
	return func(yield func(uint64, uint64) bool) {
		for v := range uint64(len(a.vertices)) {
			key := v
			if a.ids != nil {
				key = a.keys[v]
			}
			if cell := a.cell(v); cell != unsolved && !yield(key, cell) {
				return
			}
		}
	}
}
