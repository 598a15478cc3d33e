package script

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/compile"
	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/game/script/internal/wasm"
	"github.com/zermelo/zermelo/internal/expand"
)

// A function is compiled in several ways, each when it is first needed:
//
//	fixed     for positions with as many numbers as the first, and tuples of the same lengths
//	varying   for positions of any length
//	kernels   for one layout, whose ranges are then known
//	folder    the same, and it works the values out too
//
// A kernel hands a position that it cannot finish to one of the first two, and they hand it to the interpreter.

// A source is one function of a file, as the solver runs it.
type source struct {
	*Rules
	code *compile.Rules
	// Whether only the interpreter runs and, in tests, who is told of each position that it does.
	interpreted bool
	onInterpret func()

	first          sync.Once
	pattern        [][2]int64 // the range of each number that the fixed code takes
	fixed, varying module
}

type module struct {
	sync.Mutex
	*wasm.Module
	sites []compile.Site
}

// A position with more numbers than this is not worth code of its own.
const maxFixed = 64

// patternOf returns the ranges of the positions whose tuples are as long as this one's.
func (s *source) patternOf(position []int64) (pattern [][2]int64) {
	args, ok := s.decode(position)
	if !ok || isOpaque(position) || len(position) > maxFixed {
		return nil
	}
	pattern = [][2]int64{}
	var add func(v starlark.Value)
	add = func(v starlark.Value) {
		items, ok := v.(starlark.Indexable)
		if !ok {
			pattern = append(pattern, [2]int64{compile.Opaque + 1, math.MaxInt64})
			return
		}
		pattern = append(pattern, [2]int64{int64(^items.Len()), int64(^items.Len())})
		for i := range items.Len() {
			add(items.Index(i))
		}
	}
	for _, arg := range args {
		add(arg)
	}
	return pattern
}

func (s *source) fitsPattern(position []int64) bool {
	return s.pattern != nil && slices.EqualFunc(position, s.pattern, func(n int64, r [2]int64) bool { return r[0] <= n && n <= r[1] })
}

func (s *source) newLister(ctx context.Context, m *module) (*wasm.Lister, error) {
	m.Lock()
	defer m.Unlock()
	if m.Module == nil {
		unit, sites, err := compile.Compile(ctx, s.code, compile.Target{Fixed: m == &s.fixed, Ranges: s.pattern, Lines: true})
		if err != nil {
			return nil, err
		}
		m.sites = sites
		m.Module, err = wasm.ForTape(ctx, unit)
		if err != nil {
			return nil, err
		}
	}
	return m.NewLister()
}

// compileFor returns nil for a layout that the rules are not compiled for.
func (s *source) compileFor(ctx context.Context, layout *expand.Layout, target compile.Target) (*ir.Unit, error) {
	if s.interpreted || len(layout.Axes) > maxFixed || len(layout.Axes) == 0 || layout.Axes[0].High == compile.Opaque {
		return nil, nil
	}
	target.Fixed, target.Thorough = true, true
	for _, axis := range layout.Axes {
		target.Ranges = append(target.Ranges, [2]int64{axis.Low, axis.High})
	}
	unit, _, err := compile.Compile(ctx, s.code, target)
	return unit, err
}

func (s *source) Folder(ctx context.Context, layout *expand.Layout, fold expand.Fold, workers int) (expand.Folder, error) {
	unit, err := s.compileFor(ctx, layout, compile.Target{Interior: fold.Interior})
	if unit == nil {
		return nil, err
	}
	return wasm.ForFold(ctx, unit, layout, fold, workers)
}

func (s *source) Kernels(ctx context.Context, layout *expand.Layout) (func() (expand.Kernel, error), error) {
	unit, err := s.compileFor(ctx, layout, compile.Target{Lines: true})
	if unit == nil {
		return nil, err
	}
	m, err := wasm.ForKeys(ctx, unit, layout, s.code.Scores)
	if err != nil {
		return nil, err
	}
	return m.NewKernel, nil
}

func (s *source) Lister() expand.Lister { return &lister{source: s} }

func (s *source) Checker() expand.Lister {
	return &checker{compiled: s.Lister(), interpreter: (&source{Rules: s.Rules, code: s.code, interpreted: true, onInterpret: s.onInterpret}).Lister()}
}

// A checker gives the interpreter all of a small game, and a share of a large one.
type checker struct {
	compiled, interpreter expand.Lister
	calls, words          int
}

