package retrograde

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// A vertexList is kept in chunks, so it grows without a copy, and goroutines can share it out.
type vertexList struct {
	chunks [][]uint32
	spare  [][]uint32
}

const chunkVertices = 1 << 11

func (l *vertexList) add(vertices ...uint32) {
	for len(vertices) > 0 {
		if len(l.chunks) == 0 || len(l.chunks[len(l.chunks)-1]) == chunkVertices {
			l.addChunk()
		}
		last := &l.chunks[len(l.chunks)-1]
		n := min(len(vertices), chunkVertices-len(*last))
		*last, vertices = append(*last, vertices[:n]...), vertices[n:]
	}
}

func (l *vertexList) addChunk() {
	if len(l.spare) == 0 {
		l.spare = append(l.spare, make([]uint32, chunkVertices))
	}
	last := len(l.spare) - 1
	l.chunks, l.spare = append(l.chunks, l.spare[last][:0]), l.spare[:last]
}

// A stepper takes a share of one turn's vertices back a move.
type stepper struct {
	*analysis
	shared bool
	found  []uint32
	next   vertexList
	_      [64]byte // keeps steppers off each other's cache lines
}

func (a *analysis) propagate(ctx context.Context, s *solver) error {
	const vertexBytes = 4
	if err := memory.Reserve(vertexBytes * float64(s.solved.Load())); err != nil {
		return err
	}
	steppers := make([]stepper, s.plan.Workers)
	losses, wins := a.losses.chunks, a.wins.chunks
	var nextLosses, nextWins [][]uint32
	var done int64
	for turns := uint64(1); len(losses)+len(wins) > 0; turns++ {
		if lost+turns >= a.ranks.unproved() {
			return errNarrowRank
		}
		nextWins = a.step(ctx, s, steppers, losses, nextWins[:0], a.ranks.top-turns)
		nextLosses = a.step(ctx, s, steppers, wins, nextLosses[:0], lost+turns)
		// All but the last chunk of each are full.
		full := max(len(losses)-1, 0) + max(len(wins)-1, 0)
		done += int64(full * chunkVertices)
		wins, nextWins, losses, nextLosses = nextWins, wins, nextLosses, losses
		const turnsPerLook = 256
		if full > 0 || turns%turnsPerLook == 0 {
			if err := progress.Report(ctx, done, s.solved.Load()); err != nil {
				return err
			}
		}
	}
	a.losses, a.wins = vertexList{}, vertexList{}
	return ctx.Err()
}

// step appends to next the predecessors of some vertices that get a rank. It uses their chunks up.
func (a *analysis) step(ctx context.Context, s *solver, steppers []stepper, chunks, next [][]uint32, rank uint64) [][]uint32 {
	const workPerChunk = 1 << 17 // makes a few chunks worth a goroutine
	if len(chunks) == 0 {
		return next
	}
	if float64(len(chunks))*workPerChunk < s.shareFrom {
		steppers = steppers[:1]
	}
	for i := range steppers {
		steppers[i].analysis, steppers[i].shared = a, len(steppers) > 1
	}
	if len(steppers) == 1 {
		steppers[0].run(ctx, chunks, new(atomic.Int64), rank)
	} else {
		s.ran("shared propagation")
		stepTogether(ctx, steppers, chunks, rank)
	}
	for i := range steppers {
		list := &steppers[i].next
		next, list.chunks = append(next, list.chunks...), list.chunks[:0]
	}
	return next
}

func stepTogether(ctx context.Context, steppers []stepper, chunks [][]uint32, rank uint64) {
	var taken atomic.Int64
	var group sync.WaitGroup
	for i := range steppers[1:] {
		group.Go(func() { steppers[i+1].run(ctx, chunks, &taken, rank) })
	}
	steppers[0].run(ctx, chunks, &taken, rank)
	group.Wait()
}

func (st *stepper) run(ctx context.Context, chunks [][]uint32, taken *atomic.Int64, rank uint64) {
	for i := taken.Add(1) - 1; i < int64(len(chunks)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
		for some := range slices.Chunk(chunks[i], walkers) {
			st.found = st.appendPredecessors(st.found[:0], some)
			found := st.keepOpen(st.found)
			if rank > st.ranks.middle {
				st.next.add(st.decideWins(found, decided+uint32(rank))...)
			} else {
				st.next.add(st.decideLosses(found, decided+uint32(rank))...)
			}
		}
		st.next.spare = append(st.next.spare, chunks[i])
	}
}

// keepOpen drops the vertices that are decided. Its first loop only lets the cache misses overlap.
func (st *stepper) keepOpen(found []uint32) []uint32 {
	states, kept := st.states, 0
	for _, v := range found {
		atomic.LoadUint32(&states[v])
	}
	for _, v := range found {
		found[kept] = v
		kept += int(1 - atomic.LoadUint32(&states[v])/decided)
	}
	return found[:kept]
}

// decideWins and decideLosses keep the vertices that they give the state to.
func (st *stepper) decideWins(found []uint32, state uint32) []uint32 {
	states, kept := st.states, 0
	for _, v := range found {
		var old uint32
		if st.shared {
			old = atomic.SwapUint32(&states[v], state)
		} else {
			old, states[v] = states[v], state
		}
		found[kept] = v
		kept += int(1 - old/decided)
	}
	return found[:kept]
}

func (st *stepper) decideLosses(found []uint32, state uint32) []uint32 {
	states, kept := st.states, 0
	for _, v := range found {
		var left uint32
		if st.shared {
			left = atomic.AddUint32(&states[v], ^uint32(0))
		} else {
			left = states[v] - 1
			states[v] = left
		}
		found[kept] = v
		if left == open {
			kept++
		}
	}
	for _, v := range found[:kept] {
		if st.shared {
			atomic.StoreUint32(&states[v], state)
		} else {
			states[v] = state
		}
	}
	return found[:kept]
}
