package retrograde

import (
	"context"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// How a game is solved is chosen here, from what the survey shows and the work so far. No choice changes a value.

// effort holds the bounds between one way and another.
type effort struct {
	firstReview  float64 // the work at which the game is first surveyed
	scoutEntries float64 // moves and lines that the scouts may look at
	compileFrom  int64   // words of tape, after which a kernel repays its compiling
	shareFrom    float64 // the work at which more goroutines join in
	smallArray   float64 // bytes, up to which an array is used however few positions it holds
	stackEdges   int     // moves that a search may hold before it forgets some
	// A sweep starts once the search has spent this share of what the sweep would cost.
	// Where the box looks dense the search is nearly sure to be wasted, and elsewhere the
	// sweep may be.
	denseShare, sparseShare float64
	// Grundy values are given unasked unless the lines would cost more than this many moves.
	grundyMoves float64
	shortLine   uint64  // lines below this length are looked along
	foldedLine  float64 // and so are all of them, by the rules themselves, if they average less than this

	// For tests: whether to do without layouts, and who is told what ran.
	noLayout bool
	ran      func(name string)
}

var tuned = effort{
	firstReview: 1 << 15, scoutEntries: 1 << 15, compileFrom: 1 << 18, shareFrom: 1 << 19, smallArray: 1 << 22, stackEdges: 1 << 20,
	denseShare: 1.0 / 32, sparseShare: 1, grundyMoves: 1e8, shortLine: 8, foldedLine: 16, ran: func(string) {},
}

// effortKey is for the context of a test, which forces each way on small games.
type effortKey struct{}

const (
	// What a position costs a search, in moves.
	positionWork = 6
	// What a move costs a search, and a line a sweep, in moves of a sweep.
	searchCost, lineCost = 5, 4
	// Grundy values along lines that average less than this are always given, and by looking at each move.
	foldedGrundyLine = 64
	// A hash table takes about this many bytes for a position.
	hashedBytes = 16
	// Predecessor lists go into an array once one key in this many is known to be a position.
	// Waiting for more would waste much of the work on hashing.
	keysPerVertex = 64
	// A sweep that fails shows a wider box or another order, but not for ever.
	maxSweeps = 5
	// Past this many starts, most positions are needed, and a search gains more from batches
	// than from stopping at the first winning move.
	manyStarts = 1 << 12
	// One pile with this many splits is sure to reach most smaller ones.
	manySplits = 32
)

// fillsArray reports whether the positions solved so far take less room in an array than hashed.
func (s *solver) fillsArray(box *expand.Layout) bool {
	if box == nil || s.scout == nil {
		return false
	}
	bytes := float64(box.Size) * float64(s.scale.fitting(s.width, 8).bits) / 8
	return bytes <= max(s.smallArray, hashedBytes*float64(s.solved.Load()))
}

// scatteredSpace returns the space for positions that are to be hashed.
func (s *solver) scatteredSpace() *space {
	layout, tight := s.survey.roomy(), false
	if layout == nil {
		layout, tight = s.survey.box(nil), true
	}
	if layout != nil && !s.noLayout {
		return &space{layout: layout, tight: tight}
	}
	if s.space != nil && s.space.catalog != nil {
		return s.space
	}
	s.ran("catalog")
	return &space{catalog: newCatalog()}
}

// review is called now and then as a search goes on, with positions that it is at. It
// returns errReplan if the search should give way.
func (s *solver) review(ctx context.Context, positions [][]int64) error {
	const growth = 1.25 // of the work between two reviews
	s.nextReview = max(s.work*growth, s.firstReview)
	s.survey.Lock()
	defer s.survey.Unlock()
	s.scoutOnce(ctx)
	const workPerEntry = 32 // makes the scouts a small part of the whole
	s.scout.leap(ctx)
	s.scout.climb(ctx, max(s.work, s.starts[len(s.starts)-1].count())/workPerEntry)
	growing := len(s.scout.climbs) > 0
	for _, position := range positions {
		growing = s.survey.note(position) || growing
	}
	box := s.sweepBox()
	if box != nil && !growing && s.sweepPays(ctx, box) {
		s.engine = sweeping
		return errReplan
	}
	if _, hashed := s.store.(*hashTable); hashed && !growing && !s.noLayout && s.fillsArray(s.survey.box(nil)) {
		return errReplan
	}
	return nil
}

// looksLarge reports whether the game should be surveyed before any search.
func (s *solver) looksLarge(starts Starts) bool {
	_, high := starts.corners()
	isLargePile := s.game.Splits && len(high) == 1 && float64(high[0]) >= s.firstReview
	return starts.count() >= s.firstReview || isLargePile
}

func (s *solver) scoutOnce(ctx context.Context) {
	if s.scout == nil {
		s.scout = s.newScout(ctx)
	}
}

// sweepBox returns the box that a sweep would take, or nil if there can be none.
func (s *solver) sweepBox() *expand.Layout {
	if !s.game.Anywhere || s.sweeps >= maxSweeps || s.noLayout || s.survey.positions == 0 {
		return nil
	}
	order, ok := s.survey.order()
	if !ok {
		return nil
	}
	box := s.survey.box(order)
	if box == nil || float64(box.Size) > float64(memory.Limit())/2 {
		return nil
	}
	return box
}

// grundyMayGo reports whether a sweep might give up on Grundy values that were not asked for.
func (s *solver) grundyMayGo(box *expand.Layout) bool {
	v := s.survey
	isOptional := s.scale.grundy && !s.needsGrundy() && !s.settled
	hasLongLines := v.moves > foldedGrundyLine/2*v.entries
	return isOptional && hasLongLines && v.moves/v.positions*float64(box.Size) > s.grundyMoves
}

func (s *solver) sweepPays(ctx context.Context, box *expand.Layout) bool {
	v := s.survey
	moves := v.moves / v.positions
	each := moves
	if !s.game.Splits {
		each = min(moves, lineCost*v.entries/v.positions)
	} else if s.splitsOnePile(box) && moves > manySplits {
		return true
	}
	cost := float64(box.Size) * (each + 2)
	starts := s.starts[len(s.starts)-1]
	spent := searchCost * max(s.work, starts.count()*(moves+positionWork))
	if spent < s.denseShare*cost {
		return false
	}
	if spent >= s.sparseShare*cost {
		return true
	}
	if s.isDense == nil {
		s.isDense = new(s.looksDense(ctx, box))
	}
	return *s.isDense
}

// mayShare reports whether more goroutines may join a search. They wait for a choice that
// changes what is told, so that it cannot depend on them.
func (s *solver) mayShare() bool {
	if s.work < s.shareFrom {
		return false
	}
	s.survey.Lock()
	defer s.survey.Unlock()
	box := s.sweepBox()
	s.settled = box == nil || !s.grundyMayGo(box)
	return s.settled && s.plan.Workers > 1
}

// boxOfVertices returns a box in which so many positions are dense enough to be their own vertices, or nil.
func (s *solver) boxOfVertices(positions int) *expand.Layout {
	box := s.survey.box(nil)
	if box == nil || s.noLayout || box.Size > maxVertices || float64(box.Size) > max(s.smallArray, keysPerVertex*float64(positions)) {
		return nil
	}
	const vertexBytes = 12
	if float64(box.Size)*vertexBytes > float64(memory.Limit())/2 {
		return nil
	}
	return box
}

// takesWhole reports whether every position of a box should be expanded, reached or not, once so many are
// known to be. They are then taken in one pass, and their lists are as alike as they can be.
func (s *solver) takesWhole(reached, size int) bool {
	mayGuess := s.game.Anywhere && !s.guessedWrong && !s.plan.Census && !s.plan.Bounded
	return mayGuess && float64(reached) >= s.firstReview && reached*keysPerVertex >= size
}
