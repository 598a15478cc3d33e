package retrograde

import (
	"cmp"
	"context"
	"errors"
)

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
