package retrograde

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// An exploration builds the graph of all that the starts reach. One goroutine hands vertices out and
// adds their arcs, so the graph stays in its cache. Any of them lists the moves and looks them up.
//
// In a box, a vertex is its key, and those that wait are taken in ascending order, round
// and round. That keeps to the cache, and gives most vertices their predecessors in one
// order, so that their lists are shared. Scattered positions are numbered as they are found.
type exploration struct {
	*solver
	*analysis

	waiting  bitTree // in a box
	cursor   uint64  // its word to go on from, or else the first vertex that waits
	found    int     // vertices
	whole    bool    // every key of the box is expanded, in order
	guessing bool    // and play may not reach them all
}

// Vertices are taken about this many at a time, if that makes at most exploreEdges moves.
const exploreBatch, exploreEdges = 1024, 1 << 14

func (s *solver) explore(ctx context.Context, a *analysis, guessing bool) error {
	x := &exploration{solver: s, analysis: a}
	allStart := a.ids == nil && s.startsFillBox()
	x.whole, x.guessing = allStart || guessing, guessing && !allStart
	if a.ids == nil && !x.whole {
		var err error
		x.waiting, err = newBitTree(len(a.vertices))
		if err != nil {
			return err
		}
	}
	first := s.newExpander(0)
	if x.whole {
		s.ran("cycles in a whole box")
		x.found = len(a.states)
	} else if err := x.addStarts(ctx, first); err != nil {
		return err
	}
	err := x.run(ctx, first)
	s.solved.Store(int64(x.found))
	if x.guessing && err != nil {
		s.guessedWrong = true
		return errReplan
	}
	return err
}

func (s *solver) startsFillBox() bool {
	starts := s.starts[0]
	_, high := starts.corners()
	return starts.Where == nil && !s.survey.isBeyond(high) && starts.count() == float64(s.space.layout.Size)
}

// run keeps a few jobs ahead of the one whose arcs it adds.
func (x *exploration) run(ctx context.Context, e *expander) error {
	const jobsPerWorker = 3
	ctx, stop := context.WithCancel(ctx)
	jobs := make(chan *job, jobsPerWorker*x.plan.Workers)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer close(jobs)
	defer stop()
	var underWay, idle []*job
	ahead, count := 1, 1
	for {
		for len(underWay) < ahead {
			j := &job{done: make(chan error, 1)}
			if last := len(idle) - 1; last >= 0 {
				j, idle = idle[last], idle[:last]
			}
			j.vertices, j.keys = x.take(count, j.vertices[:0], j.keys[:0])
			if len(j.keys) == 0 {
				idle = append(idle, j)
				break
			}
			underWay = append(underWay, j)
			jobs <- j
		}
		if len(underWay) == 0 {
			return nil
		}
		j := underWay[0]
		underWay, idle = slices.Delete(underWay, 0, 1), append(idle, j)
		err := x.await(ctx, e, j, jobs)
		if err == nil {
			err = cmp.Or(x.addArcs(j), x.reconsider(e, j), ctx.Err())
		}
		if err != nil {
			return err
		}
		// A game that offers only a few positions at a time has no work to share.
		isWide := len(j.keys) >= count
		count = max(1, min(exploreBatch, exploreEdges*len(j.keys)/(len(j.ends)+1)))
		if ahead < cap(jobs) && x.plan.Workers > 1 && float64(x.found)*positionWork >= x.shareFrom && isWide {
			ahead = cap(jobs)
			x.startHelpers(ctx, &helpers, jobs)
		}
	}
}

func (x *exploration) startHelpers(ctx context.Context, helpers *sync.WaitGroup, jobs <-chan *job) {
	x.ran("shared exploration")
	x.shared = true
	for worker := 1; worker < x.plan.Workers; worker++ {
		e := x.newExpander(worker)
		helpers.Go(func() {
			for j := range jobs {
				j.done <- j.listArcs(ctx, e, x)
			}
		})
	}
}

// await waits for a job to be done, and does others meanwhile.
func (x *exploration) await(ctx context.Context, e *expander, j *job, jobs <-chan *job) error {
	for len(j.done) == 0 {
		select {
		case other := <-jobs:
			other.done <- other.listArcs(ctx, e, x)
		case err := <-j.done:
			return err
		}
	}
	return <-j.done
}

