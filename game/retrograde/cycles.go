package retrograde

import (
	"context"
	"iter"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// Retrograde analysis solves a game with cycles from its ends, a turn at a time. A position
// wins in t + 1 turns when the first of its moves is seen to leave a loss in t, and loses in
// t + 1 when the last is seen to leave a win in t. What is never reached is a draw.

// An analysis is the graph of a game, and then the store of its values.
type analysis struct {
	graph
	ranks  scale
	states []uint32 // by vertex
	cells  *array   // in a box, has the same memory
	// For scattered positions: each key's vertex plus 1, and each vertex's key.
	ids  *hashTable
	keys []uint64

	losses, wins vertexList    // in the number of turns at hand
	exposed      bitmap.Bitmap // have a move beyond the bound; nil if none has
	fetched      uint32        // keeps loads alive
}

// A vertex's state is unseen, or open plus its moves that are not known to lose, or decided plus its rank.
const (
	unseen  = 0
	open    = 1
	decided = 1 << 31
)

func (s *solver) workBackwards(ctx context.Context) (err error) {
	s.scoutOnce(ctx)
	s.store = nil
	s.scale = scale{turns: true, misere: s.plan.Misere}.fitting(narrowest, 31)
	a := &analysis{ranks: s.scale}
	a.known = make([]knownLink, firstKnown)
	known := int(max(float64(s.solved.Load()), min(s.starts[0].count(), maxVertices)))
	if box := s.boxOfVertices(known); box != nil {
		s.ran("cycles in a box")
		s.space = &space{layout: box, tight: true}
		a.vertices, err = memory.Make[vertex](int(box.Size))
		if err == nil {
			a.cells, err = newArray(box.Size, 32)
		}
		if err == nil {
			a.states = cellsOf[uint32](a.cells)
		}
	} else {
		s.ran("scattered cycles")
		s.space, a.ids, s.nextReview = s.scatteredSpace(), newHashTable(32), 0
	}
	if err == nil {
		err = s.explore(ctx, a, a.ids == nil && s.takesWhole(known, len(a.states)))
	}
	if err == nil {
		err = a.propagate(ctx, s)
	}
	if err == nil && a.exposed != nil {
		s.cutOff = true
		err = a.markUnproved(ctx)
	}
	if err == nil {
		a.graph = graph{}
		s.store = a.asStore()
	}
	return err
}

// setMoves records how many moves a vertex has, or how the game ends there.
func (a *analysis) setMoves(v uint32, moves int, exposed bool, result expand.Result) {
	if exposed {
		a.expose(int(v))
		moves++
	}
	if moves > 0 {
		a.states[v] = open + uint32(moves)
		return
	}
	rank, _ := a.ranks.ending(result)
	a.states[v] = decided + uint32(rank)
	switch rank {
	case lost:
		a.losses.add(v)
	case a.ranks.top:
		a.wins.add(v)
	}
}

func (a *analysis) expose(v int) {
	if lacking := bitmap.Words(len(a.states)) - len(a.exposed); lacking > 0 && a.err == nil {
		a.exposed, a.err = memory.Grow(a.exposed, lacking)
		a.exposed = a.exposed[:cap(a.exposed)]
	}
	if a.err == nil {
		a.exposed.Set(v)
	}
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
	var mayWins, mayLosses, found []uint32
	afterLoss := func(v uint32) {
		if a.states[v] < decided && !mayWin.Has(int(v)) {
			mayWin.Set(int(v))
			mayWins = append(mayWins, v)
		}
	}
	afterWin := func(v uint32) {
		if state := &a.states[v]; *state < decided {
			*state--
			if *state == open {
				mayLose.Set(int(v))
				mayLosses = append(mayLosses, v)
			}
		}
	}
	drain := func(list *[]uint32, visit func(uint32)) {
		rest := max(len(*list)-walkers, 0)
		found = a.appendPredecessors(found[:0], (*list)[rest:])
		*list = (*list)[:rest]
		for _, v := range found {
			visit(v)
		}
	}
	// Each word's vertices are followed up before the next, which keeps the lists short.
	for i, word := range a.exposed {
		for ; word != 0; word &= word - 1 {
			v := uint32(i*64 + bits.TrailingZeros64(word))
			afterLoss(v)
			afterWin(v)
		}
		for len(mayWins)+len(mayLosses) > 0 && ctx.Err() == nil {
			drain(&mayWins, afterWin)
			drain(&mayLosses, afterLoss)
		}
	}
	for i := range mayWin {
		for word := mayWin[i] | mayLose[i]; word != 0; word &= word - 1 {
			a.states[i*64+bits.TrailingZeros64(word)] = decided + uint32(a.ranks.unproved())
		}
	}
	return ctx.Err()
}

// asStore returns the values. In a box, it turns each state into a cell.
func (a *analysis) asStore() store {
	if a.ids != nil {
		return a
	}
	for v := range a.states {
		a.states[v] = uint32(a.cell(uint64(v)))
	}
	return a.cells
}

func (a *analysis) cell(v uint64) uint64 {
	switch state := a.states[v]; {
	case state == unseen:
		return unsolved
	case state < decided:
		return a.ranks.middle
	default:
		return uint64(state - decided)
	}
}

func (a *analysis) keyOf(v uint64) uint64 {
	if a.ids == nil {
		return v
	}
	return a.keys[v]
}

func (a *analysis) get(key uint64) uint64 {
	if id := a.ids.get(key); id != unsolved {
		return a.cell(id - 1)
	}
	return unsolved
}

func (a *analysis) all() iter.Seq2[uint64, uint64] {
	return func(yield func(uint64, uint64) bool) {
		for v := range uint64(len(a.states)) {
			if cell := a.cell(v); cell != unsolved && !yield(a.keyOf(v), cell) {
				return
			}
		}
	}
}
