package wasm

import (
	"context"
	"errors"
	"unsafe"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
)

// ForKeys compiles rules that give their moves as keys of a layout. It uses the unit up.
func ForKeys(ctx context.Context, u *ir.Unit, layout *expand.Layout, scores bool) (*Module, error) {
	return newModule(ctx, u, lowerToKeys(u, layout, scores))
}

type kernel struct{ *machine }

// NewKernel returns what runs such a module for one goroutine.
func (m *Module) NewKernel() (expand.Kernel, error) {
	mc, err := m.newMachine()
	return kernel{mc}, err
}

func (k kernel) Keys(keys []uint64) (expand.Batch, error) {
	return k.run(-1, copy(k.at(inputStart(k.Unit))[:maxKeys], keys))
}

func (k kernel) Range(first uint64, count int) (expand.Batch, error) {
	return k.run(int64(first), min(count, maxKeys))
}

func (k kernel) run(first int64, count int) (expand.Batch, error) {
	for {
		keysStart := k.heapEnd() + familiesShare*k.room
		enough := keysStart + outputShare*k.room*3/4
		done, ok, err := k.call(context.Background(), first, int64(count), k.heapEnd(), keysStart, enough)
		if err != nil {
			return expand.Batch{}, err
		}
		if ok && done > 0 {
			heads := unsafe.Slice((*expand.Head)(&k.at(headsStart(k.Unit))[0]), done)
			return expand.Batch{Heads: heads, Keys: k.at(keysStart), Families: k.at(k.heapEnd())}, nil
		}
		if err := k.grow(); errors.Is(err, errNoRoom) {
			return expand.Batch{Heads: []expand.Head{expand.NewHead(0, 0, expand.Tired)}}, nil
		} else if err != nil {
			return expand.Batch{}, err
		}
	}
}