func (x *exploration) addStarts(ctx context.Context, e *expander) error {
	for _, starts := range x.starts {
		for position, err := range starts.all(ctx) {
			var key uint64
			if err == nil {
				key, err = e.keyOf(x.moverOf(starts.Mover), position)
			}
			if err == nil && key != expand.Beyond {
				key, err = x.vertexOf(key, unsolved)
			}
			if err == nil && key != expand.Beyond {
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
		x.states, err = memory.Append(x.states, open)
		x.found++
	}
	if err == nil {
		_, err = x.ids.put([]uint64{key}, []uint64{uint64(len(x.keys))})
	}
	if err != nil {
		return 0, err
	}
	return uint64(len(x.keys) - 1), nil
}

// discover makes a vertex of a box wait its turn, unless it has been seen.
func (x *exploration) discover(v uint64) {
	if x.waiting != nil && x.states[v] == unseen {
		x.states[v] = open
		x.found++
		x.waiting.add(v)
	}
}

// take returns about count vertices that wait, and their keys.
func (x *exploration) take(count int, vertices []uint32, keys []uint64) ([]uint32, []uint64) {
	if x.waiting == nil {
		for ; x.cursor < uint64(len(x.vertices)) && len(keys) < count; x.cursor++ {
			vertices, keys = append(vertices, uint32(x.cursor)), append(keys, x.keyOf(x.cursor))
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

// A job is some vertices, and then their moves.
type job struct {
	vertices []uint32
	keys     []uint64
	heads    []expand.Head // give the ends of each one's moves
	ends     []uint64      // where those lead
	looked   []uint64      // what the table of scattered positions had for them
	done     chan error
}

// reconsider returns errReplan once the positions are seen to fill a box, or much of one.
func (x *exploration) reconsider(e *expander, j *job) error {
	if x.waiting != nil && x.found < len(x.states)/2 && x.takesWhole(x.found, len(x.states)) {
		return errReplan
	}
	if x.ids == nil || x.space.layout == nil || x.noLayout {
		return nil
	}
	x.survey.Lock()
	defer x.survey.Unlock()
	_, e.numbers = x.space.position(j.keys[len(j.keys)-1], e.numbers)
	x.survey.note(e.numbers)
	if float64(x.found) < x.nextReview {
		return nil
	}
	x.nextReview = 2 * float64(x.found)
	if x.boxOfVertices(x.found) != nil {
		return errReplan
	}
	return nil
}

func (j *job) listArcs(ctx context.Context, e *expander, x *exploration) error {
	e.speculating = x.guessing
	j.ends, j.heads = j.ends[:0], j.heads[:0]
	for keys := j.keys; len(keys) > 0; {
		b, err := e.expand(ctx, keys)
		if err != nil {
			return err
		}
		moves := countMoves(b) + float64(len(j.ends))
		if moves > expand.MaxWords {
			return errTooManyArcs
		}
		if moves > float64(cap(j.ends)) {
			if err := memory.Reserve(bytesPerEdge * moves); err != nil {
				return err
			}
		}
		j.addBatch(b)
		keys = keys[len(b.Heads):]
	}
	if x.ids != nil {
		j.looked = append(j.looked[:0], j.ends...)
		x.ids.lookup(j.ends, j.looked)
	}
	return nil
}

func (j *job) addBatch(b expand.Batch) {
	last := b.Heads[len(b.Heads)-1]
	if last.Families() == 0 {
		for _, head := range b.Heads {
			j.heads = append(j.heads, head+expand.Head(len(j.ends)))
		}
		j.ends = append(j.ends, b.Keys[:last.Keys()]...)
		return
	}
	var before expand.Head
	for _, head := range b.Heads {
		j.ends = append(j.ends, b.Keys[before.Keys():head.Keys()]...)
		j.ends = appendLines(j.ends, b.Families[before.Families():head.Families()])
		j.heads = append(j.heads, expand.NewHead(len(j.ends), 0, head.Result()))
		before = head
	}
}

// addArcs adds what a job has listed to the graph.
func (x *exploration) addArcs(j *job) (err error) {
	if x.ids != nil {
		for i, key := range j.ends {
			switch {
			case key == expand.Beyond:
			case j.looked[i] != unsolved:
				j.ends[i] = j.looked[i] - 1
			default:
				j.ends[i], err = x.vertexOf(key, unsolved)
			}
			if err != nil {
				return err
			}
		}
	}
	if x.ids != nil {
		x.fetch(j.ends)
	}
	if x.waiting != nil && x.found < len(x.states) {
		for _, to := range j.ends {
			if to != expand.Beyond && x.states[to] == unseen {
				x.discover(to)
			}
		}
	}
	start := 0
	for i, head := range j.heads {
		from, ends := j.vertices[i], j.ends[start:head.Keys()]
		beyond := x.graph.addArcs(from, ends)
		x.setMoves(from, len(ends)-beyond, beyond > 0, head.Result())
		start = head.Keys()
	}
	return x.graph.err
}

// fetch brings some vertices into the cache together.
func (x *exploration) fetch(ends []uint64) {
	vertices, sum := x.vertices, uint32(0)
	for _, v := range ends {
		if v < uint64(len(vertices)) {
			sum += vertices[v].last
		}
	}
	x.fetched = sum
}
