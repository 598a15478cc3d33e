package retrograde

import (
	"context"
	"sync"

	"github.com/zermelo/zermelo/internal/expand"
)

// A space gives each position a key: by a layout or, failing that, by a catalog.
type space struct {
	layout  *expand.Layout
	catalog *catalog
	tight   bool // the layout has no room to spare
	swept   bool // a sweep has filled its array, and may have left cells void

	compiling sync.Once
	kernels   func() (expand.Kernel, error) // nil if there are none
	err       error
}

// known returns a position's key, and reports false if it has none yet.
func (sp *space) known(mover int64, numbers []int64) (uint64, bool) {
	if sp.layout == nil {
		return sp.catalog.known(mover, numbers)
	}
	return sp.layout.Pack(mover, numbers)
}

// key returns a position's key, or errOutside.
func (sp *space) key(mover int64, numbers []int64) (uint64, error) {
	if sp.layout == nil {
		return sp.catalog.add(mover, numbers)
	}
	key, inside := sp.layout.Pack(mover, numbers)
	if !inside {
		return 0, errOutside
	}
	return key, nil
}

// position returns the one with a key, in the memory of into.
func (sp *space) position(key uint64, into []int64) (mover int64, numbers []int64) {
	if sp.layout == nil {
		return sp.catalog.unpack(key, into)
	}
	return sp.layout.Unpack(key, into)
}

// hold keeps other goroutines from the keys, until the function that it returns is called.
func (sp *space) hold() (release func()) {
	if sp.layout != nil {
		return func() {}
	}
	sp.catalog.Lock()
	return sp.catalog.Unlock
}

// newKernel returns compiled rules that work on this space's keys, or nil.
func (sp *space) newKernel(ctx context.Context, source expand.Source) (expand.Kernel, error) {
	if source == nil || sp.layout == nil || sp.layout.Ragged() {
		return nil, nil
	}
	// One goroutine's end must not spoil the result for the others.
	sp.compiling.Do(func() { sp.kernels, sp.err = source.Kernels(context.WithoutCancel(ctx), sp.layout) })
	if sp.kernels == nil {
		return nil, sp.err
	}
	return sp.kernels()
}

// covers reports whether the space has room for all that a survey has seen.
func (sp *space) covers(s *survey) bool {
	l := sp.layout
	if l == nil {
		return true
	}
	if int64(s.shortest) < l.Length.Low || int64(s.longest) > l.Length.High {
		return false
	}
	for i, e := range s.axes {
		if e.low < l.Axes[i].Low || e.high > l.Axes[i].High {
			return false
		}
	}
	return true
}
