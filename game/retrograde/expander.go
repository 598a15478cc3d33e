package retrograde

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// An expander gives one goroutine the moves from some keys. It uses a kernel where it
// can, and otherwise spells the positions out for a lister, and packs the answers.
type expander struct {
	*solver
	space  *space
	lister expand.Lister
	kernel expand.Kernel
	asked  bool // for a kernel
	// Its positions may be ones that no play reaches, which the survey must not hear of.
	speculating bool

	listSize  int // positions in the next call to the lister
	positions expand.Positions
	tape      expand.Tape
	batch     expand.Batch
	numbers   []int64
	item      expand.Item
}

func (s *solver) newExpander(worker int) *expander {
	for len(s.listers) <= worker {
		s.listers = append(s.listers, newLister(s.game))
	}
	return &expander{solver: s, space: s.space, lister: s.listers[worker], listSize: 1}
}

// expand returns the moves from at least the first of some keys. The batch lasts until the next call.
func (e *expander) expand(ctx context.Context, keys []uint64) (expand.Batch, error) {
	if !e.asked && (e.speculating || e.listed.Load() >= e.compileFrom) {
		var err error
		e.asked = true
		e.kernel, err = e.space.newKernel(ctx, e.game.Compiled)
		if err != nil {
			return expand.Batch{}, err
		}
	}
	if e.kernel == nil && e.speculating && e.game.Compiled != nil {
		return expand.Batch{}, errNoKernel // only a kernel is sure to end
	}
	if e.kernel == nil {
		return e.list(ctx, keys[:min(len(keys), e.listSize)])
	}
	batch, err := e.kernel.Keys(keys)
	if err != nil {
		return batch, err
	}
	if last := len(batch.Heads) - 1; batch.Heads[last].Result() >= expand.Unsure {
		batch.Heads = batch.Heads[:last]
	}
	if len(batch.Heads) == 0 && e.speculating {
		return batch, errOutside
	}
	if len(batch.Heads) == 0 {
		return e.list(ctx, keys[:1])
	}
	return batch, nil
}

// A tape of about this many words stays in the cache, and spreads the cost of a call.
const tapeWords = 1 << 14

// list expands all of some keys by the lister.
func (e *expander) list(ctx context.Context, keys []uint64) (expand.Batch, error) {
	e.positions.Reset()
	release := e.space.hold()
	for _, key := range keys {
		var mover int64
		mover, e.numbers = e.space.position(key, e.numbers)
		e.positions.Add(mover, e.numbers)
	}
	release()
	e.tape = expand.Tape{Words: e.tape.Words[:0]}
	if err := e.lister.List(ctx, &e.positions, &e.tape); err != nil {
		return expand.Batch{}, err
	}
	words := len(e.tape.Words) + len(e.positions.Words)
	e.listSize = max(1, min(2*e.listSize, tapeWords*len(keys)/words))
	if !e.asked {
		e.listed.Add(int64(words))
	}
	defer e.space.hold()()
	err := e.pack(ctx)
	return e.batch, err
}

// pack turns the tape into the batch.
func (e *expander) pack(ctx context.Context) (err error) {
	b := &e.batch
	b.Heads, b.Keys, b.Families = b.Heads[:0], b.Keys[:0], b.Families[:0]
	// A record grows to at most four times its words, unless it is a run that is spelt out.
	if err := memory.Reserve(4 * 8 * float64(len(e.tape.Words)-cap(b.Keys))); err != nil {
		return err
	}
	reader := expand.Reader{Words: e.tape.Words}
	for words := e.positions.Words; len(words) > 0; {
		var mover int64
		mover, _, words = expand.Next(words)
		next := e.moverAfter(mover)
		moves := reader
		for entry := (expand.Entry{}); err == nil && reader.Next(&entry); {
			if entry.Item != nil {
				err = e.packItem(next, entry.Item, entry.Score)
			} else {
				err = e.packRun(ctx, next, entry)
			}
		}
		if errors.Is(err, errOutside) && !e.speculating {
			e.survey.widenFor(moves, e.space.tight)
		}
		if err != nil {
			return err
		}
		if max(len(b.Keys), len(b.Families)) > expand.MaxWords {
			return fmt.Errorf("a position has more than %d moves", expand.MaxWords/8)
		}
		b.Heads = append(b.Heads, expand.NewHead(len(b.Keys), len(b.Families), reader.Result))
	}
	return nil
}

