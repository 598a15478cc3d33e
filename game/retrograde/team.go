package retrograde

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/zermelo/zermelo/internal/expand"
)

// A team of searchers share the starts of a game, and its table.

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
