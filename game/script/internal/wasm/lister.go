package wasm

import (
	"context"
	"errors"
	"unsafe"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// ForTape compiles rules that spell their moves out. It uses the unit up.
func ForTape(ctx context.Context, u *ir.Unit) (*Module, error) {
	return newModule(ctx, u, lowerToTape(u))
}

// A Lister runs such a module for one goroutine.
type Lister struct{ *machine }

// NewLister returns one.
func (m *Module) NewLister() (*Lister, error) {
	mc, err := m.newMachine()
	return &Lister{mc}, err
}

// NoSite is where rules bail out that have not, or that were too large for their memory.
const NoSite = -1

// List adds the moves of some [expand.Positions] to a tape, and returns the words of those that it has
// not done. If it reports a site, or did none, the first of those is for the interpreter.
func (l *Lister) List(ctx context.Context, positions []int64, out *expand.Tape) (rest []int64, site int, err error) {
	count := 0
	for rest = positions; len(rest) > 0; count++ {
		_, _, after := expand.Next(rest)
		if len(positions)-len(after) > inputWords {
			break
		}
		rest = after
	}
	copy(signed(l.at(inputStart(l.Unit))), positions[:len(positions)-len(rest)])
	for count > 0 {
		done, ok, err := l.call(ctx, int64(count), l.heapEnd())
		if err != nil || ctx.Err() != nil {
			return nil, NoSite, errors.Join(err, ctx.Err())
		}
		site = NoSite
		if done < count {
			site = int(l.at(siteAt(l.Unit))[0])
		}
		if ok && site != ir.SiteFull {
			return l.collect(positions, done, out), site, out.Err
		}
		if count > 1 && l.room >= maxRoom/16 {
			count /= 2
		} else if err := l.grow(); errors.Is(err, errNoRoom) {
			break
		} else if err != nil {
			return nil, NoSite, err
		}
	}
	return positions, NoSite, nil
}

// collect copies the tape of so many positions, and returns the others.
func (l *Lister) collect(positions []int64, done int, out *expand.Tape) []int64 {
	end := int64(l.at(outputEndAt(l.Unit))[0])
	tape := signed(l.words[l.heapEnd()/wordBytes : end/wordBytes])
	if out.Grow(len(tape)) {
		out.Words = append(out.Words, tape...)
	}
	for range done {
		_, _, positions = expand.Next(positions)
	}
	return positions
}

func signed(words []uint64) []int64 {
	return unsafe.Slice((*int64)(unsafe.Pointer(unsafe.SliceData(words))), len(words))
}