func (c *checker) List(ctx context.Context, positions *expand.Positions, out *expand.Tape) error {
	const firstWords, share = 1 << 22, 61 // a prime, which falls in with no side of a box
	c.calls++
	if c.words >= firstWords && c.calls%share != 0 {
		return c.compiled.List(ctx, positions, out)
	}
	before := len(out.Words)
	err := c.interpreter.List(ctx, positions, out)
	c.words += len(out.Words) - before
	return err
}

// A lister runs a source for one goroutine.
type lister struct {
	*source
	thread                     *thread
	fixedLister, varyingLister *wasm.Lister
}

func (l *lister) List(ctx context.Context, positions *expand.Positions, out *expand.Tape) error {
	for words := positions.Words; len(words) > 0; {
		var slow *compile.Site
		mover, position, rest := expand.Next(words)
		if !l.interpreted && !isOpaque(position) {
			left, site, err := l.listCompiled(ctx, words, out)
			if err != nil {
				return err
			}
			if len(left) < len(words) && site == nil {
				words = left
				continue
			}
			mover, position, rest = expand.Next(left)
			slow = site
		}
		if err := l.interpret(ctx, mover, position, out); err != nil {
			return err
		}
		l.tellSlow(slow, position)
		words = rest
	}
	return out.Err
}

// listCompiled lists the first few positions, and returns the others. If it returns a site, the next bailed out there.
func (l *lister) listCompiled(ctx context.Context, words []int64, out *expand.Tape) (left []int64, _ *compile.Site, err error) {
	_, position, _ := expand.Next(words)
	l.first.Do(func() { l.pattern = l.patternOf(position) })
	// Once there is code for any length, switching back and forth would cost more than it gains.
	isFixed := l.varyingLister == nil && l.fitsPattern(position)
	m, compiled := &l.varying, &l.varyingLister
	if isFixed {
		m, compiled = &l.fixed, &l.fixedLister
	}
	rest := words
	for len(rest) > 0 {
		_, position, after := expand.Next(rest)
		if isFixed && !l.fitsPattern(position) || !isFixed && !l.isPosition(position) {
			break
		}
		rest = after
	}
	if len(rest) == len(words) {
		return words, nil, nil
	}
	if *compiled == nil {
		*compiled, err = l.newLister(ctx, m)
		if err != nil {
			return nil, nil, err
		}
	}
	left, site, err := (*compiled).List(ctx, words[:len(words)-len(rest)], out)
	left = words[len(words)-len(rest)-len(left):]
	if site < 0 {
		return left, nil, err
	}
	return left, &m.sites[site], err
}

// isPosition reports whether compiled code can read some numbers without a check.
func (l *lister) isPosition(numbers []int64) bool {
	return !isOpaque(numbers) && l.code.Form.Describes(numbers)
}

func (l *lister) interpret(ctx context.Context, mover int64, position []int64, out *expand.Tape) error {
	if l.onInterpret != nil {
		l.onInterpret()
	}
	if l.thread == nil {
		l.thread = l.newThread(ctx)
	}
	t, start := l.thread, len(out.Words)
	t.begin(ctx)
	t.tape, t.mover, t.result = out, mover, expand.Open
	v, err := t.callOn(l.code.Function, position)
	if err != nil {
		return err
	}
	if v != starlark.None {
		return l.atPosition(l.returned(v), position)
	}
	if t.result != expand.Open {
		out.Words = out.Words[:start]
	}
	out.Add(expand.End, int(t.result))
	return ctx.Err()
}

// tellSlow says, once, why the interpreter was needed.
func (l *lister) tellSlow(site *compile.Site, position []int64) {
	if l.options.Slow == nil || l.interpreted {
		return
	}
	l.slow.Do(func() {
		pos, reason := l.code.Function.Position(), "a position this large"
		switch {
		case site != nil:
			pos, reason = site.Pos, cmp.Or(site.Reason, "a number over 64 bits")
		case isOpaque(position) && isOpaque(l.start):
			pos = syntax.MakePosition(&l.name, int32(l.lineOfStart()), 1)
			fallthrough
		case isOpaque(position):
			reason = "a position that is not only integers, or tuples of them,"
		}
		l.options.Slow(l.errorAt(pos, reason+" is not compiled, so the positions that need it run about 100 times more slowly", ""))
	})
}
