package retrograde

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// Every choice of how to solve a game is made in this file. An engine runs until it is
// done, or until it stops with one of these, and then the next one starts. What a search
// has solved is carried over.
var (
	errOutside  = errors.New("a position is outside the layout")
	errBeyond   = errors.New("a position is beyond the bound")
	errNoGrundy = errors.New("a result leaves the game without Grundy values")
	errReplan   = errors.New("another way is quicker")
)

// A solver solves one game.
type solver struct {
	game Game
	plan Plan
	effort
	starts  []Starts
	listers []expand.Lister // one for each goroutine

	// What the last engine left.
	space *space
	scale scale
	store store

	engine       engine
	width        width
	survey       *survey
	scout        *scout // once the game has been scouted
	isDense      *bool  // whether it looks so, once that is known
	padded       bool   // the survey has been given a margin below 0
	sweeps       int    // that were tried
	unfoldable   bool   // the rules cannot work out the values themselves
	guessedWrong bool   // a box with cycles has a position that cannot be expanded
	cutOff       bool   // a position beyond the bound was met
	shared       bool   // several goroutines have asked the rules

	work, nextReview float64      // in moves that a search looks at
	listed, solved   atomic.Int64 // words that listers wrote; positions

	seen []int64 // workspace
}

type engine uint8

const (
	searching engine = iota
	sweeping
	backwards
)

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
	// Its pages cost nothing until they are touched.
	keysPerVertex = 64
	// A sweep that fails shows a wider box or another order, but not for ever.
	maxSweeps = 5
	// Past this many starts, most positions are needed, and a search gains more from batches
	// than from stopping at the first winning move.
	manyStarts = 1 << 12
)

func newSolver(ctx context.Context, g Game, plan Plan) *solver {
	s := &solver{game: g, plan: plan, effort: tuned, survey: newSurvey(g, plan), width: narrowest}
	if forced, ok := ctx.Value(effortKey{}).(effort); ok {
		s.effort = forced
	}
	if plan.Workers <= 0 {
		s.plan.Workers = runtime.GOMAXPROCS(0)
	}
	s.nextReview = s.firstReview
	s.listers = []expand.Lister{newLister(g)}
	s.scale = scale{scores: g.Scores, misere: plan.Misere}
	s.scale.grundy = s.needsGrundy() || plan.Ask == Everything && !(g.Partisan || g.Scores || g.Results || plan.Misere)
	// With turns to count, no engine leaves a position at its first winning move, and a census needs that.
	s.scale.turns = !s.needsGrundy() && !g.Scores && (plan.Ask != Winner || plan.Census)
	return s
}

func (s *solver) needsGrundy() bool { return s.game.Splits || s.plan.Ask == Grundy }

// stopsEarly reports whether a search may leave a position once it has a winning move.
func (s *solver) stopsEarly() bool {
	return !s.scale.turns && !s.scale.grundy && !s.scale.scores
}

// moverOf returns how a mover is written in a position.
func (s *solver) moverOf(p game.Player) int64 {
	if s.game.Partisan {
		return int64(p)
	}
	return 0
}

func (s *solver) moverAfter(mover int64) int64 { return s.moverOf(game.Player(1 - mover)) }

// solve solves the game from some more starts.
func (s *solver) solve(ctx context.Context, starts Starts) error {
	if starts.count() == 0 {
		return nil
	}
	s.starts = append(s.starts, starts)
	low, high := starts.corners()
	s.survey.note(low)
	s.survey.note(high)
	if s.engine == sweeping {
		s.engine, s.sweeps = searching, maxSweeps
	}
	for {
		err := s.run(ctx, starts)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if err := s.recover(err); err != nil {
			return s.explain(err, high)
		}
	}
}

func (s *solver) run(ctx context.Context, starts Starts) error {
	switch s.engine {
	case sweeping:
		return s.sweep(ctx, starts)
	case backwards:
		return s.workBackwards(ctx)
	}
	if starts.count() >= s.firstReview && s.scout == nil {
		if err := s.review(ctx, nil); err != nil {
			return err
		}
	}
	if err := s.prepareSearch(ctx); err != nil {
		return err
	}
	return s.search(ctx, starts)
}

// recover changes the plan to get past an engine's stop, or returns the error that ends the work.
func (s *solver) recover(err error) error {
	needsEnd := s.needsGrundy() || s.game.Scores
	switch {
	case errors.Is(err, errOutside):
		s.ran("wider layout")
	case errors.Is(err, errReplan):
	case errors.Is(err, errNoGrundy):
		s.scale.grundy, s.store, s.engine = false, nil, searching
	case errors.Is(err, errNarrowRank), errors.Is(err, errNarrowGrundy):
		return s.widen(err, s.scale)
	case errors.Is(err, errBeyond) && needsEnd:
		return fmt.Errorf("play goes past the bound of %d, and %s cannot be proved within one", s.plan.Bound, s.valuesName())
	case errors.Is(err, errBeyond), errors.As(err, new(*CycleError)) && !needsEnd:
		s.engine = backwards
	default:
		return err
	}
	return nil
}