func (e *expander) keyOf(mover int64, numbers []int64) (uint64, error) {
	if e.survey.isBeyond(numbers) {
		return expand.Beyond, nil
	}
	return e.space.key(mover, numbers)
}

func (e *expander) packItem(mover int64, item expand.Item, score int64) error {
	b := &e.batch
	parts, records := item.Parts()
	if parts == 1 {
		key, err := e.keyOf(mover, records[1:])
		b.Keys = append(b.Keys, key)
		if e.game.Scores {
			b.Keys = append(b.Keys, uint64(score))
		}
		return err
	}
	b.Families = append(b.Families, uint64(parts), 1)
	for numbers := range item.Positions {
		key, err := e.keyOf(mover, numbers)
		if err != nil {
			return err
		}
		b.Families = append(b.Families, key, 0)
	}
	return nil
}

func (e *expander) packRun(ctx context.Context, mover int64, run expand.Entry) error {
	for pairs := run.Pairs; len(pairs) > 0; {
		var first, step expand.Item
		first, step, pairs = expand.NextPair(pairs)
		isFamily, err := e.packFamily(mover, first, step, run.Count)
		if err == nil && !isFamily {
			err = e.packEach(ctx, mover, first, step, run.Count)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// packFamily reports false, and adds nothing, for moves whose keys do not go by even steps.
// A box is convex, so if it holds both ends of a line, it holds the rest.
func (e *expander) packFamily(mover int64, first, step expand.Item, count int64) (bool, error) {
	if e.space.layout == nil || e.game.Scores || count < 2 {
		return false, nil
	}
	e.item = first.After(step, count-1, e.item)
	parts, firsts := first.Parts()
	_, lasts := e.item.Parts()
	families := append(e.batch.Families, uint64(parts), uint64(count))
	for range parts {
		var from, to []int64
		from, firsts = expand.NextPart(firsts)
		to, lasts = expand.NextPart(lasts)
		fromKey, fromErr := e.keyOf(mover, from)
		toKey, toErr := e.keyOf(mover, to)
		if fromErr != nil || toErr != nil {
			return false, errOutside
		}
		if fromKey == expand.Beyond || toKey == expand.Beyond {
			return false, nil
		}
		families = append(families, fromKey, uint64(int64(toKey-fromKey)/(count-1)))
	}
	e.batch.Families = families
	return true, nil
}

// packEach spells a row of moves out.
func (e *expander) packEach(ctx context.Context, mover int64, first, step expand.Item, count int64) error {
	if err := memory.Reserve(bytesPerEdge * float64(count) * float64(len(first))); err != nil {
		return err
	}
	for round := range count {
		e.item = first.After(step, round, e.item)
		if err := e.packItem(mover, e.item, 0); err != nil {
			return err
		}
		if round%startsPerLook == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// countMoves returns how many parts the moves of a batch leave, in all.
func countMoves(b expand.Batch) float64 {
	last := b.Heads[len(b.Heads)-1]
	return float64(last.Keys()) + float64(countParts(b.Families[:last.Families()]))
}

func countParts(families []uint64) (count uint64) {
	const many = 1 << 48 // more than memory holds, and too few to overflow
	for len(families) > 0 {
		var family expand.Family
		family, families = expand.NextFamily(families)
		count = min(count+min(family.Count(), many/uint64(family.Parts()+1))*uint64(max(family.Parts(), 1)), many)
	}
	return count
}

// appendLines appends the keys along some families that have one part each.
func appendLines(keys, families []uint64) []uint64 {
	for len(families) > 0 {
		var line expand.Family
		line, families = expand.NextFamily(families)
		key, step := line.Part(0)
		keys = slices.Grow(keys, int(line.Count()))
		for range line.Count() {
			keys = append(keys, key)
			key += step
		}
	}
	return keys
}

// eachRow calls visit with each row of keys that the moves of one of a batch's positions leave.
func eachRow(b expand.Batch, i int, scored bool, visit func(first, step, count uint64)) {
	var before expand.Head
	if i > 0 {
		before = b.Heads[i-1]
	}
	words := 1
	if scored {
		words = 2
	}
	for j := before.Keys(); j < b.Heads[i].Keys(); j += words {
		visit(b.Keys[j], 0, 1)
	}
	for families := b.Families[before.Families():b.Heads[i].Families()]; len(families) > 0; {
		var family expand.Family
		family, families = expand.NextFamily(families)
		for part := range family.Parts() {
			first, step := family.Part(part)
			visit(first, step, family.Count())
		}
	}
}