// widen makes room for what did not fit in a scale, or returns the error.
func (s *solver) widen(err error, full scale) error {
	s.ran("wider cells")
	if errors.Is(err, errNarrowRank) {
		s.width.rank = full.rankBits + 1
	} else {
		s.width.grundy = (full.bits - full.rankBits) * 3 / 2
	}
	if s.scale.fitting(s.width, 8).bits > 64 || s.engine == backwards {
		return err
	}
	return nil
}

func (s *solver) valuesName() string {
	if s.game.Scores {
		return "scores"
	}
	return "Grundy values"
}

// explain says of a refusal that the game may be endless, if its numbers outgrew the start's.
func (s *solver) explain(err error, start []int64) error {
	greatest := slices.Max(append(start, 0))
	grew := slices.ContainsFunc(s.survey.axes, func(e extent) bool { return e.high > greatest })
	if memory.IsRefusal(err) && !s.plan.Bounded && (grew || s.survey.longest > len(start)) {
		return fmt.Errorf("%w; %w", memory.For(err, "the game"), ErrEndless)
	}
	return err
}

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

func (s *solver) scoutOnce(ctx context.Context) {
	if s.scout == nil {
		s.scout = s.newScout(ctx)
	}
}

// sweepBox returns the box that a sweep would take, or nil if there can be none.
func (s *solver) sweepBox() *expand.Layout {
	order, ok := s.survey.order()
	if !ok || !s.game.Anywhere || s.sweeps >= maxSweeps || s.noLayout || s.survey.positions == 0 {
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
	return s.scale.grundy && !s.needsGrundy() && v.moves > foldedGrundyLine/2*v.entries && v.moves/v.positions*float64(box.Size) > s.grundyMoves
}

func (s *solver) sweepPays(ctx context.Context, box *expand.Layout) bool {
	v := s.survey
	moves := v.moves / v.positions
	each := moves
	if !s.game.Splits {
		each = min(moves, lineCost*v.entries/v.positions)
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
	if s.plan.Workers == 1 || s.work < s.shareFrom {
		return false
	}
	s.survey.Lock()
	defer s.survey.Unlock()
	box := s.sweepBox()
	return box == nil || !s.grundyMayGo(box)
}

// prepareSearch chooses a search's space and table, and moves what is solved into them.
func (s *solver) prepareSearch(ctx context.Context) (err error) {
	to := &space{layout: s.survey.box(nil), tight: true}
	scale := s.scale.fitting(s.width, 8)
	dense := !s.noLayout && s.fillsArray(to.layout)
	if !dense {
		to, scale = s.scatteredSpace(), s.scale.fitting(s.width, 16)
	}
	_, wasDense := s.store.(*array)
	if s.store != nil && !s.space.swept && dense == wasDense && scale == s.scale && s.space.covers(s.survey) {
		return nil
	}
	var into table = newHashTable(scale.bits)
	if dense {
		s.ran("array")
		into, err = newArray(to.layout.Size, scale.bits)
	}
	if err == nil && s.store != nil {
		err = s.migrate(ctx, to, &scale, into)
	}
	if err == nil {
		s.space, s.scale, s.store = to, scale, into
	}
	return err
}

// migrate copies each solved position to another table.
func (s *solver) migrate(ctx context.Context, to *space, scale *scale, into table) error {
	if hashed, ok := into.(*hashTable); ok {
		// Keys come in the order of their hashes, and would crowd the start of a table that grew as they came.
		if err := hashed.growFor(s.solved.Load()); err != nil {
			return err
		}
	}
	var keys, cells []uint64
	var numbers []int64
	flush := func() error {
		_, err := into.put(keys, cells)
		keys, cells = keys[:0], cells[:0]
		return errors.Join(err, ctx.Err())
	}
	for key, cell := range s.store.all() {
		var mover int64
		mover, numbers = s.space.position(key, numbers)
		key, err := to.key(mover, numbers)
		if errors.Is(err, errOutside) {
			// The survey is from a sample, and may have missed it. The next try has room.
			s.noteSolved()
		}
		cell, misfit := scale.from(&s.scale, cell)
		if misfit != nil {
			return cmp.Or(s.widen(misfit, *scale), errReplan)
		}
		keys, cells = append(keys, key), append(cells, cell)
		if err == nil && len(keys) == fetchBatch {
			err = flush()
		}
		if err != nil {
			return err
		}
	}
	return flush()
}

func (s *solver) noteSolved() {
	var numbers []int64
	for key := range s.store.all() {
		_, numbers = s.space.position(key, numbers)
		s.survey.note(numbers)
	}
}
